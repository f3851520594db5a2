/* The landmark count: how many landmarks a path has yet to achieve, or to achieve again. */
#pragma once

#include "heuristic/costs.h"
#include "heuristic/landmarks.h"

typedef struct LandmarkCount LandmarkCount;

/* A landmark counts as its cheapest first achiever. `landmarks` outlives the result. */
LandmarkCount *landmark_count_new(const Landmarks *landmarks, const RelaxedTask *relaxed,
                                  CostModel costs, Budget *budget);
void landmark_count_free(LandmarkCount *count);

/* A history is a number for the set of landmarks that a path has achieved. */
enum { EMPTY_HISTORY = 0 };

/* The history of a path that goes on to `state`. */
int landmark_count_advance(LandmarkCount *count, int history, const Word *state);
/* The estimate at the end of the path that was last advanced. */
double landmark_count_estimate(const LandmarkCount *count);
