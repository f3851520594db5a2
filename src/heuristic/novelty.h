/* Novelty: whether a state has a fact, or a pair of facts, that no like state had before. */
#pragma once

#include "task/state.h"

typedef struct Novelty Novelty;

typedef enum { NOVEL_FACT = 1, NOVEL_PAIR, NOT_NOVEL } Width;

/* Orders states by width, then by `count`. */
static inline double novelty_key(Width width, int count)
{
    return (double)width * G_MAXINT + count;
}

Novelty *novelty_new(const Task *task, Budget *budget);
void novelty_free(Novelty *novelty);

/* Judges `state` among those seen with the same `kind`, and adds it to them. `known` is one of
 * those, to save time, or NULL. */
Width novelty_see(Novelty *novelty, guint64 kind, const Word *state, const Word *known);
