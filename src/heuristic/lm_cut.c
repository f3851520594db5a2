/* LM-cut.
 *
 * After h-max, each operator hangs on its dearest precondition, its supporter. The goal zone is
 * what leads to the goal through supporters for free. The operators that enter it from outside
 * form a cut, of which every plan uses one: its least cost goes to the estimate and is taken off
 * them all. Then h-max is repaired, and so on until the goal is free. The operators of one action
 * share its cost, which keeps the bound valid under conditional effects.
 *
 * The textbook finds a cut by a sweep from the state over the whole task. Here it is read off the
 * achievers of the goal zone. One whose supporter is cheaper than the goal is surely outside the
 * zone's shadow; only for the rest a short backward search asks whether they can be reached
 * without the zone. The cut is the same, and a round costs time only near the goal zone.
 */
#include "heuristic/lm_cut.h"

#include "base/bucket_queue.h"

#include <math.h>

typedef struct {
    int cost;      /* What is left of it. */
    int supporter; /* -1 while unreached. */
    int waiting;   /* Preconditions not yet reached. */
    int value;     /* The h-max of the supporter, when it was chosen. */
} Progress;

typedef enum { UNKNOWN, IN_ZONE, BEFORE_ZONE, BEHIND_ZONE } Side;

struct LmCut {
    const RelaxedTask *relaxed;
    const Operator *operators;
    Budget *budget;
    Arena arena;
    double unit;
    int always;                    /* The node that operators without preconditions hang on. */
    const Span *users, *achievers; /* By node. */
    Progress *progress, *fresh;    /* By operator. */
    int *values;                   /* By node: h-max. */
    guint8 *sides;                 /* By node. */
    BucketQueue queue;
    IntVec start, zone, marked, entering, cut, lowered;
    Word *paid; /* The operators whose cost this round has lowered. */
    gint64 visits;
};

static void index_operators(LmCut *lm_cut, const int *costs)
{
    g_auto(IntVec) uses = {0};
    g_auto(IntVec) achieves = {0};
    for (int i = 0; i < lm_cut->relaxed->operators.count; i++) {
        const Operator *op = &lm_cut->operators[i];
        Span needs = op->preconditions.count ? op->preconditions : (Span){&lm_cut->always, 1};
        lm_cut->fresh[i] = (Progress){op->action < 0 ? 0 : costs[op->action], -1, needs.count, 0};
        FOR_EACH (node, needs)
            int_vec_append(&uses, (Span){(int[]){node, i}, 2});
        FOR_EACH (node, op->effects)
            int_vec_append(&achieves, (Span){(int[]){node, i}, 2});
    }
    lm_cut->users = spans_by_key(&lm_cut->arena, lm_cut->always + 1, span_of(&uses));
    lm_cut->achievers = spans_by_key(&lm_cut->arena, lm_cut->always + 1, span_of(&achieves));
    budget_spend(lm_cut->budget, uses.count + achieves.count);
}

LmCut *lm_cut_new(const RelaxedTask *relaxed, CostModel costs, Budget *budget)
{
    LmCut *lm_cut = g_new0(LmCut, 1);
    IntegerCosts integer = integer_costs(relaxed->task, costs);
    lm_cut->relaxed = relaxed;
    lm_cut->operators = relaxed->operators.at;
    lm_cut->budget = budget;
    lm_cut->unit = integer.unit;
    lm_cut->always = relaxed->node_count;
    lm_cut->progress = arena_new(&lm_cut->arena, Progress, relaxed->operators.count);
    lm_cut->fresh = arena_new(&lm_cut->arena, Progress, relaxed->operators.count);
    lm_cut->paid = arena_new(&lm_cut->arena, Word, bitset_words(relaxed->operators.count));
    lm_cut->values = arena_new(&lm_cut->arena, int, lm_cut->always + 1);
    lm_cut->sides = arena_new(&lm_cut->arena, guint8, lm_cut->always + 1);
    index_operators(lm_cut, integer.of);
    g_free(integer.of);
    return lm_cut;
}

void lm_cut_free(LmCut *lm_cut)
{
    if (!lm_cut)
        return;
    arena_clear(&lm_cut->arena);
    bucket_queue_clear(&lm_cut->queue);
    vec_clear(&lm_cut->start);
    vec_clear(&lm_cut->zone);
    vec_clear(&lm_cut->marked);
    vec_clear(&lm_cut->entering);
    vec_clear(&lm_cut->cut);
    vec_clear(&lm_cut->lowered);
    g_free(lm_cut);
}

static inline void offer_effects(LmCut *lm_cut, int op)
{
    int value = MIN(lm_cut->progress[op].value + lm_cut->progress[op].cost, MAX_COST);
    FOR_EACH (node, lm_cut->operators[op].effects) {
        if (value < lm_cut->values[node]) {
            lm_cut->values[node] = value;
            bucket_queue_push(&lm_cut->queue, value, node);
        }
    }
    lm_cut->visits += 4;
}

static void compute_h_max(LmCut *lm_cut, const Word *state)
{
    int count = lm_cut->relaxed->operators.count;
    memcpy(lm_cut->progress, lm_cut->fresh, sizeof(Progress) * (gsize)count);
    fill_unreached(lm_cut->values, lm_cut->always + 1);
    bucket_queue_reset(&lm_cut->queue);
    relaxed_task_start(lm_cut->relaxed, state, &lm_cut->start);
    vec_push(&lm_cut->start, lm_cut->always);
    FOR_EACH (node, lm_cut->start) {
        lm_cut->values[node] = 0;
        bucket_queue_push(&lm_cut->queue, 0, node);
    }
    for (int value, node; bucket_queue_pop(&lm_cut->queue, &value, &node);) {
        if (lm_cut->values[node] != value)
            continue;
        FOR_EACH (op, lm_cut->users[node]) {
            Progress *progress = &lm_cut->progress[op];
            if (--progress->waiting)
                continue;
            progress->supporter = node;
            progress->value = value;
            offer_effects(lm_cut, op);
        }
        lm_cut->visits += 10 + lm_cut->users[node].count;
    }
    lm_cut->visits += count / 4;
}

/* `first` wins ties. */
static inline int dearest(const LmCut *lm_cut, Span nodes, int first)
{
    int best = first, most = lm_cut->values[first];
    FOR_EACH (node, nodes) {
        int value = lm_cut->values[node];
        best = value > most ? node : best;
        most = MAX(most, value);
    }
    return best;
}

static inline void choose_supporter(LmCut *lm_cut, int op)
{
    Progress *progress = &lm_cut->progress[op];
    progress->supporter = dearest(lm_cut, lm_cut->operators[op].preconditions, progress->supporter);
    progress->value = lm_cut->values[progress->supporter];
    lm_cut->visits += 4;
}

static void repair_h_max(LmCut *lm_cut)
{
    bucket_queue_reset(&lm_cut->queue);
    FOR_EACH (op, lm_cut->lowered) {
        bitset_remove(lm_cut->paid, op);
        if (lm_cut->progress[op].supporter >= 0)
            offer_effects(lm_cut, op);
    }
    for (int value, node; bucket_queue_pop(&lm_cut->queue, &value, &node);) {
        if (lm_cut->values[node] != value)
            continue;
        FOR_EACH (op, lm_cut->users[node]) {
            const Progress *progress = &lm_cut->progress[op];
            if (progress->supporter != node)
                continue;
            int before = progress->value;
            choose_supporter(lm_cut, op);
            if (progress->value < before)
                offer_effects(lm_cut, op);
        }
        lm_cut->visits += 10 + lm_cut->users[node].count;
    }
}

static inline void mark(LmCut *lm_cut, IntVec *list, int node, Side side)
{
    lm_cut->sides[node] = (guint8)side;
    vec_push(list, node);
}

/* Also lists the operators that enter the zone at a cost; one may be listed twice. */
static void mark_goal_zone(LmCut *lm_cut, int top)
{
    mark(lm_cut, &lm_cut->zone, top, IN_ZONE);
    lm_cut->entering.count = 0;
    for (int i = 0; i < lm_cut->zone.count; i++) {
        Span achievers = lm_cut->achievers[lm_cut->zone.at[i]];
        FOR_EACH (op, achievers) {
            const Progress *progress = &lm_cut->progress[op];
            if (progress->supporter >= 0 && progress->cost)
                vec_push(&lm_cut->entering, op);
            else if (progress->supporter >= 0 && lm_cut->sides[progress->supporter] != IN_ZONE)
                mark(lm_cut, &lm_cut->zone, progress->supporter, IN_ZONE);
        }
        lm_cut->visits += 6 + 2 * achievers.count;
    }
}

static inline gboolean known_before_zone(const LmCut *lm_cut, int node, int goal_value)
{
    return lm_cut->values[node] < goal_value || lm_cut->sides[node] == BEFORE_ZONE;
}

/* Marks the supporters of a node's achievers for the search below; TRUE if one ends it. */
static gboolean step_back(LmCut *lm_cut, int node, int goal_value)
{
    FOR_EACH (op, lm_cut->achievers[node]) {
        int supporter = lm_cut->progress[op].supporter;
        lm_cut->visits += 2;
        if (supporter >= 0 && known_before_zone(lm_cut, supporter, goal_value))
            return TRUE;
        if (supporter >= 0 && lm_cut->sides[supporter] == UNKNOWN)
            mark(lm_cut, &lm_cut->marked, supporter, BEHIND_ZONE);
    }
    return FALSE;
}

/* Whether supporters lead from the state to `node` without passing through the goal zone. */
static gboolean lies_before_zone(LmCut *lm_cut, int node, int goal_value)
{
    if (known_before_zone(lm_cut, node, goal_value) || lm_cut->sides[node] != UNKNOWN)
        return known_before_zone(lm_cut, node, goal_value);
    int first = lm_cut->marked.count;
    mark(lm_cut, &lm_cut->marked, node, BEHIND_ZONE);
    for (int i = first; i < lm_cut->marked.count; i++) {
        if (!step_back(lm_cut, lm_cut->marked.at[i], goal_value))
            continue;
        while (lm_cut->marked.count > first)
            lm_cut->sides[vec_pop(&lm_cut->marked)] = UNKNOWN;
        mark(lm_cut, &lm_cut->marked, node, BEFORE_ZONE);
        return TRUE;
    }
    return FALSE;
}

/* Returns the least cost in the cut. */
static int find_cut(LmCut *lm_cut, int top)
{
    int least = MAX_COST;
    mark_goal_zone(lm_cut, top);
    lm_cut->cut.count = 0;
    FOR_EACH (op, lm_cut->entering) {
        if (lies_before_zone(lm_cut, lm_cut->progress[op].supporter, lm_cut->values[top])) {
            vec_push(&lm_cut->cut, op);
            least = MIN(least, lm_cut->progress[op].cost);
        }
    }
    while (lm_cut->zone.count)
        lm_cut->sides[vec_pop(&lm_cut->zone)] = UNKNOWN;
    while (lm_cut->marked.count)
        lm_cut->sides[vec_pop(&lm_cut->marked)] = UNKNOWN;
    return least;
}

/* Lowers the cost of every operator of the action that `op` belongs to, once a round. */
static void pay_action(LmCut *lm_cut, int op, int amount)
{
    if (bitset_has(lm_cut->paid, op))
        return;
    const Operator *operators = lm_cut->operators;
    int action = operators[op].action, end = op + 1;
    if (lm_cut->relaxed->task->has_conditional_effects) {
        while (op > 0 && operators[op - 1].action == action)
            op--;
        while (end < lm_cut->relaxed->operators.count && operators[end].action == action)
            end++;
    }
    for (; op < end; op++) {
        lm_cut->progress[op].cost -= amount;
        bitset_add(lm_cut->paid, op);
        vec_push(&lm_cut->lowered, op);
    }
}

static gboolean charge(LmCut *lm_cut)
{
    gint64 work = lm_cut->visits / 5;
    lm_cut->visits = 0;
    return budget_spend(lm_cut->budget, work + 4);
}

double lm_cut_h_max(LmCut *lm_cut, const Word *state, Span goal)
{
    compute_h_max(lm_cut, state);
    charge(lm_cut);
    int value = lm_cut->values[dearest(lm_cut, goal, lm_cut->always)];
    return value == UNREACHED ? INFINITY : value * lm_cut->unit;
}

double lm_cut_estimate(LmCut *lm_cut, const Word *state, Span goal)
{
    if (isinf(lm_cut_h_max(lm_cut, state, goal)))
        return INFINITY;
    gint64 total = 0;
    for (int top = dearest(lm_cut, goal, lm_cut->always); lm_cut->values[top] && charge(lm_cut);
         top = dearest(lm_cut, goal, top)) {
        int amount = find_cut(lm_cut, top);
        total += amount;
        lm_cut->lowered.count = 0;
        FOR_EACH (op, lm_cut->cut)
            pay_action(lm_cut, op, amount);
        repair_h_max(lm_cut);
    }
    return (double)total * lm_cut->unit;
}
