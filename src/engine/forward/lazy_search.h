/* Lazy search guided by relaxed plans and landmarks: LAMA and its relatives. */
#pragma once

#include "engine/search.h"

typedef struct {
    const char *name;
    CostModel costs;
    gboolean explores;    /* One queue goes by novelty, where LAMA's goes by landmarks. */
    gboolean looks_ahead; /* Along each relaxed plan. */
    double weight; /* Unless 0: rank by cost plus this many times the estimate, and reopen. */
} LazyRecipe;

/* For a Member of a portfolio on a ForwardSpace; `recipe` is a LazyRecipe. */
Strategy *lazy_search_make(Space *space, const void *recipe, int attempt);
