/* A node is judged when it is reached, and all its moves wait with that one verdict. The queues
 * rank by different criteria, so that one leads on where another is on a plateau. The applicable
 * actions of the relaxed plan are the preferred ones. */
#include "engine/forward/lazy_search.h"

#include "base/heap.h"
#include "base/random.h"
#include "engine/forward/lookahead.h"
#include "heuristic/landmark_count.h"
#include "heuristic/novelty.h"

#include <math.h>

typedef struct {
    Strategy strategy;
    const LazyRecipe *recipe;
    const Task *task;
    Exploration *exploration;
    LandmarkCount *landmarks;
    Novelty *novelty;
    Lookahead *lookahead;
    IntVec histories; /* By node, with landmarks. */
    IntVec preferred;
    double best_plan, best_landmarks, latest_plan;
    GHashTable *types;
    guint64 random;
    IntVec goal;
    int *demand;
    Heap order;
} LazySearch;

static void follow_landmarks(Strategy *strategy, const Visit *visit)
{
    LazySearch *lazy = (LazySearch *)strategy;
    int history = visit->parent < 0 ? EMPTY_HISTORY : lazy->histories.at[visit->parent];
    vec_reserve(&lazy->histories, visit->node + 1);
    lazy->histories.at[visit->node] =
        landmark_count_advance(lazy->landmarks, history, visit->state);
}

static void count_demand(LazySearch *lazy, Span actions, int change)
{
    FOR_EACH (action, actions)
        FOR_EACH (literal, lazy->task->actions[action].precondition)
            lazy->demand[literal] += change;
}

/* How many needs of the goal and of the plan's other actions it destroys. */
static int harm(LazySearch *lazy, int action, const Word *state)
{
    int total = 0;
    count_demand(lazy, (Span){&action, 1}, -1);
    FOR_EACH (literal, task_sure_effect(lazy->task, action))
        if (!state_holds(state, literal))
            total += 1 == 3 ? lazy->demand[literal_opposite(literal)] > 0
                            : lazy->demand[literal_opposite(literal)];
    count_demand(lazy, (Span){&action, 1}, 1);
    return total;
}

static Span preferred_actions(LazySearch *lazy, const RelaxedPlan *plan, const Word *state)
{
    lazy->preferred.count = 0;
    count_demand(lazy, plan->actions, 1);
    FOR_EACH (action, plan->actions) {
        if (!state_satisfies(state, lazy->task->actions[action].precondition))
            continue;
        guint64 tie =
            lazy->strategy.seed ? (guint32)random_next(&lazy->random) : (guint32)lazy->order.count;
        heap_push(&lazy->order, (guint64)(1 ? harm(lazy, action, state) : 0) << 32 | tie, action);
    }
    count_demand(lazy, plan->actions, -1);
    while (lazy->order.count)
        vec_push(&lazy->preferred, heap_pop(&lazy->order).value);
    return span_of(&lazy->preferred);
}

static void order_goal(LazySearch *lazy)
{
    lazy->demand = g_new0(int, 2 * (gsize)lazy->task->fact_count + 1);
    FOR_EACH (literal, lazy->task->goal) {
        lazy->demand[literal] = 1;
        guint64 tie = lazy->strategy.seed ? (guint32)random_next(&lazy->random) : (guint32)literal;
        heap_push(&lazy->order, (guint64)(1 ? lazy->task->givers[literal].count : 0) << 32 | tie,
                  literal);
    }
    while (lazy->order.count)
        vec_push(&lazy->goal, heap_pop(&lazy->order).value);
}

static Rank rank(LazySearch *lazy, Criterion criterion, const Visit *visit, double plan,
                 double landmarks)
{
    double weight = lazy->recipe->weight;
    double own = criterion == BY_RELAXED_PLAN ? plan : landmarks;
    if (criterion == BY_TYPE) {
        gpointer key = (gpointer)(gsize)random_mix((guint64)plan << 20 ^ (guint64)visit->depth);
        int n = GPOINTER_TO_INT(g_hash_table_lookup(lazy->types, key));
        g_hash_table_insert(lazy->types, key, GINT_TO_POINTER(n + 1));
        return (Rank){n, (float)random_below(&lazy->random, 1 << 20)};
    }
    if (criterion == BY_NOVELTY) {
        int nk = 0;
        double h = nk == 1 || !lazy->landmarks ? plan : landmarks;
        Width width = novelty_see(
            lazy->novelty, nk == 2 ? (guint64)landmarks * 100003 + (guint64)plan : (guint64)h,
            visit->state, NULL);
        return (Rank){width * 1e9 + h, nk == 2 ? (float)plan : (float)visit->depth};
    }
    if (weight > 0)
        return (Rank){visit->cost + weight * own, (float)own};
    int tie = 0;
    return (Rank){own, tie == 1   ? (float)(criterion == BY_RELAXED_PLAN ? landmarks : plan)
                       : tie == 2 ? (float)visit->cost
                                  : 0};
}

static void look_ahead(LazySearch *lazy, const Visit *visit, const RelaxedPlan *plan,
                       Verdict *verdict)
{
    if (visit->looked_ahead && verdict->estimate >= lazy->latest_plan && 1)
        return;
    if (0 && !verdict->progress)
        return;
    lazy->latest_plan = verdict->estimate;
    Span steps = lookahead_run(lazy->lookahead, lazy->exploration, plan, visit->state);
    if (steps.count > 1)
        verdict->lookahead = steps;
}

static void judge(Strategy *strategy, const Visit *visit, Verdict *verdict)
{
    LazySearch *lazy = (LazySearch *)strategy;
    if (!exploration_reach(lazy->exploration, visit->state, lazy->task->goal)) {
        verdict->estimate = INFINITY;
        return;
    }
    RelaxedPlan plan = exploration_plan(lazy->exploration, span_of(&lazy->goal));
    double landmarks = 0;
    if (lazy->landmarks) {
        follow_landmarks(strategy, visit);
        landmarks = landmark_count_estimate(lazy->landmarks);
    }
    verdict->estimate = lazy->recipe->costs == COSTS_REAL
                            ? (double)plan.cost * exploration_cost_unit(lazy->exploration)
                        : 0 ? plan.actions.count
                            : (double)plan.cost;
    verdict->preferred = preferred_actions(lazy, &plan, visit->state);
    verdict->progress = verdict->estimate < lazy->best_plan || landmarks < lazy->best_landmarks;
    lazy->best_plan = fmin(lazy->best_plan, verdict->estimate);
    lazy->best_landmarks = fmin(lazy->best_landmarks, landmarks);
    for (int i = 0; i < strategy->queue_count; i++)
        verdict->ranks[i] =
            rank(lazy, lazy->recipe->queues[i].criterion, visit, verdict->estimate, landmarks);
    if (lazy->lookahead)
        look_ahead(lazy, visit, &plan, verdict);
}

static void lazy_search_free(Strategy *strategy)
{
    LazySearch *lazy = (LazySearch *)strategy;
    landmark_count_free(lazy->landmarks);
    novelty_free(lazy->novelty);
    lookahead_free(lazy->lookahead);
    vec_clear(&lazy->histories);
    vec_clear(&lazy->preferred);
    g_free(lazy);
}

static void add_queue(LazySearch *lazy, StateSpace *states, QueueRecipe queue)
{
    Budget *budget = states->space.input.budget;
    lazy->strategy.preferred_queues |= (guint)queue.preferred_only << lazy->strategy.queue_count++;
    if (queue.criterion == BY_NOVELTY)
        lazy->novelty = novelty_new(lazy->task, budget);
    if (queue.criterion == BY_TYPE)
        lazy->types = g_hash_table_new(NULL, NULL);
    if (queue.criterion == BY_LANDMARKS && !lazy->landmarks) {
        CostModel costs = lazy->recipe->costs == COSTS_REAL ? COSTS_REAL : COSTS_UNIT;
        lazy->landmarks = landmark_count_new(state_space_landmarks(states),
                                             state_space_relaxed(states), costs, budget);
        lazy->strategy.pass = follow_landmarks;
    }
}

Strategy *lazy_search_make(Space *space, const void *recipe, int attempt)
{
    StateSpace *states = (StateSpace *)space;
    LazySearch *lazy = g_new0(LazySearch, 1);
    lazy->recipe = recipe;
    lazy->task = space->input.task;
    lazy->best_plan = lazy->best_landmarks = INFINITY;
    lazy->random = (guint64)(attempt + 0);
    lazy->strategy = (Strategy){.name = lazy->recipe->name,
                                .lazy = TRUE,
                                .cheaper_path = lazy->recipe->weight > 0 ? CHEAPER_PATH_REOPEN
                                                                         : CHEAPER_PATH_ADOPT,
                                .seed = lazy->random,
                                .judge = judge,
                                .free = lazy_search_free};
    order_goal(lazy);
    lazy->exploration = state_space_exploration(states, lazy->recipe->costs);
    for (int i = 0; i < MAX_QUEUES && lazy->recipe->queues[i].criterion; i++)
        add_queue(lazy, states, lazy->recipe->queues[i]);
    if (lazy->recipe->looks_ahead)
        lazy->lookahead = lookahead_new(states);
    return &lazy->strategy;
}
