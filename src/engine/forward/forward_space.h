/* The space of states that actions reach from the initial one, and the analyses of the task that
 * its searches share. Each of those is made when it is first asked for. */
#pragma once

#include "engine/search.h"
#include "heuristic/exploration.h"
#include "heuristic/landmark_count.h"
#include "task/successors.h"

typedef struct {
    Space space;
    Progression *progression;

    Successors *successors;
    RelaxedTask *relaxed;
    Exploration *explorations[COSTS_WEIGHTED + 1];
    Landmarks *landmarks;
} ForwardSpace;

void forward_space_init(ForwardSpace *forward, const EngineInput *input);
void forward_space_clear(ForwardSpace *forward);

const RelaxedTask *forward_space_relaxed(ForwardSpace *forward);
Exploration *forward_space_exploration(ForwardSpace *forward, CostModel costs);
/* The caller owns it. */
LandmarkCount *forward_space_count_landmarks(ForwardSpace *forward, CostModel costs);
