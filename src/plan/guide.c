#include "plan/guide.h"

#include "base/heap.h"
#include "plan/execution.h"

typedef struct {
    PartialPlan *plan;
    Execution *execution;
    Span sequence;
    Tracer *tracer;
    Budget *budget;
    IntVec position_of; /* By step. */
    int *step_at;       /* By position; 0 until the step is added. */
    Heap agenda;        /* Open needs, those of the latest step first. */
    int listed_needs;   /* How many needs have been put on the agenda. */
    FlawVec threats;
} Guide;

static void refine(Guide *guide, Flaw flaw, Resolver resolver)
{
    const char *why = flaw.kind == FLAW_OPEN ? "its step is the latest in the guide that has a flaw"
                                             : "it is the threat nearest to its link in the guide";
    trace_repair(guide->tracer, guide->plan, flaw, why, resolver);
    partial_plan_refine(guide->plan, flaw, resolver);
}

static void place_next_step(Guide *guide, int position)
{
    guide->step_at[position] = guide->position_of.count;
    vec_push(&guide->position_of, position);
}

static Resolver giver_for(Guide *guide, int position, Literal literal)
{
    Event giver = execution_giver(guide->execution, position, literal);
    if (giver.position < 0)
        return (Resolver){RESOLVE_LINK, STEP_START, {.effect = -1}};
    ResolverKind kind = guide->step_at[giver.position] ? RESOLVE_LINK : RESOLVE_ADD_STEP;
    if (kind == RESOLVE_ADD_STEP)
        place_next_step(guide, giver.position);
    return (Resolver){kind, guide->step_at[giver.position], {.effect = giver.effect}};
}

static Resolver resolver_for_need(Guide *guide, const Need *need)
{
    const Task *task = guide->plan->task;
    int position = guide->position_of.at[need->step], fact = literal_fact(need->literal);
    if (need->rule >= 0) {
        Literal blocker =
            execution_blocker(guide->execution, position, task->rules[need->rule].body);
        return (Resolver){RESOLVE_BLOCK, need->step, {.literal = blocker}};
    }
    if (task_is_derived(task, fact))
        return (Resolver){
            RESOLVE_DERIVE, need->step, {.rule = execution_rule(guide->execution, position, fact)}};
    return giver_for(guide, position, need->literal);
}

static void list_new_needs(Guide *guide)
{
    for (; guide->listed_needs < guide->plan->needs.count; guide->listed_needs++) {
        int step = guide->plan->needs.at[guide->listed_needs].step;
        guint64 lateness = (guint64)(guide->sequence.count - guide->position_of.at[step]);
        heap_push(&guide->agenda, lateness << 32 | (guint)guide->listed_needs, guide->listed_needs);
    }
}

static void close_needs(Guide *guide)
{
    for (list_new_needs(guide); guide->agenda.count && budget_spend(guide->budget, 30);
         list_new_needs(guide)) {
        Flaw flaw = flaw_open(heap_pop(&guide->agenda).value);
        const Need *need = &guide->plan->needs.at[flaw.need];
        if (partial_plan_has_flaw(guide->plan, flaw) &&
            (need->step != STEP_FINISH ||
             execution_holds(guide->execution, guide->sequence.count, need->literal)))
            refine(guide, flaw, resolver_for_need(guide, need));
    }
}

/* How far outside its link the guide puts a threat; not positive if it is inside. */
static int distance(const Guide *guide, Flaw threat)
{
    const Link *link = &guide->plan->links.at[threat.link];
    const int *position = guide->position_of.at;
    return MAX(position[link->from] - position[threat.step],
               position[threat.step] - position[link->to]);
}

static Resolver resolver_for_threat(const Guide *guide, Flaw threat)
{
    int position = guide->position_of.at[threat.step];
    Span condition = guide->plan->task->effects[threat.effect].condition;
    if (condition.count && !execution_fires(guide->execution, position, threat.effect)) {
        /* Confronting costs no ordering if nothing ever touches the blocker. */
        Literal blocker = execution_blocker(guide->execution, position, condition);
        if (distance(guide, threat) <= 0 || execution_keeps(guide->execution, blocker))
            return (Resolver){RESOLVE_CONFRONT, threat.step, {.literal = blocker}};
    }
    gboolean is_later = position > guide->position_of.at[guide->plan->links.at[threat.link].to];
    return (Resolver){.kind = is_later ? RESOLVE_PROMOTE : RESOLVE_DEMOTE, .step = threat.step};
}

/* The nearest go first, because their orderings usually imply those of the others. */
static void resolve_threats(Guide *guide)
{
    Heap nearest = {0};
    for (int i = 0; i < guide->threats.count; i++)
        heap_push(&nearest, (guint64)MAX(distance(guide, guide->threats.at[i]), 0) << 32 | (guint)i,
                  i);
    while (nearest.count && budget_spend(guide->budget, 10)) {
        Flaw threat = guide->threats.at[heap_pop(&nearest).value];
        if (partial_plan_has_flaw(guide->plan, threat))
            refine(guide, threat, resolver_for_threat(guide, threat));
    }
    guide->threats.count = 0;
    vec_clear(&nearest);
}

/* Confrontation opens new needs, so needs and threats take turns until neither is left. */
static void repair_all(Guide *guide)
{
    PartialPlan *plan = guide->plan;
    for (int link = 0; guide->listed_needs < plan->needs.count && !guide->budget->stopped;) {
        int step = plan->steps.count;
        close_needs(guide);
        for (; link > 0 && step < plan->steps.count; step++) {
            partial_plan_threats_by(plan, step, &guide->threats);
            resolve_threats(guide);
        }
        for (; link < plan->links.count && budget_spend(guide->budget, 10); link++) {
            partial_plan_threats_to(plan, link, &guide->threats);
            resolve_threats(guide);
        }
    }
}

static void keep_all_steps(Guide *guide)
{
    for (int position = 0; position < guide->sequence.count; position++) {
        place_next_step(guide, position);
        partial_plan_keep_step(guide->plan, guide->sequence.at[position]);
    }
}

PartialPlan *guide_build(const Task *task, Span sequence, GuideSteps steps, Tracer *tracer,
                         Budget *budget)
{
    g_autoptr(Execution) execution = execution_new(task, sequence);
    g_autoptr(PartialPlan) plan = partial_plan_new(task);
    g_autofree int *step_at = g_new0(int, (gsize)sequence.count + 1);
    Guide guide = {plan, execution, sequence, tracer, budget, .step_at = step_at};
    ordering_reserve(&plan->ordering, sequence.count + FIRST_STEP);
    vec_push(&guide.position_of, -1);
    vec_push(&guide.position_of, sequence.count);
    if (steps != GUIDE_NEEDED_STEPS)
        keep_all_steps(&guide);
    repair_all(&guide);
    vec_clear(&guide.position_of);
    vec_clear(&guide.agenda);
    vec_clear(&guide.threats);
    return budget->stopped ? NULL : g_steal_pointer(&plan);
}
