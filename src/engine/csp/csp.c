/* Planning as constraint satisfaction, for horizons 0, 1, 2, ...: the plan has the fewest steps.
 *
 * The search assigns the action variables in order of time and propagates after each. That order
 * makes the state at each choice known, which gives conditional effects and derived facts their
 * exact meaning and lets failures be remembered by state. A state that was once reached in fewer
 * steps is useless too, since a plan through it would have been found at a shorter horizon.
 */
#include "engine/csp/network.h"
#include "engine/threshold.h"
#include "plan/wording.h"
#include "task/registry.h"
#include "task/state.h"

enum { GRAPH_WORK = 200 * WORK_PER_MILLISECOND, MOST_TRACED_CHOICES = 100 };

typedef struct {
    int time;    /* The earliest at which the state has been reached. */
    int horizon; /* The latest for which it has been tried at that time. */
} Visit;

typedef struct {
    EngineInput input;
    PlanningGraph *graph;
    Progression *progression;
    Registry *registry;
    VEC(Visit) visits; /* By state. */
    Threshold threshold;

    int horizon;
    Network *network; /* NULL between horizons. */
    Word *states;     /* By time. */
    IntVec tried;     /* For each open choice: how many of its actions. */
    IntVec plan;
    char *reason;
    gint64 choices, failures;
} Csp;

static gboolean csp_accepts(const Task *task, const HasseOptions *options, GError **error)
{
    if (!options->optimal || task->has_unit_costs)
        return TRUE;
    g_set_error_literal(error, HASSE_ERROR, HASSE_ERROR_USAGE,
                        "the engine csp finds the fewest steps, which need not be cheapest when "
                        "actions have costs: use --engine forward with --optimal");
    return FALSE;
}

static void *csp_new(const EngineInput *input)
{
    const Task *task = input->task;
    GraphSettings settings = {.serial = TRUE,
                              .actions = mutexes_usable_actions(input->mutexes),
                              .work_limit = GRAPH_WORK};
    Csp *csp = g_new0(Csp, 1);
    csp->input = *input;
    csp->graph = planning_graph_new(task, settings, input->budget);
    csp->progression = progression_new(task, input->budget);
    csp->registry = registry_new(task->base_fact_count, NULL, input->budget);
    planning_graph_level_off(csp->graph);
    csp->horizon = planning_graph_set_level(csp->graph, task->goal);
    return csp;
}

static void csp_free(void *engine)
{
    Csp *csp = engine;
    network_free(csp->network);
    planning_graph_free(csp->graph);
    progression_free(csp->progression);
    registry_free(csp->registry);
    vec_clear(&csp->visits);
    vec_clear(&csp->tried);
    vec_clear(&csp->plan);
    g_free(csp->states);
    g_free(csp->reason);
    g_free(csp);
}

static Word *state_at(const Csp *csp, int time)
{
    return bitset_row(csp->states, state_words(csp->input.task), time);
}

static gboolean is_worth_a_visit(Csp *csp, int time)
{
    int id = registry_add(csp->registry, state_at(csp, time));
    if (id == csp->visits.count)
        vec_push(&csp->visits, (Visit){G_MAXINT, 0});
    Visit *visit = &csp->visits.at[id];
    if (visit->time < time || (visit->time == time && visit->horizon == csp->horizon))
        return FALSE;
    *visit = (Visit){time, csp->horizon};
    return TRUE;
}

static void trace_choice(const Csp *csp, int time, int action, gboolean is_new, gboolean holds)
{
    g_autofree char *name = describe_action(csp->input.task, action);
    if (holds)
        trace_note(csp->input.tracer,
                   "csp: step %d = %s; values left for the later steps: %" G_GINT64_FORMAT ".",
                   time + 1, name, network_size(csp->network, time + 1));
    else
        trace_note(csp->input.tracer, "csp: step %d = %s fails: %s.", time + 1, name,
                   is_new ? "propagation empties a domain" : "its state was tried before");
    if (csp->choices == MOST_TRACED_CHOICES)
        trace_note(csp->input.tracer, "csp: further choices are only counted.");
}

static void assign(Csp *csp, int time, int action)
{
    progression_apply(csp->progression, state_at(csp, time), action, state_at(csp, time + 1));
    gboolean is_new = is_worth_a_visit(csp, time + 1);
    gboolean holds = is_new && network_fix(csp->network, time + 1, state_at(csp, time + 1));
    if (++csp->choices <= MOST_TRACED_CHOICES && csp->input.tracer)
        trace_choice(csp, time, action, is_new, holds);
    if (holds)
        vec_push(&csp->tried, 0);
    else
        csp->failures++;
}

static EngineStatus take_plan(Csp *csp)
{
    for (int time = 0; time < csp->horizon; time++)
        vec_push(&csp->plan, network_domain(csp->network, time).at[csp->tried.at[time] - 1]);
    trace_note(csp->input.tracer, "csp: all %d steps have a value.", csp->horizon);
    return ENGINE_SOLVED;
}

static EngineStatus open_horizon(Csp *csp)
{
    const EngineInput *input = &csp->input;
    if (csp->horizon == LEVEL_NEVER) {
        csp->reason = g_strdup("the goals never appear together in the planning graph");
        return ENGINE_UNSOLVABLE;
    }
    int words = state_words(input->task);
    csp->states = g_renew(Word, csp->states, (gsize)words * ((gsize)csp->horizon + 1));
    bitset_copy(csp->states, input->task->init, words);
    is_worth_a_visit(csp, 0);
    csp->network =
        network_new(input->task, input->mutexes, csp->graph, csp->horizon, input->budget);
    if (!network_fix(csp->network, 0, csp->states))
        return ENGINE_SEARCHING;
    vec_push(&csp->tried, 0);
    trace_note(input->tracer, "csp: at horizon %d propagation leaves %" G_GINT64_FORMAT " values.",
               csp->horizon, network_size(csp->network, 0));
    return ENGINE_SEARCHING;
}

static EngineStatus close_horizon(Csp *csp)
{
    trace_note(csp->input.tracer,
               "csp: horizon %d has no solution (%" G_GINT64_FORMAT " choices so far).",
               csp->horizon, csp->choices);
    budget_report(csp->input.budget, "no plan within %d steps", csp->horizon);
    g_clear_pointer(&csp->network, network_free);
    csp->reason = threshold_verdict(&csp->threshold, &csp->input, csp->horizon++);
    return csp->reason ? ENGINE_UNSOLVABLE : ENGINE_SEARCHING;
}

static EngineStatus csp_step(void *engine)
{
    Csp *csp = engine;
    int time = csp->tried.count - 1;
    if (csp->input.budget->stopped)
        return ENGINE_SEARCHING;
    if (time < 0)
        return csp->network ? close_horizon(csp) : open_horizon(csp);
    if (time == csp->horizon)
        return take_plan(csp);
    Span domain = network_domain(csp->network, time);
    if (csp->tried.at[time] < domain.count)
        assign(csp, time, domain.at[csp->tried.at[time]++]);
    else
        csp->tried.count--;
    return ENGINE_SEARCHING;
}

static EngineResult csp_result(const void *engine)
{
    const Csp *csp = engine;
    return (EngineResult){span_of(&csp->plan), .reason = csp->reason, .nodes = csp->choices,
                          .dead_ends = csp->failures};
}

const EngineClass csp_engine = {"csp", csp_accepts, csp_new, csp_step, csp_result, csp_free};
