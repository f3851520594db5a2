/* Ground disjunctions: collected, simplified, and shared as internal facts. */
#pragma once

#include "task/grounding/draft.h"
#include "task/grounding/table.h"

/* A disjunction of conjunctions that is being collected. */
typedef struct {
    IntVec next;     /* Where to put the literals of the next conjunction. */
    IntVec literals; /* Of all the conjunctions, one after another. */
    VEC(Span) list;  /* Their lengths; once simplified, their literals too. */
    gboolean always; /* It is known to be true. */
} Disjuncts;

typedef struct {
    Draft *draft;
    GPtrArray *open; /* Disjuncts, by depth of nesting. */
    guint depth;
    Table trie;   /* Rows are (row of the prefix, next symbol) of the disjunctions seen. */
    IntVec facts; /* By row: the fact of the disjunction that ends there, or -1. */
    IntVec units, common;
} Disjunctions;

void disjunctions_init(Disjunctions *disjunctions, Draft *draft);
void disjunctions_clear(Disjunctions *disjunctions);

/* Starts an empty disjunction, within those that are open. */
Disjuncts *disjunctions_open(Disjunctions *disjunctions);
void disjuncts_add_next(Disjuncts *disjuncts);
/* Ends the innermost one, and appends literals whose conjunction it is. FALSE if it is false. */
gboolean disjunctions_close(Disjunctions *disjunctions, IntVec *literals);
/* Ends the innermost one as the rules of a derived fact. */
void disjunctions_close_as_rules(Disjunctions *disjunctions, int head);
