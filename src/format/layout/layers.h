/* What the phases of the layout share: the drawing cut into rows of items.
 *
 * Stage s is row 2s, and the odd rows hold the labels. An arrow has an item in each row that it
 * passes, so every segment joins two adjacent rows. The two bars have no segments: they stretch to
 * meet their arrows wherever those end up.
 */
#pragma once

#include "format/layout/layout.h"

enum { BOX_MARGIN = 10, LINE_MARGIN = 5 };

/* The lines that stay straight before all others, or a long drawing would drift sideways. */
typedef enum { NO_LINE, FIRST_TRUNK, SPINE, LAST_TRUNK } Line;

typedef struct {
    int row, lane;
    Line line;
    int place; /* In its row. */
    Point size;
    double x;
} Item;

typedef struct {
    Layout *layout;
    Budget *budget;
    Arena arena;
    VEC(Item) items; /* The boxes come first, under their own numbers. */
    IntVec *rows;
    int row_count;
    IntVec segments;     /* Pairs of an upper and a lower item. */
    Span *above, *below; /* By item; once the rows are ordered, from left to right. */
    Span *courses;       /* By arrow: the items between its two boxes. */
} Layers;

static inline gboolean is_box(const Layers *layers, int item)
{
    return item < layers->layout->boxes.count;
}

/* A label stands by the step that waits, or on the way into the last box by the step that gives. */
static inline int label_item(const Layers *layers, int arrow)
{
    Span course = layers->courses[arrow];
    gboolean into_last = layers->layout->arrows.at[arrow].to == layers->layout->boxes.count - 1;
    return course.at[into_last ? 0 : course.count - 1];
}

/* Half an item's width, with the free room beside it. */
static inline double item_reach(const Layers *layers, int item)
{
    return layers->items.at[item].size.x / 2 + (is_box(layers, item) ? BOX_MARGIN : LINE_MARGIN);
}

/* Each returns early once the budget has stopped. */
void layers_order(Layers *layers);
void layers_position(Layers *layers);
void layers_tighten(Layers *layers);
void layers_route(Layers *layers);
