#include "task/grounding/table.h"

static inline guint hash_cells(const int *cells, int width)
{
    guint64 hash = 0;
    for (int i = 0; i < width; i++)
        hash = (hash + (guint)cells[i]) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) + (hash >> 29);
    return (guint)(hash >> 32);
}

static inline gboolean same_cells(const int *a, const int *b, int width)
{
    int difference = 0;
    for (int i = 0; i < width; i++)
        difference |= a[i] ^ b[i];
    return !difference;
}

/* The slot that holds the row, or the empty one where it belongs. */
static inline int *probe(const Table *table, const int *cells)
{
    for (guint i = hash_cells(cells, table->width);; i++) {
        int *slot = &table->slots[i & table->mask];
        if (!*slot || same_cells(table_row(table, *slot - 1), cells, table->width))
            return slot;
    }
}

static void drop_slots(Table *table)
{
    g_clear_pointer(&table->slots, g_free);
    table->mask = 0;
    table->hashed = 0;
}

static inline gboolean is_crowded(const Table *table)
{
    return 2 * (guint)table->count >= table->mask;
}

/* The rows are distinct, so none needs comparing. */
static void hash_new_rows(Table *table)
{
    /* A small table is kept sparse, for speed; a large one dense, for memory. */
    enum { SMALL = 1 << 16 };
    if (is_crowded(table)) {
        drop_slots(table);
        guint spread = table->count < SMALL ? 4 : 2;
        table->mask = (spread << g_bit_storage((gulong)table->count + 1)) - 1;
        table->slots = g_new0(int, (gsize)table->mask + 1);
    }
    while (table->hashed < table->count) {
        guint i = hash_cells(table_row(table, table->hashed), table->width);
        while (table->slots[i & table->mask])
            i++;
        table->slots[i & table->mask] = ++table->hashed;
    }
}

void table_append(Table *table, const int *cells)
{
    /* One cell to spare gives rows of width 0 an address. */
    vec_reserve(&table->cells, table->cells.count + table->width + 1);
    int *row = table->cells.at + table->cells.count;
    for (int i = 0; i < table->width; i++)
        row[i] = cells[i];
    table->cells.count += table->width;
    table->count++;
}

static inline int *find_slot(Table *table, const int *cells)
{
    if (G_UNLIKELY(table->hashed < table->count || is_crowded(table)))
        hash_new_rows(table);
    return probe(table, cells);
}

int table_intern(Table *table, const int *cells)
{
    int *slot = find_slot(table, cells);
    if (!*slot) {
        table_append(table, cells);
        *slot = table->hashed = table->count;
    }
    return *slot - 1;
}

int table_find(Table *table, const int *cells)
{
    return *find_slot(table, cells) - 1;
}

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static inline int digit_of(int cell, int shift)
{
    return (cell >> shift) & (DIGITS - 1);
}

/* One pass of a radix sort: a stable sort by one digit of one column. */
static void sort_by_digit(Table *table, int column, int shift, int **spare)
{
    int start[DIGITS + 1] = {0}, width = table->width;
    for (int row = 0; row < table->count; row++)
        start[digit_of(table_row(table, row)[column], shift) + 1]++;
    if (start[digit_of(table->cells.at[column], shift) + 1] == table->count)
        return;
    for (int digit = 0; digit < DIGITS; digit++)
        start[digit + 1] += start[digit];
    int *sorted = *spare;
    for (int row = 0; row < table->count; row++) {
        const int *from = table_row(table, row);
        int *to = sorted + (gsize)width * (gsize)start[digit_of(from[column], shift)]++;
        for (int i = 0; i < width; i++)
            to[i] = from[i];
    }
    *spare = table->cells.at;
    table->cells.at = sorted;
}

void table_sort(Table *table, int bound, Budget *budget)
{
    if (table->count < 2 || !budget_reserve(budget, sizeof(int) * (gsize)table->cells.count))
        return;
    drop_slots(table);
    table->cells.capacity = table->cells.count;
    g_autofree int *spare = g_new(int, (gsize)table->cells.count);
    int bits = (int)g_bit_storage((gulong)bound - 1);
    for (int column = table->width - 1; column >= 0; column--)
        for (int shift = 0; shift < bits && budget_spend(budget, table->count); shift += DIGIT_BITS)
            sort_by_digit(table, column, shift, &spare);
}

void table_clear(Table *table)
{
    drop_slots(table);
    vec_clear(&table->cells);
    table->count = 0;
}
