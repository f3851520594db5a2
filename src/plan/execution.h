/* What happens when a valid sequence runs: which effects fire, and what holds before each step.
 *
 * Positions count the steps from 0. Finish is at the sequence's length and Start at -1.
 */
#pragma once

#include "task/state.h"

typedef struct Execution Execution;

typedef struct {
    int position;
    int effect; /* -1 for Start. */
} Event;

/* `sequence` must outlive it. */
Execution *execution_new(const Task *task, Span sequence);
void execution_free(Execution *execution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Execution, execution_free)

gboolean execution_holds(const Execution *execution, int position, Literal literal);
/* The earliest event from which a base literal that holds at `position` has held without a break.
 */
Event execution_giver(const Execution *execution, int position, Literal literal);

/* These are for tasks with conditional effects or rules, the only ones whose states are kept. */

gboolean execution_fires(const Execution *execution, int position, int effect);
/* The rule that derives `fact` at `position`; following these never loops. */
int execution_rule(Execution *execution, int position, int fact);
/* For a conjunction that is false at `position`, the opposite of the literal that has been false
 * the longest, which is the one that costs the fewest orderings to protect. */
Literal execution_blocker(const Execution *execution, int position, Span conjunction);
/* Whether a literal holds from Start to Finish. */
gboolean execution_keeps(const Execution *execution, Literal literal);
