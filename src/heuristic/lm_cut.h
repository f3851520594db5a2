/* h-max and LM-cut: two lower bounds on the cost of a plan, for the whole language. */
#pragma once

#include "heuristic/costs.h"
#include "heuristic/relaxed_task.h"

typedef struct LmCut LmCut;

/* `relaxed` outlives it. */
LmCut *lm_cut_new(const RelaxedTask *relaxed, CostModel costs, Budget *budget);
void lm_cut_free(LmCut *lm_cut);

/* Both are INFINITY if the goal is unreachable. */
double lm_cut_h_max(LmCut *lm_cut, const Word *state, Span goal);
double lm_cut_estimate(LmCut *lm_cut, const Word *state, Span goal);
