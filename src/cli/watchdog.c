#include "cli/watchdog.h"

#include "cli/console.h"
#include "cli/files.h"
#include "cli/request.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    TICK_MICROSECONDS = 50 * 1000,
    GRACE_TICKS = 4,
    /* Tools such as timeout(1) send one interrupt twice. */
    REPEAT_MICROSECONDS = 500 * 1000,
};

typedef enum { RELEASED, UNTIL_PLAN, GUARDED } Guard;

static struct {
    /* For the signal handler, which cannot lock. */
    _Atomic(HasseLimits *) limits;
    _Atomic gint64 interrupted_at;
    atomic_bool interrupted_again;

    GMutex lock; /* Held to the end by a watchdog that bites. */
    Guard guard;
    gboolean json;
    int overdue_ticks;
} watchdog;

void report_no_verdict(const char *reason, gboolean json)
{
    g_autofree char *line = g_strdup_printf("No verdict: %s.", reason);
    console_print(line);
    if (json) {
        g_autoptr(GBytes) status =
            hasse_verdict_render(NULL, HASSE_UNDECIDED, reason, HASSE_FORMAT_JSON);
        stdout_write(status, NULL);
    }
}

static gboolean is_guarded(void)
{
    return watchdog.guard == GUARDED ||
           (watchdog.guard == UNTIL_PLAN && !hasse_limits_have_plan(watchdog.limits));
}

static void look(void)
{
    g_autoptr(GError) error = NULL;
    if (!watchdog.limits || hasse_limits_check(watchdog.limits, &error)) {
        watchdog.overdue_ticks = 0;
    } else if (watchdog.interrupted_again ||
               (is_guarded() && watchdog.overdue_ticks++ == GRACE_TICKS)) {
        report_no_verdict(error->message, watchdog.json);
        _exit(EXIT_NO_VERDICT);
    }
}

static gpointer patrol(G_GNUC_UNUSED gpointer unused)
{
    for (;;) {
        g_usleep(TICK_MICROSECONDS);
        g_mutex_lock(&watchdog.lock);
        look();
        g_mutex_unlock(&watchdog.lock);
    }
    return NULL;
}

static void on_interrupt(G_GNUC_UNUSED int number)
{
    HasseLimits *limits = watchdog.limits;
    gint64 now = g_get_monotonic_time(), first = 0;
    if (!atomic_compare_exchange_strong(&watchdog.interrupted_at, &first, now)) {
        if (now - first < REPEAT_MICROSECONDS)
            return;
        watchdog.interrupted_again = TRUE;
    }
    if (limits)
        hasse_limits_cancel(limits);
}

void watchdog_start(void)
{
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* The thread takes no signals, because libedit waits for them on this one. */
    sigset_t all, usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    GThread *thread = g_thread_try_new("watchdog", patrol, NULL, NULL);
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    if (thread)
        g_thread_unref(thread);
}

void watchdog_watch(HasseLimits *limits)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&watchdog.lock);
    watchdog.limits = limits;
    watchdog.overdue_ticks = 0;
}

void watchdog_guard(const char *phase, gboolean json)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&watchdog.lock);
    hasse_limits_set_phase(watchdog.limits, phase);
    watchdog.guard = GUARDED;
    watchdog.json = json;
}

void watchdog_release(void)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&watchdog.lock);
    watchdog.guard = RELEASED;
}

void watchdog_release_at_plan(void)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&watchdog.lock);
    watchdog.guard = UNTIL_PLAN;
}
