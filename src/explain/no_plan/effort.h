/* The bound on the work of a diagnosis, and the planning that it may do within that bound. */
#pragma once

#include "solve/solve.h"

typedef struct {
    Budget *budget;
    gint64 deadline; /* In work. */
} Effort;

static inline Effort effort_start(Budget *budget, int milliseconds)
{
    return (Effort){budget, budget->work + (gint64)milliseconds * WORK_PER_MILLISECOND};
}

static inline gint64 effort_left(const Effort *effort)
{
    return effort->budget->stopped ? 0 : MAX(0, effort->deadline - effort->budget->work);
}

/* Whether `goal` can be reached. One question may take only a share of what is left. */
static inline HasseStatus effort_solve(Effort *effort, const Task *task, Span goal)
{
    enum { SHARE = 4, OVERHEAD = WORK_PER_MILLISECOND / 4 };
    if (!effort_left(effort))
        return HASSE_UNKNOWN;
    Task copy = *task;
    copy.goal = goal;
    copy.impossible_goal = NULL;
    Budget budget = budget_start(effort->budget->limits);
    HasseStatus status = solve_within(&copy, effort_left(effort) / SHARE, &budget);
    budget_spend(effort->budget, budget.work + OVERHEAD);
    return status;
}
