/* The validator: known verdicts and their words, and random plans against all their orders. */
#include "base/random.h"
#include "support/load.h"
#include "support/random_task.h"
#include "validate/links.h"
#include "validate/proof.h"

enum { OBJECTS = 2, PREDICATES = 3, DERIVED = 2, SCHEMAS = 5, MAX_STEPS = 6 };

/* `steps` is as "open a, close a b"; `orderings` as "1<2 2<3". */
static Plan *make_plan(const Model *model, const char *steps, const char *orderings)
{
    Plan *plan = plan_new(model);
    g_auto(GStrv) texts = g_strsplit(steps, ", ", -1);
    for (char **text = texts; *text; text++) {
        g_auto(GStrv) words = g_strsplit(*text, " ", -1);
        int arguments[4] = {0};
        for (int i = 1; words[i]; i++)
            arguments[i - 1] = model_find_object(model, words[i]);
        plan_add_step(plan, model_find_schema(model, words[0]), arguments);
    }
    for (char *at = (char *)orderings; *at;) {
        int before = (int)g_ascii_strtoll(at, &at, 10);
        int after = (int)g_ascii_strtoll(at + 1, &at, 10);
        vec_push(&plan->orderings, (PlanOrdering){before, after});
    }
    plan_seal(plan);
    return plan;
}

static void check(const char *task, const char *steps, const char *orderings, HasseVerdict verdict,
                  const char *words)
{
    g_autoptr(HasseModel) model = load_text(task);
    g_autoptr(HassePlan) plan = make_plan(model, steps, orderings);
    g_autofree char *report = NULL;
    HasseVerdict given = hasse_plan_validate(plan, NULL, &report);
    if (!strstr(report, words))
        g_assert_cmpstr(report, ==, words);
    g_assert_cmpint(given, ==, verdict);
}

#define LAMP_DOMAIN                                                                                \
    "(define (domain lamp) (:types lamp rock) (:predicates (lit ?l - lamp) (done) (odd))"          \
    " (:functions (total-cost) (fee ?l - lamp))"                                                   \
    " (:action on :parameters (?l - lamp) :effect (lit ?l))"                                       \
    " (:action off :parameters (?l - lamp) :effect (not (lit ?l)))"                                \
    " (:action pay :parameters (?l - lamp) :effect (increase (total-cost) (fee ?l)))"              \
    " (:action flip :effect (and (when (odd) (not (odd))) (when (not (odd)) (odd))))"              \
    " (:action tally :parameters (?l - lamp) :effect (when (odd) (lit ?l)))"                       \
    " (:action read :precondition (exists (?l - lamp) (lit ?l)) :effect (done))"                   \
    " (:action sleep :precondition (forall (?l - lamp) (not (lit ?l))) :effect (done)))"
#define LAMPS(goal)                                                                                \
    LAMP_DOMAIN                                                                                    \
    "(define (problem p) (:objects a b - lamp r - rock) (:init (lit a) (= (fee a) 0.5))"           \
    " (:goal " goal ") (:metric minimize (total-cost)))"

static void test_white_knights(void)
{
    check(LAMPS("(lit a)"), "off a, on a, off a, on a", "1<2 3<4", HASSE_VALID, "every order");
    check(LAMPS("(lit a)"), "off a, on a, off a, on a", "1<2", HASSE_INVALID,
          "The plan is invalid: the goal needs (lit a), which does not hold in every order.\n"
          "It is made false by step 3 (off a).\n"
          "An order that shows it: 1, 2, 4, 3\n");
}

static void test_names_the_false_part(void)
{
    check(LAMPS("(done)"), "off a, on b, sleep", "1<2 2<3", HASSE_INVALID,
          "step 3 (sleep) needs (not (lit b)), which does not hold.\n"
          "It is made false by step 2 (on b).");
    check(LAMPS("(done)"), "off a, read", "1<2", HASSE_INVALID,
          "needs (exists (?l - lamp) (lit ?l))");
    check(LAMPS("()"), "off a, sleep", "", HASSE_INVALID,
          "It would be made true by step 1 (off a), but the plan lets that come later.");
    check(LAMPS("(lit b)"), "", "", HASSE_INVALID, "It is false at the start");
}

static void test_faults_of_form(void)
{
    check(LAMPS("()"), "on r", "", HASSE_INVALID, "gives r for ?l, which must be of type lamp");
    check(LAMPS("()"), "pay b", "", HASSE_INVALID, "has a cost that the problem gives no value");
    check(LAMPS("()"), "pay a", "", HASSE_VALID, "1 step, cost 0.5.");
    check(LAMPS("()"), "on a, on b, off a, off b", "2<1 2<3 3<4 4<2", HASSE_INVALID,
          "cycle.\n  step 2 (on b)\n  before step 3 (off a)\n  before step 4 (off b)\n"
          "  before step 2 (on b)\n");
    check(LAMPS("()"), "on a", "1<1", HASSE_INVALID, "step 1 (on a)\n  before step 1 (on a)\n");
}

/* No one fact holds in every order here, so only the search can tell. */
static void test_beyond_links(void)
{
    check(LAMPS("(done)"), "on b, off a, read", "1<2", HASSE_VALID, "valid");
    check(LAMPS("(not (odd))"), "flip, flip, flip, flip", "", HASSE_VALID, "valid");
    check(LAMPS("(not (lit b))"), "flip, flip, tally b", "", HASSE_INVALID, "needs (not (lit b))");
}

static void test_too_many_orders(void)
{
    g_autoptr(GString) steps = g_string_new("flip");
    for (int i = 1; i < 40; i++)
        g_string_append(steps, ", flip");
    check(LAMPS("(not (odd))"), steps->str, "", HASSE_UNDECIDED, "too many to prove");
}

static void test_limit_gives_no_verdict(void)
{
    g_autoptr(HasseModel) model = load_text(LAMPS("(lit a)"));
    g_autoptr(HassePlan) plan = make_plan(model, "off a, on a", "1<2");
    g_autoptr(HasseLimits) limits = hasse_limits_new();
    hasse_limits_cancel(limits);
    g_assert_cmpint(hasse_plan_validate(plan, limits, NULL), ==, HASSE_UNDECIDED);
}

/* Random tasks. Predicates p0.. and d0.. each take one object; s is static and takes two. */

typedef struct {
    guint64 seed;
    gboolean strips;
    GString *text;
} Writer;

static int roll(Writer *writer, int bound)
{
    return random_below(&writer->seed, bound);
}

/* Variables ?v0 to ?v(depth - 1) are bound. */
static void write_term(Writer *writer, int depth)
{
    gboolean variable = depth && roll(writer, 4);
    g_string_append_printf(writer->text, variable ? " ?v%d" : " o%d",
                           roll(writer, variable ? depth : OBJECTS));
}

/* Derived predicates below `stratum` may be negated, and the one at it may not. */
static void write_literal(Writer *writer, int depth, int stratum)
{
    int kind = roll(writer, 8), derived = roll(writer, DERIVED);
    gboolean is_derived = kind < 2 && !writer->strips && derived <= stratum;
    gboolean negated = roll(writer, 2) && !(is_derived && derived == stratum);
    g_string_append(writer->text, negated ? " (not" : "");
    if (kind == 2) {
        g_string_append(writer->text, roll(writer, 2) ? " (s" : " (=");
        write_term(writer, depth);
    } else {
        g_string_append_printf(writer->text, is_derived ? " (d%d" : " (p%d",
                               is_derived ? derived : roll(writer, PREDICATES));
    }
    write_term(writer, depth);
    g_string_append(writer->text, negated ? "))" : ")");
}

static void write_formula(Writer *writer, int size, int depth, int stratum)
{
    static const char *const OPENINGS[] = {" (and", " (or", " (or", " (exists", " (forall"};
    if (!size || !roll(writer, 3)) {
        write_literal(writer, depth, stratum);
        return;
    }
    int kind = writer->strips ? 0 : roll(writer, G_N_ELEMENTS(OPENINGS));
    g_string_append(writer->text, OPENINGS[kind]);
    if (kind > 2)
        g_string_append_printf(writer->text, " (?v%d)", depth++);
    else
        write_formula(writer, size - 1, depth, stratum);
    write_formula(writer, size - 1, depth, stratum);
    g_string_append(writer->text, ")");
}

static void write_effect(Writer *writer)
{
    gboolean universal = !writer->strips && !roll(writer, 4), negated = roll(writer, 2);
    g_string_append(writer->text, universal ? " (forall (?v1) (when" : " (and (when");
    if (!writer->strips && roll(writer, 2))
        write_formula(writer, 1, 1 + universal, DERIVED);
    else
        g_string_append(writer->text, " ()");
    g_string_append_printf(writer->text, negated ? " (not (p%d" : " (and (p%d",
                           roll(writer, PREDICATES));
    write_term(writer, 1 + universal);
    g_string_append(writer->text, "))))");
}

static void write_domain(Writer *writer)
{
    GString *text = writer->text;
    g_string_append(text, "(define (domain r) (:constants o0 o1)"
                          " (:predicates (p0 ?x) (p1 ?x) (p2 ?x) (s ?x ?y))");
    for (int i = 0; i < 2 * DERIVED; i++) {
        g_string_append_printf(text, "\n(:derived (d%d ?v0)", i / 2);
        write_formula(writer, 2, 1, i / 2);
        g_string_append(text, ")");
    }
    for (int i = 0; i < SCHEMAS; i++) {
        g_string_append_printf(text, "\n(:action a%d :parameters (?v0) :precondition", i);
        write_formula(writer, writer->strips ? 1 : 2, 1, DERIVED);
        g_string_append(text, " :effect (and");
        for (int effects = 1 + roll(writer, 3); effects; effects--)
            write_effect(writer);
        g_string_append(text, "))");
    }
    g_string_append(text, ")\n");
}

static char *write_task(Writer *writer)
{
    writer->text = g_string_new(NULL);
    write_domain(writer);
    g_string_append(writer->text, "(define (problem r) (:init");
    for (int i = 0; i < PREDICATES * OBJECTS; i++)
        if (roll(writer, 2))
            g_string_append_printf(writer->text, " (p%d o%d)", i / OBJECTS, i % OBJECTS);
    g_string_append(writer->text, " (s o0 o1) (s o1 o1)) (:goal");
    write_formula(writer, 1, 0, DERIVED);
    return g_string_free(g_string_append(writer->text, "))"), FALSE);
}

/* The semantics, as plainly as it can be written. A state has a bit for each atom. */

typedef guint64 Bits;

static Bits atom_bit(const Model *model, Atom atom, const int *binding)
{
    int index = atom.symbol * OBJECTS * OBJECTS;
    for (int i = 0; i < MIN(model->predicates.at[atom.symbol].arity, 2); i++)
        index += term_object(atom.terms[i], binding) * (i ? OBJECTS : 1);
    return (Bits)1 << index;
}

static gboolean holds(const Model *model, Bits state, const Formula *formula, int *binding)
{
    if (formula->kind == FORMULA_LITERAL)
        return ((state & atom_bit(model, formula->atom, binding)) != 0) != formula->negated;
    int count = formula->variables.count ? OBJECTS : formula->part_count, true_count = 0;
    for (int i = 0; i < count; i++) {
        FOR_EACH (variable, formula->variables)
            binding[variable] = i;
        true_count +=
            holds(model, state, &formula->parts[formula->variables.count ? 0 : i], binding);
    }
    gboolean needs_all = formula->kind == FORMULA_AND || formula->kind == FORMULA_FORALL;
    return needs_all ? true_count == count : true_count > 0;
}

/* The rules are written in the order of their strata, two for each. */
static Bits derive(const Model *model, Bits state)
{
    int binding[16] = {0};
    for (int stratum = 0; stratum < DERIVED; stratum++) {
        for (int round = 0; round < 2 * OBJECTS * OBJECTS; round++) {
            const Axiom *axiom = &model->axioms.at[2 * stratum + round % 2];
            binding[0] = round / 2 % OBJECTS;
            if (holds(model, state, &axiom->body, binding))
                state |= atom_bit(model, (Atom){axiom->predicate, binding}, NULL);
        }
    }
    return state;
}

static Bits initial_state(const Model *model)
{
    Bits state = 0;
    for (int i = 0; i < OBJECTS; i++)
        state |= atom_bit(model, (Atom){EQUALITY, (int[]){i, i}}, NULL);
    for (int i = 0; i < model->init.count; i++)
        state |= atom_bit(model, model->init.at[i], NULL);
    return state;
}

static gboolean apply(const Model *model, const PlanStep *step, Bits *state)
{
    const Schema *schema = &model->schemas.at[step->schema];
    int binding[16] = {step->arguments[0]};
    Bits before = derive(model, *state), changed[2] = {0};
    if (!holds(model, before, &schema->precondition, binding))
        return FALSE;
    for (int i = 0; i < schema->effect_count * OBJECTS; i++) {
        const SchemaEffect *effect = &schema->effects[i / OBJECTS];
        FOR_EACH (variable, effect->variables)
            binding[variable] = i % OBJECTS;
        if (holds(model, before, &effect->condition, binding))
            changed[effect->changes->negated] |= atom_bit(model, effect->changes->atom, binding);
    }
    *state = (*state & ~changed[1]) | changed[0];
    return TRUE;
}

static gboolean valid_in_all_orders(const Plan *plan, Bits state, gboolean *done, int left)
{
    const Model *model = plan->model;
    if (!left)
        return holds(model, derive(model, state), &model->goal, (int[16]){0});
    for (int step = 1; step <= plan->steps.count; step++) {
        if (!hasse_plan_step_ready(plan, step, done))
            continue;
        Bits next = state;
        done[step] = TRUE;
        if (!apply(model, plan_step(plan, step), &next) ||
            !valid_in_all_orders(plan, next, done, left - 1))
            return FALSE;
        done[step] = FALSE;
    }
    return TRUE;
}

/* Steps that run in the order of their numbers, with some of that order kept. */
static Plan *random_plan(const Model *model, guint64 *seed)
{
    Plan *plan = plan_new(model);
    Bits state = initial_state(model);
    int wanted = 2 + random_below(seed, MAX_STEPS - 1), density = 1 + random_below(seed, 4);
    for (int tries = 0; tries < 20 && plan->steps.count < wanted; tries++) {
        PlanStep step = {random_below(seed, SCHEMAS), (int[]){random_below(seed, OBJECTS)}};
        if (apply(model, &step, &state))
            plan_add_step(plan, step.schema, step.arguments);
    }
    for (int after = 2; after <= plan->steps.count; after++)
        for (int before = 1; before < after; before++)
            if (random_below(seed, 6) < density)
                vec_push(&plan->orderings, (PlanOrdering){before, after});
    plan_seal(plan);
    return plan;
}

static void check_found_links(Plan *plan)
{
    const char *fault;
    hasse_plan_find_links(plan, NULL);
    g_assert_cmpint(plan_find_false_link(plan, &fault), ==, -1);
}

static void test_random_plans(gconstpointer strips)
{
    int counts[2] = {0}, tasks = g_test_slow() ? 20000 : 500;
    for (int seed = 0; seed < tasks; seed++) {
        Writer writer = {(guint64)seed, GPOINTER_TO_INT(strips), NULL};
        g_autofree char *text = write_task(&writer);
        g_autoptr(HasseModel) model = load_text(text);
        for (int i = 0; i < 6; i++) {
            g_autoptr(HassePlan) plan = random_plan(model, &writer.seed);
            gboolean valid = valid_in_all_orders(plan, initial_state(model),
                                                 (gboolean[MAX_STEPS + 1]){0}, plan->steps.count);
            g_autofree char *report = NULL;
            if (hasse_plan_validate(plan, NULL, &report) != (valid ? HASSE_VALID : HASSE_INVALID))
                g_error("seed %d, plan %d: %s\n%s", seed, i, report, text);
            /* A failure is reported by running the order that was found. */
            g_assert_nonnull(report);
            if (valid)
                check_found_links(plan);
            counts[valid] += plan->depth < plan->steps.count;
        }
    }
    g_assert_cmpint(MIN(counts[FALSE], counts[TRUE]), >, tasks / 2);
}

static gboolean is_proved(const Plan *plan)
{
    Budget budget = budget_start(NULL);
    g_auto(Instance) instance;
    instance_init(&instance, plan, &budget);
    g_auto(Proof) proof;
    proof_init(&proof, &instance);
    FOR_EACH (step, instance.order) {
        proof_load(&proof, step);
        if (circuit_evaluate(&instance.circuit, instance.bodies[step]->precondition) != YES)
            return FALSE;
    }
    return TRUE;
}

/* The search for a failing order is bounded, so the planner's own plans must never need it. */
static void test_linked_plans_are_proved(void)
{
    g_autoptr(HasseOptions) options = hasse_options_new();
    hasse_options_set(options, "engine", "forward", NULL);
    for (int seed = 0; seed < (g_test_slow() ? 8000 : 512); seed++) {
        g_autoptr(RandomTask) task = random_task_new(seed, random_features(seed));
        g_autoptr(HasseResult) result = hasse_solve(task->model, options, NULL, NULL);
        assert_of_task(task, result);
        const Plan *plan = hasse_result_plan(result);
        const char *fault;
        assert_of_task(task, !plan || is_proved(plan));
        assert_of_task(task, !plan || plan_find_false_link(plan, &fault) < 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/validate/white-knights", test_white_knights);
    g_test_add_func("/validate/false-part", test_names_the_false_part);
    g_test_add_func("/validate/form", test_faults_of_form);
    g_test_add_func("/validate/beyond-links", test_beyond_links);
    g_test_add_func("/validate/too-many-orders", test_too_many_orders);
    g_test_add_func("/validate/limit", test_limit_gives_no_verdict);
    g_test_add_data_func("/validate/random/strips", GINT_TO_POINTER(TRUE), test_random_plans);
    g_test_add_data_func("/validate/random/adl", GINT_TO_POINTER(FALSE), test_random_plans);
    g_test_add_func("/validate/linked-plans", test_linked_plans_are_proved);
    return g_test_run();
}
