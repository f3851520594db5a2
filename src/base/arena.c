#include "base/arena.h"

#include <string.h>

enum { BLOCK_SIZE = 1 << 16, ALIGNMENT = 8 };

static char *add_block(Arena *arena, gsize size)
{
    arena->blocks = g_slist_prepend(arena->blocks, g_malloc0(size));
    return arena->blocks->data;
}

void *arena_alloc(Arena *arena, gsize size)
{
    size = (size + ALIGNMENT - 1) & ~(gsize)(ALIGNMENT - 1);
    if (size > BLOCK_SIZE / 4)
        return add_block(arena, size);
    if (size > arena->left || !arena->next) {
        arena->next = add_block(arena, BLOCK_SIZE);
        arena->left = BLOCK_SIZE;
    }
    void *piece = arena->next;
    arena->next += size;
    arena->left -= size;
    return piece;
}

void *arena_copy(Arena *arena, const void *data, gsize size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

void arena_clear(Arena *arena)
{
    g_slist_free_full(arena->blocks, g_free);
    *arena = (Arena){0};
}
