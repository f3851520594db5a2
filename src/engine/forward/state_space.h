/* The space of states that actions reach from the initial one, and the analyses of the task that
 * its searches share. Each of those is made when it is first asked for. */
#pragma once

#include "engine/search.h"
#include "heuristic/exploration.h"
#include "heuristic/landmarks.h"
#include "task/successors.h"

typedef struct {
    Space space;
    Progression *progression;
    MutexGroups *groups;
    Successors *successors;
    RelaxedTask *relaxed;
    Exploration *explorations[COSTS_WEIGHTED + 1];
    Landmarks *landmarks;
} StateSpace;

void state_space_init(StateSpace *states, const EngineInput *input);
void state_space_clear(StateSpace *states);

const RelaxedTask *state_space_relaxed(StateSpace *states);
Exploration *state_space_exploration(StateSpace *states, CostModel costs);
const Landmarks *state_space_landmarks(StateSpace *states);
