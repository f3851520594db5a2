/* Best-first width search, after Lipovetzky and Geffner.
 *
 * States are of one kind if they have as many open goals, and have reached as many facts of the
 * latest relaxed plan. A state that has no new fact or pair of facts for its kind is dropped; the
 * others are ranked by that novelty, then by open goals. A relaxed plan is made only where a goal
 * has been gained, so a state costs far less here than in the other searches.
 */
#include "engine/forward/width_search.h"

#include "base/random.h"
#include "engine/forward/forward_space.h"
#include "heuristic/novelty.h"
#include "task/registry.h"

#include <math.h>

typedef struct {
    int open_goals;
    int reached; /* How many facts of the relaxed plan the path has made true. */
    int pending; /* The set of the others. */
    int history; /* Of landmarks, if those are its goals. */
} Standing;

typedef struct {
    Strategy strategy;
    const WidthRecipe *recipe;
    const Task *task;
    Budget *budget;
    int words;
    Exploration *exploration;
    LandmarkCount *landmarks;
    Novelty *novelty;
    Registry *sets;
    VEC(Standing) standings; /* By node. */
    int loaded;              /* The set that `pending` holds, or -1. */
    Word *pending;
    Word *true_goals, *false_goals;
    Standing admitted; /* Of the latest state that was admitted. */
    Width width;

} WidthSearch;

static int count_open_goals(const WidthSearch *search, const Word *state)
{
    int count = 0;
    for (int i = 0; i < search->words; i++) {
        Word open = (search->true_goals[i] & ~state[i]) | (search->false_goals[i] & state[i]);
        count += open ? __builtin_popcountll(open) : 0;
    }
    return count;
}

static int count_reached(WidthSearch *search, int pending, const Word *state)
{
    if (search->loaded != pending)
        registry_get(search->sets, pending, search->pending);
    search->loaded = pending;
    int count = 0;
    for (int i = 0; i < search->words; i++)
        for (Word reached = search->pending[i] & state[i]; reached; reached &= reached - 1)
            count++;
    return count;
}

static guint64 kind_of(Standing standing)
{
    return random_mix((guint64)standing.open_goals << 32 | (guint)standing.reached);
}

static void measure(WidthSearch *search, Standing *standing, const Word *state)
{
    if (search->landmarks) {
        standing->history = landmark_count_advance(search->landmarks, standing->history, state);
        standing->open_goals = (int)landmark_count_estimate(search->landmarks);
    } else {
        standing->open_goals = count_open_goals(search, state);
    }
}

static gboolean admits(Strategy *strategy, const Visit *visit)
{
    WidthSearch *search = (WidthSearch *)strategy;
    Standing parent = search->standings.at[visit->parent], standing = parent;
    measure(search, &standing, visit->state);
    standing.reached = standing.open_goals < parent.open_goals
                           ? 0
                           : parent.reached + count_reached(search, parent.pending, visit->state);
    const Word *known = kind_of(standing) == kind_of(parent) ? visit->parent_state : NULL;
    search->width = novelty_see(search->novelty, kind_of(standing), visit->state, known);
    search->admitted = standing;
    budget_spend(search->budget, 4 + search->words / 3);
    return search->width != NOT_NOVEL;
}

static void store_pending(WidthSearch *search, Standing *standing)
{
    search->loaded = standing->pending = registry_add(search->sets, search->pending);
}

/* FALSE at a dead end. */
static gboolean plan_afresh(WidthSearch *search, const Word *state, Standing *standing)
{
    if (!exploration_reach(search->exploration, state, search->task->goal))
        return FALSE;
    RelaxedPlan plan = exploration_plan(search->exploration, search->task->goal);
    bitset_clear(search->pending, search->words);
    FOR_EACH (node, plan.nodes)
        if (node < 2 * search->task->fact_count && !literal_negated(node))
            bitset_add(search->pending, literal_fact(node));
    store_pending(search, standing);
    return TRUE;
}

static void judge(Strategy *strategy, const Visit *visit, Verdict *verdict)
{
    WidthSearch *search = (WidthSearch *)strategy;
    if (visit->parent < 0) {
        measure(search, &search->admitted, visit->state);
        search->width = novelty_see(search->novelty, kind_of(search->admitted), visit->state, NULL);
    }
    Standing standing = search->admitted;
    const Standing *parent = visit->parent < 0 ? NULL : &search->standings.at[visit->parent];
    verdict->estimate = standing.open_goals;
    if (!parent || standing.open_goals < parent->open_goals) {
        if (!plan_afresh(search, visit->state, &standing))
            verdict->estimate = INFINITY;
    } else if (standing.reached > parent->reached) {
        bitset_subtract(search->pending, visit->state, search->words);
        store_pending(search, &standing);
    }
    vec_push(&search->standings, standing);
    verdict->ranks[0] = (Rank){novelty_key(search->width, standing.open_goals),
                               (float)(visit->depth - search->recipe->zeal * standing.reached)};
}

static void width_search_free(Strategy *strategy)
{
    WidthSearch *search = (WidthSearch *)strategy;
    landmark_count_free(search->landmarks);
    novelty_free(search->novelty);
    registry_free(search->sets);
    vec_clear(&search->standings);
    g_free(search->pending);
    g_free(search->true_goals);
    g_free(search->false_goals);
    g_free(search);
}

Strategy *width_search_make(Space *space, const void *recipe, int attempt)
{
    const Task *task = space->input.task;
    ForwardSpace *forward = (ForwardSpace *)space;
    WidthSearch *search = g_new0(WidthSearch, 1);
    search->recipe = recipe;
    search->strategy = (Strategy){.name = search->recipe->name,
                                  .queue_count = 1,
                                  .lazy = TRUE,
                                  .prunes = TRUE,
                                  .seed = (guint64)attempt,
                                  .admits = admits,
                                  .judge = judge,
                                  .free = width_search_free};
    search->task = task;
    search->budget = space->input.budget;
    search->words = state_words(task);
    search->exploration = forward_space_exploration(forward, COSTS_WEIGHTED);
    if (search->recipe->counts_landmarks)
        search->landmarks = forward_space_count_landmarks(forward, COSTS_UNIT);
    search->novelty = novelty_new(task, search->budget);
    search->sets = registry_new(task->fact_count, NULL, search->budget);
    search->loaded = -1;
    search->pending = bitset_new(task->fact_count);
    search->true_goals = bitset_new(task->fact_count);
    search->false_goals = bitset_new(task->fact_count);
    FOR_EACH (literal, task->goal)
        bitset_add(literal_negated(literal) ? search->false_goals : search->true_goals,
                   literal_fact(literal));
    return &search->strategy;
}
