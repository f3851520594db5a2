#include "engine/threshold.h"

#include "task/registry.h"
#include "task/successors.h"

enum { SHARE = 8, FREE_WORK = WORK_PER_MILLISECOND / 4, MOST_WORK = 500 * WORK_PER_MILLISECOND };

/* A breadth-first walk of the reachable states. */
typedef struct {
    Registry *registry;
    Successors *successors;
    Progression *progression;
    Word *state, *next;
    IntVec actions;
    int count;
} Walk;

static void visit(Walk *walk, int id)
{
    registry_get(walk->registry, id, walk->state);
    walk->actions.count = 0;
    successors_list(walk->successors, walk->state, &walk->actions);
    FOR_EACH (action, walk->actions) {
        progression_apply(walk->progression, walk->state, action, walk->next);
        walk->count += registry_add(walk->registry, walk->next) == walk->count;
    }
}

static void walk_all(Walk *walk, Threshold *threshold, Budget *budget)
{
    gint64 deadline = budget->work + threshold->work_limit;
    int id = 0;
    threshold->distance = 0;
    for (int layer_end = 1; id < walk->count && budget->work < deadline; id++) {
        if (id == layer_end) {
            threshold->distance++;
            layer_end = walk->count;
        }
        visit(walk, id);
        if (!budget_spend(budget, 1 + walk->actions.count))
            return;
    }
    threshold->known = id == walk->count;
}

static void measure(Threshold *threshold, const EngineInput *input)
{
    const Task *task = input->task;
    g_autoptr(Registry) registry = registry_new(task->fact_count, NULL, input->budget);
    g_autoptr(Successors) successors =
        successors_new(task, mutexes_usable_actions(input->mutexes), input->budget);
    g_autoptr(Progression) progression = progression_new(task, input->budget);
    g_autofree Word *state = bitset_new(task->fact_count), *next = bitset_new(task->fact_count);
    Walk walk = {registry, successors, progression, state, next, .count = 1};
    registry_add(registry, task->init);
    walk_all(&walk, threshold, input->budget);
    vec_clear(&walk.actions);
}

char *threshold_verdict(Threshold *threshold, const EngineInput *input, int refuted)
{
    gint64 allowed = MIN(FREE_WORK + input->budget->work / SHARE, MOST_WORK);
    if (!threshold->known && allowed >= 2 * threshold->work_limit &&
        allowed > 100 * (gint64)input->task->action_count) {
        threshold->work_limit = allowed;
        measure(threshold, input);
    }
    if (!threshold->known || refuted < threshold->distance)
        return NULL;
    return g_strdup_printf("no plan has %d steps or fewer, and no reachable state is farther away",
                           threshold->distance);
}
