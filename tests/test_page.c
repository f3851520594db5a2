/* The HTML page, in headless Chromium. Without a browser on the PATH those cases are skipped. */
#include "support/program.h"

#include <unistd.h>

static char *find_browser(void)
{
    static const char *const names[] = {"chromium", "chromium-browser", "google-chrome"};
    char *path = NULL;
    for (gsize i = 0; !path && i < G_N_ELEMENTS(names); i++)
        path = g_find_program_in_path(names[i]);
    return path;
}

/* Runs a function of tests/page/checks.js on the page of a task. */
static void check_in_browser(const char *task, const char *check)
{
    g_autofree char *browser = find_browser();
    if (!browser) {
        g_test_skip("Chromium is not installed");
        return;
    }
    scratch_write("checks.js", source_read("tests/page/checks.js"));
    /* The page admits only inline scripts, and the checks hold text that would end one. */
    shell(0,
          "hasse %s -o plan.html && { cat plan.html; echo '<script>';"
          " sed 's|<\\([/!]\\)|\\\\x3c\\1|g' checks.js; echo 'run(%s)</script>'; } >checked.html",
          task, check);
    Printed printed = shell(0,
                            "'%s' --headless --disable-gpu --no-first-run --disable-sync"
                            " --disable-background-networking --disable-component-update"
                            " --disable-quic --user-data-dir=profile --window-size=1200,800 %s"
                            " --dump-dom \"file://$PWD/checked.html\" | sed -n '/<body/,$p'",
                            browser, geteuid() == 0 ? "--no-sandbox" : "");
    assert_contains(printed.out, "<body>All checks passed");
}

static void test_is_self_contained(void)
{
    const char *page = shell(0, "hasse $CARGO --format html").out;
    assert_contains(page, "default-src 'none'");
    assert_lacks(page, "src=");
    assert_lacks(page, "href=");
    assert_lacks(page, "{{");
}

static void test_works(void)
{
    check_in_browser("$CARGO", "checkAirCargo");
}

static void test_lanes(void)
{
    check_in_browser("domains/isolation/*.pddl --lanes crew", "checkLanes");
}

static void test_text_stays_text(void)
{
    scratch_write("task.pddl", source_read("tests/page/awkward.pddl"));
    check_in_browser("task.pddl", "checkAwkwardText");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/page/is-self-contained", test_is_self_contained);
    g_test_add_func("/page/works", test_works);
    g_test_add_func("/page/lanes", test_lanes);
    g_test_add_func("/page/text-stays-text", test_text_stays_text);
    return g_test_run();
}
