/* Causal links name only base facts. These give back the words of the model that such facts stand
 * for: a derived fact, or a goal that leaves a choice. */
#pragma once

#include "plan/plan.h"

/* The parts of the problem's goal, for people. Empty if they are all base facts, and so are the
 * same as the plan's links into Finish. */
GStrv stated_goals(const Model *model);
/* The derived fact that the link's taker needs it for. NULL if there is none, or it may be one of
 * several. */
char *derived_fact_behind(const Plan *plan, const PlanLink *link);
