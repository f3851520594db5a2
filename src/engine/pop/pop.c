/* The plan-space engine: it shares its work among searches over partial plans.
 *
 * The systematic search goes first, because its plans commit to the least: briefly for the fewest
 * steps, which is enough for a textbook task, and then greedily for as long as it gains ground.
 * From then on the local search has most of the work, and a cautious systematic one, which is best
 * at small knotty tasks, enough to keep the engine complete. A flaw strategy or ranking in the
 * options runs one search alone.
 */
#include "engine/pop/local.h"
#include "engine/pop/systematic.h"

enum {
    SLICE = WORK_PER_MILLISECOND / 10,
    SET_UP_WORK = 20,                     /* For each effect of the task. */
    SHORTEST_WORK = WORK_PER_MILLISECOND, /* For the fewest steps, */
    SHORTEST_STEPS = 12,                  /* if a relaxed plan has no more than these. */
    GREEDY_WORK = 8 * WORK_PER_MILLISECOND,
    GREEDY_NODES = 100, /* Without gaining ground. */
    LOCAL_SLICES = 15,  /* For each one of the systematic search. */
};

typedef enum { STAGE_NEW, STAGE_PAID, STAGE_SHORTEST, STAGE_GREEDY, STAGE_SETTLED } Stage;

typedef struct {
    EngineInput input;
    Estimates *estimates;
    Stage stage;
    gint64 deadline;   /* The work at which the stage ends. */
    int closest;       /* The greedy search's least estimate, */
    gint64 closest_at; /* and the count of nodes when it got there. */
    Systematic *systematic;
    Local *local;
    gint64 lead; /* How much more than its share the local search has had. */
    gboolean is_shared, is_local_turn;

    EngineResult result;
    PartialPlan *plan;
    IntVec sequence;
} Pop;

static gboolean pop_accepts(G_GNUC_UNUSED const Task *task, const HasseOptions *options,
                            GError **error)
{
    if (options->optimal) {
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE,
                    "the engine pop cannot promise a cheapest plan; use --engine forward");
        return FALSE;
    }
    const FlawStrategy *strategy = flaw_strategy_choose(options->flaws, error);
    if (strategy && strategy->is_local && options->rank) {
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE,
                    "--flaws %s keeps a single plan, so it takes no --rank", strategy->name);
        return FALSE;
    }
    return strategy && ranking_choose(options->rank, error);
}

static void *pop_new(const EngineInput *input)
{
    Pop *pop = g_new0(Pop, 1);
    pop->input = *input;
    return pop;
}

static void start_systematic(Pop *pop, Stage stage, const char *flaws, const char *rank)
{
    const FlawStrategy *strategy = flaw_strategy_choose(flaws, NULL);
    const Ranking *ranking = ranking_choose(rank, NULL);
    trace_note(pop->input.tracer, "Searching from Start and Finish, with --flaws %s --rank %s.",
               strategy->name, ranking->name);
    systematic_free(pop->systematic);
    pop->systematic =
        systematic_new(pop->estimates, strategy, ranking, pop->input.tracer, &pop->result);
    pop->stage = stage;
    pop->deadline =
        pop->input.budget->work + (stage == STAGE_SHORTEST ? SHORTEST_WORK : GREEDY_WORK);
    pop->closest = G_MAXINT;
}

static void start_local(Pop *pop)
{
    trace_note(pop->input.tracer,
               "Searching from Start and Finish, with --flaws earliest: one plan, whose flawless "
               "steps form its front. A level cost is now the sum of the steps from there.");
    pop->local = local_new(pop->estimates, pop->input.tracer, &pop->result);
    pop->is_local_turn = TRUE;
    pop->stage = STAGE_SETTLED;
}

static void start(Pop *pop)
{
    const HasseOptions *options = pop->input.options;
    pop->estimates = estimates_new(&pop->input);
    if (pop->input.budget->stopped)
        return;
    if (flaw_strategy_choose(options->flaws, NULL)->is_local)
        start_local(pop);
    else if (options->flaws || options->rank)
        start_systematic(pop, STAGE_SETTLED, options->flaws, options->rank);
    else if (pop->estimates->relaxed_steps <= SHORTEST_STEPS)
        start_systematic(pop, STAGE_SHORTEST, NULL, "shortest");
    else
        start_systematic(pop, STAGE_GREEDY, NULL, NULL);
}

static gboolean has_stalled(Pop *pop)
{
    if (systematic_closest(pop->systematic) < pop->closest) {
        pop->closest = systematic_closest(pop->systematic);
        pop->closest_at = pop->result.nodes;
    }
    return pop->result.nodes > pop->closest_at + GREEDY_NODES ||
           pop->input.budget->work > pop->deadline;
}

static EngineStatus step_systematic(Pop *pop)
{
    EngineStatus status = systematic_step(pop->systematic);
    if (status == ENGINE_SOLVED) {
        pop->result.plan = pop->plan = systematic_plan(pop->systematic);
        partial_plan_sequence(pop->plan, &pop->sequence);
        pop->result.sequence = span_of(&pop->sequence);
    } else if (status == ENGINE_UNSOLVABLE) {
        pop->result.reason = "every partial plan ends in a flaw that nothing repairs";
    } else if (pop->stage == STAGE_SHORTEST && pop->input.budget->work > pop->deadline) {
        start_systematic(pop, STAGE_GREEDY, NULL, NULL);
    } else if (pop->stage == STAGE_GREEDY && has_stalled(pop)) {
        g_clear_pointer(&pop->systematic, systematic_free);
        pop->is_shared = TRUE;
        start_local(pop);
    }
    return status;
}

static EngineStatus step_local(Pop *pop)
{
    if (!local_step(pop->local))
        return ENGINE_SEARCHING;
    pop->result.sequence = local_sequence(pop->local);
    return ENGINE_SOLVED;
}

/* A turn lasts some milliseconds, so that a trace stays with one search for a while. */
static void take_turns(Pop *pop, gint64 work)
{
    pop->lead += pop->is_local_turn ? work : -LOCAL_SLICES * work;
    if (pop->is_local_turn ? pop->lead < LOCAL_SLICES * (gint64)WORK_PER_MILLISECOND
                           : pop->lead > 0)
        return;
    pop->is_local_turn = !pop->is_local_turn;
    if (!pop->systematic)
        start_systematic(pop, STAGE_SETTLED, "constrained", "open-needs");
    else if (trace_is_listening(pop->input.tracer))
        trace_note(pop->input.tracer, "The %s search takes its turn.",
                   pop->is_local_turn ? "local" : "systematic");
}

static EngineStatus run_slice(Pop *pop)
{
    const Budget *budget = pop->input.budget;
    gint64 before = budget->work;
    EngineStatus status = ENGINE_SEARCHING;
    while (status == ENGINE_SEARCHING && budget->work < before + SLICE && !budget->stopped)
        status = pop->is_local_turn ? step_local(pop) : step_systematic(pop);
    if (status == ENGINE_SEARCHING && pop->is_shared)
        take_turns(pop, budget->work - before);
    return status;
}

/* Setting up cannot be sliced, so it is paid for first: a caller that allows less never waits. */
static EngineStatus pop_step(void *engine)
{
    Pop *pop = engine;
    if (pop->stage == STAGE_NEW) {
        budget_spend(pop->input.budget, SET_UP_WORK * (gint64)pop->input.task->effect_count);
        pop->stage = STAGE_PAID;
        return ENGINE_SEARCHING;
    }
    if (!pop->estimates)
        start(pop);
    return run_slice(pop);
}

static EngineResult pop_result(const void *engine)
{
    return ((const Pop *)engine)->result;
}

static void pop_free(void *engine)
{
    Pop *pop = engine;
    local_free(pop->local);
    systematic_free(pop->systematic);
    estimates_free(pop->estimates);
    partial_plan_free(pop->plan);
    vec_clear(&pop->sequence);
    g_free(pop);
}

const EngineClass pop_engine = {"pop", pop_accepts, pop_new, pop_step, pop_result, pop_free};
