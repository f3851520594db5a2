/* What is not a plan, as text: why there is none, and the sizes of a model. */
#include "explain/phrases.h"
#include "format/writers.h"

static void write_list(GString *out, const char *heading, const GPtrArray *lines)
{
    if (!lines || !lines->len)
        return;
    g_string_append_printf(out, "\n%s\n", heading);
    for (guint i = 0; i < lines->len; i++)
        g_string_append_printf(out, "  %s\n", (const char *)lines->pdata[i]);
}

GBytes *write_verdict_text(const HasseResult *result)
{
    GString *out = g_string_new(result->status == HASSE_UNSOLVABLE ? "No plan" : "No verdict");
    g_string_append_printf(out, ": %s.\n", result->reason);
    if (result->model->relaxation)
        g_string_append_printf(out, "This is for a relaxed task (%s).\n",
                               result->model->relaxation);
    write_list(out, "Why:", result->causes);
    write_list(out, "The goals in conflict, in PDDL:", result->conflict);
    if (result->suggestion)
        g_string_append_printf(out, "\nA change that gives a plan, checked by planning:\n  %s\n",
                               result->suggestion);
    return g_string_free_to_bytes(out);
}

static void write_size(GString *out, int count, const char *noun, const char *then)
{
    say_count(out, count, noun);
    g_string_append(out, then);
}

GBytes *write_sizes_text(const HasseSizes *sizes)
{
    GString *out = g_string_new("Model: ");
    write_size(out, sizes->types, "type", ", ");
    write_size(out, sizes->predicates, "predicate", ", ");
    write_size(out, sizes->actions, "action", ", ");
    write_size(out, sizes->objects, "object", "\n");
    if (sizes->ground_actions >= 0) {
        write_size(g_string_append(out, "Reachable: "), sizes->ground_facts, "ground fact", ", ");
        write_size(out, sizes->ground_actions, "ground action", "\n");
    }
    return g_string_free_to_bytes(out);
}
