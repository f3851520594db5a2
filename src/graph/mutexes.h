/* What the levelled-off planning graph knows: pairs of literals that never hold together, and
 * actions that no plan can use. Sound for the whole language. Threads may share it. */
#pragma once

#include "task/invariants.h"

typedef struct Mutexes Mutexes;

/* Finds what it can within about `work_limit`; knowing less is still sound. With 0 it knows only
 * opposites. Given more, it adds the task's invariants, then the pairwise fixpoint, then the dead
 * ends; it skips a stage that is not expected to fit. */
Mutexes *mutexes_new(const Task *task, gint64 work_limit, Budget *budget);
void mutexes_free(Mutexes *mutexes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mutexes, mutexes_free)

/* Whether no reachable state has both. A literal and its opposite are mutex, and one that never
 * holds is mutex with all. */
gboolean mutexes_exclude(const Mutexes *mutexes, Literal a, Literal b);
/* The literals that are mutex with `literal`, as a set over all literals. It is built on first
 * use. On a huge task it has only the opposite. */
const Word *mutexes_row(const Mutexes *mutexes, Literal literal);
/* The task's invariants; NULL if `work_limit` was 0. */
const MutexGroups *mutexes_groups(const Mutexes *mutexes);
/* The set of actions that some plan may use: reachable, and not leading only to dead ends. */
const Word *mutexes_usable_actions(const Mutexes *mutexes);
/* Whether this alone proves that there is no plan. `goals` then gets the goal literals to blame:
 * one that never appears, two that stay mutex, or none if the proof names none. */
gboolean mutexes_refute_goal(const Mutexes *mutexes, IntVec *goals);
