/* The commands that build a plan by flaw repair: plan and relax. */
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/job.h"
#include "cli/tracing.h"
#include "cli/watchdog.h"

static GBytes *render_result(Job *job, HasseFormat format, GError **error)
{
    /* That the given plan is invalid says nothing of the task. */
    if (job->plan && hasse_result_status(job->result) == HASSE_UNSOLVABLE)
        return hasse_verdict_render(job->plan, HASSE_INVALID, hasse_result_reason(job->result),
                                    format);
    /* The limits are left to the watchdog, whose grace lets a small picture finish. */
    return hasse_result_render(job->result, format, job->request->options, NULL, error);
}

static ExitCode write_result(Job *job, GError **error)
{
    if (job->request->stats) {
        g_autofree char *statistics = hasse_result_statistics(job->result);
        console_print(statistics);
    }
    job_forgive_limits(job);
    job_guard(job, "writing");
    HasseStatus status = hasse_result_status(job->result);
    if (status == HASSE_SOLVED)
        return job_write(job, render_result, EXIT_YES, error);
    return job_write_failure(job, render_result,
                             status == HASSE_UNSOLVABLE ? EXIT_NO : EXIT_NO_VERDICT, error);
}

static ExitCode search(Job *job, GError **error)
{
    const Request *request = job->request;
    job_guard(job, "searching");
    /* What a search reports of itself is wanted even without a plan. */
    if (request->stats || request->trace || request->frames || request->stepping)
        watchdog_release();
    else
        watchdog_release_at_plan();
    job->result = traced_search(job, error);
    watchdog_release();
    if (!job->result)
        return EXIT_BAD_INPUT;
    if (!job->plan && hasse_result_status(job->result) == HASSE_UNSOLVABLE)
        hasse_result_diagnose(job->result, job->limits);
    return write_result(job, error);
}

const Command plan_command = {
    .name = "plan",
    .operands = "DOMAIN PROBLEM",
    .summary = "Find a partial-order plan",
    .example = "domain.pddl problem.pddl -o plan.svg -o plan.json",
    .groups = "search picture trace format",
    .featured = "engine optimal improve threads output format time-limit memory-limit verbose step",
    .formats = PLAN_FORMATS,
    .needs_problem = TRUE,
    .run = search,
};

const Command relax_command = {
    .name = "relax",
    .operands = "DOMAIN PROBLEM PLAN",
    .summary = "Turn any planner's sequence into a least-commitment partial order",
    .example = "domain.pddl problem.pddl sas_plan --drop-steps -o plan.html",
    .groups = "relax picture trace format improve threads",
    .featured = "drop-steps change-steps improve output format time-limit verbose step",
    .formats = PLAN_FORMATS,
    .needs_problem = TRUE,
    .reads_plan = TRUE,
    .run = search,
};
