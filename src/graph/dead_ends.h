/* Pairwise reachability backward from the goal (Alcázar and Torralba, 2015).
 *
 * A pair is alive if a reachable state that has it may still lead to the goal. An action that
 * always leaves a pair that is not alive is in no plan.
 */
#pragma once

#include "graph/pairs.h"

/* `forward` has the reachable pairs, among them those of the goal. Removes such actions from
 * `usable`, or none if `work_limit` is too low. FALSE if the initial state is not alive. */
gboolean dead_ends_prune(const Moves *moves, const PairMatrix *forward, Word *usable,
                         gint64 work_limit, Budget *budget);
