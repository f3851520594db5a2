/* A layered drawing of a plan: one row for each stage, with a row of labels between each two.
 *
 * It is Sugiyama's method, without the ranking that the stages already give: cut the arrows into
 * rows (layers.c), order each row (order.c), set it across (position.c, tighten.c), and route
 * (route.c). It stands in for dot, which has no lanes, cannot be interrupted, and takes minutes on
 * a few thousand labelled edges. Arrows bend only in the gaps between rows, and each label has a
 * place of its own in a row, so nothing can run over a box or a label.
 *
 * x runs across and y along the plan, in points. A caller that draws sideways swaps the two.
 */
#pragma once

#include "base/budget.h"
#include "base/vec.h"

typedef struct {
    double x, y;
} Point;
typedef VEC(Point) PointVec;

typedef struct {
    int stage, lane;
    Point size;
    Point centre; /* Set by layout_run. */
} Box;

typedef struct {
    int from, to;       /* Boxes; `to` is in a later stage. */
    gboolean may_merge; /* It may share a trunk with others from the first box or into the last. */
    gboolean on_spine;  /* Such arrows form one path, which is drawn straight. */
    Point label_size;

    /* Set by layout_run. */
    Point label_centre;
    PointVec path; /* A first point, then three for each cubic curve; it ends short of `tip`. */
    Point tip;
} Arrow;

/* The first and last box are alone in their stages, and grow into bars that span their arrows. */
typedef struct {
    VEC(Box) boxes;
    VEC(Arrow) arrows;
    int lane_count;    /* At least 1. */
    double lane_width; /* The least. */
    gboolean may_fold; /* A very long drawing may go on in further columns. */

    /* Set by layout_run. */
    VEC(double) borders; /* Lane i lies between borders i and i + 1. */
    PointVec stages;     /* The middle of the left edge of each stage's row. */
    double length;
} Layout;

enum { ARROWHEAD_LENGTH = 8 };

/* FALSE if the budget stopped it. */
gboolean layout_run(Layout *layout, Budget *budget);
void layout_clear(Layout *layout);
