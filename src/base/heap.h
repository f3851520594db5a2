/* A binary min-heap of integers. Free it with vec_clear. */
#pragma once

#include "base/vec.h"

typedef struct {
    guint64 key;
    int value;
} HeapEntry;
typedef VEC(HeapEntry) Heap;

static inline void heap_push(Heap *heap, guint64 key, int value)
{
    vec_reserve(heap, heap->count + 1);
    int i = heap->count++;
    for (; i > 0 && heap->at[(i - 1) / 2].key > key; i = (i - 1) / 2)
        heap->at[i] = heap->at[(i - 1) / 2];
    heap->at[i] = (HeapEntry){key, value};
}

static inline HeapEntry heap_pop(Heap *heap)
{
    HeapEntry least = heap->at[0], last = vec_pop(heap);
    int i = 0;
    for (int child = 1; child < heap->count; i = child, child = 2 * i + 1) {
        if (child + 1 < heap->count && heap->at[child + 1].key < heap->at[child].key)
            child++;
        if (last.key <= heap->at[child].key)
            break;
        heap->at[i] = heap->at[child];
    }
    heap->at[i] = last;
    return least;
}
