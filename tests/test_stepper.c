/* Watching the search: --step, --frames and a long -v. */
#include "support/program.h"

#include <string.h>

static Printed step(int status, const char *arguments, const char *script)
{
    scratch_write("script", script);
    return shell(status, "hasse %s --step <script", arguments);
}

/* What the command at `index` printed: the text between its prompt's line and the next prompt. */
static const char *answer(Printed printed, int index)
{
    g_auto(GStrv) parts = g_strsplit(printed.err, "(hasse) ", -1);
    g_assert_cmpint(index + 1, <, (int)g_strv_length(parts));
    char *text = g_strdup(strchr(parts[index + 1], '\n') + 1);
    g_test_queue_free(text);
    return text;
}

static void test_looking_changes_nothing(void)
{
    const char *plain = shell(0, "hasse $SUSSMAN").out;
    g_assert_cmpstr(step(0, "$SUSSMAN", "").out, ==, plain);
    g_assert_cmpstr(step(0, "$SUSSMAN", "help\nn 3\nflaws\nres\nplan\nlinks\nb\n\nbreak on\n").out,
                    ==, plain);
}

static void test_views(void)
{
    Printed printed = step(3, "$CAKE", "flaws\nlinks\nchoose 1\nplan\nlinks\nhelp\nquit\n");
    assert_contains(answer(printed, 0), "=> 1. Finish needs");
    assert_contains(answer(printed, 0), "level cost 1");
    assert_contains(answer(printed, 1), "no causal links");
    assert_contains(answer(printed, 3), "1 step, 1 link");
    assert_contains(answer(printed, 3), "open: ");
    assert_contains(answer(printed, 4), "to Finish");
    assert_contains(answer(printed, 5), "draw FILE");
    g_assert_cmpstr(printed.out, ==, "");
}

static void test_back_returns_to_the_same_plan(void)
{
    Printed printed = step(3, "$SUSSMAN",
                           "choose flaw 2\nchoose 2\nchoose 1\nplan\n"
                           "choose flaw 2\nnext 2\nback 2\nplan\nback 99\nquit\n");
    g_assert_cmpstr(answer(printed, 3), ==, answer(printed, 7));
    g_assert_true(g_str_has_prefix(answer(printed, 6), "Repair 3: "));
    g_assert_true(g_str_has_prefix(answer(printed, 8), "Repair 1: Finish needs (A is on B)"));
}

static void test_choices_are_followed(void)
{
    Printed printed =
        step(0, "$SUSSMAN -o plan.json", "choose flaw b is on c\nchoose resolver from A\nplan\n");
    assert_contains(answer(printed, 0), "Repair 1: Finish needs (B is on C)");
    assert_contains(answer(printed, 2), "  #1 (Move B from A onto C)");
    shell(0, "hasse validate $SUSSMAN plan.json");
}

static void test_breakpoints(void)
{
    Printed printed =
        step(0, "$SUSSMAN", "break (CLEAR a)\nc\nclear\nbreak from-table _ c\nc\nclear\nc\n");
    assert_contains(answer(printed, 1), "Breakpoint (CLEAR a)\nRepair");
    assert_contains(strstr(answer(printed, 1), "Breakpoint"), "needs (A is clear)");
    assert_contains(answer(printed, 4), "Breakpoint (from-table _ c)");
    assert_lacks(answer(printed, 6), "Breakpoint");
}

static void test_mistakes_leave_the_search_where_it_is(void)
{
    static const char *const mistakes[] = {"fly",           "next 0",         "back x",
                                           "choose",        "choose 99",      "choose flaw 99",
                                           "choose step 1", "plan 3",         "break fly",
                                           "break on z",    "break on a b c", "break ()",
                                           "draw",          "draw x.json",    "draw no/x.svg"};
    g_autoptr(GString) script = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(mistakes); i++)
        g_string_append_printf(script, "%s\n", mistakes[i]);
    Printed printed = step(3, "$SUSSMAN", g_string_append(script, "where\nquit\n")->str);
    for (int i = 0; i < (int)G_N_ELEMENTS(mistakes); i++)
        assert_contains(answer(printed, i), "error: ");
    assert_contains(answer(printed, G_N_ELEMENTS(mistakes)), "Repair 1: ");
}

static void test_guided_repair(void)
{
    shell(0, "hasse $CARGO -o steps.plan");
    Printed printed =
        step(0, "relax $CARGO steps.plan", "next 4\nplan\nnext\nback\nplan\nchoose 1\n");
    g_assert_cmpstr(answer(printed, 1), ==, answer(printed, 4));
    assert_contains(answer(printed, 5), "guide");
    step(0, "$CARGO --engine forward", "next 4\nback\ndraw p.svg\n");
    assert_contains(scratch_read("p.svg"), "Repair 4");
}

static void test_text_stays_text(void)
{
    scratch_write("task.pddl", "(define (domain d) (:predicates\n;; @say <p> & \"é\" \\N\n(p))\n"
                               ";; @say <a> & \\G\n(:action a :effect (p)))\n"
                               "(define (problem t) (:domain d) (:init) (:goal (p)))\n");
    step(0, "task.pddl", "draw p.svg\n");
    assert_contains(scratch_read("p.svg"), "open: &lt;p&gt; &amp; &quot;é&quot; \\N");
    assert_contains(scratch_read("p.svg"), "&lt;a&gt; &amp; \\G");
}

/* script(1) gives the program a terminal. ^P recalls the line before. */
static void test_terminal(void)
{
    g_autofree char *script = g_find_program_in_path("script");
    if (!script || shell(0, "script --version 2>&1 | grep util-linux || true").out[0] == '\0') {
        g_test_skip("util-linux's script is not installed");
        return;
    }
    scratch_write("keys", "bre\tfrom-t\t\nclear\nnext\n\x10\nq\t\n");
    const char *screen = shell(3, "TERM=xterm script -qec \"stty cols 50; hasse $SUSSMAN --step\" "
                                  "/dev/null <keys")
                             .out;
    assert_contains(screen, "Breakpoints: (from-table)");
    assert_contains(screen, "Repair 3: ");
    assert_contains(screen, "the highest\r\n       level cost\r\n");
}

static void test_one_frame_for_each_repair(void)
{
    shell(0, "hasse $SUSSMAN --frames f.dot --trace log");
    shell(0, "test $(ls f-*.dot | wc -l) = $(grep -c '\"number\"' log)");
    assert_contains(scratch_read("f-001.dot"), "open: A is on B");
    shell(0, "grep -q threatens f-*.dot");
    assert_contains(shell(2, "hasse $SUSSMAN --frames no/f.svg").err, "cannot write no/f-001.svg");
}

/* No engine can finish this task, and each tries many thousands of things in the time. */
static void test_long_trace_stays_short(void)
{
    static const char *const engines[] = {"auto", "pop", "forward", "backward"};
    scratch_write("task.pddl", source_read("tests/hard/parity.pddl"));
    for (gsize i = 0; i < G_N_ELEMENTS(engines); i++) {
        shell(3, "hasse task.pddl --engine %s -v --trace log --time-limit 0.5 2>said", engines[i]);
        shell(0, "test $(wc -l <said) -lt 20000 && test $(wc -l <log) -lt 5000");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/stepper/looking", test_looking_changes_nothing);
    g_test_add_func("/stepper/views", test_views);
    g_test_add_func("/stepper/back", test_back_returns_to_the_same_plan);
    g_test_add_func("/stepper/choices", test_choices_are_followed);
    g_test_add_func("/stepper/breakpoints", test_breakpoints);
    g_test_add_func("/stepper/mistakes", test_mistakes_leave_the_search_where_it_is);
    g_test_add_func("/stepper/guided", test_guided_repair);
    g_test_add_func("/stepper/text", test_text_stays_text);
    g_test_add_func("/stepper/terminal", test_terminal);
    g_test_add_func("/stepper/frames", test_one_frame_for_each_repair);
    g_test_add_func("/trace/long-search-stays-short", test_long_trace_stays_short);
    return g_test_run();
}
