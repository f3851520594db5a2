/* The table of heuristics: estimates, by name, of what it costs to get from a state to a goal. */
#pragma once

#include "graph/mutexes.h"
#include "heuristic/costs.h"
#include "task/state.h"

/* What it points to outlives the heuristic. */
typedef struct {
    const Task *task;
    const Word *usable;     /* The actions to consider; NULL for all. */
    const Mutexes *mutexes; /* They order landmarks; may be NULL. */
    CostModel costs;
    gboolean serial;     /* Levels are those of the serial planning graph. */
    gboolean regression; /* The state stays, and the goals are any literals at all. */
    Budget *budget;
} HeuristicInput;

typedef struct Heuristic Heuristic;

typedef struct {
    const char *name;
    gboolean admissible;
    gboolean follows_paths; /* It needs heuristic_follow, and only knows the task's own goal. */
    void (*prepare)(Heuristic *heuristic);
    double (*estimate)(Heuristic *heuristic, const Word *state, Span goal);
} HeuristicClass;

/* NULL chooses ff. The error lists the names. */
const HeuristicClass *heuristic_choose(const char *name, GError **error);

Heuristic *heuristic_new(const HeuristicClass *class, const HeuristicInput *input);
void heuristic_free(Heuristic *heuristic);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Heuristic, heuristic_free)

/* Says that the next estimate is for `node` of a search, reached from `parent`, or from -1. */
void heuristic_follow(Heuristic *heuristic, int parent, int node, const Word *state);
/* INFINITY proves that `goal` cannot be reached. It means nothing once the budget is stopped. */
double heuristic_estimate(Heuristic *heuristic, const Word *state, Span goal);
/* After a finite estimate by ff: replaces `actions` with the applicable ones that give something
 * which the relaxed plan needs first. */
void heuristic_helpful_actions(Heuristic *heuristic, const Word *state, IntVec *actions);

/* One estimate, from the initial state to the task's goal. `name` must be in the table. */
double heuristic_initial_value(const char *name, const HeuristicInput *input);
