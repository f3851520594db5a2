/* Counting landmarks along paths.
 *
 * A landmark counts until the path has achieved it, and while one that spoils it is not achieved.
 * After that it counts whenever it is false, if it is a goal or an unachieved landmark needs it.
 * Many paths share one history, so all that depends on the history alone is worked out once.
 */
#include "heuristic/landmark_count.h"

#include "task/registry.h"

struct LandmarkCount {
    const Landmarks *landmarks;
    Budget *budget;
    Arena arena;
    int words; /* Of a set of landmarks. */
    int *weights;
    double unit;
    Registry *histories;

    int history; /* The one that the next three describe. */
    Word *achieved;
    Word *watched;  /* These count while they are false. */
    gint64 certain; /* The weight of those that count in any state. */
    Word *holding;  /* In the latest state. */
    Word *spoiled;
};

static int weigh(const Landmark *landmark, const RelaxedTask *relaxed, const int *costs, int least)
{
    int weight = G_MAXINT;
    FOR_EACH (op, landmark->first_achievers) {
        int action = relaxed->operators.at[op].action;
        weight = MIN(weight, action < 0 ? least : costs[action]);
    }
    return weight == G_MAXINT ? least : weight;
}

static void weigh_landmarks(LandmarkCount *count, const RelaxedTask *relaxed, CostModel model)
{
    IntegerCosts costs = integer_costs(relaxed->task, model);
    int least = relaxed->task->action_count ? G_MAXINT : 1;
    for (int action = 0; action < relaxed->task->action_count; action++)
        least = MIN(least, costs.of[action]);
    count->unit = costs.unit;
    count->weights = arena_new(&count->arena, int, count->landmarks->all.count);
    for (int i = 0; i < count->landmarks->all.count; i++)
        count->weights[i] = weigh(&count->landmarks->all.at[i], relaxed, costs.of, least);
    g_free(costs.of);
}

static void describe_history(LandmarkCount *count)
{
    const Landmarks *landmarks = count->landmarks;
    gint64 orders = 0;
    bitset_clear(count->watched, count->words);
    bitset_clear(count->spoiled, count->words);
    for (int i = 0; i < landmarks->all.count; i++) {
        const Landmark *landmark = &landmarks->all.at[i];
        if (landmark->is_goal)
            bitset_add(count->watched, i);
        if (bitset_has(count->achieved, i))
            continue;
        bitset_add(count->spoiled, i);
        FOR_EACH (need, landmark->needs)
            bitset_add(count->watched, need);
        FOR_EACH (spoiled, landmark->spoils)
            bitset_add(count->spoiled, spoiled);
        orders += landmark->needs.count + landmark->spoils.count;
    }
    bitset_subtract(count->watched, count->spoiled, count->words);
    count->certain = 0;
    FOR_EACH_BIT (i, count->spoiled, count->words)
        count->certain += count->weights[i];
    budget_spend(count->budget, landmarks->all.count / 2 + orders / 4);
}

LandmarkCount *landmark_count_new(const Landmarks *landmarks, const RelaxedTask *relaxed,
                                  CostModel costs, Budget *budget)
{
    LandmarkCount *count = g_new0(LandmarkCount, 1);
    count->landmarks = landmarks;
    count->budget = budget;
    count->words = bitset_words(landmarks->all.count);
    count->achieved = arena_new(&count->arena, Word, count->words);
    count->watched = arena_new(&count->arena, Word, count->words);
    count->holding = arena_new(&count->arena, Word, count->words);
    count->spoiled = arena_new(&count->arena, Word, count->words);
    weigh_landmarks(count, relaxed, costs);
    count->histories = registry_new(landmarks->all.count, NULL, budget);
    count->history = registry_add(count->histories, count->achieved);
    describe_history(count);
    return count;
}

void landmark_count_free(LandmarkCount *count)
{
    if (!count)
        return;
    registry_free(count->histories);
    arena_clear(&count->arena);
    g_free(count);
}

static void find_holding(LandmarkCount *count, const Word *state)
{
    bitset_clear(count->holding, count->words);
    for (int i = 0; i < count->landmarks->all.count; i++) {
        Word holds = 0;
        FOR_EACH (literal, count->landmarks->all.at[i].literals)
            holds |= (Word)state_holds(state, literal);
        count->holding[i / WORD_BITS] |= holds << (i % WORD_BITS);
    }
    budget_spend(count->budget, 4 + count->landmarks->all.count / 3);
}

int landmark_count_advance(LandmarkCount *count, int history, const Word *state)
{
    find_holding(count, state);
    if (history != count->history)
        registry_get(count->histories, history, count->achieved);
    if (!bitset_within(count->holding, count->achieved, count->words)) {
        bitset_unite(count->achieved, count->holding, count->words);
        history = registry_add(count->histories, count->achieved);
    }
    if (history != count->history)
        describe_history(count);
    return count->history = history;
}

double landmark_count_estimate(const LandmarkCount *count)
{
    gint64 total = count->certain;
    for (int i = 0; i < count->words; i++)
        for (Word lost = count->watched[i] & ~count->holding[i]; lost; lost &= lost - 1)
            total += count->weights[i * WORD_BITS + __builtin_ctzll(lost)];
    return (double)total * count->unit;
}
