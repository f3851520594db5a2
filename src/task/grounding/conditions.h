/* Grounds formulas to conjunctions of literals.
 *
 * A quantifier runs over the answers of a join, not over its types. A disjunction is simplified,
 * and what remains of it becomes an internal fact, one for each distinct disjunction.
 */
#pragma once

#include "task/grounding/disjunctions.h"
#include "task/grounding/reachability.h"

/* The values of some variables that matter to a formula. */
typedef struct {
    Query *query;
    Join join;
} Instances;

/* A formula, prepared for grounding. */
typedef struct Condition Condition;
struct Condition {
    const Formula *formula;
    Condition *parts;
    Instances *instances; /* Of a quantifier. */
    Span free_variables;
    struct Memo *memo; /* If it may come again with the same values of those. */
};

typedef struct {
    Draft *draft;
    Reachability *reachability;
    Arena arena;
    Table **rows;    /* By predicate: its facts. */
    int *first_fact; /* By predicate: the number of its first row as a fact; -1 if static. */
    int *binding;    /* By variable. */
    int *cells;
    Disjunctions disjunctions;
    GPtrArray *memos, *instances;
} Conditions;

void conditions_init(Conditions *conditions, Draft *draft, Reachability *reachability);
void conditions_clear(Conditions *conditions);

/* Before reachability has run. `bound` lists the variables that will have values. */

Condition *conditions_prepare(Conditions *conditions, const Scope *scope, Span bound,
                              const Formula *formula);
/* The values of `variables` for which `formula` may be true or, if `negated`, false. */
Instances *conditions_prepare_instances(Conditions *conditions, const Scope *scope, Span bound,
                                        Span variables, const Formula *formula, gboolean negated);

/* After it has. Variables take their values from `binding`. */

void conditions_plan_joins(Conditions *conditions);
/* Appends literals whose conjunction is the condition. FALSE if it can never hold. */
gboolean conditions_ground(Conditions *conditions, const Condition *condition, IntVec *literals);
/* Adds conjunctions whose disjunction is the condition. */
void conditions_ground_disjuncts(Conditions *conditions, const Condition *condition,
                                 Disjuncts *disjuncts);

/* The atom's row among those of its predicate, or -1 if it is never true. */
static inline int conditions_find(Conditions *conditions, Atom atom)
{
    Table *rows = conditions->rows[atom.symbol];
    return table_find(rows,
                      bind_terms(atom.terms, rows->width, conditions->binding, conditions->cells));
}
