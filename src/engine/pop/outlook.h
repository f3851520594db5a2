/* What is left to do: a relaxed plan from the sketch's front to the whole goal.
 *
 * The chain pursues one goal at a time. The outlook keeps the others in view: it measures progress,
 * says which literals they will need, and offers *errands*, steps of theirs that can run now and
 * that the chain's next step would cut off, such as loading a parcel before the van leaves.
 */
#pragma once

#include "engine/pop/sketch.h"

/* Which errands to run. */
typedef enum {
    ERRANDS_NONE,
    ERRANDS_SAFE, /* Those that undo nothing that any part of the relaxed plan needs. */
    ERRANDS_BOLD, /* Those that undo nothing that the chain needs. */
    ERRANDS_COUNT,
} Errands;

typedef struct {
    const Sketch *sketch;
    IntVec ways;  /* The relaxed plan's. */
    Word *useful; /* The nodes that they or the goal need. */
} Outlook;

void outlook_init(Outlook *outlook, const Sketch *sketch);
void outlook_clear(Outlook *outlook);
/* Needs fresh costs. Returns how far the front is from the goal, or UNREACHED. */
int outlook_update(Outlook *outlook);
/* A way to run before `action`, or -1. Each is offered once. */
int outlook_take_errand(Outlook *outlook, Errands errands, int action);
