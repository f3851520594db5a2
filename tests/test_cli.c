/* The commands, their options and their exit statuses. */
#include "support/program.h"

#include <string.h>

static const char *const commands[] = {"plan",    "validate", "relax", "show",
                                       "explain", "graph",    "check", "dimacs"};

enum { SCREEN_LINES = 24, SCREEN_COLUMNS = 80 };

static void assert_fits_a_screen(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), <=, SCREEN_LINES);
    for (int i = 0; lines[i]; i++)
        if (strlen(lines[i]) > SCREEN_COLUMNS)
            g_error("too wide: %s", lines[i]);
}

static void test_help(void)
{
    const char *overview = shell(0, "hasse --help").out;
    assert_fits_a_screen(overview);
    g_assert_cmpstr(shell(2, "hasse").err, ==, overview);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        const char *help = shell(0, "hasse %s --help", commands[i]).out;
        assert_contains(overview, commands[i]);
        assert_contains(help, "Example:\n  hasse ");
        assert_fits_a_screen(help);
    }
    g_assert_cmpstr(shell(0, "hasse --version").out, ==, PACKAGE_STRING "\n");
}

static void test_bad_usage(void)
{
    static const char *const mistakes[][2] = {
        {"paln $TIRE", "'paln' is neither a command nor a file"},
        {"-v plan $TIRE", "must come first"},
        {"plan", "plan takes DOMAIN PROBLEM"},
        {"plan $TIRE $TIRE", "4 files were given"},
        {"plan domains/sussman/domain.pddl", "the problem is missing"},
        {"validate $TIRE", "the problem or the plan is missing"},
        {"plan $TIRE -o plan.svg --direction up", "unknown direction 'up'"},
        {"plan $TIRE -o plan.svg --lanes nonesuch", "nonesuch"},
        {"plan $TIRE --engine pop --heuristic ff", "are for --engine forward or backward"},
        {"plan $TIRE --optimal --flaws lifo", "are for --engine pop"},
        {"plan $TIRE --engine csp --horizon 2", "are for --engine sat"},
        {"plan $TIRE --fast", "no option --fast"},
        {"plan $TIRE -x", "no option -x"},
        {"plan $TIRE -o", "needs a value"},
        {"plan $TIRE --optimal=yes", "takes no value"},
        {"plan $TIRE --engine warp", "unknown engine 'warp'"},
        {"plan $TIRE --format yaml", "no format 'yaml'"},
        {"plan $TIRE -o plan.yaml", ".json"},
        {"plan $TIRE -j 0", "whole number"},
        {"plan $TIRE --time-limit -1", "seconds"},
        {"plan $TIRE --time-limit nan", "seconds"},
        {"plan $TIRE --memory-limit 1G", "whole number"},
        {"plan $TIRE --ignore-precondition nonesuch", "nonesuch"},
        {"plan - -", "only one input"},
        {"plan domains/sussman/domain.pddl - --step", "standard input"},
        {"plan missing.pddl also-missing.pddl", "missing.pddl"},
        {"plan domains domains", "domains"},
        {"check $TIRE --format svg", "no format 'svg'"},
        {"validate $TIRE plan.json --engine pop", "no option --engine"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        Printed printed = shell(2, "hasse %s", mistakes[i][0]);
        assert_contains(printed.err, mistakes[i][1]);
        g_assert_cmpstr(printed.out, ==, "");
    }
}

static void test_ways_to_give_a_task(void)
{
    static const char *const ways[] = {
        "hasse $1 $2",
        "hasse plan $2 $1",
        "hasse -j2 --format=text -- $1 $2",
        "hasse plan $1 - <$2",
        "cat $1 | hasse - $2",
        "cat $1 $2 | hasse plan -",
        "LC_ALL=C.UTF-8 POSIXLY_CORRECT=1 hasse plan $1 $2 -q",
        "hasse $1 $2 -o -",
        "hasse $1 $2 -o /dev/stdout | cat",
    };
    Printed expected = shell(0, "hasse plan $TIRE");
    g_assert_cmpstr(expected.err, ==, "");
    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++)
        g_assert_cmpstr(shell(0, "set -- $TIRE; %s", ways[i]).out, ==, expected.out);
}

static void test_every_format(void)
{
    static const char *const formats[][2] = {
        {"txt", "spare"},       {"plan", "(put-on spare)\n; cost: 3\n"},
        {"json", "\"solved\""}, {"dot", "digraph"},
        {"svg", "<svg"},        {"png", "PNG"},
        {"pdf", "%PDF"},        {"html", "<html"}};
    shell(0,
          "hasse $TIRE -o p.txt -o p.plan -o p.json -o p.dot -o p.svg -o p.png -o p.pdf -o p.html");
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autofree char *name = g_strconcat("p.", formats[i][0], NULL);
        assert_contains(scratch_read(name), formats[i][1]);
        if (!g_str_equal(name, "p.pdf")) /* Cairo writes the time into it. */
            shell(0, "hasse show $TIRE p.json --format %s | cmp - %s", formats[i][0], name);
    }
}

static void test_validate(void)
{
    shell(0, "hasse $TIRE -o good.plan && tail -n +2 good.plan >bad.plan");
    json_t *verdict = parse_json(shell(0, "hasse validate $TIRE - --format json <good.plan").out);
    g_assert_cmpstr(json_text(verdict, "status"), ==, "valid");
    g_assert_cmpfloat(json_number(verdict, "cost"), ==, 3);
    verdict = parse_json(shell(1, "hasse validate $TIRE bad.plan --format json").out);
    g_assert_cmpstr(json_text(verdict, "status"), ==, "invalid");
    assert_contains(json_text(verdict, "reason"), "put-on");
    assert_contains(shell(2, "echo '(fly)' | hasse validate $TIRE -").err, "fly");
}

static void test_an_invalid_plan_is_not_used(void)
{
    static const char *const uses[] = {"show", "relax", "explain --step 1"};
    scratch_write("bad.plan", "(put-on spare)\n");
    for (gsize i = 0; i < G_N_ELEMENTS(uses); i++) {
        assert_contains(shell(1, "hasse %s $TIRE bad.plan -o out.txt", uses[i]).out, "put-on");
        g_assert_false(scratch_exists("out.txt"));
    }
}

static void test_relax(void)
{
    json_t *verdict =
        parse_json(shell(1, "echo '(put-on spare)' | hasse relax $TIRE - --format json").out);
    g_assert_cmpstr(json_text(verdict, "status"), ==, "invalid");
    shell(0, "hasse $TIRE -o steps.plan");
    json_t *plan = parse_json(shell(0, "hasse relax $TIRE steps.plan --format json").out);
    g_assert_cmpfloat(json_number(plan, "depth"), ==, 2);
}

static void test_explain(void)
{
    shell(0, "hasse $TIRE -o plan.json");
    assert_contains(shell(0, "hasse explain $TIRE plan.json --step 1").out, "axle");
    assert_contains(shell(0, "hasse explain $TIRE plan.json --order 1,3").out, "before");
    static const char *const bad[] = {"", "--step 9", "--step x", "--order 1",
                                      "--step 1 --order 1,2"};
    for (gsize i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_contains(shell(2, "hasse explain $TIRE plan.json %s", bad[i]).err, "error");
}

static void test_check(void)
{
    json_t *sizes = parse_json(shell(0, "hasse check $CARGO --format json").out);
    g_assert_cmpfloat(json_number(sizes, "ground_actions"), ==, 20);
    shell(0, "hasse check domains/sussman/domain.pddl");
    assert_contains(shell(0, "hasse check cases/missing-requirement/*.pddl").err, "warning");
    g_assert_cmpstr(shell(0, "hasse check -q cases/missing-requirement/*.pddl").err, ==, "");
}

static void test_graph(void)
{
    json_t *graph = parse_json(shell(0, "hasse graph $CAKE --format json -o graph.svg").out);
    g_assert_cmpfloat(json_number(json_object_get(graph, "heuristics"), "set-level"), ==, 2);
    assert_contains(scratch_read("graph.svg"), "<svg");
}

static void test_dimacs(void)
{
#ifdef HAVE_CADICAL
    g_assert_cmpstr(shell(0, "hasse dimacs $CAKE --horizon 2 -o cake.cnf").out, ==, "");
    assert_contains(scratch_read("cake.cnf"), "p cnf ");
#else
    assert_contains(shell(2, "hasse plan $CAKE --engine sat").err, "sat");
#endif
}

static void test_relaxations(void)
{
    Printed printed = shell(0, "hasse $CAKE --ignore-deletes -o plan.json");
    assert_contains(printed.out, "relaxed");
    g_assert_cmpfloat(json_number(parse_json(scratch_read("plan.json")), "cost"), ==, 1);
    json_t *plan = parse_json(shell(0, "hasse $TIRE --ignore-precondition at --format json").out);
    g_assert_cmpfloat(json_number(plan, "cost"), ==, 1);
}

static void test_no_prose_in_place_of_a_plan(void)
{
    Printed printed = shell(1, "hasse cases/three-way-conflict/*.pddl --format plan");
    g_assert_cmpstr(printed.out, ==, "");
    assert_contains(printed.err, "fan");
}

static void test_watching_changes_nothing(void)
{
    Printed printed = shell(0, "hasse $SUSSMAN -v --stats --trace log.jsonl");
    g_assert_cmpstr(printed.out, ==, shell(0, "hasse $SUSSMAN").out);
    assert_contains(printed.err, "level cost");
    assert_contains(printed.err, "grounding");
    g_auto(GStrv) lines = g_strsplit(scratch_read("log.jsonl"), "\n", -1);
    int repairs = 0;
    for (int i = 0; *lines[i]; i++) {
        json_t *event = parse_json(lines[i]);
        if (g_str_equal(json_text(event, "event"), "repair")) {
            assert_contains(printed.err, json_text(event, "flaw"));
            g_assert_cmpfloat(json_number(event, "taken"), <,
                              (double)json_array_size(json_object_get(event, "resolvers")));
            repairs++;
        }
    }
    g_assert_cmpint(repairs, >=, 3);
}

/* script(1) gives the command a terminal. */
static void test_colour(void)
{
    static const char on_terminal[] =
        "script -qec 'hasse check cases/misspelt-predicate/*.pddl' /dev/null";
    g_autofree char *script = g_find_program_in_path("script");
    if (!script) {
        g_test_skip("needs script(1)");
        return;
    }
    assert_contains(shell(2, "TERM=xterm NO_COLOR= %s", on_terminal).out, "\033[");
    assert_lacks(shell(2, "TERM=xterm NO_COLOR=1 %s", on_terminal).out, "\033[");
    assert_lacks(shell(2, "TERM=xterm hasse check cases/misspelt-predicate/*.pddl").err, "\033[");
}

static void test_completion(void)
{
    static const char *const lines[][2] = {{"val", "validate\n"},
                                           {"plan --opt", "--optimal\n"},
                                           {"explain --or", "--order\n"},
                                           {"--engine gr", "graphplan\n"},
                                           {"check --format ''", "text json\n"}};
    scratch_write("complete", ". \"$1\"; shift; COMP_WORDS=(hasse \"$@\"); COMP_CWORD=$#\n"
                              "_hasse hasse \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"\n"
                              "echo \"${COMPREPLY[*]}\"\n");
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++)
        g_assert_cmpstr(
            shell(0, "bash complete \"%s\" %s", source_path("src/cli/completion.bash"), lines[i][0])
                .out,
            ==, lines[i][1]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cli/help", test_help);
    g_test_add_func("/cli/bad-usage", test_bad_usage);
    g_test_add_func("/cli/ways-to-give-a-task", test_ways_to_give_a_task);
    g_test_add_func("/cli/every-format", test_every_format);
    g_test_add_func("/cli/validate", test_validate);
    g_test_add_func("/cli/invalid-plan", test_an_invalid_plan_is_not_used);
    g_test_add_func("/cli/relax", test_relax);
    g_test_add_func("/cli/explain", test_explain);
    g_test_add_func("/cli/check", test_check);
    g_test_add_func("/cli/graph", test_graph);
    g_test_add_func("/cli/dimacs", test_dimacs);
    g_test_add_func("/cli/relaxations", test_relaxations);
    g_test_add_func("/cli/no-prose", test_no_prose_in_place_of_a_plan);
    g_test_add_func("/cli/watching", test_watching_changes_nothing);
    g_test_add_func("/cli/colour", test_colour);
    g_test_add_func("/cli/completion", test_completion);
    return g_test_run();
}
