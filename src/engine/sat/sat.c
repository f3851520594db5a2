/* Planning as satisfiability.
 *
 * Proving that a horizon is just too short is far harder than finding a plan at a generous one, and
 * nobody knows beforehand which is which. So a few lanes share the work, each with a solver of its
 * own. A lane lengthens its horizon when that is refuted, or when its patience runs out. One lane
 * asks for the goals one at a time, which is incomplete but reaches plans too long for any formula.
 * The textbook encoding has one lane that tries 0, 1, 2, ..., so its plans have the fewest steps of
 * time.
 */
#include "engine/engine.h"

#include "engine/sat/agenda.h"
#include "engine/threshold.h"

typedef struct {
    const char *name;
    double growth;
    double patience; /* Work on a horizon, as a multiple of what its formula cost; 0 for no end. */
    gboolean goal_by_goal;
} Policy;

static const Policy parallel_policies[] = {
    {"all goals", 1.5, 1.5, FALSE},
    {"goal by goal", 1.4, 3, TRUE},
};
static const Policy stepwise_policy = {"all goals", 1, 0, FALSE};

/* A lane that often moves on has met a hard task, where a longer horizon helps less and less. */
static const double PATIENCE_GROWTH = 1.25;

enum { MOST_BYTES = 1 << 30, LEAST_SLICE = WORK_PER_MILLISECOND };

typedef struct {
    const Policy *policy;
    Unrolling *unrolling; /* NULL once the lane has ended. */
    int horizon;          /* What the formula is growing to. */
    gboolean asked;
    double patience;
    gint64 work, formula_work, question_work;
} Lane;

typedef struct {
    EngineInput input;
    Encoding *encoding;
    VEC(Lane) lanes;
    GoalAgenda agenda;
    Threshold threshold;
    int refuted; /* No plan fits this horizon. */
    IntVec plan;
    char *reason;
    gint64 conflicts, questions;
} Sat;

static gboolean sat_accepts(G_GNUC_UNUSED const Task *task, const HasseOptions *options,
                            GError **error)
{
    if (!options->optimal)
        return encoding_kind(options, error) != NULL;
    g_set_error_literal(error, HASSE_ERROR, HASSE_ERROR_USAGE,
                        "the engine sat cannot prove a plan cheapest: use --engine forward");
    return FALSE;
}

static void add_lane(Sat *sat, const Policy *policy)
{
    const EngineInput *input = &sat->input;
    vec_push(&sat->lanes,
             (Lane){policy, unrolling_new(sat->encoding, !policy->goal_by_goal, input->budget),
                    .horizon = input->options->horizon, .patience = policy->patience});
    if (policy->goal_by_goal)
        goal_agenda_init(&sat->agenda, input->task, input->mutexes, input->budget);
}

static void *sat_new(const EngineInput *input)
{
    Sat *sat = g_new(Sat, 1);
    const EncodingKind *kind = encoding_kind(input->options, NULL);
    *sat = (Sat){*input, encoding_new(input->task, input->mutexes, kind, input->budget),
                 .refuted = -1};
    trace_note(input->tracer, "sat: the %s encoding has %d variables and %d clauses a time step.",
               kind->name, sat->encoding->step.variable_count - input->task->fact_count,
               sat->encoding->step.count);
    if (kind->any_order || input->options->horizon)
        add_lane(sat, &stepwise_policy);
    else
        for (gsize i = 0; i < G_N_ELEMENTS(parallel_policies); i++)
            if (!parallel_policies[i].goal_by_goal || input->task->goal.count > 1)
                add_lane(sat, &parallel_policies[i]);
    return sat;
}

static void end_lane(Sat *sat, Lane *lane)
{
    sat->conflicts += unrolling_conflicts(lane->unrolling);
    g_clear_pointer(&lane->unrolling, unrolling_free);
}

static void sat_free(void *engine)
{
    Sat *sat = engine;
    for (int i = 0; i < sat->lanes.count; i++)
        unrolling_free(sat->lanes.at[i].unrolling);
    vec_clear(&sat->lanes);
    goal_agenda_clear(&sat->agenda);
    encoding_free(sat->encoding);
    vec_clear(&sat->plan);
    g_free(sat->reason);
    g_free(sat);
}

/* Horizons */

static gboolean has_room(const Sat *sat, const Lane *lane)
{
    gsize bytes = 0;
    for (int i = 0; i < sat->lanes.count; i++)
        bytes += sat->lanes.at[i].unrolling ? unrolling_bytes(sat->lanes.at[i].unrolling) : 0;
    return !lane->policy->patience ||
           (bytes < MOST_BYTES && budget_fits(sat->input.budget, bytes / 2));
}

static void lengthen(const Sat *sat, Lane *lane)
{
    int horizon = MAX(lane->horizon, lane->policy->goal_by_goal ? 0 : sat->refuted);
    lane->horizon = MAX(horizon + 1, (int)(horizon * lane->policy->growth));
    lane->asked = FALSE;
}

static void extend(Sat *sat, Lane *lane)
{
    gint64 start = sat->input.budget->work;
    unrolling_extend(lane->unrolling);
    lane->formula_work += sat->input.budget->work - start;
}

static void ask(Sat *sat, Lane *lane)
{
    Question all_goals = {.all = sat->input.task->goal};
    unrolling_ask(lane->unrolling,
                  lane->policy->goal_by_goal ? goal_agenda_question(&sat->agenda) : all_goals);
    lane->asked = TRUE;
    lane->question_work = 0;
    sat->questions++;
}

/* Answers */

static EngineStatus take_leg(Sat *sat, Lane *lane)
{
    GoalAgenda *agenda = &sat->agenda;
    goal_agenda_advance(agenda, &sat->encoding->footprints, &sat->plan);
    trace_note(sat->input.tracer, "sat (%s): %d more actions at horizon %d settle %d of %d goals.",
               lane->policy->name, sat->plan.count, lane->horizon, agenda->settled.count,
               sat->input.task->goal.count);
    int_vec_assign(&sat->plan, span_of(&agenda->plan));
    lane->asked = FALSE;
    if (!agenda->next.count)
        return ENGINE_SOLVED;
    if (goal_agenda_is_stuck(agenda)) {
        trace_note(sat->input.tracer, "sat (%s): that is a dead end.", lane->policy->name);
        end_lane(sat, lane);
    }
    return ENGINE_SEARCHING;
}

static EngineStatus take_plan(Sat *sat, Lane *lane)
{
    const Task *task = sat->input.task;
    if (lane->policy->goal_by_goal && take_leg(sat, lane) == ENGINE_SEARCHING)
        return ENGINE_SEARCHING;
    footprints_trim(&sat->encoding->footprints, task->init, task->goal, &sat->plan,
                    sat->input.budget);
    trace_note(sat->input.tracer, "sat (%s): horizon %d is satisfiable, with a plan of %d actions.",
               lane->policy->name, lane->horizon, sat->plan.count);
    return ENGINE_SOLVED;
}

static EngineStatus take_refutation(Sat *sat, Lane *lane)
{
    const EngineInput *input = &sat->input;
    trace_note(input->tracer, "sat (%s): horizon %d is unsatisfiable.", lane->policy->name,
               lane->horizon);
    if (!lane->policy->goal_by_goal) {
        sat->refuted = MAX(sat->refuted, lane->horizon);
        budget_report(input->budget, "no plan within %d time steps", sat->refuted);
        sat->reason = threshold_verdict(&sat->threshold, input, sat->refuted);
    }
    if (sat->reason)
        return ENGINE_UNSOLVABLE;
    if (input->options->horizon) {
        sat->reason = g_strdup_printf("no plan fits a horizon of %d", lane->horizon);
        return ENGINE_GAVE_UP;
    }
    if (has_room(sat, lane))
        lengthen(sat, lane);
    else
        end_lane(sat, lane);
    return ENGINE_SEARCHING;
}

static void consider_moving_on(Sat *sat, Lane *lane)
{
    double patience = lane->patience * (double)lane->formula_work;
    if (!patience || (double)lane->question_work < patience || !has_room(sat, lane))
        return;
    trace_note(sat->input.tracer, "sat (%s): horizon %d is undecided; trying a longer one.",
               lane->policy->name, lane->horizon);
    lane->patience *= PATIENCE_GROWTH;
    lengthen(sat, lane);
}

/* Each call restarts the solver, so slices lengthen as the question resists. */
static EngineStatus solve(Sat *sat, Lane *lane)
{
    gint64 start = sat->input.budget->work;
    gint64 slice = LEAST_SLICE + lane->formula_work / 2 + lane->question_work / 2;
    Answer answer = unrolling_solve(lane->unrolling, slice, &sat->plan);
    lane->question_work += sat->input.budget->work - start;
    if (answer == ANSWER_YES)
        return take_plan(sat, lane);
    if (answer == ANSWER_NO)
        return take_refutation(sat, lane);
    consider_moving_on(sat, lane);
    return ENGINE_SEARCHING;
}

static EngineStatus advance(Sat *sat, Lane *lane)
{
    if (unrolling_horizon(lane->unrolling) < lane->horizon) {
        if (has_room(sat, lane)) {
            extend(sat, lane);
            return ENGINE_SEARCHING;
        }
        lane->horizon = unrolling_horizon(lane->unrolling);
    }
    if (!lane->asked)
        ask(sat, lane);
    return solve(sat, lane);
}

/* A leg that needs a far longer horizon than the whole plan is given is probably in a dead end. */
static gboolean may_run(const Sat *sat, const Lane *lane)
{
    const Lane *whole = &sat->lanes.at[0];
    return lane->unrolling && (!lane->policy->goal_by_goal || !whole->unrolling ||
                               lane->horizon <= 2 * whole->horizon + 8);
}

static Lane *next_lane(const Sat *sat)
{
    Lane *next = NULL;
    for (Lane *lane = sat->lanes.at; lane < sat->lanes.at + sat->lanes.count; lane++)
        if (may_run(sat, lane) && (!next || lane->work < next->work))
            next = lane;
    return next;
}

static EngineStatus sat_step(void *engine)
{
    Sat *sat = engine;
    Budget *budget = sat->input.budget;
    Lane *lane = next_lane(sat);
    if (!lane) {
        sat->reason = g_strdup_printf("no plan fits a horizon of %d, and the formula for a longer "
                                      "one is too large",
                                      sat->refuted);
        return ENGINE_GAVE_UP;
    }
    gint64 start = budget->work;
    EngineStatus status = budget->stopped ? ENGINE_SEARCHING : advance(sat, lane);
    lane->work += budget->work - start + 1;
    return budget->stopped ? ENGINE_SEARCHING : status;
}

static EngineResult sat_result(const void *engine)
{
    const Sat *sat = engine;
    EngineResult result = {span_of(&sat->plan), NULL, sat->reason,
                           sat->questions,      0,    sat->conflicts};
    for (int i = 0; i < sat->lanes.count; i++)
        if (sat->lanes.at[i].unrolling)
            result.dead_ends += unrolling_conflicts(sat->lanes.at[i].unrolling);
    return result;
}

const EngineClass sat_engine = {"sat", sat_accepts, sat_new, sat_step, sat_result, sat_free};
