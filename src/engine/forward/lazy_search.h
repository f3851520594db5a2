/* Lazy search guided by relaxed plans and landmarks: LAMA and its relatives. */
#pragma once

#include "engine/search.h"

/* What ranks nodes, besides the relaxed plan. */
typedef enum { GUIDES_NONE, GUIDES_LANDMARKS, GUIDES_LANDMARKS_AND_NOVELTY } Guides;

typedef struct {
    const char *name;
    CostModel costs; /* Every second attempt counts each action as 1 instead. */
    Guides guides;
    int boost;            /* See Strategy. */
    gboolean looks_ahead; /* Along each relaxed plan. */
    double weight; /* Unless 0: rank by cost plus this many times the estimate, and reopen. */
} LazyRecipe;

/* For a Member of a portfolio on a ForwardSpace; `recipe` is a LazyRecipe. */
Strategy *lazy_search_make(Space *space, const void *recipe, int attempt);
