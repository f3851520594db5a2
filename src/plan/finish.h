/* From a partial plan without flaws to the finished plan, in the model's terms. */
#pragma once

#include "plan/partial_plan.h"

/* Steps are numbered stage by stage. The plan is sealed. */
Plan *plan_from_partial(const PartialPlan *partial);
