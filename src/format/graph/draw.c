/* The planning graph as the textbook draws it: a column for each level, and arcs for mutexes.
 *
 * Every literal and effect has one row in all the columns, so persistence runs straight across. An
 * effect's row lies amid those of its literals. No layout engine is needed for that.
 */
#include "format/graph/view.h"
#include "format/graphviz.h"
#include "format/typeset.h"

#include <math.h>

enum { MOST_ROWS = 100, MOST_LEVELS = 20, MOST_ARCS = 1500, MOST_ACTION_ARCS = 600 };
enum { FONT_SIZE = 11, ROW_HEIGHT = 26, BOX_HEIGHT = 18, SQUARE = 9, GAP = 110, MOST_BULGE = 64 };

typedef struct {
    const char *colour, *style;
} ArcLook;

/* Colours of Okabe and Ito. In grey the style still tells the rules of one column apart. */
static const ArcLook arc_looks[MUTEX_RULE_COUNT] = {
    [MUTEX_NEGATION] = {"#000000", "dotted"},
    [MUTEX_INCONSISTENT_SUPPORT] = {"#cc79a7", "solid"},
    [MUTEX_INCONSISTENT_EFFECTS] = {"#d55e00", "solid"},
    [MUTEX_INTERFERENCE] = {"#0072b2", "dashed"},
    [MUTEX_COMPETING_NEEDS] = {"#009e73", "dotted"},
    [MUTEX_SERIAL] = {"#e69f00", "bold"},
};

typedef struct {
    const GraphView *view;
    Agraph_t *graph;
    GString *text;
    int *row_of; /* By literal, then by effect. */
    int row_count;
    double literal_width, action_width;
    gboolean has_action_arcs;
} Painter;

/* Something in a column. Columns are S0, A0, S1, ...; in an odd one `item` is a Member. */
typedef struct {
    int column, item;
} Spot;

static gboolean is_action_column(Spot spot)
{
    return spot.column % 2;
}

static char *name_of(const Painter *painter, Spot spot)
{
    return is_action_column(spot) ? graph_view_name_member(painter->view, spot.item)
                                  : graph_view_name_literal(painter->view, spot.item);
}

/* Geometry, in points */

static int slot_of(const Painter *painter, Spot spot)
{
    if (!is_action_column(spot))
        return spot.item;
    return spot.item < 0 ? ~spot.item : 2 * painter->view->task->fact_count + spot.item;
}

static double column_x(const Painter *painter, int column)
{
    return column * ((painter->literal_width + painter->action_width) / 2 + GAP);
}

static Point centre_of(const Painter *painter, Spot spot)
{
    return (Point){column_x(painter, spot.column),
                   -ROW_HEIGHT * painter->row_of[slot_of(painter, spot)]};
}

static double width_of(const Painter *painter, Spot spot)
{
    if (!is_action_column(spot))
        return painter->literal_width;
    return spot.item < 0 ? SQUARE : painter->action_width;
}

/* `side` is -1 for the left and 1 for the right. */
static Point side_of(const Painter *painter, Spot spot, int side)
{
    Point centre = centre_of(painter, spot);
    return (Point){centre.x + side * width_of(painter, spot) / 2, centre.y};
}

static void add_positions(Span literals, double *sum, int *count)
{
    FOR_EACH (literal, literals)
        *sum += literal;
    *count += literals.count;
}

typedef struct {
    double position;
    Spot spot;
} RowEntry;

static RowEntry effect_entry(const Task *task, int effect)
{
    GraphAction action = graph_action_of_effect(task, effect);
    double sum = 0;
    int count = 0;
    add_positions(action.precondition, &sum, &count);
    add_positions(action.condition, &sum, &count);
    add_positions(action.effects, &sum, &count);
    return (RowEntry){sum / MAX(count, 1), {1, effect}};
}

static int compare_entries(gconstpointer a, gconstpointer b)
{
    const RowEntry *x = a, *y = b;
    return (x->position > y->position) - (x->position < y->position);
}

/* The last levels hold all that the others do. */
static void assign_rows(Painter *painter)
{
    const GraphView *view = painter->view;
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(RowEntry));
    FOR_EACH (literal, view->levels[view->level_count - 1].literals)
        g_array_append_vals(entries, &(RowEntry){literal, {0, literal}}, 1);
    FOR_EACH (member, view->levels[view->level_count - 2].members)
        if (member >= 0)
            g_array_append_vals(entries, (RowEntry[]){effect_entry(view->task, member)}, 1);
    g_array_sort(entries, compare_entries);
    for (guint i = 0; i < entries->len; i++) {
        Spot spot = g_array_index(entries, RowEntry, i).spot;
        g_autofree char *name = name_of(painter, spot);
        double *width = is_action_column(spot) ? &painter->action_width : &painter->literal_width;
        *width = fmax(*width, typeset_measure(name, FONT_SIZE).x + 2 * FONT_SIZE);
        painter->row_of[slot_of(painter, spot)] = painter->row_count++;
    }
}

/* Graphviz objects */

static void set_points(const Painter *painter, void *object, const Point *points, int count)
{
    g_string_truncate(painter->text, 0);
    for (int i = 0; i < count; i++)
        g_string_append_printf(painter->text, "%s%ld,%ld", i ? " " : "", lround(points[i].x),
                               lround(points[i].y));
    graphviz_set(object, "pos", painter->text->str, NULL);
}

static Agnode_t *node_of(const Painter *painter, Spot spot)
{
    return graphviz_node(painter->graph, "%c%d_%d", is_action_column(spot) ? 'a' : 's',
                         spot.column / 2, slot_of(painter, spot));
}

static Agnode_t *draw_caption(const Painter *painter, Point centre, const char *text)
{
    Agnode_t *node = graphviz_node(painter->graph, "caption%d", agnnodes(painter->graph));
    graphviz_set(node, "shape", "plain", "style", "solid", NULL);
    graphviz_set_text(node, "label", text);
    set_points(painter, node, &centre, 1);
    return node;
}

static void draw_spot(const Painter *painter, Spot spot)
{
    Agnode_t *node = node_of(painter, spot);
    g_autofree char *name = name_of(painter, spot);
    gboolean is_persistence = is_action_column(spot) && spot.item < 0;
    graphviz_set_text(node, "label", is_persistence ? "" : name);
    graphviz_set_tooltip(node, name);
    set_points(painter, node, (Point[]){centre_of(painter, spot)}, 1);
    graphviz_set_size(node, width_of(painter, spot), is_persistence ? SQUARE : BOX_HEIGHT);
    if (is_action_column(spot))
        graphviz_set(node, "style", "filled", "fillcolor", is_persistence ? "white" : "#dbe9f6",
                     NULL);
    else if (span_contains(painter->view->task->goal, spot.item))
        graphviz_set(node, "fillcolor", "#fff3c4", "color", "black", "penwidth", "1.8", NULL);
}

static void draw_link(const Painter *painter, Spot from, Spot to)
{
    Agedge_t *edge = graphviz_edge(painter->graph, node_of(painter, from), node_of(painter, to));
    Point start = side_of(painter, from, 1), end = side_of(painter, to, -1);
    gboolean persists = MIN(from.item, to.item) < 0;
    set_points(painter, edge, (Point[]){start, start, end, end}, 4);
    graphviz_set(edge, "color", persists ? "#c4c9cf" : "#6b737c", NULL);
}

static Agedge_t *draw_curve(const Painter *painter, Agnode_t *from, Agnode_t *to,
                            const Point *points, MutexRule rule)
{
    Agedge_t *edge = graphviz_edge(painter->graph, from, to);
    set_points(painter, edge, points, 4);
    graphviz_set(edge, "color", arc_looks[rule].colour, "style", arc_looks[rule].style, "penwidth",
                 rule == MUTEX_SERIAL ? "2.2" : "1.2", NULL);
    return edge;
}

/* The farther its ends are apart, the more an arc bulges, so that arcs nest. */
static void draw_arc(const Painter *painter, int column, const ShownMutex *mutex)
{
    Spot a = {column, mutex->first}, b = {column, mutex->second};
    Point start = side_of(painter, a, 1), end = side_of(painter, b, 1);
    double reach = sqrt(fabs(start.y - end.y) / ROW_HEIGHT / MAX(painter->row_count, 8));
    double x = column_x(painter, column) + MOST_BULGE * reach * 4 / 3 +
               (is_action_column(a) ? painter->action_width : painter->literal_width) / 2;
    Agedge_t *edge = draw_curve(painter, node_of(painter, a), node_of(painter, b),
                                (Point[]){start, {x, start.y}, {x, end.y}, end}, mutex->rule);
    g_autofree char *first = name_of(painter, a), *second = name_of(painter, b);
    g_string_printf(painter->text, "%s: %s, %s", mutex_rule_name(mutex->rule), first, second);
    graphviz_set_tooltip(edge, painter->text->str);
}

/* Columns */

static void draw_column(const Painter *painter, int column, const IntVec *items)
{
    g_autofree char *heading = g_strdup_printf("%c%d", column % 2 ? 'A' : 'S', column / 2);
    Agnode_t *caption =
        draw_caption(painter, (Point){column_x(painter, column), 1.2 * ROW_HEIGHT}, heading);
    graphviz_set(caption, "fontsize", "15", NULL);
    FOR_EACH (item, *items)
        draw_spot(painter, (Spot){column, item});
}

static void draw_links(const Painter *painter, Spot spot)
{
    Literal kept = ~spot.item;
    GraphAction action = spot.item < 0 ? graph_action_of_persistence(&kept)
                                       : graph_action_of_effect(painter->view->task, spot.item);
    FOR_EACH (literal, action.precondition)
        draw_link(painter, (Spot){spot.column - 1, literal}, spot);
    FOR_EACH (literal, action.condition)
        draw_link(painter, (Spot){spot.column - 1, literal}, spot);
    FOR_EACH (literal, action.effects)
        draw_link(painter, spot, (Spot){spot.column + 1, literal});
}

static void draw_level(const Painter *painter, int number)
{
    const LevelView *level = &painter->view->levels[number];
    draw_column(painter, 2 * number, &level->literals);
    if (number + 1 < painter->view->level_count)
        draw_column(painter, 2 * number + 1, &level->members);
    FOR_EACH (member, level->members)
        draw_links(painter, (Spot){2 * number + 1, member});
    for (int i = 0; i < level->mutexes.count; i++)
        draw_arc(painter, 2 * number, &level->mutexes.at[i]);
    for (int i = 0; painter->has_action_arcs && i < level->action_mutexes.count; i++)
        draw_arc(painter, 2 * number + 1, &level->action_mutexes.at[i]);
}

static void draw_legend(const Painter *painter)
{
    Point at = {-painter->literal_width / 2, -ROW_HEIGHT * (painter->row_count + 0.5)};
    MutexRule last = !painter->has_action_arcs ? MUTEX_INCONSISTENT_SUPPORT
                     : painter->view->serial   ? MUTEX_SERIAL
                                               : MUTEX_COMPETING_NEEDS;
    for (MutexRule rule = MUTEX_NEGATION; rule <= last; rule++) {
        double width = typeset_measure(mutex_rule_name(rule), FONT_SIZE).x;
        Point end = {at.x + 30, at.y};
        Agnode_t *name =
            draw_caption(painter, (Point){end.x + 6 + width / 2, at.y}, mutex_rule_name(rule));
        draw_curve(painter, draw_caption(painter, at, ""), name, (Point[]){at, at, end, end}, rule);
        at.x = end.x + width + 30;
    }
}

static void draw_levels(const GraphView *view, Agraph_t *graph, gboolean has_action_arcs)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree int *row_of = g_new(int, 2 * view->task->fact_count + view->task->effect_count + 1);
    Painter painter = {view, graph, text, row_of, 0, SQUARE, SQUARE, has_action_arcs};
    graphviz_set(graph, "layout", "nop2", "outputorder", "edgesfirst", NULL);
    graphviz_set_defaults(graph, AGEDGE, "dir", "none", NULL);
    assign_rows(&painter);
    for (int level = 0; level < view->level_count; level++)
        draw_level(&painter, level);
    draw_legend(&painter);
}

static void draw_summary(const GraphView *view, Agraph_t *graph)
{
    g_autoptr(GString) table = g_string_new(
        "<table border='0' cellborder='1' cellspacing='0' cellpadding='4' color='#c4c9cf'><tr>"
        "<td>level</td><td>literals</td><td>mutex pairs</td><td>actions</td></tr>");
    for (int i = 0; i < view->level_count; i++) {
        const LevelView *level = &view->levels[i];
        const gint64 cells[] = {i, level->literal_count, level->mutex_count, level->action_count};
        g_string_append(table, "<tr>");
        for (gsize j = 0; j < G_N_ELEMENTS(cells) - (i + 1 == view->level_count); j++)
            g_string_append_printf(table, "<td align='right'>%" G_GINT64_FORMAT "</td>", cells[j]);
        g_string_append(table, "</tr>");
    }
    Agnode_t *node = graphviz_node(graph, "summary");
    graphviz_set(node, "shape", "plain", "style", "solid", NULL);
    graphviz_set_markup(node, "label", g_string_append(table, "</table>")->str);
}

static gboolean fits(const GraphView *view)
{
    gint64 arcs = 0;
    for (int i = 0; i < view->level_count; i++)
        arcs += view->levels[i].mutex_count;
    return view->has_lists && view->level_count <= MOST_LEVELS && arcs <= MOST_ARCS &&
           view->levels[view->level_count - 2].members.count <= MOST_ROWS;
}

static void set_title(const GraphView *view, Agraph_t *graph, const char *remark)
{
    g_autofree char *title = graph_view_title(view);
    g_autofree char *estimates = graph_view_list_estimates(view, ",  ");
    g_autofree char *label = g_strdup_printf("%s\n%s\n%s\n ", title, estimates, remark);
    graphviz_set_text(graph, "label", label);
    graphviz_set(graph, "labelloc", "t", "fontsize", "13", "pad", "0.3", NULL);
}

GBytes *draw_graph(const GraphView *view, HasseFormat format, GError **error)
{
    g_autoptr(Agraph_t) graph = graphviz_open("planning_graph");
    graphviz_set_defaults(graph, AGNODE, "shape", "box", "style", "rounded,filled", "fillcolor",
                          "white", "color", "#6b737c", "fontsize", "11", NULL);
    if (!fits(view)) {
        set_title(view, graph, "The graph is too large to draw; these are its levels in numbers.");
        draw_summary(view, graph);
        return graphviz_render(graph, GRAPHVIZ_DOT, format, error);
    }
    gboolean has_action_arcs = view->has_action_mutexes && view->action_mutexes <= MOST_ACTION_ARCS;
    set_title(view, graph,
              has_action_arcs ? "Small squares are persistence actions, arcs are mutexes, and "
                                "goals have a heavy border."
                              : "Small squares are persistence actions, and goals have a heavy "
                                "border. The mutexes between actions are too many to draw.");
    draw_levels(view, graph, has_action_arcs);
    return graphviz_render(graph, GRAPHVIZ_PLACED, format, error);
}
