/* The ordering constraints of a partial plan, with their transitive closure.
 *
 * This is all that the rest of the planner knows of time, so a temporal network could stand in for
 * it. Each step has the set of steps that must follow it. A new constraint walks back over the
 * direct predecessors and stops wherever it is known already, so it costs only what it changes:
 * next to nothing if `before` has no predecessor yet.
 */
#pragma once

#include "base/bitset.h"
#include "base/vec.h"

/* Every store holds these two, before and after all others. */
enum { STEP_START, STEP_FINISH, FIRST_STEP };

typedef struct {
    int before, after;
    int next_into; /* The previous constraint with the same `after`, or -1. */
} Constraint;

typedef struct {
    int step, index;
    Word word;
} OldWord;

typedef struct {
    int step_count;
    VEC(Constraint) constraints; /* Those that were not implied when added; none has an end. */
    gint64 work;                 /* Grows with the effort spent. */

    Word *later; /* A matrix with rows of `words`. */
    int words;
    IntVec last_into; /* By step: a constraint, or -1. */
    IntVec stack;
    gboolean undoable;
    VEC(OldWord) trail;
} Ordering;

typedef struct {
    int steps, constraints, trail;
} OrderingMark;

void ordering_init(Ordering *ordering);
void ordering_clear(Ordering *ordering);
/* Makes room for `steps` at once. */
void ordering_reserve(Ordering *ordering, int steps);
int ordering_add_step(Ordering *ordering);
/* The constraint must be allowed. */
void ordering_add(Ordering *ordering, int before, int after);

/* Changes are logged only from the first mark on. */
OrderingMark ordering_mark(Ordering *ordering);
void ordering_undo(Ordering *ordering, OrderingMark mark);

/* The steps but Start and Finish in a valid order. */
void ordering_linearise(const Ordering *ordering, IntVec *steps);

/* The steps that must follow `step`, in bitset_words(step_count) words. */
static inline const Word *ordering_later(const Ordering *ordering, int step)
{
    return bitset_row(ordering->later, ordering->words, step);
}

static inline gboolean ordering_precedes(const Ordering *ordering, int before, int after)
{
    return bitset_has(ordering_later(ordering, before), after);
}

static inline gboolean ordering_allows(const Ordering *ordering, int before, int after)
{
    return before != after && !ordering_precedes(ordering, after, before);
}
