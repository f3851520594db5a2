#include "engine/sat/unrolling.h"

#include "task/state.h"

#include <ccadical.h>
#include <math.h>

enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };
enum { WORK_PER_LITERAL = 12, BYTES_PER_VARIABLE = 200, BYTES_PER_CLAUSE = 100 };

struct Unrolling {
    Encoding *encoding;
    Budget *budget;
    CCaDiCaL *solver;
    gboolean from_init;
    VEC(StepOffsets) steps;
    int variable_count;
    int stamped;  /* How much of the encoding's step each step has; loop formulas add to it. */
    int question; /* The variable that switches the question on, or 0. */
    gint64 deadline, conflicts, conflict_work, poll_work;
};

/* CaDiCaL's C interface cannot set phases, but it can try "false" first. So the variable of a fact
 * says "not as in the initial state", and the first guess is that nothing happens. */
static int oriented(const Unrolling *unrolling, int literal)
{
    const Task *task = unrolling->encoding->task;
    int variable = ABS(literal) - 1;
    if (variable >= 2 * task->fact_count)
        return literal;
    int fact = variable < task->fact_count ? variable : variable - task->fact_count;
    return bitset_has(task->init, fact) ? -literal : literal;
}

static int at_step(const Unrolling *unrolling, int step, int literal)
{
    return encoding_place(unrolling->encoding, unrolling->steps.at[step],
                          oriented(unrolling, literal));
}

static int at_time(const Unrolling *unrolling, int time, Literal literal)
{
    return time ? at_step(unrolling, time - 1, encoding_after(unrolling->encoding, literal))
                : oriented(unrolling, encoding_before(literal));
}

static int at_end(const Unrolling *unrolling, Literal literal)
{
    return at_time(unrolling, unrolling->steps.count, literal);
}

/* Work. The solver calls back every few decisions and at each conflict; what these cost on average
 * grows with the formula. */

static int should_stop(void *data)
{
    Unrolling *unrolling = data;
    return !budget_spend(unrolling->budget, unrolling->poll_work) ||
           unrolling->budget->work >= unrolling->deadline;
}

static void count_conflict(void *data, G_GNUC_UNUSED int *clause)
{
    Unrolling *unrolling = data;
    unrolling->conflicts++;
    unrolling->budget->work += unrolling->conflict_work;
}

/* Fitted to the times of competition tasks; most are within a factor of two. */
static void set_prices(Unrolling *unrolling)
{
    gint64 clauses = ccadical_irredundant(unrolling->solver);
    gint64 root = (gint64)sqrt((double)clauses) + 1;
    unrolling->poll_work = root;
    unrolling->conflict_work = 40 * root + clauses / 20;
    unrolling->budget->work += 2 * clauses;
}

static void configure(Unrolling *unrolling)
{
    static const struct {
        const char *name;
        int value;
    } options[] = {
        {"quiet", 1},
        {"phase", 0},
        {"reverse", 1},       /* Decide the early steps first. */
        {"stabilizeonly", 1}, /* Few restarts: the formulas that matter are satisfiable. */
        /* These cost more than they gain on formulas that are large and soon replaced. */
        {"lucky", 0},
        {"inprocessing", 0},
        {"chrono", 0},
        {"shrink", 0},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(options); i++)
        ccadical_set_option(unrolling->solver, options[i].name, options[i].value);
    ccadical_set_terminate(unrolling->solver, unrolling, should_stop);
    ccadical_set_learn(unrolling->solver, unrolling, G_MAXINT, count_conflict);
}

/* The formula */

static void add_implied(Unrolling *unrolling, int premise, int literal)
{
    if (premise)
        ccadical_add(unrolling->solver, -premise);
    ccadical_add(unrolling->solver, literal);
    ccadical_add(unrolling->solver, 0);
}

static void add_start(Unrolling *unrolling, int premise, const Word *state)
{
    int count = unrolling->encoding->task->fact_count;
    for (int fact = 0; fact < count; fact++)
        add_implied(unrolling, premise,
                    at_time(unrolling, 0, literal_of(fact, !bitset_has(state, fact))));
    budget_spend(unrolling->budget, (gint64)count * 2 * WORK_PER_LITERAL);
}

Unrolling *unrolling_new(Encoding *encoding, gboolean from_init, Budget *budget)
{
    Unrolling *unrolling = g_new(Unrolling, 1);
    *unrolling = (Unrolling){encoding,
                             budget,
                             ccadical_init(),
                             from_init,
                             .variable_count = encoding->task->fact_count,
                             .stamped = encoding->step.literals.count};
    configure(unrolling);
    if (from_init)
        add_start(unrolling, 0, encoding->task->init);
    return unrolling;
}

void unrolling_free(Unrolling *unrolling)
{
    if (!unrolling)
        return;
    ccadical_release(unrolling->solver);
    vec_clear(&unrolling->steps);
    g_free(unrolling);
}

static void stamp(Unrolling *unrolling, int step, int from, int to)
{
    const int *literals = unrolling->encoding->step.literals.at;
    for (int i = from; i < to && budget_spend(unrolling->budget, WORK_PER_LITERAL); i++)
        ccadical_add(unrolling->solver, literals[i] ? at_step(unrolling, step, literals[i]) : 0);
}

static void stamp_new_clauses(Unrolling *unrolling)
{
    int count = unrolling->encoding->step.literals.count;
    for (int step = 0; step < unrolling->steps.count; step++)
        stamp(unrolling, step, unrolling->stamped, count);
    unrolling->stamped = count;
}

static void withdraw_question(Unrolling *unrolling)
{
    if (unrolling->question)
        add_implied(unrolling, 0, -unrolling->question);
    unrolling->question = 0;
}

void unrolling_extend(Unrolling *unrolling)
{
    const Encoding *encoding = unrolling->encoding;
    int facts = encoding->task->fact_count;
    withdraw_question(unrolling);
    StepOffsets offsets = {unrolling->steps.count ? vec_last(&unrolling->steps).rest + facts : 0,
                           unrolling->variable_count - facts};
    vec_push(&unrolling->steps, offsets);
    unrolling->variable_count += encoding->step.variable_count - facts;
    stamp(unrolling, unrolling->steps.count - 1, 0, unrolling->stamped);
}

void unrolling_ask(Unrolling *unrolling, Question question)
{
    withdraw_question(unrolling);
    unrolling->question = ++unrolling->variable_count;
    if (!unrolling->from_init)
        add_start(unrolling, unrolling->question, question.start);
    FOR_EACH (literal, question.all)
        add_implied(unrolling, unrolling->question, at_end(unrolling, literal));
    FOR_EACH (literal, question.any)
        ccadical_add(unrolling->solver, at_end(unrolling, literal));
    if (question.any.count)
        add_implied(unrolling, 0, -unrolling->question);
}

/* Models */

static gboolean is_true(const Unrolling *unrolling, int literal)
{
    return (ccadical_val(unrolling->solver, ABS(literal)) > 0) == (literal > 0);
}

/* If a derived fact holds in the model without a reason, the encoding learns to forbid that. */
static gboolean is_well_founded(Unrolling *unrolling)
{
    const Task *task = unrolling->encoding->task;
    int words = state_words(task);
    g_autoptr(Progression) progression = progression_new(task, unrolling->budget);
    g_autofree Word *claimed = g_new(Word, words), *derived = g_new(Word, words);
    for (int time = 1; time <= unrolling->steps.count; time++) {
        bitset_clear(claimed, words);
        for (int fact = 0; fact < task->fact_count; fact++)
            if (is_true(unrolling, at_time(unrolling, time, literal_of(fact, FALSE))))
                bitset_add(claimed, fact);
        bitset_copy(derived, claimed, words);
        progression_derive(progression, derived);
        if (!bitset_equal(claimed, derived, words)) {
            encoding_forbid_loops(unrolling->encoding, claimed, derived);
            return FALSE;
        }
    }
    return TRUE;
}

static void read_plan(const Unrolling *unrolling, IntVec *plan)
{
    const Encoding *encoding = unrolling->encoding;
    plan->count = 0;
    for (int step = 0; step < unrolling->steps.count; step++)
        FOR_EACH (action, encoding->footprints.order)
            if (is_true(unrolling, at_step(unrolling, step, encoding_action(encoding, action))))
                vec_push(plan, action);
}

Answer unrolling_solve(Unrolling *unrolling, gint64 work, IntVec *plan)
{
    stamp_new_clauses(unrolling);
    if (unrolling->budget->stopped)
        return ANSWER_UNKNOWN;
    unrolling->deadline = unrolling->budget->work + work;
    set_prices(unrolling);
    ccadical_assume(unrolling->solver, unrolling->question);
    int status = ccadical_solve(unrolling->solver);
    if (status != SATISFIABLE)
        return status == UNSATISFIABLE ? ANSWER_NO : ANSWER_UNKNOWN;
    if (unrolling->encoding->task->rule_count && !is_well_founded(unrolling))
        return ANSWER_UNKNOWN;
    read_plan(unrolling, plan);
    return ANSWER_YES;
}

int unrolling_horizon(const Unrolling *unrolling)
{
    return unrolling->steps.count;
}

gsize unrolling_bytes(const Unrolling *unrolling)
{
    return (gsize)unrolling->variable_count * BYTES_PER_VARIABLE +
           (gsize)ccadical_irredundant(unrolling->solver) * BYTES_PER_CLAUSE;
}

gint64 unrolling_conflicts(const Unrolling *unrolling)
{
    return unrolling->conflicts;
}
