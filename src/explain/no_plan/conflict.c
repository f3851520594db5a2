#include "explain/no_plan/conflict.h"

/* Tries to do without each run of `length` goals. Whether all that stay were shown to be needed. */
static gboolean drop_runs(const Task *task, IntVec *goals, int length, Effort *effort)
{
    g_auto(IntVec) rest = {0};
    gboolean proven = TRUE;
    for (int start = 0; start < goals->count && length < goals->count;) {
        if (!effort_left(effort))
            return FALSE;
        int end = MIN(start + length, goals->count);
        int_vec_assign(&rest, (Span){goals->at, start});
        int_vec_append(&rest, (Span){goals->at + end, goals->count - end});
        HasseStatus status = effort_solve(effort, task, span_of(&rest));
        proven &= status != HASSE_UNKNOWN;
        if (status == HASSE_UNSOLVABLE)
            int_vec_assign(goals, span_of(&rest));
        else
            start = end;
    }
    return proven || goals->count == 1;
}

gboolean conflict_minimise(const Task *task, IntVec *goals, Effort *effort)
{
    for (int length = goals->count / 2; length > 1; length = MIN(length, goals->count) / 2)
        drop_runs(task, goals, length, effort);
    return drop_runs(task, goals, 1, effort);
}
