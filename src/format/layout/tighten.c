/* Averaging four passes leaves slack and small kinks. This slides each upright run of items towards
 * what it is tied to, and then closes up the empty room in each lane. */
#include "format/layout/layers.h"

#include <math.h>

enum { ROUNDS = 8, LANE_MARGIN = 6, WORK_PER_ITEM = 10, NONE = -1 };

/* An upright run of items, and the span in which it could lie. */
typedef struct {
    IntVec *items;
    double least, most;
    int pull;                           /* How many more of its ties lead right than left. */
    double nearest_left, nearest_right; /* The closest ends of those ties. */
} Run;

/* The one of `neighbours` that is in line with `item`, or NONE. */
static int in_line(const Layers *layers, int item, Span neighbours)
{
    const Item *items = layers->items.at;
    FOR_EACH (neighbour, neighbours)
        if (items[neighbour].lane == items[item].lane &&
            fabs(items[neighbour].x - items[item].x) < 0.01)
            return neighbour;
    return NONE;
}

static void add_ties(const Layers *layers, const Item *item, Span neighbours, Run *run)
{
    FOR_EACH (neighbour, neighbours) {
        const Item *other = &layers->items.at[neighbour];
        if (other->lane != item->lane || fabs(other->x - item->x) < 0.01)
            continue;
        run->pull += other->x > item->x ? 1 : -1;
        if (other->x > item->x)
            run->nearest_right = fmin(run->nearest_right, other->x);
        else
            run->nearest_left = fmax(run->nearest_left, other->x);
    }
}

static void add_to_run(const Layers *layers, int index, Run *run)
{
    const Item *items = layers->items.at, *item = &items[index];
    const IntVec *row = &layers->rows[item->row];
    int left = item->place > 0 ? row->at[item->place - 1] : NONE;
    int right = item->place + 1 < row->count ? row->at[item->place + 1] : NONE;
    double reach = item_reach(layers, index);
    if (left != NONE && items[left].lane == item->lane)
        run->least = fmax(run->least, items[left].x + item_reach(layers, left) + reach);
    if (right != NONE && items[right].lane == item->lane)
        run->most = fmin(run->most, items[right].x - item_reach(layers, right) - reach);
    add_ties(layers, item, layers->above[index], run);
    add_ties(layers, item, layers->below[index], run);
    vec_push(run->items, index);
}

/* A run that is pulled equally both ways stays, which keeps a fork symmetric. */
static void slide_run(Layers *layers, int top, IntVec *scratch)
{
    Run run = {scratch, -INFINITY, INFINITY, 0, -INFINITY, INFINITY};
    for (int item = top; item != NONE; item = in_line(layers, item, layers->below[item]))
        add_to_run(layers, item, &run);
    double x = run.pull > 0 ? fmin(run.nearest_right, run.most) : fmax(run.nearest_left, run.least);
    if (run.pull)
        FOR_EACH (item, *scratch)
            layers->items.at[item].x = x;
    budget_spend(layers->budget, (gint64)scratch->count * WORK_PER_ITEM);
    scratch->count = 0;
}

static void slide_runs(Layers *layers, gboolean backwards)
{
    g_auto(IntVec) scratch = {0};
    for (int row = 0; row < layers->row_count && !layers->budget->stopped; row++)
        for (int i = 0; i < layers->rows[row].count; i++) {
            int item = layers->rows[row].at[backwards ? layers->rows[row].count - 1 - i : i];
            if (in_line(layers, item, layers->above[item]) == NONE)
                slide_run(layers, item, &scratch);
        }
}

typedef struct {
    double left, right, shift;
} Extent;

static void close_lanes(Layers *layers)
{
    Layout *layout = layers->layout;
    Extent *lanes = arena_new(&layers->arena, Extent, layout->lane_count);
    for (int lane = 0; lane < layout->lane_count; lane++)
        lanes[lane] = (Extent){INFINITY, -INFINITY, 0};
    for (int row = 0; row < layers->row_count; row++)
        FOR_EACH (index, layers->rows[row]) {
            const Item *item = &layers->items.at[index];
            Extent *lane = &lanes[item->lane];
            lane->left = fmin(lane->left, item->x - item_reach(layers, index));
            lane->right = fmax(lane->right, item->x + item_reach(layers, index));
        }
    layout->borders.count = 0;
    vec_push(&layout->borders, 0);
    for (Extent *lane = lanes; lane < lanes + layout->lane_count; lane++) {
        double border = vec_last(&layout->borders);
        double width = fmax(lane->right - lane->left + 2 * LANE_MARGIN, layout->lane_width);
        lane->shift = border + (width - lane->left - lane->right) / 2;
        vec_push(&layout->borders, border + width);
    }
    for (int i = 0; i < layers->items.count; i++)
        layers->items.at[i].x += lanes[layers->items.at[i].lane].shift;
}

/* Takes out each strip, a point wide and as long as the drawing, that no item reaches into. */
static void remove_empty_strips(Layers *layers)
{
    int width = (int)vec_last(&layers->layout->borders) + 2;
    g_autofree int *strips = g_new0(int, (gsize)width + 1);
    for (int row = 0; row < layers->row_count; row++)
        FOR_EACH (item, layers->rows[row]) {
            strips[(int)(layers->items.at[item].x - item_reach(layers, item))]++;
            strips[(int)(layers->items.at[item].x + item_reach(layers, item)) + 1]--;
        }
    for (int x = 0, covering = 0, removed = 0; x < width; x++) {
        covering += strips[x];
        removed += covering ? 0 : 1;
        strips[x] = removed;
    }
    for (int row = 0; row < layers->row_count; row++)
        FOR_EACH (item, layers->rows[row])
            layers->items.at[item].x -= strips[(int)layers->items.at[item].x];
}

void layers_tighten(Layers *layers)
{
    for (int round = 0; round < ROUNDS; round++)
        slide_runs(layers, round % 2);
    close_lanes(layers);
    remove_empty_strips(layers);
    close_lanes(layers);
}
