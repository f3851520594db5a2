/* The nodes that a search has yet to expand, best first. Free it with vec_clear. */
#pragma once

#include "base/vec.h"

/* Less is better. */
typedef struct {
    double key;
    float tie;
} Rank;

typedef struct {
    double key;
    float tie;
    int order; /* Breaks the remaining ties: the node, or its complement for newest first. */
} OpenEntry;
typedef VEC(OpenEntry) OpenList;

static inline gboolean open_entry_precedes(OpenEntry a, OpenEntry b)
{
    if (a.key != b.key)
        return a.key < b.key;
    return a.tie != b.tie ? a.tie < b.tie : a.order < b.order;
}

static inline void open_list_push(OpenList *list, Rank rank, int node, gboolean newest_first)
{
    OpenEntry entry = {rank.key, rank.tie, newest_first ? ~node : node};
    vec_reserve(list, list->count + 1);
    int i = list->count++;
    for (; i > 0 && open_entry_precedes(entry, list->at[(i - 1) / 2]); i = (i - 1) / 2)
        list->at[i] = list->at[(i - 1) / 2];
    list->at[i] = entry;
}

static inline int open_list_best(const OpenList *list)
{
    int order = list->at[0].order;
    return order < 0 ? ~order : order;
}

static inline void open_list_pop(OpenList *list)
{
    OpenEntry last = vec_pop(list);
    int i = 0;
    for (int child = 1; child < list->count; i = child, child = 2 * i + 1) {
        if (child + 1 < list->count && open_entry_precedes(list->at[child + 1], list->at[child]))
            child++;
        if (!open_entry_precedes(list->at[child], last))
            break;
        list->at[i] = list->at[child];
    }
    list->at[i] = last;
}
