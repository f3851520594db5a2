/* Flaw repair with a guide.
 *
 * It starts from Start and Finish like the plan-space search, but draws its steps from a valid
 * sequence and always takes a resolver that agrees with it, so it never backtracks. Each need is
 * linked to its earliest safe giver.
 */
#pragma once

#include "plan/trace.h"

typedef enum {
    GUIDE_NEEDED_STEPS, /* Only the steps that some flaw asks for. */
    GUIDE_ALL_STEPS,    /* Step i of the sequence is FIRST_STEP + i. */
    GUIDE_UNFINISHED,   /* All steps too, and the goals that they do not reach stay open. */
} GuideSteps;

/* A plan with no other flaws, or NULL if the budget stops first. */
PartialPlan *guide_build(const Task *task, Span sequence, GuideSteps steps, Tracer *tracer,
                         Budget *budget);
