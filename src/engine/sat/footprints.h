/* What each action reads of the state before it, and an order in which few actions spoil that for
 * the later ones. */
#pragma once

#include "task/task.h"

typedef struct {
    const Task *task;
    Arena arena;
    /* By action: the base literals whose loss could change what it does. These are its
     * precondition, its conditions both ways, and all that derived facts among them rest on. */
    Span *reads;
    IntVec order; /* The usable actions. */
} Footprints;

void footprints_init(Footprints *footprints, const Task *task, const Word *usable, Budget *budget);
void footprints_clear(Footprints *footprints);

/* Drops from `plan`, which leads from `start` to `goals`, each action that changes nothing that the
 * goals or a later action read. A model of a formula has many. */
void footprints_trim(const Footprints *footprints, const Word *start, Span goals, IntVec *plan,
                     Budget *budget);
