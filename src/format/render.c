/* The public rendering functions: they choose the writer for a format. */
#include "base/options.h"
#include "format/picture.h"
#include "format/writers.h"

typedef struct {
    const char *name;
    HasseFormat format;
} FormatName;

static const FormatName format_names[] = {
    {"text", HASSE_FORMAT_TEXT}, {"txt", HASSE_FORMAT_TEXT}, {"plan", HASSE_FORMAT_PLAN},
    {"json", HASSE_FORMAT_JSON}, {"dot", HASSE_FORMAT_DOT},  {"svg", HASSE_FORMAT_SVG},
    {"png", HASSE_FORMAT_PNG},   {"pdf", HASSE_FORMAT_PDF},  {"html", HASSE_FORMAT_HTML},
};

gboolean hasse_format_from_name(const char *name, HasseFormat *format, GError **error)
{
    const FormatName *row = OPTIONS_CHOOSE("format", name, format_names, error);
    if (row)
        *format = row->format;
    return row != NULL;
}

static GBytes *draw_plan(const Plan *plan, HasseFormat format, const HasseOptions *options,
                         HasseLimits *limits, GError **error)
{
    Budget budget = budget_start(limits);
    budget_enter(&budget, "drawing");
    g_autoptr(Rationale) rationale = rationale_new(plan);
    g_autoptr(Diagram) diagram = diagram_new(rationale, options, error);
    g_autoptr(GBytes) picture = diagram ? picture_render(diagram, format, &budget, error) : NULL;
    if (picture && format == HASSE_FORMAT_HTML)
        return write_page(diagram, picture);
    return g_steal_pointer(&picture);
}

GBytes *hasse_plan_render(const Plan *plan, HasseFormat format, const HasseOptions *options,
                          HasseLimits *limits, GError **error)
{
    if (!check_acyclic(plan, error))
        return NULL;
    if (format == HASSE_FORMAT_PLAN)
        return write_sequence(plan);
    if (format == HASSE_FORMAT_JSON)
        return write_plan_json(plan);
    if (format == HASSE_FORMAT_TEXT)
        return write_plan_text(plan);
    return draw_plan(plan, format, options_or_defaults(options), limits, error);
}

GBytes *hasse_result_render(const HasseResult *result, HasseFormat format,
                            const HasseOptions *options, HasseLimits *limits, GError **error)
{
    if (result->status == HASSE_SOLVED)
        return hasse_plan_render(result->plan, format, options, limits, error);
    return format == HASSE_FORMAT_JSON ? write_verdict_json(result) : write_verdict_text(result);
}

GBytes *hasse_sizes_render(const HasseSizes *sizes, const HasseDiagnostics *diagnostics,
                           HasseFormat format, GError **error)
{
    if (format == HASSE_FORMAT_JSON)
        return write_sizes_json(sizes, diagnostics);
    if (format == HASSE_FORMAT_TEXT)
        return write_sizes_text(sizes);
    g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE,
                "the sizes of a model are written as text or json");
    return NULL;
}
