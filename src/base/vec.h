/* Flat arrays for hot loops, where GArray's calls and casts cost too much. */
#pragma once

#include "base/arena.h"

/* A growing array. A zeroed one is empty and ready. */
#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *at;                                                                                  \
        int count, capacity;                                                                       \
    }

void *vec_grow(void *items, int *capacity, int needed, gsize item_size);

#define vec_reserve(vec, needed)                                                                   \
    ((needed) > (vec)->capacity                                                                    \
         ? (void)((vec)->at = vec_grow((vec)->at, &(vec)->capacity, needed, sizeof *(vec)->at))    \
         : (void)0)
#define vec_push(vec, ...)                                                                         \
    (vec_reserve(vec, (vec)->count + 1), (vec)->at[(vec)->count] = (__VA_ARGS__),                  \
     (void)(vec)->count++)
#define vec_pop(vec) ((vec)->at[--(vec)->count])
#define vec_last(vec) ((vec)->at[(vec)->count - 1])
#define vec_clear(vec) (g_free((vec)->at), (vec)->at = NULL, (vec)->count = (vec)->capacity = 0)

typedef VEC(int) IntVec;

/* A view of integers that something else owns. */
typedef struct {
    const int *at;
    int count;
} Span;

/* Runs the body with `item` as each integer of a Span or IntVec, which must not grow meanwhile. */
#define FOR_EACH(item, span)                                                                       \
    for (int item, item##_index = 0, item##_count = (span).count;                                  \
         item##_index < item##_count && (item = (span).at[item##_index], TRUE); item##_index++)

static inline void int_vec_clear(IntVec *vec)
{
    vec_clear(vec);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(IntVec, int_vec_clear)

static inline Span span_of(const IntVec *vec)
{
    return (Span){vec->at, vec->count};
}

static inline gboolean span_contains(Span span, int wanted)
{
    FOR_EACH (item, span)
        if (item == wanted)
            return TRUE;
    return FALSE;
}

Span span_copy(Arena *arena, Span span);
void int_vec_append(IntVec *vec, Span span);
void int_vec_assign(IntVec *vec, Span span);
/* Sorts and drops repeats. */
void int_vec_sort_unique(IntVec *vec);

/* Groups a flat list of (key, value) pairs: entry k of the result lists key k's values in order. */
Span *spans_by_key(Arena *arena, int key_count, Span pairs);
