/* The level costs that rank flaws. */
#pragma once

#include "graph/planning_graph.h"

/* By literal: its first level in the graph from the initial state, or LEVEL_NEVER. `usable` is a
 * set of actions, or NULL for all. Free it with g_free. */
int *level_costs_new(const Task *task, const Word *usable, Budget *budget);
