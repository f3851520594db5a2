/* A relaxed plan ignores that its actions harm one another. Both uses of it here put the harmless
 * actions first: load before driving off.
 *
 * The lookahead follows Vidal's YAHSP. The plan's operators are jobs, each there for the literals
 * that it supports. A job whose literals have come true is dropped, and the others run while any
 * can without undoing a goal. So one estimate may carry a search over hundreds of steps.
 */
#include "engine/forward/lookahead.h"

#include "base/heap.h"
#include "base/random.h"

typedef struct {
    int action, effect;
    int first_purpose, purpose_count;
    gboolean ready;
} Job;

struct Lookahead {
    const Task *task;
    const Operator *operators;
    Progression *progression;
    Budget *budget;
    Arena arena;
    int *demand; /* By literal: how many of the actions in question need it. */
    Word *goals; /* Literals. */
    Heap ranking;
    IntVec preferred;

    VEC(Job) jobs;
    IntVec purposes, steps;
    Word *planned; /* Nodes. */
    Word *state, *next;
};

Lookahead *lookahead_new(ForwardSpace *forward)
{
    const Task *task = forward->space.input.task;
    const RelaxedTask *relaxed = forward_space_relaxed(forward);
    Lookahead *lookahead = g_new0(Lookahead, 1);
    Arena *arena = &lookahead->arena;
    lookahead->task = task;
    lookahead->operators = relaxed->operators.at;
    lookahead->progression = forward->progression;
    lookahead->budget = forward->space.input.budget;
    lookahead->demand = arena_new(arena, int, 2 * task->fact_count);
    lookahead->goals = arena_new(arena, Word, bitset_words(2 * task->fact_count));
    lookahead->planned = arena_new(arena, Word, bitset_words(relaxed->node_count));
    lookahead->state = arena_new(arena, Word, state_words(task));
    lookahead->next = arena_new(arena, Word, state_words(task));
    FOR_EACH (literal, task->goal)
        bitset_add(lookahead->goals, literal);
    return lookahead;
}

void lookahead_free(Lookahead *lookahead)
{
    if (!lookahead)
        return;
    arena_clear(&lookahead->arena);
    vec_clear(&lookahead->ranking);
    vec_clear(&lookahead->preferred);
    vec_clear(&lookahead->jobs);
    vec_clear(&lookahead->purposes);
    vec_clear(&lookahead->steps);
    g_free(lookahead);
}

static inline void count_demand(Lookahead *lookahead, int action, int change)
{
    FOR_EACH (literal, lookahead->task->actions[action].precondition)
        lookahead->demand[literal] += change;
}

/* How many needs of other actions it destroys. Its own are among the demand. */
static int harm(Lookahead *lookahead, int action, const Word *state)
{
    int total = 0;
    count_demand(lookahead, action, -1);
    FOR_EACH (literal, task_sure_effect(lookahead->task, action))
        total += state_holds(state, literal) ? 0 : lookahead->demand[literal_opposite(literal)];
    count_demand(lookahead, action, 1);
    budget_spend(lookahead->budget, 4);
    return total;
}

static int goals_undone(const Lookahead *lookahead, int action, const Word *state)
{
    int count = 0;
    FOR_EACH (literal, task_sure_effect(lookahead->task, action))
        count +=
            bitset_has(lookahead->goals, literal_opposite(literal)) && !state_holds(state, literal);
    return count;
}

Span lookahead_prefer(Lookahead *lookahead, const RelaxedPlan *plan, const Word *state,
                      guint64 seed)
{
    FOR_EACH (action, plan->actions)
        count_demand(lookahead, action, 1);
    FOR_EACH (action, plan->actions) {
        if (!state_satisfies(state, lookahead->task->actions[action].precondition))
            continue;
        int damage = harm(lookahead, action, state) + goals_undone(lookahead, action, state);
        guint32 tie = seed ? (guint32)random_next(&seed) : (guint32)lookahead->ranking.count;
        heap_push(&lookahead->ranking, (guint64)damage << 32 | tie, action);
    }
    FOR_EACH (action, plan->actions)
        count_demand(lookahead, action, -1);
    lookahead->preferred.count = 0;
    while (lookahead->ranking.count)
        vec_push(&lookahead->preferred, heap_pop(&lookahead->ranking).value);
    budget_spend(lookahead->budget, 2 * (gint64)plan->actions.count);
    return span_of(&lookahead->preferred);
}

static void add_job(Lookahead *lookahead, const Exploration *exploration, const Operator *op)
{
    int first = lookahead->purposes.count;
    FOR_EACH (node, op->effects)
        if (bitset_has(lookahead->planned, node) && exploration_supporter(exploration, node) == op)
            vec_push(&lookahead->purposes, node);
    vec_push(&lookahead->jobs,
             (Job){op->action, op->effect, first, lookahead->purposes.count - first, FALSE});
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
    budget_spend(lookahead->budget, 3 * (gint64)lookahead->jobs.count);
}

static gboolean is_done(const Lookahead *lookahead, const Job *job)
{
    Span purposes = {lookahead->purposes.at + job->first_purpose, job->purpose_count};
    return state_satisfies(lookahead->state, purposes);
}

static gboolean can_run(const Lookahead *lookahead, const Job *job)
{
    return state_satisfies(lookahead->state, lookahead->task->actions[job->action].precondition) &&
           state_satisfies(lookahead->state, lookahead->task->effects[job->effect].condition);
}

/* The demand is that of the ready jobs. */
static void set_ready(Lookahead *lookahead, Job *job, gboolean ready)
{
    if (job->ready != ready)
        count_demand(lookahead, job->action, ready ? 1 : -1);
    job->ready = ready;
}

static void review_jobs(Lookahead *lookahead)
{
    int kept = 0;
    for (int i = 0; i < lookahead->jobs.count; i++) {
        Job *job = &lookahead->jobs.at[i];
        gboolean done = is_done(lookahead, job);
        set_ready(lookahead, job, !done && can_run(lookahead, job));
        if (!done)
            lookahead->jobs.at[kept++] = *job;
    }
    budget_spend(lookahead->budget, 2 + lookahead->jobs.count);
    lookahead->jobs.count = kept;
}

/* The first harmless job, or else the first. */
static Job *choose_job(Lookahead *lookahead)
{
    Job *first = NULL;
    for (int i = 0; i < lookahead->jobs.count; i++) {
        Job *job = &lookahead->jobs.at[i];
        if (!job->ready || goals_undone(lookahead, job->action, lookahead->state))
            continue;
        if (!harm(lookahead, job->action, lookahead->state))
            return job;
        first = first ? first : job;
    }
    return first;
}

/* Whether to go on. */
static gboolean take_step(Lookahead *lookahead)
{
    review_jobs(lookahead);
    Job *job = choose_job(lookahead);
    if (!job)
        return FALSE;
    job->purpose_count = 0;
    vec_push(&lookahead->steps, job->action);
    progression_apply(lookahead->progression, lookahead->state, job->action, lookahead->next);
    bitset_copy(lookahead->state, lookahead->next, state_words(lookahead->task));
    return !state_satisfies(lookahead->state, lookahead->task->goal) && !lookahead->budget->stopped;
}

Span lookahead_run(Lookahead *lookahead, const Exploration *exploration, const RelaxedPlan *plan,
                   const Word *state)
{
    bitset_copy(lookahead->state, state, state_words(lookahead->task));
    lookahead->steps.count = 0;
    list_jobs(lookahead, exploration, plan);
    while (take_step(lookahead))
        continue;
    while (lookahead->jobs.count)
        set_ready(lookahead, &vec_pop(&lookahead->jobs), FALSE);
    return span_of(&lookahead->steps);
}
