/* Lazy search guided by relaxed plans: LAMA and its relatives. */
#pragma once

#include "engine/search.h"

/* What a queue ranks nodes by. */
typedef enum { BY_NOTHING, BY_RELAXED_PLAN, BY_LANDMARKS, BY_NOVELTY, BY_TYPE } Criterion;

typedef struct {
    Criterion criterion;
    gboolean preferred_only;
} QueueRecipe;

typedef struct {
    const char *name;
    QueueRecipe queues[MAX_QUEUES];
    CostModel costs;
    double weight; /* Unless 0: rank by cost plus this many times the estimate, and reopen. */
    gboolean looks_ahead;
} LazyRecipe;

/* For a Member of a portfolio on a StateSpace; `recipe` is a LazyRecipe. */
Strategy *lazy_search_make(Space *space, const void *recipe, int attempt);
