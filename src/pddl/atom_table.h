/* Numbers ground atoms from 0, in order of arrival. */
#pragma once

#include "base/vec.h"

typedef struct {
    int symbol;
    guint hash;
    const int *objects;
} AtomEntry;

/* A zeroed table is empty and ready. A symbol always comes with the same count of objects. */
typedef struct {
    Arena arena;
    VEC(AtomEntry) atoms;
    int *slots; /* Open addressing: an atom's number plus one, or 0. */
    guint mask;
} AtomTable;

/* The atom's number, or -1. */
int atom_table_find(const AtomTable *table, int symbol, Span objects);
/* The atom's number; a new atom is copied and gets the next one. */
int atom_table_add(AtomTable *table, int symbol, Span objects);
void atom_table_clear(AtomTable *table);
