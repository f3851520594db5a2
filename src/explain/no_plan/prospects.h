/* What may ever hold in a task, and what stands in the way of the rest.
 *
 * An obstacle is a ground literal that never holds, numbered as a Literal is, over `atoms`. The
 * ground task has forgotten the actions that cannot run, so this works on the model's schemas.
 */
#pragma once

#include "task/task.h"

/* Obstacles are weighed. One that some action or axiom names weighs 1: its cause lies deeper. */
enum { FIXED_WEIGHT = 1 << 10, HOPELESS_WEIGHT = 1 << 24 };

/* A change of a schema, or an axiom. */
typedef struct {
    int schema; /* -1 for an axiom. */
    const Scope *scope;
    const Term *terms;
    Span variables;                          /* Those of the effect. */
    const Formula *precondition, *condition; /* The second may be NULL. */
} Achiever;

typedef struct {
    const Model *model;
    const Task *task; /* As written. */
    Budget *budget;
    Arena arena;
    AtomTable atoms; /* The task's facts, then its derived constants, then obstacles. */
    int varying_count, known_count;
    AtomTable roles;          /* For each fact that may hold, (predicate, column, object). */
    const Span *initial_with; /* By role: the initial facts that have it. */
    Word *initial_predicates;
    VEC(Achiever) achievers;
    const Span *achievers_of; /* By literal_of(predicate, negated). */
    IntVec objects, binding;
    gint64 deadline; /* In work. Past it, formulas are no longer weighed. */
} Prospects;

Prospects *prospects_new(const Task *task, Budget *budget);
void prospects_free(Prospects *prospects);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Prospects, prospects_free)

/* Allows about `work` more. */
static inline void prospects_allow(Prospects *prospects, gint64 work)
{
    prospects->deadline = prospects->budget->work + work;
}

static inline gboolean prospects_spend(Prospects *prospects, gint64 work)
{
    return budget_spend(prospects->budget, work) && prospects->budget->work < prospects->deadline;
}

/* Appends the lightest obstacles to the formula, and returns their weight: 0 if it may hold. */
int prospects_weigh(Prospects *prospects, const Scope *scope, const Formula *formula, int *binding,
                    IntVec *obstacles);
/* Binds the variables of the achiever's atom, and sets the others to -1. FALSE if it cannot be. */
gboolean prospects_unify(const Prospects *prospects, const Achiever *achiever, Atom atom,
                         IntVec *binding);

/* The initial facts, by index, that have this object in this column. */
Span prospects_initial_with(const Prospects *prospects, int predicate, int column, int object);

Atom obstacle_atom(const Prospects *prospects, Literal obstacle);
/* Whether no action or axiom names it. */
gboolean obstacle_is_fixed(Prospects *prospects, Literal obstacle);
/* Whether it would place a thing that is never anywhere, though others start somewhere. */
gboolean obstacle_is_left_out(const Prospects *prospects, Literal obstacle);
/* How unlike the task's other facts it is. A likely oversight has 0 or less. */
int obstacle_oddness(const Prospects *prospects, Literal obstacle);
char *obstacle_describe(const Prospects *prospects, Literal obstacle, Wording wording);
