/* The systematic search: best first over partial plans, from Start and Finish.
 *
 * A node is a plan and the flaw picked in it. It stores only its parent and the resolver that made
 * it, and the search moves between nodes by undoing and redoing refinements on one workspace. The
 * queue holds each node once, under the rank of its best untried resolver. Every resolver is tried
 * in time, so the search finds a plan if there is one, and an empty queue proves that there is
 * none.
 */
#pragma once

#include "engine/pop/ranking.h"

typedef struct Systematic Systematic;

/* Counts of nodes, repairs and dead ends are added to `result`. */
Systematic *systematic_new(Estimates *estimates, const FlawStrategy *strategy,
                           const Ranking *ranking, Tracer *tracer, EngineResult *result);
void systematic_free(Systematic *search);

/* Tries one resolver. */
EngineStatus systematic_step(Systematic *search);
/* The least estimate of any plan so far. */
int systematic_closest(const Systematic *search);
/* Once solved. If the trace has left repairs out, it gets those that built the plan. */
PartialPlan *systematic_plan(const Systematic *search);
