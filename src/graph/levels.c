#include "graph/levels.h"

void levels_init(Levels *levels, int node_count, int move_count)
{
    levels->of_node = g_new(int, node_count);
    levels->of_move = g_new(int, move_count);
    levels->node_count = node_count;
    levels->move_count = move_count;
}

void levels_start(Levels *levels, const Word *nodes)
{
    levels->current = 0;
    for (int node = 0; node < levels->node_count; node++)
        levels->of_node[node] = bitset_has(nodes, node) ? 0 : LEVEL_NEVER;
    for (int move = 0; move < levels->move_count; move++)
        levels->of_move[move] = LEVEL_NEVER;
}

void levels_clear(Levels *levels)
{
    g_free(levels->of_node);
    g_free(levels->of_move);
    g_free(levels->of_pair);
    g_free(levels->unmet);
    arena_clear(&levels->arena);
}

static const Span *index_users(Levels *levels, const Moves *moves)
{
    g_auto(IntVec) pairs = {0};
    for (int move = 0; move < moves->moves.count; move++)
        FOR_EACH (node, moves->moves.at[move].needs) {
            vec_push(&pairs, node);
            vec_push(&pairs, move);
        }
    return spans_by_key(&levels->arena, moves->node_count, span_of(&pairs));
}

static void count_unmet(Levels *levels, const Moves *moves, int move, IntVec *ready)
{
    levels->unmet[move] = 0;
    FOR_EACH (node, moves->moves.at[move].needs)
        levels->unmet[move] += levels->of_node[node] == LEVEL_NEVER;
    if (!levels->unmet[move] && levels->of_move[move] == LEVEL_NEVER)
        vec_push(ready, move);
}

/* A rule that becomes ready fires at this level, a step at the next. */
static void fire(Levels *levels, const Moves *moves, int move, IntVec *now, IntVec *next)
{
    levels->of_move[move] = levels->current - 1;
    FOR_EACH (node, moves->moves.at[move].gives) {
        if (levels->of_node[node] != LEVEL_NEVER)
            continue;
        levels->of_node[node] = levels->current;
        FOR_EACH (user, levels->users[node])
            if (--levels->unmet[user] == 0)
                vec_push(user < moves->task->effect_count ? next : now, user);
    }
}

void levels_finish_relaxed(Levels *levels, const Moves *moves, Span steps, Budget *budget)
{
    if (!levels->unmet) {
        levels->users = index_users(levels, moves);
        levels->unmet = g_new(int, levels->move_count + 1);
    }
    g_auto(IntVec) now = {0}, next = {0};
    /* An effect that is not among the steps never counts down to 0. */
    memset(levels->unmet, 0, sizeof(int) * (gsize)levels->move_count);
    FOR_EACH (move, steps)
        count_unmet(levels, moves, move, &next);
    for (int move = moves->task->effect_count; move < levels->move_count; move++)
        count_unmet(levels, moves, move, &next);
    do {
        int_vec_assign(&now, span_of(&next));
        next.count = 0;
        levels->current++;
        for (int i = 0; i < now.count && budget_spend(budget, 8); i++)
            fire(levels, moves, now.at[i], &now, &next);
    } while (now.count && !budget->stopped);
}
