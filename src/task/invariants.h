/* Mutex groups: sets of base facts of which at most one holds in any reachable state.
 *
 * They are the instances of invariants over predicates. Finding them costs little on any task, and
 * they are sound for the whole language. Groups may overlap, and a fact may be in none.
 */
#pragma once

#include "task/task.h"

typedef struct {
    Arena arena;
    int count;
    const Span *groups;    /* Largest first. Each has two or more facts, ascending. */
    const Span *groups_of; /* By fact, derived ones included: the groups that hold it. */
} MutexGroups;

/* Never NULL: with a stopped budget it has fewer groups. Threads may share it. */
MutexGroups *mutex_groups_new(const Task *task, Budget *budget);
void mutex_groups_free(MutexGroups *groups);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MutexGroups, mutex_groups_free)
