/* Sets the items across, after Brandes and Koepf, "Fast and Simple Horizontal Coordinate
 * Assignment". A pass joins items into upright blocks with their median neighbours and packs the
 * blocks to one side. Four passes, down or up and from the left or right, are then averaged.
 * The lanes' borders are packed like blocks, numbered after the items. */
#include "format/layout/layers.h"

#include <math.h>

enum { WORK_PER_ITEM = 20, NONE = -1, NARROW = 2000 /* Points. */ };

typedef struct {
    Layers *layers;
    gboolean upwards, mirrored;
    int tallest; /* The most rows in a block that is not on a line. */
    Arena arena;
    int count;        /* Of items and borders. */
    int *block;       /* The first item of each one's block. */
    int *next;        /* In its block, or NONE. */
    const Span *ends; /* By block: where in `gaps` the pairs are that it starts. */
    IntVec gaps;      /* Pairs of items or borders that lie side by side. */
    double *x;        /* By block. */
} Pass;

/* The i-th of `items`, counted from the side that the pass starts on. */
static int nth(const Pass *pass, Span items, int i)
{
    return items.at[pass->mirrored ? items.count - 1 - i : i];
}

static int place_of(const Pass *pass, int item)
{
    const Item *at = &pass->layers->items.at[item];
    return pass->mirrored ? pass->layers->rows[at->row].count - 1 - at->place : at->place;
}

static Span neighbours_of(const Pass *pass, int item)
{
    return (pass->upwards ? pass->layers->below : pass->layers->above)[item];
}

/* Joins `item` to the block of `neighbour` if that lies strictly between the places given. */
static gboolean join(Pass *pass, int item, int neighbour, int after, int before)
{
    const Item *items = pass->layers->items.at;
    int place = place_of(pass, neighbour);
    if (place <= after || place >= before || items[item].lane != items[neighbour].lane)
        return FALSE;
    pass->block[item] = pass->block[neighbour];
    pass->next[neighbour] = item;
    return TRUE;
}

/* The kinds of segment, in the order in which they get their chance to stand upright. */
typedef enum { ON_A_LINE, WITHIN_AN_ARROW, ANY, PRIORITIES } Priority;

static gboolean may_join(const Pass *pass, int item, int index, Priority priority)
{
    const Layers *layers = pass->layers;
    Span neighbours = neighbours_of(pass, item);
    int neighbour = nth(pass, neighbours, index);
    Line line = layers->items.at[item].line;
    if (priority == ON_A_LINE)
        return line != NO_LINE && line == layers->items.at[neighbour].line;
    if (layers->items.at[item].row / pass->tallest !=
        layers->items.at[neighbour].row / pass->tallest)
        return FALSE;
    gboolean median = index == (neighbours.count - 1) / 2 || index == neighbours.count / 2;
    return median && (priority == ANY || (!is_box(layers, item) && !is_box(layers, neighbour)));
}

/* The place of the neighbour that `item` joined, or NONE. */
static int join_neighbour(Pass *pass, int item, Priority priority, int after, int before)
{
    Span neighbours = neighbours_of(pass, item);
    for (int i = 0; i < neighbours.count; i++)
        if (may_join(pass, item, i, priority) &&
            join(pass, item, nth(pass, neighbours, i), after, before))
            return place_of(pass, nth(pass, neighbours, i));
    return NONE;
}

/* Each round fills in between the joins of those before it, so no two joins cross. */
static void align_row(Pass *pass, Span row)
{
    g_autofree int *joined = g_new(int, (gsize)row.count + 1);
    for (int i = 0; i <= row.count; i++)
        joined[i] = i < row.count ? NONE : G_MAXINT;
    for (Priority priority = 0; priority < PRIORITIES; priority++)
        for (int i = 0, next = 0, last = NONE; i < row.count; i++) {
            while (next < i || joined[next] == NONE)
                next++;
            if (next != i)
                joined[i] = join_neighbour(pass, nth(pass, row, i), priority, last, joined[next]);
            last = MAX(last, joined[i]);
        }
}

/* The border that the pass meets before (0) or after (1) a lane. */
static int border_of(const Pass *pass, int lane, int side)
{
    return pass->layers->items.count + lane + (pass->mirrored ? 1 - side : side);
}

static void add_gap(Pass *pass, int first, int second)
{
    vec_push(&pass->gaps, first);
    vec_push(&pass->gaps, second);
}

static void add_gaps_of_row(Pass *pass, Span row)
{
    const Item *items = pass->layers->items.at;
    for (int i = 0; i < row.count; i++) {
        int item = nth(pass, row, i), lane = items[item].lane;
        gboolean first = i == 0 || items[nth(pass, row, i - 1)].lane != lane;
        add_gap(pass, first ? border_of(pass, lane, 0) : nth(pass, row, i - 1), item);
        if (i + 1 == row.count || items[nth(pass, row, i + 1)].lane != lane)
            add_gap(pass, item, border_of(pass, lane, 1));
    }
}

static double width_of_gap(const Pass *pass, int gap)
{
    double width = 0;
    for (int i = gap; i < gap + 2; i++)
        if (pass->gaps.at[i] < pass->layers->items.count)
            width += item_reach(pass->layers, pass->gaps.at[i]);
    return width;
}

static int block_after(const Pass *pass, int gap)
{
    return pass->block[pass->gaps.at[gap + 1]];
}

/* Puts each block as near the first side as it can go, and lists the blocks in that order. */
static void pack(Pass *pass, IntVec *order)
{
    int *waiting = arena_new(&pass->arena, int, pass->count);
    g_auto(IntVec) pairs = {0};
    for (int gap = 0; gap < pass->gaps.count; gap += 2) {
        vec_push(&pairs, pass->block[pass->gaps.at[gap]]);
        vec_push(&pairs, gap);
        waiting[block_after(pass, gap)]++;
    }
    pass->ends = spans_by_key(&pass->arena, pass->count, span_of(&pairs));
    vec_push(order, border_of(pass, pass->mirrored ? pass->layers->layout->lane_count - 1 : 0, 0));
    for (int i = 0; i < order->count; i++)
        FOR_EACH (gap, pass->ends[order->at[i]]) {
            int block = block_after(pass, gap);
            pass->x[block] = fmax(pass->x[block], pass->x[order->at[i]] + width_of_gap(pass, gap));
            if (--waiting[block] == 0)
                vec_push(order, block);
        }
}

/* The mean position of the other blocks that arrows tie this one to. */
static double pull_on(const Pass *pass, int block)
{
    const Span *sides[] = {pass->layers->above, pass->layers->below};
    double sum = 0;
    int count = 0;
    for (int item = block; item != NONE; item = pass->next[item])
        for (int side = 0; side < 2; side++)
            FOR_EACH (neighbour, sides[side][item])
                if (pass->block[neighbour] != block) {
                    sum += pass->x[pass->block[neighbour]];
                    count++;
                }
    return count ? sum / count : 0;
}

/* Packing leaves a block far from its neighbours when nothing stands behind it. */
static void loosen(Pass *pass, Span order)
{
    for (int i = order.count - 1; i >= 0; i--) {
        int block = order.at[i];
        if (block >= pass->layers->items.count)
            continue;
        double x = pull_on(pass, block);
        FOR_EACH (gap, pass->ends[block])
            x = fmin(x, pass->x[block_after(pass, gap)] - width_of_gap(pass, gap));
        pass->x[block] = fmax(pass->x[block], x);
    }
}

static void form_blocks(Pass *pass)
{
    Layers *layers = pass->layers;
    for (int i = 0; i < pass->count; i++) {
        pass->block[i] = i;
        pass->next[i] = NONE;
    }
    for (int lane = 0; lane < layers->layout->lane_count; lane++)
        add_gap(pass, border_of(pass, lane, 0), border_of(pass, lane, 1));
    for (int i = 0; i < layers->row_count; i++) {
        Span row = span_of(&layers->rows[pass->upwards ? layers->row_count - 1 - i : i]);
        align_row(pass, row);
        add_gaps_of_row(pass, row);
    }
}

/* Gives the position of each item, with the middle of the drawing at 0. */
static void run_pass(Layers *layers, int direction, int tallest, double *x)
{
    Pass pass = {
        .layers = layers, .upwards = direction / 2, .mirrored = direction % 2, .tallest = tallest};
    g_auto(IntVec) order = {0};
    pass.count = layers->items.count + layers->layout->lane_count + 1;
    pass.block = arena_new(&pass.arena, int, pass.count);
    pass.next = arena_new(&pass.arena, int, pass.count);
    pass.x = arena_new(&pass.arena, double, pass.count);
    form_blocks(&pass);
    pack(&pass, &order);
    loosen(&pass, span_of(&order));
    double middle = pass.x[vec_last(&order)] / 2;
    for (int i = 0; i < layers->items.count; i++)
        x[i] = (pass.x[pass.block[i]] - middle) * (pass.mirrored ? -1 : 1);
    vec_clear(&pass.gaps);
    arena_clear(&pass.arena);
}

/* The mean of the middle two keeps every gap that all four passes keep. */
static double balance(const double *x, gsize count, gsize i)
{
    double a = x[i], b = x[count + i], c = x[2 * count + i], d = x[3 * count + i];
    return (fmax(fmin(a, b), fmin(c, d)) + fmin(fmax(a, b), fmax(c, d))) / 2;
}

/* Returns the width of the drawing. */
static double position(Layers *layers, int tallest)
{
    gsize count = (gsize)layers->items.count;
    g_autofree double *x = g_new0(double, 4 * count);
    double furthest = 0;
    for (int i = 0; i < 4 && budget_spend(layers->budget, (gint64)count * WORK_PER_ITEM); i++)
        run_pass(layers, i, tallest, x + (gsize)i * count);
    for (gsize i = 0; i < count; i++) {
        layers->items.at[i].x = balance(x, count, i);
        furthest = fmax(furthest, fabs(layers->items.at[i].x));
    }
    return 2 * furthest;
}

static double widest_row(const Layers *layers)
{
    double widest = 0;
    for (int row = 0; row < layers->row_count; row++) {
        double width = 0;
        FOR_EACH (item, layers->rows[row])
            width += 2 * item_reach(layers, item);
        widest = fmax(widest, width);
    }
    return widest;
}

/* In a long tangle, blocks that overlap push one another out in a staircase. Shorter blocks then
 * trade a few bends for a much narrower drawing. */
void layers_position(Layers *layers)
{
    static const int heights[] = {G_MAXINT, 16, 4};
    double enough = fmax(2 * widest_row(layers), NARROW * layers->layout->lane_count);
    for (gsize i = 0; i < G_N_ELEMENTS(heights); i++)
        if (position(layers, heights[i]) <= enough)
            return;
}
