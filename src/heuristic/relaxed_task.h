/* The delete relaxation of a task, for the whole language, as operators on nodes.
 *
 * A node below 2 * fact_count is that literal; the others are auxiliary. An operator reaches all
 * its effects once all its preconditions are reached. Whatever a real plan can make true, the
 * operators of its actions can reach, so "unreachable" is a proof.
 */
#pragma once

#include "task/state.h"

typedef struct {
    Span preconditions, effects;
    int action; /* Whose cost it pays, or -1 if it is free. */
    int effect; /* The task's effect that it stands for, or -1. */
} Operator;

typedef enum {
    RELAX_NEEDED_LITERALS, /* Only those of task->needed are sure to be reached. */
    RELAX_ALL_LITERALS,
} RelaxedScope;

typedef struct {
    int rule;
    int node; /* Stands for "the body of the rule does not hold". */
} RuleFailure;

/* It has scratch space, so each thread needs its own. */
typedef struct {
    const Task *task;
    Arena arena;
    int node_count;
    VEC(Operator) operators;          /* Those of one action are neighbours. */
    Word *wanted_true, *wanted_false; /* The facts whose literals operators reach. */
    VEC(RuleFailure) cyclic;
    Progression *progression; /* Only with `cyclic` rules. */
    Word *derived;
} RelaxedTask;

/* `usable` is a set of actions, or NULL for all. */
RelaxedTask *relaxed_task_new(const Task *task, const Word *usable, RelaxedScope scope,
                              Budget *budget);
void relaxed_task_free(RelaxedTask *relaxed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RelaxedTask, relaxed_task_free)

/* Replaces `nodes` with those that hold in `state`. */
void relaxed_task_start(const RelaxedTask *relaxed, const Word *state, IntVec *nodes);
