/* From the steps that a search chose to the validated plan. */
#include "solve/run.h"

#include "plan/finish.h"

static Plan *build(Run *run, GuideSteps steps, Tracer *tracer)
{
    /* A limit must not cost a plan that is already found. */
    Budget unlimited = budget_start(NULL);
    g_autoptr(PartialPlan) partial =
        guide_build(run->task, span_of(&run->first.sequence), steps, tracer, &unlimited);
    return plan_from_partial(partial);
}

static gboolean is_better(const Plan *plan, const Plan *other)
{
    return plan->steps.count < other->steps.count || plan->ordered_pairs < other->ordered_pairs;
}

static Plan *build_traced(Run *run, GuideSteps steps)
{
    trace_note(run->tracer,
               "Building the plan from Start and Finish by flaw repair, guided by %d steps that "
               "%s%s chose.",
               run->first.sequence.count, run->first.found_by,
               run->first.changed ? " and then the least-commitment search" : "");
    return build(run, steps, run->tracer);
}

/* The plan-space search's own plan stands, unless rebuilding it does better. */
static Plan *best_plan(Run *run, GuideSteps steps)
{
    if (!run->first.plan)
        return build_traced(run, steps);
    g_autoptr(HassePlan) rebuilt = build(run, steps, NULL);
    if (!is_better(rebuilt, run->first.plan))
        return g_steal_pointer(&run->first.plan);
    return run->tracer ? build_traced(run, steps) : g_steal_pointer(&rebuilt);
}

gboolean run_deliver(Run *run, GuideSteps steps, GError **error)
{
    budget_enter(run->budget, "building the plan");
    g_autoptr(HassePlan) plan = best_plan(run, steps);
    plan->found_by = run->first.found_by;
    plan->improved = run->first.changed;
    plan->optimal = run->optimal;
    result_end_phase(run->result, "flaw repair")->repairs = plan->repairs.count;

    g_autofree char *report = NULL;
    if (hasse_plan_validate(plan, NULL, &report) != HASSE_VALID) {
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_INTERNAL,
                    "the plan that %s found failed the planner's own check, which is a bug: %s",
                    run->first.found_by, report);
        return FALSE;
    }
    result_end_phase(run->result, "validation");
    result_conclude(run->result, HASSE_SOLVED, NULL);
    run->result->plan = g_steal_pointer(&plan);
    return TRUE;
}
