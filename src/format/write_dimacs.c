/* The SAT encoding at one horizon, for any solver. Comments name the facts and the actions, and the
 * true actions of a model, in the order of their variables, are a plan. */
#include "engine/sat/encoding.h"

enum { MUTEX_WORK = 500 * WORK_PER_MILLISECOND, BYTES_PER_LITERAL = 10, WORK_PER_NAME = 100 };

typedef struct {
    const Encoding *encoding;
    int horizon;
    GString *text;
    Budget *budget;
} Dimacs;

static int step_width(const Encoding *encoding)
{
    return encoding->step.variable_count - encoding->task->fact_count;
}

static int at_step(const Dimacs *dimacs, int step, int literal)
{
    int width = step_width(dimacs->encoding), facts = dimacs->encoding->task->fact_count;
    StepOffsets offsets = {step ? (step - 1) * width + facts : 0, step * width};
    return encoding_place(dimacs->encoding, offsets, literal);
}

static void write_name(Dimacs *dimacs, int variable, const char *kind, int time, char *name)
{
    g_string_append_printf(dimacs->text, "c %d %s %d %s\n", variable, kind, time, name);
    g_free(name);
}

static void write_names(Dimacs *dimacs, int time)
{
    const Task *task = dimacs->encoding->task;
    for (int fact = 0; fact < task->fact_count && budget_spend(dimacs->budget, WORK_PER_NAME);
         fact++) {
        Literal literal = literal_of(fact, FALSE);
        write_name(dimacs, at_step(dimacs, time, encoding_before(literal)), "fact", time,
                   task_describe_literal(task, literal, WORDING_CANONICAL));
    }
    FOR_EACH (action, dimacs->encoding->footprints.order)
        if (time < dimacs->horizon && budget_spend(dimacs->budget, WORK_PER_NAME))
            write_name(dimacs, at_step(dimacs, time, encoding_action(dimacs->encoding, action)),
                       "action", time, task_describe_action(task, action, WORDING_CANONICAL));
}

static void write_literal(Dimacs *dimacs, int literal)
{
    char digits[16];
    g_snprintf(digits, sizeof digits, literal ? "%d " : "%d\n", literal);
    g_string_append(dimacs->text, digits);
}

static void write_unit(Dimacs *dimacs, int time, Literal literal)
{
    write_literal(dimacs, at_step(dimacs, time, encoding_before(literal)));
    write_literal(dimacs, 0);
}

static void write_clauses(Dimacs *dimacs)
{
    const Task *task = dimacs->encoding->task;
    for (int fact = 0; fact < task->fact_count; fact++)
        write_unit(dimacs, 0, literal_of(fact, !bitset_has(task->init, fact)));
    for (int step = 0; step < dimacs->horizon && budget_spend(dimacs->budget, 1); step++)
        FOR_EACH (literal, dimacs->encoding->step.literals)
            if (budget_spend(dimacs->budget, 12))
                write_literal(dimacs, literal ? at_step(dimacs, step, literal) : 0);
    FOR_EACH (goal, task->goal)
        write_unit(dimacs, dimacs->horizon, goal);
    if (task->impossible_goal)
        write_literal(dimacs, 0);
}

static void write_formula(Dimacs *dimacs)
{
    const Encoding *encoding = dimacs->encoding;
    const Task *task = encoding->task;
    g_string_append_printf(dimacs->text, "c %s in %s: the %s encoding at horizon %d\n",
                           task->model->problem.key, task->model->domain.key, encoding->kind->name,
                           dimacs->horizon);
    if (task->model->relaxation)
        g_string_append_printf(dimacs->text, "c a relaxed task: %s\n", task->model->relaxation);
    for (int time = 0; time <= dimacs->horizon && budget_spend(dimacs->budget, 1); time++)
        write_names(dimacs, time);
    g_string_append_printf(dimacs->text, "p cnf %d %" G_GINT64_FORMAT "\n",
                           task->fact_count + dimacs->horizon * step_width(encoding),
                           (gint64)dimacs->horizon * encoding->step.count + task->fact_count +
                               task->goal.count + (task->impossible_goal != NULL));
    write_clauses(dimacs);
}

static GBytes *write_encoding(const Encoding *encoding, int horizon, Budget *budget, GError **error)
{
    if (((gint64)horizon + 1) * encoding->step.variable_count > G_MAXINT) {
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE,
                    "a horizon of %d needs more variables than a SAT solver takes", horizon);
        return NULL;
    }
    Dimacs dimacs = {encoding, horizon, g_string_new(NULL), budget};
    if (budget_reserve(budget,
                       (gsize)horizon * (gsize)encoding->step.literals.count * BYTES_PER_LITERAL))
        write_formula(&dimacs);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(dimacs.text);
    return !budget->stopped || budget_fail(budget, error) ? g_steal_pointer(&bytes) : NULL;
}

static GBytes *write_task(const Task *task, const EncodingKind *kind, int horizon, Budget *budget,
                          GError **error)
{
    if (encoding_has_loops(task)) {
        g_set_error_literal(error, HASSE_ERROR, HASSE_ERROR_UNSUPPORTED,
                            "recursive derived predicates cannot be written as one formula: use "
                            "'hasse plan --engine sat', which adds their clauses as it needs them");
        return NULL;
    }
    budget_enter(budget, "encoding");
    g_autoptr(Mutexes) mutexes = mutexes_new(task, MUTEX_WORK, budget);
    g_autoptr(Encoding) encoding = encoding_new(task, mutexes, kind, budget);
    return write_encoding(encoding, horizon, budget, error);
}

GBytes *hasse_dimacs_render(const HasseModel *model, const HasseOptions *options,
                            HasseLimits *limits, GError **error)
{
    options = options_or_defaults(options);
    const EncodingKind *kind = encoding_kind(options, error);
    if (!kind)
        return NULL;
    if (!options->horizon) {
        g_set_error_literal(error, HASSE_ERROR, HASSE_ERROR_USAGE,
                            "a formula needs its number of time steps: give --horizon N");
        return NULL;
    }
    Budget budget = budget_start(limits);
    g_autoptr(Task) task = task_ground(model, GROUND_RELEVANT, &budget, error);
    return task ? write_task(task, kind, options->horizon, &budget, error) : NULL;
}
