#include "engine/pop/outlook.h"

/* The length of a relaxed plan wavers from state to state, so open goals count as well. */
enum { OPEN_GOAL_WEIGHT = 2 };

void outlook_init(Outlook *outlook, const Sketch *sketch)
{
    *outlook = (Outlook){sketch, .useful = bitset_new(sketch->estimates->relaxed->node_count)};
}

void outlook_clear(Outlook *outlook)
{
    vec_clear(&outlook->ways);
    g_free(outlook->useful);
}

int outlook_update(Outlook *outlook)
{
    const Sketch *sketch = outlook->sketch;
    Span goal = sketch->estimates->task->goal;
    if (sketch_cost(sketch, goal) == UNREACHED)
        return UNREACHED;
    RelaxedPlan plan = sketch_relaxed_plan(sketch, goal);
    int distance = plan.actions.count;
    int_vec_assign(&outlook->ways, plan.operators);
    bitset_clear(outlook->useful, bitset_words(sketch->estimates->relaxed->node_count));
    FOR_EACH (way, plan.operators)
        FOR_EACH (node, sketch_way(sketch, way)->preconditions)
            bitset_add(outlook->useful, node);
    FOR_EACH (literal, goal) {
        bitset_add(outlook->useful, literal);
        distance += OPEN_GOAL_WEIGHT * !sketch_gives(sketch, literal);
    }
    budget_spend(sketch->estimates->budget, goal.count + plan.operators.count);
    return distance;
}

static gboolean undoes(const Sketch *sketch, int action, Span nodes)
{
    FOR_EACH (literal, task_sure_effect(sketch->estimates->task, action))
        if (span_contains(nodes, literal_opposite(literal)))
            return TRUE;
    return FALSE;
}

static gboolean is_wanted(const Outlook *outlook, const Operator *way)
{
    FOR_EACH (node, way->effects)
        if (bitset_has(outlook->useful, node) && !sketch_gives(outlook->sketch, node))
            return TRUE;
    return FALSE;
}

static gboolean is_harmless(const Outlook *outlook, Errands errands, int action)
{
    const Sketch *sketch = outlook->sketch;
    budget_spend(sketch->estimates->budget, sketch->chain.count + outlook->ways.count);
    for (int depth = sketch->chain.count; depth >= 0; depth--)
        if (undoes(sketch, action, sketch_needs(sketch, depth)))
            return FALSE;
    for (int i = 0; errands == ERRANDS_SAFE && i < outlook->ways.count; i++) {
        const Operator *other = sketch_way(sketch, outlook->ways.at[i]);
        if (other->action != action && undoes(sketch, action, other->preconditions))
            return FALSE;
    }
    return TRUE;
}

int outlook_take_errand(Outlook *outlook, Errands errands, int action)
{
    const Sketch *sketch = outlook->sketch;
    if (errands == ERRANDS_NONE)
        return -1;
    budget_spend(sketch->estimates->budget, outlook->ways.count);
    for (int i = 0; i < outlook->ways.count; i++) {
        int way = outlook->ways.at[i];
        const Operator *errand = sketch_way(sketch, way);
        if (errand->action >= 0 && errand->action != action &&
            sketch_gives_all(sketch, errand->preconditions) && is_wanted(outlook, errand) &&
            undoes(sketch, action, errand->preconditions) &&
            is_harmless(outlook, errands, errand->action)) {
            int last = vec_pop(&outlook->ways);
            outlook->ways.at[i] = last;
            return way;
        }
    }
    return -1;
}
