/* Relaxed reachability on the schemas: which facts and actions may ever occur.
 *
 * Each schema, add effect and axiom becomes a Datalog rule whose body is a necessary condition of
 * its formula: the positive atoms, the negated static ones, and for a disjunction a relation over
 * the variables that all its disjuncts bind. What this leaves out is decided on the ground task.
 */
#pragma once

#include "task/grounding/datalog.h"

typedef struct {
    const Model *model;
    Meter *meter;
    Datalog *datalog;
    Arena arena;
    Relation **actions; /* By schema: the arguments. */
    gboolean exact;     /* No rule leaves anything out. */
} Reachability;

/* Without `with_idle`, actions whose one effect can never fire may be left out. */
void reachability_init(Reachability *reachability, const Model *model, gboolean with_idle,
                       Meter *meter);
/* A query whose answers include every value of `variables` that can make `formula` true, or with
 * `negated`, false. Its inputs are `inputs`. Make it before the run and ask it after. */
Query *reachability_query(Reachability *reachability, const Scope *scope, Span inputs,
                          Span variables, const Formula *formula, gboolean negated);
/* Fills the relations, and sorts those of the actions and of the facts. */
void reachability_run(Reachability *reachability);
void reachability_clear(Reachability *reachability);

/* Whether the initial state alone decides the predicate. */
static inline gboolean is_static(const Model *model, int predicate)
{
    return !model->predicates.at[predicate].changes && !model->predicates.at[predicate].derived;
}

/* Whether the effect has neither variables nor a condition. */
static inline gboolean schema_effect_is_plain(const SchemaEffect *effect)
{
    return !effect->variables.count && effect->condition.kind == FORMULA_AND &&
           !effect->condition.part_count;
}
