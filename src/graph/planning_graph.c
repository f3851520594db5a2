/* A level is one sweep of the pair search, which covers a real action beside persistence actions.
 * That is all of the serial graph. The parallel graph then adds the pairs that two real actions
 * give side by side. Action mutexes are never stored: mutex_rules.c reads them off the literals'.
 */
#include "graph/planning_graph.h"

#include "graph/pairs.h"

struct PlanningGraph {
    const Task *task;
    GraphSettings settings;
    Budget *budget;
    Moves *moves;
    IntVec steps; /* The effects of the actions in use. */
    Levels levels;
    PairSearch search; /* Unused if the graph has no mutexes. */
    int mutex_levels;  /* How many levels have mutexes. */
    gboolean levelled_off;
    Word *state, *candidates, *before, *touched, *found; /* Scratch sets of nodes. */
};

static gboolean has_mutexes(const PlanningGraph *graph)
{
    return graph->levels.of_pair != NULL;
}

static gboolean can_afford_mutexes(const PlanningGraph *graph)
{
    int count = graph->moves->node_count;
    gsize bytes = 2 * pair_matrix_bytes(count) + sizeof(guint16) * pair_index(count, 0);
    if (graph->settings.work_limit == G_MAXINT64)
        return budget_reserve(graph->budget, bytes);
    return pair_search_estimate(graph->task, count) < graph->settings.work_limit &&
           budget_fits(graph->budget, bytes);
}

static void init_search(PlanningGraph *graph)
{
    const Moves *moves = graph->moves;
    graph->levels.of_pair = g_new(guint16, pair_index(moves->node_count, 0) + 1);
    graph->search = (PairSearch){.space = moves,
                                 .moves = moves->moves.at,
                                 .step_count = graph->task->effect_count,
                                 .move_count = moves->moves.count,
                                 .levels = &graph->levels,
                                 .layered = TRUE,
                                 .budget = graph->budget};
    pair_search_init(&graph->search);
    Word **sets[] = {&graph->candidates, &graph->before, &graph->touched, &graph->found};
    for (gsize i = 0; i < G_N_ELEMENTS(sets); i++)
        *sets[i] = arena_new(&graph->moves->arena, Word, graph->search.now.words);
}

PlanningGraph *planning_graph_new(const Task *task, GraphSettings settings, Budget *budget)
{
    PlanningGraph *graph = g_new(PlanningGraph, 1);
    *graph = (PlanningGraph){.task = task, .settings = settings, .budget = budget};
    Moves *moves = graph->moves = moves_new(task, settings.all_literals, budget);
    graph->state = arena_new(&moves->arena, Word, bitset_words(moves->node_count));
    for (int effect = 0; effect < task->effect_count; effect++)
        if (!settings.actions || bitset_has(settings.actions, task->effects[effect].action))
            vec_push(&graph->steps, effect);
    levels_init(&graph->levels, moves->node_count, moves->moves.count);
    if (can_afford_mutexes(graph))
        init_search(graph);
    planning_graph_restart(graph, task->init);
    return graph;
}

void planning_graph_free(PlanningGraph *graph)
{
    if (!graph)
        return;
    pair_search_clear(&graph->search);
    levels_clear(&graph->levels);
    vec_clear(&graph->steps);
    moves_free(graph->moves);
    g_free(graph);
}

void planning_graph_restart(PlanningGraph *graph, const Word *state)
{
    moves_nodes_of_state(graph->moves, state, graph->state);
    levels_start(&graph->levels, graph->state);
    graph->levelled_off = FALSE;
    graph->mutex_levels = 0;
    if (!has_mutexes(graph))
        return;
    graph->mutex_levels = 1;
    pair_search_limit(&graph->search, graph->settings.work_limit);
    pair_search_start(&graph->search, graph->state, span_of(&graph->steps));
}

/* Two real actions side by side */

static gboolean has_any(const Word *set, Span nodes)
{
    FOR_EACH (node, nodes)
        if (bitset_has(set, node))
            return TRUE;
    return FALSE;
}

/* `before` has what may persist through `move`, and `touched` what it needs or gives. */
static gboolean is_independent(const PlanningGraph *graph, const Move *move, const Move *other)
{
    FOR_EACH (node, other->needs)
        if (!bitset_has(graph->before, node))
            return FALSE;
    FOR_EACH (node, other->gives)
        if (span_contains(move->kills, node))
            return FALSE;
    return other->first != move->first && !has_any(graph->touched, other->kills) &&
           !has_any(graph->touched, graph->search.moves[other->first].kills);
}

static gboolean is_given_beside(const PlanningGraph *graph, const Move *move, int node)
{
    Span givers = graph->task->givers[graph->moves->literal_of[node]];
    int i = 0;
    while (i < givers.count && (graph->levels.of_move[givers.at[i]] == LEVEL_NEVER ||
                                !is_independent(graph, move, &graph->search.moves[givers.at[i]])))
        i++;
    graph->budget->work += 1 + i / 3;
    return i < givers.count;
}

static void describe_move(PlanningGraph *graph, const Move *move)
{
    pair_search_survivors(&graph->search, &graph->search.now, move, graph->before);
    bitset_clear(graph->touched, graph->search.now.words);
    FOR_EACH (node, move->needs)
        bitset_add(graph->touched, node);
    FOR_EACH (node, move->gives)
        bitset_add(graph->touched, node);
}

/* What another action gives beside `move` is, after the sweep, together with all that `move` needs.
 * That leaves few candidates, and the other action's turn covers those above `node`. */
static void join_beside(PlanningGraph *graph, const Move *move)
{
    PairSearch *search = &graph->search;
    gboolean described = FALSE;
    pair_search_survivors(search, &search->next, move, graph->candidates);
    FOR_EACH (node, move->gives) {
        int words = node / WORD_BITS + 1;
        bitset_clear(graph->found, search->now.words);
        bitset_copy(graph->found, graph->candidates, words);
        bitset_subtract(graph->found, pair_row(&search->next, node), words);
        FOR_EACH_BIT (other, graph->found, words) {
            if (!described)
                describe_move(graph, move);
            described = TRUE;
            if (!is_given_beside(graph, move, other))
                bitset_remove(graph->found, other);
        }
        pair_search_join(search, node, graph->found);
    }
}

static gboolean join_side_by_side(PlanningGraph *graph)
{
    PairSearch *search = &graph->search;
    FOR_EACH (index, search->steps.active) {
        const Move *move = &search->moves[index];
        if (!pair_search_changed_since(search, move->needs, search->level_start))
            continue;
        join_beside(graph, move);
        if (!pair_search_spend(search, move->needs.count + 4 * move->gives.count, 2))
            return FALSE;
    }
    return TRUE;
}

/* Growing */

static gboolean expand_with_mutexes(PlanningGraph *graph)
{
    if (!pair_search_sweep(&graph->search) || !(graph->settings.serial || join_side_by_side(graph)))
        return FALSE;
    graph->levelled_off = !pair_search_commit(&graph->search);
    graph->mutex_levels++;
    return TRUE;
}

/* Forgets the level that was cut short, if there is one. */
static void finish_without_mutexes(PlanningGraph *graph)
{
    Levels *levels = &graph->levels;
    levels->current = MAX(graph->mutex_levels - 1, 0);
    for (int node = 0; node < levels->node_count; node++)
        if (levels->of_node[node] > levels->current)
            levels->of_node[node] = LEVEL_NEVER;
    for (int move = 0; move < levels->move_count; move++)
        if (levels->of_move[move] >= levels->current)
            levels->of_move[move] = LEVEL_NEVER;
    levels_finish_relaxed(levels, graph->moves, span_of(&graph->steps), graph->budget);
    graph->levelled_off = TRUE;
}

gboolean planning_graph_expand(PlanningGraph *graph)
{
    if (graph->levelled_off)
        return FALSE;
    if (!has_mutexes(graph) || graph->levels.current == G_MAXUINT16 || !expand_with_mutexes(graph))
        finish_without_mutexes(graph);
    return !graph->levelled_off;
}

void planning_graph_level_off(PlanningGraph *graph)
{
    while (planning_graph_expand(graph))
        continue;
}

int planning_graph_last_level(const PlanningGraph *graph)
{
    return graph->levels.current;
}

/* Reading */

int planning_graph_level_cost(const PlanningGraph *graph, Literal literal)
{
    int node = graph->moves->node_of[literal];
    return node < 0 ? 0 : graph->levels.of_node[node];
}

int planning_graph_pair_level(const PlanningGraph *graph, Literal a, Literal b)
{
    int x = graph->moves->node_of[a], y = graph->moves->node_of[b];
    if (a == literal_opposite(b))
        return LEVEL_NEVER;
    if (x >= 0 && y >= 0 && has_mutexes(graph) && bitset_has(pair_row(&graph->search.now, x), y))
        return graph->levels.of_pair[pair_index(x, y)];
    int level = MAX(planning_graph_level_cost(graph, a), planning_graph_level_cost(graph, b));
    if (x < 0 || y < 0)
        return level;
    return graph->mutex_levels > graph->levels.current && has_mutexes(graph)
               ? LEVEL_NEVER
               : MAX(level, graph->mutex_levels);
}

int planning_graph_effect_level(const PlanningGraph *graph, int effect)
{
    return graph->levels.of_move[effect];
}

int planning_graph_action_level(const PlanningGraph *graph, int action)
{
    return planning_graph_effect_level(graph, graph->task->actions[action].first_effect);
}

/* Estimates */

static int reach_pair(PlanningGraph *graph, Literal a, Literal b)
{
    while (planning_graph_pair_level(graph, a, b) == LEVEL_NEVER && planning_graph_expand(graph))
        continue;
    return planning_graph_pair_level(graph, a, b);
}

int planning_graph_max_level(PlanningGraph *graph, Span goals)
{
    int highest = 0;
    FOR_EACH (goal, goals) {
        int level = reach_pair(graph, goal, goal);
        highest = MAX(highest, level);
    }
    return highest;
}

int planning_graph_level_sum(PlanningGraph *graph, Span goals)
{
    gint64 sum = 0;
    FOR_EACH (goal, goals) {
        int level = reach_pair(graph, goal, goal);
        if (level == LEVEL_NEVER)
            return LEVEL_NEVER;
        sum += level;
    }
    return (int)MIN(sum, LEVEL_NEVER - 1);
}

int planning_graph_set_level(PlanningGraph *graph, Span goals)
{
    int highest = planning_graph_max_level(graph, goals);
    for (int i = 0; i < goals.count && has_mutexes(graph) && budget_spend(graph->budget, i); i++)
        for (int j = 0; j < i && highest != LEVEL_NEVER; j++) {
            int level = reach_pair(graph, goals.at[i], goals.at[j]);
            highest = MAX(highest, level);
        }
    return highest;
}
