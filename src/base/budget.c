#include "base/budget.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    POLL_WORK = WORK_PER_MILLISECOND / 4,
    MEMORY_POLL_MICROSECONDS = 2000,
    PROGRESS_MICROSECONDS = 100 * 1000,
    MEBIBYTE = 1 << 20,
};

typedef enum { RUNNING, OUT_OF_TIME, OUT_OF_MEMORY, CANCELLED } Stop;

struct HasseLimits {
    gint64 start;
    double seconds; /* Negative for no limit. */
    gsize memory;
    gboolean counts_address_space; /* Otherwise `memory` bounds the resident size. */
    atomic_int stop;
    atomic_bool have_plan;
    HasseProgressFunc progress;
    gpointer progress_data;
    GMutex lock; /* Guards the rest. */
    gint64 next_memory_poll, next_progress;
    const char *phase;
    char detail[128];
};

/* The number after `label` in a file of the kernel's, in `unit` bytes; G_MAXSIZE if none. */
static gsize read_size(const char *path, const char *label, gsize unit)
{
    g_autofree char *text = NULL;
    const char *found = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, label) : NULL;
    gsize size = found ? g_ascii_strtoull(found + strlen(label), NULL, 10) : 0;
    return size ? size * unit : G_MAXSIZE;
}

/* The first field is the address space, and the one after a blank the resident size. */
static gsize read_pages(const char *label)
{
    gsize size = read_size("/proc/self/statm", label, (gsize)sysconf(_SC_PAGESIZE));
    return size == G_MAXSIZE ? 0 : size;
}

gsize resident_memory(void)
{
    return read_pages(" ");
}

static gsize resource_limit(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? MIN(limit.rlim_cur, G_MAXSIZE) : G_MAXSIZE;
}

/* The tightest limit of the process's control group and the groups above it. */
static gsize control_group_limit(void)
{
    gsize limit = read_size("/sys/fs/cgroup/memory/memory.limit_in_bytes", "", 1);
    g_autofree char *groups = NULL;
    g_file_get_contents("/proc/self/cgroup", &groups, NULL, NULL);
    char *group = groups ? strstr(groups, "0::") : NULL;
    if (!group)
        return limit;
    group = g_strchomp(group + strlen("0::"));
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        g_autofree char *path = g_strconcat("/sys/fs/cgroup", group, "/memory.max", NULL);
        gsize size = read_size(path, "", 1);
        limit = MIN(limit, size);
    }
    return limit;
}

static gsize used_memory(const HasseLimits *limits)
{
    return limits->counts_address_space ? read_pages("") : resident_memory();
}

/* Half of what is left. `ulimit -v` also counts memory that is reserved and not yet touched. */
static void set_default_memory(HasseLimits *limits)
{
    gsize machine = read_size("/proc/meminfo", "MemAvailable:", 1024);
    gsize group = control_group_limit(), physical = MIN(machine, group);
    gsize addresses = MIN(resource_limit(RLIMIT_AS), resource_limit(RLIMIT_DATA));
    limits->counts_address_space = addresses < physical;
    gsize used = used_memory(limits);
    limits->memory = addresses < physical ? (used + addresses) / 2 : used + physical / 2;
}

HasseLimits *hasse_limits_new(void)
{
    HasseLimits *limits = g_new0(HasseLimits, 1);
    limits->start = g_get_monotonic_time();
    limits->seconds = -1;
    set_default_memory(limits);
    limits->phase = "starting";
    g_mutex_init(&limits->lock);
    return limits;
}

void hasse_limits_set_time(HasseLimits *limits, double seconds)
{
    limits->seconds = seconds;
}

void hasse_limits_set_memory(HasseLimits *limits, gsize mebibytes)
{
    limits->memory = MIN(mebibytes, G_MAXSIZE / MEBIBYTE) * MEBIBYTE;
    limits->counts_address_space = FALSE;
}

void hasse_limits_set_progress(HasseLimits *limits, HasseProgressFunc func, gpointer data)
{
    limits->progress = func;
    limits->progress_data = data;
}

/* The first cause stands. */
static void stop_run(HasseLimits *limits, Stop cause)
{
    int running = RUNNING;
    atomic_compare_exchange_strong(&limits->stop, &running, (int)cause);
}

void hasse_limits_cancel(HasseLimits *limits)
{
    stop_run(limits, CANCELLED);
}

void limits_resume(HasseLimits *limits)
{
    int cancelled = CANCELLED;
    atomic_compare_exchange_strong(&limits->stop, &cancelled, RUNNING);
}

void hasse_limits_free(HasseLimits *limits)
{
    if (limits)
        g_mutex_clear(&limits->lock);
    g_free(limits);
}

static double seconds_at(const HasseLimits *limits, gint64 now)
{
    return (double)(now - limits->start) / G_USEC_PER_SEC;
}

static void poll_memory_and_progress(HasseLimits *limits, gint64 now)
{
    if (now < limits->next_memory_poll)
        return;
    limits->next_memory_poll = now + MEMORY_POLL_MICROSECONDS;
    HasseProgress progress = {limits->phase, limits->detail, seconds_at(limits, now),
                              used_memory(limits)};
    if (progress.memory > limits->memory)
        stop_run(limits, OUT_OF_MEMORY);
    if (limits->progress && now >= limits->next_progress) {
        limits->next_progress = now + PROGRESS_MICROSECONDS;
        limits->progress(&progress, limits->progress_data);
    }
}

static gboolean poll_limits(HasseLimits *limits)
{
    gint64 now = g_get_monotonic_time();
    if (limits->seconds >= 0 && seconds_at(limits, now) >= limits->seconds)
        stop_run(limits, OUT_OF_TIME);
    if (g_mutex_trylock(&limits->lock)) {
        poll_memory_and_progress(limits, now);
        g_mutex_unlock(&limits->lock);
    }
    return atomic_load(&limits->stop) == RUNNING;
}

gboolean budget_poll(Budget *budget)
{
    budget->stopped = budget->stopped || (budget->limits && !poll_limits(budget->limits));
    budget->next_poll = budget->stopped ? 0 : budget->work + POLL_WORK;
    return !budget->stopped;
}

gboolean budget_fits(const Budget *budget, gsize bytes)
{
    if (!budget->limits || bytes < MEBIBYTE)
        return TRUE;
    gsize limit = budget->limits->memory;
    return bytes <= limit && used_memory(budget->limits) <= limit - bytes;
}

gboolean budget_reserve(Budget *budget, gsize bytes)
{
    if (budget_fits(budget, bytes))
        return !budget->stopped;
    stop_run(budget->limits, OUT_OF_MEMORY);
    return budget_poll(budget);
}

void hasse_limits_set_phase(HasseLimits *limits, const char *phase)
{
    /* After a stop, the phase that was cut short is the one to name. */
    if (!limits || atomic_load(&limits->stop) != RUNNING)
        return;
    g_mutex_lock(&limits->lock);
    limits->phase = phase;
    limits->detail[0] = '\0';
    g_mutex_unlock(&limits->lock);
}

void budget_enter(Budget *budget, const char *phase)
{
    hasse_limits_set_phase(budget->limits, phase);
}

void budget_note_plan(Budget *budget)
{
    if (budget->limits)
        budget->limits->have_plan = TRUE;
}

gboolean hasse_limits_have_plan(const HasseLimits *limits)
{
    return limits->have_plan;
}

void budget_report(Budget *budget, const char *format, ...)
{
    HasseLimits *limits = budget->limits;
    if (!limits)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_mutex_lock(&limits->lock);
    g_vsnprintf(limits->detail, sizeof limits->detail, format, arguments);
    g_mutex_unlock(&limits->lock);
    va_end(arguments);
}

static void append_cause(GString *text, const HasseLimits *limits)
{
    char seconds[G_ASCII_DTOSTR_BUF_SIZE];
    switch (atomic_load(&limits->stop)) {
    case OUT_OF_TIME:
        g_string_append_printf(text, "the time limit of %s s was reached",
                               g_ascii_formatd(seconds, sizeof seconds, "%g", limits->seconds));
        break;
    case OUT_OF_MEMORY:
        g_string_append_printf(text, "the memory limit of %zu MiB was reached",
                               limits->memory / MEBIBYTE);
        break;
    default:
        g_string_append(text, "the run was interrupted");
    }
}

char *budget_stop_reason(const Budget *budget)
{
    HasseLimits *limits = budget->limits;
    if (!limits)
        return g_strdup("the run was interrupted");
    GString *text = g_string_new(NULL);
    append_cause(text, limits);
    g_mutex_lock(&limits->lock);
    g_string_append_printf(text, " while %s", limits->phase);
    if (*limits->detail)
        g_string_append_printf(text, " (%s)", limits->detail);
    g_mutex_unlock(&limits->lock);
    return g_string_free(text, FALSE);
}

gboolean budget_fail(const Budget *budget, GError **error)
{
    g_autofree char *reason = budget_stop_reason(budget);
    g_set_error_literal(error, HASSE_ERROR, HASSE_ERROR_LIMIT, reason);
    return FALSE;
}

gboolean hasse_limits_check(HasseLimits *limits, GError **error)
{
    Budget budget = budget_start(limits);
    return budget_poll(&budget) || budget_fail(&budget, error);
}
