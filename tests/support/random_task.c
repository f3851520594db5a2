#include "support/random_task.h"

#include "base/random.h"
#include "support/load.h"

enum {
    MIN_STATES = 8,
    MAX_STATES = 300,
    MIN_STEPS = 4,
    OBJECTS = 3,
    DERIVED_COUNT = 3,
    MAX_DEPTH = 2
};

typedef struct {
    const char *name;
    int arity;
} Signature;

static const Signature propositions[] = {{"p0", 0}, {"p1", 0}, {"p2", 0}, {"p3", 0}, {"p4", 0},
                                         {"p5", 0}, {"p6", 0}, {"p7", 0}, {"p8", 0}};
static const Signature relations[] = {{"p0", 0}, {"p1", 0}, {"q0", 1},
                                      {"q1", 1}, {"q2", 1}, {"r", 2}};
static const Signature statics[] = {{"fixed", 1}, {"road", 2}, {"=", 2}};
/* The first two may use each other, and the last may also negate them. */
static const Signature derived[][DERIVED_COUNT] = {{{"d0", 0}, {"d1", 0}, {"d2", 0}},
                                                   {{"d0", 1}, {"d1", 0}, {"d2", 1}}};
static const char *const types[] = {"object", "object", "small", "big"};

typedef struct {
    guint64 seed;
    guint features;
    GString *text;
    const Signature *fluents;
    int fluent_count;
    int variables;                         /* ?v0 and so on are in scope. */
    int usable_derived, negatable_derived; /* How many of them. */
} Generator;

static int below(Generator *generator, int bound)
{
    return random_below(&generator->seed, bound);
}

static gboolean has(const Generator *generator, RandomFeatures feature)
{
    return (generator->features & feature) != 0;
}

static gboolean sometimes(Generator *generator, RandomFeatures feature, int percent)
{
    return has(generator, feature) && below(generator, 100) < percent;
}

static void put(Generator *generator, const char *text)
{
    g_string_append(generator->text, text);
}

static Signature derived_at(const Generator *generator, int index)
{
    return derived[has(generator, RANDOM_PARAMETERS)][index];
}

static Signature any_fluent(Generator *generator)
{
    return generator->fluents[below(generator, generator->fluent_count)];
}

/* Formulas */

static char *random_atom(Generator *generator, Signature signature)
{
    GString *atom = g_string_new("(");
    g_string_append(atom, signature.name);
    for (int i = 0; i < signature.arity; i++) {
        if (generator->variables && below(generator, 6))
            g_string_append_printf(atom, " ?v%d", below(generator, generator->variables));
        else
            g_string_append_printf(atom, " o%d", below(generator, OBJECTS));
    }
    return g_string_free(g_string_append_c(atom, ')'), FALSE);
}

static void put_literal(Generator *generator, const char *atom, gboolean negated)
{
    g_string_append_printf(generator->text, negated ? " (not %s)" : " %s", atom);
}

static void put_random_literal(Generator *generator, Signature signature, gboolean negated)
{
    g_autofree char *atom = random_atom(generator, signature);
    put_literal(generator, atom, negated);
}

static void put_condition_literal(Generator *generator)
{
    gboolean negated = sometimes(generator, RANDOM_NEGATION, 30);
    if (sometimes(generator, RANDOM_DERIVED, 30)) {
        int index = below(generator, generator->usable_derived);
        put_random_literal(generator, derived_at(generator, index),
                           negated && index < generator->negatable_derived);
    } else if (sometimes(generator, RANDOM_PARAMETERS, 25)) {
        Signature signature = statics[below(generator, G_N_ELEMENTS(statics))];
        put_random_literal(generator, signature, below(generator, 3) == 0);
    } else {
        put_random_literal(generator, any_fluent(generator), negated);
    }
}

/* Brings `count` more variables into scope. */
static void put_variables(Generator *generator, int count)
{
    put(generator, " (");
    for (int i = 0; i < count; i++)
        g_string_append_printf(generator->text, " ?v%d - %s", generator->variables++,
                               types[below(generator, G_N_ELEMENTS(types))]);
    put(generator, ")");
}

static void put_junction(Generator *generator, const char *connective, int count, int depth);

static void put_quantifier(Generator *generator, int depth)
{
    int count = 1 + (below(generator, 4) == 0);
    put(generator, below(generator, 2) ? " (exists" : " (forall");
    put_variables(generator, count);
    put_junction(generator, below(generator, 2) ? "and" : "or", 1 + below(generator, 2), depth);
    put(generator, ")");
    generator->variables -= count;
}

static void put_formula(Generator *generator, int depth)
{
    if (!depth || !sometimes(generator, RANDOM_DISJUNCTION, 35))
        put_condition_literal(generator);
    else if (sometimes(generator, RANDOM_PARAMETERS, 50))
        put_quantifier(generator, depth - 1);
    else
        put_junction(generator, depth == MAX_DEPTH || below(generator, 4) == 0 ? "or" : "and",
                     2 + (below(generator, 3) == 0), depth - 1);
}

static void put_junction(Generator *generator, const char *connective, int count, int depth)
{
    g_string_append_printf(generator->text, " (%s", connective);
    for (int i = 0; i < count; i++)
        put_formula(generator, depth);
    put(generator, ")");
}

/* The domain */

static void put_changes(Generator *generator, int count)
{
    for (int i = 0; i < count; i++)
        put_random_literal(generator, any_fluent(generator), below(generator, 5) < 2);
}

static void put_conditional_effect(Generator *generator)
{
    int variables = sometimes(generator, RANDOM_PARAMETERS, 50);
    put(generator, variables ? " (forall" : " (and");
    if (variables)
        put_variables(generator, variables);
    put(generator, " (when");
    put_junction(generator, "and", 1 + (below(generator, 3) == 0), MAX_DEPTH);
    put(generator, " (and");
    put_changes(generator, 1 + below(generator, 2));
    put(generator, ")))");
    generator->variables -= variables;
}

static void put_effect(Generator *generator, const char *consumed)
{
    static const char *const costs[] = {"0", "0.5", "1", "1", "2", "3.5"};
    put(generator, "\n    :effect (and");
    if (below(generator, 3))
        put_literal(generator, consumed, TRUE);
    put_random_literal(generator, any_fluent(generator), FALSE);
    put_changes(generator, below(generator, 3) / 2);
    for (int i = 0; i < 3; i++)
        if (sometimes(generator, RANDOM_CONDITIONAL_EFFECTS, 25))
            put_conditional_effect(generator);
    if (has(generator, RANDOM_COSTS))
        g_string_append_printf(generator->text, " (increase (total-cost) %s)",
                               costs[below(generator, G_N_ELEMENTS(costs))]);
    put(generator, ")");
}

/* Most actions use up a fact that they need, as in real domains: that makes threats and mutexes. */
static void put_action(Generator *generator, int number)
{
    g_string_append_printf(generator->text, "\n  (:action a%d :parameters", number);
    put_variables(generator, has(generator, RANDOM_PARAMETERS) ? below(generator, 3) : 0);
    g_autofree char *consumed = random_atom(generator, any_fluent(generator));
    put(generator, "\n    :precondition (and");
    if (below(generator, 5))
        put_literal(generator, consumed, FALSE);
    for (int count = (below(generator, 4) + 1) / 2; count; count--)
        put_formula(generator, MAX_DEPTH);
    put(generator, ")");
    put_effect(generator, consumed);
    put(generator, ")");
    generator->variables = 0;
}

static void put_signature(Generator *generator, Signature signature)
{
    g_string_append_printf(generator->text, " (%s%s%s)", signature.name,
                           signature.arity > 0 ? " ?v0" : "", signature.arity > 1 ? " ?v1" : "");
}

static void put_axioms(Generator *generator, int index)
{
    gboolean last = index == DERIVED_COUNT - 1;
    generator->usable_derived = last ? DERIVED_COUNT : DERIVED_COUNT - 1;
    generator->negatable_derived = last ? DERIVED_COUNT - 1 : 0;
    for (int count = 1 + below(generator, 2); count; count--) {
        put(generator, "\n  (:derived");
        put_signature(generator, derived_at(generator, index));
        generator->variables = derived_at(generator, index).arity;
        put_junction(generator, "and", 1 + below(generator, 2), MAX_DEPTH);
        put(generator, ")");
    }
    generator->variables = 0;
}

static void put_declarations(Generator *generator)
{
    if (has(generator, RANDOM_PARAMETERS))
        put(generator, "\n  (:types small big) (:constants o0 o1 - small o2 - big)");
    put(generator, "\n  (:predicates");
    for (int i = 0; i < generator->fluent_count; i++)
        put_signature(generator, generator->fluents[i]);
    for (int i = 0; has(generator, RANDOM_PARAMETERS) && i < 2; i++)
        put_signature(generator, statics[i]);
    for (int i = 0; has(generator, RANDOM_DERIVED) && i < DERIVED_COUNT; i++)
        put_signature(generator, derived_at(generator, i));
    put(generator, has(generator, RANDOM_COSTS) ? ")\n  (:functions (total-cost))" : ")");
}

static void put_domain(Generator *generator)
{
    put(generator, "(define (domain random)\n"
                   "  (:requirements :adl :derived-predicates :action-costs)");
    put_declarations(generator);
    for (int i = 0; has(generator, RANDOM_DERIVED) && i < DERIVED_COUNT; i++)
        put_axioms(generator, i);
    generator->usable_derived = generator->negatable_derived = DERIVED_COUNT;
    int actions = (has(generator, RANDOM_PARAMETERS) ? 3 : 6) + below(generator, 5);
    for (int i = 0; i < actions; i++)
        put_action(generator, i);
    put(generator, ")\n");
}

/* The problem */

static void put_initial_state(Generator *generator)
{
    put(generator, "(define (problem random) (:domain random)\n  (:init");
    for (int count = 2 + below(generator, 4); count; count--)
        put_random_literal(generator, any_fluent(generator), FALSE);
    for (int i = 0; has(generator, RANDOM_PARAMETERS) && i < 7; i++)
        put_random_literal(generator, statics[i > 1], FALSE);
    put(generator, has(generator, RANDOM_COSTS) ? ")\n  (:metric minimize (total-cost))" : ")");
}

/* A literal that holds in `state`, and if one can be found, not at the start. */
static void put_literal_of_state(Generator *generator, const StateSpace *space, int state)
{
    for (int tries = 20; tries >= 0; tries--) {
        Signature signature = sometimes(generator, RANDOM_DERIVED, 25)
                                  ? derived_at(generator, below(generator, DERIVED_COUNT))
                                  : any_fluent(generator);
        int objects[2];
        for (int i = 0; i < 2; i++)
            objects[i] = below(generator, OBJECTS);
        Atom atom = {model_find_predicate(space->model, signature.name), objects};
        gboolean holds = state_space_holds(space, state, atom);
        if ((!holds && !has(generator, RANDOM_NEGATION)) ||
            (tries > 10 && holds == state_space_holds(space, 0, atom)))
            continue;
        g_autofree char *text = model_describe_fact(space->model, atom, FALSE, WORDING_CANONICAL);
        put_literal(generator, text, !holds);
        return;
    }
}

/* Goals from one of the farthest states can be reached; those from several often conflict. */
static void put_goal(Generator *generator, const StateSpace *space)
{
    gboolean mixed = below(generator, 3) == 0;
    int state = space->state_count - 1 - below(generator, space->state_count / 8);
    put(generator, "\n  (:goal (and");
    for (int count = 3 + below(generator, 6); count; count--)
        put_literal_of_state(generator, space,
                             mixed ? below(generator, space->state_count) : state);
    if (below(generator, 4) == 0)
        put_formula(generator, MAX_DEPTH);
    put(generator, ")))\n");
}

/* How many steps the farthest state is from the start. */
static int depth_of(const StateSpace *space)
{
    int depth[MAX_STATES] = {0};
    for (int i = 0; i < space->transitions.count; i++) {
        Transition transition = space->transitions.at[i];
        if (transition.to && !depth[transition.to])
            depth[transition.to] = depth[transition.from] + 1;
    }
    return depth[space->state_count - 1];
}

static gboolean try_task(Generator *generator)
{
    g_string_truncate(generator->text, 0);
    put_domain(generator);
    put_initial_state(generator);
    g_autofree char *aimless = g_strconcat(generator->text->str, " (:goal (and)))", NULL);
    g_autoptr(HasseModel) model = load_text(aimless);
    g_autoptr(StateSpace) space = state_space_new_bounded(model, MAX_STATES);
    if (!space || space->state_count < MIN_STATES || depth_of(space) < MIN_STEPS)
        return FALSE;
    put_goal(generator, space);
    return TRUE;
}

RandomTask *random_task_new(int seed, guint features)
{
    Generator generator = {.seed = random_mix((guint64)seed << 8 | features),
                           .features = features,
                           .text = g_string_new(NULL)};
    gboolean lifted = has(&generator, RANDOM_PARAMETERS);
    generator.fluents = lifted ? relations : propositions;
    generator.fluent_count = lifted ? G_N_ELEMENTS(relations) : G_N_ELEMENTS(propositions);
    while (!try_task(&generator))
        continue;
    RandomTask *task = g_new0(RandomTask, 1);
    task->text = g_string_free(generator.text, FALSE);
    task->model = load_text(task->text);
    task->space = state_space_new(task->model);
    return task;
}

void random_task_free(RandomTask *task)
{
    if (!task)
        return;
    state_space_free(task->space);
    hasse_model_free(task->model);
    g_free(task->text);
    g_free(task);
}

void random_task_fail(const RandomTask *task, const char *place, const char *condition)
{
    g_printerr("%s", task->text);
    g_error("%s: assertion failed on the task above: %s", place, condition);
}
