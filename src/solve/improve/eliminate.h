/* Action elimination: drop a step and all that then cannot run, and see if the goal still holds.
 * Unlike causal links, this finds steps that only undo one another. */
#pragma once

#include "task/task.h"

/* Stops when the budget's work reaches `until`. */
void eliminate_steps(const Task *task, IntVec *sequence, gint64 until, Budget *budget);
