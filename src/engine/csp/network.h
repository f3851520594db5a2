/* The constraint network for plans of exactly n steps.
 *
 * Each time 0..n-1 has one variable for its action, and each time 0..n one for every fact. The
 * constraint of a step ties its action to the facts before and after it: preconditions, effects,
 * and no change without an effect. Mutexes tie the facts of one time. Propagation runs these both
 * ways, from the state and from the goal, until no value can be removed.
 */
#pragma once

#include "graph/mutexes.h"
#include "graph/planning_graph.h"

typedef struct Network Network;

/* The serial `graph` gives the first domains. */
Network *network_new(const Task *task, const Mutexes *mutexes, const PlanningGraph *graph,
                     int horizon, Budget *budget);
void network_free(Network *network);

/* Undoes all that was fixed for `time` or later, fixes its facts, and propagates to the later
 * times. FALSE if a domain becomes empty. Times are fixed in order from 0. */
gboolean network_fix(Network *network, int time, const Word *state);
/* The actions that were left for `time` when it was fixed. */
Span network_domain(const Network *network, int time);
/* How many actions are left, over `time` and the later times. */
gint64 network_size(const Network *network, int time);
