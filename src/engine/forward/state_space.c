#include "engine/forward/state_space.h"

/* A state of fewer facts is small enough as it is. */
enum { FACTS_WORTH_PACKING = 128 };

static void list_moves(Space *space, const Word *state, IntVec *moves)
{
    StateSpace *states = (StateSpace *)space;
    const EngineInput *input = &space->input;
    if (!states->successors)
        states->successors =
            successors_new(input->task, mutexes_usable_actions(input->mutexes), input->budget);
    successors_list(states->successors, state, moves);
}

static int move(Space *space, const Word *state, int action, Word *next)
{
    progression_apply(((StateSpace *)space)->progression, state, action, next);
    return action;
}

static void complete(Space *space, Word *state)
{
    progression_derive(((StateSpace *)space)->progression, state);
}

static gboolean is_goal(Space *space, const Word *state)
{
    return state_satisfies(state, space->input.task->goal);
}

static double estimate(Space *space, Heuristic *heuristic, const Word *state)
{
    return heuristic_estimate(heuristic, state, space->input.task->goal);
}

void state_space_init(StateSpace *states, const EngineInput *input)
{
    const Task *task = input->task;
    *states = (StateSpace){.progression = progression_new(task, input->budget)};
    if (task->base_fact_count >= FACTS_WORTH_PACKING)
        states->groups = mutex_groups_new(task, input->budget);
    states->space = (Space){.input = *input,
                            .bits = task->fact_count,
                            .stored_bits = task->base_fact_count,
                            .groups = states->groups,
                            .start = task->init,
                            .list_moves = list_moves,
                            .move = move,
                            .complete = task->fact_count > task->base_fact_count ? complete : NULL,
                            .is_goal = is_goal,
                            .estimate = estimate};
}

void state_space_clear(StateSpace *states)
{
    for (gsize i = 0; i < G_N_ELEMENTS(states->explorations); i++)
        exploration_free(states->explorations[i]);
    landmarks_free(states->landmarks);
    relaxed_task_free(states->relaxed);
    successors_free(states->successors);
    g_clear_pointer(&states->groups, mutex_groups_free);
    progression_free(states->progression);
}

const RelaxedTask *state_space_relaxed(StateSpace *states)
{
    const EngineInput *input = &states->space.input;
    if (!states->relaxed)
        states->relaxed = relaxed_task_new(input->task, mutexes_usable_actions(input->mutexes),
                                           RELAX_NEEDED_LITERALS, input->budget);
    return states->relaxed;
}

Exploration *state_space_exploration(StateSpace *states, CostModel costs)
{
    const EngineInput *input = &states->space.input;
    Exploration **exploration =
        &states->explorations[input->task->has_unit_costs ? COSTS_UNIT : costs];
    if (!*exploration)
        *exploration = exploration_new(state_space_relaxed(states), costs, input->budget);
    return *exploration;
}

const Landmarks *state_space_landmarks(StateSpace *states)
{
    const EngineInput *input = &states->space.input;
    if (!states->landmarks)
        states->landmarks =
            landmarks_new(state_space_relaxed(states), input->mutexes, input->budget);
    return states->landmarks;
}
