/* Lookahead: runs as much of a relaxed plan as really works. */
#pragma once

#include "engine/forward/state_space.h"

typedef struct Lookahead Lookahead;

Lookahead *lookahead_new(StateSpace *states);
void lookahead_free(Lookahead *lookahead);

/* A sequence that is applicable in `state`, from which `exploration` has just made `plan`. It is
 * good until the next call. */
Span lookahead_run(Lookahead *lookahead, const Exploration *exploration, const RelaxedPlan *plan,
                   const Word *state);
