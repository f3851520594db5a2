/* Action costs as integers, which make estimates exact and their queues fast. */
#pragma once

#include "task/task.h"

typedef enum {
    COSTS_REAL,     /* The task's own. */
    COSTS_UNIT,     /* Every action costs 1. */
    COSTS_WEIGHTED, /* Small whole numbers from 1 that grow with the real costs. */
} CostModel;

/* No action costs more than the first, and sums saturate at the second. */
enum { MAX_ACTION_COST = 1 << 20, MAX_COST = 1 << 27, UNREACHED = 0x1f1f1f1f };

typedef struct {
    int *of;     /* By action. Free with g_free. */
    double unit; /* What 1 stands for. */
} IntegerCosts;

/* Real costs are rounded down where they must be, so that lower bounds stay lower bounds. */
IntegerCosts integer_costs(const Task *task, CostModel model);

static inline void fill_unreached(int *costs, int count)
{
    memset(costs, UNREACHED & 0xff, sizeof(int) * (gsize)count);
}
