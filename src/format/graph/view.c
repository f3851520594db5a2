#include "format/graph/view.h"

#include "heuristic/heuristic.h"
#include "plan/wording.h"

#include <math.h>

enum { MOST_ENTRIES = 1000 * 1000, MOST_ACTION_PAIRS = 400 * 1000 };

/* The level cost, but LEVEL_NEVER for what is not to be shown. */
static int first_level(const GraphView *view, Literal literal)
{
    if (literal_negated(literal) && task_is_internal(view->task, literal_fact(literal)))
        return LEVEL_NEVER;
    return planning_graph_level_cost(view->graph, literal);
}

/* Counting: first the change at each level, then running sums. */

static void count_mutexes_of(GraphView *view, Literal literal, int first)
{
    for (Literal other = 0; other < literal; other++) {
        int from = MAX(first, first_level(view, other));
        int until = planning_graph_pair_level(view->graph, literal, other);
        if (from >= until)
            continue;
        view->levels[from].mutex_count++;
        if (until < view->level_count)
            view->levels[until].mutex_count--;
    }
}

static void count_changes(GraphView *view)
{
    const Task *task = view->task;
    for (Literal literal = 0; literal < 2 * task->fact_count; literal++) {
        int first = first_level(view, literal);
        if (first == LEVEL_NEVER || !budget_spend(view->budget, literal))
            continue;
        view->levels[first].literal_count++;
        count_mutexes_of(view, literal, first);
    }
    for (int action = 0; action < task->action_count; action++)
        if (planning_graph_action_level(view->graph, action) != LEVEL_NEVER)
            view->levels[planning_graph_action_level(view->graph, action)].action_count++;
}

static void count(GraphView *view)
{
    count_changes(view);
    for (LevelView *level = view->levels; level < view->levels + view->level_count; level++) {
        if (level > view->levels) {
            level->literal_count += level[-1].literal_count;
            level->mutex_count += level[-1].mutex_count;
            level->action_count += level[-1].action_count;
        }
        view->entries += level->literal_count + level->mutex_count + level->action_count;
    }
}

/* Listing */

static void list_literals(GraphView *view, int number)
{
    LevelView *level = &view->levels[number];
    for (Literal literal = 0; literal < 2 * view->task->fact_count; literal++)
        if (first_level(view, literal) <= number)
            vec_push(&level->literals, literal);
    const IntVec *literals = &level->literals;
    for (int i = 0; i < literals->count && budget_spend(view->budget, literals->count); i++)
        for (int j = i + 1; j < literals->count; j++) {
            Literal a = literals->at[i], b = literals->at[j];
            MutexRule rule = mutex_rule_of_literals(view->graph, number, a, b);
            if (rule != MUTEX_NONE)
                vec_push(&level->mutexes, (ShownMutex){a, b, rule});
        }
}

static void list_members(GraphView *view, int number)
{
    LevelView *level = &view->levels[number];
    for (int effect = 0; effect < view->task->effect_count; effect++)
        if (planning_graph_effect_level(view->graph, effect) <= number)
            vec_push(&level->members, effect);
    FOR_EACH (literal, level->literals)
        if (!task_is_derived(view->task, literal_fact(literal)))
            vec_push(&level->members, ~literal);
}

static GraphAction action_of(const GraphView *view, Member member, Literal *kept)
{
    *kept = ~member;
    return member < 0 ? graph_action_of_persistence(kept)
                      : graph_action_of_effect(view->task, member);
}

static void list_action_mutexes(GraphView *view, int number)
{
    LevelView *level = &view->levels[number];
    const IntVec *members = &level->members;
    for (int i = 0; i < members->count && budget_spend(view->budget, 10 * members->count); i++)
        for (int j = i + 1; j < members->count; j++) {
            Literal kept[2];
            GraphAction a = action_of(view, members->at[i], &kept[0]);
            GraphAction b = action_of(view, members->at[j], &kept[1]);
            MutexRule rule = mutex_rule_of_actions(view->graph, number, view->serial, &a, &b);
            if (rule != MUTEX_NONE)
                vec_push(&level->action_mutexes,
                         (ShownMutex){members->at[i], members->at[j], rule});
        }
    view->action_mutexes += level->action_mutexes.count;
}

static void list(GraphView *view)
{
    gint64 pairs = 0;
    for (int level = 0; level < view->level_count; level++) {
        list_literals(view, level);
        if (level + 1 < view->level_count)
            list_members(view, level);
        pairs += (gint64)view->levels[level].members.count * view->levels[level].members.count / 2;
    }
    view->has_action_mutexes = pairs <= MOST_ACTION_PAIRS;
    for (int level = 0; view->has_action_mutexes && level < view->level_count; level++)
        list_action_mutexes(view, level);
}

/* Estimates */

static void add_estimate(GraphView *view, const char *name, double value)
{
    vec_push(&view->estimates, (Estimate){name, view->task->impossible_goal ? INFINITY : value});
}

static void add_level(GraphView *view, const char *name, int level)
{
    add_estimate(view, name, level == LEVEL_NEVER ? INFINITY : (double)level);
}

static void estimate(GraphView *view)
{
    static const char *const others[] = {"h-max", "h-add", "ff", "ignore-preconditions"};
    const Task *task = view->task;
    HeuristicInput input = {.task = task, .costs = COSTS_REAL, .budget = view->budget};
    add_level(view, "max-level", planning_graph_max_level(view->graph, task->goal));
    add_level(view, "level-sum", planning_graph_level_sum(view->graph, task->goal));
    add_level(view, "set-level", planning_graph_set_level(view->graph, task->goal));
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++)
        add_estimate(view, others[i], heuristic_initial_value(others[i], &input));
}

GraphView *graph_view_new(const Task *task, gboolean serial, Budget *budget)
{
    GraphSettings settings = {.serial = serial, .all_literals = TRUE, .work_limit = G_MAXINT64};
    GraphView *view = g_new(GraphView, 1);
    *view = (GraphView){task, serial, budget, .graph = planning_graph_new(task, settings, budget)};
    planning_graph_level_off(view->graph);
    if (budget->stopped)
        return view;
    view->level_count = planning_graph_last_level(view->graph) + 1;
    view->levels = g_new0(LevelView, view->level_count);
    count(view);
    view->has_lists = view->entries <= MOST_ENTRIES;
    if (view->has_lists)
        list(view);
    estimate(view);
    return view;
}

void graph_view_free(GraphView *view)
{
    for (int i = 0; i < view->level_count; i++) {
        vec_clear(&view->levels[i].literals);
        vec_clear(&view->levels[i].members);
        vec_clear(&view->levels[i].mutexes);
        vec_clear(&view->levels[i].action_mutexes);
    }
    g_free(view->levels);
    vec_clear(&view->estimates);
    planning_graph_free(view->graph);
    g_free(view);
}

/* Words */

char *graph_view_title(const GraphView *view)
{
    const Model *model = view->task->model;
    return g_strdup_printf("%s graph of %s (domain %s)%s%s",
                           view->serial ? "Serial planning" : "Planning", model->problem.spelling,
                           model->domain.spelling, model->relaxation ? ", relaxed: " : "",
                           model->relaxation ? model->relaxation : "");
}

char *graph_view_name_literal(const GraphView *view, Literal literal)
{
    return view->wording == WORDING_PLAIN
               ? describe_literal(view->task, literal)
               : task_describe_literal(view->task, literal, view->wording);
}

char *graph_view_name_member(const GraphView *view, Member member)
{
    if (member < 0) {
        g_autofree char *literal = graph_view_name_literal(view, ~member);
        return g_strconcat("keep ", literal, NULL);
    }
    const Effect *effect = &view->task->effects[member];
    g_autofree char *action = view->wording == WORDING_PLAIN
                                  ? describe_action(view->task, effect->action)
                                  : task_describe_action(view->task, effect->action, view->wording);
    GString *name = g_string_new(action);
    for (int i = 0; i < effect->condition.count; i++) {
        g_autofree char *literal = graph_view_name_literal(view, effect->condition.at[i]);
        g_string_append_printf(name, " %s %s", i ? "and" : "when", literal);
    }
    return g_string_free(name, FALSE);
}

char *graph_view_list_estimates(const GraphView *view, const char *separator)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < view->estimates.count; i++) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        const Estimate *row = &view->estimates.at[i];
        g_string_append_printf(text, "%s%s %s", i ? separator : "", row->name,
                               isinf(row->value)
                                   ? "unreachable"
                                   : g_ascii_formatd(number, sizeof number, "%.15g", row->value));
    }
    return g_string_free(text, FALSE);
}
