/* Steps as the least-commitment search sees them: base literals needed, and base literals given.
 *
 * A STRIPS action is an operator as it stands. Any other step is frozen in the way that it runs in
 * its sequence: it also needs whatever makes its derived conditions hold, and each of its effects
 * fire or not, just as there. So every valid sequence of operators is a valid plan.
 */
#pragma once

#include "task/task.h"

typedef struct {
    int action; /* -1 for Finish. */
    double cost;
    Span needs, gives;
} Operator;

/* The steps of a plan in a valid order, and then Finish. */
typedef VEC(Operator) OperatorVec;

/* FALSE if the action is not plain STRIPS. */
static inline gboolean operator_of_action(const Task *task, int index, Operator *op)
{
    const Action *action = &task->actions[index];
    Span needs = action->precondition;
    *op = (Operator){index, action->cost, needs, task->effects[action->first_effect].literals};
    return action->effect_count == 1 &&
           (!needs.count || !task_is_derived(task, literal_fact(needs.at[needs.count - 1])));
}

/* Replaces `steps`. Frozen operators live in `arena`. */
void operators_freeze(const Task *task, Span sequence, Arena *arena, OperatorVec *steps);
void operators_thaw(const OperatorVec *steps, IntVec *sequence);
