/* A picture of a partial plan, as the textbooks draw it: each step is a box that lists its
 * preconditions, and each causal link ends at the precondition that it gives.
 *
 * Every mark differs in shape or words as well as colour, so that it survives grey print.
 */
#include "explain/snapshot.h"
#include "explain/stepper.h"
#include "format/graphviz.h"
#include "plan/wording.h"

#define FLAW_COLOUR "#b34700"
#define PICKED_FILL "#ffe9a8"
#define STEP_FILL "#dce9f5"
#define END_FILL "#e6e6e6"
#define LINK_COLOUR "#1f4e79"
#define FAINT_COLOUR "#8c8c8c"

/* With every link drawn, more steps would be slow to lay out and hopeless to read. */
enum { NEWEST_STEPS_SHOWN = 30 };
enum { CAPTION_EMS = 45, CELL_EMS = 15 };

typedef struct {
    const RepairView *view;
    const PartialPlan *plan;
    Agraph_t *graph;
    Agnode_t **nodes; /* By step; NULL if left out. */
} Picture;

static gboolean is_part_of(const PartialPlan *plan, Flaw flaw, int step)
{
    if (flaw.kind == FLAW_OPEN)
        return plan->needs.at[flaw.need].step == step;
    const Link *link = &plan->links.at[flaw.link];
    return step == flaw.step || step == link->from || step == link->to;
}

static gboolean is_shown(const RepairView *view, int step)
{
    return step < FIRST_STEP || step >= view->plan->steps.count - NEWEST_STEPS_SHOWN ||
           is_part_of(view->plan, view->flaws[0].flaw, step);
}

static gboolean is_picked(const RepairView *view, int need)
{
    Flaw flaw = view->flaws[0].flaw;
    return need == (flaw.kind == FLAW_OPEN ? flaw.need : view->plan->links.at[flaw.link].need);
}

static void append_need(GString *markup, const RepairView *view, int index)
{
    const Need *need = &view->plan->needs.at[index];
    gboolean open = need->closed_by < 0;
    g_autofree char *fact = task_describe_literal(view->plan->task, need->literal, WORDING_PLAIN);
    g_string_append_printf(markup,
                           "<tr><td port=\"n%d\" align=\"left\" balign=\"left\" bgcolor=\"%s\">%s",
                           index, is_picked(view, index) ? PICKED_FILL : "white",
                           open ? "<font color=\"" FLAW_COLOUR "\"><b>open: " : "");
    graphviz_append_wrapped(markup, fact, CELL_EMS);
    g_string_append_printf(markup, "%s</td></tr>", open ? "</b></font>" : "");
}

static Agnode_t *draw_step(const Picture *picture, int step)
{
    g_autofree char *name = describe_step(picture->plan, step);
    g_autoptr(GString) markup = g_string_new(NULL);
    g_string_printf(markup,
                    "<table border=\"0\" cellborder=\"1\" cellspacing=\"0\" cellpadding=\"4\" "
                    "color=\"" FAINT_COLOUR "\"><tr><td port=\"step\" bgcolor=\"%s\"><b>",
                    step < FIRST_STEP ? END_FILL : STEP_FILL);
    graphviz_append_wrapped(markup, name, CELL_EMS);
    g_string_append(markup, "</b></td></tr>");
    for (int need = 0; need < picture->plan->needs.count; need++)
        if (picture->plan->needs.at[need].step == step)
            append_need(markup, picture->view, need);
    g_string_append(markup, "</table>");
    Agnode_t *node = graphviz_node(picture->graph, "s%d", step);
    graphviz_set_markup(node, "label", markup->str);
    return node;
}

/* From a step to a need of another, or with `need` -1 to that step itself. */
static void draw_edge(const Picture *picture, int from, int to, int need, const char *style,
                      const char *colour)
{
    if (!picture->nodes[from] || !picture->nodes[to])
        return;
    g_autofree char *port = need < 0 ? g_strdup("step:w") : g_strdup_printf("n%d:w", need);
    graphviz_set(graphviz_edge(picture->graph, picture->nodes[from], picture->nodes[to]),
                 "tailport", "step:e", "headport", port, "style", style, "color", colour, NULL);
}

static gboolean is_linked(const PartialPlan *plan, int from, int to)
{
    for (int i = 0; i < plan->links.count; i++)
        if (plan->links.at[i].from == from && plan->links.at[i].to == to)
            return TRUE;
    return FALSE;
}

static void draw_order(const Picture *picture)
{
    const PartialPlan *plan = picture->plan;
    for (int i = 0; i < plan->links.count; i++) {
        const Link *link = &plan->links.at[i];
        draw_edge(picture, link->from, link->to, link->need, "solid", LINK_COLOUR);
    }
    for (int from = 0; from < plan->steps.count; from++)
        for (int to = 0; picture->nodes[from] && to < plan->steps.count; to++)
            if (picture->nodes[to] && directly_precedes(plan, from, to) &&
                !is_linked(plan, from, to))
                draw_edge(picture, from, to, -1, "dashed", FAINT_COLOUR);
}

static void draw_threat(const Picture *picture, Flaw flaw, gboolean picked)
{
    const Link *link = &picture->plan->links.at[flaw.link];
    Agnode_t *threat = picture->nodes[flaw.step];
    if (!threat || !picture->nodes[link->to])
        return;
    g_autofree char *port = g_strdup_printf("n%d", link->need);
    graphviz_set(graphviz_edge(picture->graph, threat, picture->nodes[link->to]), "tailport",
                 "step", "headport", port, "style", "dotted", "color", FLAW_COLOUR, "penwidth",
                 picked ? "3" : "1.5", "arrowhead", "tee", "arrowsize", "1", "constraint", "false",
                 "label", "threatens", "fontcolor", FLAW_COLOUR, "fontsize", "11", NULL);
}

static void add_caption_row(GString *caption, const char *heading, const char *text)
{
    g_string_append_printf(caption,
                           "<tr><td align=\"left\" valign=\"top\"><b>%s:</b></td>"
                           "<td align=\"left\" balign=\"left\">",
                           heading);
    graphviz_append_wrapped(caption, text, CAPTION_EMS);
    g_string_append(caption, "</td></tr>");
}

static void draw_caption(const Picture *picture, int left_out)
{
    g_autofree char *number = g_strdup_printf("Repair %" G_GUINT64_FORMAT, picture->view->number);
    g_autofree char *flaw = describe_flaw(picture->plan, picture->view->flaws[0].flaw);
    g_autofree char *taken = describe_taken(picture->view);
    g_autoptr(GString) caption = g_string_new("<table border=\"0\" cellspacing=\"0\">");
    add_caption_row(caption, number, flaw);
    add_caption_row(caption, taken ? "Next" : "Dead end", taken ? taken : "nothing repairs it");
    g_string_append(caption, "<tr><td colspan=\"2\" align=\"left\" valign=\"top\" height=\"30\">"
                             "<font point-size=\"10\" color=\"#595959\">");
    if (left_out)
        g_string_append_printf(caption, "%d older steps are left out. ", left_out);
    g_string_append(caption, "Solid: causal link. Dashed: ordering. Dotted: threat. Shaded fact: "
                             "the flaw in hand.</font></td></tr></table>");
    graphviz_set_markup(picture->graph, "label", caption->str);
}

GBytes *hasse_stepper_render(const HasseStepper *stepper, HasseFormat format, GError **error)
{
    if (format < HASSE_FORMAT_DOT || format > HASSE_FORMAT_PDF) {
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE,
                    "a partial plan is drawn as dot, svg, png or pdf");
        return NULL;
    }
    const RepairView *view = stepper_view(stepper);
    g_autoptr(Agraph_t) graph = graphviz_open("partial plan");
    g_autofree Agnode_t **nodes = g_new0(Agnode_t *, (gsize)view->plan->steps.count);
    Picture picture = {view, view->plan, graph, nodes};
    graphviz_set(graph, "rankdir", "LR", "labelloc", "t", "labeljust", "l", "pad", "0.2", "nodesep",
                 "0.4", "ranksep", "0.6", "fontsize", "13", NULL);
    graphviz_set_defaults(graph, AGNODE, "shape", "plain", "fontsize", "11", NULL);
    graphviz_set_defaults(graph, AGEDGE, "arrowsize", "0.7", NULL);
    int left_out = 0;
    for (int step = 0; step < view->plan->steps.count; step++) {
        nodes[step] = is_shown(view, step) ? draw_step(&picture, step) : NULL;
        left_out += !nodes[step];
    }
    draw_order(&picture);
    for (int i = 0; i < view->flaw_count; i++)
        if (view->flaws[i].flaw.kind != FLAW_OPEN)
            draw_threat(&picture, view->flaws[i].flaw, i == 0);
    draw_caption(&picture, left_out);
    return graphviz_render(graph, GRAPHVIZ_DOT, format, error);
}
