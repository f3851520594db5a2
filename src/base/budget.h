/* Work, time, memory and cancellation.
 *
 * Each thread of work owns a Budget and reports what it does with budget_spend. Work is the only
 * measure that may steer a search, because it is the same on every machine; a unit is one turn of
 * an inner loop, about 5 ns. Every so often spending polls the run's limits: the clock, the flag
 * of cancellation, and the memory that the process really holds. Polling catches all gradual
 * growth, GLib's included; a single large allocation asks budget_reserve first.
 */
#pragma once

#include "hasse.h"

enum { WORK_PER_MILLISECOND = 200 * 1000 };
#define MILLISECONDS(n) ((gint64)((n)*WORK_PER_MILLISECOND))

typedef struct {
    HasseLimits *limits; /* NULL for none. */
    gint64 work;
    gint64 next_poll;
    gboolean stopped;
} Budget;

static inline Budget budget_start(HasseLimits *limits)
{
    return (Budget){.limits = limits};
}

gboolean budget_poll(Budget *budget);

/* FALSE once the run must stop, and from then on. */
static inline gboolean budget_spend(Budget *budget, gint64 work)
{
    budget->work += work;
    return G_LIKELY(budget->work < budget->next_poll) || budget_poll(budget);
}

/* Whether `bytes` more would fit. Use it to choose a leaner method. */
gboolean budget_fits(const Budget *budget, gsize bytes);
/* The same, but FALSE stops the run. */
gboolean budget_reserve(Budget *budget, gsize bytes);

/* Names the phase, for progress and for the message of a limit. `phase` must be static. */
void budget_enter(Budget *budget, const char *phase);
/* Says that the run now has a plan to lose. */
void budget_note_plan(Budget *budget);
/* Says how far the phase has got. It formats and locks, so call it on progress, not per node. */
void budget_report(Budget *budget, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Which limit stopped the run, and how far it got. */
char *budget_stop_reason(const Budget *budget);
/* Sets HASSE_ERROR_LIMIT with that reason and returns FALSE. */
gboolean budget_fail(const Budget *budget, GError **error);

/* Takes back a cancellation, so that the stepper can replay its run. */
void limits_resume(HasseLimits *limits);

gsize resident_memory(void);
