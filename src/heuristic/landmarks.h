/* Landmarks: what every plan makes true at some time, and in which order. */
#pragma once

#include "graph/mutexes.h"
#include "heuristic/relaxed_task.h"

typedef struct {
    Span literals; /* One of them holds at some time. */
    gboolean is_goal;
    Span first_achievers; /* The operators that may make it true for the first time. */
    Span needs;           /* The landmarks that hold just before that: greedy-necessary orders. */
    Span earlier;         /* The landmarks that have held by then: natural orders. */
    Span
        spoils; /* The landmarks that are no use before it, as it undoes them: reasonable orders. */
} Landmark;

typedef struct {
    Arena arena;
    VEC(Landmark) all;
    int *of_literal; /* The landmark that is just this literal, or -1. */
} Landmarks;

/* From the initial state. Without `mutexes` there are no reasonable orders. */
Landmarks *landmarks_new(const RelaxedTask *relaxed, const Mutexes *mutexes, Budget *budget);
void landmarks_free(Landmarks *landmarks);

/* The parts of landmarks_new. */

/* By node: the literals that every relaxed plan reaches on the way to it, itself included, but for
 * those that hold at first. NULL where unreached. If that is too much work, the result is NULL. */
const Span *landmark_labels(const RelaxedTask *relaxed, Arena *arena, Budget *budget);
void landmarks_order_reasonably(Landmarks *landmarks, const RelaxedTask *relaxed,
                                const Mutexes *mutexes, Budget *budget);
