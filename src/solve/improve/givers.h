/* The operators that give a literal, laid out so that hundreds can be sifted in a microsecond. */
#pragma once

#include "solve/improve/operator.h"

typedef struct {
    const Operator *operators;
    int count;
    Span needs;        /* All that they need, once each. */
    const Span *users; /* By entry of `needs`: the operators that need it. */
} Givers;

typedef struct {
    const Task *task;
    const Word *usable; /* NULL for all actions. */
    Budget *budget;
    Arena arena;
    const Givers **by_literal;
    int *entry_of; /* Scratch, by literal; -1 between calls. */
} GiverTable;

void giver_table_init(GiverTable *table, const Task *task, const Word *usable, Budget *budget);
void giver_table_clear(GiverTable *table);
/* Worked out when first asked for. */
const Givers *giver_table_find(GiverTable *table, Literal literal);
