#include "solve/improve/shortcut.h"

#include "base/heap.h"
#include "solve/improve/precedence.h"
#include "task/registry.h"
#include "task/successors.h"

#include <math.h>

/* Small neighbourhoods come first, as each shortcut moves the plan to new ground. */
enum { FIRST_SHARE = 8 };

/* Makes the shorter of two equally cheap paths win. */
static const double STEP_TOLL = 1e-6;

typedef struct {
    double cost; /* Of the cheapest known path, which ends in `action` from `parent`. */
    int parent, action;
    gboolean is_goal;
} Node;

/* Nodes are numbered as they are met, and expanded in that order. */
typedef struct {
    const Task *task;
    Budget *budget;
    Progression *progression;
    Successors *successors;
    Registry *states;
    VEC(Node) nodes;
    IntVec first_edge;       /* By expanded node, and one more. */
    IntVec actions, targets; /* By edge. */
    Word *state, *next;
} Neighbourhood;

static int meet_next(Neighbourhood *graph)
{
    int node = registry_add(graph->states, graph->next);
    if (node == graph->nodes.count)
        vec_push(&graph->nodes,
                 (Node){INFINITY, -1, -1, state_satisfies(graph->next, graph->task->goal)});
    return node;
}

static void lay_path(Neighbourhood *graph, Span sequence)
{
    int words = state_words(graph->task);
    registry_reset(graph->states);
    graph->nodes.count = graph->first_edge.count = graph->actions.count = graph->targets.count = 0;
    vec_push(&graph->first_edge, 0);
    bitset_copy(graph->next, graph->task->init, words);
    meet_next(graph);
    FOR_EACH (action, sequence) {
        bitset_copy(graph->state, graph->next, words);
        progression_apply(graph->progression, graph->state, action, graph->next);
        meet_next(graph);
    }
}

static int expanded(const Neighbourhood *graph)
{
    return graph->first_edge.count - 1;
}

static void expand_next(Neighbourhood *graph)
{
    registry_get(graph->states, expanded(graph), graph->state);
    progression_derive(graph->progression, graph->state);
    successors_list(graph->successors, graph->state, &graph->actions);
    for (int edge = graph->targets.count; edge < graph->actions.count; edge++) {
        progression_apply(graph->progression, graph->state, graph->actions.at[edge], graph->next);
        vec_push(&graph->targets, meet_next(graph));
        budget_spend(graph->budget, 6);
    }
    vec_push(&graph->first_edge, graph->actions.count);
}

/* The bits of doubles that are not negative sort as the doubles do. */
static guint64 key_of(double cost)
{
    guint64 key = 0;
    memcpy(&key, &cost, sizeof key);
    return key;
}

static void follow_edges(Neighbourhood *graph, int from, Heap *open)
{
    for (int edge = graph->first_edge.at[from]; edge < graph->first_edge.at[from + 1]; edge++) {
        int action = graph->actions.at[edge], to = graph->targets.at[edge];
        Node *node = &graph->nodes.at[to];
        double cost = graph->nodes.at[from].cost + graph->task->actions[action].cost + STEP_TOLL;
        if (cost < node->cost && (to < expanded(graph) || node->is_goal)) {
            *node = (Node){cost, from, action, node->is_goal};
            heap_push(open, key_of(cost), to);
        }
    }
}

/* Dijkstra's algorithm. -1 if no goal is connected to the start. */
static int nearest_goal(Neighbourhood *graph)
{
    Heap open = {0};
    int goal = -1;
    graph->nodes.at[0].cost = 0;
    heap_push(&open, key_of(0), 0);
    while (goal < 0 && open.count && budget_spend(graph->budget, 12)) {
        HeapEntry best = heap_pop(&open);
        if (graph->nodes.at[best.value].is_goal)
            goal = best.value;
        else if (best.value < expanded(graph) &&
                 best.key == key_of(graph->nodes.at[best.value].cost))
            follow_edges(graph, best.value, &open);
    }
    vec_clear(&open);
    return goal;
}

static void read_path(const Neighbourhood *graph, int goal, IntVec *path)
{
    for (int node = goal; node > 0; node = graph->nodes.at[node].parent)
        vec_push(path, 0);
    for (int node = goal, i = path->count; node > 0; node = graph->nodes.at[node].parent)
        path->at[--i] = graph->nodes.at[node].action;
}

static gboolean try_neighbourhood(Neighbourhood *graph, IntVec *sequence, gint64 until)
{
    Budget *budget = graph->budget;
    lay_path(graph, span_of(sequence));
    while (expanded(graph) < graph->nodes.count && budget->work < until && budget_spend(budget, 4))
        expand_next(graph);
    g_auto(IntVec) path = {0};
    int goal = nearest_goal(graph);
    read_path(graph, goal, &path);
    if (goal < 0 || !sequence_is_better(graph->task, span_of(&path), span_of(sequence), budget))
        return FALSE;
    int_vec_assign(sequence, span_of(&path));
    return TRUE;
}

gboolean shortcut_plan(const Task *task, IntVec *sequence, gint64 until, Budget *budget)
{
    g_autoptr(Progression) progression = progression_new(task, budget);
    g_autoptr(Successors) successors = successors_new(task, NULL, budget);
    g_autoptr(Registry) states = registry_new(task->base_fact_count, NULL, budget);
    g_autofree Word *state = bitset_new(task->fact_count), *next = bitset_new(task->fact_count);
    Neighbourhood graph = {task,   budget,         progression, successors,
                           states, .state = state, .next = next};
    gboolean improved = FALSE;
    for (gint64 work = (until - budget->work) / FIRST_SHARE;
         work > 0 && budget->work + work <= until && !budget->stopped;) {
        if (try_neighbourhood(&graph, sequence, budget->work + work))
            improved = TRUE;
        else if (expanded(&graph) == graph.nodes.count)
            break;
        else
            work *= 4;
    }
    vec_clear(&graph.nodes);
    vec_clear(&graph.first_edge);
    vec_clear(&graph.actions);
    vec_clear(&graph.targets);
    return improved;
}
