/* Grounding from end to end: instantiate, simplify, prune, and then index the result. */
#include "task/grounding/draft.h"
#include "task/state.h"

static void sort_rules(Draft *draft)
{
    g_auto(Arena) arena = {0};
    g_auto(IntVec) pairs = {0};
    int strata = 0, count = 0;
    for (int rule = 0; rule < draft->rules.count; rule++) {
        strata = MAX(strata, draft->rules.at[rule].stratum + 1);
        vec_push(&pairs, draft->rules.at[rule].stratum);
        vec_push(&pairs, rule);
    }
    const Span *by_stratum = spans_by_key(&arena, strata, span_of(&pairs));
    const Rule *rules = arena_copy(&arena, draft->rules.at, sizeof(Rule) * draft->rules.count);
    for (int stratum = 0; stratum < strata; stratum++)
        FOR_EACH (rule, by_stratum[stratum])
            draft->rules.at[count++] = rules[rule];
}

static void reject_contradiction(Task *task, int fact)
{
    g_autofree char *yes = task_describe_literal(task, literal_of(fact, FALSE), WORDING_PDDL);
    g_autofree char *no = task_describe_literal(task, literal_of(fact, TRUE), WORDING_PDDL);
    g_autofree char *words = g_strdup_printf("(and %s %s)", yes, no);
    task->impossible_goal = arena_copy(&task->arena, words, strlen(words) + 1);
}

static void set_goal(Task *task, Draft *draft)
{
    g_auto(IntVec) goal = {0};
    for (int i = 0; i < draft->goals.count; i++)
        int_vec_append(&goal, draft->goals.at[i].literals);
    int_vec_sort_unique(&goal);
    int kept = 0;
    FOR_EACH (literal, goal) {
        if (!kept || goal.at[kept - 1] != literal_opposite(literal))
            goal.at[kept++] = literal;
        else if (kept--, !task->impossible_goal)
            reject_contradiction(task, literal_fact(literal));
    }
    goal.count = kept;
    task->goal = draft_store(draft, &goal);
}

static void add_all(Word *set, Span literals)
{
    FOR_EACH (literal, literals)
        bitset_add(set, literal);
}

static void summarise(Task *task)
{
    Word *needed = arena_new(&task->arena, Word, bitset_words(2 * task->fact_count));
    task->needed = needed;
    task->has_unit_costs = TRUE;
    task->has_conditional_effects = task->effect_count > task->action_count;
    add_all(needed, task->goal);
    for (int action = 0; action < task->action_count; action++) {
        add_all(needed, task->actions[action].precondition);
        task->has_unit_costs &= task->actions[action].cost == 1;
    }
    for (int effect = 0; task->has_conditional_effects && effect < task->effect_count; effect++)
        add_all(needed, task->effects[effect].condition);
    for (int rule = 0; rule < task->rule_count; rule++)
        add_all(needed, task->rules[rule].body);
}

static void set_initial_state(Task *task, const Draft *draft)
{
    Word *init = arena_copy(&task->arena, draft->init, sizeof(Word) * state_words(task));
    task->init = init;
    if (task->rule_count) {
        g_autoptr(Progression) progression = progression_new(task, draft->meter->budget);
        progression_derive(progression, init);
    }
}

/* Gives an array of the draft's to the task, without the room that it had to spare. */
#define TAKE(vec)                                                                                  \
    g_realloc_n(g_steal_pointer(&(vec)->at), (gsize)(vec)->count + 1, sizeof *(vec)->at)

static void finish(Task *task, Draft *draft)
{
    sort_rules(draft);
    task->givers = draft_index_givers(draft, &task->arena);
    task->rules_of = draft_index_rules(draft, &task->arena);
    task->fact_count = draft->facts.count;
    task->base_fact_count = draft->base_fact_count;
    task->action_count = draft->actions.count;
    task->effect_count = draft->effects.count;
    task->rule_count = draft->rules.count;
    task->facts = TAKE(&draft->facts);
    task->derived_constant_count = draft->derived_constants.count;
    task->derived_constants = TAKE(&draft->derived_constants);
    task->actions = TAKE(&draft->actions);
    task->effects = TAKE(&draft->effects);
    task->rules = TAKE(&draft->rules);
    set_goal(task, draft);
    summarise(task);
    set_initial_state(task, draft);
}

static void run_passes(Draft *draft)
{
    draft_instantiate(draft);
    if (!meter_stopped(draft->meter))
        draft_simplify(draft);
    if (!meter_stopped(draft->meter))
        draft_prune(draft);
    if (!meter_stopped(draft->meter) && draft->grounding == GROUND_RELEVANT)
        draft_drop_duplicates(draft);
    if (!meter_stopped(draft->meter))
        finish(draft->task, draft);
}

static char *name_scope(const Model *model, const Scope *scope)
{
    for (int i = 0; i < model->schemas.count; i++)
        if (scope == &model->schemas.at[i].scope)
            return g_strdup_printf("action '%s'", model->schemas.at[i].name.spelling);
    for (int i = 0; i < model->axioms.count; i++)
        if (scope == &model->axioms.at[i].scope)
            return g_strdup_printf(
                "derived predicate '%s'",
                model->predicates.at[model->axioms.at[i].predicate].name.spelling);
    return g_strdup(scope ? "the goal" : "the initial state");
}

static void refuse_size(const Model *model, const Meter *meter, GError **error)
{
    gboolean items = meter->items > MAX_GROUND_ITEMS;
    g_autofree char *place = name_scope(model, meter->scope);
    g_set_error(error, HASSE_ERROR, HASSE_ERROR_LIMIT,
                "the task is too large to ground: %s takes it past %d million %s", place,
                (items ? MAX_GROUND_ITEMS : MAX_GROUND_PARTS) / (1000 * 1000),
                items ? "facts, actions, effects and rules" : "arguments and literals");
}

static Task *ground(const Model *model, Grounding grounding, Meter *meter)
{
    g_autoptr(Task) task = g_new0(Task, 1);
    task->model = model;
    Draft draft = {.task = task, .grounding = grounding, .meter = meter};
    run_passes(&draft);
    draft_clear(&draft);
    return meter_stopped(meter) ? NULL : g_steal_pointer(&task);
}

Task *task_ground(const Model *model, Grounding grounding, Budget *budget, GError **error)
{
    Meter meter = {.budget = budget, .deadline = G_MAXINT64};
    budget_enter(budget, "grounding");
    Task *task = ground(model, grounding, &meter);
    if (!task && meter_overflowed(&meter))
        refuse_size(model, &meter, error);
    else if (!task)
        budget_fail(budget, error);
    return task;
}

Task *task_ground_within(const Model *model, Grounding grounding, gint64 work_limit, Budget *budget)
{
    return ground(model, grounding,
                  &(Meter){.budget = budget, .deadline = budget->work + work_limit});
}

void task_free(Task *task)
{
    if (!task)
        return;
    g_free((void *)task->facts);
    g_free((void *)task->derived_constants);
    g_free((void *)task->actions);
    g_free((void *)task->effects);
    g_free((void *)task->rules);
    arena_clear(&task->arena);
    g_free(task);
}
