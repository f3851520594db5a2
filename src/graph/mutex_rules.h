/* Which of the textbook's rules makes a pair mutex at a level of a planning graph. */
#pragma once

#include "graph/planning_graph.h"

typedef enum {
    MUTEX_NONE,
    MUTEX_NEGATION,
    MUTEX_INCONSISTENT_SUPPORT,
    MUTEX_INCONSISTENT_EFFECTS,
    MUTEX_INTERFERENCE,
    MUTEX_COMPETING_NEEDS,
    MUTEX_SERIAL,
    MUTEX_RULE_COUNT,
} MutexRule;

const char *mutex_rule_name(MutexRule rule);

/* A member of an action level: an effect of the task, or the persistence of a literal. */
typedef struct {
    int action; /* -1 for a persistence. */
    Span precondition, condition, effects;
    Span sure_effects; /* Those of its action that happen in any case. */
} GraphAction;

GraphAction graph_action_of_effect(const Task *task, int effect);
/* `literal` must outlive the result. */
GraphAction graph_action_of_persistence(const Literal *literal);

/* For two literals of S`level`. */
MutexRule mutex_rule_of_literals(const PlanningGraph *graph, int level, Literal a, Literal b);
/* For two members of A`level`; it is the first rule that applies. */
MutexRule mutex_rule_of_actions(const PlanningGraph *graph, int level, gboolean serial,
                                const GraphAction *a, const GraphAction *b);
