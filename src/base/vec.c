#include "base/vec.h"

#include <stdlib.h>
#include <string.h>

void *vec_grow(void *items, int *capacity, int needed, gsize item_size)
{
    gint64 wanted = (gint64)*capacity + *capacity / 2 + 8;
    *capacity = (int)CLAMP(wanted, needed, G_MAXINT);
    return g_realloc_n(items, (gsize)*capacity, item_size);
}

Span span_copy(Arena *arena, Span span)
{
    return (Span){arena_copy(arena, span.at, sizeof(int) * (gsize)span.count), span.count};
}

void int_vec_append(IntVec *vec, Span span)
{
    if (!span.count)
        return;
    vec_reserve(vec, vec->count + span.count);
    memcpy(vec->at + vec->count, span.at, sizeof(int) * (gsize)span.count);
    vec->count += span.count;
}

void int_vec_assign(IntVec *vec, Span span)
{
    vec->count = 0;
    int_vec_append(vec, span);
}

static int compare_ints(const void *a, const void *b)
{
    int x = *(const int *)a, y = *(const int *)b;
    return (x > y) - (x < y);
}

/* Nearly all lists are a few literals long, and there qsort's calls cost more than the sorting. */
static void sort_ints(int *items, int count)
{
    if (count > 24) {
        qsort(items, (gsize)count, sizeof(int), compare_ints);
        return;
    }
    for (int i = 1; i < count; i++) {
        int item = items[i], j = i;
        for (; j > 0 && items[j - 1] > item; j--)
            items[j] = items[j - 1];
        items[j] = item;
    }
}

void int_vec_sort_unique(IntVec *vec)
{
    sort_ints(vec->at, vec->count);
    int kept = 0;
    for (int i = 0; i < vec->count; i++)
        if (!kept || vec->at[i] != vec->at[kept - 1])
            vec->at[kept++] = vec->at[i];
    vec->count = kept;
}

Span *spans_by_key(Arena *arena, int key_count, Span pairs)
{
    Span *spans = arena_new(arena, Span, key_count);
    int *values = arena_new(arena, int, pairs.count / 2);
    for (int i = 0; i < pairs.count; i += 2)
        spans[pairs.at[i]].count++;
    for (int key = 0, start = 0; key < key_count; key++) {
        spans[key].at = values + start;
        start += spans[key].count;
        spans[key].count = 0;
    }
    for (int i = 0; i < pairs.count; i += 2) {
        Span *span = &spans[pairs.at[i]];
        values[span->at - values + span->count++] = pairs.at[i + 1];
    }
    return spans;
}
