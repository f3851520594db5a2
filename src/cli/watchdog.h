/* Ctrl-C and the time limit, where the library cannot see them.
 *
 * A signal cancels the run's limits, and the library then returns by itself. But a read from a
 * silent pipe, a write to a full one or a Graphviz layout never looks at the limits. While the
 * watchdog guards such a phase, it ends a process that has not returned a moment after it should.
 */
#pragma once

#include "hasse.h"

/* `seconds` is the time limit, or negative for none. */
void watchdog_start(HasseLimits *limits, double seconds);
/* Call before the limits are freed. */
void watchdog_stop(void);
/* Guards a phase, such as "reading". With `json`, ending it prints the status "unknown". */
void watchdog_guard(const char *phase, gboolean json);
/* For a phase that must end by itself, because it may have a plan to hand back. Only a second
 * Ctrl-C, well after the first, ends the process then. */
void watchdog_release(void);
/* A limit or Ctrl-C that has already struck will not stop the outcome from being written. */
void watchdog_forgive(void);
