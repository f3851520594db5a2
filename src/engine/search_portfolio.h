/* Several searches of one space that take turns by work. The first answer stands. */
#pragma once

#include "engine/search.h"

typedef struct {
    /* Called at the member's first turn, and after each restart with the next `attempt`. */
    Strategy *(*make)(Space *space, const void *recipe, int attempt);
    const void *recipe;
    double share; /* Of the work, relative to the others. With 0, only once they have given up. */
    gint64 delay; /* How much work a member of share 1 does before this one starts. */
    /* Unless 0: it restarts when it is stuck, and after this work, then twice, then three times it.
     */
    gint64 patience;
} Member;

typedef struct Portfolio Portfolio;

/* `space` and the recipes outlive it. */
Portfolio *portfolio_new(Space *space, const Member *members, int count);
void portfolio_free(Portfolio *portfolio);
EngineStatus portfolio_step(Portfolio *portfolio);
EngineResult portfolio_result(const Portfolio *portfolio);
