/* A set of rows of integers, all of one width, numbered in the order of their arrival. */
#pragma once

#include "task/task.h"

/* One with only its width set is empty and ready. */
typedef struct {
    int width, count;
    IntVec cells;
    int *slots; /* Open addressing: a row's number plus one, or 0. */
    guint mask;
    int hashed; /* The rows before this one are in `slots`. */
} Table;

static inline const int *table_row(const Table *table, int row)
{
    return table->cells.at + (gsize)row * (gsize)table->width;
}

/* Adds a row that is known to be new, without hashing it. */
void table_append(Table *table, const int *cells);
/* The number of the row, which is added if new. */
int table_intern(Table *table, const int *cells);
/* The number of the row, or -1. */
int table_find(Table *table, const int *cells);
/* Renumbers the rows in lexicographic order. Every cell must be below `bound`. */
void table_sort(Table *table, int bound, Budget *budget);
void table_clear(Table *table);

/* Writes the objects that `terms` stand for to `cells`, and returns those. */
static inline int *bind_terms(const Term *terms, int count, const int *binding, int *cells)
{
    for (int i = 0; i < count; i++)
        cells[i] = term_object(terms[i], binding);
    return cells;
}
