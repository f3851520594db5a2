/* Memory that is handed out in small pieces and freed all at once. */
#pragma once

#include <glib.h>

/* A zeroed Arena is empty and ready. */
typedef struct {
    GSList *blocks;
    char *next;
    gsize left;
} Arena;

/* Zeroed memory, aligned for pointers and doubles. */
void *arena_alloc(Arena *arena, gsize size);
void *arena_copy(Arena *arena, const void *data, gsize size);
void arena_clear(Arena *arena);

#define arena_new(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (gsize)(count)))

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arena, arena_clear)
