#include "solve/result.h"

#include "base/budget.h"

HasseResult *result_new(const Model *model)
{
    HasseResult *result = g_new0(HasseResult, 1);
    result->model = model;
    result->status = HASSE_UNKNOWN;
    result->conflict = g_ptr_array_new_with_free_func(g_free);
    result->causes = g_ptr_array_new_with_free_func(g_free);
    result->phase_start = g_get_monotonic_time();
    return result;
}

void hasse_result_free(HasseResult *result)
{
    if (!result)
        return;
    hasse_plan_free(result->plan);
    g_free(result->reason);
    g_ptr_array_unref(result->conflict);
    g_ptr_array_unref(result->causes);
    g_free(result->suggestion);
    vec_clear(&result->phases);
    g_free(result);
}

void result_conclude(HasseResult *result, HasseStatus status, char *reason)
{
    result->status = status;
    g_free(result->reason);
    result->reason = reason;
}

Phase *result_end_phase(HasseResult *result, const char *name)
{
    gint64 now = g_get_monotonic_time();
    double seconds = (double)(now - result->phase_start) / G_USEC_PER_SEC;
    result->phase_start = now;
    vec_push(&result->phases, (Phase){name, seconds, resident_memory(), 0, 0, 0});
    return &vec_last(&result->phases);
}

HasseStatus hasse_result_status(const HasseResult *result)
{
    return result->status;
}

const HassePlan *hasse_result_plan(const HasseResult *result)
{
    return result->plan;
}

const char *hasse_result_reason(const HasseResult *result)
{
    return result->reason;
}

static void append_phase(GString *table, const Phase *phase)
{
    char seconds[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(table, "%-16s %9s %7zu", phase->name,
                           g_ascii_formatd(seconds, sizeof seconds, "%.4f", phase->seconds),
                           phase->memory >> 20);
    if (phase->nodes || phase->repairs || phase->dead_ends)
        g_string_append_printf(table, " %11lld %11lld %11lld", (long long)phase->nodes,
                               (long long)phase->repairs, (long long)phase->dead_ends);
    g_string_append_c(table, '\n');
}

char *hasse_result_statistics(const HasseResult *result)
{
    GString *table = g_string_new(NULL);
    g_string_append_printf(table, "%-16s %9s %7s %11s %11s %11s\n", "phase", "seconds", "MiB",
                           "nodes", "repairs", "dead ends");
    for (int i = 0; i < result->phases.count; i++)
        append_phase(table, &result->phases.at[i]);
    return g_string_free(table, FALSE);
}
