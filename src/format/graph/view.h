/* A levelled-off planning graph, unfolded level by level for its writers.
 *
 * The counts are always there. The lists grow with the square of the task, so they are left out
 * beyond a size that nobody could use: first those of action mutexes, then all.
 */
#pragma once

#include "graph/mutex_rules.h"

/* A member of an action level: an effect's number, or ~literal for a persistence. */
typedef int Member;

/* Two literals, or two members. */
typedef struct {
    int first, second;
    MutexRule rule;
} ShownMutex;
typedef VEC(ShownMutex) ShownMutexes;

/* Sn, and An unless Sn is the last. */
typedef struct {
    gint64 literal_count, mutex_count, action_count;
    IntVec literals, members;
    ShownMutexes mutexes, action_mutexes;
} LevelView;

typedef struct {
    const char *name;
    double value; /* INFINITY for unreachable. */
} Estimate;

typedef struct {
    const Task *task;
    gboolean serial;
    Budget *budget;
    PlanningGraph *graph;
    int level_count;
    LevelView *levels;
    gboolean has_lists, has_action_mutexes;
    gint64 entries, action_mutexes; /* Over all levels; the first without the second. */
    VEC(Estimate) estimates;
    Wording wording; /* Of the names; PDDL unless it is changed. */
} GraphView;

/* Incomplete if the budget is stopped. */
GraphView *graph_view_new(const Task *task, gboolean serial, Budget *budget);
void graph_view_free(GraphView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GraphView, graph_view_free)

char *graph_view_title(const GraphView *view);
char *graph_view_name_literal(const GraphView *view, Literal literal);
char *graph_view_name_member(const GraphView *view, Member member);
/* Such as "max-level 1, level-sum 1, ...", with `separator` for the commas. */
char *graph_view_list_estimates(const GraphView *view, const char *separator);

GBytes *write_graph_text(const GraphView *view);
GBytes *write_graph_json(const GraphView *view);
GBytes *draw_graph(const GraphView *view, HasseFormat format, GError **error);
