#include "base/options.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

typedef enum { SWITCH, NAME, COUNT, SECONDS } Kind;

typedef struct {
    HasseOptionInfo info;
    Kind kind;
    gsize offset;
} Option;

#define FIELD(name) offsetof(HasseOptions, name)

static const Option option_table[] = {
    {{"engine", "E", "search", "auto, pop, forward, backward, graphplan, sat or csp"},
     NAME,
     FIELD(engine)},
    {{"optimal", NULL, "search", "Return a cheapest plan, proven so"}, SWITCH, FIELD(optimal)},
    {{"improve", "SECONDS", "search", "Keep looking for a cheaper, then a freer plan"},
     SECONDS,
     FIELD(improve)},
    {{"threads", "N", "search", "Use N threads; the plan does not depend on N"},
     COUNT,
     FIELD(threads)},
    {{"flaws", "NAME", "search", "How pop picks the next flaw"}, NAME, FIELD(flaws)},
    {{"rank", "NAME", "search", "How pop ranks partial plans"}, NAME, FIELD(rank)},
    {{"search", "NAME", "search", "The search of forward and backward"}, NAME, FIELD(search)},
    {{"heuristic", "NAME", "search", "The estimate of that search"}, NAME, FIELD(heuristic)},
    {{"encoding", "NAME", "search", "The encoding of sat: parallel or textbook"},
     NAME,
     FIELD(encoding)},
    {{"horizon", "N", "search", "The only horizon that sat tries"}, COUNT, FIELD(horizon)},
    {{"trace-all", NULL, "search", "Trace every repair of a long search, not excerpts"},
     SWITCH,
     FIELD(trace_all)},
    {{"drop-steps", NULL, "relax", "Drop the steps that the goal does not need"},
     SWITCH,
     FIELD(drop_steps)},
    {{"change-steps", NULL, "relax", "Also replace steps, at no higher cost"},
     SWITCH,
     FIELD(change_steps)},
    {{"serial", NULL, "graph", "Allow one action a level"}, SWITCH, FIELD(serial)},
    {{"all-links", NULL, "picture", "Draw every causal link"}, SWITCH, FIELD(all_links)},
    {{"direction", "D", "picture", "Draw the plan down or right"}, NAME, FIELD(direction)},
    {{"lanes", "TYPE", "picture", "Draw one lane for each object of TYPE"}, NAME, FIELD(lanes)},
};

const HasseOptionInfo *hasse_option_info(int index)
{
    return (guint)index < G_N_ELEMENTS(option_table) ? &option_table[index].info : NULL;
}

HasseOptions *hasse_options_new(void)
{
    return g_new0(HasseOptions, 1);
}

const HasseOptions *options_or_defaults(const HasseOptions *options)
{
    static const HasseOptions defaults = {0};
    return options ? options : &defaults;
}

const void *options_choose(const char *option, const char *name, const void *rows, gsize count,
                           gsize row_size, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (gsize i = 0; i < count; i++) {
        const void *row = (const char *)rows + i * row_size;
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): it cannot see the rows' type.
        const char *row_name = *(const char *const *)row;
        if (!name || g_ascii_strcasecmp(name, row_name) == 0)
            return row;
        g_string_append_printf(names, "%s%s",
                               i == 0          ? ""
                               : i + 1 < count ? ", "
                                               : " or ",
                               row_name);
    }
    g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE, "unknown %s '%s': choose %s", option, name,
                names->str);
    return NULL;
}

static gboolean parse_value(const Option *option, const char *value, void *field)
{
    char *end = NULL;
    gint64 count = 0;
    if (!value != (option->kind == SWITCH))
        return FALSE;
    if (!value) {
        *(gboolean *)field = TRUE;
    } else if (option->kind == NAME) {
        g_free(*(char **)field);
        *(char **)field = g_strdup(value);
    } else if (option->kind == COUNT) {
        if (!g_ascii_string_to_signed(value, 10, 1, G_MAXINT, &count, NULL))
            return FALSE;
        *(int *)field = (int)count;
    } else {
        double seconds = g_ascii_strtod(value, &end);
        if (end == value || *end || !isfinite(seconds) || seconds < 0)
            return FALSE;
        *(double *)field = seconds;
    }
    return TRUE;
}

gboolean hasse_options_set(HasseOptions *options, const char *name, const char *value,
                           GError **error)
{
    static const char *const expected[] = {[SWITCH] = "no value",
                                           [NAME] = "a name",
                                           [COUNT] = "a whole number from 1",
                                           [SECONDS] = "a number of seconds"};
    const Option *option = OPTIONS_CHOOSE("option", name, option_table, error);
    if (!option)
        return FALSE;
    if (parse_value(option, value, (char *)options + option->offset))
        return TRUE;
    g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE, "--%s takes %s, not '%s'", name,
                expected[option->kind], value ? value : "");
    return FALSE;
}

void hasse_options_set_trace(HasseOptions *options, HasseTraceFunc func, gpointer data)
{
    options->trace = func;
    options->trace_data = data;
}

void hasse_options_free(HasseOptions *options)
{
    for (gsize i = 0; options && i < G_N_ELEMENTS(option_table); i++)
        if (option_table[i].kind == NAME)
            g_free(G_STRUCT_MEMBER(char *, options, option_table[i].offset));
    g_free(options);
}
