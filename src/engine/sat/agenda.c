#include "engine/sat/agenda.h"

#include "task/state.h"

enum { MOST_ORDERED_GOALS = 1024 };

static int goal_words(const GoalAgenda *agenda)
{
    return bitset_words(agenda->task->goal.count);
}

static Word *earlier_row(const GoalAgenda *agenda, int goal)
{
    return bitset_row(agenda->earlier, goal_words(agenda), goal);
}

static void unite_rows(const Mutexes *mutexes, Span literals, Word *set, int words)
{
    FOR_EACH (literal, literals)
        bitset_unite(set, mutexes_row(mutexes, literal), words);
}

/* Makes `undone` the literals that cannot last through any effect that gives `goal`. */
static void find_undone(const GoalAgenda *agenda, const Mutexes *mutexes, Literal goal,
                        Word *undone)
{
    const Task *task = agenda->task;
    int words = bitset_words(2 * task->fact_count);
    g_autofree Word *by_one = g_new(Word, words);
    memset(undone, task->givers[goal].count ? 0xff : 0, sizeof(Word) * (gsize)words);
    FOR_EACH (giver, task->givers[goal]) {
        const Effect *effect = &task->effects[giver];
        if (!bitset_has(mutexes_usable_actions(mutexes), effect->action) ||
            !budget_spend(agenda->budget, words))
            continue;
        bitset_clear(by_one, words);
        unite_rows(mutexes, task->actions[effect->action].precondition, by_one, words);
        unite_rows(mutexes, effect->condition, by_one, words);
        unite_rows(mutexes, effect->literals, by_one, words);
        bitset_intersect(undone, by_one, words);
    }
}

/* Makes the order transitive, then drops its cycles. */
static void close_order(GoalAgenda *agenda)
{
    int count = agenda->task->goal.count, words = goal_words(agenda);
    for (int via = 0; via < count && budget_spend(agenda->budget, count); via++)
        for (int goal = 0; goal < count; goal++)
            if (bitset_has(earlier_row(agenda, goal), via))
                bitset_unite(earlier_row(agenda, goal), earlier_row(agenda, via), words);
    for (int goal = 0; goal < count; goal++)
        FOR_EACH_BIT (other, earlier_row(agenda, goal), words)
            if (bitset_has(earlier_row(agenda, other), goal)) {
                bitset_remove(earlier_row(agenda, goal), other);
                bitset_remove(earlier_row(agenda, other), goal);
            }
}

static void order_goals(GoalAgenda *agenda, const Mutexes *mutexes)
{
    Span goals = agenda->task->goal;
    g_autofree Word *undone = bitset_new(2 * agenda->task->fact_count);
    agenda->earlier = g_new0(Word, (gsize)goal_words(agenda) * (gsize)goals.count + 1);
    for (int first = 0; first < goals.count; first++) {
        find_undone(agenda, mutexes, goals.at[first], undone);
        for (int later = 0; later < goals.count; later++)
            if (bitset_has(undone, goals.at[later]))
                bitset_add(earlier_row(agenda, later), first);
    }
    close_order(agenda);
}

static void take_stock(GoalAgenda *agenda)
{
    Span goals = agenda->task->goal;
    g_autofree Word *holding = bitset_new(goals.count);
    for (int i = 0; i < goals.count; i++)
        if (state_holds(agenda->state, goals.at[i]))
            bitset_add(holding, i);
    agenda->settled.count = agenda->next.count = 0;
    for (int i = 0; i < goals.count; i++)
        if (!agenda->earlier || bitset_within(earlier_row(agenda, i), holding, goal_words(agenda)))
            vec_push(bitset_has(holding, i) ? &agenda->settled : &agenda->next, goals.at[i]);
}

void goal_agenda_init(GoalAgenda *agenda, const Task *task, const Mutexes *mutexes, Budget *budget)
{
    *agenda = (GoalAgenda){.task = task, .budget = budget};
    agenda->state = g_memdup2(task->init, sizeof(Word) * (gsize)state_words(task));
    agenda->graph = planning_graph_new(
        task, (GraphSettings){.actions = mutexes_usable_actions(mutexes)}, budget);
    if (task->goal.count <= MOST_ORDERED_GOALS)
        order_goals(agenda, mutexes);
    take_stock(agenda);
}

void goal_agenda_clear(GoalAgenda *agenda)
{
    planning_graph_free(agenda->graph);
    g_free(agenda->earlier);
    g_free(agenda->state);
    vec_clear(&agenda->plan);
    vec_clear(&agenda->settled);
    vec_clear(&agenda->next);
}

static void run_leg(GoalAgenda *agenda, const Word *start, Span leg)
{
    int words = state_words(agenda->task);
    g_autoptr(Progression) progression = progression_new(agenda->task, agenda->budget);
    g_autofree Word *next = g_new(Word, words);
    bitset_copy(agenda->state, start, words);
    FOR_EACH (action, leg) {
        progression_apply(progression, agenda->state, action, next);
        bitset_copy(agenda->state, next, words);
    }
    take_stock(agenda);
}

void goal_agenda_advance(GoalAgenda *agenda, const Footprints *footprints, IntVec *leg)
{
    g_autofree Word *start =
        g_memdup2(agenda->state, sizeof(Word) * (gsize)state_words(agenda->task));
    run_leg(agenda, start, span_of(leg));
    footprints_trim(footprints, start, span_of(&agenda->settled), leg, agenda->budget);
    run_leg(agenda, start, span_of(leg));
    int_vec_append(&agenda->plan, span_of(leg));
}

gboolean goal_agenda_is_stuck(GoalAgenda *agenda)
{
    planning_graph_restart(agenda->graph, agenda->state);
    return planning_graph_max_level(agenda->graph, agenda->task->goal) == LEVEL_NEVER;
}
