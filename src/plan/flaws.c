/* Reading a partial plan: which flaws it has, and what would repair each. */
#include "plan/partial_plan.h"
#include "task/state.h"

gboolean flaw_equal(Flaw a, Flaw b)
{
    if (a.kind == FLAW_OPEN || b.kind == FLAW_OPEN)
        return a.kind == b.kind && a.need == b.need;
    return a.kind == b.kind && a.link == b.link && a.step == b.step && a.effect == b.effect;
}

gboolean resolver_equal(Resolver a, Resolver b)
{
    if (a.kind != b.kind || (a.kind == RESOLVE_LINK && a.step != b.step))
        return FALSE;
    return a.kind == RESOLVE_PROMOTE || a.kind == RESOLVE_DEMOTE || a.effect == b.effect;
}

/* Whether `step` needs the opposite of one of `literals`. */
static gboolean rules_out(const PartialPlan *plan, int step, Span literals)
{
    FOR_EACH (literal, literals)
        if (partial_plan_find_need(plan, step, literal_opposite(literal)) >= 0)
            return TRUE;
    return FALSE;
}

static gboolean may_fire(const PartialPlan *plan, int step, int effect)
{
    return !rules_out(plan, step, plan->task->effects[effect].condition);
}

static gboolean is_outside(const PartialPlan *plan, const Link *link, int step)
{
    return step == link->to || ordering_precedes(&plan->ordering, link->to, step) ||
           ordering_precedes(&plan->ordering, step, link->from);
}

static gboolean threatens(const PartialPlan *plan, const Link *link, int step, int effect)
{
    if (is_outside(plan, link, step) || (step == link->from && !literal_negated(link->literal)))
        return FALSE;
    return may_fire(plan, step, effect);
}

gboolean partial_plan_has_flaw(const PartialPlan *plan, Flaw flaw)
{
    if (flaw.kind == FLAW_OPEN)
        return plan->needs.at[flaw.need].closed_by < 0;
    const Link *link = &plan->links.at[flaw.link];
    if (flaw.kind == FLAW_MUTEX)
        return !is_outside(plan, link, flaw.step);
    return threatens(plan, link, flaw.step, flaw.effect);
}

void partial_plan_threats_to(const PartialPlan *plan, int index, FlawVec *threats)
{
    const Link *link = &plan->links.at[index];
    const GiverVec *undoers = &plan->givers[literal_opposite(link->literal)];
    for (int i = 0; i < undoers->count; i++) {
        Giver undoer = undoers->at[i];
        if (threatens(plan, link, undoer.step, undoer.effect))
            vec_push(threats, flaw_threat(index, undoer.step, undoer.effect));
    }
}

static void threats_by_effect(const PartialPlan *plan, int step, int effect, FlawVec *threats)
{
    FOR_EACH (literal, plan->task->effects[effect].literals)
        FOR_EACH (link, plan->links_on[literal_opposite(literal)])
            if (threatens(plan, &plan->links.at[link], step, effect))
                vec_push(threats, flaw_threat(link, step, effect));
}

void partial_plan_threats_by(const PartialPlan *plan, int step, FlawVec *threats)
{
    const Action *action = &plan->task->actions[plan->steps.at[step].action];
    for (int i = 0; i < action->effect_count; i++)
        threats_by_effect(plan, step, action->first_effect + i, threats);
}

void partial_plan_flaws(const PartialPlan *plan, FlawVec *flaws)
{
    for (int link = 0; link < plan->links.count; link++)
        partial_plan_threats_to(plan, link, flaws);
    FOR_EACH (need, plan->open)
        vec_push(flaws, flaw_open(need));
}

static void list_givers(const PartialPlan *plan, const Need *need, ResolverVec *resolvers)
{
    if (state_holds(plan->task->init, need->literal))
        vec_push(resolvers, (Resolver){RESOLVE_LINK, STEP_START, {-1}});
    const GiverVec *givers = &plan->givers[need->literal];
    for (int i = 0; i < givers->count; i++) {
        Giver giver = givers->at[i];
        if (ordering_allows(&plan->ordering, giver.step, need->step) &&
            may_fire(plan, giver.step, giver.effect))
            vec_push(resolvers, (Resolver){RESOLVE_LINK, giver.step, {giver.effect}});
    }
    FOR_EACH (effect, plan->task->givers[need->literal])
        vec_push(resolvers, (Resolver){RESOLVE_ADD_STEP, plan->steps.count, {effect}});
}

/* Whether `rule`, through the rules already chosen for the need's step, rests on the need. */
static gboolean is_circular(const PartialPlan *plan, const Need *need, int rule)
{
    g_auto(IntVec) rules = {0};
    vec_push(&rules, rule);
    for (int i = 0; i < rules.count; i++) {
        Span body = plan->task->rules[rules.at[i]].body;
        FOR_EACH (literal, body) {
            if (literal == need->literal)
                return TRUE;
            if (literal_negated(literal) || !task_is_derived(plan->task, literal_fact(literal)))
                continue;
            int inner = partial_plan_find_need(plan, need->step, literal);
            int chosen = inner < 0 ? -1 : plan->needs.at[inner].closed_by;
            if (chosen >= 0 && !span_contains(span_of(&rules), chosen))
                vec_push(&rules, chosen);
        }
    }
    return FALSE;
}

static void list_rules(const PartialPlan *plan, const Need *need, ResolverVec *resolvers)
{
    FOR_EACH (rule, plan->task->rules_of[literal_fact(need->literal)])
        if (!rules_out(plan, need->step, plan->task->rules[rule].body) &&
            !is_circular(plan, need, rule))
            vec_push(resolvers, (Resolver){RESOLVE_DERIVE, need->step, {rule}});
}

/* The ways for `step` to need that `condition` fails. */
static void list_denials(const PartialPlan *plan, ResolverKind kind, int step, Span condition,
                         ResolverVec *resolvers)
{
    FOR_EACH (literal, condition)
        if (partial_plan_find_need(plan, step, literal) < 0)
            vec_push(resolvers, (Resolver){kind, step, {literal_opposite(literal)}});
}

static void list_for_need(const PartialPlan *plan, const Need *need, ResolverVec *resolvers)
{
    if (need->rule >= 0)
        list_denials(plan, RESOLVE_BLOCK, need->step, plan->task->rules[need->rule].body,
                     resolvers);
    else if (task_is_derived(plan->task, literal_fact(need->literal)))
        list_rules(plan, need, resolvers);
    else
        list_givers(plan, need, resolvers);
}

static void list_for_threat(const PartialPlan *plan, Flaw flaw, ResolverVec *resolvers)
{
    const Link *link = &plan->links.at[flaw.link];
    if (ordering_allows(&plan->ordering, link->to, flaw.step))
        vec_push(resolvers, (Resolver){.kind = RESOLVE_PROMOTE, .step = flaw.step});
    if (ordering_allows(&plan->ordering, flaw.step, link->from))
        vec_push(resolvers, (Resolver){.kind = RESOLVE_DEMOTE, .step = flaw.step});
    if (flaw.kind == FLAW_THREAT)
        list_denials(plan, RESOLVE_CONFRONT, flaw.step, plan->task->effects[flaw.effect].condition,
                     resolvers);
}

void partial_plan_resolvers(const PartialPlan *plan, Flaw flaw, ResolverVec *resolvers)
{
    if (flaw.kind == FLAW_OPEN)
        list_for_need(plan, &plan->needs.at[flaw.need], resolvers);
    else
        list_for_threat(plan, flaw, resolvers);
}
