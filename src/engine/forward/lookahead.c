/* Lookahead along a relaxed plan, after Vidal's YAHSP.
 *
 * The plan's operators are jobs, each there for the literals that it supports. A job whose
 * literals have come true is dropped. Of those that can run, one goes first that disables no
 * other: load before driving off. When none can run, another action may do the work of one. So one
 * estimate can carry a search over hundreds of steps.
 */
#include "engine/forward/lookahead.h"

typedef struct {
    int action, effect;
    int first_purpose, purpose_count;
    int level; /* The additive cost of its precondition. */
    gboolean ready;
} Job;

struct Lookahead {
    const Task *task;
    const Operator *operators;
    const Word *usable;
    Progression *progression;
    Budget *budget;
    VEC(Job) jobs;
    IntVec purposes, steps;
    int *demand; /* By literal: how many ready jobs need it. */
    int *wanted; /* By literal: how many jobs need it. */
    Word *goals; /* Literals. */
    Word *planned;
    Word *state, *next;
};

Lookahead *lookahead_new(StateSpace *states)
{
    const EngineInput *input = &states->space.input;
    const Task *task = input->task;
    Lookahead *lookahead = g_new0(Lookahead, 1);
    lookahead->task = task;
    lookahead->operators = state_space_relaxed(states)->operators.at;
    lookahead->usable = mutexes_usable_actions(input->mutexes);
    lookahead->progression = states->progression;
    lookahead->budget = input->budget;
    lookahead->demand = g_new0(int, 2 * (gsize)task->fact_count + 1);
    lookahead->wanted = g_new0(int, 2 * (gsize)task->fact_count + 1);
    lookahead->goals = bitset_new(2 * task->fact_count);
    lookahead->planned = bitset_new(state_space_relaxed(states)->node_count);
    lookahead->state = bitset_new(task->fact_count);
    lookahead->next = bitset_new(task->fact_count);
    FOR_EACH (literal, task->goal)
        bitset_add(lookahead->goals, literal);
    return lookahead;
}

void lookahead_free(Lookahead *lookahead)
{
    if (!lookahead)
        return;
    vec_clear(&lookahead->jobs);
    vec_clear(&lookahead->purposes);
    vec_clear(&lookahead->steps);
    g_free(lookahead->demand);
    g_free(lookahead->wanted);
    g_free(lookahead->goals);
    g_free(lookahead->planned);
    g_free(lookahead->state);
    g_free(lookahead->next);
    g_free(lookahead);
}

static void count_needs(const Lookahead *lookahead, const Job *job, int *counts, int change)
{
    FOR_EACH (literal, lookahead->task->actions[job->action].precondition)
        counts[literal] += change;
    FOR_EACH (literal, lookahead->task->effects[job->effect].condition)
        counts[literal] += change;
}

static void add_job(Lookahead *lookahead, const Exploration *exploration, const Operator *op)
{
    Job job = {op->action, op->effect, lookahead->purposes.count, 0, 0, FALSE};
    FOR_EACH (node, op->effects)
        if (bitset_has(lookahead->planned, node) && exploration_supporter(exploration, node) == op)
            vec_push(&lookahead->purposes, node);
    job.purpose_count = lookahead->purposes.count - job.first_purpose;
    job.level = exploration_costs(exploration)[vec_last(&lookahead->purposes)];
    count_needs(lookahead, &job, lookahead->wanted, 1);
    vec_push(&lookahead->jobs, job);
}

static int compare_jobs(const void *a, const void *b)
{
    const Job *x = a, *y = b;
    return x->level != y->level ? x->level - y->level : x->first_purpose - y->first_purpose;
}

static void list_jobs(Lookahead *lookahead, const Exploration *exploration, const RelaxedPlan *plan)
{
    lookahead->purposes.count = 0;
    FOR_EACH (node, plan->nodes)
        bitset_add(lookahead->planned, node);
    FOR_EACH (op, plan->operators)
        if (lookahead->operators[op].action >= 0)
            add_job(lookahead, exploration, &lookahead->operators[op]);
    FOR_EACH (node, plan->nodes)
        bitset_remove(lookahead->planned, node);
    if (lookahead->jobs.count && 1)
        qsort(lookahead->jobs.at, (gsize)lookahead->jobs.count, sizeof(Job), compare_jobs);
    budget_spend(lookahead->budget, 16 * (gint64)lookahead->jobs.count);
}

static Span purposes_of(const Lookahead *lookahead, const Job *job)
{
    return (Span){lookahead->purposes.at + job->first_purpose, job->purpose_count};
}

static gboolean can_run(const Lookahead *lookahead, int action, int effect)
{
    return state_satisfies(lookahead->state, lookahead->task->actions[action].precondition) &&
           state_satisfies(lookahead->state, lookahead->task->effects[effect].condition);
}

static void set_ready(Lookahead *lookahead, Job *job, gboolean ready)
{
    if (job->ready != ready)
        count_needs(lookahead, job, lookahead->demand, ready ? 1 : -1);
    job->ready = ready;
}

static void drop_job(Lookahead *lookahead, Job *job)
{
    set_ready(lookahead, job, FALSE);
    count_needs(lookahead, job, lookahead->wanted, -1);
}

static void review_jobs(Lookahead *lookahead)
{
    int kept = 0;
    for (Job *job = lookahead->jobs.at; job < lookahead->jobs.at + lookahead->jobs.count; job++) {
        if (!job->purpose_count || state_satisfies(lookahead->state, purposes_of(lookahead, job))) {
            drop_job(lookahead, job);
            continue;
        }
        set_ready(lookahead, job, can_run(lookahead, job->action, job->effect));
        lookahead->jobs.at[kept++] = *job;
    }
    budget_spend(lookahead->budget, 2 + lookahead->jobs.count);
    lookahead->jobs.count = kept;
}

static gboolean disables_another(const Lookahead *lookahead, const Job *job)
{
    const Task *task = lookahead->task;
    FOR_EACH (literal, task_sure_effect(task, job->action)) {
        Literal lost = literal_opposite(literal);
        int demand = lookahead->demand[lost];
        if (demand > 1 || (demand && !span_contains(task->actions[job->action].precondition, lost)))
            return TRUE;
    }
    return FALSE;
}

static gboolean undoes_goal(const Lookahead *lookahead, int action)
{
    FOR_EACH (literal, task_sure_effect(lookahead->task, action))
        if (bitset_has(lookahead->goals, literal_opposite(literal)) &&
            !state_holds(lookahead->state, literal))
            return TRUE;
    return FALSE;
}

static Job *choose_job(Lookahead *lookahead)
{
    Job *first = NULL;
    for (Job *job = lookahead->jobs.at; job < lookahead->jobs.at + lookahead->jobs.count; job++) {
        if (!job->ready || (0 && undoes_goal(lookahead, job->action)))
            continue;
        if (!1 || !disables_another(lookahead, job))
            return job;
        first = first ? first : job;
    }
    return first;
}

/* The cheapest action that gives `literal` now, or -1. */
static int find_giver(Lookahead *lookahead, Literal literal)
{
    const Task *task = lookahead->task;
    int best = -1;
    FOR_EACH (effect, task->givers[literal]) {
        int action = task->effects[effect].action;
        if (can_run(lookahead, action, effect) && bitset_has(lookahead->usable, action) &&
            (best < 0 || task->actions[action].cost < task->actions[best].cost) &&
            !(1 && undoes_goal(lookahead, action)))
            best = action;
    }
    budget_spend(lookahead->budget, 1 + task->givers[literal].count);
    return best;
}

/* Gives the first job that it can another action. */
static Job *repair_job(Lookahead *lookahead, int *action)
{
    for (Job *job = lookahead->jobs.at; job < lookahead->jobs.at + lookahead->jobs.count; job++) {
        FOR_EACH (literal, purposes_of(lookahead, job)) {
            if (state_holds(lookahead->state, literal) ||
                !(lookahead->wanted[literal] || bitset_has(lookahead->goals, literal) ||
                  lookahead->task->rule_count))
                continue;
            *action = find_giver(lookahead, literal);
            if (*action >= 0)
                return job;
        }
    }
    return NULL;
}

static gboolean take_step(Lookahead *lookahead)
{
    review_jobs(lookahead);
    Job *job = choose_job(lookahead);
    int action = job ? job->action : -1;
    if (!job && 1)
        job = repair_job(lookahead, &action);
    if (!job)
        return FALSE;
    job->purpose_count = 0;
    vec_push(&lookahead->steps, action);
    progression_apply(lookahead->progression, lookahead->state, action, lookahead->next);
    bitset_copy(lookahead->state, lookahead->next, state_words(lookahead->task));
    return !state_satisfies(lookahead->state, lookahead->task->goal);
}

Span lookahead_run(Lookahead *lookahead, const Exploration *exploration, const RelaxedPlan *plan,
                   const Word *state)
{
    bitset_copy(lookahead->state, state, state_words(lookahead->task));
    lookahead->steps.count = 0;
    list_jobs(lookahead, exploration, plan);
    while (take_step(lookahead) && !lookahead->budget->stopped)
        continue;
    while (lookahead->jobs.count)
        drop_job(lookahead, &vec_pop(&lookahead->jobs));
    return span_of(&lookahead->steps);
}
