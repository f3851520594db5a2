#include "support/program.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char *scratch_folder;

static char *keep(char *text)
{
    g_test_queue_free(text);
    return text;
}

const char *source_path(const char *name)
{
    return keep(g_canonicalize_filename(g_test_get_filename(G_TEST_DIST, name, NULL), NULL));
}

static void remove_scratch_folder(G_GNUC_UNUSED gpointer unused)
{
    const char *command[] = {"rm", "-rf", scratch_folder, NULL};
    g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL,
                 NULL);
    g_clear_pointer(&scratch_folder, g_free);
}

static void link_source(const char *source, const char *name)
{
    g_autofree char *path = g_build_filename(scratch_folder, name, NULL);
    g_assert_no_errno(symlink(source_path(source), path));
}

const char *scratch_path(const char *name)
{
    if (!scratch_folder) {
        scratch_folder = g_dir_make_tmp("hasse-XXXXXX", NULL);
        g_assert_nonnull(scratch_folder);
        g_test_queue_destroy(remove_scratch_folder, NULL);
        link_source("domains", "domains");
        link_source("tests/cases", "cases");
    }
    return keep(g_build_filename(scratch_folder, name, NULL));
}

static const char *read_file(const char *path)
{
    char *text = NULL;
    g_autoptr(GError) error = NULL;
    g_file_get_contents(path, &text, NULL, &error);
    g_assert_no_error(error);
    return keep(text);
}

const char *scratch_read(const char *name)
{
    return read_file(scratch_path(name));
}

const char *source_read(const char *name)
{
    return read_file(source_path(name));
}

void scratch_write(const char *name, const char *text)
{
    g_assert_true(g_file_set_contents(scratch_path(name), text, -1, NULL));
}

gboolean scratch_exists(const char *name)
{
    return g_file_test(scratch_path(name), G_FILE_TEST_EXISTS);
}

static GStrv shell_environment(void)
{
    static const char *const examples[][2] = {{"TIRE", "spare-tire"},
                                              {"CAKE", "have-cake"},
                                              {"CARGO", "air-cargo"},
                                              {"SUSSMAN", "sussman"}};
    const char *build = keep(g_canonicalize_filename(g_test_get_dir(G_TEST_BUILT), NULL));
    GStrv environment = g_environ_setenv(
        g_get_environ(), "PATH", keep(g_strconcat(build, ":", g_getenv("PATH"), NULL)), TRUE);
    for (gsize i = 0; i < G_N_ELEMENTS(examples); i++) {
        g_autofree char *files = g_strdup_printf("domains/%s/domain.pddl domains/%s/problem.pddl",
                                                 examples[i][1], examples[i][1]);
        environment = g_environ_setenv(environment, examples[i][0], files, TRUE);
    }
    return environment;
}

Printed shell(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *command[] = {"/bin/sh", "-c", line, NULL};
    g_auto(GStrv) environment = shell_environment();
    g_autoptr(GError) error = NULL;
    char *out = NULL;
    char *err = NULL;
    int wait_status = 0;
    g_spawn_sync(scratch_path("."), (char **)command, environment, G_SPAWN_DEFAULT, NULL, NULL,
                 &out, &err, &wait_status, &error);
    g_assert_no_error(error);
    int actual = WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : -1;
    if (actual != status)
        g_error("`%s` exited with %d, not %d\n%s%s", line, actual, status, out, err);
    return (Printed){keep(out), keep(err)};
}

static void release_json(gpointer json)
{
    json_decref(json);
}

json_t *parse_json(const char *text)
{
    json_error_t error;
    json_t *json = json_loads(text, 0, &error);
    if (!json)
        g_error("not JSON (%s):\n%s", error.text, text);
    g_test_queue_destroy(release_json, json);
    return json;
}

const char *json_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

double json_number(const json_t *object, const char *key)
{
    g_assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

void assert_contains(const char *text, const char *part)
{
    if (!text || !strstr(text, part))
        g_error("expected '%s' in:\n%s", part, text ? text : "(nothing)");
}

void assert_lacks(const char *text, const char *part)
{
    if (strstr(text, part))
        g_error("did not expect '%s' in:\n%s", part, text);
}
