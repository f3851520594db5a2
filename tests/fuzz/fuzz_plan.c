/* Reads a plan for a fixed task and validates it. What is written of it as JSON must read back. */
#include "format/writers.h"
#include "fuzz.h"

static const Model *the_model(void)
{
    static Model *model;
    if (!model)
        model =
            hasse_model_read(&(HasseSource){.name = "tests/plans/task.pddl"}, 1, NULL, NULL, NULL);
    g_assert_nonnull(model);
    return model;
}

static void check_round_trip(const Plan *plan)
{
    g_autoptr(GBytes) written = write_plan_json(plan);
    HasseSource source = {"written.json", g_bytes_get_data(written, NULL),
                          g_bytes_get_size(written)};
    g_autoptr(HasseDiagnostics) diagnostics = hasse_diagnostics_new();
    g_autoptr(HassePlan) again = hasse_plan_read(plan->model, &source, diagnostics, NULL);
    g_assert_cmpint(hasse_diagnostics_count(diagnostics), ==, 0);
    g_autoptr(GBytes) rewritten = write_plan_json(again);
    g_assert_true(g_bytes_equal(written, rewritten));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(HasseDiagnostics) diagnostics = hasse_diagnostics_new();
    g_autoptr(GError) error = NULL;
    HasseSource source = {"fuzz.plan", (const char *)data, size};
    g_autoptr(HassePlan) plan = hasse_plan_read(the_model(), &source, diagnostics, &error);
    check_messages(diagnostics, !plan, error);
    if (plan)
        check_verdict(plan, NULL);
    if (plan && plan->ancestors)
        check_round_trip(plan);
    return 0;
}
