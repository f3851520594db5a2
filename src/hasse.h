/* hasse: a partial-order planner.
 *
 * Read a model, solve it, then walk or render the plan. The library never prints and never exits.
 * Objects share nothing, so two solves may run on two threads. A function that returns a pointer
 * that is not const gives the caller ownership. `limits`, `options` and `diagnostics` may be NULL.
 */
#pragma once

#include <glib.h>

G_BEGIN_DECLS
#pragma GCC visibility push(default)

typedef struct HasseLimits HasseLimits;
typedef struct HasseOptions HasseOptions;
typedef struct HasseDiagnostics HasseDiagnostics;
typedef struct HasseModel HasseModel;
typedef struct HassePlan HassePlan;
typedef struct HasseResult HasseResult;
typedef struct HasseStepper HasseStepper;

/* Errors */

#define HASSE_ERROR (hasse_error_quark())
GQuark hasse_error_quark(void);

typedef enum {
    HASSE_ERROR_USAGE,       /* A bad option, or options that cannot go together. */
    HASSE_ERROR_INPUT,       /* A mistake in a domain, problem or plan. */
    HASSE_ERROR_UNSUPPORTED, /* A feature of the language that is refused by name. */
    HASSE_ERROR_IO,          /* A file that cannot be read, or a picture that cannot be made. */
    HASSE_ERROR_LIMIT,       /* A limit was reached, or the run was cancelled. */
    HASSE_ERROR_INTERNAL,    /* The planner's own check rejected its result: a bug. */
} HasseError;

/* Limits: the time, memory and cancellation of one run, over all the calls that are given them. */

typedef struct {
    const char *phase;  /* "reading", "grounding", "searching", ... */
    const char *detail; /* How far the phase has got; may be empty. */
    double seconds;
    gsize memory; /* The bytes that count against the limit. */
} HasseProgress;
typedef void (*HasseProgressFunc)(const HasseProgress *progress, gpointer data);

/* Starts the clock. By default time is unlimited and memory is half of what is available. */
HasseLimits *hasse_limits_new(void);
void hasse_limits_set_time(HasseLimits *limits, double seconds);
void hasse_limits_set_memory(HasseLimits *limits, gsize mebibytes);
/* `func` is called about ten times a second, by one thread at a time. */
void hasse_limits_set_progress(HasseLimits *limits, HasseProgressFunc func, gpointer data);
/* Names what the caller itself is doing, for progress and messages. `phase` must be static. */
void hasse_limits_set_phase(HasseLimits *limits, const char *phase);
/* Reports progress if it is due. FALSE, with HASSE_ERROR_LIMIT, once the run must stop. Safe from
 * any thread. */
gboolean hasse_limits_check(HasseLimits *limits, GError **error);
/* Whether a search has a plan, which it will hand back even past a limit. Safe from any thread. */
gboolean hasse_limits_have_plan(const HasseLimits *limits);
/* Safe from any thread and from a signal handler. */
void hasse_limits_cancel(HasseLimits *limits);
void hasse_limits_free(HasseLimits *limits);

/* Options: each has the name and the values of its command-line flag. */

typedef struct {
    const char *name;
    const char *value; /* What the value stands for, such as "SECONDS"; NULL for a switch. */
    const char *group; /* "search", "relax", "graph" or "picture". */
    const char *help;
} HasseOptionInfo;

/* The option at `index`, or NULL past the last. */
const HasseOptionInfo *hasse_option_info(int index);
HasseOptions *hasse_options_new(void);
/* `value` is NULL for a switch. */
gboolean hasse_options_set(HasseOptions *options, const char *name, const char *value,
                           GError **error);
void hasse_options_free(HasseOptions *options);

/* Tracing */

typedef enum {
    HASSE_TRACE_REPAIR,   /* A flaw was repaired. */
    HASSE_TRACE_DEAD_END, /* A flaw has no resolver. */
    HASSE_TRACE_NOTE,     /* An engine says what it is doing; only `text` is set. */
} HasseTraceKind;

typedef struct {
    HasseTraceKind kind;
    const char *text; /* The whole event in words, on one or more lines. */
    guint64 number;   /* Counts repairs and dead ends from 1. */
    const char *flaw;
    int level_cost; /* -1 for a threat. */
    const char *why;
    const char *const *resolvers; /* NULL-terminated. */
    int taken;                    /* An index into `resolvers`, or -1. */
} HasseTrace;
typedef void (*HasseTraceFunc)(const HasseTrace *event, gpointer data);

void hasse_options_set_trace(HasseOptions *options, HasseTraceFunc func, gpointer data);
/* The event as one line of JSON, without a newline. */
char *hasse_trace_to_json(const HasseTrace *event);

/* Reading */

/* With `text` NULL the file `name` is read, and "-" is standard input. */
typedef struct {
    const char *name;
    const char *text;
    gsize length;
} HasseSource;

typedef struct {
    gboolean is_error; /* Otherwise a warning. */
    const char *file;
    int line, column; /* From 1; 0 when the message has no place. */
    const char *message;
} HasseDiagnostic;

HasseDiagnostics *hasse_diagnostics_new(void);
int hasse_diagnostics_count(const HasseDiagnostics *diagnostics);
const HasseDiagnostic *hasse_diagnostics_get(const HasseDiagnostics *diagnostics, int index);
/* The message as a compiler prints it, with the source line and a caret. */
char *hasse_diagnostics_render(const HasseDiagnostics *diagnostics, int index, gboolean colour);
void hasse_diagnostics_free(HasseDiagnostics *diagnostics);

/* Reads a domain and at most one problem, in any order, from one or two sources. On failure
 * `error` has the first mistake, with its place, and `diagnostics` has them all. */
HasseModel *hasse_model_read(const HasseSource *sources, int count, HasseLimits *limits,
                             HasseDiagnostics *diagnostics, GError **error);
gboolean hasse_model_has_problem(const HasseModel *model);
/* Relaxations: they edit the schemas, and every output then says so. */
void hasse_model_ignore_deletes(HasseModel *model);
gboolean hasse_model_ignore_precondition(HasseModel *model, const char *predicate, GError **error);
/* Free a model after the plans and results that were made from it. */
void hasse_model_free(HasseModel *model);

typedef struct {
    int types, predicates, actions, objects;
    int ground_facts, ground_actions; /* Reachable ones; -1 without a problem. */
} HasseSizes;

/* Grounds the model and adds warnings of likely modelling mistakes to `diagnostics`. */
gboolean hasse_model_check(const HasseModel *model, HasseLimits *limits,
                           HasseDiagnostics *diagnostics, HasseSizes *sizes, GError **error);

/* Solving */

typedef enum { HASSE_SOLVED, HASSE_UNSOLVABLE, HASSE_UNKNOWN } HasseStatus;

/* A limit is no error here: it gives HASSE_UNKNOWN, or the best plan so far. */
HasseResult *hasse_solve(const HasseModel *model, const HasseOptions *options, HasseLimits *limits,
                         GError **error);
/* Frees the order of a plan from any planner. An invalid plan gives HASSE_UNSOLVABLE. */
HasseResult *hasse_relax(const HassePlan *plan, const HasseOptions *options, HasseLimits *limits,
                         GError **error);
HasseStatus hasse_result_status(const HasseResult *result);
/* NULL unless solved. */
const HassePlan *hasse_result_plan(const HasseResult *result);
/* Why there is no plan or no verdict; NULL if solved. */
const char *hasse_result_reason(const HasseResult *result);
/* A table of the counts, time and memory of each phase. */
char *hasse_result_statistics(const HasseResult *result);
/* Looks, with bounded effort, for why a task is unsolvable; rendering then includes it. */
void hasse_result_diagnose(HasseResult *result, HasseLimits *limits);
void hasse_result_free(HasseResult *result);

/* Plans: steps are 1..n, in a valid order unless a file numbered them otherwise; 0 is Start and
 * n+1 is Finish. */

typedef enum { HASSE_VALID, HASSE_INVALID, HASSE_UNDECIDED } HasseVerdict;

/* Reads a sequence, or a partial order in JSON. The plan is not checked. */
HassePlan *hasse_plan_read(const HasseModel *model, const HasseSource *source,
                           HasseDiagnostics *diagnostics, GError **error);
/* Checks every order that the plan allows. `report` gets the verdict in words: for an invalid
 * plan the failing step, the missing fact and an order that shows it. */
HasseVerdict hasse_plan_validate(const HassePlan *plan, HasseLimits *limits, char **report);
/* Gives causal links to a valid plan that was read without any, so that it can be explained. */
void hasse_plan_find_links(HassePlan *plan, HasseLimits *limits);
void hasse_plan_free(HassePlan *plan);

const char *hasse_plan_found_by(const HassePlan *plan);
double hasse_plan_cost(const HassePlan *plan);
int hasse_plan_depth(const HassePlan *plan);
double hasse_plan_flex(const HassePlan *plan);
int hasse_plan_step_count(const HassePlan *plan);
const char *hasse_plan_step_action(const HassePlan *plan, int step);
/* NULL past the last argument. */
const char *hasse_plan_step_argument(const HassePlan *plan, int step, int index);
int hasse_plan_ordering_count(const HassePlan *plan);
void hasse_plan_ordering(const HassePlan *plan, int index, int *before, int *after);
int hasse_plan_link_count(const HassePlan *plan);
/* Returns the link's fact. */
char *hasse_plan_link(const HassePlan *plan, int index, int *from, int *to);
gboolean hasse_plan_precedes(const HassePlan *plan, int before, int after);
/* Whether `step` may run now; `done` has an entry for each of 0..n. */
gboolean hasse_plan_step_ready(const HassePlan *plan, int step, const gboolean *done);

char *hasse_plan_explain_step(const HassePlan *plan, int step, GError **error);
char *hasse_plan_explain_order(const HassePlan *plan, int first, int second, GError **error);

/* Rendering */

typedef enum {
    HASSE_FORMAT_TEXT,
    HASSE_FORMAT_PLAN,
    HASSE_FORMAT_JSON,
    HASSE_FORMAT_DOT,
    HASSE_FORMAT_SVG,
    HASSE_FORMAT_PNG,
    HASSE_FORMAT_PDF,
    HASSE_FORMAT_HTML,
} HasseFormat;

/* `name` is a format's name or its file extension, without the dot. */
gboolean hasse_format_from_name(const char *name, HasseFormat *format, GError **error);
/* Whether the options for pictures suit the model; ask before a long search. */
gboolean hasse_picture_check(const HasseModel *model, const HasseOptions *options, GError **error);
GBytes *hasse_plan_render(const HassePlan *plan, HasseFormat format, const HasseOptions *options,
                          HasseLimits *limits, GError **error);
/* The plan, or without one the status and its reason: as JSON if asked, else as text. */
GBytes *hasse_result_render(const HasseResult *result, HasseFormat format,
                            const HasseOptions *options, HasseLimits *limits, GError **error);
/* A verdict and its report: as JSON if asked, else as text. `plan` may be NULL unless valid. */
GBytes *hasse_verdict_render(const HassePlan *plan, HasseVerdict verdict, const char *report,
                             HasseFormat format);
GBytes *hasse_sizes_render(const HasseSizes *sizes, const HasseDiagnostics *diagnostics,
                           HasseFormat format, GError **error);
/* The planning graph of the task as written, with its heuristic values. */
GBytes *hasse_graph_render(const HasseModel *model, HasseFormat format, const HasseOptions *options,
                           HasseLimits *limits, GError **error);
/* The SAT encoding at the option "horizon", as DIMACS. */
GBytes *hasse_dimacs_render(const HasseModel *model, const HasseOptions *options,
                            HasseLimits *limits, GError **error);

/* Stepping: a debugger for the search. */

typedef enum {
    HASSE_VIEW_REPAIR, /* The repair that is about to be made. */
    HASSE_VIEW_FLAWS,  /* Ranked, and numbered from 1 like the resolvers. */
    HASSE_VIEW_RESOLVERS,
    HASSE_VIEW_PLAN,
    HASSE_VIEW_LINKS,
    HASSE_VIEW_BREAKPOINTS,
} HasseView;

/* Called before the first repair, and at each stop after it. The search goes on when it returns:
 * by one repair, unless it asked for another move. */
typedef void (*HasseStopFunc)(HasseStepper *stepper, gpointer data);

/* hasse_solve, or with a `plan` hasse_relax, on one thread and under the control of `stop`. */
HasseResult *hasse_step_through(const HasseModel *model, const HassePlan *plan,
                                const HasseOptions *options, HasseLimits *limits,
                                HasseStopFunc stop, gpointer data, GError **error);
/* The number of the repair that is about to be made, as in HasseTrace. */
guint64 hasse_stepper_position(const HasseStepper *stepper);
char *hasse_stepper_describe(const HasseStepper *stepper, HasseView view);
/* A picture of the partial plan, with its open preconditions and threats marked. */
GBytes *hasse_stepper_render(const HasseStepper *stepper, HasseFormat format, GError **error);
/* Stops again after so many repairs, or at a breakpoint. A negative count goes back. */
void hasse_stepper_move(HasseStepper *stepper, int repairs);
/* Stops again at once, with that flaw picked. */
gboolean hasse_stepper_choose_flaw(HasseStepper *stepper, int number, GError **error);
gboolean hasse_stepper_choose_resolver(HasseStepper *stepper, int number, GError **error);
/* `pattern` is an action or predicate, and perhaps its first arguments, with _ for any object.
 * NULL removes every breakpoint. */
gboolean hasse_stepper_break(HasseStepper *stepper, const char *pattern, GError **error);
/* The names that a pattern may use. */
GStrv hasse_stepper_names(const HasseStepper *stepper);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HasseLimits, hasse_limits_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HasseOptions, hasse_options_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HasseDiagnostics, hasse_diagnostics_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HasseModel, hasse_model_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HassePlan, hasse_plan_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HasseResult, hasse_result_free)

#pragma GCC visibility pop
G_END_DECLS
