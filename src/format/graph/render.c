#include "base/options.h"
#include "format/graph/view.h"

static GBytes *write_view(GraphView *view, HasseFormat format, GError **error)
{
    if (format == HASSE_FORMAT_JSON)
        return write_graph_json(view);
    view->wording = WORDING_PLAIN;
    return format == HASSE_FORMAT_TEXT ? write_graph_text(view) : draw_graph(view, format, error);
}

GBytes *hasse_graph_render(const HasseModel *model, HasseFormat format, const HasseOptions *options,
                           HasseLimits *limits, GError **error)
{
    if (format == HASSE_FORMAT_PLAN || format == HASSE_FORMAT_HTML) {
        g_set_error_literal(error, HASSE_ERROR, HASSE_ERROR_USAGE,
                            "a planning graph is written as text, json, dot, svg, png or pdf");
        return NULL;
    }
    Budget budget = budget_start(limits);
    g_autoptr(Task) task = task_ground(model, GROUND_AS_WRITTEN, &budget, error);
    if (!task)
        return NULL;
    budget_enter(&budget, "building the planning graph");
    g_autoptr(GraphView) view = graph_view_new(task, options_or_defaults(options)->serial, &budget);
    g_autoptr(GBytes) bytes = budget.stopped ? NULL : write_view(view, format, error);
    if (bytes && !budget.stopped)
        return g_steal_pointer(&bytes);
    if (budget.stopped && !(error && *error))
        budget_fail(&budget, error);
    return NULL;
}
