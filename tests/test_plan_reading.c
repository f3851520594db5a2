/* Plan files: each planner's sequences, saved JSON, and what is said of bad ones. */
#include "validate/links.h"

static Model *model;

static char *fixture(const char *name)
{
    return g_test_build_filename(G_TEST_DIST, "tests", "plans", name, NULL);
}

static Plan *read_fixture(const char *name)
{
    g_autofree char *path = fixture(name);
    g_autoptr(HasseDiagnostics) diagnostics = hasse_diagnostics_new();
    g_autoptr(GError) error = NULL;
    Plan *plan = hasse_plan_read(model, &(HasseSource){.name = path}, diagnostics, &error);
    g_assert_no_error(error);
    g_assert_cmpint(hasse_diagnostics_count(diagnostics), ==, 0);
    return plan;
}

static Plan *read_text(const char *text, HasseDiagnostics *diagnostics, GError **error)
{
    return hasse_plan_read(model, &(HasseSource){"f", text, strlen(text)}, diagnostics, error);
}

#define STEPS "(unlock hall)(load tea v1 yard)(drop salt)(drive v1 yard hall)(ring)"

static void assert_steps(const Plan *plan, const char *expected)
{
    g_assert_nonnull(plan);
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH (step, plan->order) {
        g_autofree char *one = plan_describe_step(plan, step, WORDING_CANONICAL);
        g_string_append(text, one);
    }
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_planners(void)
{
    static const char *const NAMES[] = {
        "fast-downward.txt", "fast-downward-log.txt", "vhpop.txt", "popf.txt", "ff.txt",
        "madagascar.txt"};
    for (gsize i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autoptr(HassePlan) plan = read_fixture(NAMES[i]);
        assert_steps(plan, STEPS);
        g_assert_cmpint(plan->depth, ==, 5);
        g_assert_cmpfloat(plan->cost, ==, 3.5);
    }
}

static void test_sequences(void)
{
    static const char *const CASES[][2] = {
        {"", ""},
        {"; cost = 0 (unit cost)\n", ""},
        {";delivery\nTime: 0\n", ""},
        {"ff: found legal plan as follows\n\nstep \n\ntime spent: 0\n", ""},
        {"\xEF\xBB\xBF# by me\r\n\t( DROP  Salt ) ; caf\xE9\r\n\r\n(ring)", "(drop salt)(ring)"},
        {"(ring) (drop ; which?\n  salt)\r(ring)", "(ring)(drop salt)(ring)"},
        {"drop salt\nring\n", "(drop salt)(ring)"},
        {"0 : (ring)\n1 : (drop salt)\n", "(ring)(drop salt)"},
        {"1. (ring)\n2. (drop salt)\n", "(ring)(drop salt)"},
        {"; Plan found with metric 2\n0: (ring)\n1: (ring)\nb (2)\n;;;; Solution Found\n0: (ring)",
         "(ring)"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(HassePlan) plan = read_text(CASES[i][0], NULL, NULL);
        assert_steps(plan, CASES[i][1]);
    }
}

/* Single quotes stand for double ones. */
static char *json(const char *text)
{
    return g_strdelimit(g_strdup(text), "'", '"');
}

#define TWO_STEPS "{'steps': [{'action': 'unlock', 'args': ['hall']}, {'action': 'ring'}],\n"

static void test_mistakes(void)
{
    static const char *const CASES[][2] = {
        {"(ring)\n(dorp salt)", "f:2:2: unknown action 'dorp'; did you mean 'drop'?"},
        {"(drop slat)", "f:1:7: unknown object 'slat'; did you mean 'salt'?"},
        {"(drop)", "f:1:1: 'drop' takes 1 argument, not 0"},
        {"(drop salt\n(ring)", "f:1:1: missing ')'"},
        {"(ring))", "f:1:7: expected the name of an action"},
        {"my plan\n(ring)", "f:1:1: expected a step"},
        {"0: (ring)\n1 (ring)\n2: (ring)", "f:2:1: expected a step"},
        {"0: (ring)\n1 (ring)\n", "f:2:1: expected a step"},
        {"(define (domain d))", "f:1:1: this is a domain or problem, not a plan"},
        {"{'steps':\n[,]}", "f:2:2: not valid JSON"},
        {"{\n'format': 2}", "f:2:11: unknown plan format version 2"},
        {"{'status': 'unsolvable'}", "f:1:12: the file holds no plan"},
        {"{}", "f:1:1: expected a list \"steps\""},
        {"{'steps': [{'action': 'ring'},\n {'id': 2, 'action': 'rnig'}]}",
         "f:2:22: unknown action 'rnig'"},
        {"{'steps': [{'action': 'ring'},\n {'id': 1, 'action': 'ring'}]}",
         "f:2:9: two steps have the id 1"},
        {"{'steps': [{'action': 'drop', 'args': [3]}]}", "f:1:39: expected a name"},
        {TWO_STEPS "'links': []}", "f:1:1: expected a list \"orderings\""},
        {TWO_STEPS "'orderings': [{'before': 1, 'after': 4}]}",
         "f:2:38: expected \"after\" to be a step number"},
        {TWO_STEPS "'orderings': [], 'links': [{'from': 0, 'to': 1, 'fact': '(open)'}]}",
         "f:2:57: expected a fact"},
        {TWO_STEPS "'orderings': [], 'repairs': [['promote', 0, 9]]}", "f:2:30: expected a repair"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *text = json(CASES[i][0]);
        g_assert_null(read_text(text, NULL, &error));
        g_assert_error(error, HASSE_ERROR, HASSE_ERROR_INPUT);
        if (!g_str_has_prefix(error->message, CASES[i][1]))
            g_assert_cmpstr(error->message, ==, CASES[i][1]);
    }
}

/* The fixture must never be rewritten: a saved plan opens in every later release. */
static void test_a_log_without_its_plan(void)
{
    g_autoptr(HasseDiagnostics) diagnostics = hasse_diagnostics_new();
    g_autoptr(HassePlan) plan = read_text("PLAN FOUND: 3 steps\n", diagnostics, NULL);
    g_assert_cmpint(hasse_plan_step_count(plan), ==, 0);
    g_assert_nonnull(strstr(hasse_diagnostics_get(diagnostics, 0)->message, "lists no steps"));
}

static void test_format_1(void)
{
    g_autoptr(HassePlan) plan = read_fixture("format-1.json");
    assert_steps(plan, "(unlock hall)(load tea v1 yard)(drop salt)(ring)(drive v1 yard hall)");
    g_assert_cmpint(hasse_plan_validate(plan, NULL, NULL), ==, HASSE_VALID);
    g_assert_cmpstr(plan->found_by, ==, "pop");
    g_assert_cmpint(plan->depth, ==, 2);
    g_assert_cmpint(plan->links.count, ==, 11);
    g_assert_true(plan->links.at[7].negated && plan->links.at[7].purpose == LINK_CONFRONTATION);
    g_assert_cmpint(plan->repairs.count, ==, 12);
    g_assert_true(plan->repairs.at[6].kind == REPAIR_CONFRONT && plan->repairs.at[6].threat == 5);
}

static gboolean has_link(const Plan *plan, int index, const Plan *other)
{
    int from, to, other_from, other_to;
    g_autofree char *fact = hasse_plan_link(plan, index, &from, &to);
    for (int i = 0; i < other->links.count; i++) {
        g_autofree char *other_fact = hasse_plan_link(other, i, &other_from, &other_to);
        if (from == other_from && to == other_to && g_str_equal(fact, other_fact))
            return plan->links.at[index].purpose == other->links.at[i].purpose;
    }
    return FALSE;
}

static void test_links_are_found_again(void)
{
    g_autoptr(HassePlan) saved = read_fixture("format-1.json");
    g_autoptr(HassePlan) plan = read_fixture("format-1.json");
    plan->links.count = plan->repairs.count = 0;
    hasse_plan_find_links(plan, NULL);
    for (int i = 0; i < plan->links.count; i++)
        g_assert_true(has_link(plan, i, saved));
    g_assert_cmpint(plan->links.count, ==, saved->links.count);
}

static void test_ids_and_cycles(void)
{
    g_autofree char *text = json(
        "{'steps': [{'id': 2, 'action': 'ring'}, {'id': 1, 'action': 'drop', 'args': ['SALT']}],"
        "'orderings': [{'before': 0, 'after': 2}, {'before': 1, 'after': 3}]}");
    g_autoptr(HassePlan) plan = read_text(text, NULL, NULL);
    assert_steps(plan, "(drop salt)(ring)");
    g_assert_cmpint(plan->depth, ==, 1);
    g_autofree char *cycle =
        json(TWO_STEPS "'orderings': [{'before': 1, 'after': 2}, {'before': 2, 'after': 1}]}");
    g_autoptr(HassePlan) cyclic = read_text(cycle, NULL, NULL);
    g_assert_cmpint(hasse_plan_validate(cyclic, NULL, NULL), ==, HASSE_INVALID);
}

#define LINKED(link)                                                                               \
    "{'steps': [{'action': 'drop', 'args': ['salt']}, {'action': 'drop', 'args': ['salt']},"       \
    "{'action': 'ring'}], 'orderings': [{'before': 1, 'after': 2}], 'links': [" link "]}"

static void test_false_claims(void)
{
    static const char *const CASES[][2] = {
        {LINKED("{'from': 3, 'to': 1, 'fact': '(rung)'}"), "do not put its giver before"},
        {LINKED("{'from': 1, 'to': 4, 'fact': '(rung)'}"), "does not give the fact"},
        {LINKED("{'from': 0, 'to': 4, 'fact': '(rung)'}"), "does not give the fact"},
        {LINKED("{'from': 0, 'to': 3, 'fact': '(aboard salt)'}"), "does not need the fact"},
        {LINKED("{'from': 0, 'to': 2, 'fact': '(aboard salt)'}"), "does not hold all the way"},
        {TWO_STEPS "'orderings': [], 'optimal': true, 'cost': 7}", "the steps cost 0.5"},
        {TWO_STEPS "'orderings': [], 'optimal': true, 'problem': 'x'}", "made for problem 'x'"},
        {TWO_STEPS "'orderings': [], 'optimal': true, 'relaxation': 'x'}", "a relaxed task"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(HasseDiagnostics) diagnostics = hasse_diagnostics_new();
        g_autofree char *text = json(CASES[i][0]);
        g_autoptr(HassePlan) plan = read_text(text, diagnostics, NULL);
        g_assert_cmpint(hasse_diagnostics_count(diagnostics), ==, 1);
        g_assert_nonnull(strstr(hasse_diagnostics_get(diagnostics, 0)->message, CASES[i][1]));
        g_assert_true(!plan->links.count && !plan->optimal);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *path = fixture("task.pddl");
    model = hasse_model_read(&(HasseSource){.name = path}, 1, NULL, NULL, NULL);
    g_test_add_func("/plan-reading/planners", test_planners);
    g_test_add_func("/plan-reading/sequences", test_sequences);
    g_test_add_func("/plan-reading/mistakes", test_mistakes);
    g_test_add_func("/plan-reading/bare-log", test_a_log_without_its_plan);
    g_test_add_func("/plan-reading/format-1", test_format_1);
    g_test_add_func("/plan-reading/found-links", test_links_are_found_again);
    g_test_add_func("/plan-reading/ids-and-cycles", test_ids_and_cycles);
    g_test_add_func("/plan-reading/false-claims", test_false_claims);
    int status = g_test_run();
    hasse_model_free(model);
    return status;
}
