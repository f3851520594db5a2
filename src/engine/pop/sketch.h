/* The partial plan of the local search, in a form that is cheap to change and to take back.
 *
 * Its steps are kept in one order. The *front* is the steps whose needs are all met: running them
 * gives a state, and from that come fresh costs for every literal. The *chain* is the steps that
 * still have open needs: the first serves a need of Finish, and each later one a need of the one
 * before it. The last of the chain is thus the earliest step with a flaw. It joins the front once
 * all its needs can be linked from there.
 *
 * Needs are nodes and ways are operators of the relaxed task, so rules are treated like actions.
 */
#pragma once

#include "engine/pop/estimates.h"

/* A step of the chain, or a rule chosen for a derived need. */
typedef struct {
    int need, way;
    int regret; /* How much dearer than the cheapest way it was when it was chosen. */
} Aim;

typedef struct {
    Estimates *estimates;
    IntVec front; /* Actions. */
    IntVec ways;  /* The operator that brought each of them. */
    VEC(Aim) chain;
    /* So many aims of the chain stand whatever the front gives, because the last of them was moved
     * back to where the front gave more. They all go when that one does. */
    int anchored;
    const int *costs; /* By node, as of the latest refresh. */
    gboolean is_fresh;

    Progression *progression;
    VEC(Word) states; /* After each number of steps of the front. */
    VEC(guint64) hashes;
    int *stages;       /* By fact: the longest chain of steps that ends in its latest change. */
    IntVec old_stages; /* What each step of the front overwrote. */
} Sketch;

void sketch_init(Sketch *sketch, Estimates *estimates);
void sketch_clear(Sketch *sketch);

static inline const Operator *sketch_way(const Sketch *sketch, int way)
{
    return &sketch->estimates->relaxed->operators.at[way];
}

static inline gboolean sketch_is_literal(const Sketch *sketch, int node)
{
    return node < 2 * sketch->estimates->task->fact_count;
}

static inline const Word *sketch_state(const Sketch *sketch)
{
    return sketch->states.at + sketch->states.count - state_words(sketch->estimates->task);
}

/* Whether a need can be linked from the front. */
static inline gboolean sketch_gives(const Sketch *sketch, int node)
{
    if (sketch_is_literal(sketch, node))
        return state_holds(sketch_state(sketch), node);
    return sketch->is_fresh && !sketch->costs[node];
}

/* The needs of Finish at depth 0, and then those of each aim. */
static inline Span sketch_needs(const Sketch *sketch, int depth)
{
    return depth ? sketch_way(sketch, sketch->chain.at[depth - 1].way)->preconditions
                 : sketch->estimates->task->goal;
}

gboolean sketch_gives_all(const Sketch *sketch, Span nodes);
/* The greatest length at which the front gave `node`, if that was not long ago. Otherwise -1. */
int sketch_last_gave(const Sketch *sketch, int node);
/* The longest chain of the front's steps that `action` would have to wait for. */
int sketch_wait(const Sketch *sketch, int action);
/* The length of a shorter front that ends in the same state, or -1. */
int sketch_find_loop(const Sketch *sketch);

/* These need fresh costs. */

/* The sum of the nodes' costs, or UNREACHED. */
int sketch_cost(const Sketch *sketch, Span nodes);
/* How much dearer `way` is than the cheapest to `need`, or UNREACHED. */
int sketch_regret(const Sketch *sketch, int need, int way);
RelaxedPlan sketch_relaxed_plan(const Sketch *sketch, Span nodes);

/* Changes */

void sketch_refresh(Sketch *sketch);
/* Appends to the front the action of a way whose needs it gives. */
void sketch_extend(Sketch *sketch, int way);
/* These withdraw all but the first `length` steps. */
void sketch_cut_front(Sketch *sketch, int length);
void sketch_cut_chain(Sketch *sketch, int length);
