#include "cli/console.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

enum { SECONDS_BEFORE_PROGRESS = 1, DEFAULT_WIDTH = 80, MEBIBYTE = 1 << 20 };

/* Guarded by the lock of stderr. */
static gboolean progress_shown, progress_paused;

gboolean console_is_terminal(void)
{
    return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static gboolean has_colour(void)
{
    const char *no_colour = g_getenv("NO_COLOR");
    return console_is_terminal() && !(no_colour && *no_colour);
}

void console_hide_progress(void)
{
    flockfile(stderr);
    if (progress_shown)
        fputs(ERASE_LINE, stderr);
    progress_shown = FALSE;
    funlockfile(stderr);
}

void console_pause_progress(gboolean paused)
{
    flockfile(stderr);
    console_hide_progress();
    progress_paused = paused;
    funlockfile(stderr);
}

void console_print(const char *text)
{
    flockfile(stderr);
    console_hide_progress();
    fprintf(stderr, "%s%s", text, g_str_has_suffix(text, "\n") ? "" : "\n");
    funlockfile(stderr);
}

void console_error(const char *message)
{
    g_autofree char *line = g_strconcat(
        "hasse: ", has_colour() ? "\033[1;31merror:\033[0m " : "error: ", message, NULL);
    console_print(line);
}

gboolean console_diagnostics(const HasseDiagnostics *diagnostics, int first, gboolean quiet)
{
    gboolean any_error = FALSE;
    for (int i = first; i < hasse_diagnostics_count(diagnostics); i++) {
        gboolean is_error = hasse_diagnostics_get(diagnostics, i)->is_error;
        any_error |= is_error;
        if (is_error || !quiet) {
            g_autofree char *text = hasse_diagnostics_render(diagnostics, i, has_colour());
            console_print(text);
        }
    }
    return any_error;
}

static int terminal_width(void)
{
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col
                                                                       : DEFAULT_WIDTH;
}

void console_show_progress(const HasseProgress *progress, G_GNUC_UNUSED gpointer unused)
{
    if (progress->seconds < SECONDS_BEFORE_PROGRESS)
        return;
    g_autofree char *line = g_strdup_printf("%d s, %zu MiB, %s%s%s", (int)progress->seconds,
                                            progress->memory / MEBIBYTE, progress->phase,
                                            *progress->detail ? ": " : "", progress->detail);
    flockfile(stderr);
    /* A line that wrapped could not be erased. */
    if (!progress_paused)
        fprintf(stderr, ERASE_LINE "%.*s", terminal_width() - 1, line);
    progress_shown = !progress_paused;
    funlockfile(stderr);
}
