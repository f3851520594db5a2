/* The delete relaxation of a task, for the whole language, as operators on nodes.
 *
 * A node below 2 * fact_count is that literal; the others are auxiliary. An operator reaches all
 * its effects once all its preconditions are reached. Whatever a real plan can make true, the
 * operators of its actions can reach, so "unreachable" is a proof.
 */
#pragma once

#include "heuristic/heuristic.h"

typedef struct {
    Span preconditions, effects;
    int action; /* Whose cost it pays, or -1 if it is free. */
    int effect; /* The task's effect that it stands for, or -1. */
} Operator;

typedef enum {
    RELAX_NEEDED_LITERALS, /* Only those of task->needed are sure to be reached. */
    RELAX_ALL_LITERALS,
} RelaxedScope;

typedef struct RuleFailures RuleFailures;

/* It has scratch space, so each thread needs its own. */
typedef struct {
    const Task *task;
    Arena arena;
    int node_count;
    VEC(Operator) operators;          /* Those of one action are neighbours. */
    Word *wanted;                     /* The literals that operators reach. */
    Word *wanted_true, *wanted_false; /* The same, as sets of facts. */
    RuleFailures *failures;
} RelaxedTask;

/* `usable` is a set of actions, or NULL for all. */
RelaxedTask *relaxed_task_new(const Task *task, const Word *usable, RelaxedScope scope,
                              Budget *budget);
void relaxed_task_free(RelaxedTask *relaxed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RelaxedTask, relaxed_task_free)

/* Replaces `nodes` with those that hold in `state`. */
void relaxed_task_start(const RelaxedTask *relaxed, const Word *state, IntVec *nodes);

/* Action costs as integers, rounded down where they must be, so that bounds stay admissible. */
typedef struct {
    int *of;     /* By action. Free with g_free. */
    double unit; /* What 1 stands for. */
} IntegerCosts;

IntegerCosts integer_costs(const Task *task, CostModel model);
