/* The whole state space of a small model, by the plainest reading of PDDL.
 *
 * It evaluates the model's formulas over all objects, and shares nothing with the grounder or the
 * validator. State 0 is the initial state, and states are numbered breadth first.
 */
#pragma once

#include "plan/plan.h"
#include "task/task.h"

typedef struct {
    int from, to;
    int step; /* An index into the space's `steps`. */
} Transition;

typedef struct {
    gboolean solvable;
    int fewest_steps;  /* -1 if unsolvable. */
    double least_cost; /* INFINITY if unsolvable. */

    int state_count;
    int *steps_to_goal; /* By state, as above. */
    double *cost_to_goal;
    VEC(PlanStep) steps; /* Every schema with all arguments of the right types. */
    VEC(Transition) transitions;

    const Model *model;
    Arena arena;
    int *first_atom; /* By predicate, and one past the last. */
    GPtrArray *states;
    GHashTable *numbers;
} StateSpace;

StateSpace *state_space_new(const Model *model);
/* NULL if there are more than `max_states`. */
StateSpace *state_space_new_bounded(const Model *model, int max_states);
void state_space_free(StateSpace *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StateSpace, state_space_free)

/* Of a ground atom, derived or not. */
gboolean state_space_holds(const StateSpace *space, int state, Atom atom);
/* The state after a step, or -1 if it cannot run. */
int state_space_apply(const StateSpace *space, int state, int schema, const int *arguments);
/* The state over the task's facts, without the internal ones. Free with g_free. */
Word *state_space_project(const StateSpace *space, int state, const Task *task);

/* Whether every order that the plan's orderings allow runs and reaches the goal. */
gboolean state_space_accepts_plan(const StateSpace *space, const Plan *plan);
/* The same for one sequence of the task's actions. */
gboolean state_space_accepts_sequence(const StateSpace *space, const Task *task, Span actions);
