/* Runs the built program as a user would: from a shell, in an empty folder.
 *
 * Each test case has its own folder, in which `domains` and `cases` lead to the project's examples
 * and test cases. `hasse` is on the PATH, and $TIRE, $CAKE, $CARGO and $SUSSMAN each stand for a
 * domain and its problem. Whatever these functions return is freed when the test case ends.
 */
#pragma once

#include <glib.h>
#include <jansson.h>

typedef struct {
    const char *out, *err;
} Printed;

/* Runs a shell command line, with no standard input, and asserts its exit status. */
Printed shell(int status, const char *format, ...) G_GNUC_PRINTF(2, 3);

const char *scratch_path(const char *name);
void scratch_write(const char *name, const char *text);
const char *scratch_read(const char *name);
gboolean scratch_exists(const char *name);

/* A file of the source tree, such as "docs/tutorial.md". */
const char *source_path(const char *name);
const char *source_read(const char *name);

/* Asserts that the text is JSON. */
json_t *parse_json(const char *text);
const char *json_text(const json_t *object, const char *key);
double json_number(const json_t *object, const char *key);

void assert_contains(const char *text, const char *part);
void assert_lacks(const char *text, const char *part);
