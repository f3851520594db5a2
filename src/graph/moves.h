/* The task as the planning graph sees it: moves on nodes.
 *
 * A node is a literal that the graph tracks. Most negative literals matter to nobody, and leaving
 * them out makes the matrix of pairs a quarter of the size. A move is an effect or a rule.
 */
#pragma once

#include "task/task.h"

typedef struct {
    Span needs, gives;
    Span kills;       /* What cannot persist through it, besides the kills of its first sibling. */
    int first, count; /* Its siblings, itself included: the effects of one action. */
} Move;

typedef struct {
    const Task *task;
    Arena arena;
    int node_count, base_node_count; /* The nodes of base facts come first. */
    int *node_of;                    /* By literal; -1 if it is left out. */
    Literal *literal_of;
    /* First the task's effects, by their numbers, then its rules. Nothing is known about when a
     * derived fact is false, so its negation has a rule that needs nothing. */
    VEC(Move) moves;
} Moves;

int moves_count_nodes(const Task *task, gboolean all_literals);
Moves *moves_new(const Task *task, gboolean all_literals, Budget *budget);
void moves_free(Moves *moves);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Moves, moves_free)

/* Makes `nodes` the set of those that hold in `state`. */
void moves_nodes_of_state(const Moves *moves, const Word *state, Word *nodes);
