#include "solve/improve/merit.h"

#include <math.h>

/* Relative to flex. */
static const double DEPTH_WEIGHT = 0.5, COST_WEIGHT = 0.5, GROWTH_WEIGHT = 2;

double merit_ordered_share(Merit merit)
{
    double steps = MAX(merit.steps, 2);
    return (double)merit.ordered_pairs / (steps * (steps - 1) / 2);
}

/* 0 if the costs are the same but for rounding. */
static double rise_in_cost(Merit merit, Merit other)
{
    double greater = fmax(merit.cost, other.cost), rise = merit.cost - other.cost;
    return fabs(rise) > COST_TOLERANCE * greater ? rise / greater : 0;
}

double merit_loss(Merit merit, Merit other, gboolean cost_first)
{
    double rise = rise_in_cost(merit, other);
    if (rise != 0 && cost_first)
        return copysign(INFINITY, rise);
    /* Free steps must not be added just because they are unordered. */
    double growth = rise != 0 ? 0 : (double)(merit.steps - other.steps) / MAX(other.steps, 1);
    double deepening = (double)(merit.depth - other.depth) / MAX(other.depth, 1);
    return merit_ordered_share(merit) - merit_ordered_share(other) + DEPTH_WEIGHT * deepening +
           GROWTH_WEIGHT * growth + COST_WEIGHT * rise;
}

gboolean merit_is_better(Merit merit, Merit other, gboolean cost_first)
{
    return rise_in_cost(merit, other) <= 0 && merit_loss(merit, other, cost_first) < 0;
}
