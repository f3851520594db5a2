#include "heuristic/costs.h"

#include <math.h>

/* What an action of average cost weighs, beyond the 1 that every action does. */
enum { AVERAGE_WEIGHT = 4, MAX_WEIGHT = 32 };

/* 0.3 / 0.1 is a hair under 3. */
static double whole_units(double cost, double unit)
{
    return floor(cost / unit * (1 + 1e-14));
}

static gboolean divides_all_costs(const Task *task, double unit)
{
    for (int action = 0; action < task->action_count; action++) {
        double cost = task->actions[action].cost;
        if (cost - whole_units(cost, unit) * unit > cost * 1e-13)
            return FALSE;
    }
    return TRUE;
}

/* The coarsest power of ten that loses nothing, or else the finest that fits. */
static double real_unit(const Task *task)
{
    double dearest = 0;
    for (int action = 0; action < task->action_count; action++)
        dearest = MAX(dearest, task->actions[action].cost);
    double unit = 1;
    while (dearest / unit > MAX_ACTION_COST && unit < G_MAXDOUBLE / 10)
        unit *= 10;
    while (dearest / unit <= MAX_ACTION_COST / 10.0 && unit > 1e-300 &&
           !divides_all_costs(task, unit))
        unit /= 10;
    return unit;
}

static double weighted_unit(const Task *task)
{
    double total = 0;
    int paying = 0;
    for (int action = 0; action < task->action_count; action++) {
        total += task->actions[action].cost;
        paying += task->actions[action].cost > 0;
    }
    return paying ? total / paying / AVERAGE_WEIGHT : 1;
}

IntegerCosts integer_costs(const Task *task, CostModel model)
{
    IntegerCosts costs = {g_new(int, (gsize)task->action_count + 1), 1};
    if (task->has_unit_costs)
        model = COSTS_UNIT;
    if (model != COSTS_UNIT)
        costs.unit = model == COSTS_REAL ? real_unit(task) : weighted_unit(task);
    for (int action = 0; action < task->action_count; action++) {
        double cost = task->actions[action].cost;
        costs.of[action] = model == COSTS_UNIT ? 1
                           : model == COSTS_REAL
                               ? (int)fmin(whole_units(cost, costs.unit), MAX_ACTION_COST)
                               : 1 + (int)fmin(round(cost / costs.unit), MAX_WEIGHT);
    }
    return costs;
}
