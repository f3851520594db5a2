/* Ctrl-C and the limits, where the library cannot see them.
 *
 * A signal cancels the run's limits, and the library then returns by itself. But a write to a full
 * pipe or a Graphviz layout never looks at them, and freeing a vast search takes time. So a thread
 * checks the limits too, which keeps the progress line going, and in a guarded phase it ends a
 * process that is a moment overdue.
 */
#pragma once

#include "hasse.h"

void watchdog_start(void);
/* Pass other limits, or NULL, before freeing these. */
void watchdog_watch(HasseLimits *limits);
/* Guards a phase, such as "reading". With `json`, ending it prints the status "unknown". */
void watchdog_guard(const char *phase, gboolean json);
/* For a phase that must end by itself, because it has something to lose. Only a second Ctrl-C,
 * well after the first, ends the process then. */
void watchdog_release(void);
/* The same, from when the search has a plan. */
void watchdog_release_at_plan(void);

/* Says why the run ends without a verdict, with `json` on standard output too. */
void report_no_verdict(const char *reason, gboolean json);
