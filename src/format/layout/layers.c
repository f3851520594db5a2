/* Cuts the drawing into rows, and runs the other phases. */
#include "format/layout/layers.h"

enum { NONE = 0, WORK_PER_ITEM = 20 };

static int add_item(Layers *layers, int row, int lane, Point size)
{
    vec_push(&layers->items, (Item){.row = row, .lane = lane, .size = size});
    return layers->items.count - 1;
}

static void add_segment(Layers *layers, int upper, int lower)
{
    if (upper != 0 && lower != layers->layout->boxes.count - 1)
        int_vec_append(&layers->segments, (Span){(int[]){upper, lower}, 2});
}

/* `trunks` has an item, or NONE, for each bar, lane and row. */
static int *trunk_of(const Layers *layers, int *trunks, const Arrow *arrow, int lane)
{
    gboolean into_last = arrow->to == layers->layout->boxes.count - 1;
    if (!arrow->may_merge || into_last == (arrow->from == 0))
        return NULL;
    return trunks + (gsize)(2 * lane + (into_last ? 1 : 0)) * (gsize)layers->row_count;
}

static Span cut_arrow(Layers *layers, const Arrow *arrow, int *trunks)
{
    Item from = layers->items.at[arrow->from], to = layers->items.at[arrow->to];
    gboolean into_last = arrow->to == layers->layout->boxes.count - 1;
    int lane = into_last ? from.lane : to.lane, label_row = into_last ? from.row + 1 : to.row - 1;
    int *trunk = trunk_of(layers, trunks, arrow, lane);
    int *course = arena_new(&layers->arena, int, to.row - from.row - 1);
    int first_new = layers->items.count, upper = arrow->from;
    for (int row = from.row + 1; row < to.row; row++) {
        int item = trunk && row != label_row ? trunk[row] : NONE;
        if (item == NONE)
            item = add_item(layers, row, lane, row == label_row ? arrow->label_size : (Point){0});
        if (trunk && row != label_row) {
            trunk[row] = item;
            layers->items.at[item].line = into_last ? LAST_TRUNK : FIRST_TRUNK;
        }
        if (item >= first_new || upper >= first_new)
            add_segment(layers, upper, item);
        upper = course[row - from.row - 1] = item;
    }
    add_segment(layers, upper, arrow->to);
    return (Span){course, to.row - from.row - 1};
}

static void mark_spine(Layers *layers, int index)
{
    const Arrow *arrow = &layers->layout->arrows.at[index];
    layers->items.at[arrow->from].line = layers->items.at[arrow->to].line = SPINE;
    FOR_EACH (item, layers->courses[index])
        layers->items.at[item].line = SPINE;
}

static void layers_cut(Layers *layers)
{
    const Layout *layout = layers->layout;
    for (int i = 0; i < layout->boxes.count; i++) {
        const Box *box = &layout->boxes.at[i];
        add_item(layers, 2 * box->stage, box->lane, box->size);
    }
    layers->row_count = vec_last(&layers->items).row + 1;
    layers->rows = arena_new(&layers->arena, IntVec, layers->row_count);
    layers->courses = arena_new(&layers->arena, Span, layout->arrows.count);
    g_autofree int *trunks = g_new0(int, 2 * (gsize)layout->lane_count * (gsize)layers->row_count);
    for (int i = 0; i < layout->arrows.count && !layers->budget->stopped; i++) {
        layers->courses[i] = cut_arrow(layers, &layout->arrows.at[i], trunks);
        if (layout->arrows.at[i].on_spine)
            mark_spine(layers, i);
        budget_spend(layers->budget, (gint64)layers->courses[i].count * WORK_PER_ITEM);
    }
}

static void layers_clear(Layers *layers)
{
    for (int row = 0; row < layers->row_count; row++)
        vec_clear(&layers->rows[row]);
    vec_clear(&layers->items);
    vec_clear(&layers->segments);
    arena_clear(&layers->arena);
}

gboolean layout_run(Layout *layout, Budget *budget)
{
    static void (*const phases[])(Layers *) = {layers_cut, layers_order, layers_position,
                                               layers_tighten, layers_route};
    Layers layers = {.layout = layout, .budget = budget};
    for (gsize i = 0; i < G_N_ELEMENTS(phases) && !budget->stopped; i++)
        phases[i](&layers);
    layers_clear(&layers);
    return !budget->stopped;
}

void layout_clear(Layout *layout)
{
    for (int i = 0; i < layout->arrows.count; i++)
        vec_clear(&layout->arrows.at[i].path);
    vec_clear(&layout->boxes);
    vec_clear(&layout->arrows);
    vec_clear(&layout->borders);
    vec_clear(&layout->stages);
}
