/* Sets the rows along the drawing and routes each arrow: straight through a row, in an S-curve
 * through the gap between two rows, and at a fold back up a gutter to the top of the next column.
 */
#include "format/layout/layers.h"

#include <math.h>

enum {
    LEAST_GAP = 14,
    MOST_GAP = 240,
    TIP_CLEARANCE = 2, /* For the outlines of the arrowhead and the box. */
    PORT_SPACING = 14,
    BAR_OVERHANG = 30,
    LONGEST_UNFOLDED = 6000,
    TRACK_SPACING = 7, /* Between the arrows in a gutter. */
    GUTTER_MARGIN = 20,
    COLUMN_GAP = 80, /* Beside the tracks; it has room for the numbers of the stages. */
    CORNER_RADIUS = 10,
    WORK_PER_ITEM = 5,
};

typedef struct {
    double gap; /* Before it. */
    double top, height;
    double left; /* Of its column. */
} Band;

typedef struct {
    Layers *layers;
    Band *bands;          /* By row. */
    double *entry, *exit; /* By item: the x of its arrow at the item above, and at the one below. */
    double width;
} Router;

/* Arrows meet a box straight on where they can, and otherwise side by side in their order. */
static void spread_ports(const Router *router, int box, Span neighbours, double *ports)
{
    const Item *items = router->layers->items.at;
    double reach = items[box].size.x * 0.3;
    double spacing = fmin(PORT_SPACING, 2 * reach / neighbours.count);
    for (int i = 0; i < neighbours.count; i++) {
        double least = items[box].x - reach + i * spacing;
        double most = items[box].x + reach - (neighbours.count - 1 - i) * spacing;
        ports[neighbours.at[i]] = CLAMP(items[neighbours.at[i]].x, least, most);
    }
}

static void choose_ports(Router *router)
{
    Layers *layers = router->layers;
    router->entry = arena_new(&layers->arena, double, layers->items.count);
    router->exit = arena_new(&layers->arena, double, layers->items.count);
    for (int item = 0; item < layers->items.count; item++)
        router->entry[item] = router->exit[item] = layers->items.at[item].x;
    for (int box = 0; is_box(layers, box); box++) {
        spread_ports(router, box, layers->below[box], router->entry);
        spread_ports(router, box, layers->above[box], router->exit);
    }
}

static void stretch_bar(Router *router, int bar, Span neighbours)
{
    Item *items = router->layers->items.at;
    double left = router->width, right = 0;
    FOR_EACH (item, neighbours) {
        left = fmin(left, items[item].x - BAR_OVERHANG);
        right = fmax(right, items[item].x + BAR_OVERHANG);
    }
    if (router->layers->layout->lane_count > 1) {
        left = BAR_OVERHANG / 3.0;
        right = router->width - left;
    }
    items[bar].x = (left + right) / 2;
    items[bar].size.x = fmax(items[bar].size.x, right - left);
}

/* A gap grows with the furthest that an arrow moves across in it, so that curves stay apart. */
static Band measure_band(const Layers *layers, int row)
{
    const Item *items = layers->items.at;
    double height = 0, furthest = 0;
    FOR_EACH (item, layers->rows[row]) {
        height = fmax(height, items[item].size.y);
        FOR_EACH (upper, layers->above[item])
            furthest = fmax(furthest, fabs(items[upper].x - items[item].x));
    }
    double gap = fmin(MOST_GAP, LEAST_GAP + 1.6 * sqrt(furthest));
    return (Band){.gap = gap + (row % 2 ? 0 : ARROWHEAD_LENGTH), .height = height};
}

/* Starts a new column after the first stage that ends beyond `longest`. */
static void stack_bands(Router *router, double longest)
{
    const Layers *layers = router->layers;
    double bottom = 0, left = 0;
    layers->layout->length = 0;
    for (int row = 0; row < layers->row_count; row++) {
        Band *band = &router->bands[row];
        if (row % 2 && bottom > longest && row + 2 < layers->row_count) {
            left += router->width + COLUMN_GAP + layers->rows[row].count * TRACK_SPACING;
            bottom = -band->gap;
        }
        band->top = row ? bottom + band->gap : 0;
        band->left = left;
        bottom = band->top + band->height;
        layers->layout->length = fmax(layers->layout->length, bottom);
    }
}

static void place_bands(Router *router)
{
    Layers *layers = router->layers;
    const Layout *layout = layers->layout;
    router->bands = arena_new(&layers->arena, Band, layers->row_count);
    for (int row = 0; row < layers->row_count; row++)
        router->bands[row] = measure_band(layers, row);
    router->bands[0].height = layout->boxes.at[0].size.y;
    router->bands[layers->row_count - 1].height = vec_last(&layout->boxes).size.y;
    stack_bands(router, INFINITY);
    double columns = round(sqrt(layout->length / (router->width + COLUMN_GAP)));
    if (layout->may_fold && layout->length > LONGEST_UNFOLDED && columns > 1)
        stack_bands(router, layout->length / columns);
}

static Point centre_of(const Router *router, int item)
{
    const Item *at = &router->layers->items.at[item];
    const Band *band = &router->bands[at->row];
    return (Point){band->left + at->x, band->top + band->height / 2};
}

static void curve_to(PointVec *path, Point first, Point second, Point end)
{
    vec_push(path, first);
    vec_push(path, second);
    vec_push(path, end);
}

static void line_to(PointVec *path, Point end)
{
    curve_to(path, vec_last(path), end, end);
}

static Point towards(Point from, Point to, double distance)
{
    double share = distance / hypot(to.x - from.x, to.y - from.y);
    return (Point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

/* The tracks nest, so that the arrows come out in the order in which they went in. */
static void fold_to(const Router *router, PointVec *path, const Item *item, double x)
{
    const Band *upper = &router->bands[item->row - 1];
    int from_right = router->layers->rows[item->row].count - 1 - item->place;
    double offset = GUTTER_MARGIN + from_right * TRACK_SPACING;
    double bottom = upper->top + upper->height + offset,
           track = upper->left + router->width + offset;
    double top = -GUTTER_MARGIN - item->place * TRACK_SPACING;
    Point way[] = {{vec_last(path).x, bottom}, {track, bottom}, {track, top}, {x, top}, {x, 0}};
    for (int i = 0; i < 4; i++) {
        line_to(path, towards(way[i], vec_last(path), CORNER_RADIUS));
        curve_to(path, way[i], way[i], towards(way[i], way[i + 1], CORNER_RADIUS));
    }
}

/* Takes the path through the gap above `item`'s row, to `x` within the column. */
static void cross_gap(const Router *router, PointVec *path, const Item *item, double x)
{
    const Band *upper = &router->bands[item->row - 1], *lower = &router->bands[item->row];
    Point from = {vec_last(path).x, upper->top + upper->height};
    Point to = {lower->left + x,
                lower->top - (item->row % 2 ? 0 : ARROWHEAD_LENGTH + TIP_CLEARANCE)};
    double middle = (from.y + to.y) / 2;
    if (lower->left > upper->left) {
        fold_to(router, path, item, to.x);
    } else if (fabs(to.x - from.x) > 1) {
        line_to(path, from);
        curve_to(path, (Point){from.x, middle}, (Point){to.x, middle}, to);
    }
}

static void route_arrow(const Router *router, int index)
{
    const Layers *layers = router->layers;
    Arrow *arrow = &layers->layout->arrows.at[index];
    Span course = layers->courses[index];
    const Item *from = &layers->items.at[arrow->from], *to = &layers->items.at[arrow->to];
    vec_push(&arrow->path, (Point){router->bands[from->row].left + router->entry[course.at[0]],
                                   centre_of(router, arrow->from).y + from->size.y / 2});
    FOR_EACH (item, course)
        cross_gap(router, &arrow->path, &layers->items.at[item], layers->items.at[item].x);
    cross_gap(router, &arrow->path, to, router->exit[course.at[course.count - 1]]);
    arrow->tip = (Point){vec_last(&arrow->path).x,
                         centre_of(router, arrow->to).y - to->size.y / 2 - TIP_CLEARANCE};
    line_to(&arrow->path, (Point){arrow->tip.x, arrow->tip.y - ARROWHEAD_LENGTH});
    arrow->label_centre = centre_of(router, label_item(layers, index));
}

void layers_route(Layers *layers)
{
    Layout *layout = layers->layout;
    Router router = {.layers = layers, .width = vec_last(&layout->borders)};
    choose_ports(&router);
    stretch_bar(&router, 0, span_of(&layers->rows[1]));
    stretch_bar(&router, layout->boxes.count - 1, span_of(&layers->rows[layers->row_count - 2]));
    place_bands(&router);
    for (int box = 0; box < layout->boxes.count; box++) {
        layout->boxes.at[box].centre = centre_of(&router, box);
        layout->boxes.at[box].size = layers->items.at[box].size;
    }
    for (int row = 0; row < layers->row_count; row += 2) {
        const Band *band = &router.bands[row];
        vec_push(&layout->stages, (Point){band->left, band->top + band->height / 2});
    }
    for (int i = 0; i < layout->arrows.count && !layers->budget->stopped; i++) {
        route_arrow(&router, i);
        budget_spend(layers->budget, (gint64)layers->courses[i].count * WORK_PER_ITEM);
    }
}
