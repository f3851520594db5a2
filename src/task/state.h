/* States: the set of true facts, derived ones included, in state_words(task) words. */
#pragma once

#include "task/task.h"

static inline int state_words(const Task *task)
{
    return bitset_words(task->fact_count);
}

static inline gboolean state_holds(const Word *state, Literal literal)
{
    return bitset_has(state, literal_fact(literal)) != literal_negated(literal);
}

static inline gboolean state_satisfies(const Word *state, Span literals)
{
    FOR_EACH (literal, literals)
        if (!state_holds(state, literal))
            return FALSE;
    return TRUE;
}

/* Applies actions and rules. It has scratch space, so each thread needs its own. */
typedef struct Progression Progression;

Progression *progression_new(const Task *task, Budget *budget);
void progression_free(Progression *progression);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progression, progression_free)

/* Writes the state after `action` to `next`, which must not be `state`. */
void progression_apply(Progression *progression, const Word *state, int action, Word *next);
/* Recomputes the derived facts from the base facts. */
void progression_derive(Progression *progression, Word *state);
/* The rule that first derived `fact` in the latest state; following these never loops. */
int progression_rule_used(const Progression *progression, int fact);
