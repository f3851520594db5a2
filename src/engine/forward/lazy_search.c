/* A node is judged when it is reached, and all its moves wait with that one verdict. Four queues
 * take turns, so that one leads on where another is on a plateau: by relaxed plan and by landmarks,
 * each once with all actions and once with the preferred ones. As in NOLAN, the landmark queue with
 * all actions may put first the states that are novel for their landmark count. */
#include "engine/forward/lazy_search.h"

#include "base/heap.h"
#include "base/random.h"
#include "engine/forward/lookahead.h"
#include "heuristic/landmark_count.h"
#include "heuristic/novelty.h"

#include <math.h>

enum { BY_PLAN, BY_PLAN_PREFERRED, BY_LANDMARKS_PREFERRED, BY_LANDMARKS, QUEUE_COUNT };

typedef struct {
    Strategy strategy;
    const LazyRecipe *recipe;
    IntVec goal;
    Exploration *exploration;
    LandmarkCount *landmarks;
    Novelty *novelty;
    Lookahead *lookahead;
    IntVec histories; /* By node. */
    double best_plan, best_landmarks;
    double before_lookahead; /* The estimate of the node that looked ahead last. */
} LazySearch;

static void follow_landmarks(Strategy *strategy, const Visit *visit)
{
    LazySearch *lazy = (LazySearch *)strategy;
    int history = visit->parent < 0 ? EMPTY_HISTORY : lazy->histories.at[visit->parent];
    vec_reserve(&lazy->histories, visit->node + 1);
    lazy->histories.at[visit->node] =
        landmark_count_advance(lazy->landmarks, history, visit->state);
}

static Rank rank(const LazySearch *lazy, const Visit *visit, double estimate)
{
    double weight = lazy->recipe->weight;
    return weight > 0 ? (Rank){visit->cost + weight * estimate, (float)estimate}
                      : (Rank){estimate, 0};
}

static void rank_node(LazySearch *lazy, const Visit *visit, Verdict *verdict)
{
    follow_landmarks(&lazy->strategy, visit);
    double landmarks = landmark_count_estimate(lazy->landmarks);
    Rank *ranks = verdict->ranks;
    ranks[BY_PLAN] = ranks[BY_PLAN_PREFERRED] = rank(lazy, visit, verdict->estimate);
    ranks[BY_LANDMARKS] = ranks[BY_LANDMARKS_PREFERRED] = rank(lazy, visit, landmarks);
    if (lazy->novelty) {
        Width width = novelty_see(lazy->novelty, (guint64)landmarks, visit->state, NULL);
        ranks[BY_LANDMARKS] = (Rank){novelty_key(width, (int)landmarks), (float)visit->depth};
    }
    verdict->progress = verdict->estimate < lazy->best_plan || landmarks < lazy->best_landmarks;
    lazy->best_plan = fmin(lazy->best_plan, verdict->estimate);
    lazy->best_landmarks = fmin(lazy->best_landmarks, landmarks);
}

/* One lookahead leads to the next only while the estimate falls. */
static void look_ahead(LazySearch *lazy, const Visit *visit, const RelaxedPlan *plan,
                       Verdict *verdict)
{
    if (visit->looked_ahead && verdict->estimate >= lazy->before_lookahead)
        return;
    lazy->before_lookahead = verdict->estimate;
    Span steps = lookahead_run(lazy->lookahead, lazy->exploration, plan, visit->state);
    if (steps.count > 1)
        verdict->lookahead = steps;
}

static void judge(Strategy *strategy, const Visit *visit, Verdict *verdict)
{
    LazySearch *lazy = (LazySearch *)strategy;
    if (!exploration_reach(lazy->exploration, visit->state, span_of(&lazy->goal))) {
        verdict->estimate = INFINITY;
        return;
    }
    RelaxedPlan plan = exploration_plan(lazy->exploration, span_of(&lazy->goal));
    guint64 seed = strategy->seed ? random_mix(strategy->seed + (guint)visit->node) : 0;
    verdict->estimate = (double)plan.cost * exploration_cost_unit(lazy->exploration);
    verdict->preferred = lookahead_prefer(lazy->lookahead, &plan, visit->state, seed);
    rank_node(lazy, visit, verdict);
    if (lazy->recipe->looks_ahead)
        look_ahead(lazy, visit, &plan, verdict);
}

static void lazy_search_free(Strategy *strategy)
{
    LazySearch *lazy = (LazySearch *)strategy;
    landmark_count_free(lazy->landmarks);
    novelty_free(lazy->novelty);
    lookahead_free(lazy->lookahead);
    vec_clear(&lazy->goal);
    vec_clear(&lazy->histories);
    g_free(lazy);
}

/* Goals with few givers go first into a relaxed plan; the others may then share their actions. */
static void order_goal(LazySearch *lazy, const Task *task, guint64 seed)
{
    Heap heap = {0};
    FOR_EACH (literal, task->goal) {
        guint32 tie = seed ? (guint32)random_next(&seed) : (guint32)literal;
        heap_push(&heap, (guint64)task->givers[literal].count << 32 | tie, literal);
    }
    while (heap.count)
        vec_push(&lazy->goal, heap_pop(&heap).value);
    vec_clear(&heap);
}

Strategy *lazy_search_make(Space *space, const void *recipe, int attempt)
{
    ForwardSpace *forward = (ForwardSpace *)space;
    LazySearch *lazy = g_new(LazySearch, 1);
    *lazy = (LazySearch){.recipe = recipe, .best_plan = INFINITY, .best_landmarks = INFINITY};
    gboolean by_cost = lazy->recipe->weight > 0;
    lazy->strategy =
        (Strategy){.name = lazy->recipe->name,
                   .queue_count = QUEUE_COUNT,
                   .preferred_queues = 1U << BY_PLAN_PREFERRED | 1U << BY_LANDMARKS_PREFERRED,
                   .lazy = TRUE,
                   .cheaper_path = by_cost ? CHEAPER_PATH_REOPEN : CHEAPER_PATH_ADOPT,
                   .seed = attempt ? random_mix((guint64)attempt) : 0,
                   .pass = follow_landmarks,
                   .judge = judge,
                   .free = lazy_search_free};
    order_goal(lazy, space->input.task, lazy->strategy.seed);
    lazy->exploration = forward_space_exploration(forward, lazy->recipe->costs);
    lazy->landmarks =
        forward_space_count_landmarks(forward, by_cost ? lazy->recipe->costs : COSTS_UNIT);
    lazy->lookahead = lookahead_new(forward);
    if (lazy->recipe->explores)
        lazy->novelty = novelty_new(space->input.task, space->input.budget);
    return &lazy->strategy;
}
