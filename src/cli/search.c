/* The commands that build a plan by flaw repair: plan and relax. */
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/run.h"
#include "cli/tracing.h"
#include "cli/watchdog.h"

static GBytes *render_result(Run *run, HasseFormat format, GError **error)
{
    /* Without limits: those of the run may be spent, and the best plan so far is still wanted. */
    return hasse_result_render(run->result, format, run->request->options, NULL, error);
}

static ExitCode write_result(Run *run, GError **error)
{
    if (run->request->stats) {
        g_autofree char *statistics = hasse_result_statistics(run->result);
        console_print(statistics);
    }
    watchdog_forgive();
    run_guard(run, "writing");
    HasseStatus status = hasse_result_status(run->result);
    if (status == HASSE_SOLVED)
        return run_write(run, render_result, EXIT_YES, error);
    return run_write_failure(run, render_result,
                             status == HASSE_UNSOLVABLE ? EXIT_NO : EXIT_NO_VERDICT, error);
}

static ExitCode search(Run *run, GError **error)
{
    run_guard(run, "searching");
    watchdog_release();
    run->result = traced_search(run, error);
    if (!run->result)
        return EXIT_BAD_INPUT;
    if (!run->plan && hasse_result_status(run->result) == HASSE_UNSOLVABLE)
        hasse_result_diagnose(run->result, run->limits);
    return write_result(run, error);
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
