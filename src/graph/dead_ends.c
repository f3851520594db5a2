#include "graph/dead_ends.h"

/* Each usable action, run backward. Derived facts take no part. */
typedef struct {
    const Moves *moves;
    const PairMatrix *forward;
    Arena arena;
    Move *reversed; /* By action. */
    Span *contexts;
    int *endangered_by; /* By node: one more than the latest action that may end it. */
    IntVec steps;
} Reversal;

static gboolean is_base(const Reversal *reversal, int node)
{
    return node < reversal->moves->base_node_count;
}

static gboolean may_precede(const Reversal *reversal, int node, Span precondition)
{
    const Word *row = pair_row(reversal->forward, node);
    FOR_EACH (need, precondition)
        if (!bitset_has(row, need))
            return FALSE;
    return bitset_has(row, node);
}

/* Marks what the action may end, and lists the part that may have held before it. */
static void find_casualties(Reversal *reversal, int action, IntVec *nodes)
{
    const Action *ground = &reversal->moves->task->actions[action];
    const Move *effects = &reversal->moves->moves.at[ground->first_effect];
    nodes->count = 0;
    for (int i = 0; i < ground->effect_count; i++)
        FOR_EACH (node, effects[i].kills) {
            if (reversal->endangered_by[node] != action + 1 &&
                may_precede(reversal, node, effects->needs))
                vec_push(nodes, node);
            reversal->endangered_by[node] = action + 1;
        }
}

static void select_nodes(const Reversal *reversal, int action, Span from, gboolean endangered,
                         IntVec *nodes)
{
    FOR_EACH (node, from)
        if ((reversal->endangered_by[node] == action + 1 || !is_base(reversal, node)) == endangered)
            vec_push(nodes, node);
}

/* Backward, an action needs what surely holds after it, and gives what it may have ended. */
static void reverse_action(Reversal *reversal, int action, IntVec *nodes)
{
    const Move *sure =
        &reversal->moves->moves.at[reversal->moves->task->actions[action].first_effect];
    Move *move = &reversal->reversed[action];
    find_casualties(reversal, action, nodes);
    *move =
        (Move){.gives = span_copy(&reversal->arena, span_of(nodes)), .first = action, .count = 1};
    nodes->count = 0;
    select_nodes(reversal, action, sure->gives, FALSE, nodes);
    select_nodes(reversal, action, sure->needs, FALSE, nodes);
    move->needs = span_copy(&reversal->arena, span_of(nodes));
    nodes->count = 0;
    select_nodes(reversal, action, sure->needs, TRUE, nodes);
    reversal->contexts[action] = span_copy(&reversal->arena, span_of(nodes));
    vec_push(&reversal->steps, action);
}

static void reverse_actions(Reversal *reversal, const Word *usable, Budget *budget)
{
    int count = reversal->moves->task->action_count;
    g_auto(IntVec) nodes = {0};
    reversal->reversed = arena_new(&reversal->arena, Move, count);
    reversal->contexts = arena_new(&reversal->arena, Span, count);
    reversal->endangered_by = arena_new(&reversal->arena, int, reversal->moves->node_count);
    for (int action = count - 1; action >= 0 && budget_spend(budget, 12); action--)
        if (bitset_has(usable, action))
            reverse_action(reversal, action, &nodes);
}

static void keep_base(const Moves *moves, Word *nodes)
{
    for (int node = moves->base_node_count; node < moves->node_count; node++)
        bitset_remove(nodes, node);
}

static void start_at_goal(const Reversal *reversal, PairSearch *search)
{
    g_auto(IntVec) goal = {0};
    g_autofree Word *nodes = g_new(Word, reversal->forward->words);
    FOR_EACH (literal, reversal->moves->task->goal)
        vec_push(&goal, reversal->moves->node_of[literal]);
    pair_matrix_companions(reversal->forward, span_of(&goal), nodes);
    keep_base(reversal->moves, nodes);
    levels_start(search->levels, nodes);
    pair_search_start(search, nodes, span_of(&reversal->steps));
}

static gboolean starts_alive(const Moves *moves, const PairMatrix *alive)
{
    int words = bitset_words(moves->node_count);
    g_autofree Word *init = g_new(Word, words);
    moves_nodes_of_state(moves, moves->task->init, init);
    keep_base(moves, init);
    FOR_EACH_BIT (node, init, words)
        if (!bitset_within(init, pair_row(alive, node), words))
            return FALSE;
    return TRUE;
}

static gboolean search_backward(const Reversal *reversal, Word *usable, gint64 work_limit,
                                Budget *budget)
{
    int count = reversal->moves->task->action_count;
    g_auto(Levels) levels = {0};
    g_auto(PairSearch) search = {.space = reversal->moves,
                                 .moves = reversal->reversed,
                                 .step_count = count,
                                 .move_count = count,
                                 .levels = &levels,
                                 .bound = reversal->forward,
                                 .contexts = reversal->contexts,
                                 .budget = budget};
    levels_init(&levels, reversal->moves->node_count, count);
    pair_search_init(&search);
    pair_search_limit(&search, work_limit);
    start_at_goal(reversal, &search);
    if (!pair_search_finish(&search))
        return TRUE;
    FOR_EACH (action, search.steps.waiting)
        bitset_remove(usable, action);
    return starts_alive(reversal->moves, &search.now);
}

gboolean dead_ends_prune(const Moves *moves, const PairMatrix *forward, Word *usable,
                         gint64 work_limit, Budget *budget)
{
    Reversal reversal = {.moves = moves, .forward = forward};
    reverse_actions(&reversal, usable, budget);
    gboolean alive = budget->stopped || search_backward(&reversal, usable, work_limit, budget);
    arena_clear(&reversal.arena);
    vec_clear(&reversal.steps);
    return alive;
}
