/* What the plan-space searches know of a task before they start: the planning graph's level costs
 * and mutexes, and the cheapest way to each literal from the initial state if nothing were deleted.
 */
#pragma once

#include "engine/engine.h"
#include "heuristic/exploration.h"

/* What new steps can do for a literal. */
typedef struct {
    int count;  /* Of the usable effects that give it. */
    int cost;   /* Of the cheapest, even if the literal holds at the start. */
    int effect; /* That one, or -1. */
} Supply;

typedef struct {
    const Task *task;
    const Mutexes *mutexes;
    const Word *usable; /* Actions. */
    Budget *budget;
    RelaxedTask *relaxed;
    Exploration *exploration; /* Anyone may run it again. */
    int relaxed_steps;        /* In a relaxed plan for the goal; 0 if there is none. */

    Arena arena;
    int *level_costs;            /* By literal; NULL until they are read. */
    int *costs;                  /* By node: additive, or UNREACHED. */
    const Operator **supporters; /* By node. */
    Supply *supplies;            /* By literal; filled in on demand. */
} Estimates;

Estimates *estimates_new(const EngineInput *input);
void estimates_free(Estimates *estimates);

/* Builds the planning graph at the first call. */
void estimates_read_level_costs(Estimates *estimates);
/* Whether some plan may fire the effect. */
gboolean estimates_allow(const Estimates *estimates, int effect);
Supply estimates_supply(Estimates *estimates, Literal literal);

/* A literal that `action` needs or surely gives and that never holds with `literal`, or -1. If
 * there is one, no link on `literal` can pass over the action. */
Literal estimates_clash(const Estimates *estimates, int action, Literal literal);

/* Only an unreached part makes a sum UNREACHED. */
static inline int cost_sum(int a, int b)
{
    return a == UNREACHED || b == UNREACHED ? UNREACHED : MIN(a + b, UNREACHED - 1);
}

static inline int cost_of(const int *costs, Span nodes)
{
    int cost = 0;
    FOR_EACH (node, nodes)
        cost = cost_sum(cost, costs[node]);
    return cost;
}
