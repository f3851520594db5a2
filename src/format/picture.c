/* No meaning rests on colour alone: a threat is also dashed, the longest chain also thick, a goal
 * also starred. The hues are Okabe and Ito's, darkened for contrast on white. */
#include "format/picture.h"

#include "explain/phrases.h"
#include "format/graphviz.h"
#include "format/typeset.h"

#include <math.h>

#define INK "#1b2733"
#define GREY "#5b6875"
#define BLUE "#0068a8"
#define VERMILION "#b84a00"
#define GREEN "#007a58"
#define STAR "<font color=\"" GREEN "\">\u2605</font>"

enum { CAPTION_EMS = 46, MOST_NUMBERED_STAGES = 300 };

typedef struct {
    const char *style, *arrowhead, *colour;
    const char *sample, *legend;
} ArrowLook;

static const ArrowLook arrow_looks[] = {
    [ARROW_LINK] = {"solid", "normal", GREY, "\u2500\u2500\u2500\u25ba",
                    "makes a fact true that the later step needs"},
    [ARROW_THREAT] = {"dashed", "empty", VERMILION, "- - - \u25b7",
                      "only protects a fact, which the other order would undo"},
    [ARROW_PLAIN] = {"dotted", "vee", GREY, "\u00b7 \u00b7 \u00b7 \u00b7 &gt;",
                     "only comes first: no fact depends on it"},
};

typedef struct {
    Diagram *diagram;
    Rationale *rationale;
    Agraph_t *graph;
    gboolean placed;
    GString *text; /* For whatever is being put together. */
} Painter;

static GString *fresh_text(const Painter *painter)
{
    return g_string_truncate(painter->text, 0);
}

/* Graphviz's y runs up the page. */
static GString *append_point(const Painter *painter, GString *out, Point point)
{
    Point turned = diagram_turn(painter->diagram, point);
    g_string_append_printf(out, "%ld,%ld", lround(turned.x), -lround(turned.y));
    return out;
}

static void place_node(const Painter *painter, Agnode_t *node, Point centre, Point size)
{
    Point turned = diagram_turn(painter->diagram, size);
    graphviz_set(node, "pos", append_point(painter, fresh_text(painter), centre)->str, NULL);
    graphviz_set_size(node, turned.x, turned.y);
}

static const char *lane_fill(int lane)
{
    return lane % 2 ? "#f7f8fa" : "#edf1f5";
}

static Agnode_t *step_node(const Painter *painter, Agraph_t *graph, int step)
{
    if (step == 0 || step == plan_finish(painter->rationale->plan))
        return graphviz_node(graph, "%s", step == 0 ? "Start" : "Finish");
    return graphviz_node(graph, "%d", step);
}

static void label_step(const Painter *painter, Agnode_t *node, int step)
{
    Rationale *rationale = painter->rationale;
    GString *markup = fresh_text(painter);
    g_string_append_printf(markup,
                           "<table border=\"0\" cellspacing=\"0\" cellpadding=\"3\"><tr>"
                           "<td><b>%d</b></td><td balign=\"left\">",
                           step);
    graphviz_append_text(markup, painter->diagram->step_text[step]);
    if (rationale_reasons(rationale, step, plan_finish(rationale->plan)).count)
        g_string_append(markup, "</td><td>" STAR);
    graphviz_set_markup(node, "label", g_string_append(markup, "</td></tr></table>")->str);
}

static void describe_step(const Painter *painter, Agnode_t *node, int step)
{
    g_autofree char *pddl = plan_describe_step(painter->rationale->plan, step, WORDING_PDDL);
    g_autoptr(GString) goals = g_string_new(NULL);
    g_string_printf(painter->text, "Step %d: %s", step, pddl);
    if (say_goals_served(goals, painter->rationale, step))
        g_string_append_printf(painter->text, ". It serves %s.", goals->str);
    graphviz_set_tooltip(node, painter->text->str);
}

static void draw_step(const Painter *painter, int step)
{
    const Box *box = &painter->diagram->layout.boxes.at[step];
    Agnode_t *node = step_node(painter, painter->graph, step);
    if (step == 0 || step == plan_finish(painter->rationale->plan)) {
        graphviz_set(node, "fillcolor", "#cfd8e1", "color", "#cfd8e1", "fontsize", "13", NULL);
    } else {
        label_step(painter, node, step);
        describe_step(painter, node, step);
        if (painter->rationale->chain_next[step])
            graphviz_set(node, "color", BLUE, "fillcolor", "#e3f0fa", "penwidth", "2.4", NULL);
    }
    g_string_printf(painter->text, "s%d", step);
    graphviz_set(node, "id", painter->text->str, NULL);
    if (painter->placed)
        place_node(painter, node, box->centre, box->size);
}

/* A placed label sits on its arrow, and hides it with the colour of the ground. */
static void label_arrow(const Painter *painter, Agedge_t *edge, int index)
{
    const Diagram *diagram = painter->diagram;
    const Arrow *arrow = &diagram->layout.arrows.at[index];
    int by = arrow->to == plan_finish(painter->rationale->plan) ? arrow->from : arrow->to;
    if (!painter->placed) {
        graphviz_set_text(edge, "label", diagram->meanings.at[index].label);
        return;
    }
    g_string_printf(
        painter->text,
        "<table border=\"0\" cellspacing=\"0\" cellpadding=\"2\" bgcolor=\"%s\"><tr><td>",
        diagram->lanes.count ? lane_fill(diagram->layout.boxes.at[by].lane) : "white");
    graphviz_append_text(painter->text, diagram->meanings.at[index].label);
    graphviz_set_markup(edge, "label", g_string_append(painter->text, "</td></tr></table>")->str);
    graphviz_set(edge, "lp", append_point(painter, fresh_text(painter), arrow->label_centre)->str,
                 NULL);
}

static void place_arrow(const Painter *painter, Agedge_t *edge, const Arrow *arrow)
{
    GString *spline = append_point(painter, g_string_assign(painter->text, "e,"), arrow->tip);
    for (int i = 0; i < arrow->path.count; i++)
        append_point(painter, g_string_append_c(spline, ' '), arrow->path.at[i]);
    graphviz_set(edge, "pos", spline->str, NULL);
}

static void draw_arrow(const Painter *painter, int index)
{
    const Arrow *arrow = &painter->diagram->layout.arrows.at[index];
    const ArrowMeaning *meaning = &painter->diagram->meanings.at[index];
    const ArrowLook *look = &arrow_looks[meaning->kind];
    const char *colour = meaning->on_chain && meaning->kind != ARROW_THREAT ? BLUE : look->colour;
    Agedge_t *edge = graphviz_edge(painter->graph, step_node(painter, painter->graph, arrow->from),
                                   step_node(painter, painter->graph, arrow->to));
    g_string_printf(painter->text, "a%d", index);
    graphviz_set(edge, "id", painter->text->str, "style", look->style, "arrowhead", look->arrowhead,
                 "color", colour, "fontcolor", colour, "penwidth",
                 meaning->on_chain ? "2.4" : "1.1", NULL);
    say_ordering(fresh_text(painter), painter->rationale, meaning->reasons, arrow->from, arrow->to);
    graphviz_set_tooltip(edge, painter->text->str);
    if (meaning->label)
        label_arrow(painter, edge, index);
    if (painter->placed)
        place_arrow(painter, edge, arrow);
}

/* How far the headings of the lanes reach before Start. */
static double heading_length(const Diagram *diagram)
{
    double length = 0;
    for (int lane = 0; lane < diagram->lanes.count; lane++) {
        Point size = typeset_measure(diagram->lanes.at[lane], STEP_FONT_SIZE + 2);
        length = fmax(length, diagram_turn(diagram, size).y + 20);
    }
    return length;
}

static void draw_lanes(const Painter *painter)
{
    const Layout *layout = &painter->diagram->layout;
    double heading = heading_length(painter->diagram), end = layout->length + 10;
    for (int lane = 0; lane < painter->diagram->lanes.count; lane++) {
        double left = layout->borders.at[lane], width = layout->borders.at[lane + 1] - left;
        Agnode_t *ground = graphviz_node(painter->graph, "lane %d", lane + 1);
        graphviz_set(ground, "label", "", "style", "filled", "color", "#d5dce3", "fillcolor",
                     lane_fill(lane), NULL);
        graphviz_set_tooltip(ground, painter->diagram->lanes.at[lane]);
        place_node(painter, ground, (Point){left + width / 2, (end - heading) / 2},
                   (Point){width, end + heading});
        Agnode_t *name = graphviz_node(painter->graph, "heading of lane %d", lane + 1);
        graphviz_append_text(g_string_assign(painter->text, "<b>"),
                             painter->diagram->lanes.at[lane]);
        graphviz_set_markup(name, "label", g_string_append(painter->text, "</b>")->str);
        graphviz_set(name, "class", "heading", "style", "filled", "color", "#d5dce3", "fillcolor",
                     lane_fill(lane), "fontsize", "13", NULL);
        place_node(painter, name, (Point){left + width / 2, -heading / 2}, (Point){width, heading});
    }
}

/* The lanes of a graph that dot is to lay out. */
static void cluster_lanes(const Painter *painter)
{
    const Diagram *diagram = painter->diagram;
    FOR_EACH (step, painter->rationale->plan->order) {
        int lane = diagram->layout.boxes.at[step].lane;
        Agraph_t *cluster = graphviz_subgraph(painter->graph, "cluster_%d", lane + 1);
        graphviz_set_text(cluster, "label", diagram->lanes.at[lane]);
        graphviz_set(cluster, "style", "filled", "color", lane_fill(0), NULL);
        step_node(painter, cluster, step);
    }
}

static void number_stages(const Painter *painter)
{
    const Plan *plan = painter->rationale->plan;
    if (plan->depth == plan->steps.count || plan->depth > MOST_NUMBERED_STAGES)
        return;
    Point size = diagram_turn(painter->diagram, (Point){50, 16});
    for (int stage = 1; stage <= plan->depth; stage++) {
        Point edge = painter->diagram->layout.stages.at[stage];
        Agnode_t *node = graphviz_node(painter->graph, "Stage %d", stage);
        graphviz_set(node, "shape", "plaintext", "style", "", "fontsize", "10", "fontcolor", GREY,
                     NULL);
        place_node(painter, node, (Point){edge.x - size.x / 2 - 2, edge.y}, size);
    }
}

static void add_caption_row(GString *caption, const char *open, const GString *text,
                            const char *close)
{
    g_string_append_printf(caption, "<tr><td colspan=\"2\" align=\"left\" balign=\"left\">%s",
                           open);
    graphviz_append_wrapped(caption, text->str, CAPTION_EMS);
    g_string_append_printf(caption, "%s</td></tr>", close);
}

static void add_legend_row(GString *caption, const char *colour, const char *sample,
                           const char *meaning)
{
    g_string_append_printf(caption,
                           "<tr><td width=\"44\"><font color=\"%s\">%s</font></td>"
                           "<td align=\"left\" width=\"300\">%s</td></tr>",
                           colour, sample, meaning);
}

static void add_legend(const Painter *painter, GString *caption)
{
    const Diagram *diagram = painter->diagram;
    gboolean used[ARROW_KINDS] = {0};
    for (int i = 0; i < diagram->meanings.count; i++)
        used[diagram->meanings.at[i].kind] = TRUE;
    for (int kind = 0; kind < ARROW_KINDS; kind++)
        if (used[kind])
            add_legend_row(caption, arrow_looks[kind].colour, arrow_looks[kind].sample,
                           arrow_looks[kind].legend);
    add_legend_row(caption, BLUE, "\u2501\u2501\u2501\u25ba", "one longest chain of steps");
    if (painter->rationale->goals.count)
        add_legend_row(caption, GREEN, "\u2605", "achieves a goal");
}

static void draw_caption(const Painter *painter)
{
    const Plan *plan = painter->rationale->plan;
    g_autoptr(GString) caption =
        g_string_new("<table border=\"0\" cellspacing=\"0\" cellpadding=\"2\">");
    say_title(fresh_text(painter), plan);
    add_caption_row(caption, "<font point-size=\"17\" color=\"" INK "\"><b>", painter->text,
                    "</b></font>");
    if (plan->model->relaxation) {
        say_relaxation(fresh_text(painter), plan->model);
        add_caption_row(caption, "<font color=\"" VERMILION "\"><b>", painter->text, "</b></font>");
    }
    say_figures(fresh_text(painter), plan);
    say_origin(g_string_append_c(painter->text, ' '), plan, " ");
    add_caption_row(caption, "", painter->text, "");
    g_string_assign(painter->text, "Steps that no path of arrows joins may run in either order.");
    if (!painter->diagram->labelled)
        g_string_append(painter->text, " The arrows are too many to label: see their tooltips.");
    add_caption_row(caption, "", painter->text, "");
    add_legend(painter, caption);
    g_string_append(caption, "<tr><td height=\"10\"></td></tr></table>");
    graphviz_set_markup(painter->graph, "label", caption->str);
}

static void set_style(const Painter *painter)
{
    graphviz_set(painter->graph, "rankdir", painter->diagram->sideways ? "LR" : "TB", "labelloc",
                 "t", "labeljust", "l", "fontsize", "11", "fontcolor", GREY, "pad", "0.25", NULL);
    graphviz_set_defaults(painter->graph, AGNODE, "shape", "box", "style", "rounded,filled",
                          "color", GREY, "fillcolor", "white", "fontcolor", INK, "fontsize", "12",
                          "margin", "0.06,0.03", NULL);
    graphviz_set_defaults(painter->graph, AGEDGE, "fontsize", "10", "arrowsize", "0.7", NULL);
}

static void draw(const Painter *painter)
{
    const Diagram *diagram = painter->diagram;
    set_style(painter);
    if (painter->placed) {
        draw_lanes(painter);
        number_stages(painter);
    }
    for (int step = 0; step < diagram->layout.boxes.count; step++)
        draw_step(painter, step);
    for (int arrow = 0; arrow < diagram->layout.arrows.count; arrow++)
        draw_arrow(painter, arrow);
    if (!painter->placed && diagram->lanes.count)
        cluster_lanes(painter);
}

GBytes *picture_render(Diagram *diagram, HasseFormat format, Budget *budget, GError **error)
{
    gboolean placed = format != HASSE_FORMAT_DOT;
    diagram->layout.may_fold =
        !diagram->lanes.count && (format == HASSE_FORMAT_PNG || format == HASSE_FORMAT_PDF);
    if ((placed && !layout_run(&diagram->layout, budget)) || !budget_poll(budget)) {
        budget_fail(budget, error);
        return NULL;
    }
    g_autoptr(Agraph_t) graph = graphviz_open("plan");
    g_autoptr(GString) text = g_string_new(NULL);
    Painter painter = {diagram, diagram->rationale, graph, placed, text};
    draw(&painter);
    if (format != HASSE_FORMAT_HTML)
        draw_caption(&painter);
    return graphviz_render(graph, GRAPHVIZ_PLACED,
                           format == HASSE_FORMAT_HTML ? HASSE_FORMAT_SVG : format, error);
}
