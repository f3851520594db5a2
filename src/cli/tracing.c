#include "cli/tracing.h"

#include "cli/console.h"
#include "cli/files.h"

static void log_event(Tracing *tracing, const HasseTrace *event)
{
    g_autofree char *line = hasse_trace_to_json(event);
    if (fprintf(tracing->log, "%s\n", line) < 0)
        write_error(tracing->run->request->trace, &tracing->error);
}

static void on_event(const HasseTrace *event, gpointer data)
{
    Tracing *tracing = data;
    if (tracing->run->request->verbose)
        console_print(event->text);
    if (tracing->log && !tracing->error)
        log_event(tracing, event);
    if (tracing->error)
        hasse_limits_cancel(tracing->run->limits);
}

static gboolean open_log(Tracing *tracing, const Request *request, GError **error)
{
    if (!file_check(request->trace, request->inputs, error))
        return FALSE;
    tracing->log = fopen(request->trace, "w");
    return tracing->log || write_error(request->trace, error);
}

gboolean tracing_start(Tracing *tracing, Run *run, GError **error)
{
    const Request *request = run->request;
    tracing->run = run;
    if (request->verbose || request->trace)
        hasse_options_set_trace(request->options, on_event, tracing);
    return !request->trace || open_log(tracing, request, error);
}

gboolean tracing_finish(Tracing *tracing, GError **error)
{
    if (tracing->error) {
        g_propagate_error(error, g_steal_pointer(&tracing->error));
        return FALSE;
    }
    return !tracing->log || fflush(tracing->log) == 0 ||
           write_error(tracing->run->request->trace, error);
}

void tracing_clear(Tracing *tracing)
{
    if (tracing->log)
        fclose(tracing->log);
    g_clear_error(&tracing->error);
}
