/* GraphPlan: expand the planning graph until the goals appear without mutexes, try to extract a
 * plan, and on failure expand again. The plan has the fewest levels.
 *
 * There is no plan once the graph has levelled off and the no-goods have too. If all the no-goods
 * of one such level hold at the next, the same proofs carry them to every later level.
 */
#include "engine/graphplan/extraction.h"

#include "plan/wording.h"

typedef struct {
    EngineInput input;
    PlanningGraph *graph;
    Nogoods nogoods;
    Extraction *extraction;
    int level;
    gboolean levelled_off, extracting;
    IntVec plan;
    char *reason;
    gint64 choices;
} GraphPlan;

static gboolean graphplan_accepts(const Task *task, const HasseOptions *options, GError **error)
{
    if (options->optimal) {
        g_set_error_literal(error, HASSE_ERROR, HASSE_ERROR_USAGE,
                            "the engine graphplan finds the fewest levels, not the cheapest plan: "
                            "use --engine forward with --optimal");
        return FALSE;
    }
    if (!task->has_conditional_effects && task->fact_count == task->base_fact_count)
        return TRUE;
    g_set_error(error, HASSE_ERROR, HASSE_ERROR_UNSUPPORTED,
                "the engine graphplan cannot handle %s: use --engine auto, pop or forward",
                task->has_conditional_effects ? "conditional effects"
                                              : "derived predicates or disjunctive conditions");
    return FALSE;
}

static void *graphplan_new(const EngineInput *input)
{
    GraphPlan *engine = g_new0(GraphPlan, 1);
    GraphSettings settings = {.actions = mutexes_usable_actions(input->mutexes),
                              .work_limit = G_MAXINT64};
    engine->input = *input;
    engine->graph = planning_graph_new(input->task, settings, input->budget);
    engine->extraction = extraction_new(input, engine->graph, &engine->nogoods);
    return engine;
}

static void graphplan_free(void *data)
{
    GraphPlan *engine = data;
    extraction_free(engine->extraction);
    nogoods_clear(&engine->nogoods);
    planning_graph_free(engine->graph);
    vec_clear(&engine->plan);
    g_free(engine->reason);
    g_free(engine);
}

/* Why the goals are not ready at the present level, or NULL if they are. */
static char *find_obstacle(const GraphPlan *engine)
{
    const Task *task = engine->input.task;
    for (int gap = 0;
         gap < task->goal.count && budget_spend(engine->input.budget, task->goal.count); gap++)
        for (int i = 0; i + gap < task->goal.count; i++) {
            Literal a = task->goal.at[i], b = task->goal.at[i + gap];
            if (planning_graph_pair_level(engine->graph, a, b) <= engine->level)
                continue;
            g_autofree char *first = describe_literal(task, a);
            g_autofree char *second = describe_literal(task, b);
            return gap ? g_strdup_printf("the goals %s and %s are mutex", first, second)
                       : g_strdup_printf("the goal %s is absent", first);
        }
    return NULL;
}

static void expand(GraphPlan *engine)
{
    engine->level++;
    budget_report(engine->input.budget, "no plan within %d levels", engine->level - 1);
    if (engine->levelled_off || planning_graph_expand(engine->graph))
        return;
    engine->levelled_off = TRUE;
    trace_note(engine->input.tracer, "graphplan: the graph has levelled off: S%d repeats S%d.",
               engine->level, engine->level - 1);
}

static EngineStatus take_plan(GraphPlan *engine)
{
    trace_note(engine->input.tracer, "graphplan: extracted a plan from S%d.", engine->level);
    for (int level = 0; level < engine->level; level++) {
        int first = engine->plan.count;
        extraction_list_actions(engine->extraction, level, &engine->plan);
        for (int i = first; engine->input.tracer && i < engine->plan.count; i++) {
            g_autofree char *name = describe_action(engine->input.task, engine->plan.at[i]);
            trace_note(engine->input.tracer, "graphplan: A%d has %s.", level, name);
        }
    }
    return ENGINE_SOLVED;
}

/* The level at which the no-goods have levelled off, or -1. */
static int find_repeating_nogoods(GraphPlan *engine)
{
    g_autofree Word *scratch = bitset_new(2 * engine->input.task->fact_count);
    int first = planning_graph_last_level(engine->graph) - 1;
    for (int level = first; engine->levelled_off && level < engine->level; level++)
        if (nogoods_level_off(&engine->nogoods, level, scratch, engine->input.budget))
            return level;
    return -1;
}

static EngineStatus take_failure(GraphPlan *engine)
{
    trace_note(engine->input.tracer,
               "graphplan: no plan can be extracted from S%d (%" G_GINT64_FORMAT
               " no-goods so far).",
               engine->level, engine->nogoods.learnt);
    int level = find_repeating_nogoods(engine);
    if (level < 0) {
        expand(engine);
        return ENGINE_SEARCHING;
    }
    engine->reason = g_strdup_printf("the planning graph and its no-goods have both levelled off "
                                     "by S%d, and the goals cannot be reached together",
                                     level + 1);
    return ENGINE_UNSOLVABLE;
}

static EngineStatus take_status(GraphPlan *engine, ExtractionStatus status)
{
    engine->extracting = status == EXTRACTING;
    if (engine->extracting)
        return ENGINE_SEARCHING;
    return status == EXTRACTED ? take_plan(engine) : take_failure(engine);
}

static EngineStatus begin_level(GraphPlan *engine)
{
    g_autofree char *obstacle = find_obstacle(engine);
    if (engine->input.budget->stopped)
        return ENGINE_SEARCHING;
    trace_note(engine->input.tracer, "graphplan: at S%d %s.", engine->level,
               obstacle ? obstacle : "the goals are all present and none are mutex");
    if (!obstacle)
        return take_status(
            engine, extraction_start(engine->extraction, engine->input.task->goal, engine->level));
    if (engine->levelled_off) {
        engine->reason = g_strdup_printf("%s when the planning graph levels off", obstacle);
        return ENGINE_UNSOLVABLE;
    }
    expand(engine);
    return ENGINE_SEARCHING;
}

static EngineStatus graphplan_step(void *data)
{
    enum { CHOICES_PER_STEP = 256 };
    GraphPlan *engine = data;
    if (!engine->extracting)
        return begin_level(engine);
    ExtractionStatus status = EXTRACTING;
    for (int i = 0; i < CHOICES_PER_STEP && status == EXTRACTING; i++, engine->choices++)
        status = budget_spend(engine->input.budget, 1) ? extraction_advance(engine->extraction)
                                                       : EXTRACTING;
    return take_status(engine, status);
}

static EngineResult graphplan_result(const void *data)
{
    const GraphPlan *engine = data;
    return (EngineResult){span_of(&engine->plan), .reason = engine->reason,
                          .nodes = engine->choices, .dead_ends = engine->nogoods.learnt};
}

const EngineClass graphplan_engine = {"graphplan",    graphplan_accepts, graphplan_new,
                                      graphplan_step, graphplan_result,  graphplan_free};
