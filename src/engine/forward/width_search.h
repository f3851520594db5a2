/* Best-first width search: it explores by novelty, and needs few relaxed plans. It is incomplete.
 */
#pragma once

#include "engine/search.h"

/* For a Member of a portfolio on a StateSpace. It takes no recipe. */
Strategy *width_search_make(Space *space, const void *recipe, int attempt);
