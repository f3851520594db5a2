#include "engine/pop/workspace.h"

#include "task/state.h"

void workspace_init(Workspace *workspace, Estimates *estimates, gboolean uses_mutexes)
{
    *workspace = (Workspace){.plan = partial_plan_new(estimates->task),
                             .estimates = estimates,
                             .uses_mutexes = uses_mutexes,
                             .clashes = g_new0(Clashes, 2 * (gsize)estimates->task->fact_count)};
    vec_push(&workspace->births, 0);
    vec_push(&workspace->births, 0);
    budget_spend(estimates->budget, estimates->task->fact_count);
}

void workspace_clear(Workspace *workspace)
{
    for (Literal literal = 0; literal < 2 * workspace->plan->task->fact_count; literal++)
        vec_clear(&workspace->clashes[literal].steps);
    g_free(workspace->clashes);
    partial_plan_free(workspace->plan);
    vec_clear(&workspace->threats);
    vec_clear(&workspace->checkpoints);
    vec_clear(&workspace->saved_threats);
    vec_clear(&workspace->births);
}

static Literal clash_of(const Workspace *workspace, int step, Literal literal)
{
    return estimates_clash(workspace->estimates, workspace->plan->steps.at[step].action, literal);
}

static Span clashing_steps(Workspace *workspace, Literal literal)
{
    Clashes *clashes = &workspace->clashes[literal];
    int count = workspace->births.count, step = count;
    while (workspace->births.at[step - 1] > clashes->seen)
        step--;
    while (clashes->steps.count && vec_last(&clashes->steps) >= step)
        clashes->steps.count--;
    budget_spend(workspace->estimates->budget, 4);
    for (; step < count; step++)
        if (clash_of(workspace, step, literal) >= 0)
            vec_push(&clashes->steps, step);
    clashes->seen = workspace->clock;
    return span_of(&clashes->steps);
}

static void note_mutex_threat(Workspace *workspace, int link, int step)
{
    Flaw threat = {.kind = FLAW_MUTEX, .link = link, .step = step};
    const Link *guarded = &workspace->plan->links.at[link];
    if (step == guarded->from || !partial_plan_has_flaw(workspace->plan, threat))
        return;
    threat.literal = clash_of(workspace, step, guarded->literal);
    Span given = task_sure_effect(workspace->plan->task, workspace->plan->steps.at[step].action);
    if (threat.literal >= 0 && !span_contains(given, literal_opposite(guarded->literal)))
        vec_push(&workspace->threats, threat);
}

/* All links but the latest, which is the step's own. */
static void note_threats_by(Workspace *workspace, int step)
{
    int links = workspace->plan->links.count - 1, kept = workspace->threats.count;
    partial_plan_threats_by(workspace->plan, step, &workspace->threats);
    for (int i = kept; i < workspace->threats.count; i++)
        if (workspace->threats.at[i].link < links)
            workspace->threats.at[kept++] = workspace->threats.at[i];
    workspace->threats.count = kept;
    for (int link = 0; workspace->uses_mutexes && link < links; link++)
        note_mutex_threat(workspace, link, step);
    budget_spend(workspace->estimates->budget, 20 + 3 * (gint64)links);
}

static void note_threats_to(Workspace *workspace, int link)
{
    partial_plan_threats_to(workspace->plan, link, &workspace->threats);
    if (!workspace->uses_mutexes)
        return;
    Span steps = clashing_steps(workspace, workspace->plan->links.at[link].literal);
    FOR_EACH (step, steps)
        note_mutex_threat(workspace, link, step);
    budget_spend(workspace->estimates->budget, 2 * (gint64)steps.count);
}

void workspace_refine(Workspace *workspace, Flaw flaw, Resolver resolver)
{
    PartialPlan *plan = workspace->plan;
    plan->ordering.work = 0;
    partial_plan_refine(plan, flaw, resolver);
    if (resolver.kind == RESOLVE_ADD_STEP) {
        vec_push(&workspace->births, ++workspace->clock);
        note_threats_by(workspace, plan->steps.count - 1);
    }
    if (resolver.kind == RESOLVE_ADD_STEP || resolver.kind == RESOLVE_LINK)
        note_threats_to(workspace, plan->links.count - 1);
    budget_spend(workspace->estimates->budget, 15 + plan->ordering.work);
}

static void drop_gone_threats(Workspace *workspace)
{
    FlawVec *threats = &workspace->threats;
    int kept = 0;
    budget_spend(workspace->estimates->budget, threats->count);
    for (int i = 0; i < threats->count; i++)
        if (partial_plan_has_flaw(workspace->plan, threats->at[i]))
            threats->at[kept++] = threats->at[i];
    threats->count = kept;
}

static void append_flaws(FlawVec *flaws, const FlawVec *source, int first, int count)
{
    vec_reserve(flaws, flaws->count + count);
    for (int i = 0; i < count; i++)
        flaws->at[flaws->count++] = source->at[first + i];
}

void workspace_save(Workspace *workspace)
{
    drop_gone_threats(workspace);
    workspace->cursor = 0;
    vec_push(&workspace->checkpoints,
             (Checkpoint){partial_plan_mark(workspace->plan), workspace->saved_threats.count,
                          workspace->threats.count});
    append_flaws(&workspace->saved_threats, &workspace->threats, 0, workspace->threats.count);
}

void workspace_restore(Workspace *workspace, int index)
{
    Checkpoint checkpoint = workspace->checkpoints.at[index];
    workspace->checkpoints.count = index + 1;
    partial_plan_undo(workspace->plan, checkpoint.mark);
    workspace->births.count = workspace->plan->steps.count;
    workspace->saved_threats.count = checkpoint.first_threat + checkpoint.threat_count;
    workspace->threats.count = workspace->cursor = 0;
    append_flaws(&workspace->threats, &workspace->saved_threats, checkpoint.first_threat,
                 checkpoint.threat_count);
}

static gboolean is_forced(const PartialPlan *plan, Flaw threat)
{
    const Link *link = &plan->links.at[threat.link];
    int ways = ordering_allows(&plan->ordering, link->to, threat.step) +
               ordering_allows(&plan->ordering, threat.step, link->from);
    if (threat.kind == FLAW_THREAT)
        ways += plan->task->effects[threat.effect].condition.count;
    return ways < 2 && partial_plan_has_flaw(plan, threat);
}

/* It goes round the list from where it last stopped, newest first. */
gboolean workspace_forced_threat(Workspace *workspace, Flaw *threat)
{
    int count = workspace->threats.count, tried = 0;
    for (; tried < count; tried++) {
        workspace->cursor = (workspace->cursor ? workspace->cursor : count) - 1;
        *threat = workspace->threats.at[workspace->cursor];
        if (is_forced(workspace->plan, *threat))
            break;
    }
    budget_spend(workspace->estimates->budget, 1 + tried);
    return tried < count;
}

static gboolean is_among(Span ascending, int step)
{
    int low = 0, high = ascending.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (ascending.at[middle] < step)
            low = middle + 1;
        else
            high = middle;
    }
    return low < ascending.count && ascending.at[low] == step;
}

/* Whether the need's step would end a link from `giver` that must last longer. */
static gboolean is_spoken_for(const PartialPlan *plan, const Need *need, int giver, Span clashing)
{
    if (!is_among(clashing, need->step))
        return FALSE;
    FOR_EACH (index, plan->links_on[need->literal]) {
        const Link *link = &plan->links.at[index];
        if (link->from == giver && (ordering_precedes(&plan->ordering, need->step, link->to) ||
                                    is_among(clashing, link->to)))
            return TRUE;
    }
    return FALSE;
}

/* FALSE if a link from `giver` would have a threat without resolvers. */
static gboolean can_last(Workspace *workspace, const Need *need, int giver)
{
    if (!workspace->uses_mutexes)
        return TRUE;
    const Ordering *ordering = &workspace->plan->ordering;
    Span clashing = clashing_steps(workspace, need->literal);
    budget_spend(workspace->estimates->budget, 2 + clashing.count / 2);
    FOR_EACH (step, clashing)
        if (ordering_precedes(ordering, giver, step) &&
            ordering_precedes(ordering, step, need->step))
            return FALSE;
    return !is_spoken_for(workspace->plan, need, giver, clashing);
}

int workspace_count_givers(Workspace *workspace, const Need *need)
{
    const PartialPlan *plan = workspace->plan;
    const GiverVec *givers = &plan->givers[need->literal];
    int count =
        state_holds(plan->task->init, need->literal) && can_last(workspace, need, STEP_START);
    for (int i = 0; i < givers->count; i++)
        count += ordering_allows(&plan->ordering, givers->at[i].step, need->step) &&
                 can_last(workspace, need, givers->at[i].step);
    return count;
}

static gboolean is_hopeful(Workspace *workspace, Flaw flaw, Resolver resolver)
{
    const Estimates *estimates = workspace->estimates;
    switch (resolver.kind) {
    case RESOLVE_LINK:
        return can_last(workspace, &workspace->plan->needs.at[flaw.need], resolver.step);
    case RESOLVE_ADD_STEP:
        return estimates_allow(estimates, resolver.effect);
    case RESOLVE_BLOCK:
    case RESOLVE_CONFRONT:
        return estimates->costs[resolver.literal] != UNREACHED;
    default:
        return TRUE;
    }
}

void workspace_resolvers(Workspace *workspace, Flaw flaw, ResolverVec *resolvers)
{
    int kept = 0;
    resolvers->count = 0;
    partial_plan_resolvers(workspace->plan, flaw, resolvers);
    budget_spend(workspace->estimates->budget, 4 + 3 * (gint64)resolvers->count);
    for (int i = 0; i < resolvers->count; i++)
        if (is_hopeful(workspace, flaw, resolvers->at[i]))
            resolvers->at[kept++] = resolvers->at[i];
    resolvers->count = kept;
}

static void repeat(PartialPlan *plan, Refinement refinement, Tracer *tracer)
{
    trace_repair(tracer, plan, refinement.flaw, "it is next on the way to the plan",
                 refinement.resolver);
    partial_plan_refine(plan, refinement.flaw, refinement.resolver);
}

/* Orders the threats that a repair of a mutex threat had removed in passing. */
static void order_like(PartialPlan *plan, const Ordering *model, Tracer *tracer)
{
    FlawVec threats = {0};
    partial_plan_flaws(plan, &threats);
    for (int i = 0; i < threats.count; i++) {
        Flaw threat = threats.at[i];
        gboolean is_later = ordering_precedes(model, plan->links.at[threat.link].to, threat.step);
        Resolver resolver = {.kind = is_later ? RESOLVE_PROMOTE : RESOLVE_DEMOTE,
                             .step = threat.step};
        if (partial_plan_has_flaw(plan, threat))
            repeat(plan, (Refinement){threat, resolver}, tracer);
    }
    vec_clear(&threats);
}

PartialPlan *workspace_least_commitment(const Workspace *workspace, Tracer *tracer)
{
    const PartialPlan *found = workspace->plan;
    PartialPlan *plan = partial_plan_new(found->task);
    for (int i = 0; i < found->history.count; i++)
        if (found->history.at[i].flaw.kind != FLAW_MUTEX)
            repeat(plan, found->history.at[i], tracer);
    order_like(plan, &found->ordering, tracer);
    return plan;
}
