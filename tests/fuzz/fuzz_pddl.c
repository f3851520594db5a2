/* Reads a domain and a problem from one text. What is accepted is then linted, ground, and used to
 * validate a plan. */
#include "fuzz.h"
#include "pddl/lint.h"
#include "task/task.h"

enum { MAX_STEPS = 6, MEBIBYTES = 1500 };

/* One unordered step for each of the first actions, on the first objects that fit. */
static void validate_some_plan(const Model *model, HasseLimits *limits)
{
    g_autoptr(HassePlan) plan = plan_new(model);
    for (int schema = 0; schema < MIN(model->schemas.count, MAX_STEPS); schema++) {
        const Scope *scope = &model->schemas.at[schema].scope;
        g_auto(IntVec) arguments = {0};
        for (int i = 0; i < scope->parameter_count; i++) {
            Span objects = model->types.at[scope->variables[i].type].objects;
            if (objects.count)
                vec_push(&arguments, objects.at[i % objects.count]);
        }
        if (arguments.count == scope->parameter_count)
            plan_add_step(plan, schema, arguments.at);
    }
    plan_seal(plan);
    check_verdict(plan, limits);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(HasseDiagnostics) diagnostics = hasse_diagnostics_new();
    g_autoptr(GError) error = NULL;
    HasseSource source = {"fuzz.pddl", (const char *)data, size};
    g_autoptr(HasseModel) model = hasse_model_read(&source, 1, NULL, diagnostics, &error);
    if (model)
        model_lint(model, diagnostics);
    check_messages(diagnostics, !model, error);
    if (!model || !hasse_model_has_problem(model))
        return 0;
    g_autoptr(HasseLimits) limits = hasse_limits_new();
    hasse_limits_set_time(limits, 0.2);
    hasse_limits_set_memory(limits, MEBIBYTES);
    validate_some_plan(model, limits);
    Budget budget = budget_start(limits);
    task_free(task_ground(model, size % 2 ? GROUND_RELEVANT : GROUND_AS_WRITTEN, &budget, NULL));
    return 0;
}
