/* When an engine that tries longer and longer plans may say "no plan".
 *
 * No shortest plan is longer than the way to the farthest reachable state. That distance, the
 * completeness threshold, is measured on the side, with a small part of the engine's work.
 */
#pragma once

#include "engine/engine.h"

/* A zeroed one is ready. */
typedef struct {
    gboolean known;
    int distance;
    gint64 work_limit; /* Of the latest attempt. */
} Threshold;

/* Given that no plan has `refuted` steps or fewer: why there is none at all, or NULL. */
char *threshold_verdict(Threshold *threshold, const EngineInput *input, int refuted);
