/* The inductive step of mutex groups: no action makes a second fact of a group true. */
#pragma once

#include "task/task.h"

/* A group's verdict is one of these, or an effect that adds one of its facts and needs none. */
enum { GROUP_HOLDS = -2, GROUP_FAILS = -1 };

/* Disjoint groups of base facts. */
typedef struct {
    int count;
    const Span *facts;   /* By group. */
    const int *group_of; /* By fact; -1 for none. */
    int *verdicts;       /* By group. */
} Partition;

/* Judges the groups whose verdict is GROUP_HOLDS so far. */
void balance_check(const Task *task, Partition partition, Budget *budget);
