/* The table of heuristics, and the glue between it and the modules that compute them. */
#include "heuristic/heuristic.h"

#include "base/options.h"
#include "graph/planning_graph.h"
#include "heuristic/exploration.h"
#include "heuristic/landmark_count.h"
#include "heuristic/lm_cut.h"

#include <math.h>

/* For one state. Past it the graph goes on without mutexes, which keeps the bounds valid. */
enum { GRAPH_WORK = 1000 * WORK_PER_MILLISECOND };

/* Each heuristic fills in the parts that it uses. */
struct Heuristic {
    const HeuristicClass *class;
    HeuristicInput input;
    double step_cost; /* Of the cheapest action: it turns a number of steps into a lower bound. */
    RelaxedTask *relaxed;
    Exploration *exploration;
    RelaxedPlan plan;
    LmCut *lm_cut;
    PlanningGraph *graph;
    Word *explored; /* The state that `exploration` or `graph` has been run from, to the end. */
    Landmarks *landmarks;
    LandmarkCount *count;
    IntVec histories; /* By node of the search. */
    int *gains;       /* By action: how many open goals it gives. */
    IntVec gainers;
};

static gboolean is_usable(const Heuristic *heuristic, int action)
{
    return !heuristic->input.usable || bitset_has(heuristic->input.usable, action);
}

static double blind(Heuristic *heuristic, const Word *state, Span goal)
{
    return state_satisfies(state, goal) ? 0 : heuristic->step_cost;
}

static void prepare_gains(Heuristic *heuristic)
{
    heuristic->gains = g_new0(int, (gsize)heuristic->input.task->action_count + 1);
}

/* The effects of one action are neighbours among the givers. */
static void credit_givers(Heuristic *heuristic, Literal literal)
{
    const Task *task = heuristic->input.task;
    int previous = -1;
    FOR_EACH (effect, task->givers[literal]) {
        int action = task->effects[effect].action;
        if (action == previous || !is_usable(heuristic, action))
            continue;
        if (!heuristic->gains[action]++)
            vec_push(&heuristic->gainers, action);
        previous = action;
    }
    budget_spend(heuristic->input.budget, 1 + task->givers[literal].count / 2);
}

/* Without preconditions the task is a set cover of the open goals, which is NP-hard, and a greedy
 * cover would overestimate. So each goal pays its share of the action that gives it most cheaply.
 */
static double cheapest_share(const Heuristic *heuristic, Literal literal)
{
    const Task *task = heuristic->input.task;
    double share = INFINITY;
    FOR_EACH (effect, task->givers[literal]) {
        int action = task->effects[effect].action;
        double cost = heuristic->input.costs == COSTS_REAL ? task->actions[action].cost : 1;
        if (heuristic->gains[action])
            share = fmin(share, cost / heuristic->gains[action]);
    }
    return share;
}

static gboolean is_open_base_goal(const Task *task, const Word *state, Literal literal)
{
    return !state_holds(state, literal) && !task_is_derived(task, literal_fact(literal));
}

static double ignore_preconditions(Heuristic *heuristic, const Word *state, Span goal)
{
    const Task *task = heuristic->input.task;
    double total = 0;
    FOR_EACH (literal, goal)
        if (is_open_base_goal(task, state, literal))
            credit_givers(heuristic, literal);
    FOR_EACH (literal, goal)
        if (is_open_base_goal(task, state, literal))
            total += cheapest_share(heuristic, literal);
    while (heuristic->gainers.count)
        heuristic->gains[vec_pop(&heuristic->gainers)] = 0;
    if (task->has_unit_costs || heuristic->input.costs != COSTS_REAL)
        total = ceil(total - 1e-9);
    return fmax(total, blind(heuristic, state, goal));
}

/* Regression asks about one state again and again. */
static gboolean is_explored(Heuristic *heuristic, const Word *state)
{
    int words = state_words(heuristic->input.task);
    if (heuristic->explored && bitset_equal(heuristic->explored, state, words))
        return TRUE;
    if (!heuristic->explored)
        heuristic->explored = g_new(Word, (gsize)words);
    bitset_copy(heuristic->explored, state, words);
    return FALSE;
}

static void prepare_graph(Heuristic *heuristic)
{
    const HeuristicInput *input = &heuristic->input;
    GraphSettings settings = {.serial = input->serial,
                              .all_literals = input->regression,
                              .actions = input->usable,
                              .work_limit = GRAPH_WORK};
    heuristic->graph = planning_graph_new(input->task, settings, input->budget);
}

static double read_graph(Heuristic *heuristic, const Word *state, Span goal,
                         int (*read)(PlanningGraph *, Span))
{
    if (!is_explored(heuristic, state))
        planning_graph_restart(heuristic->graph, state);
    int levels = read(heuristic->graph, goal);
    return levels == LEVEL_NEVER ? INFINITY : levels * heuristic->step_cost;
}

static double max_level(Heuristic *heuristic, const Word *state, Span goal)
{
    return read_graph(heuristic, state, goal, planning_graph_max_level);
}

static double level_sum(Heuristic *heuristic, const Word *state, Span goal)
{
    return read_graph(heuristic, state, goal, planning_graph_level_sum);
}

static double set_level(Heuristic *heuristic, const Word *state, Span goal)
{
    return read_graph(heuristic, state, goal, planning_graph_set_level);
}

static void prepare_relaxed_task(Heuristic *heuristic)
{
    const HeuristicInput *input = &heuristic->input;
    RelaxedScope scope = input->regression ? RELAX_ALL_LITERALS : RELAX_NEEDED_LITERALS;
    heuristic->relaxed = relaxed_task_new(input->task, input->usable, scope, input->budget);
}

static void prepare_exploration(Heuristic *heuristic)
{
    prepare_relaxed_task(heuristic);
    heuristic->exploration =
        exploration_new(heuristic->relaxed, heuristic->input.costs, heuristic->input.budget);
}

static double h_add(Heuristic *heuristic, const Word *state, Span goal)
{
    if (!heuristic->input.regression)
        exploration_reach(heuristic->exploration, state, goal);
    else if (!is_explored(heuristic, state))
        exploration_run(heuristic->exploration, state);
    const int *costs = exploration_costs(heuristic->exploration);
    double total = 0;
    FOR_EACH (literal, goal)
        total += costs[literal] == UNREACHED ? INFINITY : (double)costs[literal];
    return total * exploration_cost_unit(heuristic->exploration);
}

static double ff(Heuristic *heuristic, const Word *state, Span goal)
{
    if (isinf(h_add(heuristic, state, goal)))
        return INFINITY;
    heuristic->plan = exploration_plan(heuristic->exploration, goal);
    return (double)heuristic->plan.cost * exploration_cost_unit(heuristic->exploration);
}

static void prepare_lm_cut(Heuristic *heuristic)
{
    prepare_relaxed_task(heuristic);
    heuristic->lm_cut =
        lm_cut_new(heuristic->relaxed, heuristic->input.costs, heuristic->input.budget);
}

static double h_max(Heuristic *heuristic, const Word *state, Span goal)
{
    return lm_cut_h_max(heuristic->lm_cut, state, goal);
}

static double lm_cut(Heuristic *heuristic, const Word *state, Span goal)
{
    return lm_cut_estimate(heuristic->lm_cut, state, goal);
}

static void prepare_landmarks(Heuristic *heuristic)
{
    const HeuristicInput *input = &heuristic->input;
    prepare_relaxed_task(heuristic);
    heuristic->landmarks = landmarks_new(heuristic->relaxed, input->mutexes, input->budget);
    heuristic->count =
        landmark_count_new(heuristic->landmarks, heuristic->relaxed, input->costs, input->budget);
    landmark_count_advance(heuristic->count, EMPTY_HISTORY, input->task->init);
}

static double landmark_count(Heuristic *heuristic, const Word *state, Span goal)
{
    return state_satisfies(state, goal) ? 0 : landmark_count_estimate(heuristic->count);
}

static const HeuristicClass heuristic_table[] = {
    {"ff", FALSE, FALSE, prepare_exploration, ff},
    {"lm-cut", TRUE, FALSE, prepare_lm_cut, lm_cut},
    {"h-max", TRUE, FALSE, prepare_lm_cut, h_max},
    {"h-add", FALSE, FALSE, prepare_exploration, h_add},
    {"landmark-count", FALSE, TRUE, prepare_landmarks, landmark_count},
    {"max-level", TRUE, FALSE, prepare_graph, max_level},
    {"level-sum", FALSE, FALSE, prepare_graph, level_sum},
    {"set-level", TRUE, FALSE, prepare_graph, set_level},
    {"ignore-preconditions", TRUE, FALSE, prepare_gains, ignore_preconditions},
    {"blind", TRUE, FALSE, NULL, blind},
};

const HeuristicClass *heuristic_choose(const char *name, GError **error)
{
    return OPTIONS_CHOOSE("heuristic", name, heuristic_table, error);
}

static double cheapest_step(const Heuristic *heuristic)
{
    const Task *task = heuristic->input.task;
    double cost = INFINITY;
    for (int action = 0; heuristic->input.costs == COSTS_REAL && action < task->action_count;
         action++)
        if (is_usable(heuristic, action))
            cost = fmin(cost, task->actions[action].cost);
    return isinf(cost) ? 1 : cost;
}

Heuristic *heuristic_new(const HeuristicClass *class, const HeuristicInput *input)
{
    Heuristic *heuristic = g_new0(Heuristic, 1);
    heuristic->class = class;
    heuristic->input = *input;
    heuristic->step_cost = cheapest_step(heuristic);
    if (class->prepare)
        class->prepare(heuristic);
    return heuristic;
}

void heuristic_free(Heuristic *heuristic)
{
    if (!heuristic)
        return;
    landmark_count_free(heuristic->count);
    landmarks_free(heuristic->landmarks);
    exploration_free(heuristic->exploration);
    lm_cut_free(heuristic->lm_cut);
    relaxed_task_free(heuristic->relaxed);
    if (heuristic->graph)
        planning_graph_free(heuristic->graph);
    vec_clear(&heuristic->histories);
    vec_clear(&heuristic->gainers);
    g_free(heuristic->explored);
    g_free(heuristic->gains);
    g_free(heuristic);
}

void heuristic_follow(Heuristic *heuristic, int parent, int node, const Word *state)
{
    if (!heuristic->count)
        return;
    int history = parent < 0 ? EMPTY_HISTORY : heuristic->histories.at[parent];
    vec_reserve(&heuristic->histories, node + 1);
    heuristic->histories.at[node] = landmark_count_advance(heuristic->count, history, state);
}

double heuristic_estimate(Heuristic *heuristic, const Word *state, Span goal)
{
    budget_spend(heuristic->input.budget, 2 + goal.count / 4);
    return heuristic->class->estimate(heuristic, state, goal);
}

static void add_applicable_givers(Heuristic *heuristic, const Word *state, Literal literal,
                                  IntVec *actions)
{
    const Task *task = heuristic->input.task;
    FOR_EACH (effect, task->givers[literal]) {
        int action = task->effects[effect].action;
        if (state_satisfies(state, task->actions[action].precondition) &&
            state_satisfies(state, task->effects[effect].condition) &&
            is_usable(heuristic, action) && !span_contains(span_of(actions), action))
            vec_push(actions, action);
    }
    budget_spend(heuristic->input.budget, task->givers[literal].count);
}

/* The plan's own actions come first. With unit costs, what it needs first costs 1. */
void heuristic_helpful_actions(Heuristic *heuristic, const Word *state, IntVec *actions)
{
    const Task *task = heuristic->input.task;
    const int *costs = exploration_costs(heuristic->exploration);
    actions->count = 0;
    FOR_EACH (action, heuristic->plan.actions)
        if (state_satisfies(state, task->actions[action].precondition))
            vec_push(actions, action);
    FOR_EACH (node, heuristic->plan.nodes)
        if (node < 2 * task->base_fact_count && costs[node] == 1)
            add_applicable_givers(heuristic, state, node, actions);
}

double heuristic_initial_value(const char *name, const HeuristicInput *input)
{
    g_autoptr(Heuristic) heuristic = heuristic_new(heuristic_choose(name, NULL), input);
    return heuristic_estimate(heuristic, input->task->init, input->task->goal);
}
