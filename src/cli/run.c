#include "cli/run.h"

#include "cli/console.h"
#include "cli/files.h"
#include "cli/watchdog.h"

static void run_clear(Run *run)
{
    watchdog_stop();
    console_hide_progress();
    g_free(run->text);
    g_clear_pointer(&run->result, hasse_result_free);
    g_clear_pointer(&run->plan, hasse_plan_free);
    g_clear_pointer(&run->model, hasse_model_free);
    hasse_diagnostics_free(run->diagnostics);
    outputs_clear(&run->outputs);
    hasse_limits_free(run->limits);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static HasseLimits *start_limits(const Request *request)
{
    HasseLimits *limits = hasse_limits_new();
    if (request->time_limit >= 0)
        hasse_limits_set_time(limits, request->time_limit);
    if (request->memory_limit)
        hasse_limits_set_memory(limits, (gsize)request->memory_limit);
    if (!request->quiet && !request->stepping && console_is_terminal())
        hasse_limits_set_progress(limits, console_show_progress, NULL);
    watchdog_start(limits, request->time_limit);
    return limits;
}

/* Returns whether an error was among them. */
static gboolean show_new_diagnostics(Run *run)
{
    int first = run->diagnostics_shown;
    run->diagnostics_shown = hasse_diagnostics_count(run->diagnostics);
    return console_diagnostics(run->diagnostics, first, run->request->quiet);
}

void run_guard(const Run *run, const char *phase)
{
    watchdog_guard(phase, run->outputs.format == HASSE_FORMAT_JSON);
}

static gboolean relax_model(const Run *run, GError **error)
{
    const GPtrArray *predicates = run->request->ignored_preconditions;
    if (run->request->ignore_deletes)
        hasse_model_ignore_deletes(run->model);
    for (guint i = 0; i < predicates->len; i++)
        if (!hasse_model_ignore_precondition(run->model, predicates->pdata[i], error))
            return FALSE;
    return TRUE;
}

static gboolean read_model(Run *run, GError **error)
{
    const Command *command = run->request->command;
    HasseSource sources[2] = {0};
    int count = (int)run->request->inputs->len - command->reads_plan;
    for (int i = 0; i < count; i++)
        sources[i].name = run->request->inputs->pdata[i];
    run->model = hasse_model_read(sources, count, run->limits, run->diagnostics, error);
    if (!run->model)
        return FALSE;
    if (command->needs_problem && !hasse_model_has_problem(run->model))
        return usage_error(error, "%s takes %s, but no problem was given", command->name,
                           command->operands);
    return relax_model(run, error);
}

static gboolean read_plan(Run *run, GError **error)
{
    const GPtrArray *inputs = run->request->inputs;
    HasseSource source = {.name = inputs->pdata[inputs->len - 1]};
    run->plan = hasse_plan_read(run->model, &source, run->diagnostics, error);
    return run->plan != NULL;
}

static gboolean read_inputs(Run *run, GError **error)
{
    run_guard(run, "reading");
    return read_model(run, error) && (!run->request->command->reads_plan || read_plan(run, error));
}

void run_show_diagnostics(Run *run)
{
    show_new_diagnostics(run);
}

ExitCode run_write(Run *run, Renderer render, ExitCode code, GError **error)
{
    return outputs_write(&run->outputs, render, run, error) ? code : EXIT_BAD_INPUT;
}

ExitCode run_write_failure(Run *run, Renderer render, ExitCode code, GError **error)
{
    HasseFormat format = run->outputs.format;
    if (format == HASSE_FORMAT_TEXT || format == HASSE_FORMAT_JSON) {
        g_array_set_size(run->outputs.files, 0);
        run->outputs.to_stdout = TRUE;
        return run_write(run, render, code, error);
    }
    /* Whatever reads a plan or a picture from standard output must not be handed prose. */
    g_autoptr(GBytes) bytes = render(run, HASSE_FORMAT_TEXT, error);
    if (!bytes)
        return EXIT_BAD_INPUT;
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    console_print(text);
    return code;
}

static ExitCode report_limit(const Run *run, const char *reason)
{
    g_autofree char *line = g_strconcat("hasse: ", reason, NULL);
    console_print(line);
    if (run->outputs.format == HASSE_FORMAT_JSON) {
        g_autoptr(GBytes) status =
            hasse_verdict_render(NULL, HASSE_UNDECIDED, reason, HASSE_FORMAT_JSON);
        stdout_write(status, NULL);
    }
    return EXIT_NO_VERDICT;
}

static ExitCode report_error(Run *run, const GError *error)
{
    watchdog_release();
    /* A mistake in an input is among the diagnostics too, there with its source line. */
    gboolean shown = show_new_diagnostics(run);
    if (g_error_matches(error, HASSE_ERROR, HASSE_ERROR_LIMIT))
        return report_limit(run, error->message);
    if (!shown)
        console_error(error->message);
    return g_error_matches(error, HASSE_ERROR, HASSE_ERROR_INTERNAL) ? EXIT_BUG : EXIT_BAD_INPUT;
}

ExitCode run_request(const Request *request)
{
    g_auto(Run) run = {.request = request,
                       .limits = start_limits(request),
                       .diagnostics = hasse_diagnostics_new()};
    g_autoptr(GError) error = NULL;
    if (!outputs_prepare(&run.outputs, request, &error) || !read_inputs(&run, &error))
        return report_error(&run, error);
    run_show_diagnostics(&run);
    ExitCode code = request->command->run(&run, &error);
    return error ? report_error(&run, error) : code;
}
