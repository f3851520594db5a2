#include "graph/moves.h"

#include "task/state.h"

static gboolean is_tracked(const Task *task, Literal literal, gboolean all_literals)
{
    if (literal_negated(literal) && task_is_internal(task, literal_fact(literal)))
        return FALSE;
    return all_literals || !literal_negated(literal) || bitset_has(task->needed, literal);
}

int moves_count_nodes(const Task *task, gboolean all_literals)
{
    int count = 0;
    for (Literal literal = 0; literal < 2 * task->fact_count; literal++)
        count += is_tracked(task, literal, all_literals);
    return count;
}

static void number_nodes(Moves *moves, gboolean all_literals)
{
    const Task *task = moves->task;
    moves->node_of = arena_new(&moves->arena, int, 2 * task->fact_count);
    moves->literal_of = arena_new(&moves->arena, Literal, 2 * task->fact_count);
    for (Literal literal = 0; literal < 2 * task->fact_count; literal++) {
        moves->node_of[literal] = -1;
        if (!is_tracked(task, literal, all_literals))
            continue;
        moves->literal_of[moves->node_count] = literal;
        moves->node_of[literal] = moves->node_count++;
        moves->base_node_count += !task_is_derived(task, literal_fact(literal));
    }
}

/* Appends the tracked ones of `literals`, or of their opposites, to the list that ends at `end`. */
static int *append_nodes(const Moves *moves, int *end, Span literals, gboolean opposites)
{
    FOR_EACH (literal, literals) {
        int node = moves->node_of[opposites ? literal_opposite(literal) : literal];
        if (node >= 0)
            *end++ = node;
    }
    return end;
}

/* "When p, delete p" ends p as surely as an unconditional delete does. */
static int *append_self_denials(const Moves *moves, int *end, const Action *action)
{
    for (int i = 1; i < action->effect_count; i++) {
        const Effect *effect = &moves->task->effects[action->first_effect + i];
        if (effect->condition.count == 1 &&
            span_contains(effect->literals, literal_opposite(effect->condition.at[0])))
            end = append_nodes(moves, end, effect->condition, FALSE);
    }
    return end;
}

static Span span_between(const int *start, const int *end)
{
    return (Span){start, (int)(end - start)};
}

static Move effect_move(Moves *moves, int index)
{
    const Effect *effect = &moves->task->effects[index];
    const Action *action = &moves->task->actions[effect->action];
    gboolean is_first = index == action->first_effect;
    int size = action->precondition.count + effect->condition.count + 2 * effect->literals.count +
               (is_first ? action->effect_count - 1 : 0);
    int *needs = arena_new(&moves->arena, int, size);
    int *conditions = append_nodes(moves, needs, action->precondition, FALSE);
    int *gives = append_nodes(moves, conditions, effect->condition, FALSE);
    int *kills = append_nodes(moves, gives, effect->literals, FALSE);
    int *end = append_nodes(moves, kills, effect->literals, TRUE);
    if (is_first)
        end = append_self_denials(moves, end, action);
    return (Move){span_between(needs, gives), span_between(gives, kills), span_between(kills, end),
                  action->first_effect, action->effect_count};
}

static void add_rule(Moves *moves, Span body, Literal head)
{
    if (moves->node_of[head] < 0)
        return;
    int *needs = arena_new(&moves->arena, int, body.count);
    Move move = {.needs = span_between(needs, append_nodes(moves, needs, body, FALSE)),
                 .gives = {&moves->node_of[head], 1},
                 .first = moves->moves.count,
                 .count = 1};
    vec_push(&moves->moves, move);
}

Moves *moves_new(const Task *task, gboolean all_literals, Budget *budget)
{
    Moves *moves = g_new0(Moves, 1);
    moves->task = task;
    number_nodes(moves, all_literals);
    vec_reserve(&moves->moves, task->effect_count + task->rule_count);
    for (int i = 0; i < task->effect_count; i++) {
        Move empty = {.first = i, .count = 1};
        vec_push(&moves->moves, budget_spend(budget, 8) ? effect_move(moves, i) : empty);
    }
    for (int i = 0; i < task->rule_count && budget_spend(budget, 4); i++)
        add_rule(moves, task->rules[i].body, literal_of(task->rules[i].head, FALSE));
    for (int fact = task->base_fact_count; fact < task->fact_count; fact++)
        add_rule(moves, (Span){0}, literal_of(fact, TRUE));
    return moves;
}

void moves_free(Moves *moves)
{
    if (!moves)
        return;
    arena_clear(&moves->arena);
    vec_clear(&moves->moves);
    g_free(moves);
}

void moves_nodes_of_state(const Moves *moves, const Word *state, Word *nodes)
{
    bitset_clear(nodes, bitset_words(moves->node_count));
    for (int node = 0; node < moves->node_count; node++)
        if (state_holds(state, moves->literal_of[node]))
            bitset_add(nodes, node);
}
