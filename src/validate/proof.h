/* What holds before each step in every order of a plan.
 *
 * The plan is run in one order, and the value that a step sees of each fact that it reads becomes a
 * claim about all orders. A claim stands if every step that may undo it either comes after the
 * reader, or comes before a step that surely restores it and that precedes the reader (a white
 * knight). Whether a step may or surely does something follows from its own claims, so doubts
 * spread until a fixpoint. The claims left are true, by induction on the steps of any order.
 * Without conditional effects the test is also necessary (Chapman's modal truth criterion).
 */
#pragma once

#include "validate/instance.h"

typedef struct {
    int step;
    int threat;   /* Once in doubt: the step that may undo it, or 0 if none may surely give it. */
    guint8 seen;  /* The Truth in the plan's own order. */
    guint8 value; /* The same, or MAYBE once in doubt. */
} Claim;

/* What one step does to one fact, over all orders. */
typedef struct {
    int step;
    const Update *update;
    guint8 makes[2]; /* The Truth of "it makes the fact true", then of "false". */
    guint8
        undoes[2]; /* Whether it may turn the fact from true to false, then from false to true. */
} Influence;

typedef struct {
    Instance *instance;
    Arena arena;
    Claim **claims;         /* By step, one for each base fact of its cone. */
    Influence **influences; /* By step, one for each of its updates. */
    Claim *all_claims;
    Influence *all_influences;
    const Span *readers, *writers; /* By fact: indices into those two, in the plan's own order. */
} Proof;

/* The plan's own order must be valid. The result is meaningless if the budget runs out. */
void proof_init(Proof *proof, Instance *instance);
void proof_clear(Proof *proof);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Proof, proof_clear)

/* Gives the circuit what is known before `step`, derived facts included. */
void proof_load(const Proof *proof, int step);
