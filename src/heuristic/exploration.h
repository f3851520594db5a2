/* The relaxed exploration: additive costs, best supporters and relaxed plans, from any state. */
#pragma once

#include "heuristic/costs.h"
#include "heuristic/relaxed_task.h"

typedef struct Exploration Exploration;

/* `relaxed` outlives it. */
Exploration *exploration_new(const RelaxedTask *relaxed, CostModel costs, Budget *budget);
void exploration_free(Exploration *exploration);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exploration, exploration_free)

/* Finds the cost of every node. */
void exploration_run(Exploration *exploration, const Word *state);
/* Stops once the costs of `goal` are known; dearer nodes may have too high a cost. FALSE if a part
 * of the goal is unreachable. */
gboolean exploration_reach(Exploration *exploration, const Word *state, Span goal);

/* By node, and so by literal: the additive cost in the latest run, or UNREACHED. */
const int *exploration_costs(const Exploration *exploration);
/* What a cost of 1 stands for: 1, unless real costs are fractional or huge. */
double exploration_cost_unit(const Exploration *exploration);
/* The cheapest way to a reached node; NULL if it holds in the state. Following these never loops.
 */
const Operator *exploration_supporter(const Exploration *exploration, int node);

/* Valid until the next relaxed plan. */
typedef struct {
    Span actions;   /* Without repeats, each after those that it needs. */
    Span operators; /* Likewise. */
    Span nodes;     /* What the plan has to reach. */
    gint64 cost;
} RelaxedPlan;

/* The best supporters behind `goal`, which the latest run has reached. */
RelaxedPlan exploration_plan(Exploration *exploration, Span goal);
