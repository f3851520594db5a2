/* The planning graph for reading: every level if there is room, then counts and estimates. */
#include "format/graph/view.h"

enum { MOST_LISTED = 3000, MOST_LISTED_ACTION_MUTEXES = 500 };

typedef char *(*NameFunc)(const GraphView *view, int item);

static void append_mutexes(GString *text, const GraphView *view, const ShownMutexes *mutexes,
                           NameFunc name)
{
    for (int i = 0; i < mutexes->count; i++) {
        g_autofree char *first = name(view, mutexes->at[i].first);
        g_autofree char *second = name(view, mutexes->at[i].second);
        g_string_append_printf(text, "  mutex by %s: %s, %s\n",
                               mutex_rule_name(mutexes->at[i].rule), first, second);
    }
}

static void append_literal_level(GString *text, const GraphView *view, int number)
{
    const LevelView *level = &view->levels[number];
    g_string_append_printf(text, "\nS%d\n", number);
    FOR_EACH (literal, level->literals) {
        g_autofree char *name = graph_view_name_literal(view, literal);
        gboolean is_new = number && planning_graph_level_cost(view->graph, literal) == number;
        g_string_append_printf(text, "  %s%s%s\n", name,
                               span_contains(view->task->goal, literal) ? "  [goal]" : "",
                               is_new ? "  [new]" : "");
    }
    append_mutexes(text, view, &level->mutexes, graph_view_name_literal);
}

static gboolean lists_action_mutexes(const GraphView *view)
{
    return view->has_action_mutexes && view->action_mutexes <= MOST_LISTED_ACTION_MUTEXES;
}

static void append_action_level(GString *text, const GraphView *view, int number)
{
    const LevelView *level = &view->levels[number];
    g_string_append_printf(text, "\nA%d\n", number);
    FOR_EACH (member, level->members) {
        g_autofree char *name = graph_view_name_member(view, member);
        gboolean is_new =
            number && member >= 0 && planning_graph_effect_level(view->graph, member) == number;
        g_string_append_printf(text, "  %s%s\n", name, is_new ? "  [new]" : "");
    }
    if (lists_action_mutexes(view))
        append_mutexes(text, view, &level->action_mutexes, graph_view_name_member);
}

static void append_counts(GString *text, const GraphView *view)
{
    g_string_append(text, "\nlevel  literals  mutex pairs  actions\n");
    for (int i = 0; i < view->level_count; i++) {
        const LevelView *level = &view->levels[i];
        g_string_append_printf(text, "%5d  %8" G_GINT64_FORMAT "  %11" G_GINT64_FORMAT, i,
                               level->literal_count, level->mutex_count);
        if (i + 1 < view->level_count)
            g_string_append_printf(text, "  %7" G_GINT64_FORMAT "\n", level->action_count);
    }
    g_string_append_printf(text, "\n\nThe graph has levelled off: S%d repeats S%d.\n",
                           view->level_count - 1, view->level_count - 2);
}

static const char *omission(const GraphView *view)
{
    if (view->entries > MOST_LISTED)
        return view->has_lists ? "It is too large to list here; --format json has every level.\n"
                               : "It is too large to list.\n";
    if (lists_action_mutexes(view))
        return "";
    return view->has_action_mutexes
               ? "Its action mutexes are too many to list here; --format json has them.\n"
               : "Its action mutexes are too many to list.\n";
}

GBytes *write_graph_text(const GraphView *view)
{
    g_autofree char *title = graph_view_title(view);
    g_autofree char *estimates = graph_view_list_estimates(view, "\n  ");
    GString *text = g_string_new(title);
    g_string_append_c(text, '\n');
    for (int i = 0; view->entries <= MOST_LISTED && i < view->level_count; i++) {
        append_literal_level(text, view, i);
        if (i + 1 < view->level_count)
            append_action_level(text, view, i);
    }
    append_counts(text, view);
    g_string_append_printf(text, "%s\nEstimates from the initial state:\n  %s\n", omission(view),
                           estimates);
    return g_string_free_to_bytes(text);
}
