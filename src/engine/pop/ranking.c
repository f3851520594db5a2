#include "engine/pop/ranking.h"

#include "task/state.h"

static Literal literal_needed(const Ranker *ranker, const FlawFacts *facts)
{
    return ranker->workspace->plan->needs.at[facts->flaw.need].literal;
}

static gboolean is_derived(const Ranker *ranker, Literal literal)
{
    return task_is_derived(ranker->workspace->plan->task, literal_fact(literal));
}

static gboolean is_unserved(const FlawFacts *facts)
{
    return facts->flaw.kind == FLAW_OPEN && !facts->givers;
}

/* FALSE if this estimate has marked it already. */
static gboolean mark(Ranker *ranker, int index)
{
    gboolean is_new = ranker->marks[index] != ranker->round;
    ranker->marks[index] = ranker->round;
    return is_new;
}

static int action_mark(const Ranker *ranker, int action)
{
    return ranker->workspace->estimates->relaxed->node_count + action;
}

static gboolean is_given(const Ranker *ranker, int node)
{
    const PartialPlan *plan = ranker->workspace->plan;
    return node < 2 * plan->task->fact_count && plan->givers[node].count;
}

/* The steps behind the pending nodes that neither the plan nor this estimate has yet. */
static int count_supporters(Ranker *ranker)
{
    const Estimates *estimates = ranker->workspace->estimates;
    int steps = 0, work = 0;
    for (; ranker->pending.count; work++) {
        int node = vec_pop(&ranker->pending);
        const Operator *supporter = estimates->supporters[node];
        if (!supporter || is_given(ranker, node) || !mark(ranker, node))
            continue;
        steps += supporter->action >= 0 && mark(ranker, action_mark(ranker, supporter->action));
        int_vec_append(&ranker->pending, supporter->preconditions);
    }
    budget_spend(estimates->budget, 2 * (gint64)work);
    return steps;
}

/* RePOP's: one relaxed plan for all the needs that no step can serve. */
static int estimate_relaxed_plan(Ranker *ranker, const Survey *survey)
{
    const Task *task = ranker->workspace->plan->task;
    int steps = 0;
    for (const FlawFacts *facts = survey->at; facts < survey->at + survey->count; facts++) {
        if (!is_unserved(facts))
            continue;
        Literal literal = literal_needed(ranker, facts);
        int effect = estimates_supply(ranker->workspace->estimates, literal).effect;
        if (effect < 0) {
            vec_push(&ranker->pending, literal);
        } else if (mark(ranker, literal)) {
            steps += mark(ranker, action_mark(ranker, task->effects[effect].action));
            int_vec_append(&ranker->pending,
                           task->actions[task->effects[effect].action].precondition);
            int_vec_append(&ranker->pending, task->effects[effect].condition);
        }
    }
    return steps + count_supporters(ranker);
}

/* VHPOP's: each need that no step can serve counts alone. */
static int estimate_additive(Ranker *ranker, const Survey *survey)
{
    Estimates *estimates = ranker->workspace->estimates;
    int sum = 0;
    for (const FlawFacts *facts = survey->at; facts < survey->at + survey->count; facts++) {
        if (!is_unserved(facts))
            continue;
        Literal literal = literal_needed(ranker, facts);
        sum =
            cost_sum(sum, is_derived(ranker, literal) ? estimates->costs[literal]
                                                      : estimates_supply(estimates, literal).cost);
    }
    return sum;
}

/* UCPOP's. */
static int estimate_open_needs(Ranker *ranker, G_GNUC_UNUSED const Survey *survey)
{
    return ranker->workspace->plan->open.count;
}

/* Marks the actions that give `literal`. FALSE if there is none, or one was marked before. */
static gboolean claim_givers(Ranker *ranker, Literal literal)
{
    const Task *task = ranker->workspace->plan->task;
    budget_spend(ranker->workspace->estimates->budget, task->givers[literal].count);
    FOR_EACH (effect, task->givers[literal])
        if (ranker->marks[action_mark(ranker, task->effects[effect].action)] == ranker->round)
            return FALSE;
    FOR_EACH (effect, task->givers[literal])
        mark(ranker, action_mark(ranker, task->effects[effect].action));
    return task->givers[literal].count > 0;
}

static gboolean gives(const Task *task, int action, Literal literal)
{
    FOR_EACH (effect, task->givers[literal])
        if (task->effects[effect].action == action)
            return TRUE;
    return FALSE;
}

/* Needs that no step can serve, and that no one action serves together, take a new step each.
 * `action` is about to be added, or -1. */
static int lower_bound(Ranker *ranker, const Survey *survey, int action)
{
    const Task *task = ranker->workspace->plan->task;
    int steps = 0;
    for (const FlawFacts *facts = survey->at; facts < survey->at + survey->count; facts++)
        if (is_unserved(facts) && !gives(task, action, literal_needed(ranker, facts)))
            steps += claim_givers(ranker, literal_needed(ranker, facts));
    Span precondition = action < 0 ? (Span){0} : task->actions[action].precondition;
    FOR_EACH (literal, precondition)
        if (!state_holds(task->init, literal) && !is_given(ranker, literal))
            steps += claim_givers(ranker, literal);
    return steps;
}

static int estimate_lower_bound(Ranker *ranker, const Survey *survey)
{
    return lower_bound(ranker, survey, -1);
}

static const Ranking rankings[] = {
    {"relaxed-plan", 2, FALSE, estimate_relaxed_plan},
    {"additive", 2, FALSE, estimate_additive},
    {"open-needs", 1, FALSE, estimate_open_needs},
    {"shortest", 1, TRUE, estimate_lower_bound},
};

const Ranking *ranking_choose(const char *name, GError **error)
{
    return OPTIONS_CHOOSE("rank", name, rankings, error);
}

void ranker_init(Ranker *ranker, const Ranking *ranking, Workspace *workspace)
{
    *ranker = (Ranker){.ranking = ranking, .workspace = workspace};
    ranker->marks = g_new0(int, (gsize)action_mark(ranker, workspace->plan->task->action_count));
}

void ranker_clear(Ranker *ranker)
{
    g_free(ranker->marks);
    vec_clear(&ranker->pending);
}

int ranker_estimate(Ranker *ranker, const Survey *survey)
{
    ranker->round++;
    return ranker->ranking->estimate(ranker, survey);
}

static int price_of(const Ranker *ranker, Span literals)
{
    int sum = 0;
    FOR_EACH (literal, literals)
        if (!is_given(ranker, literal))
            sum = cost_sum(sum, ranker->workspace->estimates->costs[literal]);
    return sum;
}

static int own_price(const Ranker *ranker, Resolver resolver)
{
    const Task *task = ranker->workspace->plan->task;
    switch (resolver.kind) {
    case RESOLVE_LINK:
        return resolver.effect < 0 ? 0 : price_of(ranker, task->effects[resolver.effect].condition);
    case RESOLVE_ADD_STEP:
        return 1 + price_of(ranker, task->effects[resolver.effect].condition) +
               price_of(ranker, task->actions[task->effects[resolver.effect].action].precondition);
    case RESOLVE_DERIVE:
        return price_of(ranker, task->rules[resolver.rule].body);
    case RESOLVE_BLOCK:
    case RESOLVE_CONFRONT:
        return price_of(ranker, (Span){&resolver.literal, 1});
    default:
        return 0;
    }
}

int ranker_price(Ranker *ranker, const Survey *survey, Resolver resolver)
{
    if (!ranker->ranking->admissible)
        return own_price(ranker, resolver);
    const Task *task = ranker->workspace->plan->task;
    int action = resolver.kind == RESOLVE_ADD_STEP ? task->effects[resolver.effect].action : -1;
    ranker->round++;
    return (action >= 0) + lower_bound(ranker, survey, action);
}
