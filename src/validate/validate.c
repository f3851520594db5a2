/* Checks a plan in every order that it allows.
 *
 * The check reads only the model and the plan's steps and orderings, so it shares no mistake with
 * the grounder or the search. The steps are instantiated (instance.c) and run in one order, which
 * settles a sequence. For a partial order, proof.c then finds what holds in all orders; that is
 * exact for STRIPS, and enough for any plan whose needs are protected by causal links. What it
 * leaves in doubt, refute.c settles by search, within a bound.
 */
#include "validate/refute.h"
#include "validate/report.h"

/* What is wrong with a step in any state, or NULL. */
static char *find_fault(const Model *model, const PlanStep *step)
{
    const Scope *scope = &model->schemas.at[step->schema].scope;
    for (int i = 0; i < scope->parameter_count; i++) {
        const Type *type = &model->types.at[scope->variables[i].type];
        if (!bitset_has(type->members, step->arguments[i]))
            return g_strdup_printf("gives %s for %s, which must be of type %s",
                                   model->objects.at[step->arguments[i]].name.spelling,
                                   scope->variables[i].name.spelling, type->name.spelling);
    }
    double cost;
    if (!model_step_cost(model, step->schema, step->arguments, &cost))
        return g_strdup("has a cost that the problem gives no value");
    return NULL;
}

static char *check_form(const Plan *plan)
{
    if (plan->order.count < plan->steps.count)
        return report_cycle(plan);
    for (int step = 1; step <= plan->steps.count; step++) {
        g_autofree char *fault = find_fault(plan->model, plan_step(plan, step));
        if (fault)
            return report_bad_step(plan, step, fault);
    }
    return NULL;
}

/* Leaves in `order` what settle_doubts does. */
static HasseVerdict check_orders(Instance *instance, IntVec *order)
{
    if (instance_execute(instance, instance->order) >= 0) {
        int_vec_assign(order, instance->order);
        return HASSE_INVALID;
    }
    if (instance->plan->depth == instance->plan->steps.count)
        return HASSE_VALID;
    g_auto(Proof) proof;
    proof_init(&proof, instance);
    return settle_doubts(&proof, order);
}

static HasseVerdict check_steps(const Plan *plan, Budget *budget, char **report)
{
    g_auto(Instance) instance;
    g_auto(IntVec) order = {0};
    if (!instance_init(&instance, plan, budget))
        return HASSE_UNDECIDED;
    HasseVerdict verdict = check_orders(&instance, &order);
    if (budget->stopped)
        return HASSE_UNDECIDED;
    *report = verdict == HASSE_VALID     ? report_valid(plan)
              : verdict == HASSE_INVALID ? report_failure(&instance, span_of(&order))
                                         : report_doubt(plan, order.at[0]);
    return verdict;
}

HasseVerdict hasse_plan_validate(const Plan *plan, HasseLimits *limits, char **report)
{
    Budget budget = budget_start(limits);
    budget_enter(&budget, "validating");
    g_autofree char *text = check_form(plan);
    HasseVerdict verdict = text ? HASSE_INVALID : check_steps(plan, &budget, &text);
    if (budget.stopped) {
        g_autofree char *reason = budget_stop_reason(&budget);
        g_free(text);
        text = g_strdup_printf("No verdict: %s.\n", reason);
        verdict = HASSE_UNDECIDED;
    }
    if (report)
        *report = g_steal_pointer(&text);
    return verdict;
}
