#include "engine/pop/sketch.h"

#include "base/random.h"

enum { LOOK_BACK = 20 };

/* Takes in the state that has been written just past the last. */
static void add_state(Sketch *sketch)
{
    int words = state_words(sketch->estimates->task);
    guint64 hash = 0;
    for (int i = 0; i < words; i++)
        hash = random_mix(hash + sketch->states.at[sketch->states.count++] + 1);
    vec_push(&sketch->hashes, hash);
    sketch->is_fresh = FALSE;
    budget_spend(sketch->estimates->budget, 10 + words);
}

void sketch_init(Sketch *sketch, Estimates *estimates)
{
    const Task *task = estimates->task;
    *sketch = (Sketch){.estimates = estimates,
                       .costs = exploration_costs(estimates->exploration),
                       .progression = progression_new(task, estimates->budget),
                       .stages = g_new0(int, (gsize)task->fact_count + 1)};
    vec_reserve(&sketch->states, state_words(task));
    bitset_copy(sketch->states.at, task->init, state_words(task));
    add_state(sketch);
}

void sketch_clear(Sketch *sketch)
{
    progression_free(sketch->progression);
    vec_clear(&sketch->front);
    vec_clear(&sketch->ways);
    vec_clear(&sketch->chain);
    vec_clear(&sketch->states);
    vec_clear(&sketch->hashes);
    g_free(sketch->stages);
    vec_clear(&sketch->old_stages);
}

gboolean sketch_gives_all(const Sketch *sketch, Span nodes)
{
    FOR_EACH (node, nodes)
        if (!sketch_gives(sketch, node))
            return FALSE;
    return TRUE;
}

int sketch_last_gave(const Sketch *sketch, int node)
{
    int words = state_words(sketch->estimates->task);
    int oldest = MAX(sketch->front.count - LOOK_BACK, 0);
    for (int length = sketch->front.count; length >= oldest; length--)
        if (sketch_is_literal(sketch, node) &&
            state_holds(bitset_row(sketch->states.at, words, length), node))
            return length;
    return -1;
}

int sketch_wait(const Sketch *sketch, int action)
{
    int stage = 0;
    FOR_EACH (literal, sketch->estimates->task->actions[action].precondition)
        stage = MAX(stage, sketch->stages[literal_fact(literal)]);
    return stage;
}

int sketch_find_loop(const Sketch *sketch)
{
    budget_spend(sketch->estimates->budget, sketch->front.count / 8);
    for (int length = sketch->front.count - 1; length >= 0; length--)
        if (sketch->hashes.at[length] == vec_last(&sketch->hashes))
            return length;
    return -1;
}

int sketch_cost(const Sketch *sketch, Span nodes)
{
    return cost_of(sketch->costs, nodes);
}

int sketch_regret(const Sketch *sketch, int need, int way)
{
    const Operator *chosen = sketch_way(sketch, way);
    int cost = sketch_cost(sketch, chosen->preconditions);
    return cost == UNREACHED ? UNREACHED : cost + (chosen->action >= 0) - sketch->costs[need];
}

RelaxedPlan sketch_relaxed_plan(const Sketch *sketch, Span nodes)
{
    return exploration_plan(sketch->estimates->exploration, nodes);
}

void sketch_refresh(Sketch *sketch)
{
    exploration_run(sketch->estimates->exploration, sketch_state(sketch));
    sketch->is_fresh = TRUE;
}

static void stamp_stages(Sketch *sketch, int action)
{
    int stage = sketch_wait(sketch, action) + 1;
    FOR_EACH (literal, task_sure_effect(sketch->estimates->task, action)) {
        vec_push(&sketch->old_stages, sketch->stages[literal_fact(literal)]);
        sketch->stages[literal_fact(literal)] = stage;
    }
}

static void restore_stages(Sketch *sketch, int action)
{
    Span literals = task_sure_effect(sketch->estimates->task, action);
    for (int i = literals.count - 1; i >= 0; i--)
        sketch->stages[literal_fact(literals.at[i])] = vec_pop(&sketch->old_stages);
}

void sketch_extend(Sketch *sketch, int way)
{
    int action = sketch_way(sketch, way)->action;
    vec_reserve(&sketch->states, sketch->states.count + state_words(sketch->estimates->task));
    progression_apply(sketch->progression, sketch_state(sketch), action,
                      sketch->states.at + sketch->states.count);
    add_state(sketch);
    stamp_stages(sketch, action);
    vec_push(&sketch->front, action);
    vec_push(&sketch->ways, way);
}

void sketch_cut_front(Sketch *sketch, int length)
{
    while (sketch->front.count > length)
        restore_stages(sketch, vec_pop(&sketch->front));
    sketch->ways.count = length;
    sketch->hashes.count = length + 1;
    sketch->states.count = (length + 1) * state_words(sketch->estimates->task);
    sketch->is_fresh = FALSE;
}

void sketch_cut_chain(Sketch *sketch, int length)
{
    if (length < sketch->anchored)
        length = sketch->anchored = 0;
    sketch->chain.count = length;
}
