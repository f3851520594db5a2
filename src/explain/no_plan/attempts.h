/* Instances of a schema or an axiom that come near to being usable, by branch and bound. */
#pragma once

#include "explain/no_plan/prospects.h"

typedef struct {
    int schema; /* -1 for an axiom. */
    const int *binding;
    Span obstacles;
    int weight;
    const Formula *blocked; /* The first conjunct found never to hold, or NULL. */
} Attempt;

/* Returns the greatest weight that is still of interest; -1 ends the search. */
typedef int (*AttemptFunc)(const Attempt *attempt, gpointer data);

typedef struct {
    Prospects *prospects;
    int max_weight;
    AttemptFunc func;
    gpointer data;
} AttemptSearch;

/* Both return FALSE if the work that the prospects allow runs out first. */

/* The instances that would make a literal true. */
gboolean attempts_to_give(AttemptSearch search, Atom atom, gboolean negated);
/* The instances of a schema, judged by some part of its precondition. */
gboolean attempts_to_run(AttemptSearch search, int schema, const Formula *precondition);
