/* Semi-naive evaluation of Datalog rules.
 *
 * The atoms of a body range over views: the rows of a predicate that fit the atom's constants,
 * repeated variables and types. So a join tests none of these, knows the true sizes, and a rule
 * wakes only for rows that concern it. A woken rule joins just the combinations that it has not
 * seen, so it finds each of them once.
 */
#pragma once

#include "task/grounding/join.h"

typedef struct Datalog Datalog;

typedef struct {
    Relation *relation;
    const Term *terms;
} Head;

/* The datalog owns every relation and query that it hands out. */
Datalog *datalog_new(const Model *model, Meter *meter);
void datalog_free(Datalog *datalog);

Relation *datalog_predicate(Datalog *datalog, int predicate);
Relation *datalog_add_relation(Datalog *datalog, int width);
/* The atom's view, with the atom's distinct variables as terms. */
QueryAtom datalog_view(Datalog *datalog, const Scope *scope, Atom atom);
/* The objects of a type, as a relation. */
Relation *datalog_type(Datalog *datalog, int type);

Query *datalog_add_query(Datalog *datalog, const Scope *scope, Span inputs, Span outputs);
/* Each answer of `body` goes into `answers`, if given, which no other rule may fill; its columns
 * are the body's outputs. Each also gives a row of every head. */
void datalog_add_rule(Datalog *datalog, Query *body, Relation *answers, const Head *heads,
                      int head_count);

/* Derives all that follows from the initial state. */
void datalog_run(Datalog *datalog);
