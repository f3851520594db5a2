/* The plan-space engine: it shares its work among several searches over partial plans.
 *
 * The first looks briefly for the fewest steps, which is enough for a textbook task. Then the
 * others take turns. A flaw strategy or ranking in the options runs one systematic search alone.
 */
#include "engine/pop/systematic.h"

enum { SLICE = WORK_PER_MILLISECOND / 10, SHORTEST_WORK = WORK_PER_MILLISECOND };

typedef struct {
    EngineInput input;
    Estimates *estimates;
    Systematic *search;
    gint64 give_up_at; /* The work at which the search for the fewest steps ends. */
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
    return flaw_strategy_choose(options->flaws, error) && ranking_choose(options->rank, error);
}

static void *pop_new(const EngineInput *input)
{
    Pop *pop = g_new0(Pop, 1);
    pop->input = *input;
    return pop;
}

static void start_search(Pop *pop, const char *flaws, const char *rank)
{
    const FlawStrategy *strategy = flaw_strategy_choose(flaws, NULL);
    const Ranking *ranking = ranking_choose(rank, NULL);
    trace_note(pop->input.tracer, "Searching from Start and Finish, with --flaws %s --rank %s.",
               strategy->name, ranking->name);
    systematic_free(pop->search);
    pop->search =
        systematic_new(pop->estimates, strategy, ranking, pop->input.tracer, &pop->result);
    pop->give_up_at = G_MAXINT64;
}

static void set_up(Pop *pop)
{
    const HasseOptions *options = pop->input.options;
    pop->estimates = estimates_new(&pop->input);
    if (options->flaws || options->rank) {
        start_search(pop, options->flaws, options->rank);
        return;
    }
    start_search(pop, NULL, "shortest");
    pop->give_up_at = pop->input.budget->work + SHORTEST_WORK;
}

static void keep_plan(Pop *pop)
{
    pop->plan = systematic_plan(pop->search);
    partial_plan_sequence(pop->plan, &pop->sequence);
    pop->result.sequence = span_of(&pop->sequence);
    pop->result.plan = pop->plan;
}

static EngineStatus pop_step(void *engine)
{
    Pop *pop = engine;
    Budget *budget = pop->input.budget;
    if (!pop->estimates)
        set_up(pop);
    else if (budget->work >= pop->give_up_at)
        start_search(pop, NULL, NULL);
    EngineStatus status = ENGINE_SEARCHING;
    for (gint64 end = budget->work + SLICE;
         status == ENGINE_SEARCHING && budget->work < end && !budget->stopped;)
        status = systematic_step(pop->search);
    if (status == ENGINE_SOLVED)
        keep_plan(pop);
    if (status == ENGINE_UNSOLVABLE)
        pop->result.reason = "every partial plan ends in a flaw that nothing repairs";
    return status;
}

static EngineResult pop_result(const void *engine)
{
    return ((const Pop *)engine)->result;
}

static void pop_free(void *engine)
{
    Pop *pop = engine;
    systematic_free(pop->search);
    estimates_free(pop->estimates);
    partial_plan_free(pop->plan);
    vec_clear(&pop->sequence);
    g_free(pop);
}

const EngineClass pop_engine = {"pop", pop_accepts, pop_new, pop_step, pop_result, pop_free};
