/* Best-first width search: it explores by novelty, needs few relaxed plans, and is incomplete. */
#pragma once

#include "engine/search.h"

typedef struct {
    const char *name;
    gboolean counts_landmarks; /* Rather than goals. */
    int zeal; /* Among equals, how many steps deeper a state may be for each fact that it reached.
               */
} WidthRecipe;

/* For a Member of a portfolio on a ForwardSpace; `recipe` is a WidthRecipe. */
Strategy *width_search_make(Space *space, const void *recipe, int attempt);
