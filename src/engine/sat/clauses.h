/* A list of clauses as in DIMACS: signed variables from 1, and a 0 after each clause. */
#pragma once

#include "base/vec.h"

typedef struct {
    IntVec literals;
    int variable_count, count;
} Clauses;

static inline int clauses_new_variable(Clauses *clauses)
{
    return ++clauses->variable_count;
}

static inline void clauses_push(Clauses *clauses, int literal)
{
    vec_push(&clauses->literals, literal);
}

static inline void clauses_end(Clauses *clauses)
{
    clauses_push(clauses, 0);
    clauses->count++;
}

static inline void clauses_imply(Clauses *clauses, int premise, int conclusion)
{
    clauses_push(clauses, -premise);
    clauses_push(clauses, conclusion);
    clauses_end(clauses);
}

/* One place in a row of things: while its `bars` is true, no later place's `barred` may be. Either
 * may be 0. With the same literal as both, at most one place is true. */
typedef struct {
    int bars, barred;
} Place;
typedef VEC(Place) Row;

/* Says so in a linear number of clauses. */
void clauses_chain(Clauses *clauses, const Row *row);
