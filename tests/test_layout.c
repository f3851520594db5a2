/* The architecture, as the include lines of src/ show it. */
#include "support/program.h"

#include <string.h>

/* Each folder includes only from itself, from those before it, and from hasse.h. */
static const char *const layers[] = {"base",   "pddl",     "task",  "graph",   "heuristic", "plan",
                                     "engine", "validate", "solve", "explain", "format",    "cli"};

enum { MAX_LINES = 500 };

static int layer_of(const char *path)
{
    for (int i = 0; i < (int)G_N_ELEMENTS(layers); i++)
        if (g_str_has_prefix(path, layers[i]) && path[strlen(layers[i])] == '/')
            return i;
    return -1;
}

static gboolean is_in_an_engine(const char *path)
{
    return g_pattern_match_simple("engine/*/*", path);
}

static gboolean is_same_engine(const char *file, const char *header)
{
    gsize length = (gsize)(strchr(header + strlen("engine/"), '/') - header) + 1;
    return strncmp(file, header, length) == 0;
}

static gboolean may_include(const char *file, const char *header)
{
    if (g_str_equal(header, "hasse.h"))
        return TRUE;
    if (g_str_has_prefix(file, "cli/"))
        return g_str_has_prefix(header, "cli/");
    if (is_in_an_engine(header) && g_str_has_prefix(file, "engine/"))
        return is_same_engine(file, header);
    return layer_of(header) >= 0 && layer_of(header) <= layer_of(file);
}

/* The lines that match, as FILE:MATCH, with FILE relative to src/. */
static GStrv search_sources(const char *options)
{
    Printed found =
        shell(0, "cd \"%s\" && grep -r --include='*.[ch]' %s *", source_path("src"), options);
    g_autofree char *lines = g_strchomp(g_strdup(found.out));
    return g_strsplit(lines, "\n", -1);
}

static void test_folders_include_only_from_below(void)
{
    g_auto(GStrv) lines = search_sources("'^#include \"'");
    for (int i = 0; lines[i]; i++) {
        g_auto(GStrv) parts = g_strsplit_set(lines[i], ":\"", 4);
        if (!may_include(parts[0], parts[2]))
            g_test_fail_printf("%s must not include %s", parts[0], parts[2]);
    }
}

static void test_only_format_knows_graphviz(void)
{
    g_auto(GStrv) files = search_sources("-lE '^#include <(graphviz/)?(cgraph|gvc)'");
    for (int i = 0; files[i]; i++)
        g_assert_true(g_str_has_prefix(files[i], "format/"));
}

static void test_only_the_program_prints_or_exits(void)
{
    g_auto(GStrv) files =
        search_sources("-lE '\\<(_?exit|printf|puts|g_print|g_printerr|getenv|g_getenv)\\('");
    for (int i = 0; files[i]; i++)
        if (!g_str_has_prefix(files[i], "cli/"))
            g_test_fail_printf("%s prints, exits or reads the environment", files[i]);
}

static void test_files_are_short(void)
{
    g_auto(GStrv) counts = search_sources("-c ''");
    for (int i = 0; counts[i]; i++)
        if (g_ascii_strtoll(strrchr(counts[i], ':') + 1, NULL, 10) > MAX_LINES)
            g_test_fail_printf("too many lines: %s", counts[i]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layout/folder-order", test_folders_include_only_from_below);
    g_test_add_func("/layout/graphviz", test_only_format_knows_graphviz);
    g_test_add_func("/layout/silent-library", test_only_the_program_prints_or_exits);
    g_test_add_func("/layout/short-files", test_files_are_short);
    return g_test_run();
}
