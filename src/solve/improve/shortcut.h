/* Plan neighbourhood graph search, after Nakhost and Müller.
 *
 * It explores the states around those that a sequence passes through, and takes the cheapest path
 * to a goal among them. That finds the long detours of a puzzle, where steps cannot be changed a
 * few at a time.
 */
#pragma once

#include "task/task.h"

/* Searches until the budget's work reaches `until`. Whether it found a better plan. */
gboolean shortcut_plan(const Task *task, IntVec *sequence, gint64 until, Budget *budget);
