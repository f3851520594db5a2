/* Pairwise reachability on a bit matrix: the step that the planning graph, the mutex fixpoint and
 * its backward twin all repeat.
 *
 * Row n of the matrix is the set of nodes that may hold together with node n. A move is possible
 * once its needs are pairwise together. The intersection of their rows, less its kills, is then
 * what may persist beside it, and joins the row of each node that it gives. A move is looked at
 * again only after a row that it reads has changed.
 */
#pragma once

#include "graph/levels.h"

/* Symmetric. Its rows have an even number of words, and after them comes the set of reached nodes.
 */
typedef struct {
    Word *rows, *reached;
    int words;
} PairMatrix;

static inline Word *pair_row(const PairMatrix *matrix, int node)
{
    return bitset_row(matrix->rows, matrix->words, node);
}

/* Whether all of `nodes` are reached and pairwise together. */
gboolean pair_matrix_holds(const PairMatrix *matrix, Span nodes);
/* Makes `set` the nodes that are together with all of `nodes`. */
void pair_matrix_companions(const PairMatrix *matrix, Span nodes, Word *set);
gsize pair_matrix_bytes(int node_count);

/* Moves that have been possible, in the order in which they became so, and the others. */
typedef struct {
    IntVec active, waiting;
} MoveAgenda;

typedef struct {
    /* The caller sets these before pair_search_init. */
    const Moves *space; /* For its nodes. */
    const Move *moves;
    int step_count, move_count; /* The moves after the steps are rules. */
    Levels *levels;
    gboolean layered; /* Steps read `now` and write `next`; otherwise the two are one. */
    /* If set, no pair outside `bound` is reached, and what persists beside move m must be together
     * there with all of contexts[m]. */
    const PairMatrix *bound;
    const Span *contexts;
    Budget *budget;

    PairMatrix now, next;
    MoveAgenda steps, rules;
    gint64 clock, level_start;
    gint64 *changed, *seen; /* When a node's row last changed; what time a move last read. */
    Word *companions, *outcome;
    gint64 deadline; /* The budget's work at which a sweep is cut short. */
} PairSearch;

/* About what it costs to reach the fixpoint, in units of work. */
gint64 pair_search_estimate(const Task *task, int node_count);
void pair_search_init(PairSearch *search);
void pair_search_clear(PairSearch *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PairSearch, pair_search_clear)

/* Sets the deadline `work` from now. */
void pair_search_limit(PairSearch *search, gint64 work);
/* Forgets all pairs but those of `nodes`. Only `steps` and the rules will be used. */
void pair_search_start(PairSearch *search, const Word *nodes, Span steps);
/* Applies every possible step once, then the rules until they add nothing. FALSE if the deadline or
 * the budget cut it short. */
gboolean pair_search_sweep(PairSearch *search);
/* Makes `next` the new `now`. FALSE if they were equal. */
gboolean pair_search_commit(PairSearch *search);

/* Sweeps until nothing is added. FALSE if cut short. */
gboolean pair_search_finish(PairSearch *search);

/* For a caller that knows more ways to reach a pair. */
gboolean pair_search_spend(PairSearch *search, int rows, int other_work);
void pair_search_join(PairSearch *search, int node, const Word *others);
/* Makes `set` the nodes of `matrix` that may persist through `move`. */
void pair_search_survivors(const PairSearch *search, const PairMatrix *matrix, const Move *move,
                           Word *set);
gboolean pair_search_changed_since(const PairSearch *search, Span nodes, gint64 time);
