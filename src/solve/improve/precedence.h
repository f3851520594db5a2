/* The partial order that guided flaw repair would give a sequence, worked out in one quick pass, so
 * that thousands of candidate plans can be judged. */
#pragma once

#include "solve/improve/merit.h"
#include "solve/improve/operator.h"

typedef struct Precedence Precedence;

Precedence *precedence_new(const Task *task, Budget *budget);
void precedence_free(Precedence *precedence);

Merit precedence_measure(Precedence *precedence, const OperatorVec *steps);
/* Puts the steps that were measured last in another order that their partial order allows. With no
 * `seed`, that is stage by stage. */
void precedence_shuffle(Precedence *precedence, OperatorVec *steps, guint64 *seed);

/* For a single measurement. */
Merit merit_of_sequence(const Task *task, Span sequence, Budget *budget);
gboolean sequence_is_better(const Task *task, Span sequence, Span other, Budget *budget);
