/* A small best-first search over edits that makes a damaged timeline flawless again. */
#pragma once

#include "base/heap.h"
#include "solve/improve/resolvers.h"

typedef struct {
    int parent, depth;
    Placement placement;
} MendNode;

typedef struct {
    Mender mender;
    VEC(MendNode) nodes;
    Heap open;
    IntVec path, way; /* The nodes whose edits are on the timeline, and the way to the next. */
    VEC(guint64) seen;
    int damage; /* How many edits the timeline had at the start. */
    int expansions;
    double slack; /* How much dearer a mended plan may be. */
} Mending;

void mending_init(Mending *mending, Timeline *timeline, const Word *usable, double unit);
void mending_clear(Mending *mending);

/* Takes the timeline's present edits as the damage. */
void mending_start(Mending *mending);
/* Leaves the timeline flawless, without needless steps and dearer by at most `slack` than before
 * the damage. FALSE when the search has used up its effort. */
gboolean mending_next(Mending *mending);
