#include "cli/debugger.h"

#include "cli/console.h"
#include "cli/files.h"
#include "cli/prompt.h"
#include "cli/watchdog.h"

#include <string.h>

enum { EVENTS_BETWEEN_STOPS = 100 };

struct Debugger {
    Job *job;
    Prompt *prompt;
    HasseStepper *stepper;
    guint64 latest_stop;
    int events_since_stop;
    gboolean finished; /* No more commands will come. */
    gboolean has_quit;
};

/* Returns whether the search should go on. `argument` is the rest of the line, perhaps empty. */
typedef gboolean (*Action)(Debugger *debugger, const char *argument, GError **error);

static void show(const Debugger *debugger, HasseView view)
{
    g_autofree char *text = hasse_stepper_describe(debugger->stepper, view);
    prompt_show(text);
}

/* Zero, with `error` set, unless it is a number from 1. */
static int parse_number(const char *text, GError **error)
{
    gint64 number = 0;
    if (!g_ascii_string_to_signed(text, 10, 1, G_MAXINT, &number, NULL))
        return usage_error(error, "expected a number from 1, not '%s'", text);
    return (int)number;
}

static gboolean move(Debugger *debugger, int direction, const char *argument, GError **error)
{
    int count = *argument ? parse_number(argument, error) : 1;
    if (count)
        hasse_stepper_move(debugger->stepper, direction * count);
    return count != 0;
}

static gboolean go_next(Debugger *debugger, const char *argument, GError **error)
{
    return move(debugger, 1, argument, error);
}

static gboolean go_back(Debugger *debugger, const char *argument, GError **error)
{
    return move(debugger, -1, argument, error);
}

static gboolean go_on(Debugger *debugger, G_GNUC_UNUSED const char *argument,
                      G_GNUC_UNUSED GError **error)
{
    hasse_stepper_move(debugger->stepper, G_MAXINT);
    return TRUE;
}

/* An item of a list, given by its number or by some of its words. Zero if there is none. */
static int find_item(const Debugger *debugger, HasseView list, const char *words, GError **error)
{
    if (!words[strspn(words, "0123456789")])
        return parse_number(words, error);
    g_autofree char *text = hasse_stepper_describe(debugger->stepper, list);
    g_auto(GStrv) items = g_strsplit(text, "\n", -1);
    for (int i = 0; items[i]; i++)
        if (strcasestr(items[i], words))
            return i + 1;
    return usage_error(error, "no %s has the words '%s'",
                       list == HASSE_VIEW_FLAWS ? "flaw" : "resolver", words);
}

static gboolean skip_word(const char **text, const char *word)
{
    gsize length = strcspn(*text, " ");
    if (length != strlen(word) || strncmp(*text, word, length) != 0)
        return FALSE;
    *text += length + strspn(*text + length, " ");
    return TRUE;
}

static gboolean choose_flaw(Debugger *debugger, const char *argument, GError **error)
{
    int number = find_item(debugger, HASSE_VIEW_FLAWS, argument, error);
    if (number == 1)
        show(debugger, HASSE_VIEW_REPAIR);
    return number > 1 && hasse_stepper_choose_flaw(debugger->stepper, number, error);
}

static gboolean choose(Debugger *debugger, const char *argument, GError **error)
{
    if (skip_word(&argument, "flaw"))
        return choose_flaw(debugger, argument, error);
    skip_word(&argument, "resolver");
    int number = find_item(debugger, HASSE_VIEW_RESOLVERS, argument, error);
    return number && hasse_stepper_choose_resolver(debugger->stepper, number, error);
}

gboolean draw_partial_plan(const Job *job, const HasseStepper *stepper, const char *path,
                           GError **error)
{
    HasseFormat format = HASSE_FORMAT_SVG;
    if (!format_of_path(path, PICTURE_FORMATS, &format, error) ||
        !file_check(path, job->request->inputs, error))
        return FALSE;
    g_autoptr(GBytes) picture = hasse_stepper_render(stepper, format, error);
    return picture && file_write(path, picture, error);
}

static gboolean draw(Debugger *debugger, const char *argument, GError **error)
{
    if (!*argument)
        return usage_error(error, "say where: draw FILE.svg");
    if (draw_partial_plan(debugger->job, debugger->stepper, argument, error)) {
        g_autofree char *message = g_strdup_printf("Wrote %s.", argument);
        console_print(message);
    }
    return FALSE;
}

static gboolean set_breakpoint(Debugger *debugger, const char *argument, GError **error)
{
    if (!*argument || hasse_stepper_break(debugger->stepper, argument, error))
        show(debugger, HASSE_VIEW_BREAKPOINTS);
    return FALSE;
}

static gboolean clear_breakpoints(Debugger *debugger, G_GNUC_UNUSED const char *argument,
                                  GError **error)
{
    hasse_stepper_break(debugger->stepper, NULL, error);
    return set_breakpoint(debugger, "", error);
}

static gboolean quit(Debugger *debugger, G_GNUC_UNUSED const char *argument,
                     G_GNUC_UNUSED GError **error)
{
    debugger->finished = debugger->has_quit = TRUE;
    debugger->events_since_stop = G_MAXINT;
    hasse_limits_cancel(debugger->job->limits);
    return TRUE;
}

static gboolean help(Debugger *debugger, const char *argument, GError **error);

/* A prefix means the first command that has it. One without an action shows its view. */
static const struct {
    const char *name, *arguments, *help;
    Action action;
    HasseView view;
} commands[] = {
    {"next", "[N]", "Make this repair, or N repairs; so does an empty line", .action = go_next},
    {"back", "[N]", "Undo one repair, or N", .action = go_back},
    {"continue", "", "Run to a breakpoint or the end; so does end of input", .action = go_on},
    {"flaws", "", "List the flaws, ranked, with their level costs", .view = HASSE_VIEW_FLAWS},
    {"resolvers", "", "List the ways to repair the picked flaw", .view = HASSE_VIEW_RESOLVERS},
    {"choose", "[flaw] N", "Take resolver N, or pick flaw N; its words do for N", .action = choose},
    {"plan", "", "Show the steps, their order and their flaws", .view = HASSE_VIEW_PLAN},
    {"links", "", "Show the causal links", .view = HASSE_VIEW_LINKS},
    {"draw", "FILE", "Draw the partial plan: .svg, .png, .pdf or .dot", .action = draw},
    {"break", "[PATTERN]", "Stop at an action or fact, such as: on _ b", .action = set_breakpoint},
    {"clear", "", "Remove every breakpoint", .action = clear_breakpoints},
    {"where", "", "Show the coming repair again", .view = HASSE_VIEW_REPAIR},
    {"help", "", "Show this list", .action = help},
    {"quit", "", "End the run without a plan", .action = quit},
};

static gboolean help(G_GNUC_UNUSED Debugger *debugger, G_GNUC_UNUSED const char *argument,
                     G_GNUC_UNUSED GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *form = g_strjoin(" ", commands[i].name, commands[i].arguments, NULL);
        g_autofree char *line = g_strdup_printf("  %-16s %s", form, commands[i].help);
        console_print(line);
    }
    return FALSE;
}

static int find_command(const char *line)
{
    gsize length = strcspn(line, " \t(");
    for (int i = 0; i < (int)G_N_ELEMENTS(commands); i++)
        if (g_ascii_strncasecmp(commands[i].name, line, length) == 0 && (length || !*line))
            return i;
    return -1;
}

static gboolean obey(Debugger *debugger, const char *line, GError **error)
{
    int index = find_command(line);
    if (*line == '#')
        return FALSE;
    if (index < 0)
        return usage_error(error, "unknown command '%s': try 'help'", line);
    g_autofree char *argument = g_strchug(g_strdup(line + strcspn(line, " \t(")));
    if (*argument && !*commands[index].arguments && commands[index].action != help)
        return usage_error(error, "%s takes no argument", commands[index].name);
    if (commands[index].action)
        return commands[index].action(debugger, argument, error);
    show(debugger, commands[index].view);
    return FALSE;
}

static GStrv complete(const char *line, gpointer data)
{
    const Debugger *debugger = data;
    line += strspn(line, " ");
    int index = *line ? find_command(line) : -1;
    if (index >= 0 && commands[index].action == set_breakpoint)
        return hasse_stepper_names(debugger->stepper);
    if (index >= 0 && commands[index].action == choose)
        return g_strsplit("flaw resolver", " ", -1);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (gsize i = 0; !*line && i < G_N_ELEMENTS(commands); i++)
        g_strv_builder_add(names, commands[i].name);
    return g_strv_builder_end(names);
}

static char *read_command(Debugger *debugger)
{
    /* A terminal must be restored, so it is left to libedit. A silent pipe needs the watchdog. */
    if (!prompt_is_interactive(debugger->prompt))
        job_guard(debugger->job, "waiting for a command");
    char *line = prompt_read(debugger->prompt);
    watchdog_release();
    return line;
}

/* Returns whether the search should go on. */
static gboolean take_command(Debugger *debugger)
{
    g_autofree char *line = read_command(debugger);
    g_autoptr(GError) error = NULL;
    if (!line) {
        debugger->finished = TRUE;
        return TRUE;
    }
    gboolean moved = obey(debugger, line, &error);
    if (error)
        console_error(error->message);
    return moved;
}

void debugger_stop(HasseStepper *stepper, gpointer data)
{
    Debugger *debugger = data;
    debugger->stepper = stepper;
    if (!debugger->finished) {
        if (!debugger->latest_stop)
            console_print(
                "Stopped before the first repair. Enter makes it; 'help' lists the commands.");
        debugger->latest_stop = hasse_stepper_position(stepper);
        debugger->events_since_stop = 0;
        show(debugger, HASSE_VIEW_REPAIR);
        while (!take_command(debugger)) {
        }
    }
    if (debugger->finished)
        go_on(debugger, "", NULL);
}

void debugger_show_event(Debugger *debugger, const HasseTrace *event)
{
    if (event->kind != HASSE_TRACE_NOTE && event->number == debugger->latest_stop)
        return;
    if (debugger->events_since_stop > EVENTS_BETWEEN_STOPS)
        return;
    prompt_show(debugger->events_since_stop++ < EVENTS_BETWEEN_STOPS
                    ? event->text
                    : "... running on in silence ...");
}

gboolean debugger_has_quit(const Debugger *debugger)
{
    return debugger->has_quit;
}

Debugger *debugger_new(Job *job)
{
    Debugger *debugger = g_new0(Debugger, 1);
    debugger->job = job;
    debugger->prompt = prompt_new(complete, debugger);
    return debugger;
}

void debugger_free(Debugger *debugger)
{
    prompt_free(debugger->prompt);
    g_free(debugger);
}
