/* The planning graph: literal levels S0, S1, ... with action levels A0, A1, ... between them.
 *
 * Literals and actions only appear and mutexes only vanish, so the graph stores the first level of
 * each literal, effect and pair, and no copy for each level. It is sound for the whole language: a
 * state that n steps reach has all its literals in Sn, and no two of them are mutex there. A graph
 * has scratch space, so each thread needs its own.
 */
#pragma once

#include "task/task.h"

typedef struct PlanningGraph PlanningGraph;

enum { LEVEL_NEVER = G_MAXINT };

typedef struct {
    gboolean serial;       /* Any two real actions are mutex. */
    gboolean all_literals; /* Otherwise a negative literal is left out unless the task needs it. */
    const Word *actions;   /* The set of actions to use; NULL for all. */
    /* Past about this much work on one state the graph has no more mutexes, and goes on in linear
     * time. With 0, or on a task too large for the limit, it has none. G_MAXINT64 for no limit. */
    gint64 work_limit;
} GraphSettings;

/* A graph of the one level S0, the initial state. */
PlanningGraph *planning_graph_new(const Task *task, GraphSettings settings, Budget *budget);
void planning_graph_free(PlanningGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlanningGraph, planning_graph_free)

/* Growing. Once the budget is stopped the graph grows no more, and its answers mean nothing. */

/* Starts again with `state` as S0. */
void planning_graph_restart(PlanningGraph *graph, const Word *state);
/* Adds a level. FALSE if the graph has levelled off: its last level repeats the one before. */
gboolean planning_graph_expand(PlanningGraph *graph);
void planning_graph_level_off(PlanningGraph *graph);
int planning_graph_last_level(const PlanningGraph *graph);

/* Estimates: each expands the graph as far as it must, and is LEVEL_NEVER for a dead end. */

int planning_graph_max_level(PlanningGraph *graph, Span goals);
int planning_graph_level_sum(PlanningGraph *graph, Span goals);
int planning_graph_set_level(PlanningGraph *graph, Span goals);

/* First levels in the graph so far, or LEVEL_NEVER. A literal that is left out is at level 0. */

int planning_graph_level_cost(const PlanningGraph *graph, Literal literal);
/* The first level that has both literals and no mutex between them. */
int planning_graph_pair_level(const PlanningGraph *graph, Literal a, Literal b);
/* An action at level n is in An, and its effects are in Sn+1. */
int planning_graph_action_level(const PlanningGraph *graph, int action);
int planning_graph_effect_level(const PlanningGraph *graph, int effect);
