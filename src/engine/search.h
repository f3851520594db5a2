/* The one best-first search loop of the state-space engines.
 *
 * A Space says what the states and moves are: those of progression, or of regression. A Strategy
 * says how good a state is. Every named search is a strategy; the loop does the rest.
 */
#pragma once

#include "engine/engine.h"
#include "engine/open_list.h"
#include "heuristic/heuristic.h"
#include "task/invariants.h"

/* The first member of whatever implements it. */
typedef struct Space Space;
struct Space {
    EngineInput input;
    gboolean regression;
    int bits;                  /* Of a state. */
    int stored_bits;           /* The others follow from these. */
    const MutexGroups *groups; /* Of the stored bits, or NULL. */
    const Word *start;
    /* Appends. In progression a move is an action; otherwise it is good until the next list. */
    void (*list_moves)(Space *space, const Word *state, IntVec *moves);
    /* Returns the action, or -1 for a move that is no step of the plan. */
    int (*move)(Space *space, const Word *state, int move, Word *next);
    /* Fills in the bits that are not stored. NULL if all are. */
    void (*complete)(Space *space, Word *state);
    gboolean (*is_goal)(Space *space, const Word *state);
    double (*estimate)(Space *space, Heuristic *heuristic, const Word *state);
};

/* A state, as a search reaches it. Nodes are numbered from 0, the start. */
typedef struct {
    int node, parent; /* The start's parent is -1. */
    int depth;
    double cost;
    gboolean reopened;     /* It has been judged before, on a dearer path. */
    gboolean looked_ahead; /* It ends the lookahead of the node judged last. */
    const Word *state, *parent_state;
} Visit;

enum { MAX_QUEUES = 4 };

/* It starts zeroed. Its spans must last until the next verdict. */
typedef struct {
    double estimate;    /* What the trace shows. INFINITY for a dead end. */
    double lower_bound; /* On the cost that remains. */
    Rank ranks[MAX_QUEUES];
    Span preferred;    /* Applicable actions. */
    Span lookahead;    /* A sequence of actions, whose end is to be judged next. */
    gboolean progress; /* Favour the preferred queues for a while. */
    gboolean commit;   /* Keep the path to this node, and forget all else. */
} Verdict;

/* What to do on finding a cheaper path to a known node. */
typedef enum { CHEAPER_PATH_IGNORE, CHEAPER_PATH_ADOPT, CHEAPER_PATH_REOPEN } CheaperPath;

/* The first member of whatever implements it. */
typedef struct Strategy Strategy;
struct Strategy {
    const char *name; /* For the trace. */
    int queue_count;
    guint preferred_queues; /* A bit for each queue that follows only preferred actions. */
    /* The lead in turns that progress gives those queues. It does not add up: after a run of easy
     * progress, the other queues would starve just when they are needed. */
    int boost;
    gboolean lazy;    /* Try one move at a time, so that a better child is pursued at once. */
    gboolean by_cost; /* The first rank estimates a whole plan: stop only on expanding a goal. */
    gboolean prunes;  /* It may miss plans. */
    CheaperPath cheaper_path;
    guint64 seed; /* Unless 0, it shuffles the moves. */
    /* Optional: FALSE drops a state before it is stored. Its node is not known yet. */
    gboolean (*admits)(Strategy *strategy, const Visit *visit);
    /* Optional: a lookahead passes through a new node, which is not judged. */
    void (*pass)(Strategy *strategy, const Visit *visit);
    void (*judge)(Strategy *strategy, const Visit *visit, Verdict *verdict);
    void (*free)(Strategy *strategy);
};

/* For a node's random choices, which must be the same each time that it is listed. 0 for none. */
guint64 strategy_seed_at(const Strategy *strategy, int node);

typedef struct Search Search;

/* Takes over `strategy`. */
Search *search_new(Space *space, Strategy *strategy);
void search_free(Search *search);
/* Searches until there is an answer, or the budget's work reaches `until`. */
EngineStatus search_run(Search *search, gint64 until);
/* The sequence is in the order of execution. */
EngineResult search_result(const Search *search);

/* Whether `cost` is less by more than the rounding of a sum can explain. */
static inline gboolean is_cheaper(double cost, double other)
{
    return cost < other * (1 - 1e-12);
}
