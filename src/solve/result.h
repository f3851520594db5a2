/* The outcome of a run. */
#pragma once

#include "plan/plan.h"

typedef struct {
    const char *name;
    double seconds;
    gsize memory; /* Resident bytes at its end. */
    gint64 nodes, repairs, dead_ends;
} Phase;

struct HasseResult {
    const Model *model;
    HasseStatus status;
    Plan *plan;
    char *reason;        /* One sentence, without a full stop. */
    GPtrArray *conflict; /* Goals that cannot all hold, as PDDL text. */
    GPtrArray *causes;   /* Sentences that lead from an unreachable goal to its root cause. */
    char *suggestion;    /* A verified change to the initial state that gives a plan, or NULL. */
    VEC(Phase) phases;
    gint64 phase_start;
};

HasseResult *result_new(const Model *model);
/* Ends the run without a plan. Takes `reason`. */
void result_conclude(HasseResult *result, HasseStatus status, char *reason);
/* Records a phase that ends now, and began when the one before it ended. */
Phase *result_end_phase(HasseResult *result, const char *name);
