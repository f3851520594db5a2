/* Orders each row so that few arrows cross: a depth-first start, then sweeps down and up that sort
 * a row by the mean place of each item's neighbours. The best order seen is kept. */
#include "format/layout/layers.h"

#include "base/bitset.h"

#include <stdlib.h>

enum {
    MOST_SWEEPS = 24,
    MOST_ITEM_VISITS = 3 * 1000 * 1000, /* Fewer sweeps for a large drawing. */
    WORK_PER_ITEM = 30,
};

typedef struct {
    int band;
    double key;
    int place, item;
} Sortable;

static int compare_sortables(const void *first, const void *second)
{
    const Sortable *a = first, *b = second;
    if (a->band != b->band)
        return a->band - b->band;
    return a->key < b->key ? -1 : a->key > b->key ? 1 : a->place - b->place;
}

/* Turns `neighbours` round, listing items in the order of their rows. */
static Span *invert(Layers *layers, const Span *neighbours)
{
    g_auto(IntVec) pairs = {0};
    for (int row = 0; row < layers->row_count; row++)
        FOR_EACH (item, layers->rows[row])
            FOR_EACH (neighbour, neighbours[item]) {
                vec_push(&pairs, neighbour);
                vec_push(&pairs, item);
            }
    return spans_by_key(&layers->arena, layers->items.count, span_of(&pairs));
}

static void fill_rows_depth_first(Layers *layers)
{
    g_autofree Word *placed = bitset_new(layers->items.count);
    g_auto(IntVec) stack = {0};
    for (int item = layers->items.count - 1; item >= 0; item--)
        if (item != 0 && item != layers->layout->boxes.count - 1)
            vec_push(&stack, item);
    while (stack.count && budget_spend(layers->budget, WORK_PER_ITEM)) {
        int item = vec_pop(&stack);
        if (bitset_has(placed, item))
            continue;
        bitset_add(placed, item);
        vec_push(&layers->rows[layers->items.at[item].row], item);
        for (int i = layers->below[item].count - 1; i >= 0; i--)
            vec_push(&stack, layers->below[item].at[i]);
    }
}

static double mean_place(const Layers *layers, Span items)
{
    double sum = 0;
    FOR_EACH (item, items)
        sum += layers->items.at[item].place;
    return sum / items.count;
}

/* Lanes keep their order, and the trunks run down a lane's two edges. */
static int band_of(const Item *item)
{
    return 3 * item->lane + (item->line == FIRST_TRUNK ? 0 : item->line == LAST_TRUNK ? 2 : 1);
}

/* An item without `neighbours` stays behind the one before it. With NULL, only bands are sorted. */
static void sort_row(Layers *layers, int row, const Span *neighbours)
{
    IntVec *items = &layers->rows[row];
    g_autofree Sortable *sorted = g_new(Sortable, (gsize)items->count + 1);
    double key = -1;
    for (int i = 0; i < items->count; i++) {
        int item = items->at[i];
        if (neighbours && neighbours[item].count)
            key = mean_place(layers, neighbours[item]);
        sorted[i] = (Sortable){band_of(&layers->items.at[item]), key, i, item};
    }
    qsort(sorted, (gsize)items->count, sizeof *sorted, compare_sortables);
    for (int i = 0; i < items->count; i++) {
        items->at[i] = sorted[i].item;
        layers->items.at[sorted[i].item].place = i;
    }
    budget_spend(layers->budget, (gint64)items->count * WORK_PER_ITEM);
}

/* Counts inversions between a row and the next, in a Fenwick tree of the lower ends seen so far. */
static gint64 crossings_below(const Layers *layers, int row)
{
    int size = layers->rows[row + 1].count;
    g_autofree int *tree = g_new0(int, (gsize)size + 1);
    gint64 crossings = 0;
    FOR_EACH (item, layers->rows[row]) {
        FOR_EACH (lower, layers->below[item])
            for (int i = size - layers->items.at[lower].place - 1; i > 0; i -= i & -i)
                crossings += tree[i];
        FOR_EACH (lower, layers->below[item])
            for (int i = size - layers->items.at[lower].place; i <= size; i += i & -i)
                tree[i]++;
    }
    return crossings;
}

static gint64 count_crossings(const Layers *layers)
{
    gint64 crossings = 0;
    for (int row = 0; row + 1 < layers->row_count; row++)
        crossings += crossings_below(layers, row);
    return crossings;
}

static void sweep(Layers *layers, const Span *neighbours)
{
    gboolean upwards = neighbours == layers->below;
    for (int i = 0; i < layers->row_count && !layers->budget->stopped; i++)
        sort_row(layers, upwards ? layers->row_count - 1 - i : i, neighbours);
}

static void save_order(const Layers *layers, IntVec *order)
{
    order->count = 0;
    for (int row = 0; row < layers->row_count; row++)
        int_vec_append(order, span_of(&layers->rows[row]));
}

static void restore_order(Layers *layers, const IntVec *order)
{
    for (int row = 0, next = 0; row < layers->row_count; row++)
        for (int i = 0; i < layers->rows[row].count; i++) {
            layers->rows[row].at[i] = order->at[next++];
            layers->items.at[layers->rows[row].at[i]].place = i;
        }
}

static void reduce_crossings(Layers *layers)
{
    int sweeps = CLAMP(MOST_ITEM_VISITS / layers->items.count, 2, MOST_SWEEPS);
    g_auto(IntVec) best = {0};
    save_order(layers, &best);
    gint64 fewest = count_crossings(layers);
    for (int i = 0; i < sweeps && fewest > 0 && !layers->budget->stopped; i++) {
        sweep(layers, i % 2 ? layers->above : layers->below);
        gint64 crossings = count_crossings(layers);
        if (crossings < fewest)
            save_order(layers, &best);
        fewest = MIN(fewest, crossings);
    }
    restore_order(layers, &best);
}

void layers_order(Layers *layers)
{
    layers->below = spans_by_key(&layers->arena, layers->items.count, span_of(&layers->segments));
    fill_rows_depth_first(layers);
    layers->above = invert(layers, layers->below);
    sweep(layers, NULL);
    if (layers->budget->stopped)
        return;
    reduce_crossings(layers);
    layers->above = invert(layers, layers->below);
    layers->below = invert(layers, layers->above);
}
