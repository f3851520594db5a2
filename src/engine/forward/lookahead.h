/* What to do next, read off a relaxed plan: its preferred actions, and a lookahead. */
#pragma once

#include "engine/forward/forward_space.h"

typedef struct Lookahead Lookahead;

Lookahead *lookahead_new(ForwardSpace *forward);
void lookahead_free(Lookahead *lookahead);

/* In both, `plan` is the relaxed plan of `state`, and the result is good until the next like call.
 */

/* The plan's applicable actions, least harmful first. A `seed` other than 0 shuffles equals. */
Span lookahead_prefer(Lookahead *lookahead, const RelaxedPlan *plan, const Word *state,
                      guint64 seed);
/* As much of the plan as really works, as a sequence. `exploration` has just made the plan. */
Span lookahead_run(Lookahead *lookahead, const Exploration *exploration, const RelaxedPlan *plan,
                   const Word *state);
