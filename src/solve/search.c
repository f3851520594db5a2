/* Which engines search, and with what share of the work. */
#include "solve/race.h"
#include "solve/run.h"

#include <math.h>

typedef struct {
    const char *name;
    const EngineClass *engine;
} EngineName;

static const EngineName engine_names[] = {
    {"auto", NULL},
    {"pop", &pop_engine},
    {"forward", &forward_engine},
    {"backward", &backward_engine},
    {"graphplan", &graphplan_engine},
    {"sat", &sat_engine},
    {"csp", &csp_engine},
};

/* A plan this short from the systematic search is as good as any, and its trace stays simple. */
enum { TEXTBOOK_STEPS = 12 };

/* A stage finds mutexes, then races engines until its clock shows `until`. */
typedef struct {
    gint64 mutex_work, until;
    int groundings; /* `until` grows by this many times the work of grounding. */
    Entrant entrants[3];
} Stage;

/* Most tasks are solved sooner than their mutexes are found, so the first stage does with few.
 * The larger the task, the more it costs to start again. */
static const Stage auto_stages[] = {
    {MILLISECONDS(1),
     MILLISECONDS(200),
     10,
     {{&pop_engine, .head_start = MILLISECONDS(5), .share = 1, .is_consulted = TRUE},
      {&forward_engine, .share = 1, .is_consulted = TRUE}}},
    {MILLISECONDS(500),
     G_MAXINT64,
     0,
     {{&forward_engine, .share = 1, .is_consulted = TRUE},
      {&pop_engine, .share = 0.7, .is_consulted = TRUE},
      {&sat_engine, .share = 0.2}}},
};

/* NULL for auto. Options that only one engine has choose that engine. */
static const EngineClass *chosen_engine(const HasseOptions *options)
{
    const EngineName *named = OPTIONS_CHOOSE("engine", options->engine, engine_names, NULL);
    if (named && named->engine)
        return named->engine;
    if (options->optimal || options->search || options->heuristic)
        return &forward_engine;
    if (options->encoding || options->horizon)
        return &sat_engine;
    return options->flaws || options->rank ? &pop_engine : NULL;
}

gboolean run_is_auto(const HasseOptions *options)
{
    return !chosen_engine(options);
}

/* Describes the first of the options that `engine` would ignore, or is NULL. */
static const char *foreign_options(const HasseOptions *options, const EngineClass *engine)
{
    if ((options->flaws || options->rank) && engine != &pop_engine)
        return "--flaws and --rank are for --engine pop";
    if ((options->search || options->heuristic) && engine != &forward_engine &&
        engine != &backward_engine)
        return "--search and --heuristic are for --engine forward or backward";
    if ((options->encoding || options->horizon) && engine != &sat_engine)
        return "--encoding and --horizon are for --engine sat";
    return NULL;
}

gboolean run_check_engine(const HasseOptions *options, GError **error)
{
    if (!OPTIONS_CHOOSE("engine", options->engine, engine_names, error))
        return FALSE;
    const EngineClass *engine = chosen_engine(options);
    const char *foreign = engine ? foreign_options(options, engine) : NULL;
    if (foreign)
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE, "%s, but the other options ask for %s",
                    foreign, engine->name);
    return !foreign;
}

static char *refutation(const Task *task, Span goals)
{
    if (!goals.count)
        return g_strdup("the planning graph shows that the goal cannot be reached");
    g_autofree char *first = task_describe_literal(task, goals.at[0], WORDING_PDDL);
    if (goals.count == 1)
        return g_strdup_printf("the goal %s never appears in the planning graph", first);
    g_autofree char *second = task_describe_literal(task, goals.at[1], WORDING_PDDL);
    return g_strdup_printf("the goals %s and %s stay mutex in the planning graph", first, second);
}

static gboolean graph_refutes_goal(Run *run)
{
    g_auto(IntVec) goals = {0};
    if (!mutexes_refute_goal(run->mutexes, &goals))
        return FALSE;
    result_conclude(run->result, HASSE_UNSOLVABLE, refutation(run->task, span_of(&goals)));
    for (int i = 0; goals.count > 1 && i < goals.count; i++)
        g_ptr_array_add(run->result->conflict,
                        task_describe_literal(run->task, goals.at[i], WORDING_PDDL));
    return TRUE;
}

static void find_mutexes(Run *run, gint64 work_limit)
{
    budget_enter(run->budget, "building the planning graph");
    g_clear_pointer(&run->mutexes, mutexes_free);
    run->mutexes = mutexes_new(run->task, work_limit, run->budget);
    result_end_phase(run->result, "planning graph");
}

/* The two searches go about a task so differently that each often has the better plan. */
static void ask_second_opinion(Run *run, Race *race)
{
    if (!run->improves || (run->first.plan && run->first.sequence.count <= TEXTBOOK_STEPS))
        return;
    trace_note(run->tracer,
               "%s has found a plan of %d steps. Asking another search for a second opinion.",
               run->first.found_by, run->first.sequence.count);
    gint64 work = MIN(MILLISECONDS(4) + 2 * run->work, MILLISECONDS(200));
    Outcome outcome = race_second_opinion(race, work);
    if (outcome.status == ENGINE_SOLVED)
        run->second = proposal_of(&outcome);
}

static void take_outcome(Run *run, const Outcome *outcome)
{
    if (outcome->status != ENGINE_SOLVED) {
        result_conclude(run->result,
                        outcome->status == ENGINE_UNSOLVABLE ? HASSE_UNSOLVABLE : HASSE_UNKNOWN,
                        g_strdup(outcome->result.reason));
        return;
    }
    budget_note_plan(run->budget);
    run->first = proposal_of(outcome);
    run->optimal = run->options->optimal;
    run->work = run->budget->work + outcome->work;
}

static Race *start_race(Run *run, const Stage *stage)
{
    Entrant entrants[G_N_ELEMENTS(stage->entrants)];
    int count = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(entrants); i++)
        if (stage->entrants[i].engine &&
            stage->entrants[i].engine->accepts(run->task, run->options, NULL))
            entrants[count++] = stage->entrants[i];
    EngineInput input = {run->task, run->mutexes, run->options, INFINITY, run->budget, run->tracer};
    return race_new(&input, entrants, count);
}

/* Whether the stage ends the search. */
static gboolean run_stage(Run *run, const Stage *stage, gint64 work_limit)
{
    gint64 until = stage->until + stage->groundings * run->budget->work;
    find_mutexes(run, MIN(stage->mutex_work, work_limit));
    if (run->budget->stopped || graph_refutes_goal(run))
        return TRUE;
    budget_enter(run->budget, "searching");
    g_autoptr(Race) race = start_race(run, stage);
    Outcome outcome = race_run(race, MIN(until, work_limit));
    if (outcome.status != ENGINE_SEARCHING)
        take_outcome(run, &outcome);
    if (outcome.status == ENGINE_SOLVED)
        ask_second_opinion(run, race);
    race_add_phases(race, run->result);
    return outcome.status != ENGINE_SEARCHING || run->budget->stopped || work_limit <= until;
}

gboolean run_search(Run *run, gint64 work_limit, GError **error)
{
    const EngineClass *engine = chosen_engine(run->options);
    if (engine && !engine->accepts(run->task, run->options, error))
        return FALSE;
    if (run->task->impossible_goal) {
        result_conclude(
            run->result, HASSE_UNSOLVABLE,
            g_strdup_printf("the goal %s can never become true", run->task->impossible_goal));
    } else if (engine) {
        run_stage(run, &(Stage){MILLISECONDS(500), G_MAXINT64, 0, {{engine, .share = 1}}},
                  work_limit);
    } else {
        for (const Stage *stage = auto_stages; !run_stage(run, stage, work_limit); stage++)
            trace_note(run->tracer, "No plan yet: looking for more mutexes, then searching again.");
    }
    if (!run->first.found_by && !run->result->reason)
        result_conclude(run->result, HASSE_UNKNOWN, budget_stop_reason(run->budget));
    return TRUE;
}
