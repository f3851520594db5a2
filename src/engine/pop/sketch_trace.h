/* Shows the local search to the tracer. All of this does nothing if `tracer` is NULL.
 *
 * For each reported repair the sketch is written out as a PartialPlan: the front with its links and
 * orderings, and the chain with its open needs.
 */
#pragma once

#include "engine/pop/means.h"

/* Reports the repair of the first need in the first way. The choice indexes the shortlists. */
RepairChoice sketch_trace_repair(Tracer *tracer, const Sketch *sketch, const Shortlist *needs,
                                 const char *why, const Shortlist *ways);
/* Says what happens to a step of the chain. */
void sketch_trace_aim(Tracer *tracer, const Sketch *sketch, int way, const char *what);
/* Says that the front is about to be cut to `length`. */
void sketch_trace_withdrawal(Tracer *tracer, const Sketch *sketch, int length, const char *why);
