/* Changing a partial plan: refining and undoing. All arrays only grow, so undoing pops them. */
#include "plan/partial_plan.h"

enum { FIRST_BUCKET_COUNT = 64 };

static int *bucket_of(const PartialPlan *plan, int step, Literal literal)
{
    guint hash = (guint)step * 0x9e3779b1U + (guint)literal;
    return &plan->buckets.at[hash & (guint)(plan->buckets.count - 1)];
}

int partial_plan_find_need(const PartialPlan *plan, int step, Literal literal)
{
    int need = *bucket_of(plan, step, literal);
    while (need >= 0 &&
           (plan->needs.at[need].step != step || plan->needs.at[need].literal != literal))
        need = plan->needs.at[need].next_alike;
    return need;
}

static void file_need(PartialPlan *plan, int index)
{
    Need *need = &plan->needs.at[index];
    int *bucket = bucket_of(plan, need->step, need->literal);
    need->next_alike = *bucket;
    *bucket = index;
}

static void rehash_needs(PartialPlan *plan, int bucket_count)
{
    vec_reserve(&plan->buckets, bucket_count);
    plan->buckets.count = bucket_count;
    memset(plan->buckets.at, -1, sizeof(int) * (gsize)bucket_count);
    for (int need = 0; need < plan->needs.count; need++)
        file_need(plan, need);
}

static void open_need(PartialPlan *plan, int need)
{
    plan->needs.at[need].closed_by = -1;
    plan->needs.at[need].open_at = plan->open.count;
    vec_push(&plan->open, need);
}

static void close_need(PartialPlan *plan, int need, int closed_by)
{
    int last = vec_pop(&plan->open), place = plan->needs.at[need].open_at;
    plan->open.at[place] = last;
    plan->needs.at[last].open_at = place;
    plan->needs.at[need].closed_by = closed_by;
}

static int push_need(PartialPlan *plan, Need need)
{
    if (plan->needs.count == plan->buckets.count)
        rehash_needs(plan, 4 * plan->buckets.count);
    int index = plan->needs.count;
    vec_push(&plan->needs, need);
    file_need(plan, index);
    open_need(plan, index);
    return index;
}

static void add_need(PartialPlan *plan, int step, Literal literal, LinkPurpose purpose)
{
    Need need = {.step = step, .literal = literal, .rule = -1, .purpose = purpose};
    int fact = literal_fact(literal);
    if (!literal_negated(literal) || !task_is_derived(plan->task, fact)) {
        push_need(plan, need);
        return;
    }
    if (!plan->task->rules_of[fact].count)
        close_need(plan, push_need(plan, need), 0);
    FOR_EACH (rule, plan->task->rules_of[fact]) {
        need.rule = rule;
        push_need(plan, need);
    }
}

static void require(PartialPlan *plan, int step, Span literals, LinkPurpose purpose)
{
    FOR_EACH (literal, literals)
        if (partial_plan_find_need(plan, step, literal) < 0)
            add_need(plan, step, literal, purpose);
}

int partial_plan_keep_step(PartialPlan *plan, int index)
{
    const Action *action = &plan->task->actions[index];
    int step = ordering_add_step(&plan->ordering);
    vec_push(&plan->steps, (Step){index, plan->needs.count});
    FOR_EACH (literal, action->precondition)
        add_need(plan, step, literal, LINK_PRECONDITION);
    for (int i = 0; i < action->effect_count; i++)
        FOR_EACH (literal, plan->task->effects[action->first_effect + i].literals)
            vec_push(&plan->givers[literal], (Giver){step, action->first_effect + i});
    return step;
}

static void add_link(PartialPlan *plan, int index, int from, int effect)
{
    Need need = plan->needs.at[index];
    close_need(plan, index, plan->links.count);
    vec_push(&plan->links_on[need.literal], plan->links.count);
    vec_push(&plan->links, (Link){from, need.step, need.literal, effect, index});
    ordering_add(&plan->ordering, from, need.step);
    if (from != STEP_START)
        require(plan, from, plan->task->effects[effect].condition, LINK_CONDITION);
}

/* Closes a need on a derived fact, and puts `literals` in its place. */
static void replace_need(PartialPlan *plan, int index, int closed_by, Span literals)
{
    close_need(plan, index, closed_by);
    require(plan, plan->needs.at[index].step, literals, plan->needs.at[index].purpose);
}

void partial_plan_refine(PartialPlan *plan, Flaw flaw, Resolver resolver)
{
    const Task *task = plan->task;
    Span chosen = {&resolver.literal, 1};
    switch (resolver.kind) {
    case RESOLVE_ADD_STEP:
        resolver.step = partial_plan_keep_step(plan, task->effects[resolver.effect].action);
        G_GNUC_FALLTHROUGH;
    case RESOLVE_LINK:
        add_link(plan, flaw.need, resolver.step, resolver.effect);
        break;
    case RESOLVE_DERIVE:
        replace_need(plan, flaw.need, resolver.rule, task->rules[resolver.rule].body);
        break;
    case RESOLVE_BLOCK:
        replace_need(plan, flaw.need, resolver.literal, chosen);
        break;
    case RESOLVE_PROMOTE:
        ordering_add(&plan->ordering, plan->links.at[flaw.link].to, flaw.step);
        break;
    case RESOLVE_DEMOTE:
        ordering_add(&plan->ordering, flaw.step, plan->links.at[flaw.link].from);
        break;
    case RESOLVE_CONFRONT:
        require(plan, flaw.step, chosen, LINK_CONFRONTATION);
        break;
    }
    vec_push(&plan->history, (Refinement){flaw, resolver});
}

PartialPlan *partial_plan_new(const Task *task)
{
    PartialPlan *plan = g_new0(PartialPlan, 1);
    plan->task = task;
    plan->givers = g_new0(GiverVec, 2 * (gsize)task->fact_count);
    plan->links_on = g_new0(IntVec, 2 * (gsize)task->fact_count);
    ordering_init(&plan->ordering);
    rehash_needs(plan, FIRST_BUCKET_COUNT);
    vec_push(&plan->steps, (Step){-1, 0});
    vec_push(&plan->steps, (Step){-1, 0});
    require(plan, STEP_FINISH, task->goal, LINK_PRECONDITION);
    return plan;
}

void partial_plan_free(PartialPlan *plan)
{
    if (!plan)
        return;
    for (Literal literal = 0; literal < 2 * plan->task->fact_count; literal++) {
        vec_clear(&plan->givers[literal]);
        vec_clear(&plan->links_on[literal]);
    }
    g_free(plan->givers);
    g_free(plan->links_on);
    ordering_clear(&plan->ordering);
    vec_clear(&plan->steps);
    vec_clear(&plan->needs);
    vec_clear(&plan->links);
    vec_clear(&plan->open);
    vec_clear(&plan->history);
    vec_clear(&plan->buckets);
    g_free(plan);
}

PlanMark partial_plan_mark(PartialPlan *plan)
{
    return (PlanMark){plan->steps.count, plan->needs.count, plan->links.count, plan->history.count,
                      ordering_mark(&plan->ordering)};
}

static void pop_step(PartialPlan *plan)
{
    const Action *action = &plan->task->actions[vec_pop(&plan->steps).action];
    for (int i = 0; i < action->effect_count; i++)
        FOR_EACH (literal, plan->task->effects[action->first_effect + i].literals)
            plan->givers[literal].count--;
}

static void pop_need(PartialPlan *plan)
{
    const Need *need = &vec_last(&plan->needs);
    if (need->closed_by < 0)
        close_need(plan, plan->needs.count - 1, 0);
    *bucket_of(plan, need->step, need->literal) = need->next_alike;
    plan->needs.count--;
}

void partial_plan_undo(PartialPlan *plan, PlanMark mark)
{
    while (plan->history.count > mark.history) {
        Flaw flaw = vec_pop(&plan->history).flaw;
        if (flaw.kind == FLAW_OPEN && flaw.need < mark.needs)
            open_need(plan, flaw.need);
    }
    while (plan->needs.count > mark.needs)
        pop_need(plan);
    while (plan->links.count > mark.links)
        plan->links_on[vec_pop(&plan->links).literal].count--;
    while (plan->steps.count > mark.steps)
        pop_step(plan);
    ordering_undo(&plan->ordering, mark.ordering);
}

void partial_plan_sequence(const PartialPlan *plan, IntVec *actions)
{
    g_auto(IntVec) steps = {0};
    ordering_linearise(&plan->ordering, &steps);
    FOR_EACH (step, steps)
        vec_push(actions, plan->steps.at[step].action);
}
