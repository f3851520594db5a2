#include "engine/search_log.h"

#include "plan/wording.h"

#include <math.h>

enum { STATES_TOLD = 24, NOTES_TOLD = 24, REPORT_INTERVAL = 512 };

typedef struct {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} Number;

static Number number(double value)
{
    Number result;
    g_ascii_formatd(result.text, sizeof result.text, "%.10g", value);
    return result;
}

static const char *noun(const SearchLog *log)
{
    return log->space->regression ? "subgoal" : "state";
}

SearchLog search_log_start(const Space *space, const Strategy *strategy)
{
    trace_note(space->input.tracer, "Starting %s, %s.", strategy->name,
               space->regression ? "backward from the goal" : "forward from the initial state");
    return (SearchLog){.space = space, .strategy = strategy, .best = INFINITY};
}

static char *describe_arrival(const SearchLog *log, const Visit *visit, int action)
{
    if (visit->parent < 0)
        return g_strdup("the start");
    g_autofree char *step = action < 0 ? g_strdup("the rules of a derived fact")
                                       : describe_action(log->space->input.task, action);
    if (visit->looked_ahead)
        return g_strdup_printf("by looking ahead along the relaxed plan as far as %s", step);
    return g_strdup_printf("from %d by %s", visit->parent, step);
}

static void tell_state(const SearchLog *log, const Visit *visit, int action, double estimate)
{
    Tracer *tracer = log->space->input.tracer;
    g_autofree char *arrival = describe_arrival(log, visit, action);
    trace_note(tracer, "  %s %d, %s: cost %s, %s%s", noun(log), visit->node, arrival,
               number(visit->cost).text, isinf(estimate) ? "a dead end" : "estimate ",
               isinf(estimate) ? "" : number(estimate).text);
    if (log->judged == STATES_TOLD)
        trace_note(tracer, "From here on only progress is shown.");
}

static char *describe_progress(const SearchLog *log)
{
    gboolean by_cost = log->strategy->by_cost;
    return g_strdup_printf("%" G_GINT64_FORMAT " %ss, %s %s", log->judged, noun(log),
                           by_cost ? "cost plus estimate" : "best estimate",
                           number(by_cost ? log->layer : log->best).text);
}

/* The first notes come as they happen, the later ones each time that the search has doubled. */
static void note_progress(SearchLog *log, gboolean news)
{
    if (!log->space->input.tracer || log->judged <= STATES_TOLD)
        return;
    if (!(news && log->notes < NOTES_TOLD) && log->judged < MAX(log->next_note, REPORT_INTERVAL))
        return;
    g_autofree char *progress = describe_progress(log);
    trace_note(log->space->input.tracer, "  %s: %s", log->strategy->name, progress);
    log->notes++;
    log->next_note = 2 * log->judged;
}

void search_log_verdict(SearchLog *log, const Visit *visit, int action, const Verdict *verdict)
{
    gboolean better = verdict->estimate < log->best;
    log->judged++;
    log->dead_ends += isinf(verdict->estimate) != 0;
    log->best = fmin(log->best, verdict->estimate);
    if (log->space->input.tracer && log->judged <= STATES_TOLD)
        tell_state(log, visit, action, verdict->estimate);
    note_progress(log, better && !log->strategy->by_cost);
    if (log->judged > log->next_report) {
        g_autofree char *progress = describe_progress(log);
        budget_report(log->space->input.budget, "%s", progress);
        log->next_report += 16 + log->judged / 16;
    }
}

void search_log_expansion(SearchLog *log, int node, double key)
{
    log->expanded++;
    if (log->judged < STATES_TOLD)
        trace_note(log->space->input.tracer, "Expanding %s %d.", noun(log), node);
    if (log->strategy->by_cost && is_cheaper(log->layer, key)) {
        log->layer = key;
        note_progress(log, TRUE);
    }
}

void search_log_end(SearchLog *log, EngineStatus status, int steps)
{
    g_autofree char *outcome =
        status == ENGINE_SOLVED
            ? g_strdup_printf("found a plan of %d step%s", steps, steps == 1 ? "" : "s")
            : g_strdup(status == ENGINE_UNSOLVABLE ? "tried everything" : "is stuck");
    trace_note(log->space->input.tracer,
               "The %s %s (%ss judged: %" G_GINT64_FORMAT ", dead ends: %" G_GINT64_FORMAT ").",
               log->strategy->name, outcome, noun(log), log->judged, log->dead_ends);
}
