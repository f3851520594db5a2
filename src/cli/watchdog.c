#include "cli/watchdog.h"

#include "cli/console.h"
#include "cli/request.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    GRACE_MICROSECONDS = 300 * 1000,
    /* Tools such as timeout(1) send one interrupt twice. */
    REPEAT_MICROSECONDS = 500 * 1000,
    LAST_WORDS_SIZE = 256,
};

typedef enum { TIME_LIMIT, INTERRUPT, CAUSE_COUNT } Cause;

/* Signal handlers may neither allocate nor lock, so what they print is prepared here. */
static struct {
    _Atomic(HasseLimits *) limits;
    gint64 deadline; /* Zero for none. */
    _Atomic gint64 interrupted_at;
    atomic_bool guarding;
    gboolean forgiven;
    char message[CAUSE_COUNT][LAST_WORDS_SIZE], status[CAUSE_COUNT][LAST_WORDS_SIZE];
} watchdog;

static void set_alarm(gint64 microseconds)
{
    struct itimerval timer = {
        .it_value = {microseconds / G_USEC_PER_SEC, microseconds % G_USEC_PER_SEC}};
    setitimer(ITIMER_REAL, &timer, NULL);
}

static void on_alarm(G_GNUC_UNUSED int number)
{
    Cause cause = watchdog.interrupted_at ? INTERRUPT : TIME_LIMIT;
    console_hide_progress();
    (void)!write(STDERR_FILENO, watchdog.message[cause], strlen(watchdog.message[cause]));
    if (*watchdog.status[cause])
        (void)!write(STDOUT_FILENO, watchdog.status[cause], strlen(watchdog.status[cause]));
    _exit(EXIT_NO_VERDICT);
}

static void on_interrupt(G_GNUC_UNUSED int number)
{
    HasseLimits *limits = watchdog.limits;
    gint64 now = g_get_monotonic_time();
    gint64 first = 0;
    if (limits)
        hasse_limits_cancel(limits);
    if (atomic_compare_exchange_strong(&watchdog.interrupted_at, &first, now)) {
        if (watchdog.guarding)
            set_alarm(GRACE_MICROSECONDS);
    } else if (now - first > REPEAT_MICROSECONDS) {
        set_alarm(1);
    }
}

static void handle(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(number, &action, NULL);
}

void watchdog_start(HasseLimits *limits, double seconds)
{
    watchdog.limits = limits;
    if (seconds >= 0)
        watchdog.deadline =
            g_get_monotonic_time() + (gint64)(MIN(seconds, G_MAXINT) * G_USEC_PER_SEC);
    handle(SIGALRM, on_alarm);
    handle(SIGINT, on_interrupt);
    handle(SIGTERM, on_interrupt);
}

void watchdog_stop(void)
{
    watchdog_release();
    watchdog.limits = NULL;
}

static void prepare_last_words(Cause cause, const char *phase, gboolean json)
{
    static const char *const causes[] = {
        [TIME_LIMIT] = "the time limit was reached", [INTERRUPT] = "the run was interrupted"};
    g_autofree char *reason = g_strdup_printf("%s while %s", causes[cause], phase);
    g_snprintf(watchdog.message[cause], LAST_WORDS_SIZE, NO_VERDICT_LINE, reason);
    watchdog.status[cause][0] = '\0';
    if (json) {
        g_autoptr(GBytes) status =
            hasse_verdict_render(NULL, HASSE_UNDECIDED, reason, HASSE_FORMAT_JSON);
        g_snprintf(watchdog.status[cause], LAST_WORDS_SIZE, "%.*s", (int)g_bytes_get_size(status),
                   (const char *)g_bytes_get_data(status, NULL));
    }
}

void watchdog_guard(const char *phase, gboolean json)
{
    set_alarm(0);
    prepare_last_words(TIME_LIMIT, phase, json);
    prepare_last_words(INTERRUPT, phase, json);
    watchdog.guarding = TRUE;
    if (watchdog.interrupted_at && !watchdog.forgiven)
        set_alarm(GRACE_MICROSECONDS);
    else if (watchdog.deadline)
        set_alarm(MAX(watchdog.deadline - g_get_monotonic_time(), 0) + GRACE_MICROSECONDS);
}

void watchdog_release(void)
{
    watchdog.guarding = FALSE;
    set_alarm(0);
}

void watchdog_forgive(void)
{
    if (watchdog.deadline <= g_get_monotonic_time())
        watchdog.deadline = 0;
    if (watchdog.interrupted_at) {
        watchdog.deadline = 0;
        watchdog.forgiven = TRUE;
    }
}
