/* The program's own options are the table below; the library's come from hasse_option_info. Both
 * go to getopt_long together, filtered by the groups that the command takes. */
#include "cli/request.h"

#include <getopt.h>
#include <math.h>
#include <stddef.h>
#include <string.h>

typedef enum { SWITCH, TEXT, LIST, COUNT, SECONDS } Kind;

typedef struct {
    HasseOptionInfo info;
    Kind kind;
    gsize offset;
} Flag;

#define FIELD(name) offsetof(Request, name)

static const Flag flags[] = {
    {{"step", "N", "explain", "Say why step N is in the plan"}, TEXT, FIELD(step)},
    {{"order", "A,B", "explain", "Say what orders steps A and B, if anything"}, TEXT, FIELD(order)},
    {{"output", "FILE", "all", "Write FILE as its extension says; may be repeated"},
     LIST,
     FIELD(outputs)},
    {{"format", "F", "format", "The format of standard output"}, TEXT, FIELD(format)},
    {{"time-limit", "SECONDS", "all", "Stop the run after this long"}, SECONDS, FIELD(time_limit)},
    {{"memory-limit", "MIB", "all", "Stop at this size; by default half of what is free"},
     COUNT,
     FIELD(memory_limit)},
    {{"verbose", NULL, "trace", "Print each flaw repair"}, SWITCH, FIELD(verbose)},
    {{"step", NULL, "trace", "Stop at each repair and take commands"}, SWITCH, FIELD(stepping)},
    {{"frames", "FILE", "trace", "Draw each repair: x.svg gives x-001.svg, ..."},
     TEXT,
     FIELD(frames)},
    {{"trace", "FILE", "trace", "Log each repair to FILE as JSON Lines"}, TEXT, FIELD(trace)},
    {{"stats", NULL, "trace", "Print the counts, time and memory of each phase"},
     SWITCH,
     FIELD(stats)},
    {{"ignore-deletes", NULL, "all", "Relax the task: no action deletes a fact"},
     SWITCH,
     FIELD(ignore_deletes)},
    {{"ignore-precondition", "P", "all", "Relax the task: no action needs predicate P"},
     LIST,
     FIELD(ignored_preconditions)},
    {{"quiet", NULL, "all", "Print no warnings and no progress"}, SWITCH, FIELD(quiet)},
    {{"help", NULL, "all", "Describe the main options"}, SWITCH, FIELD(help)},
    {{"help-all", NULL, "all", "Describe every option"}, SWITCH, FIELD(help_all)},
};

static const struct {
    char letter;
    const char *name;
} letters[] = {{'o', "output"}, {'j', "threads"}, {'v', "verbose"}, {'q', "quiet"}, {'h', "help"}};

/* getopt_long returns OPERAND for a file, and LONG_OPTION + i for option i in its long form. */
enum { OPERAND = 1, LONG_OPTION = 256 };

gboolean list_contains(const char *list, const char *word)
{
    g_auto(GStrv) words = g_strsplit(list, " ", -1);
    return g_strv_contains((const char *const *)words, word);
}

gboolean usage_error(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(HASSE_ERROR, HASSE_ERROR_USAGE, format, arguments));
    va_end(arguments);
    return FALSE;
}

char option_letter(const HasseOptionInfo *option)
{
    for (gsize i = 0; i < G_N_ELEMENTS(letters); i++)
        if (g_str_equal(letters[i].name, option->name))
            return letters[i].letter;
    return 0;
}

static void offer(GPtrArray *options, const Command *command, const HasseOptionInfo *option)
{
    if (g_str_equal(option->group, "all") || list_contains(command->groups, option->group) ||
        list_contains(command->groups, option->name))
        g_ptr_array_add(options, (gpointer)option);
}

GPtrArray *command_options(const Command *command)
{
    GPtrArray *options = g_ptr_array_new();
    for (int i = 0; hasse_option_info(i); i++)
        offer(options, command, hasse_option_info(i));
    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++)
        offer(options, command, &flags[i].info);
    return options;
}

static gboolean parse_count(const char *name, const char *value, int *field, GError **error)
{
    gint64 count = 0;
    if (!g_ascii_string_to_signed(value, 10, 1, G_MAXINT, &count, NULL))
        return usage_error(error, "--%s takes a whole number from 1, not '%s'", name, value);
    *field = (int)count;
    return TRUE;
}

static gboolean parse_seconds(const char *name, const char *value, double *field, GError **error)
{
    char *end = NULL;
    *field = g_ascii_strtod(value, &end);
    if (end == value || *end || !isfinite(*field) || *field < 0)
        return usage_error(error, "--%s takes a number of seconds, not '%s'", name, value);
    return TRUE;
}

static gboolean set_flag(Request *request, const Flag *flag, char *value, GError **error)
{
    void *field = (char *)request + flag->offset;
    if (flag->kind == COUNT)
        return parse_count(flag->info.name, value, field, error);
    if (flag->kind == SECONDS)
        return parse_seconds(flag->info.name, value, field, error);
    if (flag->kind == SWITCH)
        *(gboolean *)field = TRUE;
    else if (flag->kind == TEXT)
        *(const char **)field = value;
    else
        g_ptr_array_add(*(GPtrArray **)field, value);
    return TRUE;
}

static gboolean set_option(Request *request, const HasseOptionInfo *option, char *value,
                           GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++)
        if (option == &flags[i].info)
            return set_flag(request, &flags[i], value, error);
    return hasse_options_set(request->options, option->name, value, error);
}

static struct option *long_options(const GPtrArray *options)
{
    struct option *longs = g_new0(struct option, options->len + 1);
    for (guint i = 0; i < options->len; i++) {
        const HasseOptionInfo *option = options->pdata[i];
        longs[i] = (struct option){option->name, option->value ? required_argument : no_argument,
                                   NULL, LONG_OPTION + (int)i};
    }
    return longs;
}

static char *short_options(const GPtrArray *options)
{
    /* Operands come back in their place, and getopt prints nothing. */
    GString *shorts = g_string_new("-:");
    for (guint i = 0; i < options->len; i++) {
        const HasseOptionInfo *option = options->pdata[i];
        if (option_letter(option))
            g_string_append_printf(shorts, "%c%s", option_letter(option), option->value ? ":" : "");
    }
    return g_string_free(shorts, FALSE);
}

static const HasseOptionInfo *option_by_code(const GPtrArray *options, int code)
{
    for (guint i = 0; code && i < options->len; i++)
        if (code == LONG_OPTION + (int)i || code == option_letter(options->pdata[i]))
            return options->pdata[i];
    return NULL;
}

static gboolean refuse_option(const Command *command, const GPtrArray *options, const char *word,
                              GError **error)
{
    const HasseOptionInfo *option = option_by_code(options, optopt);
    if (option && option->value)
        return usage_error(error, "--%s needs a value: %s", option->name, option->value);
    if (option)
        return usage_error(error, "--%s takes no value", option->name);
    if (optopt)
        return usage_error(error, "%s has no option -%c", command->name, optopt);
    return usage_error(error, "%s has no option %s", command->name, word);
}

static gboolean parse_options(Request *request, int argc, char **argv, GError **error)
{
    g_autoptr(GPtrArray) options = command_options(request->command);
    g_autofree struct option *longs = long_options(options);
    g_autofree char *shorts = short_options(options);
    for (int code; (code = getopt_long(argc, argv, shorts, longs, NULL)) != -1;) {
        const HasseOptionInfo *option = option_by_code(options, code);
        if (code == OPERAND)
            g_ptr_array_add(request->inputs, optarg);
        else if (!option)
            return refuse_option(request->command, options, argv[optind - 1], error);
        else if (!set_option(request, option, option->value ? optarg : NULL, error))
            return FALSE;
    }
    for (int i = optind; i < argc; i++)
        g_ptr_array_add(request->inputs, argv[i]);
    return TRUE;
}

static gboolean check_inputs(const Request *request, GError **error)
{
    const Command *command = request->command;
    /* One file may hold both the domain and the problem. */
    int count = (int)request->inputs->len;
    if (count < 1 + command->reads_plan || count > 2 + command->reads_plan)
        return usage_error(error, "%s takes %s, but %d %s given", command->name, command->operands,
                           count, count == 1 ? "file was" : "files were");
    int from_stdin = 0;
    for (int i = 0; i < count; i++)
        from_stdin += g_str_equal(request->inputs->pdata[i], "-");
    if (from_stdin && request->stepping)
        return usage_error(error,
                           "--step reads its commands from standard input, so no file can be '-'");
    return from_stdin <= 1 || usage_error(error, "only one input can be '-', standard input");
}

gboolean request_parse(Request *request, const Command *command, int argc, char **argv,
                       GError **error)
{
    *request = (Request){.command = command,
                         .inputs = g_ptr_array_new(),
                         .outputs = g_ptr_array_new(),
                         .options = hasse_options_new(),
                         .time_limit = -1,
                         .ignored_preconditions = g_ptr_array_new()};
    return parse_options(request, argc, argv, error) &&
           (request->help || request->help_all || check_inputs(request, error));
}

void request_clear(Request *request)
{
    g_clear_pointer(&request->inputs, g_ptr_array_unref);
    g_clear_pointer(&request->outputs, g_ptr_array_unref);
    g_clear_pointer(&request->ignored_preconditions, g_ptr_array_unref);
    g_clear_pointer(&request->options, hasse_options_free);
}
