/* How a search tells what it does, and how a debugger steers it.
 *
 * Whoever repairs flaws shows each decision to the tracer before acting on it. The tracer lets the
 * hook change it, then puts it into words. A NULL tracer means that tracing is off: callers test
 * for that and prepare nothing.
 */
#pragma once

#include "base/options.h"
#include "plan/partial_plan.h"

typedef struct Tracer Tracer;

/* A flaw as the search sees it. */
typedef struct {
    Flaw flaw;
    int level_cost; /* -1 for a threat, or if unknown. */
} RankedFlaw;
typedef VEC(RankedFlaw) RankedFlawVec;

/* The repair that is about to be made. */
typedef struct {
    const PartialPlan *plan;
    guint64 number;          /* That of the event that will report it. */
    const RankedFlaw *flaws; /* All of the plan's, the search's pick first. */
    int flaw_count;
    const char *why;           /* Why the search picks the first. */
    const Resolver *resolvers; /* Of the first flaw; none at a dead end. */
    int resolver_count, taken; /* The search's pick, or -1. */
    gboolean steerable;        /* FALSE if the choice will be ignored, as when following a guide. */
} RepairView;

/* `flaw` indexes the view's flaws. If it is not 0, the hook is called again with that flaw first.
 * Otherwise `resolver` indexes the view's resolvers. */
typedef struct {
    int flaw, resolver;
    gboolean insist; /* Go on from the plan that results, even if another ranks better. */
} RepairChoice;

/* Called before each repair and dead end, forced ones included. Return {0, view->taken} to let the
 * search go its way. The same choices always give the same run. */
typedef RepairChoice (*RepairHook)(const RepairView *view, gpointer data);

/* NULL if the options ask for no trace. */
Tracer *tracer_new(const HasseOptions *options);
void tracer_free(Tracer *tracer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tracer, tracer_free)

/* An engine explains its own search in a sentence. Does nothing if `tracer` is NULL. */
void trace_note(Tracer *tracer, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Reports a repair that leaves no room for steering; call it just before partial_plan_refine.
 * Does nothing if `tracer` is NULL. */
void trace_repair(Tracer *tracer, const PartialPlan *plan, Flaw flaw, const char *why,
                  Resolver taken);

/* For searches, which may make millions of repairs. Unless there is a hook or the options ask for
 * all, a long search is reported in ever rarer excerpts. */

/* Whether the next decision will be reported. FALSE if `tracer` is NULL. */
gboolean trace_is_listening(const Tracer *tracer);
/* The same, but FALSE counts the decision as left out. After TRUE, call trace_decide. */
gboolean trace_begin(Tracer *tracer);
/* Asks the hook, and reports its choice. But if it chooses another flaw nothing is reported: call
 * again with a view that has that flaw first. */
RepairChoice trace_decide(Tracer *tracer, RepairView view);
/* Whether some decision was left out. */
gboolean trace_has_gaps(const Tracer *tracer);
