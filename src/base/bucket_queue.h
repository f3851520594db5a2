/* A priority queue for shortest-path searches with small integer keys, in constant time. Equal
 * keys leave last in, first out. Large keys go to a heap, so any key works. */
#pragma once

#include "base/heap.h"

enum { BUCKET_COUNT = 2048 };

typedef struct {
    int value;
    int next; /* One more than the index of the next entry of its bucket; 0 for none. */
} BucketEntry;

/* A zeroed one is empty and ready. Popped entries are only given back by bucket_queue_reset. */
typedef struct {
    VEC(BucketEntry) entries;
    int least, end; /* The buckets in use lie between these. */
    Heap overflow;
    int heads[BUCKET_COUNT];
} BucketQueue;

static inline void bucket_queue_push(BucketQueue *queue, int key, int value)
{
    if (G_UNLIKELY(key >= BUCKET_COUNT)) {
        heap_push(&queue->overflow, (guint64)key, value);
        return;
    }
    vec_push(&queue->entries, (BucketEntry){value, queue->heads[key]});
    queue->heads[key] = queue->entries.count;
    queue->least = MIN(queue->least, key);
    queue->end = MAX(queue->end, key + 1);
}

/* FALSE if the queue is empty. */
static inline gboolean bucket_queue_pop(BucketQueue *queue, int *key, int *value)
{
    while (queue->least < queue->end && !queue->heads[queue->least])
        queue->least++;
    if (G_LIKELY(queue->least < queue->end)) {
        BucketEntry entry = queue->entries.at[queue->heads[queue->least] - 1];
        queue->heads[queue->least] = entry.next;
        *key = queue->least;
        *value = entry.value;
        return TRUE;
    }
    if (!queue->overflow.count)
        return FALSE;
    HeapEntry entry = heap_pop(&queue->overflow);
    *key = (int)entry.key;
    *value = entry.value;
    return TRUE;
}

static inline void bucket_queue_reset(BucketQueue *queue)
{
    memset(queue->heads + queue->least, 0, sizeof(int) * (gsize)(queue->end - queue->least));
    queue->least = queue->end = queue->entries.count = queue->overflow.count = 0;
}

static inline void bucket_queue_clear(BucketQueue *queue)
{
    vec_clear(&queue->entries);
    vec_clear(&queue->overflow);
}
