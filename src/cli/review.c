/* The commands that examine a given plan: validate, show and explain. Each checks it first. */
#include "cli/commands.h"
#include "cli/job.h"

#include <string.h>

static ExitCode check_plan(Job *job)
{
    static const ExitCode codes[] = {
        [HASSE_VALID] = EXIT_YES, [HASSE_INVALID] = EXIT_NO, [HASSE_UNDECIDED] = EXIT_NO_VERDICT};
    job_guard(job, "validating");
    job->verdict = hasse_plan_validate(job->plan, job->limits, &job->text);
    job_guard(job, "writing");
    return codes[job->verdict];
}

static GBytes *render_verdict(Job *job, HasseFormat format, G_GNUC_UNUSED GError **error)
{
    return hasse_verdict_render(job->plan, job->verdict, job->text, format);
}

static ExitCode validate(Job *job, GError **error)
{
    return job_write(job, render_verdict, check_plan(job), error);
}

static GBytes *render_plan(Job *job, HasseFormat format, GError **error)
{
    return hasse_plan_render(job->plan, format, job->request->options, job->limits, error);
}

static ExitCode write_if_valid(Job *job, Renderer render, GError **error)
{
    ExitCode code = check_plan(job);
    if (code != EXIT_YES)
        return job_write_failure(job, render_verdict, code, error);
    hasse_plan_find_links(job->plan, job->limits);
    return job_write(job, render, code, error);
}

static ExitCode show(Job *job, GError **error)
{
    return write_if_valid(job, render_plan, error);
}

static gboolean parse_step(const char *text, int *step)
{
    gint64 number = 0;
    gboolean parsed = g_ascii_string_to_signed(text, 10, 0, G_MAXINT, &number, NULL);
    *step = (int)number;
    return parsed;
}

static char *explain_step(const HassePlan *plan, const char *text, GError **error)
{
    int step = 0;
    if (parse_step(text, &step))
        return hasse_plan_explain_step(plan, step, error);
    usage_error(error, "--step takes the number of a step, not '%s'", text);
    return NULL;
}

static char *explain_order(const HassePlan *plan, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ",", 2);
    int first = 0;
    int second = 0;
    if (g_strv_length(parts) == 2 && parse_step(g_strstrip(parts[0]), &first) &&
        parse_step(g_strstrip(parts[1]), &second))
        return hasse_plan_explain_order(plan, first, second, error);
    usage_error(error, "--order takes the numbers of two steps, such as 1,3, not '%s'", text);
    return NULL;
}

static GBytes *render_answer(Job *job, G_GNUC_UNUSED HasseFormat format, GError **error)
{
    const Request *request = job->request;
    char *answer = request->step ? explain_step(job->plan, request->step, error)
                                 : explain_order(job->plan, request->order, error);
    return answer ? g_bytes_new_take(answer, strlen(answer)) : NULL;
}

static ExitCode explain(Job *job, GError **error)
{
    if (!job->request->step == !job->request->order) {
        usage_error(error, "explain takes one question: --step N or --order A,B");
        return EXIT_BAD_INPUT;
    }
    return write_if_valid(job, render_answer, error);
}

const Command validate_command = {
    .name = "validate",
    .operands = "DOMAIN PROBLEM PLAN",
    .summary = "Check a sequence, or a partial order in every order that it allows",
    .example = "domain.pddl problem.pddl plan.json",
    .groups = "format",
    .featured = "output format time-limit memory-limit quiet",
    .formats = "text json",
    .needs_problem = TRUE,
    .reads_plan = TRUE,
    .run = validate,
};

const Command show_command = {
    .name = "show",
    .operands = "DOMAIN PROBLEM PLAN.json",
    .summary = "Check a saved plan and write it in other formats",
    .example = "domain.pddl problem.pddl plan.json --lanes crew -o plan.pdf",
    .groups = "picture format",
    .featured = "all-links direction lanes output format",
    .formats = PLAN_FORMATS,
    .needs_problem = TRUE,
    .reads_plan = TRUE,
    .run = show,
};

const Command explain_command = {
    .name = "explain",
    .operands = "DOMAIN PROBLEM PLAN.json",
    .summary = "Say why a step is there, or why one step must precede another",
    .example = "domain.pddl problem.pddl plan.json --order 1,3",
    .groups = "explain",
    .featured = "step order",
    .needs_problem = TRUE,
    .reads_plan = TRUE,
    .run = explain,
};
