/* The least-commitment search: a local search in the space of plans.
 *
 * It takes a few related steps out of the plan and repairs the flaws that this opens, by removing,
 * replacing and inserting steps. That shortens detours, reverses orderings and moves work to other
 * resources. The walk may pass through dearer plans, but never returns one.
 */
#pragma once

#include "task/task.h"

typedef struct {
    const Word *usable;  /* The actions that it may insert; NULL for all. */
    gint64 until;        /* The budget's work at which to stop. */
    gboolean cost_first; /* Take any saving, even one that makes the plan far more ordered. */
    guint64 seed;
} Rework;

/* Whether it found a better plan. */
gboolean rework_plan(const Task *task, IntVec *sequence, Rework rework, Budget *budget);
