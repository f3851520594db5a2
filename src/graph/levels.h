/* The level at which each node, move and pair is first met. */
#pragma once

#include "graph/moves.h"
#include "graph/planning_graph.h"

typedef struct {
    int node_count, move_count;
    int current;
    int *of_node, *of_move; /* LEVEL_NEVER until then. */
    guint16 *of_pair;       /* By pair_index, set only for pairs that are met. May be NULL. */

    Arena arena;
    const Span *users; /* By node: the moves that need it. */
    int *unmet;        /* By move: how many of its needs have no level. */
} Levels;

static inline gsize pair_index(int a, int b)
{
    gsize high = (gsize)MAX(a, b);
    return high * (high + 1) / 2 + (gsize)MIN(a, b);
}

void levels_init(Levels *levels, int node_count, int move_count);
void levels_clear(Levels *levels);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Levels, levels_clear)

/* Forgets all but `nodes`, which are at level 0. */
void levels_start(Levels *levels, const Word *nodes);
/* Goes on from the current level to the last in linear time, as if nothing were mutex. */
void levels_finish_relaxed(Levels *levels, const Moves *moves, Span steps, Budget *budget);
