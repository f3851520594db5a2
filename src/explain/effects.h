/* What a step's effects do to a fact, read from the model's schemas without grounding them. */
#pragma once

#include "plan/plan.h"

typedef struct Effects Effects;

typedef enum { NEVER, SOMETIMES, ALWAYS } Certainty;

Effects *effects_new(const Plan *plan);
void effects_free(Effects *effects);

/* Whether `step` makes the literal of `link` false. SOMETIMES means that it depends on the state.
 */
Certainty effects_undo(Effects *effects, int step, const PlanLink *link);
