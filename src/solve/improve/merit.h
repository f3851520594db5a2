/* What makes one plan better than another. */
#pragma once

#include <glib.h>

/* The share of a cost by which sums may differ through rounding alone. */
#define COST_TOLERANCE 1e-9

typedef struct {
    double cost;
    int steps, depth;
    gint64 ordered_pairs;
} Merit;

/* One minus the flex. */
double merit_ordered_share(Merit merit);
/* How much worse `merit` is: its losses in flex, depth and cost, each as a share of its whole. With
 * `cost_first`, any difference in cost outweighs the others. */
double merit_loss(Merit merit, Merit other, gboolean cost_first);
/* Whether it gains, and is no dearer: flex is never bought with cost. */
gboolean merit_is_better(Merit merit, Merit other, gboolean cost_first);
