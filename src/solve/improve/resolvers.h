/* The edits that may repair a flaw of a timeline, each with an estimate of where it leads. */
#pragma once

#include "solve/improve/givers.h"
#include "solve/improve/timeline.h"

enum { MOST_EDITS = 4 };

typedef struct {
    Placement placement;
    double estimate; /* The added cost so far, plus the price of the flaws that would remain. */
} Edit;

/* The best few, best first. */
typedef struct {
    Edit at[MOST_EDITS];
    int count;
} Edits;

typedef struct {
    Timeline *timeline;
    GiverTable givers;
    int banned;    /* An action that may not be inserted, or -1. */
    double unit;   /* The cost of a usual step. */
    float *prices; /* By literal: the expected cost of meeting a need; 0 until asked for. */
    guint64 seed;
    IntVec unmet; /* Scratch, by giver: how many of its needs hold nowhere in reach. */
} Mender;

typedef struct {
    int slot; /* Of the earliest flaw; -1 if there is none. */
    Literal literal;
    double estimate;
    guint64 signature; /* Of the flawed literals. */
} Flaws;

/* Refreshes the timeline first. */
Flaws mender_find_flaws(Mender *mender);
Edits mender_find_edits(Mender *mender, const Flaws *flaws);
