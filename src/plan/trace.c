#include "plan/trace.h"

#include "graph/level_costs.h"
#include "plan/wording.h"

enum {
    FIRST_EXCERPT = 200, /* A search's decisions are all reported up to here. */
    LATER_EXCERPT = 20,  /* Then this many, each time their count doubles. */
    RESOLVERS_SHOWN = 5, /* In an event's text; its list has them all. */
};

struct Tracer {
    const HasseOptions *options;
    guint64 events;    /* Repairs and dead ends, reported or not. */
    guint64 decisions; /* Those of searches. */
    guint64 left_out;  /* Since the latest report. */
    gboolean has_gaps;
    int *level_costs; /* For repairs that no search ranks; NULL until the first. */
};

Tracer *tracer_new(const HasseOptions *options)
{
    if (!options->trace && !options->repair_hook)
        return NULL;
    Tracer *tracer = g_new0(Tracer, 1);
    tracer->options = options;
    return tracer;
}

void tracer_free(Tracer *tracer)
{
    if (tracer)
        g_free(tracer->level_costs);
    g_free(tracer);
}

static void send_note(const Tracer *tracer, const char *text)
{
    HasseTrace event = {.kind = HASSE_TRACE_NOTE, .text = text, .level_cost = -1, .taken = -1};
    tracer->options->trace(&event, tracer->options->trace_data);
}

static void mention_gap(Tracer *tracer)
{
    if (!tracer->left_out)
        return;
    g_autofree char *text = g_strdup_printf(
        "... %" G_GUINT64_FORMAT " repairs and dead ends left out; --trace-all shows them ...",
        tracer->left_out);
    send_note(tracer, text);
    tracer->left_out = 0;
}

void trace_note(Tracer *tracer, const char *format, ...)
{
    if (!tracer || !tracer->options->trace)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    mention_gap(tracer);
    send_note(tracer, text);
}

static void append_resolvers(GString *text, const HasseTrace *event)
{
    int hidden = 0;
    for (int i = 0; event->resolvers[i]; i++) {
        if (i < RESOLVERS_SHOWN || i == event->taken)
            g_string_append_printf(text, "\n    %s %s", i == event->taken ? "=>" : "or",
                                   event->resolvers[i]);
        else
            hidden++;
    }
    if (hidden)
        g_string_append_printf(text, "\n    or one of %d more", hidden);
}

static char *event_text(const HasseTrace *event)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%" G_GUINT64_FORMAT ". %s\n    ", event->number, event->flaw);
    if (event->level_cost >= 0)
        g_string_append_printf(text, "level cost %d; ", event->level_cost);
    g_string_append_printf(text, "picked because %s", event->why);
    append_resolvers(text, event);
    if (event->kind == HASSE_TRACE_DEAD_END)
        g_string_append(text, "\n    dead end: nothing repairs it");
    return g_string_free(text, FALSE);
}

static void report(Tracer *tracer, const RepairView *view)
{
    Flaw flaw = view->flaws[0].flaw;
    g_autofree char *flaw_text = describe_flaw(view->plan, flaw);
    g_auto(GStrv) resolvers = g_new0(char *, (gsize)view->resolver_count + 1);
    for (int i = 0; i < view->resolver_count; i++)
        resolvers[i] = describe_resolver(view->plan, flaw, view->resolvers[i]);
    HasseTrace event = {
        .kind = view->taken < 0 ? HASSE_TRACE_DEAD_END : HASSE_TRACE_REPAIR,
        .number = view->number,
        .flaw = flaw_text,
        .level_cost = view->flaws[0].level_cost,
        .why = view->why,
        .resolvers = (const char *const *)resolvers,
        .taken = view->taken,
    };
    g_autofree char *text = event_text(&event);
    event.text = text;
    mention_gap(tracer);
    tracer->options->trace(&event, tracer->options->trace_data);
}

static RepairChoice ask_hook(const Tracer *tracer, const RepairView *view)
{
    RepairChoice own = {.resolver = view->taken};
    if (!tracer->options->repair_hook)
        return own;
    RepairChoice choice =
        ((RepairHook)tracer->options->repair_hook)(view, tracer->options->repair_hook_data);
    gboolean is_valid = choice.flaw
                            ? choice.flaw > 0 && choice.flaw < view->flaw_count
                            : choice.resolver >= 0 && choice.resolver < view->resolver_count;
    return view->steerable && is_valid ? choice : own;
}

RepairChoice trace_decide(Tracer *tracer, RepairView view)
{
    view.number = tracer->events + 1;
    RepairChoice choice = ask_hook(tracer, &view);
    if (choice.flaw)
        return choice;
    tracer->events++;
    view.taken = choice.resolver;
    if (tracer->options->trace)
        report(tracer, &view);
    return choice;
}

gboolean trace_is_listening(const Tracer *tracer)
{
    if (!tracer)
        return FALSE;
    if (tracer->options->repair_hook || tracer->options->trace_all)
        return TRUE;
    guint64 start = 2 * FIRST_EXCERPT;
    while (start + LATER_EXCERPT <= tracer->decisions)
        start *= 2;
    return tracer->decisions < FIRST_EXCERPT || tracer->decisions >= start;
}

gboolean trace_begin(Tracer *tracer)
{
    if (!tracer)
        return FALSE;
    gboolean listening = trace_is_listening(tracer);
    tracer->decisions++;
    if (!listening) {
        tracer->events++;
        tracer->left_out++;
        tracer->has_gaps = TRUE;
    }
    return listening;
}

gboolean trace_has_gaps(const Tracer *tracer)
{
    return tracer && tracer->has_gaps;
}

static int index_of(ResolverVec *resolvers, Resolver wanted)
{
    for (int i = 0; i < resolvers->count; i++)
        if (resolver_equal(resolvers->at[i], wanted))
            return i;
    vec_push(resolvers, wanted);
    return resolvers->count - 1;
}

static RankedFlaw rank_flaw(Tracer *tracer, const PartialPlan *plan, Flaw flaw)
{
    /* A trace must not change the run, so its work is not counted. */
    Budget uncounted = budget_start(NULL);
    if (!tracer->level_costs)
        tracer->level_costs = level_costs_new(plan->task, NULL, &uncounted);
    return (RankedFlaw){
        flaw, flaw.kind == FLAW_OPEN ? tracer->level_costs[plan->needs.at[flaw.need].literal] : -1};
}

static void append_other_flaws(Tracer *tracer, const PartialPlan *plan, RankedFlawVec *ranked)
{
    FlawVec flaws = {0};
    partial_plan_flaws(plan, &flaws);
    for (int i = 0; i < flaws.count; i++)
        if (!flaw_equal(flaws.at[i], ranked->at[0].flaw))
            vec_push(ranked, rank_flaw(tracer, plan, flaws.at[i]));
    vec_clear(&flaws);
}

void trace_repair(Tracer *tracer, const PartialPlan *plan, Flaw flaw, const char *why,
                  Resolver taken)
{
    if (!tracer)
        return;
    RankedFlawVec flaws = {0};
    vec_push(&flaws, rank_flaw(tracer, plan, flaw));
    if (tracer->options->repair_hook)
        append_other_flaws(tracer, plan, &flaws);
    ResolverVec resolvers = {0};
    partial_plan_resolvers(plan, flaw, &resolvers);
    int index = index_of(&resolvers, taken);
    trace_decide(tracer, (RepairView){plan, 0, flaws.at, flaws.count, why, resolvers.at,
                                      resolvers.count, index, FALSE});
    vec_clear(&resolvers);
    vec_clear(&flaws);
}
