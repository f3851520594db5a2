/* Every folder of tests/cases gives the answer on the first line of its expected.txt: `solvable N`
 * (the fewest steps), `unsolvable`, or `error WORD`. */
#include "support/program.h"

#include <string.h>

/* Proving a longer plan the shortest would take too long. */
enum { MAX_PROVEN_STEPS = 10 };

static gsize step_count(const char *plan)
{
    return json_array_size(json_object_get(parse_json(plan), "steps"));
}

static void check_solvable(const char *files, gsize fewest)
{
    Printed plan = shell(0, "hasse plan %s --format json -o plan.json -o steps.plan", files);
    g_assert_cmpstr(json_text(parse_json(plan.out), "status"), ==, "solved");
    shell(0, "hasse validate %s plan.json && hasse validate %s steps.plan", files, files);
    /* Under a metric, the cheapest plan need not be the shortest. */
    if (json_number(parse_json(plan.out), "cost") != (double)step_count(plan.out)) {
        g_assert_cmpuint(step_count(plan.out), >=, fewest);
        return;
    }
    g_assert_cmpuint(step_count(plan.out), ==, fewest);
    if (fewest <= MAX_PROVEN_STEPS) {
        Printed optimal = shell(0, "hasse plan %s --format json --optimal", files);
        g_assert_cmpfloat(json_number(parse_json(optimal.out), "cost"), <=, (double)fewest);
    }
}

static void check_unsolvable(const char *files)
{
    json_t *answer = parse_json(shell(1, "hasse plan %s --format json -o plan.svg", files).out);
    g_assert_cmpstr(json_text(answer, "status"), ==, "unsolvable");
    g_assert_nonnull(json_text(answer, "reason"));
    g_assert_false(scratch_exists("plan.svg"));
}

static void check_error(const char *files, const char *word)
{
    Printed printed = shell(2, "hasse plan %s", files);
    g_assert_cmpstr(printed.out, ==, "");
    g_autofree char *pattern = g_strdup_printf("\\.pddl:\\d+:\\d+: error: .*%s", word);
    if (!g_regex_match_simple(pattern, printed.err, G_REGEX_CASELESS, 0))
        g_error("expected an error that names '%s':\n%s", word, printed.err);
}

static void test_case(gconstpointer data)
{
    const char *name = data;
    g_autofree char *path = g_strdup_printf("cases/%s/expected.txt", name);
    g_autofree char *files =
        g_strdup_printf("cases/%s/domain.pddl cases/%s/problem.pddl", name, name);
    g_auto(GStrv) words = g_strsplit_set(scratch_read(path), " \n", 3);
    if (g_str_equal(words[0], "solvable"))
        check_solvable(files, g_ascii_strtoull(words[1], NULL, 10));
    else if (g_str_equal(words[0], "unsolvable"))
        check_unsolvable(files);
    else
        check_error(files, words[1]);
}

static json_t *plan_case(int status, const char *name, const char *options)
{
    return parse_json(shell(status,
                            "hasse cases/%s/domain.pddl cases/%s/problem.pddl %s --format json",
                            name, name, options)
                          .out);
}

static void test_spare_tire_leaves_the_removals_free(void)
{
    json_t *plan = plan_case(0, "spare-tire", "");
    g_assert_cmpstr(json_text(plan, "found_by"), ==, "pop");
    g_assert_true(
        json_equal(json_object_get(plan, "orderings"),
                   parse_json("[{\"before\":1,\"after\":3}, {\"before\":2,\"after\":3}]")));
    g_assert_cmpfloat(json_number(plan, "flex"), ==, 0.3333);
}

static void test_eighty_packages_take_three_stages(void)
{
    g_assert_cmpfloat(json_number(plan_case(0, "eighty-packages", ""), "depth"), ==, 3);
}

static void test_the_cheapest_plan_has_a_fractional_cost(void)
{
    g_assert_cmpfloat(json_number(plan_case(0, "fractional-costs", "--optimal"), "cost"), ==, 0.25);
}

static void test_all_three_goals_conflict(void)
{
    json_t *answer = plan_case(1, "three-way-conflict", "");
    g_assert_cmpuint(json_array_size(json_object_get(answer, "conflict")), ==, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "tests", "cases", NULL);
    g_autoptr(GDir) cases = g_dir_open(folder, 0, NULL);
    g_assert_nonnull(cases);
    for (const char *name; (name = g_dir_read_name(cases));) {
        g_autofree char *path = g_strconcat("/cases/expected/", name, NULL);
        g_test_add_data_func_full(path, g_strdup(name), test_case, g_free);
    }
    g_test_add_func("/cases/free-removals", test_spare_tire_leaves_the_removals_free);
    g_test_add_func("/cases/three-stages", test_eighty_packages_take_three_stages);
    g_test_add_func("/cases/fractional-cost", test_the_cheapest_plan_has_a_fractional_cost);
    g_test_add_func("/cases/conflict", test_all_three_goals_conflict);
    return g_test_run();
}
