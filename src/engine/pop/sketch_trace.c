#include "engine/pop/sketch_trace.h"

#include "plan/guide.h"
#include "plan/wording.h"

typedef struct {
    const Sketch *sketch;
    PartialPlan *plan;
    int step; /* The earliest of the chain so far. */
} Portrait;

/* An open need of the step that `literal` would close by blocking a rule, or -1. */
static int find_blocked(const Portrait *portrait, Literal literal)
{
    const PartialPlan *plan = portrait->plan;
    FOR_EACH (index, plan->open) {
        const Need *need = &plan->needs.at[index];
        if (need->step == portrait->step && need->rule >= 0 &&
            span_contains(plan->task->rules[need->rule].body, literal_opposite(literal)))
            return index;
    }
    return -1;
}

/* The open need that `way` to `node` repairs, or -1 if the way is mere bookkeeping. */
static int find_open(const Portrait *portrait, int node, const Operator *way)
{
    if (!sketch_is_literal(portrait->sketch, node))
        return way && way->preconditions.count == 1
                   ? find_blocked(portrait, way->preconditions.at[0])
                   : -1;
    int index = partial_plan_find_need(portrait->plan, portrait->step, node);
    const Need *need = index < 0 ? NULL : &portrait->plan->needs.at[index];
    return need && need->closed_by < 0 && need->rule < 0 ? index : -1;
}

/* The relaxed task has no node for the failure of a rule with one literal: it is the opposite. */
static void make_needed(Portrait *portrait, int node)
{
    if (!sketch_is_literal(portrait->sketch, node) ||
        partial_plan_find_need(portrait->plan, portrait->step, node) >= 0)
        return;
    int need = find_blocked(portrait, node);
    if (need >= 0)
        partial_plan_refine(portrait->plan, flaw_open(need),
                            (Resolver){RESOLVE_BLOCK, portrait->step, {node}});
}

static Resolver resolver_for(const Portrait *portrait, int node, const Operator *way)
{
    const Task *task = portrait->plan->task;
    if (way->action >= 0)
        return (Resolver){RESOLVE_ADD_STEP, portrait->plan->steps.count, {way->effect}};
    if (!sketch_is_literal(portrait->sketch, node))
        return (Resolver){RESOLVE_BLOCK, portrait->step, {way->preconditions.at[0]}};
    Resolver resolver = {RESOLVE_DERIVE, portrait->step, {0}};
    FOR_EACH (rule, task->rules_of[literal_fact(node)])
        if (task->rules[rule].body.at == way->preconditions.at)
            resolver.rule = rule;
    return resolver;
}

static void draw_aim(Portrait *portrait, Aim aim)
{
    const Operator *way = sketch_way(portrait->sketch, aim.way);
    make_needed(portrait, aim.need);
    int need = find_open(portrait, aim.need, way);
    if (need >= 0)
        partial_plan_refine(portrait->plan, flaw_open(need), resolver_for(portrait, aim.need, way));
    else if (way->action >= 0)
        partial_plan_keep_step(portrait->plan, way->action);
    if (way->action >= 0)
        portrait->step = portrait->plan->steps.count - 1;
}

static Portrait draw_sketch(const Sketch *sketch)
{
    Budget unlimited = budget_start(NULL);
    PartialPlan *front = guide_build(sketch->estimates->task, span_of(&sketch->front),
                                     GUIDE_UNFINISHED, NULL, &unlimited);
    Portrait portrait = {sketch, front, STEP_FINISH};
    for (int i = 0; i < sketch->chain.count; i++)
        draw_aim(&portrait, sketch->chain.at[i]);
    return portrait;
}

static RepairChoice show_repair(Tracer *tracer, const Portrait *portrait, const Shortlist *needs,
                                const char *why, const Shortlist *ways)
{
    const Sketch *sketch = portrait->sketch;
    RankedFlaw flaws[MAX_NEEDS];
    Resolver resolvers[MAX_WAYS];
    int sources[MAX_NEEDS] = {0}, count = 0; /* Where each flaw is in `needs`. */
    for (int i = 0; i < needs->count; i++) {
        const Operator *way = i || !ways->count ? NULL : sketch_way(sketch, ways->values[0]);
        int need = find_open(portrait, needs->values[i], way);
        if (need < 0 && !i)
            return (RepairChoice){0};
        sources[count] = i;
        flaws[count] = (RankedFlaw){flaw_open(need), sketch->costs[needs->values[i]]};
        count += need >= 0;
    }
    for (int i = 0; i < ways->count; i++)
        resolvers[i] =
            resolver_for(portrait, needs->values[0], sketch_way(sketch, ways->values[i]));
    RepairChoice choice =
        trace_decide(tracer, (RepairView){portrait->plan, 0, flaws, count, why, resolvers,
                                          ways->count, ways->count ? 0 : -1, ways->count > 0});
    return (RepairChoice){sources[choice.flaw], choice.resolver, choice.insist};
}

RepairChoice sketch_trace_repair(Tracer *tracer, const Sketch *sketch, const Shortlist *needs,
                                 const char *why, const Shortlist *ways)
{
    if (!trace_begin(tracer))
        return (RepairChoice){0};
    Portrait portrait = draw_sketch(sketch);
    make_needed(&portrait, needs->values[0]);
    RepairChoice choice = show_repair(tracer, &portrait, needs, why, ways);
    partial_plan_free(portrait.plan);
    return choice;
}

void sketch_trace_aim(Tracer *tracer, const Sketch *sketch, int way, const char *what)
{
    int action = sketch_way(sketch, way)->action;
    if (action < 0 || !trace_is_listening(tracer))
        return;
    g_autofree char *step = describe_action(sketch->estimates->task, action);
    trace_note(tracer, "%s %s.", step, what);
}

void sketch_trace_withdrawal(Tracer *tracer, const Sketch *sketch, int length, const char *why)
{
    if (trace_is_listening(tracer))
        trace_note(tracer, "%s: keeping %d of the front's %d steps.", why, length,
                   sketch->front.count);
}
