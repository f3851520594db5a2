/* The local search: it keeps one partial plan, and always repairs its earliest flaw.
 *
 * Repairs run from a goal back to a step that the flawless front can serve, and then the steps join
 * the front one by one. Costs are refreshed from the front whenever a choice has to be made (FLAP).
 * Nothing is protected for good: a need that gets undone is open again. When a goal falls out of
 * reach, or progress stops, the search withdraws a region of the plan, blames one of its choices
 * and repairs it again (LPG). It keeps no queue and no table of states, and cannot prove that there
 * is no plan.
 */
#pragma once

#include "engine/pop/estimates.h"

typedef struct Local Local;

/* Counts of nodes, repairs and dead ends are added to `result`. */
Local *local_new(Estimates *estimates, Tracer *tracer, EngineResult *result);
void local_free(Local *search);

/* Makes one change to the plan. TRUE once it has no flaws. */
gboolean local_step(Local *search);
/* The actions of the front. */
Span local_sequence(const Local *search);
