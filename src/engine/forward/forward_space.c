#include "engine/forward/forward_space.h"

static void list_moves(Space *space, const Word *state, IntVec *moves)
{
    ForwardSpace *forward = (ForwardSpace *)space;
    const EngineInput *input = &space->input;
    if (!forward->successors)
        forward->successors =
            successors_new(input->task, mutexes_usable_actions(input->mutexes), input->budget);
    successors_list(forward->successors, state, moves);
}

static int move(Space *space, const Word *state, int action, Word *next)
{
    progression_apply(((ForwardSpace *)space)->progression, state, action, next);
    return action;
}

static void complete(Space *space, Word *state)
{
    progression_derive(((ForwardSpace *)space)->progression, state);
}

static gboolean is_goal(Space *space, const Word *state)
{
    return state_satisfies(state, space->input.task->goal);
}

static double estimate(Space *space, Heuristic *heuristic, const Word *state)
{
    return heuristic_estimate(heuristic, state, space->input.task->goal);
}

void forward_space_init(ForwardSpace *forward, const EngineInput *input)
{
    const Task *task = input->task;
    *forward = (ForwardSpace){.progression = progression_new(task, input->budget)};
    forward->space = (Space){.input = *input,
                             .bits = task->fact_count,
                             .stored_bits = task->base_fact_count,
                             .groups = mutexes_groups(input->mutexes),
                             .start = task->init,
                             .list_moves = list_moves,
                             .move = move,
                             .complete = task->fact_count > task->base_fact_count ? complete : NULL,
                             .is_goal = is_goal,
                             .estimate = estimate};
}

void forward_space_clear(ForwardSpace *forward)
{
    for (gsize i = 0; i < G_N_ELEMENTS(forward->explorations); i++)
        exploration_free(forward->explorations[i]);
    landmarks_free(forward->landmarks);
    relaxed_task_free(forward->relaxed);
    successors_free(forward->successors);

    progression_free(forward->progression);
}

const RelaxedTask *forward_space_relaxed(ForwardSpace *forward)
{
    const EngineInput *input = &forward->space.input;
    if (!forward->relaxed)
        forward->relaxed = relaxed_task_new(input->task, mutexes_usable_actions(input->mutexes),
                                            RELAX_NEEDED_LITERALS, input->budget);
    return forward->relaxed;
}

Exploration *forward_space_exploration(ForwardSpace *forward, CostModel costs)
{
    const EngineInput *input = &forward->space.input;
    Exploration **exploration =
        &forward->explorations[input->task->has_unit_costs ? COSTS_UNIT : costs];
    if (!*exploration)
        *exploration = exploration_new(forward_space_relaxed(forward), costs, input->budget);
    return *exploration;
}

LandmarkCount *forward_space_count_landmarks(ForwardSpace *forward, CostModel costs)
{
    const EngineInput *input = &forward->space.input;
    if (!forward->landmarks)
        forward->landmarks =
            landmarks_new(forward_space_relaxed(forward), input->mutexes, input->budget);
    return landmark_count_new(forward->landmarks, forward->relaxed, costs, input->budget);
}
