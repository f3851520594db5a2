/* The manual says what the program does.
 *
 * In a page that holds the mark below, each `console` block is a transcript: a line that starts
 * with "$ " is run, the lines that start with the stepper's prompt are its standard input, and the
 * rest is what it must print. `make refresh-docs` rewrites the transcripts from the program.
 */
#include "support/program.h"

#include <string.h>

#define MARK "<!-- The transcripts on this page are checked; `make refresh-docs` rewrites them. -->"
#define PROMPT "(hasse) "

static gboolean refreshing;

static gboolean ends_output(const char *line)
{
    return !line || g_str_has_prefix(line, "$ ") || g_str_has_prefix(line, "```");
}

/* Appends what the command on the first line prints. Returns the line after its old output. */
static char **replay_command(GString *page, char **lines)
{
    const char *command = *lines++ + strlen("$ ");
    g_autoptr(GString) input = g_string_new(NULL);
    for (; !ends_output(*lines); lines++)
        if (g_str_has_prefix(*lines, PROMPT))
            g_string_append_printf(input, "%s\n", *lines + strlen(PROMPT));
    scratch_write(".input", input->str);
    g_string_append(page, shell(0, "{ %s\n} <.input 2>&1; true", command).out);
    return lines;
}

static char *replay_page(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    GString *page = g_string_new(NULL);
    gboolean in_transcript = FALSE;
    for (char **line = lines; line[0] && line[1];) {
        g_string_append_printf(page, "%s\n", *line);
        if (g_str_has_prefix(*line, "```"))
            in_transcript = g_str_equal(*line, "```console");
        line =
            in_transcript && g_str_has_prefix(*line, "$ ") ? replay_command(page, line) : line + 1;
    }
    return g_string_free(page, FALSE);
}

static void test_transcripts(gconstpointer name)
{
#ifndef HAVE_CADICAL
    g_test_skip("the manual shows the build that has the sat engine");
    return;
#endif
    g_autofree char *page = replay_page(source_read(name));
    if (refreshing)
        g_assert_true(g_file_set_contents(source_path(name), page, -1, NULL));
    scratch_write(".page", page);
    shell(0, "diff -u \"%s\" .page", source_path(name));
}

static void add_page(const char *name)
{
    g_autofree char *text = NULL;
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, name, NULL);
    g_autofree char *test = g_strconcat("/manual/", name, NULL);
    if (g_file_get_contents(path, &text, NULL, NULL) && strstr(text, MARK))
        g_test_add_data_func_full(test, g_strdup(name), test_transcripts, g_free);
}

static void test_every_option_is_documented(void)
{
    const char *reference = source_read("docs/commands.md");
    const char *man_page = shell(0, "tr -d '\\\\' <\"%s\"", source_path("docs/hasse.1")).out;
    g_auto(GStrv) options = g_strsplit(
        shell(0, "for command in $(hasse --help | sed -n 's/^  \\([a-z]*\\)  .*/\\1/p'); do "
                 "hasse $command --help-all; done | grep -oe '--[a-z-]*' | sort -u")
            .out,
        "\n", -1);
    g_assert_cmpuint(g_strv_length(options), >, 20);
    for (int i = 0; options[i]; i++)
        if (!strstr(reference, options[i]) || !strstr(man_page, options[i]))
            g_test_fail_printf("%s is missing from commands.md or hasse.1", options[i]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    refreshing = g_strcmp0(argv[1], "--refresh") == 0;
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "docs", NULL);
    g_autoptr(GDir) docs = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(docs));) {
        g_autofree char *page = g_build_filename("docs", name, NULL);
        add_page(page);
    }
    add_page("README.md");
    g_test_add_func("/manual/options", test_every_option_is_documented);
    return g_test_run();
}
