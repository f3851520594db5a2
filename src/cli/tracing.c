#include "cli/tracing.h"

#include "cli/console.h"
#include "cli/debugger.h"
#include "cli/files.h"

#include <stdio.h>
#include <string.h>

enum { MAX_FRAMES = 999 };

typedef struct {
    Job *job;
    Debugger *debugger;
    FILE *log;
    GError *error; /* The first failure to write; it cancels the search. */
} Tracing;

static void tracing_clear(Tracing *tracing)
{
    g_clear_pointer(&tracing->debugger, debugger_free);
    if (tracing->log)
        fclose(tracing->log);
    g_clear_error(&tracing->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tracing, tracing_clear)

static void log_event(Tracing *tracing, const HasseTrace *event)
{
    g_autofree char *line = hasse_trace_to_json(event);
    if (fprintf(tracing->log, "%s\n", line) < 0) {
        write_error(tracing->job->request->trace, &tracing->error);
        hasse_limits_cancel(tracing->job->limits);
    }
}

static void on_event(const HasseTrace *event, gpointer data)
{
    Tracing *tracing = data;
    if (tracing->debugger)
        debugger_show_event(tracing->debugger, event);
    else if (tracing->job->request->verbose)
        console_print(event->text);
    if (tracing->log && !tracing->error)
        log_event(tracing, event);
}

/* For plan.svg, plan-001.svg and so on. */
static char *frame_path(const char *pattern, guint64 number)
{
    const char *dot = strrchr(pattern, '.');
    return g_strdup_printf("%.*s-%03d%s", (int)(dot - pattern), pattern, (int)number, dot);
}

static void draw_frame(HasseStepper *stepper, gpointer data)
{
    Tracing *tracing = data;
    guint64 number = hasse_stepper_position(stepper);
    g_autofree char *path = frame_path(tracing->job->request->frames, number);
    if (number > MAX_FRAMES || tracing->error) {
        if (!tracing->error)
            console_print("hasse: the repairs after the 999th are not drawn");
        hasse_stepper_move(stepper, G_MAXINT);
    } else if (!draw_partial_plan(tracing->job, stepper, path, &tracing->error)) {
        hasse_limits_cancel(tracing->job->limits);
    }
}

static gboolean check_frames(const Request *request, GError **error)
{
    HasseFormat format = HASSE_FORMAT_SVG;
    if (request->stepping)
        return usage_error(error, "--frames cannot go with --step, whose 'draw' makes a picture");
    if (!format_of_path(request->frames, PICTURE_FORMATS, &format, error))
        return FALSE;
    g_autofree char *first = frame_path(request->frames, 1);
    return file_check(first, request->inputs, error);
}

static gboolean open_log(Tracing *tracing, const Request *request, GError **error)
{
    if (!file_check(request->trace, request->inputs, error))
        return FALSE;
    tracing->log = fopen(request->trace, "w");
    return tracing->log || write_error(request->trace, error);
}

static gboolean tracing_start(Tracing *tracing, const Request *request, GError **error)
{
    if (request->frames && !check_frames(request, error))
        return FALSE;
    if (request->trace && !open_log(tracing, request, error))
        return FALSE;
    if (request->stepping)
        tracing->debugger = debugger_new(tracing->job);
    if (request->verbose || request->trace || request->stepping)
        hasse_options_set_trace(request->options, on_event, tracing);
    return TRUE;
}

static gboolean tracing_finish(Tracing *tracing, GError **error)
{
    hasse_options_set_trace(tracing->job->request->options, NULL, NULL);
    /* A small search may finish before it notices that it was cancelled. */
    if (tracing->debugger && debugger_has_quit(tracing->debugger) && !tracing->error)
        g_set_error(&tracing->error, HASSE_ERROR, HASSE_ERROR_LIMIT, "you quit the search");
    if (tracing->error) {
        g_propagate_error(error, g_steal_pointer(&tracing->error));
        return FALSE;
    }
    return !tracing->log || fflush(tracing->log) == 0 ||
           write_error(tracing->job->request->trace, error);
}

static HasseResult *search(Tracing *tracing, GError **error)
{
    const Job *job = tracing->job;
    const HasseOptions *options = job->request->options;
    if (tracing->debugger)
        return hasse_step_through(job->model, job->plan, options, job->limits, debugger_stop,
                                  tracing->debugger, error);
    if (job->request->frames)
        return hasse_step_through(job->model, job->plan, options, job->limits, draw_frame, tracing,
                                  error);
    return job->plan ? hasse_relax(job->plan, options, job->limits, error)
                     : hasse_solve(job->model, options, job->limits, error);
}

HasseResult *traced_search(Job *job, GError **error)
{
    g_auto(Tracing) tracing = {.job = job};
    if (!tracing_start(&tracing, job->request, error))
        return NULL;
    g_autoptr(HasseResult) result = search(&tracing, error);
    return result && tracing_finish(&tracing, error) ? g_steal_pointer(&result) : NULL;
}
