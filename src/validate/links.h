/* Checks the causal links that a saved plan states, as explanations will quote them. */
#pragma once

#include "plan/plan.h"

/* The first link found to be false, or -1. `fault` gets a static clause that says why. The plan
 * must be sealed. */
int plan_find_false_link(const Plan *plan, const char **fault);
