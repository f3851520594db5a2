#include "graph/level_costs.h"

/* Beyond this the graph goes on without mutexes, which is nearly as good for ranking flaws. */
enum { GRAPH_WORK = WORK_PER_MILLISECOND / 4 };

int *level_costs_new(const Task *task, const Word *usable, Budget *budget)
{
    GraphSettings settings = {.all_literals = task->has_conditional_effects || task->rule_count,
                              .actions = usable,
                              .work_limit = GRAPH_WORK};
    g_autoptr(PlanningGraph) graph = planning_graph_new(task, settings, budget);
    planning_graph_level_off(graph);
    int *costs = g_new(int, 2 * (gsize)task->fact_count + 1);
    for (Literal literal = 0; literal < 2 * task->fact_count; literal++)
        costs[literal] = planning_graph_level_cost(graph, literal);
    return costs;
}
