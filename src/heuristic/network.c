/* Compiling operators, so that an exploration touches as little memory as it can.
 *
 * All preconditions go into one trie, most frequent node first. Operators with the same
 * precondition end at the same place and are merged, and a prefix that many share becomes a node
 * of its own; additive costs stay exactly as they were. What then needs one or two nodes becomes
 * arcs listed under each of them, which are read in sequence and need no bookkeeping. Only the
 * rest gets a counter.
 */
#include "heuristic/network.h"

#include "base/random.h"

enum {
    MIN_SAVING = 12,      /* The visits that a shared prefix must save, to pay for its queueing. */
    MAX_PAIR_TARGETS = 2, /* With more, a counter is cheaper than listing each arc twice. */
};

/* A place in the trie. Prefix 0 is the empty one, and a prefix comes after its parent. */
typedef struct {
    int parent, last_node;
    int uses;   /* How many longer prefixes extend it by one, plus one if operators end here. */
    int shared; /* The node that stands for it, or -1. */
} Prefix;

typedef struct {
    Network *network;
    const RelaxedTask *relaxed;
    const int *costs;
    Budget *budget;
    VEC(Prefix) prefixes;
    int *slots; /* A hash table of the prefixes but 0. */
    guint64 mask;
    IntVec needs;
    VEC(Arc) group; /* The arcs of the prefix in hand. */
    int *place;     /* By target: where in the group it may be. */
    VEC(Arc) arcs;
    IntVec owners; /* By arc. */
    IntVec waits;  /* Pairs of node and counter. */
    VEC(guint64) counters;
} Compiler;

static int extend_prefix(Compiler *compiler, int parent, int node)
{
    guint64 slot = random_mix((guint64)parent << 32 | (guint)node) & compiler->mask;
    for (; compiler->slots[slot]; slot = (slot + 1) & compiler->mask) {
        const Prefix *prefix = &compiler->prefixes.at[compiler->slots[slot]];
        if (prefix->parent == parent && prefix->last_node == node)
            return compiler->slots[slot];
    }
    compiler->slots[slot] = compiler->prefixes.count;
    compiler->prefixes.at[parent].uses++;
    vec_push(&compiler->prefixes, (Prefix){parent, node, 0, -1});
    return compiler->slots[slot];
}

/* A long list is left as it is, which only loses some sharing. */
static void sort_by_frequency(IntVec *nodes, const int *frequency)
{
    for (int i = 1; i < nodes->count && nodes->count <= 64; i++) {
        int node = nodes->at[i], j = i;
        for (; j > 0 && frequency[nodes->at[j - 1]] < frequency[node]; j--)
            nodes->at[j] = nodes->at[j - 1];
        nodes->at[j] = node;
    }
}

/* Also makes room for the trie. */
static int *count_frequencies(Compiler *compiler)
{
    const RelaxedTask *relaxed = compiler->relaxed;
    int *frequency = g_new0(int, (gsize)relaxed->node_count + 1);
    gsize total = 1;
    for (int i = 0; i < relaxed->operators.count; i++) {
        FOR_EACH (node, relaxed->operators.at[i].preconditions)
            frequency[node]++;
        total += (gsize)relaxed->operators.at[i].preconditions.count;
    }
    compiler->mask = ((guint64)1 << g_bit_storage(total + total / 8)) - 1;
    if (budget_reserve(compiler->budget, sizeof(int) * compiler->mask))
        compiler->slots = g_new0(int, compiler->mask + 1);
    return frequency;
}

/* By prefix: the operators whose whole precondition it is. */
static const Span *build_trie(Compiler *compiler, Arena *arena)
{
    g_autofree int *frequency = count_frequencies(compiler);
    g_auto(IntVec) ends = {0};
    vec_push(&compiler->prefixes, (Prefix){0, -1, 0, -1});
    for (int i = 0; i < compiler->relaxed->operators.count; i++) {
        int_vec_assign(&compiler->needs, compiler->relaxed->operators.at[i].preconditions);
        if (!budget_spend(compiler->budget, 4 + 3 * (gint64)compiler->needs.count))
            break;
        sort_by_frequency(&compiler->needs, frequency);
        int prefix = 0;
        FOR_EACH (node, compiler->needs)
            prefix = extend_prefix(compiler, prefix, node);
        vec_push(&ends, prefix);
        vec_push(&ends, i);
    }
    g_clear_pointer(&compiler->slots, g_free);
    return spans_by_key(arena, compiler->prefixes.count, span_of(&ends));
}

/* The nodes that together stand for a prefix, through the longest shared prefix before it. */
static void list_needs(Compiler *compiler, int index)
{
    const Prefix *prefixes = compiler->prefixes.at;
    compiler->needs.count = 0;
    for (; index && prefixes[index].shared < 0; index = prefixes[index].parent)
        vec_push(&compiler->needs, prefixes[index].last_node);
    if (index)
        vec_push(&compiler->needs, prefixes[index].shared);
}

/* Of several arcs to one target, the first of the cheapest stays. */
static void add_to_group(Compiler *compiler, Arc arc)
{
    int *place = &compiler->place[arc.target];
    if (*place >= compiler->group.count || compiler->group.at[*place].target != arc.target) {
        *place = compiler->group.count;
        vec_push(&compiler->group, arc);
    } else if (arc.cost < compiler->group.at[*place].cost) {
        compiler->group.at[*place] = arc;
    }
}

static void gather_group(Compiler *compiler, Span operators)
{
    compiler->group.count = 0;
    FOR_EACH (index, operators) {
        const Operator *op = &compiler->relaxed->operators.at[index];
        int cost = op->action < 0 ? 0 : compiler->costs[op->action];
        FOR_EACH (target, op->effects)
            add_to_group(compiler, (Arc){0, target, cost, index});
    }
}

/* A counter's number is written as its complement until the nodes are all counted. */
static void list_group_under(Compiler *compiler, int owner, int partner)
{
    for (int i = 0; i < compiler->group.count; i++) {
        vec_push(&compiler->arcs, compiler->group.at[i]);
        vec_last(&compiler->arcs).partner = partner;
        vec_push(&compiler->owners, owner);
    }
}

static void emit_group(Compiler *compiler)
{
    const IntVec *needs = &compiler->needs;
    int always = compiler->network->always;
    if (needs->count < 2) {
        list_group_under(compiler, needs->count ? needs->at[0] : always, always);
    } else if (needs->count == 2 && compiler->group.count <= MAX_PAIR_TARGETS) {
        list_group_under(compiler, needs->at[0], needs->at[1]);
        list_group_under(compiler, needs->at[1], needs->at[0]);
    } else {
        FOR_EACH (node, *needs)
            int_vec_append(&compiler->waits, (Span){(int[]){node, compiler->counters.count}, 2});
        list_group_under(compiler, ~compiler->counters.count, always);
        vec_push(&compiler->counters, (guint64)needs->count);
    }
}

static void compile_prefix(Compiler *compiler, int index, Span operators)
{
    Prefix *prefix = &compiler->prefixes.at[index];
    int uses = prefix->uses + (operators.count > 0);
    if (uses < 2 && !operators.count)
        return;
    list_needs(compiler, index);
    gather_group(compiler, operators);
    if (index && (gint64)(uses - 1) * (compiler->needs.count - 1) >= MIN_SAVING) {
        prefix->shared = compiler->network->node_count++;
        vec_push(&compiler->group, (Arc){0, prefix->shared, 0, -1});
    }
    if (compiler->group.count)
        emit_group(compiler);
    budget_spend(compiler->budget, 2 * (gint64)(compiler->needs.count + compiler->group.count));
}

static void lay_out_arcs(Compiler *compiler)
{
    Network *network = compiler->network;
    int owner_count = network->node_count + compiler->counters.count;
    int *first = arena_new(&network->arena, int, owner_count + 1);
    Arc *arcs = arena_new(&network->arena, Arc, compiler->arcs.count);
    for (int *owner = compiler->owners.at, i = 0; i < compiler->owners.count; i++) {
        owner[i] = owner[i] < 0 ? network->node_count + ~owner[i] : owner[i];
        first[owner[i]]++;
    }
    for (int owner = 1; owner <= owner_count; owner++)
        first[owner] += first[owner - 1];
    for (int i = compiler->arcs.count - 1; i >= 0; i--)
        arcs[--first[compiler->owners.at[i]]] = compiler->arcs.at[i];
    network->first_arc = first;
    network->arcs = arcs;
    budget_spend(compiler->budget, 2 * (gint64)compiler->arcs.count);
}

static void compile_operators(Compiler *compiler)
{
    g_auto(Arena) arena = {0};
    const Span *operators_at = build_trie(compiler, &arena);
    compiler->place = arena_new(&arena, int, compiler->relaxed->node_count);
    for (int i = 0; i < compiler->prefixes.count && !compiler->budget->stopped; i++)
        compile_prefix(compiler, i, operators_at[i]);
    vec_clear(&compiler->prefixes);
    vec_clear(&compiler->needs);
    vec_clear(&compiler->group);
}

void network_build(Network *network, const RelaxedTask *relaxed, const int *costs, Budget *budget)
{
    *network = (Network){.always = relaxed->node_count, .node_count = relaxed->node_count + 1};
    Compiler compiler = {.network = network, .relaxed = relaxed, .costs = costs, .budget = budget};
    compile_operators(&compiler);
    lay_out_arcs(&compiler);
    vec_clear(&compiler.arcs);
    vec_clear(&compiler.owners);
    network->counters_of =
        spans_by_key(&network->arena, network->node_count, span_of(&compiler.waits));
    network->counter_count = compiler.counters.count;
    network->counters = arena_copy(&network->arena, compiler.counters.at,
                                   sizeof(guint64) * (gsize)compiler.counters.count);
    vec_clear(&compiler.waits);
    vec_clear(&compiler.counters);
}
