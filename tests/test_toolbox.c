/* The commands graph and dimacs, and the engines graphplan, sat and csp, as a user runs them. */
#include "support/program.h"

#ifdef HAVE_CADICAL
#include <ccadical.h>
#endif

#define CASE(name) "cases/" name "/domain.pddl cases/" name "/problem.pddl"

static const char *const EAT_THEN_BAKE = "(eat cake)\n(bake cake)\n; cost: 2\n";

/* Power spreads both ways along the wires, so two lamps could seem to feed each other. */
static const char *const GRID =
    "(define (domain grid) (:predicates (wire ?a ?b) (source ?a) (on ?a) (fed ?a))"
    " (:derived (fed ?a) (or (on ?a) (exists (?b) (and (or (wire ?a ?b) (wire ?b ?a)) (fed ?b)))))"
    " (:action start :parameters (?a) :precondition (source ?a) :effect (on ?a)))"
    "(define (problem p) (:domain grid) (:objects a b c) (:init (source a) (wire a b) (wire b c))"
    " (:goal (fed c)))";

static json_t *member(const json_t *graph, size_t level, const char *key)
{
    return json_object_get(json_array_get(json_object_get(graph, "levels"), level), key);
}

/* NULL if the two are not mutex. */
static const char *rule_between(const json_t *mutexes, const char *a, const char *b)
{
    for (size_t i = 0; i < json_array_size(mutexes); i++) {
        const json_t *pair = json_object_get(json_array_get(mutexes, i), "between");
        const char *names[] = {json_string_value(json_array_get(pair, 0)),
                               json_string_value(json_array_get(pair, 1)), NULL};
        if (g_strv_contains(names, a) && g_strv_contains(names, b))
            return json_text(json_array_get(mutexes, i), "rule");
    }
    return NULL;
}

static void test_cake_graph(void)
{
    const size_t mutex_counts[] = {0, 4, 3, 3};
    json_t *graph = parse_json(shell(0, "hasse graph $CAKE --format json").out);
    g_assert_cmpuint(json_array_size(json_object_get(graph, "levels")), ==, 4);
    for (size_t level = 0; level < 4; level++)
        g_assert_cmpuint(json_array_size(member(graph, level, "mutexes")), ==, mutex_counts[level]);
    g_assert_cmpstr(rule_between(member(graph, 1, "mutexes"), "(have cake)", "(eaten cake)"), ==,
                    "inconsistent support");
    g_assert_null(rule_between(member(graph, 2, "mutexes"), "(have cake)", "(eaten cake)"));
    const json_t *actions = member(graph, 1, "action_mutexes");
    g_assert_cmpstr(rule_between(actions, "(eat cake)", "(bake cake)"), ==, "inconsistent effects");
    g_assert_cmpstr(rule_between(actions, "(bake cake)", "keep (have cake)"), ==, "interference");
    g_assert_cmpstr(rule_between(actions, "(eat cake)", "keep (eaten cake)"), ==,
                    "competing needs");
    const json_t *estimates = json_object_get(graph, "heuristics");
    g_assert_cmpfloat(json_number(estimates, "max-level"), ==, 1);
    g_assert_cmpfloat(json_number(estimates, "level-sum"), ==, 1);
    g_assert_cmpfloat(json_number(estimates, "set-level"), ==, 2);
    assert_contains(shell(0, "hasse graph $CAKE").out,
                    "A0\n  (Eat the cake)\n  keep (there is cake)\n");
    assert_lacks(shell(0, "hasse graph $CAKE | sed '/^S1/q'").out, "Bake");
}

static void test_air_cargo_graph(void)
{
    json_t *graph = parse_json(shell(0, "hasse graph $CARGO --format json").out);
    const json_t *estimates = json_object_get(graph, "heuristics");
    g_assert_cmpint(json_integer_value(member(graph, 4, "action_count")), ==, 20);
    g_assert_cmpfloat(json_number(estimates, "ignore-preconditions"), ==, 2);
    g_assert_cmpfloat(json_number(estimates, "h-max"), ==, 2);
    g_assert_cmpfloat(json_number(estimates, "set-level"), ==, 3);
    json_t *serial = parse_json(shell(0, "hasse graph $CARGO --serial --format json").out);
    g_assert_cmpfloat(json_number(json_object_get(serial, "heuristics"), "set-level"), >, 3);
    g_assert_cmpstr(
        rule_between(member(serial, 0, "action_mutexes"), "(load C1 P1 SFO)", "(load C2 P2 JFK)"),
        ==, "serial");
}

/* Adding up the changes of the levels gives the counts of the last. */
static void test_larger_graph_lists_changes(void)
{
    json_t *graph = parse_json(shell(0, "hasse graph $CARGO -o g.txt --format json").out);
    size_t last = json_array_size(json_object_get(graph, "levels")) - 1;
    assert_contains(scratch_read("g.txt"), "only what changes");
    assert_lacks(scratch_read("g.txt"), "keep (");
    shell(0, "test $(grep -c '^  (' g.txt) = %zu",
          json_array_size(member(graph, last, "literals")) + 20);
    shell(0, "test $(($(grep -c '^  mutex' g.txt) - $(grep -c '^  no longer' g.txt))) = %zu",
          json_array_size(member(graph, last, "mutexes")));
}

static void test_unreachable_goal(void)
{
    scratch_write("t.pddl", "(define (domain d) (:predicates (p) (q)) (:action a :effect (p)))"
                            "(define (problem t) (:domain d) (:goal (and (p) (q))))");
    json_t *graph = parse_json(shell(0, "hasse graph t.pddl --format json").out);
    g_assert_true(json_is_null(json_object_get(json_object_get(graph, "heuristics"), "ff")));
    assert_contains(shell(0, "hasse graph t.pddl").out, "set-level unreachable");
    assert_contains(shell(0, "hasse dimacs t.pddl --horizon 1").out, "\n0\n");
}

static void test_pictures(void)
{
    const char *svg = shell(0, "hasse graph $CAKE --format svg").out;
    assert_contains(svg, ">(the cake is not eaten)<");
    assert_contains(svg, "inconsistent support: (there is cake), (the cake is eaten)");
    assert_contains(shell(0, "hasse graph " CASE("eighty-packages") " --format svg").out,
                    "too large to draw");
    assert_contains(shell(0, "hasse graph " CASE("eighty-packages")).out, "too large to list");
    scratch_write("t.pddl", "(define (domain a<b&c) (:predicates (x<\\n&y))"
                            " (:action <b> :effect (x<\\n&y)))"
                            "(define (problem t) (:domain a<b&c) (:goal (x<\\n&y)))");
    assert_contains(shell(0, "hasse graph t.pddl --format svg").out, ">(x&lt;\\n&amp;y)<");
}

static void test_graphplan(void)
{
    g_assert_cmpstr(shell(0, "hasse $CAKE --engine graphplan --format plan").out, ==,
                    EAT_THEN_BAKE);
    Printed conflict = shell(1, "hasse " CASE("three-way-conflict") " --engine graphplan -v");
    assert_contains(conflict.err, "the goals are all present and none are mutex");
    assert_contains(conflict.err, "no-good at S1");
    assert_contains(conflict.out, "no-goods have both levelled off");
    assert_contains(shell(2, "hasse " CASE("conditional-threat") " --engine graphplan").err,
                    "conditional effects: use --engine");
    assert_contains(shell(2, "hasse $CAKE --engine graphplan --optimal").err, "--engine forward");
}

static void test_csp(void)
{
    Printed cargo = shell(0, "hasse $CARGO --engine csp --optimal -v --format plan");
    assert_contains(cargo.out, "; cost: 6\n");
    assert_contains(cargo.err, "csp: step 1 = ");
    shell(1, "hasse " CASE("three-way-conflict") " --engine csp");
    assert_contains(shell(2, "hasse " CASE("fractional-costs") " --engine csp --optimal").err,
                    "--engine forward");
}

static void test_dimacs_refusals(void)
{
    scratch_write("grid.pddl", GRID);
    assert_contains(shell(2, "hasse dimacs $CAKE").err, "--horizon");
    assert_contains(shell(2, "hasse dimacs $CAKE --horizon 2000000000").err, "more variables");
    assert_contains(shell(2, "hasse dimacs $CAKE --horizon 1 --encoding x").err, "textbook");
    assert_contains(shell(2, "hasse dimacs grid.pddl --horizon 1").err, "recursive");
}

#ifdef HAVE_CADICAL
static void test_sat(void)
{
    g_assert_cmpstr(shell(0, "hasse $CAKE --engine sat --horizon 2 --format plan").out, ==,
                    EAT_THEN_BAKE);
    assert_contains(shell(3, "hasse $SUSSMAN --engine sat --horizon 2 2>&1").out, "horizon of 2");
    assert_contains(shell(0, "hasse $CAKE --encoding textbook -v").err,
                    "horizon 1 is unsatisfiable");
    shell(1, "hasse " CASE("three-way-conflict") " --engine sat");
    assert_contains(shell(2, "hasse $CAKE --engine sat --optimal").err, "--engine forward");
    scratch_write("grid.pddl", GRID);
    assert_contains(shell(0, "hasse grid.pddl --engine sat --format plan").out, "(start a)");
}

static void add_clause(CCaDiCaL *solver, const char *line)
{
    g_auto(GStrv) literals = g_strsplit(line, " ", 0);
    for (int i = 0; literals[i]; i++)
        ccadical_add(solver, (int)g_ascii_strtoll(literals[i], NULL, 10));
}

/* The plan in a model of the formula, or NULL if it has none. */
static char *solve_dimacs(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    CCaDiCaL *solver = ccadical_init();
    gint64 clauses = 0;
    ccadical_set_option(solver, "quiet", 1);
    for (int i = 0; lines[i]; i++) {
        if (lines[i][0] == 'p')
            clauses = g_ascii_strtoll(strrchr(lines[i], ' '), NULL, 10);
        if (strchr("cp", lines[i][0]))
            continue;
        add_clause(solver, lines[i]);
        clauses--;
    }
    g_assert_cmpint(clauses, ==, 0);
    GString *plan = ccadical_solve(solver) == 10 ? g_string_new(NULL) : NULL;
    for (int i = 0; plan && lines[i]; i++)
        if (strstr(lines[i], " action ") &&
            ccadical_val(solver, (int)g_ascii_strtoll(lines[i] + 1, NULL, 10)) > 0)
            g_string_append_printf(plan, "%s\n", strchr(lines[i], '('));
    ccadical_release(solver);
    return plan ? g_string_free(plan, FALSE) : NULL;
}

static void check_least_horizon(const char *encoding, int least)
{
    for (int horizon = least - 1; horizon <= least; horizon++) {
        g_autofree char *plan = solve_dimacs(
            shell(0, "hasse dimacs $CARGO --encoding %s --horizon %d", encoding, horizon).out);
        g_assert_true((plan != NULL) == (horizon == least));
        if (plan)
            scratch_write("found.plan", plan);
    }
    shell(0, "hasse validate $CARGO found.plan");
}

/* In the parallel encoding a plane may load and leave in one step. */
static void test_dimacs(void)
{
    check_least_horizon("textbook", 3);
    check_least_horizon("parallel", 2);
}
#else
static void test_sat(void)
{
    assert_contains(shell(2, "hasse $CAKE --engine sat").err, "without CaDiCaL");
}

static void test_dimacs(void)
{
    assert_contains(shell(0, "hasse dimacs $CAKE --horizon 2").out, "action 1 (bake cake)\n");
}
#endif

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/graph/cake", test_cake_graph);
    g_test_add_func("/graph/air-cargo", test_air_cargo_graph);
    g_test_add_func("/graph/larger-graph-lists-changes", test_larger_graph_lists_changes);
    g_test_add_func("/graph/unreachable-goal", test_unreachable_goal);
    g_test_add_func("/graph/pictures", test_pictures);
    g_test_add_func("/engine/graphplan", test_graphplan);
    g_test_add_func("/engine/csp", test_csp);
    g_test_add_func("/engine/sat", test_sat);
    g_test_add_func("/dimacs/solved", test_dimacs);
    g_test_add_func("/dimacs/refusals", test_dimacs_refusals);
    return g_test_run();
}
