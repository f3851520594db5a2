/* The two ways to a plan: search for steps, or take the user's. Both then improve and deliver. */
#include "solve/solve.h"

#include "base/random.h"
#include "plan/finish.h"
#include "solve/run.h"

Proposal proposal_of(const Outcome *outcome)
{
    Proposal proposal = {.found_by = outcome->engine};
    int_vec_assign(&proposal.sequence, outcome->result.sequence);
    if (outcome->result.plan)
        proposal.plan = plan_from_partial(outcome->result.plan);
    return proposal;
}

void proposal_clear(Proposal *proposal)
{
    hasse_plan_free(proposal->plan);
    vec_clear(&proposal->sequence);
    *proposal = (Proposal){0};
}

void run_clear(Run *run)
{
    g_clear_pointer(&run->mutexes, mutexes_free);
    g_clear_pointer(&run->tracer, tracer_free);
    hasse_result_free(run->result);
    proposal_clear(&run->first);
    proposal_clear(&run->second);
}

static Run run_start(const Model *model, const HasseOptions *options, Budget *budget)
{
    options = options_or_defaults(options);
    return (Run){.options = options,
                 .budget = budget,
                 .tracer = tracer_new(options),
                 .result = result_new(model)};
}

/* NULL without an error if a limit ends the run. */
static Task *ground(Run *run, Grounding grounding, GError **error)
{
    g_autoptr(GError) failure = NULL;
    Task *task = task_ground(run->result->model, grounding, run->budget, &failure);
    result_end_phase(run->result, "grounding");
    run->task = task;
    if (g_error_matches(failure, HASSE_ERROR, HASSE_ERROR_LIMIT))
        result_conclude(run->result, HASSE_UNKNOWN, g_strdup(failure->message));
    else if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return task;
}

/* The result if the run has been concluded; NULL if it ended in an error. */
static HasseResult *concluded(Run *run)
{
    return run->result->reason ? g_steal_pointer(&run->result) : NULL;
}

HasseResult *hasse_solve(const Model *model, const HasseOptions *options, HasseLimits *limits,
                         GError **error)
{
    if (!hasse_model_has_problem(model)) {
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE, "planning needs a problem as well");
        return NULL;
    }
    Budget budget = budget_start(limits);
    g_autoptr(Task) task = NULL;
    g_auto(Run) run = run_start(model, options, &budget);
    if (!run_check_engine(run.options, error))
        return NULL;
    run.improves = run_is_auto(run.options);
    task = ground(&run, GROUND_RELEVANT, error);
    if (!task || !run_search(&run, G_MAXINT64, error) || !run.first.found_by)
        return concluded(&run);
    if (run.improves)
        run_improve(&run);
    if (run.options->improve > 0)
        run_improve_for(&run, run.options->improve);
    return run_deliver(&run, GUIDE_NEEDED_STEPS, error) ? g_steal_pointer(&run.result) : NULL;
}

HasseStatus solve_within(const Task *task, gint64 work_limit, Budget *budget)
{
    g_auto(Run) run = run_start(task->model, NULL, budget);
    run.task = task;
    run_search(&run, work_limit, NULL);
    return run.first.found_by ? HASSE_SOLVED : run.result->status;
}

static guint64 step_hash(const Model *model, int schema, const int *arguments)
{
    guint64 hash = (guint64)schema;
    for (int i = 0; i < model->schemas.at[schema].scope.parameter_count; i++)
        hash = random_mix(hash + 1) ^ (guint64)arguments[i];
    return hash;
}

static gboolean is_step(const Task *task, const Action *action, const PlanStep *step)
{
    int count = task->model->schemas.at[step->schema].scope.parameter_count;
    return action->schema == step->schema &&
           (!count || memcmp(action->arguments, step->arguments, sizeof(int) * (gsize)count) == 0);
}

/* Every step of a valid plan is reachable, so the task as written has an action for it. */
static void adopt_steps(Run *run, const Plan *plan)
{
    const Task *task = run->task;
    guint buckets = 2 * (guint)plan->order.count + 1;
    g_auto(Arena) arena = {0};
    g_auto(IntVec) pairs = {0};
    for (int i = 0; i < plan->order.count; i++) {
        const PlanStep *step = plan_step(plan, plan->order.at[i]);
        vec_push(&pairs, (int)(step_hash(task->model, step->schema, step->arguments) % buckets));
        vec_push(&pairs, i);
        vec_push(&run->first.sequence, -1);
    }
    const Span *positions = spans_by_key(&arena, (int)buckets, span_of(&pairs));
    for (int i = 0; i < task->action_count; i++) {
        const Action *action = &task->actions[i];
        guint64 hash = step_hash(task->model, action->schema, action->arguments);
        FOR_EACH (position, positions[hash % buckets])
            if (is_step(task, action, plan_step(plan, plan->order.at[position])))
                run->first.sequence.at[position] = i;
    }
    run->first.found_by = "user";
    run->work = run->budget->work;
}

static gboolean check_users_plan(Run *run, const Plan *plan)
{
    char *report = NULL;
    HasseVerdict verdict = hasse_plan_validate(plan, run->budget->limits, &report);
    result_end_phase(run->result, "validation");
    if (verdict == HASSE_VALID)
        g_free(report);
    else
        result_conclude(run->result, verdict == HASSE_INVALID ? HASSE_UNSOLVABLE : HASSE_UNKNOWN,
                        report);
    return verdict == HASSE_VALID;
}

HasseResult *hasse_relax(const Plan *plan, const HasseOptions *options, HasseLimits *limits,
                         GError **error)
{
    Budget budget = budget_start(limits);
    g_autoptr(Task) task = NULL;
    g_auto(Run) run = run_start(plan->model, options, &budget);
    if (check_users_plan(&run, plan))
        task = ground(&run, GROUND_AS_WRITTEN, error);
    if (!task)
        return concluded(&run);
    adopt_steps(&run, plan);
    gboolean keep =
        !run.options->drop_steps && !run.options->change_steps && run.options->improve == 0;
    /* The user has the steps already: only a search for better ones has something to lose. */
    if (!keep)
        budget_note_plan(&budget);
    if (run.options->improve > 0)
        run_improve_for(&run, run.options->improve);
    else if (run.options->change_steps)
        run_improve(&run);
    else if (run.options->drop_steps)
        run_drop_steps(&run);
    return run_deliver(&run, keep ? GUIDE_ALL_STEPS : GUIDE_NEEDED_STEPS, error)
               ? g_steal_pointer(&run.result)
               : NULL;
}
