#include "engine/pop/flaw_choice.h"

static const FlawStrategy strategies[] = {
    {"level-cost", TRUE,
     .criteria = {BY_NO_CHOICE, BY_THREATS_LAST, BY_NEWEST_STEP, BY_LEVEL_COST, BY_NEWEST}},
    {"constrained", TRUE, .criteria = {BY_FEWEST_RESOLVERS, BY_LEVEL_COST, BY_NEWEST}},
    {"earliest", .is_local = TRUE},
    {"lifo", FALSE, .criteria = {BY_THREATS_FIRST, BY_NEWEST}},
    {"fifo", FALSE, .criteria = {BY_THREATS_FIRST, BY_OLDEST}},
    {"lcfr", FALSE, .criteria = {BY_FEWEST_RESOLVERS, BY_THREATS_FIRST, BY_NEWEST}},
    {"zlifo", FALSE, .criteria = {BY_NO_CHOICE, BY_THREATS_FIRST, BY_NEWEST}},
};

static const char *const reasons[] = {
    [BY_NOTHING] = "no other flaw is more pressing",
    [BY_NO_CHOICE] = "it leaves no choice",
    [BY_FEWEST_RESOLVERS] = "it has the fewest resolvers",
    [BY_THREATS_FIRST] = "threats come first",
    [BY_THREATS_LAST] = "threats that can go either way wait",
    [BY_NEWEST_STEP] = "it belongs to the newest step",
    [BY_LEVEL_COST] = "it has the highest level cost",
    [BY_NEWEST] = "it is the newest",
    [BY_OLDEST] = "it is the oldest",
};

const FlawStrategy *flaw_strategy_choose(const char *name, GError **error)
{
    return OPTIONS_CHOOSE("flaws", name, strategies, error);
}

static FlawFacts survey_need(Workspace *workspace, int index, ResolverVec *scratch)
{
    const Need *need = &workspace->plan->needs.at[index];
    FlawFacts facts = {.flaw = flaw_open(index),
                       .level_cost = workspace->estimates->level_costs[need->literal],
                       .step = need->step,
                       .serial = index};
    if (task_is_derived(workspace->plan->task, literal_fact(need->literal))) {
        workspace_resolvers(workspace, facts.flaw, scratch);
        facts.resolvers = scratch->count;
    } else {
        facts.givers = workspace_count_givers(workspace, need);
        facts.resolvers =
            facts.givers + estimates_supply(workspace->estimates, need->literal).count;
    }
    return facts;
}

void survey_take(Survey *survey, Workspace *workspace)
{
    ResolverVec scratch = {0};
    survey->count = 0;
    for (int i = 0; i < workspace->threats.count; i++) {
        Flaw threat = workspace->threats.at[i];
        if (!partial_plan_has_flaw(workspace->plan, threat))
            continue;
        workspace_resolvers(workspace, threat, &scratch);
        vec_push(survey, (FlawFacts){threat, -1, scratch.count, 0, threat.step, i});
    }
    FOR_EACH (need, workspace->plan->open)
        vec_push(survey, survey_need(workspace, need, &scratch));
    budget_spend(workspace->estimates->budget, 10 + 5 * (gint64)survey->count);
    vec_clear(&scratch);
}

/* The lower, the sooner. */
static int score(const FlawFacts *facts, Criterion criterion)
{
    switch (criterion) {
    case BY_NO_CHOICE:
        return MIN(facts->resolvers, 2);
    case BY_FEWEST_RESOLVERS:
        return facts->resolvers;
    case BY_THREATS_FIRST:
        return facts->flaw.kind == FLAW_OPEN;
    case BY_THREATS_LAST:
        return facts->flaw.kind != FLAW_OPEN;
    case BY_NEWEST_STEP:
        return -facts->step;
    case BY_LEVEL_COST:
        return -facts->level_cost;
    case BY_NEWEST:
        return -facts->serial;
    case BY_OLDEST:
        return facts->serial;
    default:
        return 0;
    }
}

/* The first criterion that tells two flaws apart. */
static Criterion deciding(const FlawStrategy *strategy, const FlawFacts *a, const FlawFacts *b)
{
    if (!a->resolvers != !b->resolvers)
        return BY_NO_CHOICE;
    const Criterion *criterion = strategy->criteria;
    while (*criterion && score(a, *criterion) == score(b, *criterion))
        criterion++;
    return *criterion;
}

static int compare(gconstpointer a, gconstpointer b, gpointer strategy)
{
    Criterion criterion = deciding(strategy, a, b);
    return (score(a, criterion) > score(b, criterion)) -
           (score(a, criterion) < score(b, criterion));
}

Flaw survey_best(const Survey *survey, const FlawStrategy *strategy)
{
    const FlawFacts *best = survey->at;
    for (int i = 1; i < survey->count; i++)
        if (compare(&survey->at[i], best, (gpointer)strategy) < 0)
            best = &survey->at[i];
    return best->flaw;
}

const char *survey_rank(Survey *survey, const FlawStrategy *strategy, Flaw first,
                        RankedFlawVec *ranked)
{
    g_qsort_with_data(survey->at, survey->count, sizeof(FlawFacts), compare, (gpointer)strategy);
    ranked->count = 0;
    vec_push(ranked, (RankedFlaw){first, -1});
    for (int i = 0; i < survey->count; i++) {
        RankedFlaw flaw = {survey->at[i].flaw, survey->at[i].level_cost};
        if (flaw_equal(flaw.flaw, first))
            ranked->at[0] = flaw;
        else
            vec_push(ranked, flaw);
    }
    if (survey->count == 1)
        return "it is the only flaw";
    if (!flaw_equal(survey->at[0].flaw, first))
        return "you chose it";
    return reasons[deciding(strategy, &survey->at[0], &survey->at[1])];
}
