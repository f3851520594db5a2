/* Finds the actions that are applicable in a state. Each thread needs its own. */
#pragma once

#include "task/state.h"

typedef struct Successors Successors;

/* `usable` is a set of actions, or NULL for all. */
Successors *successors_new(const Task *task, const Word *usable, Budget *budget);
void successors_free(Successors *successors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Successors, successors_free)

/* Appends to `actions`. */
void successors_list(Successors *successors, const Word *state, IntVec *actions);
