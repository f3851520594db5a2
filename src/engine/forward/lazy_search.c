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

static void rank_by_landmarks(LazySearch *lazy, const Visit *visit, Verdict *verdict)
{
    follow_landmarks(&lazy->strategy, visit);
    double count = landmark_count_estimate(lazy->landmarks);
    Rank *ranks = verdict->ranks;
    ranks[BY_LANDMARKS] = ranks[BY_LANDMARKS_PREFERRED] = rank(lazy, visit, count);
    if (lazy->novelty) {
        Width width = novelty_see(lazy->novelty, (guint64)count, visit->state, NULL);
        ranks[BY_LANDMARKS] = (Rank){novelty_key(width, (int)count), (float)visit->depth};
    }
    verdict->progress |= count < lazy->best_landmarks;
    lazy->best_landmarks = fmin(lazy->best_landmarks, count);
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
    guint64 seed = strategy_seed_at(strategy, visit->node);
    verdict->estimate = (double)plan.cost * exploration_cost_unit(lazy->exploration);
    verdict->preferred = lookahead_prefer(lazy->lookahead, &plan, visit->state, seed);
    verdict->ranks[BY_PLAN] = verdict->ranks[BY_PLAN_PREFERRED] =
        rank(lazy, visit, verdict->estimate);
    verdict->progress = verdict->estimate < lazy->best_plan;
    lazy->best_plan = fmin(lazy->best_plan, verdict->estimate);
    if (lazy->landmarks)
        rank_by_landmarks(lazy, visit, verdict);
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

static void add_guides(LazySearch *lazy, ForwardSpace *forward)
{
    const LazyRecipe *recipe = lazy->recipe;
    lazy->strategy.queue_count = QUEUE_COUNT;
    lazy->strategy.pass = follow_landmarks;
    lazy->landmarks =
        forward_space_count_landmarks(forward, recipe->weight > 0 ? recipe->costs : COSTS_UNIT);
    if (recipe->guides == GUIDES_LANDMARKS_AND_NOVELTY)
        lazy->novelty = novelty_new(forward->space.input.task, forward->space.input.budget);
}

Strategy *lazy_search_make(Space *space, const void *recipe, int attempt)
{
    ForwardSpace *forward = (ForwardSpace *)space;
    LazySearch *lazy = g_new(LazySearch, 1);
    *lazy = (LazySearch){.recipe = recipe, .best_plan = INFINITY, .best_landmarks = INFINITY};
    lazy->strategy = (Strategy){
        .name = lazy->recipe->name,
        .queue_count = BY_PLAN_PREFERRED + 1,
        .preferred_queues = 1U << BY_PLAN_PREFERRED | 1U << BY_LANDMARKS_PREFERRED,
        .boost = lazy->recipe->boost,
        .lazy = TRUE,
        .cheaper_path = lazy->recipe->weight > 0 ? CHEAPER_PATH_REOPEN : CHEAPER_PATH_ADOPT,
        .seed = (guint64)attempt,
        .judge = judge,
        .free = lazy_search_free};
    order_goal(lazy, space->input.task, lazy->strategy.seed);
    lazy->exploration =
        forward_space_exploration(forward, attempt % 2 ? COSTS_UNIT : lazy->recipe->costs);
    lazy->lookahead = lookahead_new(forward);
    if (lazy->recipe->guides != GUIDES_NONE)
        add_guides(lazy, forward);
    return &lazy->strategy;
}
