/* The inductive step of a mutex group: no action makes a second of its facts true. */
#pragma once

#include "base/budget.h"
#include "task/task.h"

typedef struct {
    const Task *task;
    Budget *budget;
    const int *group_of; /* By fact: its group under the invariant being tried, or -1. */
    IntVec adders;       /* Scratch. */
    int unbalanced;      /* After a failure: an effect that adds without deleting, or -1. */
} Balance;

/* `facts` are all the facts of one group. */
gboolean balance_holds(Balance *balance, Span facts);
