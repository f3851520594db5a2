/* Reads commands from standard input: on a terminal with editing, history and completion, and
 * from a script plainly, echoing each so that the transcript reads the same. */
#pragma once

#include <glib.h>

typedef struct Prompt Prompt;

/* The words that may follow `line`, which is empty or ends in a space. */
typedef GStrv (*Completer)(const char *line, gpointer data);

Prompt *prompt_new(Completer completer, gpointer data);
/* The next line, stripped, or NULL at the end of input. Ctrl-C reads as "quit". */
char *prompt_read(Prompt *prompt);
/* Prints an answer, wrapped to the width of the terminal if there is one. */
void prompt_show(const char *text);
gboolean prompt_is_interactive(const Prompt *prompt);
void prompt_free(Prompt *prompt);
