/* Regression: what must hold before an action, or behind a derived fact, for a subgoal to hold. */
#pragma once

#include "graph/mutexes.h"

/* A subgoal is a set of literals, in `words` words. */
typedef struct {
    const Task *task;
    const Mutexes *mutexes;
    Budget *budget;
    int words;
    VEC(Word) subgoals; /* The results, one after another. */
    IntVec actions;     /* By result: the action, or -1 for a rule. */
    Word *relevant;
    IntVec touched, options;
} Regression;

/* Whether regression would have to prove a derived fact false, which it cannot. */
gboolean regression_negates_derived(const Task *task);

void regression_init(Regression *regression, const Task *task, const Mutexes *mutexes,
                     Budget *budget);
void regression_clear(Regression *regression);

/* Replaces the results with the predecessors of `subgoal` that hold no mutex pair. */
void regression_expand(Regression *regression, const Word *subgoal);

static inline Word *regression_result(const Regression *regression, int index)
{
    return bitset_row(regression->subgoals.at, regression->words, index);
}
