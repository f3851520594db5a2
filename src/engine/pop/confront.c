#include "engine/pop/confront.h"

/* By Finish or one of the first `aims` of the chain. */
static gboolean is_needed(const Sketch *sketch, int aims, Literal literal)
{
    for (int depth = 0; depth <= aims; depth++) {
        budget_spend(sketch->estimates->budget, 1 + sketch_needs(sketch, depth).count / 4);
        if (span_contains(sketch_needs(sketch, depth), literal))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_harmful(const Sketch *sketch, const Effect *effect)
{
    FOR_EACH (literal, effect->literals)
        if (!sketch_gives(sketch, literal) &&
            is_needed(sketch, sketch->chain.count - 1, literal_opposite(literal)))
            return TRUE;
    return FALSE;
}

static gboolean may_deny(const Sketch *sketch, Literal literal)
{
    return sketch->estimates->costs[literal_opposite(literal)] != UNREACHED &&
           !is_needed(sketch, sketch->chain.count, literal);
}

static gboolean is_avoidable(const Sketch *sketch, const Effect *effect)
{
    FOR_EACH (literal, effect->condition)
        if (may_deny(sketch, literal))
            return TRUE;
    return FALSE;
}

int confront_find_effect(const Sketch *sketch)
{
    const Task *task = sketch->estimates->task;
    int index = sketch_way(sketch, vec_last(&sketch->chain).way)->action;
    if (index < 0)
        return -1;
    const Action *action = &task->actions[index];
    budget_spend(sketch->estimates->budget, action->effect_count);
    for (int i = action->first_effect + 1; i < action->first_effect + action->effect_count; i++)
        if (sketch_gives_all(sketch, task->effects[i].condition) &&
            is_harmful(sketch, &task->effects[i]) && is_avoidable(sketch, &task->effects[i]))
            return i;
    return -1;
}

int confront_find_need(const Sketch *sketch, int effect)
{
    int best = -1, least = UNREACHED;
    FOR_EACH (literal, sketch->estimates->task->effects[effect].condition) {
        Literal need = literal_opposite(literal);
        if (sketch->costs[need] < least && may_deny(sketch, literal)) {
            best = need;
            least = sketch->costs[need];
        }
    }
    return best;
}
