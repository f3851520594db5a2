/* Traces a literal that never holds to its root cause.
 *
 * The search runs breadth first from the literal to what its nearest achievers lack. It ends at a
 * fact that nothing can change, or at a circle of facts that wait on one another.
 */
#pragma once

#include "explain/no_plan/prospects.h"

typedef struct {
    Literal obstacle;
    /* The instance that needs it, and would give the obstacle before it. Unset in the first. */
    int schema; /* -1 for an axiom. */
    const int *binding;
} Cause;

typedef enum {
    ROOT_FIXED,   /* Nothing can change the last obstacle. */
    ROOT_CIRCLE,  /* The last obstacle is also an earlier one. */
    ROOT_MISSING, /* The last obstacle is one that would help if it held at the start. */
    ROOT_UNKNOWN, /* The work ran out, or no single literal is to blame. */
} Root;

typedef struct {
    const Cause *causes; /* In the prospects' arena. The first is the literal itself. */
    int count;
    Root root;
} Chain;

Chain root_cause_trace(Prospects *prospects, Literal obstacle);
/* Retraces a chain so that it ends at `cure`, an obstacle that planning has shown to help if it
 * holds at the start. The chain stays if its circle says more, or no way to `cure` is found. */
Chain root_cause_retrace(Prospects *prospects, Chain chain, Literal cure);
/* Appends a sentence for each cause after the first, and one for the root. */
void root_cause_tell(const Prospects *prospects, Chain chain, Wording wording,
                     GPtrArray *sentences);
