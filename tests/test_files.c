/* A file is written whole or not at all, and never at a user's loss. */
#include "support/program.h"

static void assert_no_litter(const char *expected)
{
    g_assert_cmpstr(shell(0, "LC_ALL=C ls -A | grep -vx -e cases -e domains | xargs").out, ==,
                    expected);
}

static void test_an_unwritable_path_is_reported_first(void)
{
    static const char *const paths[] = {"missing/plan.svg", "folder.svg", "file/plan.svg",
                                        "loop.svg"};
    shell(0, "mkdir folder.svg && touch file && ln -s loop.svg loop.svg");
    for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
        Printed printed = shell(2, "hasse $TIRE -v -o good.json -o %s", paths[i]);
        g_assert_true(g_str_has_prefix(printed.err, "hasse: error: cannot write"));
        assert_contains(printed.err, paths[i]);
    }
    assert_no_litter("file folder.svg loop.svg\n");
}

static void test_an_input_is_never_overwritten(void)
{
    static const char *const commands[] = {
        "hasse $1 p.txt -o p.txt",         "hasse $1 p.txt -o ./sub/../p.txt",
        "hasse $1 p.txt -o soft.txt",      "hasse $1 soft.txt -o p.txt",
        "hasse $1 p.txt -o hard.txt",      "hasse $1 - -o p.txt <p.txt",
        "hasse $1 p.txt --trace hard.txt", "hasse relax $1 $2 s.plan -o s.plan",
    };
    shell(0, "set -- $TIRE; cat $2 >p.txt && ln -s p.txt soft.txt && ln p.txt hard.txt && "
             "mkdir sub && hasse $TIRE -o s.plan");
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        assert_contains(shell(2, "set -- $TIRE; %s", commands[i]).err, "is an input");
    shell(0, "set -- $TIRE; cmp $2 p.txt");
}

static void test_a_failed_run_leaves_the_old_file(void)
{
    scratch_write("old.json", "old");
    scratch_write("old.svg", "old");
    shell(1, "hasse cases/three-way-conflict/*.pddl -o old.json -o new.json");
    shell(2, "hasse cases/missing-bracket/*.pddl -o old.json");
    shell(2, "hasse $TIRE -o old.json -o old.svg --lanes nonesuch");
    shell(3, "hasse $TIRE --time-limit 0 -o old.json");
    /* To the program, a limit on file size is a full disk. */
    assert_contains(shell(2, "ulimit -f 1; hasse $TIRE -o old.svg").err, "cannot write old.svg");
    g_assert_cmpstr(scratch_read("old.json"), ==, "old");
    g_assert_cmpstr(scratch_read("old.svg"), ==, "old");
    assert_no_litter("old.json old.svg\n");
}

static void test_a_failed_write_is_an_error(void)
{
    assert_contains(shell(2, "hasse $TIRE >/dev/full").err, "cannot write standard output");
    assert_contains(shell(2, "hasse $TIRE >&-").err, "cannot write standard output");
    assert_contains(shell(2, "hasse $TIRE -o /dev/full").err, "cannot write /dev/full");
    assert_contains(shell(2, "hasse $TIRE --trace /dev/full").err, "cannot write /dev/full");
    shell(2, "hasse --help >/dev/full");
    /* Descriptor 4 is a pipe whose only reader has gone. */
    Printed printed =
        shell(2, "mkfifo pipe && exec 3<>pipe 4>pipe 3<&- && hasse $TIRE -o p.json >&4");
    g_assert_true(scratch_exists("p.json"));
    assert_contains(printed.err, "Broken pipe");
}

static void test_links_and_modes_are_kept(void)
{
    shell(0, "mkdir sub && echo old >sub/real.json && chmod 660 sub/real.json && "
             "ln -s real.json sub/link.json && ln -s sub/new.plan dangling.plan");
    shell(0, "umask 022; hasse $TIRE -o sub/link.json -o dangling.plan");
    shell(0, "test -L sub/link.json && test -L dangling.plan");
    assert_contains(scratch_read("sub/real.json"), "solved");
    g_assert_cmpstr(shell(0, "stat -c %%a sub/real.json sub/new.plan").out, ==, "660\n644\n");
}

static void test_a_pipe_is_written_into(void)
{
    shell(0, "mkfifo pipe.json && { cat pipe.json >copy & hasse $TIRE -o pipe.json && wait; }");
    shell(0, "test -p pipe.json");
    assert_contains(scratch_read("copy"), "solved");
}

static void test_any_name_will_do(void)
{
    shell(0,
          "set -- $TIRE; cat $2 >'-a b\377.pddl' && hasse -o 'é <1>.JSON' -- $1 '-a b\377.pddl'");
    assert_contains(scratch_read("é <1>.JSON"), "solved");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/files/unwritable", test_an_unwritable_path_is_reported_first);
    g_test_add_func("/files/inputs", test_an_input_is_never_overwritten);
    g_test_add_func("/files/failed-run", test_a_failed_run_leaves_the_old_file);
    g_test_add_func("/files/failed-write", test_a_failed_write_is_an_error);
    g_test_add_func("/files/links-and-modes", test_links_and_modes_are_kept);
    g_test_add_func("/files/pipe", test_a_pipe_is_written_into);
    g_test_add_func("/files/names", test_any_name_will_do);
    return g_test_run();
}
