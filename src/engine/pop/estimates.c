#include "engine/pop/estimates.h"

#include "graph/level_costs.h"

void estimates_read_level_costs(Estimates *estimates)
{
    if (!estimates->level_costs)
        estimates->level_costs =
            level_costs_new(estimates->task, estimates->usable, estimates->budget);
}

static void read_additive_costs(Estimates *estimates)
{
    int count = estimates->relaxed->node_count;
    exploration_run(estimates->exploration, estimates->task->init);
    estimates->costs = arena_copy(&estimates->arena, exploration_costs(estimates->exploration),
                                  sizeof(int) * (gsize)count);
    estimates->supporters = arena_new(&estimates->arena, const Operator *, count);
    for (int node = 0; node < count; node++)
        if (estimates->costs[node] != UNREACHED)
            estimates->supporters[node] = exploration_supporter(estimates->exploration, node);
    Span goal = estimates->task->goal;
    if (cost_of(estimates->costs, goal) != UNREACHED)
        estimates->relaxed_steps = exploration_plan(estimates->exploration, goal).actions.count;
}

Estimates *estimates_new(const EngineInput *input)
{
    const Task *task = input->task;
    Estimates *estimates = g_new0(Estimates, 1);
    estimates->task = task;
    estimates->mutexes = input->mutexes;
    estimates->usable = mutexes_usable_actions(input->mutexes);
    estimates->budget = input->budget;
    /* Confrontation may need the opposite of any condition. */
    RelaxedScope scope = task->has_conditional_effects ? RELAX_ALL_LITERALS : RELAX_NEEDED_LITERALS;
    estimates->relaxed = relaxed_task_new(task, estimates->usable, scope, input->budget);
    estimates->exploration = exploration_new(estimates->relaxed, COSTS_UNIT, input->budget);
    estimates->supplies = arena_new(&estimates->arena, Supply, 2 * task->fact_count);
    if (!input->budget->stopped)
        read_additive_costs(estimates);
    return estimates;
}

void estimates_free(Estimates *estimates)
{
    if (!estimates)
        return;
    exploration_free(estimates->exploration);
    relaxed_task_free(estimates->relaxed);
    arena_clear(&estimates->arena);
    g_free(estimates->level_costs);
    g_free(estimates);
}

static int effect_cost(const Estimates *estimates, int index)
{
    const Effect *effect = &estimates->task->effects[index];
    if (!bitset_has(estimates->usable, effect->action))
        return UNREACHED;
    Span precondition = estimates->task->actions[effect->action].precondition;
    return cost_sum(cost_sum(1, cost_of(estimates->costs, precondition)),
                    cost_of(estimates->costs, effect->condition));
}

gboolean estimates_allow(const Estimates *estimates, int effect)
{
    return effect_cost(estimates, effect) != UNREACHED;
}

static Supply find_supply(const Estimates *estimates, Literal literal)
{
    Supply supply = {0, UNREACHED, -1};
    FOR_EACH (effect, estimates->task->givers[literal]) {
        int cost = effect_cost(estimates, effect);
        supply.count += cost != UNREACHED;
        if (cost < supply.cost)
            supply = (Supply){supply.count, cost, effect};
    }
    return supply;
}

Supply estimates_supply(Estimates *estimates, Literal literal)
{
    if (!estimates->supplies[literal].cost)
        estimates->supplies[literal] = find_supply(estimates, literal);
    return estimates->supplies[literal];
}

Literal estimates_clash(const Estimates *estimates, int index, Literal literal)
{
    const Word *row = mutexes_row(estimates->mutexes, literal);
    const Action *action = &estimates->task->actions[index];
    gboolean deletes_are_sure = action->effect_count == 1;
    FOR_EACH (given, task_sure_effect(estimates->task, index))
        if (bitset_has(row, given) && (deletes_are_sure || !literal_negated(given)))
            return given;
    FOR_EACH (needed, action->precondition)
        if (bitset_has(row, needed))
            return needed;
    return -1;
}
