/* Limits and signals end a run in any phase, and say how far it got. Each command here would
 * otherwise run for ever; how soon it stops is not timed. */
#include "support/program.h"

#define HASSE "timeout -s KILL 60 hasse"

/* Runs hasse with -v, and sends the signal once the trace has begun. */
#define SIGNALLED(signal, arguments)                                                               \
    "hasse " arguments " -v --time-limit 60 2>trace & "                                            \
    "until test -s trace || ! kill -0 $!; do sleep 0.02; done; kill -" signal " $!; wait $!"

static void link_hard_tasks(void)
{
    shell(0, "ln -s \"%s\"/* .", source_path("tests/hard"));
}

static void assert_unknown(Printed printed, const char *cause, const char *phase)
{
    json_t *answer = parse_json(printed.out);
    g_assert_cmpstr(json_text(answer, "status"), ==, "unknown");
    assert_contains(json_text(answer, "reason"), cause);
    assert_contains(json_text(answer, "reason"), phase);
    g_assert_false(scratch_exists("plan.svg"));
}

static void test_time_limit(void)
{
    link_hard_tasks();
    assert_unknown(shell(3, HASSE " $TIRE --time-limit 0 --format json"), "time limit", "while");
    assert_unknown(shell(3, HASSE " vast.pddl --time-limit 0.2 --format json -o plan.svg"),
                   "time limit", "while");
    assert_unknown(shell(3, HASSE " check vast.pddl --time-limit 0.1 --format json"), "time limit",
                   "while");
}

static void test_no_verdict_is_not_a_result(void)
{
    link_hard_tasks();
    Printed printed = shell(3, HASSE " parity.pddl --time-limit 0.1");
    g_assert_cmpstr(printed.out, ==, "");
    assert_contains(printed.err, "No verdict: the time limit of 0.1 s was reached while");
}

static void test_every_engine_stops(void)
{
    static const char *const engines[] = {"auto",     "auto -j2",  "pop", "forward",
                                          "backward", "graphplan", "csp",
#ifdef HAVE_CADICAL
                                          "sat"
#endif
    };
    link_hard_tasks();
    for (gsize i = 0; i < G_N_ELEMENTS(engines); i++)
        assert_unknown(
            shell(3, HASSE " parity.pddl --engine %s --time-limit 0.1 --format json", engines[i]),
            "time limit", "while");
}

static void test_memory_limit(void)
{
    link_hard_tasks();
    assert_unknown(shell(3, HASSE " vast.pddl --memory-limit 40 --format json"),
                   "memory limit of 40 MiB", "while");
#ifndef __SANITIZE_ADDRESS__ /* It reserves terabytes. */
    for (int mebibytes = 100; mebibytes <= 300; mebibytes += 100)
        assert_unknown(shell(3, "ulimit -v %d000; " HASSE " vast.pddl --format json", mebibytes),
                       "memory limit", "while");
#endif
}

static void test_a_silent_pipe(void)
{
    shell(0, "mkfifo in.pddl");
    assert_unknown(shell(3, HASSE " in.pddl --time-limit 0.05 --format json"), "time limit",
                   "reading");
    /* Opening the pipe waits for its reader, so the signal comes while reading. */
    assert_unknown(shell(3, "hasse in.pddl --format json & exec 3>in.pddl; kill -INT $!; wait $!"),
                   "interrupted", "reading");
}

static void test_signals(void)
{
    link_hard_tasks();
    assert_unknown(shell(3, SIGNALLED("INT", "parity.pddl --format json -o plan.svg")),
                   "interrupted", "while");
    shell(0, "rm trace");
    assert_unknown(shell(3, SIGNALLED("TERM", "parity.pddl --format json -j2")), "interrupted",
                   "while");
}

static void test_a_full_pipe(void)
{
    /* The formula is larger than the pipe, which nobody reads. */
    shell(0, "mkfifo out");
    Printed printed = shell(3, HASSE " dimacs $CARGO --horizon 300 --time-limit 0.3 1<>out");
    assert_contains(printed.err, "No verdict: the time limit of 0.3 s was reached while");
}

/* The first plan takes some milliseconds. A busy machine gets longer and longer to find it. */
#define UNTIL_SOLVED(command)                                                                      \
    "set -- parity.pddl --ignore-precondition licensed --improve 600; "                            \
    "for t in 0.3 1 3 10 30; do " command " && exit; done; exit 1"

static void test_the_best_plan_so_far_is_written(void)
{
    link_hard_tasks();
    shell(0, UNTIL_SOLVED("hasse \"$@\" --time-limit $t -o limit.json"));
    shell(0, "hasse validate parity.pddl limit.json --ignore-precondition licensed");
    /* Like a user, timeout(1) may signal twice. */
    shell(0, UNTIL_SOLVED("timeout --preserve-status -s INT $t hasse \"$@\" -o signal.svg"));
    assert_contains(scratch_read("signal.svg"), "<svg");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/limits/time", test_time_limit);
    g_test_add_func("/limits/message", test_no_verdict_is_not_a_result);
    g_test_add_func("/limits/engines", test_every_engine_stops);
    g_test_add_func("/limits/memory", test_memory_limit);
    g_test_add_func("/limits/silent-pipe", test_a_silent_pipe);
    g_test_add_func("/limits/full-pipe", test_a_full_pipe);
    g_test_add_func("/limits/signals", test_signals);
    g_test_add_func("/limits/best-so-far", test_the_best_plan_so_far_is_written);
    return g_test_run();
}
