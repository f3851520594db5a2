/* Conjunctive queries over relations, answered by an indexed nested-loop join.
 *
 * A join stores no intermediate result. Its atoms are put in order greedily, the one with the
 * fewest expected matches first, from the sizes that the relations have when it is planned.
 */
#pragma once

#include "task/grounding/meter.h"
#include "task/grounding/table.h"

typedef struct Index Index;

/* A table, with the indexes that joins have asked for. */
typedef struct {
    Table rows;
    VEC(Index *) indexes;
} Relation;

void relation_drop_indexes(Relation *relation);

/* A positive atom. Its terms are distinct variables, and it ranges over rows from..to-1. */
typedef struct {
    Relation *relation;
    const Term *terms;
    int from, to;
} QueryAtom;

/* A row that must be absent. Without a relation, two terms that must differ. */
typedef struct {
    Relation *relation;
    const Term *terms;
} QueryFilter;

/* A filter with a variable that nothing binds is ignored. */
typedef struct {
    const Scope *scope;
    VEC(QueryAtom) atoms;
    VEC(QueryFilter) filters;
    Span inputs;  /* The variables that the caller binds. */
    Span outputs; /* Those that it wants. For the others one witness is enough. */
} Query;

typedef struct JoinStep JoinStep;

/* A zeroed one is ready to be planned, and may be planned again. */
typedef struct {
    Meter *meter;
    VEC(JoinStep) steps;
    int cut;    /* The last step that binds an output. */
    int resume; /* The step to advance next. */
    gboolean has_witnesses;
    IntVec key, variable_states, domain_sizes, placed;
} Join;

void join_plan(Join *join, const Query *query, const Model *model, Meter *meter);
/* Goes back to before the first answer, as for other inputs. */
void join_start(Join *join);
/* Writes the next answer to `binding`. Only a query with witnesses may repeat an answer. */
gboolean join_next(Join *join, int *binding);
/* How many answers differ from any one in just its last variables, which nothing constrains. */
double join_free_answers(const Join *join);
void join_clear(Join *join);
