/* The planning graph for reading: its levels, then counts and estimates. A small graph is listed
 * whole, as the textbook draws it. Of a larger one, each level has only what changes there. */
#include "format/graph/view.h"

enum { MOST_ENTRIES_WHOLE = 500, MOST_ACTION_MUTEXES_WHOLE = 500, MOST_LINES = 1500 };

typedef char *(*NameFunc)(const GraphView *view, int item);

typedef struct {
    const GraphView *view;
    GString *text;
    gboolean whole;
    int lines;
} Listing;

static void list_mutex(Listing *listing, const char *what, const ShownMutex *mutex, NameFunc name)
{
    g_autofree char *first = name(listing->view, mutex->first);
    g_autofree char *second = name(listing->view, mutex->second);
    g_string_append_printf(listing->text, "  %s %s: %s, %s\n", what, mutex_rule_name(mutex->rule),
                           first, second);
    listing->lines++;
}

static int level_of(const GraphView *view, Literal literal)
{
    return planning_graph_level_cost(view->graph, literal);
}

/* A pair that is ever mutex is so from the level at which both are first there. */
static void list_literal_mutexes(Listing *listing, int number)
{
    const GraphView *view = listing->view;
    const ShownMutexes *now = &view->levels[number].mutexes;
    for (int i = 0; i < now->count && listing->lines <= MOST_LINES; i++)
        if (listing->whole ||
            MAX(level_of(view, now->at[i].first), level_of(view, now->at[i].second)) == number)
            list_mutex(listing, "mutex by", &now->at[i], graph_view_name_literal);
    if (listing->whole || !number)
        return;
    const ShownMutexes *before = &view->levels[number - 1].mutexes;
    for (int i = 0; i < before->count && listing->lines <= MOST_LINES; i++)
        if (planning_graph_pair_level(view->graph, before->at[i].first, before->at[i].second) ==
            number)
            list_mutex(listing, "no longer mutex by", &before->at[i], graph_view_name_literal);
}

static void list_item(Listing *listing, NameFunc name, int item, gboolean is_goal, gboolean is_new)
{
    g_autofree char *words = name(listing->view, item);
    g_string_append_printf(listing->text, "  %s%s%s\n", words, is_goal ? "  [goal]" : "",
                           is_new && listing->whole ? "  [new]" : "");
    listing->lines++;
}

static void list_literal_level(Listing *listing, int number)
{
    const GraphView *view = listing->view;
    g_string_append_printf(listing->text, "\nS%d\n", number);
    FOR_EACH (literal, view->levels[number].literals) {
        gboolean is_first = level_of(view, literal) == number;
        if (listing->whole || is_first)
            list_item(listing, graph_view_name_literal, literal,
                      span_contains(view->task->goal, literal), number && is_first);
    }
    list_literal_mutexes(listing, number);
}

static void list_action_level(Listing *listing, int number)
{
    const GraphView *view = listing->view;
    const LevelView *level = &view->levels[number];
    g_string_append_printf(listing->text, "\nA%d\n", number);
    FOR_EACH (member, level->members) {
        gboolean is_first =
            member >= 0 && planning_graph_effect_level(view->graph, member) == number;
        if (listing->whole || is_first)
            list_item(listing, graph_view_name_member, member, FALSE, number && is_first);
    }
    for (int i = 0; listing->whole && i < level->action_mutexes.count; i++)
        list_mutex(listing, "mutex by", &level->action_mutexes.at[i], graph_view_name_member);
}

/* FALSE, with nothing appended, if even the changes are too many. */
static gboolean list_levels(GString *text, const GraphView *view)
{
    gsize start = text->len;
    Listing listing = {view, text,
                       .whole = view->has_action_mutexes && view->entries <= MOST_ENTRIES_WHOLE &&
                                view->action_mutexes <= MOST_ACTION_MUTEXES_WHOLE};
    if (!listing.whole)
        g_string_append_printf(text,
                               "Each level lists only what changes there, without "
                               "persistence actions or the mutexes between actions.\n"
                               "--format json has %s.\n",
                               view->has_action_mutexes ? "everything" : "every level in full");
    for (int i = 0; i < view->level_count && listing.lines <= MOST_LINES; i++) {
        list_literal_level(&listing, i);
        if (i + 1 < view->level_count)
            list_action_level(&listing, i);
    }
    if (listing.lines > MOST_LINES)
        g_string_truncate(text, start);
    return listing.lines <= MOST_LINES;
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

GBytes *write_graph_text(const GraphView *view)
{
    g_autofree char *title = graph_view_title(view);
    g_autofree char *estimates = graph_view_list_estimates(view, "\n  ");
    GString *text = g_string_new(title);
    g_string_append_c(text, '\n');
    if (!view->has_lists)
        g_string_append(text, "It is too large to list.\n");
    else if (!list_levels(text, view))
        g_string_append(text, "It is too large to list here; --format json has every level.\n");
    append_counts(text, view);
    g_string_append_printf(text, "\nEstimates from the initial state:\n  %s\n", estimates);
    return g_string_free_to_bytes(text);
}
