/* What is found out about one task without a plan. */
#pragma once

#include "explain/no_plan/effort.h"
#include "explain/no_plan/root_cause.h"

typedef struct {
    const Model *model;
    Task *task; /* As written. */
    Prospects *prospects;

    /* If a literal that the goal needs never holds, even when deletes are ignored. */
    int obstacle_count;
    Chain chain; /* For the first. */

    /* Otherwise. */
    Task *relevant;
    IntVec conflict;
    gboolean minimal;
} Diagnosis;

/* The model must have no plan. `suspects` may hold goals, as PDDL text, that are known to conflict.
 * NULL if the effort does not even cover the grounding. */
Diagnosis *diagnosis_new(const Model *model, const GPtrArray *suspects, Effort *effort);
void diagnosis_free(Diagnosis *diagnosis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagnosis, diagnosis_free)
