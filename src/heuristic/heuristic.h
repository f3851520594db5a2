/* The table of heuristics: estimates, by name, of what it costs to get from a state to a goal. */
#pragma once

#include "task/state.h"

typedef enum {
    COSTS_REAL,     /* The task's own. */
    COSTS_UNIT,     /* Every action costs 1. */
    COSTS_WEIGHTED, /* Small whole numbers from 1 that grow with the real costs. */
} CostModel;

/* It outlives the heuristic. */
typedef struct {
    const Task *task;
    const Word *usable; /* The actions to consider; NULL for all. */
    CostModel costs;
    gboolean serial; /* Levels are those of the serial planning graph. */
    Budget *budget;
} HeuristicInput;

typedef struct {
    const char *name;
    gboolean admissible;
    void *(*new)(const HeuristicInput *input);
    /* INFINITY proves that `goal` cannot be reached. The goal's literals are among task->needed.
     * The value means nothing once the budget is stopped. */
    double (*estimate)(void *heuristic, const Word *state, Span goal);
    void (*free)(void *heuristic);
} HeuristicClass;

/* The error lists the names. */
const HeuristicClass *heuristic_choose(const char *name, GError **error);

/* One estimate, from the initial state to the task's goal. `name` must be in the table. */
double heuristic_initial_value(const char *name, const HeuristicInput *input);
