/* A plan's steps, instantiated from their schemas, and their execution in one order. */
#pragma once

#include "plan/plan.h"
#include "validate/circuit.h"

/* When a step adds and when it deletes one fact. */
typedef struct {
    int fact;
    Wire adds, deletes;
} Update;

/* Equal steps share one. Finish has the goal as its precondition. */
typedef struct {
    Wire precondition;
    const Update *updates; /* By ascending fact. */
    int update_count;
    Cone cone; /* Of all its conditions. */
} StepBody;

typedef struct {
    const Plan *plan;
    Budget *budget;
    Circuit circuit;
    const StepBody **bodies; /* By step, Finish included. */
    Span order;              /* The plan's own order, then Finish. */
    const int *rank;         /* Each step's place in it. */
    guint8 *initial;         /* The Truth of each base fact. */
    IntVec pending;
} Instance;

/* FALSE if the budget ran out. Clear the instance either way. */
gboolean instance_init(Instance *instance, const Plan *plan, Budget *budget);
void instance_clear(Instance *instance);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Instance, instance_clear)

/* The precondition of a step or the goal, its scope, and a binding to free with g_free. */
const Formula *step_condition(const Plan *plan, int step, const Scope **scope, int **binding);

/* Puts the circuit in the initial state. */
void instance_reset(Instance *instance);
/* Applies the step's effects, given its derived facts. */
void instance_apply(Instance *instance, int step);
/* Derives those facts first. Neither checks the precondition. */
void instance_run(Instance *instance, int step);
/* Runs `order` from the initial state. Returns the place of the first step that cannot run, and
 * leaves the circuit in the state before it; or -1. */
int instance_execute(Instance *instance, Span order);

/* As hasse_plan_precedes, for a `before` in 1..n. */
static inline gboolean precedes(const Plan *plan, int before, int after)
{
    return after == plan_finish(plan) ||
           bitset_has(bitset_row(plan->ancestors, plan->words, after), before);
}
