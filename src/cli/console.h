/* Standard error: messages, and on a terminal the progress line that they must not collide with. */
#pragma once

#include "hasse.h"

#define NO_VERDICT_LINE "No verdict: %s.\n"

gboolean console_is_terminal(void);
/* Ends the text with a newline if it has none. */
void console_print(const char *text);
void console_error(const char *message);
/* Prints the diagnostics from index `first`. Returns whether one was an error. */
gboolean console_diagnostics(const HasseDiagnostics *diagnostics, int first, gboolean quiet);
void console_show_progress(const HasseProgress *progress, gpointer unused);
/* Safe in a signal handler. */
void console_hide_progress(void);
