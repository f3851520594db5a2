/* One incremental CaDiCaL solver that holds an encoding stamped out to some horizon. It keeps what
 * it has learnt as the horizon grows and the question changes. */
#pragma once

#include "engine/sat/encoding.h"

typedef struct Unrolling Unrolling;

/* Is there a plan from `start` to a state with all of `all`, and one of `any` unless it is empty?
 */
typedef struct {
    const Word *start;
    Span all, any;
} Question;

typedef enum { ANSWER_UNKNOWN, ANSWER_YES, ANSWER_NO } Answer;

/* With `from_init`, every question starts at the initial state, which makes the formula smaller. */
Unrolling *unrolling_new(Encoding *encoding, gboolean from_init, Budget *budget);
void unrolling_free(Unrolling *unrolling);

int unrolling_horizon(const Unrolling *unrolling);
/* Adds a step, which withdraws the question. */
void unrolling_extend(Unrolling *unrolling);
void unrolling_ask(Unrolling *unrolling, Question question);
/* Works on the question for about `work`. On ANSWER_YES `plan` gets the actions. */
Answer unrolling_solve(Unrolling *unrolling, gint64 work, IntVec *plan);

/* About what the solver holds, in bytes. */
gsize unrolling_bytes(const Unrolling *unrolling);
gint64 unrolling_conflicts(const Unrolling *unrolling);
