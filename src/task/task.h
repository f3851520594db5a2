/* The ground task: what every engine searches.
 *
 * Facts that never change are compiled away. Every condition is a conjunction of literals: a
 * disjunction becomes an internal derived fact with one rule for each disjunct, so one action is
 * exactly one step of a plan. A task does not change once made, and threads may share it.
 */
#pragma once

#include "base/budget.h"
#include "pddl/model.h"

static inline gboolean span_equal(Span a, Span b)
{
    return a.count == b.count && (!a.count || !memcmp(a.at, b.at, sizeof(int) * (gsize)a.count));
}

static inline Span atom_terms(const Model *model, Atom atom)
{
    return (Span){atom.terms, model->predicates.at[atom.symbol].arity};
}

static inline gboolean atom_equal(const Model *model, Atom a, Atom b)
{
    return a.symbol == b.symbol && span_equal(atom_terms(model, a), atom_terms(model, b));
}

/* Twice the fact, plus one if negated. */
typedef int Literal;

static inline Literal literal_of(int fact, gboolean negated)
{
    return 2 * fact + (negated ? 1 : 0);
}

static inline int literal_fact(Literal literal)
{
    return literal >> 1;
}

static inline gboolean literal_negated(Literal literal)
{
    return literal & 1;
}

static inline Literal literal_opposite(Literal literal)
{
    return literal ^ 1;
}

/* Whether an ascending list has the literal. */
static inline gboolean literals_contain(Span literals, Literal literal)
{
    enum { SHORT = 8 };
    while (literals.count > SHORT) {
        int half = literals.count / 2;
        literals = literals.at[half] <= literal ? (Span){literals.at + half, literals.count - half}
                                                : (Span){literals.at, half};
    }
    return span_contains(literals, literal);
}

/* All lists of literals are ascending, without repeats, and never hold a literal and its opposite.
 *
 * Deletes apply before adds. So no effect deletes what it, or its action's unconditional effect,
 * adds; but a delete still loses to a conditional add of the same action that fires. An add of
 * what the precondition already needs is kept only where it may beat a conditional delete. */
typedef struct {
    int action;
    Span condition;
    Span literals;
} Effect;

/* The first effect is the unconditional one and may be empty; the others have a condition. */
typedef struct {
    int schema;
    int first_effect, effect_count;
    const int *arguments;
    Span precondition;
    double cost;
} Action;

/* A derived fact is true just if some rule derives it. A body negates only lower strata. */
typedef struct {
    int head;
    int stratum;
    Span body;
} Rule;

typedef struct {
    const Model *model;
    Arena arena;

    /* Base facts come first, then derived ones, each by predicate and then by arguments. An
     * internal fact's symbol is -1; it is derived and no condition negates it. */
    int fact_count, base_fact_count;
    const Atom *facts;
    /* The derived facts that always hold, and so are not among `facts`. */
    int derived_constant_count;
    const Atom *derived_constants;

    int action_count, effect_count, rule_count;
    const Action *actions; /* By schema and then by arguments. */
    const Effect *effects;
    const Rule *rules; /* By ascending stratum. */

    const Word *init; /* The true facts, derived ones included. */
    Span goal;

    const Span *givers;   /* By literal: the effects that make it true. */
    const Span *rules_of; /* By fact: the rules that derive it. */
    const Word *needed;   /* The literals that some condition, body or goal has. */

    gboolean has_conditional_effects, has_unit_costs;

    /* If grounding shows that the goal can never hold, the part that cannot, in words. The rest of
     * the task is whole, but `goal` lacks that part. */
    const char *impossible_goal;
} Task;

typedef enum {
    /* Only what can matter to the goal, and one of each set of actions that are alike in that. */
    GROUND_RELEVANT,
    /* Every reachable action with all its effects, even one that does nothing. */
    GROUND_AS_WRITTEN,
} Grounding;

Task *task_ground(const Model *model, Grounding grounding, Budget *budget, GError **error);
/* NULL if that takes more than about `work_limit`, or on any other limit. */
Task *task_ground_within(const Model *model, Grounding grounding, gint64 work_limit,
                         Budget *budget);
void task_free(Task *task);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Task, task_free)

static inline gboolean task_is_derived(const Task *task, int fact)
{
    return fact >= task->base_fact_count;
}

static inline gboolean task_is_internal(const Task *task, int fact)
{
    return task->facts[fact].symbol < 0;
}

/* The literals of an action's unconditional effect. */
static inline Span task_sure_effect(const Task *task, int action)
{
    return task->effects[task->actions[action].first_effect].literals;
}

char *task_describe_action(const Task *task, int action, Wording wording);
/* An internal fact reads as the disjunction that it stands for. */
char *task_describe_literal(const Task *task, Literal literal, Wording wording);
