#include "explain/no_plan/root_cause.h"

#include "explain/no_plan/attempts.h"

#include <stdlib.h>

enum {
    TRACE_WORK = 200 * WORK_PER_MILLISECOND,
    QUERY_WORK = 10 * WORK_PER_MILLISECOND,
    WAY_IN_WORK = 20 * WORK_PER_MILLISECOND,
    MAX_WEIGHT = 4 * FIXED_WEIGHT - 1,
    /* An action and its inverse make a circle over one or two predicates, which explains little. */
    TELLING_CIRCLE = 3,
};

typedef struct {
    Cause cause;
    int parent;
} Node;

/* A fixed obstacle, and how likely it is to be the mistake. */
typedef struct {
    Node node;
    int weight; /* Of its attempt; HOPELESS_WEIGHT if nothing is blamed yet. */
    int oddness, spread;
} Blame;

typedef struct {
    Prospects *prospects;
    VEC(Node) nodes;
    GHashTable *seen; /* Obstacles. */
    int current;      /* The node being expanded. */
    int first_child;
    int weight; /* Of its lightest attempt that is no circle. */
    gboolean has_attempt;
    Node circle; /* The step that closes the circle with the most predicates. */
    int variety;
    Blame blame;
    Literal cure; /* When retracing. */
} Trace;

static Node node_for(Trace *trace, const Attempt *attempt, Literal obstacle)
{
    const Model *model = trace->prospects->model;
    int count = attempt->schema < 0 ? 0 : model->schemas.at[attempt->schema].scope.parameter_count;
    const int *binding = span_copy(&trace->prospects->arena, (Span){attempt->binding, count}).at;
    return (Node){{obstacle, attempt->schema, binding}, trace->current};
}

/* How many predicates lie on the way from the current node up to the obstacle; 0 if it is not. */
static int circle_variety(const Trace *trace, Literal obstacle)
{
    g_auto(IntVec) predicates = {0};
    for (int i = trace->current; i >= 0; i = trace->nodes.at[i].parent) {
        Literal ancestor = trace->nodes.at[i].cause.obstacle;
        vec_push(&predicates, obstacle_atom(trace->prospects, ancestor).symbol);
        budget_spend(trace->prospects->budget, 2);
        if (ancestor == obstacle) {
            int_vec_sort_unique(&predicates);
            return predicates.count;
        }
    }
    return 0;
}

static gboolean note_circle(Trace *trace, const Attempt *attempt)
{
    FOR_EACH (obstacle, attempt->obstacles) {
        if (!g_hash_table_contains(trace->seen, GINT_TO_POINTER(obstacle)))
            continue;
        int variety = circle_variety(trace, obstacle);
        if (variety > trace->variety) {
            trace->circle = node_for(trace, attempt, obstacle);
            trace->variety = variety;
        }
        if (variety)
            return TRUE;
    }
    return FALSE;
}

/* Keeps as children the new obstacles of the lightest attempts. */
static int follow_attempt(const Attempt *attempt, gpointer data)
{
    Trace *trace = data;
    trace->has_attempt = TRUE;
    if (!attempt->weight || note_circle(trace, attempt))
        return trace->weight;
    while (attempt->weight < trace->weight && trace->nodes.count > trace->first_child)
        g_hash_table_remove(trace->seen, GINT_TO_POINTER(vec_pop(&trace->nodes).cause.obstacle));
    FOR_EACH (obstacle, attempt->obstacles)
        if (g_hash_table_add(trace->seen, GINT_TO_POINTER(obstacle)))
            vec_push(&trace->nodes, node_for(trace, attempt, obstacle));
    return trace->weight = attempt->weight;
}

/* Objects that belong together tend to be declared together. */
static int spread_of(const Prospects *prospects, Literal obstacle)
{
    Span objects = atom_terms(prospects->model, obstacle_atom(prospects, obstacle));
    return objects.count ? abs(objects.at[0] - objects.at[objects.count - 1]) : 0;
}

static gboolean is_likelier(Blame a, Blame b)
{
    if (a.weight != b.weight)
        return a.weight < b.weight;
    if (a.oddness != b.oddness)
        return a.oddness < b.oddness;
    return a.node.parent == b.node.parent && a.spread < b.spread;
}

static gboolean needs_an_ancestor(const Trace *trace, const Attempt *attempt)
{
    FOR_EACH (obstacle, attempt->obstacles)
        if (g_hash_table_contains(trace->seen, GINT_TO_POINTER(obstacle)) &&
            circle_variety(trace, obstacle))
            return TRUE;
    return FALSE;
}

/* It would not help to mend an attempt that also needs what it is to lead to. */
static int blame_fixed(const Attempt *attempt, gpointer data)
{
    Trace *trace = data;
    if (needs_an_ancestor(trace, attempt))
        return MIN(trace->blame.weight, MAX_WEIGHT);
    FOR_EACH (obstacle, attempt->obstacles) {
        Blame blame = {{.parent = trace->current},
                       attempt->weight,
                       obstacle_oddness(trace->prospects, obstacle),
                       spread_of(trace->prospects, obstacle)};
        if (is_likelier(blame, trace->blame) && obstacle_is_fixed(trace->prospects, obstacle)) {
            trace->blame = blame;
            trace->blame.node = node_for(trace, attempt, obstacle);
        }
    }
    return MIN(trace->blame.weight, MAX_WEIGHT);
}

static gboolean try_node(Trace *trace, int node, int max_weight, AttemptFunc func)
{
    Literal obstacle = trace->nodes.at[node].cause.obstacle;
    trace->current = node;
    prospects_allow(trace->prospects, QUERY_WORK);
    return attempts_to_give((AttemptSearch){trace->prospects, max_weight, func, trace},
                            obstacle_atom(trace->prospects, obstacle), literal_negated(obstacle));
}

/* If every way to the node meets a fixed obstacle, one of those may be blamed. */
static void expand(Trace *trace, int node)
{
    trace->first_child = trace->nodes.count;
    trace->weight = FIXED_WEIGHT - 1;
    trace->has_attempt = FALSE;
    if (try_node(trace, node, trace->weight, follow_attempt) && !trace->has_attempt)
        try_node(trace, node, MIN(trace->blame.weight, MAX_WEIGHT), blame_fixed);
}

/* Whether the blamed obstacle is all that its attempt lacks. */
static gboolean has_near_miss(const Trace *trace)
{
    return trace->blame.weight == FIXED_WEIGHT;
}

static int blame_near_miss(const Attempt *attempt, gpointer data)
{
    if (attempt->weight == FIXED_WEIGHT)
        blame_fixed(attempt, data);
    return FIXED_WEIGHT;
}

/* Looks for a way into the circles, from their far end: an instance that lacks one fixed fact. */
static void find_way_in(Trace *trace)
{
    Budget *budget = trace->prospects->budget;
    gint64 deadline = budget->work + WAY_IN_WORK;
    for (int node = trace->nodes.count - 1; node >= 0 && budget->work < deadline; node--) {
        try_node(trace, node, FIXED_WEIGHT, blame_near_miss);
        if (has_near_miss(trace) && trace->blame.oddness < 0)
            return;
    }
}

static Chain chain_to(const Trace *trace, Node last, Root root)
{
    int count = 1;
    for (int i = last.parent; i >= 0; i = trace->nodes.at[i].parent)
        count++;
    Cause *causes = arena_new(&trace->prospects->arena, Cause, count);
    causes[count - 1] = last.cause;
    for (int i = last.parent, place = count - 1; i >= 0; i = trace->nodes.at[i].parent)
        causes[--place] = trace->nodes.at[i].cause;
    return (Chain){causes, count, root};
}

static Chain search(Trace *trace)
{
    Budget *budget = trace->prospects->budget;
    gint64 deadline = budget->work + TRACE_WORK;
    if (obstacle_is_fixed(trace->prospects, trace->nodes.at[0].cause.obstacle))
        return chain_to(trace, trace->nodes.at[0], ROOT_FIXED);
    for (int i = 0; i < trace->nodes.count && budget->work < deadline && !has_near_miss(trace); i++)
        expand(trace, i);
    gboolean blamed = trace->blame.weight < HOPELESS_WEIGHT;
    if (!has_near_miss(trace) && (blamed || trace->variety < TELLING_CIRCLE))
        find_way_in(trace);
    if (has_near_miss(trace) || (blamed && (trace->blame.oddness <= 0 || !trace->variety)))
        return chain_to(trace, trace->blame.node, ROOT_FIXED);
    if (trace->variety)
        return chain_to(trace, trace->circle, ROOT_CIRCLE);
    return chain_to(trace, vec_last(&trace->nodes), ROOT_UNKNOWN);
}

static void trace_clear(Trace *trace)
{
    g_hash_table_unref(trace->seen);
    vec_clear(&trace->nodes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trace, trace_clear)

static Trace trace_start(Prospects *prospects, Literal obstacle)
{
    Trace trace = {.prospects = prospects,
                   .seen = g_hash_table_new(NULL, NULL),
                   .blame.weight = HOPELESS_WEIGHT};
    g_hash_table_add(trace.seen, GINT_TO_POINTER(obstacle));
    vec_push(&trace.nodes, (Node){{obstacle, -1, NULL}, -1});
    return trace;
}

Chain root_cause_trace(Prospects *prospects, Literal obstacle)
{
    g_auto(Trace) trace = trace_start(prospects, obstacle);
    return search(&trace);
}

static int blame_cure(const Attempt *attempt, gpointer data)
{
    Trace *trace = data;
    if (attempt->obstacles.count != 1 || attempt->obstacles.at[0] != trace->cure)
        return FIXED_WEIGHT;
    trace->blame = (Blame){node_for(trace, attempt, trace->cure), .weight = attempt->weight};
    return -1;
}

Chain root_cause_retrace(Prospects *prospects, Chain chain, Literal cure)
{
    if (chain.root == ROOT_FIXED && chain.causes[chain.count - 1].obstacle == cure)
        return chain;
    g_auto(Trace) trace = trace_start(prospects, chain.causes[0].obstacle);
    search(&trace);
    if (chain.root == ROOT_CIRCLE && trace.variety >= TELLING_CIRCLE)
        return chain;
    Root root = obstacle_is_fixed(prospects, cure) ? ROOT_FIXED : ROOT_MISSING;
    gint64 deadline = prospects->budget->work + TRACE_WORK;
    trace.cure = cure;
    trace.blame.weight = HOPELESS_WEIGHT;
    for (int i = 0; i < trace.nodes.count && prospects->budget->work < deadline; i++) {
        if (trace.nodes.at[i].cause.obstacle == cure)
            return chain_to(&trace, trace.nodes.at[i], root);
        try_node(&trace, i, FIXED_WEIGHT, blame_cure);
        if (trace.blame.weight < HOPELESS_WEIGHT)
            return chain_to(&trace, trace.blame.node, root);
    }
    return chain;
}
