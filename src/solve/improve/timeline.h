/* A plan laid out on numbered slots, with free slots between its steps.
 *
 * Each literal has bit rows over the slots, so that a few word operations show all the places
 * where an action could go, and what it would break there. Steps take effect even if a need of
 * theirs is unmet; such a need is a flaw. Finish has the last slot.
 */
#pragma once

#include "solve/improve/operator.h"

typedef enum {
    ROW_GIVES,
    ROW_NEEDS,
    ROW_HOLDS,  /* It is true just before the slot. */
    ROW_WANTED, /* A later step needs it, and no step between them touches its fact. */
    ROW_COUNT
} Row;

/* The rows of one fact's two literals. */
typedef struct {
    int fact;
    int first_flaw[2]; /* By sign: the earliest slot with an unmet need, or -1. */
    gboolean stale, touched;
} Track;

typedef struct {
    int slot;
    Operator op;
} Placement;

/* The operator of a free slot. */
enum { NO_ACTION = -2, SHARED_TRACKS = 2 };
#define NO_OPERATOR ((Operator){.action = NO_ACTION})

typedef struct {
    const Task *task;
    Budget *budget;
    int words;
    OperatorVec slots;
    VEC(Word) free;
    /* By fact. Tracks 0 and 1 are shared by the facts that no step touches: false, and true. */
    int *track_of;
    VEC(Track) tracks;
    VEC(Word) rows;
    IntVec stale;
    IntVec touched;      /* The tracks that have been edited since the last settling. */
    VEC(Placement) undo; /* What each edit since then replaced. */
    double added_cost;   /* Since then. */
} Timeline;

void timeline_init(Timeline *timeline, const Task *task, Budget *budget);
void timeline_clear(Timeline *timeline);

void timeline_lay(Timeline *timeline, const OperatorVec *steps);
void timeline_read(const Timeline *timeline, OperatorVec *steps);

/* Puts `op` in place of whatever has the slot. */
void timeline_edit(Timeline *timeline, int slot, Operator op);
/* Takes back all but the first `count` edits. */
void timeline_undo(Timeline *timeline, int count);
/* Brings the rows and flaws up to date after edits. */
void timeline_refresh(Timeline *timeline);
/* Makes the edits so far final. The timeline must have no flaw. */
void timeline_settle(Timeline *timeline);

static inline gboolean timeline_touches(const Timeline *timeline, Literal literal)
{
    return timeline->track_of[literal_fact(literal)] >= SHARED_TRACKS;
}

/* Valid until the next edit. */
static inline const Word *timeline_row(const Timeline *timeline, Literal literal, Row row)
{
    int index = 2 * timeline->track_of[literal_fact(literal)] + literal_negated(literal);
    return bitset_row(timeline->rows.at, timeline->words, index * ROW_COUNT + (int)row);
}

static inline gboolean timeline_has(const Timeline *timeline, Literal literal, Row row, int slot)
{
    return bitset_has(timeline_row(timeline, literal, row), slot);
}

/* Whether giving `literal` at `slot` is what meets some later need. */
static inline gboolean timeline_lacks(const Timeline *timeline, Literal literal, int slot)
{
    return timeline_has(timeline, literal, ROW_WANTED, slot) &&
           !timeline_has(timeline, literal, ROW_HOLDS, slot);
}

/* The last slot before `slot` that gives `literal`, or -1. */
int timeline_last_giver(const Timeline *timeline, Literal literal, int slot);
