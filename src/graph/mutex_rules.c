#include "graph/mutex_rules.h"

const char *mutex_rule_name(MutexRule rule)
{
    static const char *const names[] = {
        [MUTEX_NONE] = "none",
        [MUTEX_NEGATION] = "negation",
        [MUTEX_INCONSISTENT_SUPPORT] = "inconsistent support",
        [MUTEX_INCONSISTENT_EFFECTS] = "inconsistent effects",
        [MUTEX_INTERFERENCE] = "interference",
        [MUTEX_COMPETING_NEEDS] = "competing needs",
        [MUTEX_SERIAL] = "serial",
    };
    return names[rule];
}

GraphAction graph_action_of_effect(const Task *task, int effect)
{
    int action = task->effects[effect].action;
    return (GraphAction){action, task->actions[action].precondition,
                         task->effects[effect].condition, task->effects[effect].literals,
                         task_sure_effect(task, action)};
}

GraphAction graph_action_of_persistence(const Literal *literal)
{
    return (GraphAction){.action = -1, .precondition = {literal, 1}, .effects = {literal, 1}};
}

MutexRule mutex_rule_of_literals(const PlanningGraph *graph, int level, Literal a, Literal b)
{
    if (a == literal_opposite(b))
        return MUTEX_NEGATION;
    return planning_graph_pair_level(graph, a, b) > level ? MUTEX_INCONSISTENT_SUPPORT : MUTEX_NONE;
}

static gboolean negates(const GraphAction *action, Span literals)
{
    FOR_EACH (literal, literals)
        if (span_contains(action->effects, literal_opposite(literal)) ||
            span_contains(action->sure_effects, literal_opposite(literal)))
            return TRUE;
    return FALSE;
}

static gboolean interferes(const GraphAction *action, const GraphAction *other)
{
    return negates(action, other->precondition) || negates(action, other->condition);
}

static gboolean competes(const PlanningGraph *graph, int level, Span needs, Span others)
{
    FOR_EACH (need, needs)
        FOR_EACH (other, others)
            if (planning_graph_pair_level(graph, need, other) > level)
                return TRUE;
    return FALSE;
}

static gboolean needs_compete(const PlanningGraph *graph, int level, const GraphAction *a,
                              const GraphAction *b)
{
    return competes(graph, level, a->precondition, b->precondition) ||
           competes(graph, level, a->precondition, b->condition) ||
           competes(graph, level, a->condition, b->precondition) ||
           competes(graph, level, a->condition, b->condition);
}

MutexRule mutex_rule_of_actions(const PlanningGraph *graph, int level, gboolean serial,
                                const GraphAction *a, const GraphAction *b)
{
    /* The effects of one action happen at once, so only their conditions can part them. */
    gboolean is_one_action = a->action >= 0 && a->action == b->action;
    if (!is_one_action && (negates(a, b->effects) || negates(b, a->effects)))
        return MUTEX_INCONSISTENT_EFFECTS;
    if (!is_one_action && (interferes(a, b) || interferes(b, a)))
        return MUTEX_INTERFERENCE;
    if (needs_compete(graph, level, a, b))
        return MUTEX_COMPETING_NEEDS;
    return serial && !is_one_action && a->action >= 0 && b->action >= 0 ? MUTEX_SERIAL : MUTEX_NONE;
}
