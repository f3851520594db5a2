/* The relaxed exploration: Dijkstra's algorithm on the network, with sums for conjunctions.
 *
 * A state-space search spends most of its time here. The loops over arcs and counters are written
 * so that their only branch is the rare improvement.
 */
#include "heuristic/exploration.h"

#include "base/bucket_queue.h"
#include "heuristic/network.h"

struct Exploration {
    const RelaxedTask *relaxed;
    Budget *budget;
    IntegerCosts action_costs;
    Network network;
    int *costs, *supporters; /* By node. */
    guint64 *counters;
    int *complete; /* The counters that the node in hand has brought to zero. */
    IntVec start;
    BucketQueue queue;

    Word *planned_nodes, *planned_operators, *planned_actions;
    IntVec plan_nodes, plan_operators, plan_actions, pending;
};

Exploration *exploration_new(const RelaxedTask *relaxed, CostModel costs, Budget *budget)
{
    Exploration *exploration = g_new0(Exploration, 1);
    Network *network = &exploration->network;
    Arena *arena = &network->arena;
    exploration->relaxed = relaxed;
    exploration->budget = budget;
    exploration->action_costs = integer_costs(relaxed->task, costs);
    network_build(network, relaxed, exploration->action_costs.of, budget);
    exploration->costs = arena_new(arena, int, network->node_count);
    exploration->supporters = arena_new(arena, int, network->node_count);
    exploration->counters = arena_new(arena, guint64, network->counter_count + 1);
    exploration->complete = arena_new(arena, int, network->counter_count + 1);
    exploration->planned_nodes = arena_new(arena, Word, bitset_words(relaxed->node_count));
    exploration->planned_operators = arena_new(arena, Word, bitset_words(relaxed->operators.count));
    exploration->planned_actions =
        arena_new(arena, Word, bitset_words(relaxed->task->action_count));
    return exploration;
}

void exploration_free(Exploration *exploration)
{
    if (!exploration)
        return;
    arena_clear(&exploration->network.arena);
    g_free(exploration->action_costs.of);
    bucket_queue_clear(&exploration->queue);
    vec_clear(&exploration->start);
    vec_clear(&exploration->plan_nodes);
    vec_clear(&exploration->plan_operators);
    vec_clear(&exploration->plan_actions);
    vec_clear(&exploration->pending);
    g_free(exploration);
}

static inline void improve(Exploration *exploration, const Arc *arc, int cost)
{
    cost = MIN(cost, MAX_COST);
    if (cost == exploration->costs[arc->target])
        return;
    exploration->costs[arc->target] = cost;
    exploration->supporters[arc->target] = arc->source;
    bucket_queue_push(&exploration->queue, cost, arc->target);
}

/* A partner's cost may still fall; the arc is then followed again from the partner's side. */
G_ALWAYS_INLINE static inline int follow_arcs(Exploration *exploration, int owner, int cost)
{
    const Network *network = &exploration->network;
    const int *costs = exploration->costs;
    const Arc *first = network->arcs + network->first_arc[owner];
    const Arc *end = network->arcs + network->first_arc[owner + 1];
    for (const Arc *arc = first; arc < end; arc++) {
        int total = cost + costs[arc->partner] + arc->cost;
        if (G_UNLIKELY(total < costs[arc->target]))
            improve(exploration, arc, total);
    }
    return (int)(end - first);
}

/* Passes on the final cost of a node. Returns the work, in half nanoseconds. */
static inline gint64 settle(Exploration *exploration, int node, int cost)
{
    Span waiting = exploration->network.counters_of[node];
    guint64 *counters = exploration->counters;
    guint64 change = ((guint64)cost << COUNTER_BITS) - 1;
    int *complete = exploration->complete, count = 0;
    gint64 arcs = follow_arcs(exploration, node, cost);
    FOR_EACH (counter, waiting) {
        guint64 value = counters[counter] += change;
        complete[count] = counter;
        count += !(value & ((1U << COUNTER_BITS) - 1));
    }
    for (int i = 0; i < count; i++) {
        guint64 sum = counters[complete[i]] >> COUNTER_BITS;
        arcs += 3 + follow_arcs(exploration, exploration->network.node_count + complete[i],
                                (int)MIN(sum, MAX_COST));
    }
    return 30 + arcs + waiting.count;
}

static gint64 begin(Exploration *exploration, const Word *state)
{
    const Network *network = &exploration->network;
    fill_unreached(exploration->costs, network->node_count);
    if (network->counter_count)
        memcpy(exploration->counters, network->counters,
               sizeof(guint64) * (gsize)network->counter_count);
    bucket_queue_reset(&exploration->queue);
    relaxed_task_start(exploration->relaxed, state, &exploration->start);
    vec_push(&exploration->start, network->always);
    FOR_EACH (node, exploration->start) {
        exploration->costs[node] = 0;
        exploration->supporters[node] = -1;
    }
    gint64 work = (network->node_count + 2 * (gint64)network->counter_count) / 8;
    FOR_EACH (node, exploration->start)
        work += settle(exploration, node, 0) - 20;
    return work;
}

/* With no `goal`, goes on to the end. */
static gboolean explore(Exploration *exploration, const Word *state, const Span *goal)
{
    gint64 work = begin(exploration, state);
    const int *costs = exploration->costs;
    int cost = 0, node = 0, level = -1, known = 0;
    while (bucket_queue_pop(&exploration->queue, &cost, &node)) {
        if (goal && cost > level) {
            level = cost;
            while (known < goal->count && costs[goal->at[known]] <= level)
                known++;
            if (known == goal->count)
                break;
        }
        if (costs[node] == cost)
            work += settle(exploration, node, cost);
    }
    budget_spend(exploration->budget, work / 10);
    while (goal && known < goal->count && costs[goal->at[known]] != UNREACHED)
        known++;
    return !goal || known == goal->count;
}

void exploration_run(Exploration *exploration, const Word *state)
{
    explore(exploration, state, NULL);
}

gboolean exploration_reach(Exploration *exploration, const Word *state, Span goal)
{
    return explore(exploration, state, &goal);
}

const int *exploration_costs(const Exploration *exploration)
{
    return exploration->costs;
}

double exploration_cost_unit(const Exploration *exploration)
{
    return exploration->action_costs.unit;
}

const Operator *exploration_supporter(const Exploration *exploration, int node)
{
    int index = exploration->supporters[node];
    return index < 0 ? NULL : &exploration->relaxed->operators.at[index];
}

static void forget(Word *set, IntVec *members)
{
    FOR_EACH (member, *members)
        bitset_remove(set, member);
    members->count = 0;
}

/* FALSE if it was there already. */
static inline gboolean remember(Word *set, IntVec *members, int member)
{
    if (bitset_has(set, member))
        return FALSE;
    bitset_add(set, member);
    vec_push(members, member);
    return TRUE;
}

static inline void await_nodes(Exploration *exploration, Span nodes)
{
    for (int i = nodes.count - 1; i >= 0; i--)
        if (exploration->supporters[nodes.at[i]] >= 0)
            vec_push(&exploration->pending, nodes.at[i]);
}

/* Returns what the operator adds to the cost of the plan. */
static int plan_operator(Exploration *exploration, int index)
{
    int action = exploration->relaxed->operators.at[index].action;
    gboolean pays = remember(exploration->planned_operators, &exploration->plan_operators, index) &&
                    action >= 0 &&
                    remember(exploration->planned_actions, &exploration->plan_actions, action);
    return pays ? exploration->action_costs.of[action] : 0;
}

/* Breaks ties in favour of an operator that the plan has anyway. */
static void share_supporter(Exploration *exploration, int node)
{
    int index = exploration->supporters[node];
    const Operator *op = &exploration->relaxed->operators.at[index];
    if (op->effects.count < 2 || !exploration->action_costs.of[op->action])
        return;
    FOR_EACH (effect, op->effects)
        if (exploration->costs[effect] == exploration->costs[node] &&
            exploration->costs[node] < MAX_COST && !bitset_has(exploration->planned_nodes, effect))
            exploration->supporters[effect] = index;
}

/* Depth first. An operator waits on the stack, as its complement, below what it needs. */
RelaxedPlan exploration_plan(Exploration *exploration, Span goal)
{
    forget(exploration->planned_nodes, &exploration->plan_nodes);
    forget(exploration->planned_operators, &exploration->plan_operators);
    forget(exploration->planned_actions, &exploration->plan_actions);
    gint64 cost = 0;
    await_nodes(exploration, goal);
    while (exploration->pending.count) {
        int node = vec_pop(&exploration->pending);
        if (node < 0) {
            cost += plan_operator(exploration, ~node);
        } else if (remember(exploration->planned_nodes, &exploration->plan_nodes, node)) {
            int index = exploration->supporters[node];
            share_supporter(exploration, node);
            vec_push(&exploration->pending, ~index);
            await_nodes(exploration, exploration->relaxed->operators.at[index].preconditions);
        }
    }
    budget_spend(exploration->budget, 4 + 4 * (gint64)exploration->plan_nodes.count);
    return (RelaxedPlan){span_of(&exploration->plan_actions), span_of(&exploration->plan_operators),
                         span_of(&exploration->plan_nodes), cost};
}
