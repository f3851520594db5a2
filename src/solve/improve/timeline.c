#include "solve/improve/timeline.h"

enum { LEAST_SPACING = 4 };

static Word *row_of(Timeline *timeline, int track, int sign, Row row)
{
    return bitset_row(timeline->rows.at, timeline->words,
                      (2 * track + sign) * ROW_COUNT + (int)row);
}

static int add_track(Timeline *timeline, int fact)
{
    int size = 2 * ROW_COUNT * timeline->words;
    vec_reserve(&timeline->rows, timeline->rows.count + size);
    bitset_clear(timeline->rows.at + timeline->rows.count, size);
    timeline->rows.count += size;
    vec_push(&timeline->tracks, (Track){fact, {-1, -1}, FALSE, FALSE});
    return timeline->tracks.count - 1;
}

void timeline_init(Timeline *timeline, const Task *task, Budget *budget)
{
    *timeline = (Timeline){task, budget, .track_of = g_new(int, (gsize)task->base_fact_count)};
    for (int fact = 0; fact < task->base_fact_count; fact++)
        timeline->track_of[fact] = bitset_has(task->init, fact);
}

void timeline_clear(Timeline *timeline)
{
    g_free(timeline->track_of);
    vec_clear(&timeline->slots);
    vec_clear(&timeline->free);
    vec_clear(&timeline->tracks);
    vec_clear(&timeline->rows);
    vec_clear(&timeline->stale);
    vec_clear(&timeline->touched);
    vec_clear(&timeline->undo);
}

static void flip(Timeline *timeline, Literal literal, Row row, int slot)
{
    int fact = literal_fact(literal);
    if (timeline->track_of[fact] < SHARED_TRACKS)
        timeline->track_of[fact] = add_track(timeline, fact);
    int index = timeline->track_of[fact];
    Track *track = &timeline->tracks.at[index];
    if (!track->stale)
        vec_push(&timeline->stale, index);
    if (!track->touched)
        vec_push(&timeline->touched, index);
    track->stale = track->touched = TRUE;
    row_of(timeline, index, literal_negated(literal), row)[slot / WORD_BITS] ^=
        (Word)1 << (slot % WORD_BITS);
}

/* Enters the slot's operator in the rows, or takes it out again. */
static void flip_slot(Timeline *timeline, int slot)
{
    const Operator *op = &timeline->slots.at[slot];
    if (op->action == NO_ACTION)
        return;
    FOR_EACH (literal, op->needs)
        flip(timeline, literal, ROW_NEEDS, slot);
    FOR_EACH (literal, op->gives)
        flip(timeline, literal, ROW_GIVES, slot);
    timeline->free.at[slot / WORD_BITS] ^= (Word)1 << (slot % WORD_BITS);
    timeline->budget->work += 1 + op->needs.count + op->gives.count;
}

static void place(Timeline *timeline, int slot, Operator op)
{
    timeline->added_cost += op.cost - timeline->slots.at[slot].cost;
    flip_slot(timeline, slot);
    timeline->slots.at[slot] = op;
    flip_slot(timeline, slot);
}

void timeline_edit(Timeline *timeline, int slot, Operator op)
{
    vec_push(&timeline->undo, (Placement){slot, timeline->slots.at[slot]});
    place(timeline, slot, op);
}

void timeline_undo(Timeline *timeline, int count)
{
    while (timeline->undo.count > count) {
        Placement old = vec_pop(&timeline->undo);
        place(timeline, old.slot, old.op);
    }
}

/* Truth runs from an add up to the next delete just as a carry runs through an addition. */
static void find_holds(Timeline *timeline, int track)
{
    const Word *adds = row_of(timeline, track, 0, ROW_GIVES);
    const Word *deletes = row_of(timeline, track, 1, ROW_GIVES);
    Word *holds = row_of(timeline, track, 0, ROW_HOLDS);
    Word *fails = row_of(timeline, track, 1, ROW_HOLDS);
    Word carry = (Word)bitset_has(timeline->task->init, timeline->tracks.at[track].fact);
    for (int i = 0; i < timeline->words; i++) {
        Word keeps = ~deletes[i];
        holds[i] = (keeps + adds[i] + carry) ^ keeps ^ adds[i];
        fails[i] = ~holds[i];
        carry = (adds[i] | (keeps & holds[i])) >> (WORD_BITS - 1);
    }
}

/* Spreads each bit of `seeds` downwards for as long as it finds bits of `open`. */
static Word fill_down(Word seeds, Word open)
{
    for (int shift = 1; seeds && shift < WORD_BITS; shift *= 2) {
        seeds |= open & (seeds >> shift);
        open &= open >> shift;
    }
    return seeds;
}

static void find_wanted_and_flaw(Timeline *timeline, int track, int sign)
{
    const Word *adds = row_of(timeline, track, 0, ROW_GIVES);
    const Word *deletes = row_of(timeline, track, 1, ROW_GIVES);
    const Word *needs = row_of(timeline, track, sign, ROW_NEEDS);
    const Word *holds = row_of(timeline, track, sign, ROW_HOLDS);
    Word *wanted = row_of(timeline, track, sign, ROW_WANTED), carry = 0;
    int flaw = -1;
    for (int i = timeline->words - 1; i >= 0; i--) {
        Word untouched = ~(adds[i] | deletes[i]);
        wanted[i] = fill_down(needs[i] >> 1 | carry << (WORD_BITS - 1), untouched >> 1);
        carry = (needs[i] | (untouched & wanted[i])) & 1;
        if (needs[i] & ~holds[i])
            flaw = i * WORD_BITS + __builtin_ctzll(needs[i] & ~holds[i]);
    }
    timeline->tracks.at[track].first_flaw[sign] = flaw;
}

void timeline_refresh(Timeline *timeline)
{
    FOR_EACH (track, timeline->stale) {
        find_holds(timeline, track);
        find_wanted_and_flaw(timeline, track, 0);
        find_wanted_and_flaw(timeline, track, 1);
        timeline->tracks.at[track].stale = FALSE;
    }
    timeline->budget->work += (gint64)timeline->stale.count * (2 + timeline->words);
    timeline->stale.count = 0;
}

void timeline_settle(Timeline *timeline)
{
    timeline_refresh(timeline);
    FOR_EACH (track, timeline->touched)
        timeline->tracks.at[track].touched = FALSE;
    timeline->touched.count = timeline->undo.count = 0;
    timeline->added_cost = 0;
}

static void empty(Timeline *timeline, int words)
{
    for (int i = SHARED_TRACKS; i < timeline->tracks.count; i++) {
        int fact = timeline->tracks.at[i].fact;
        timeline->track_of[fact] = bitset_has(timeline->task->init, fact);
    }
    timeline->words = words;
    timeline->tracks.count = timeline->rows.count = timeline->slots.count = 0;
    timeline->free.count = timeline->stale.count = timeline->touched.count = 0;
    for (int truth = 0; truth < SHARED_TRACKS; truth++) {
        int track = add_track(timeline, -1);
        memset(row_of(timeline, track, !truth, ROW_HOLDS), -1, sizeof(Word) * (gsize)words);
    }
    for (int i = 0; i < words; i++)
        vec_push(&timeline->free, ~(Word)0);
    for (int i = 0; i < words * WORD_BITS; i++)
        vec_push(&timeline->slots, NO_OPERATOR);
    timeline->budget->work += timeline->slots.count / 4;
}

void timeline_lay(Timeline *timeline, const OperatorVec *steps)
{
    empty(timeline, bitset_words(LEAST_SPACING * steps->count));
    for (int i = 0; i < steps->count; i++)
        place(timeline, (int)((gint64)(i + 1) * timeline->slots.count / steps->count) - 1,
              steps->at[i]);
    timeline_settle(timeline);
}

void timeline_read(const Timeline *timeline, OperatorVec *steps)
{
    steps->count = 0;
    for (int i = 0; i < timeline->words; i++)
        for (Word taken = ~timeline->free.at[i]; taken; taken &= taken - 1)
            vec_push(steps, timeline->slots.at[i * WORD_BITS + __builtin_ctzll(taken)]);
}

int timeline_last_giver(const Timeline *timeline, Literal literal, int slot)
{
    const Word *gives = timeline_row(timeline, literal, ROW_GIVES);
    Word mask = ((Word)1 << (slot % WORD_BITS)) - 1;
    for (int i = slot / WORD_BITS; i >= 0; i--, mask = ~(Word)0)
        if (gives[i] & mask)
            return i * WORD_BITS + WORD_BITS - 1 - __builtin_clzll(gives[i] & mask);
    return -1;
}
