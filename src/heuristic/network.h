/* The operators of a relaxed task, compiled into flat arrays for the additive exploration. */
#pragma once

#include "heuristic/relaxed_task.h"

/* A way to reach `target`, at `cost` more than what it needs. */
typedef struct {
    int partner; /* In a node's own arcs: the one other node needed, or Network.always. */
    int target;
    int cost;
    int source; /* The operator, or -1 if the target is a shared part of preconditions. */
} Arc;

/* A counter holds how many nodes it still waits for, and above that the sum of their costs. */
enum { COUNTER_BITS = 28 };

typedef struct {
    Arena arena;
    int node_count; /* The relaxed task's, then `always`, then the shared parts. */
    int always;     /* The node that holds in every state. */
    int counter_count;
    /* Node n has the arcs from first_arc[n] to first_arc[n + 1]; counter c is "node" node_count +
     * c. */
    const int *first_arc;
    const Arc *arcs;
    const Span *counters_of; /* By node: the counters that wait for it. */
    const guint64 *counters; /* As they are before any node is reached. */
} Network;

/* `costs` is by action. Clear the arena to free it. */
void network_build(Network *network, const RelaxedTask *relaxed, const int *costs, Budget *budget);
