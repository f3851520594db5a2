/* Plans, verdicts and sizes as text. */
#include "format/writers.h"

GBytes *write_sequence(const Plan *plan)
{
    GString *out = g_string_new(NULL);
    FOR_EACH (step, plan->order) {
        g_autofree char *text = plan_describe_step(plan, step, WORDING_CANONICAL);
        g_string_append_printf(out, "%s\n", text);
    }
    char cost[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(out, "; cost: %s\n",
                           g_ascii_formatd(cost, sizeof cost, "%.15g", plan->cost));
    return g_string_free_to_bytes(out);
}

GBytes *write_plan_text(const Plan *plan)
{
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "%d steps, found by %s\n", plan->steps.count, plan->found_by);
    FOR_EACH (step, plan->order) {
        g_autofree char *text = plan_describe_step(plan, step, WORDING_PLAIN);
        g_string_append_printf(out, "%d. %s\n", step, text);
    }
    return g_string_free_to_bytes(out);
}

GBytes *write_verdict_text(const HasseResult *result)
{
    GString *out = g_string_new(result->status == HASSE_UNSOLVABLE ? "No plan" : "No verdict");
    g_string_append_printf(out, ": %s.\n", result->reason);
    return g_string_free_to_bytes(out);
}

GBytes *write_sizes_text(const HasseSizes *sizes)
{
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "%d types, %d predicates, %d actions, %d objects\n", sizes->types,
                           sizes->predicates, sizes->actions, sizes->objects);
    return g_string_free_to_bytes(out);
}
