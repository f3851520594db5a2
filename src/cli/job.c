#include "cli/job.h"

#include "cli/console.h"
#include "cli/files.h"
#include "cli/watchdog.h"

static void job_clear(Job *job)
{
    watchdog_watch(NULL);
    console_hide_progress();
    g_free(job->text);
    g_clear_pointer(&job->result, hasse_result_free);
    g_clear_pointer(&job->plan, hasse_plan_free);
    g_clear_pointer(&job->model, hasse_model_free);
    hasse_diagnostics_free(job->diagnostics);
    outputs_clear(&job->outputs);
    hasse_limits_free(job->limits);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

static HasseLimits *watched_limits(const Request *request)
{
    HasseLimits *limits = hasse_limits_new();
    if (!request->quiet && !request->stepping && console_is_terminal())
        hasse_limits_set_progress(limits, console_show_progress, NULL);
    watchdog_watch(limits);
    return limits;
}

static HasseLimits *start_limits(const Request *request)
{
    HasseLimits *limits = watched_limits(request);
    if (request->time_limit >= 0)
        hasse_limits_set_time(limits, request->time_limit);
    if (request->memory_limit)
        hasse_limits_set_memory(limits, (gsize)request->memory_limit);
    hasse_limits_set_phase(limits, "reading");
    watchdog_start();
    return limits;
}

void job_forgive_limits(Job *job)
{
    if (hasse_limits_check(job->limits, NULL))
        return;
    g_autoptr(HasseLimits) spent = job->limits;
    job->limits = watched_limits(job->request);
}

/* Returns whether an error was among them. */
static gboolean show_new_diagnostics(Job *job)
{
    int first = job->diagnostics_shown;
    job->diagnostics_shown = hasse_diagnostics_count(job->diagnostics);
    return console_diagnostics(job->diagnostics, first, job->request->quiet);
}

void job_guard(const Job *job, const char *phase)
{
    watchdog_guard(phase, job->outputs.format == HASSE_FORMAT_JSON);
}

static gboolean relax_model(const Job *job, GError **error)
{
    const GPtrArray *predicates = job->request->ignored_preconditions;
    if (job->request->ignore_deletes)
        hasse_model_ignore_deletes(job->model);
    for (guint i = 0; i < predicates->len; i++)
        if (!hasse_model_ignore_precondition(job->model, predicates->pdata[i], error))
            return FALSE;
    return TRUE;
}

static gboolean read_model(Job *job, GError **error)
{
    const Command *command = job->request->command;
    HasseSource sources[2] = {0};
    int count = (int)job->request->inputs->len - command->reads_plan;
    for (int i = 0; i < count; i++)
        sources[i].name = job->request->inputs->pdata[i];
    job->model = hasse_model_read(sources, count, job->limits, job->diagnostics, error);
    if (!job->model)
        return FALSE;
    if (command->needs_problem && !hasse_model_has_problem(job->model))
        return usage_error(error, "%s takes %s, but %s", command->name, command->operands,
                           command->reads_plan ? "the problem or the plan is missing"
                                               : "the problem is missing");
    return hasse_picture_check(job->model, job->request->options, error) && relax_model(job, error);
}

static gboolean read_plan(Job *job, GError **error)
{
    const GPtrArray *inputs = job->request->inputs;
    HasseSource source = {.name = inputs->pdata[inputs->len - 1]};
    job->plan = hasse_plan_read(job->model, &source, job->diagnostics, error);
    return job->plan != NULL;
}

static gboolean read_inputs(Job *job, GError **error)
{
    job_guard(job, "reading");
    return read_model(job, error) && (!job->request->command->reads_plan || read_plan(job, error));
}

void job_show_diagnostics(Job *job)
{
    show_new_diagnostics(job);
}

ExitCode job_write(Job *job, Renderer render, ExitCode code, GError **error)
{
    return outputs_write(&job->outputs, render, job, error) ? code : EXIT_BAD_INPUT;
}

ExitCode job_write_failure(Job *job, Renderer render, ExitCode code, GError **error)
{
    /* Whatever reads a plan or a picture from standard output must not be handed prose. And that
     * the run was cut short is news about the run, not its result. */
    HasseFormat format = job->outputs.format;
    if (format != HASSE_FORMAT_JSON && (format != HASSE_FORMAT_TEXT || code == EXIT_NO_VERDICT)) {
        g_autoptr(GBytes) bytes = render(job, HASSE_FORMAT_TEXT, error);
        if (!bytes)
            return EXIT_BAD_INPUT;
        g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
        console_print(text);
        return code;
    }
    g_array_set_size(job->outputs.files, 0);
    job->outputs.to_stdout = TRUE;
    return job_write(job, render, code, error);
}

static ExitCode report_error(Job *job, const GError *error)
{
    watchdog_release();
    /* A mistake in an input is among the diagnostics too, there with its source line. */
    gboolean shown = show_new_diagnostics(job);
    if (g_error_matches(error, HASSE_ERROR, HASSE_ERROR_LIMIT)) {
        report_no_verdict(error->message, job->outputs.format == HASSE_FORMAT_JSON);
        return EXIT_NO_VERDICT;
    }
    if (!shown)
        console_error(error->message);
    return g_error_matches(error, HASSE_ERROR, HASSE_ERROR_INTERNAL) ? EXIT_BUG : EXIT_BAD_INPUT;
}

ExitCode job_run(const Request *request)
{
    g_auto(Job) job = {.request = request,
                       .limits = start_limits(request),
                       .diagnostics = hasse_diagnostics_new()};
    g_autoptr(GError) error = NULL;
    if (!outputs_prepare(&job.outputs, request, &error) || !read_inputs(&job, &error))
        return report_error(&job, error);
    job_show_diagnostics(&job);
    ExitCode code = request->command->run(&job, &error);
    return error ? report_error(&job, error) : code;
}
