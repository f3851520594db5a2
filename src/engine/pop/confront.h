/* Confrontation in the local search: keeping a conditional effect of the earliest step from undoing
 * what the front gives to Finish or to another step of the chain. */
#pragma once

#include "engine/pop/sketch.h"

/* Such an effect, which would fire now and whose condition nothing needs in full, or -1. */
int confront_find_effect(const Sketch *sketch);
/* The cheapest need that would keep it from firing, or -1. Needs fresh costs. */
int confront_find_need(const Sketch *sketch, int effect);
