#include "engine/pop/means.h"

#include "base/random.h"

/* Prices, in steps. */
enum {
    MOVING_BACK = 6,     /* Of a way that needs what the chain pursues. */
    IRREVERSIBLE = 1000, /* Of undoing a needed literal that nothing gives. */
    SHAKE = 8,           /* The most that noise adds. */
    LIKELY_GAIN = 2,     /* The most that side effects are expected to save. */
};

enum { STAKE_OPEN = -1 }; /* The stake of a need that the front does not give. */
enum { WAYS_DRAWN = 3 };
enum { TIES = 64 }; /* A shortlist's scores are in these parts of a step. */
enum { DELAY = 4 }; /* The parts that it costs to wait for one more step. */

static Span *index_ways(Arena *arena, const RelaxedTask *relaxed)
{
    g_auto(IntVec) pairs = {0};
    for (int way = 0; way < relaxed->operators.count; way++)
        FOR_EACH (node, relaxed->operators.at[way].effects) {
            vec_push(&pairs, node);
            vec_push(&pairs, way);
        }
    return spans_by_key(arena, relaxed->node_count, span_of(&pairs));
}

void means_init(Means *means, const Outlook *outlook)
{
    const Estimates *estimates = outlook->sketch->estimates;
    const RelaxedTask *relaxed = estimates->relaxed;
    *means = (Means){.sketch = outlook->sketch, .outlook = outlook};
    means->ways_to = index_ways(&means->arena, relaxed);
    means->blame = arena_new(&means->arena, int, relaxed->operators.count);
    means->urgency = arena_new(&means->arena, int, relaxed->node_count);
    means->stakes = arena_new(&means->arena, int, relaxed->node_count);
    means->counted = arena_new(&means->arena, int, relaxed->node_count);
    means->pursued = arena_new(&means->arena, Word, bitset_words(relaxed->node_count));
    budget_spend(estimates->budget, 4 * (gint64)relaxed->operators.count);
}

void means_clear(Means *means)
{
    arena_clear(&means->arena);
    vec_clear(&means->siblings);
}

static void spend(const Means *means, gint64 work)
{
    budget_spend(means->sketch->estimates->budget, work);
}

static gboolean by_chance(Means *means)
{
    return random_below(&means->seed, 100) < means->temper.noise;
}

static void offer(Shortlist *list, int limit, int value, int score)
{
    if (list->count == limit && list->scores[limit - 1] <= score)
        return;
    list->count = MIN(list->count + 1, limit);
    int i = list->count - 1;
    for (; i > 0 && list->scores[i - 1] > score; i--) {
        list->values[i] = list->values[i - 1];
        list->scores[i] = list->scores[i - 1];
    }
    list->values[i] = value;
    list->scores[i] = score;
}

/* Breaks ties at random. */
static int jittered(Means *means, int score)
{
    int bound = G_MAXINT / TIES - 1;
    return CLAMP(score, -bound, bound) * TIES + random_below(&means->seed, TIES);
}

/* How many steps of the relaxed plan for its siblings would undo `need`. */
static int harm_to(Means *means, Span needs, int need)
{
    if (!sketch_is_literal(means->sketch, need))
        return 0;
    means->siblings.count = 0;
    FOR_EACH (sibling, needs)
        if (sibling != need)
            vec_push(&means->siblings, sibling);
    int harm = 0;
    Span actions = sketch_relaxed_plan(means->sketch, span_of(&means->siblings)).actions;
    FOR_EACH (action, actions)
        harm += estimates_clash(means->sketch->estimates, action, need) >= 0;
    spend(means, needs.count / 2 + 3 * (gint64)actions.count);
    return harm;
}

/* Moves the first of the least harmed needs to the top. FALSE if it is there already. */
static gboolean favour_unharmed(Means *means, Span all, Shortlist *needs)
{
    int best = 0, least = G_MAXINT;
    for (int i = 0; i < needs->count && least; i++) {
        int harm = harm_to(means, all, needs->values[i]);
        best = harm < least ? i : best;
        least = MIN(least, harm);
    }
    shortlist_promote(needs, best);
    return best > 0;
}

const char *means_rank_needs(Means *means, Shortlist *needs)
{
    const Sketch *sketch = means->sketch;
    Span all = sketch_needs(sketch, sketch->chain.count);
    gboolean shaken = by_chance(means);
    int order = sketch->chain.count ? -1 : means->temper.goal_order;
    needs->count = 0;
    FOR_EACH (need, all)
        if (!sketch_gives(sketch, need))
            offer(needs, MAX_NEEDS, need,
                  jittered(means, shaken ? 0 : order * sketch->costs[need] - means->urgency[need]));
    spend(means, 5 + all.count);
    if (needs->count == 1)
        return "it is the only need of the earliest step that the front does not give";
    if (!(shaken && by_chance(means)) && favour_unharmed(means, all, needs))
        return "repairing the earliest step's other needs is least likely to undo it";
    if (shaken || !order)
        return "it was drawn from the earliest step's needs";
    if (means->urgency[needs->values[0]])
        return "it was left too late before";
    return order < 0 ? "it is the earliest step's dearest need" : "it is the nearest goal";
}

static int stake_of(const Means *means, int need)
{
    if (!sketch_gives(means->sketch, need))
        return STAKE_OPEN;
    return means->ways_to[need].count ? means->temper.caution : IRREVERSIBLE;
}

static void mark_stakes(Means *means, Span needs, gboolean on)
{
    FOR_EACH (need, needs)
        means->stakes[need] = on ? stake_of(means, need) : 0;
    spend(means, needs.count);
}

/* Sets or clears `stakes` and `pursued`. The aims that an anchored one serves come much later. */
static void mark_chain(Means *means, int need, gboolean on)
{
    const Sketch *sketch = means->sketch;
    void (*mark)(Word *, int) = on ? bitset_add : bitset_remove;
    mark_stakes(means, sketch_needs(sketch, 0), on);
    for (int depth = MAX(sketch->anchored, 1); depth <= sketch->chain.count; depth++)
        mark_stakes(means, sketch_needs(sketch, depth), on);
    for (int i = sketch->anchored; i < sketch->chain.count; i++)
        mark(means->pursued, sketch->chain.at[i].need);
    mark(means->pursued, need);
}

/* With `for_others`, what only the other goals' relaxed plan needs counts too. */
static int loss_by_effect(Means *means, Span literals, gboolean for_others)
{
    int loss = 0;
    FOR_EACH (literal, literals) {
        Literal undone = literal_opposite(literal);
        if (means->counted[undone] == means->round)
            continue;
        means->counted[undone] = means->round;
        if (means->stakes[undone] > 0)
            loss += means->stakes[undone];
        else if (for_others && bitset_has(means->outlook->useful, undone))
            loss += sketch_gives(means->sketch, undone);
    }
    return loss;
}

/* What the action would undo, if the conditions of its effects stayed as they are. */
static int loss_by(Means *means, int index, gboolean for_others)
{
    if (!means->temper.caution)
        return 0;
    const Task *task = means->sketch->estimates->task;
    const Action *action = &task->actions[index];
    int loss = 0;
    for (int i = action->first_effect; i < action->first_effect + action->effect_count; i++)
        if (state_satisfies(sketch_state(means->sketch), task->effects[i].condition))
            loss += loss_by_effect(means, task->effects[i].literals, for_others);
    spend(means, 4 + action->effect_count);
    return loss;
}

/* What the way's own action undoes, less the other needs that it serves. Starts an appraisal. */
static int side_effects(Means *means, int need, const Operator *way)
{
    means->round++;
    int price = way->action < 0 ? 0 : loss_by(means, way->action, TRUE);
    FOR_EACH (node, way->effects)
        price -= node != need && !sketch_gives(means->sketch, node) &&
                 (bitset_has(means->outlook->useful, node) ||
                  (means->temper.generous && means->stakes[node]));
    return price;
}

static gboolean meets_pursued(const Means *means, Span nodes)
{
    FOR_EACH (node, nodes)
        if (bitset_has(means->pursued, node))
            return TRUE;
    return FALSE;
}

typedef struct {
    int price;
    int wait; /* The longest chain of the front's steps that the way would follow. */
} Appraisal;

static Appraisal appraise(Means *means, int need, int index)
{
    const Operator *way = sketch_way(means->sketch, index);
    int price = (way->action >= 0) + means->blame[index] + side_effects(means, need, way);
    int wait = way->action < 0 ? 0 : sketch_wait(means->sketch, way->action);
    RelaxedPlan plan = sketch_relaxed_plan(means->sketch, way->preconditions);
    FOR_EACH (action, plan.actions) {
        price += 1 + loss_by(means, action, FALSE);
        wait = MAX(wait, sketch_wait(means->sketch, action));
    }
    /* Such a plan runs through the ways that this one would avoid, so their blame is not its. */
    if (meets_pursued(means, plan.nodes))
        return (Appraisal){price + MOVING_BACK, wait};
    FOR_EACH (step, plan.operators)
        price += means->blame[step];
    return (Appraisal){price, wait};
}

/* -1 if the way fits nowhere. */
static int find_place(const Means *means, const Operator *way)
{
    int place = means->sketch->front.count;
    FOR_EACH (node, way->preconditions)
        if (bitset_has(means->pursued, node)) {
            int last = means->sketch->anchored ? -1 : sketch_last_gave(means->sketch, node);
            place = MIN(place, last);
        }
    return place;
}

static void consider_way(Means *means, int need, int index, Shortlist *ways)
{
    const Operator *way = sketch_way(means->sketch, index);
    int price = sketch_regret(means->sketch, need, index);
    int bar = ways->count < MAX_WAYS ? UNREACHED : ways->scores[MAX_WAYS - 1] / TIES + LIKELY_GAIN;
    int place = price < bar ? find_place(means, way) : -1;
    if (place < 0)
        return;
    price += means->blame[index] + (place < means->sketch->front.count ? MOVING_BACK : 0);
    if (means->temper.thrifty)
        price += side_effects(means, need, way);
    offer(ways, MAX_WAYS, index, jittered(means, price));
}

/* Of two ways at one price, the one that waits for fewer steps leaves the plan freer. */
static void order_shortlist(Means *means, int need, const Shortlist *cheap, Shortlist *ways)
{
    Appraisal appraisals[MAX_WAYS] = {0};
    int least_wait = G_MAXINT;
    for (int i = 0; i < cheap->count; i++) {
        if (cheap->count > 1)
            appraisals[i] = appraise(means, need, cheap->values[i]);
        least_wait = MIN(least_wait, appraisals[i].wait);
    }
    gboolean shaken = by_chance(means);
    ways->count = 0;
    for (int i = 0; i < cheap->count; i++) {
        int price = appraisals[i].price + (shaken ? random_below(&means->seed, SHAKE) : 0);
        int delay = MIN(DELAY * (appraisals[i].wait - least_wait), TIES - 1);
        gboolean is_detour = sketch_regret(means->sketch, need, cheap->values[i]) > 0;
        offer(ways, MAX_WAYS, cheap->values[i], TIES * price + is_detour * TIES / 2 + delay);
    }
}

void means_rank_ways(Means *means, int need, Shortlist *ways)
{
    Shortlist cheap = {0};
    mark_chain(means, need, TRUE);
    FOR_EACH (way, means->ways_to[need])
        consider_way(means, need, way, &cheap);
    spend(means, 10 + 3 * (gint64)means->ways_to[need].count);
    order_shortlist(means, need, &cheap, ways);
    mark_chain(means, need, FALSE);
}

int means_place(Means *means, int need, int way)
{
    mark_chain(means, need, TRUE);
    int place = find_place(means, sketch_way(means->sketch, way));
    mark_chain(means, need, FALSE);
    return place;
}

static int draw_from(Means *means, Span span)
{
    return span.count ? span.at[random_below(&means->seed, span.count)] : -1;
}

int means_draw_need(Means *means)
{
    Span needs = sketch_needs(means->sketch, means->sketch->chain.count);
    int need = draw_from(means, needs);
    return need >= 0 && sketch_gives(means->sketch, need) ? draw_from(means, needs) : need;
}

int means_draw_way(Means *means, int need)
{
    int best = -1, least = UNREACHED;
    for (int i = 0; i < WAYS_DRAWN && means->ways_to[need].count; i++) {
        int way = draw_from(means, means->ways_to[need]);
        int regret = sketch_regret(means->sketch, need, way);
        best = regret < least ? way : best;
        least = MIN(least, regret);
    }
    return best;
}

void shortlist_promote(Shortlist *list, int index)
{
    int value = list->values[index];
    memmove(list->values + 1, list->values, sizeof(int) * (gsize)index);
    list->values[0] = value;
}
