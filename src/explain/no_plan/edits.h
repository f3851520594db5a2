/* The changes to the initial state that are worth a try, the most natural first. */
#pragma once

#include "explain/no_plan/diagnosis.h"
#include "explain/no_plan/variant.h"

typedef enum {
    RANK_OVERSIGHT, /* A fact like those that are there, such as the other direction of a road. */
    RANK_MOVE,      /* One thing starts elsewhere. */
    RANK_TWIN,      /* One more of a resource. */
    RANK_NOVELTY,   /* A fact unlike those that are there. */
    RANK_SHORTCUT,  /* Part of the work is done already: a last resort. */
    RANK_GOAL,      /* A goal holds already. */
    RANK_COUNT,
} Rank;

typedef struct {
    Arena arena;
    VEC(Edit) ranked[RANK_COUNT];
} Edits;

Edits *edits_propose(const Diagnosis *diagnosis, Effort *effort);
void edits_free(Edits *edits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Edits, edits_free)
