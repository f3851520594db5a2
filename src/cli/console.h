/* Standard error: messages, and on a terminal the progress line that they must not collide with. */
#pragma once

#include "hasse.h"

gboolean console_is_terminal(void);
/* Ends the text with a newline if it has none. */
void console_print(const char *text);
void console_error(const char *message);
/* Prints the diagnostics from index `first`. Returns whether one was an error. */
gboolean console_diagnostics(const HasseDiagnostics *diagnostics, int first, gboolean quiet);
void console_show_progress(const HasseProgress *progress, gpointer unused);
void console_hide_progress(void);
/* Keeps the line hidden while standard output, which may be the same terminal, is written. */
void console_pause_progress(gboolean paused);
