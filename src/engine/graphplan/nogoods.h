/* No-goods: sets of literals that cannot all be reached by some level, and so by no earlier one.
 * They are kept in a trie, which finds one within a set of goals without looking at the others. */
#pragma once

#include "base/bitset.h"
#include "base/budget.h"
#include "base/vec.h"

typedef struct {
    int literal;
    int parent, child, sibling; /* Node 0 is the root, so 0 also means none. */
    int level;                  /* Of the no-good that ends here, or -1. */
    int highest;                /* The highest level here or below. */
} NogoodNode;

/* A zeroed one is empty and ready. */
typedef struct {
    VEC(NogoodNode) nodes;
    VEC(IntVec) ends; /* By level: nodes that have had that level. */
    IntVec queue;
    gint64 learnt;
} Nogoods;

void nogoods_clear(Nogoods *nogoods);
/* `literals` is ascending. */
void nogoods_add(Nogoods *nogoods, Span literals, int level, Budget *budget);
/* Whether a no-good of `level` or higher lies within `goals`; `found` gets it. */
gboolean nogoods_find(Nogoods *nogoods, const Word *goals, int level, IntVec *found,
                      Budget *budget);
/* Whether each no-good of `level` follows from one of a higher level. `scratch` is an empty set of
 * literals, and is left so. */
gboolean nogoods_level_off(Nogoods *nogoods, int level, Word *scratch, Budget *budget);
