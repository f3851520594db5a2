#include "solve/race.h"

#include <stdatomic.h>

/* The clock ticks evenly at first, then by a fixed fraction, so that long runs switch seldom. */
enum { LEAST_TICK = WORK_PER_MILLISECOND, TICK_FRACTION = 16 };

typedef struct {
    Entrant entrant;
    EngineInput input;
    Budget budget;
    void *engine;
    EngineStatus status;
    gint64 clock;     /* The end of its next slice, or of the slice that gave its verdict. */
    gint64 last_step; /* Its work when its latest step began. */
    gint64 microseconds;
    gboolean busy;
} Lane;

struct Race {
    Lane *lanes;
    int count;
    Budget *budget;
    int threads;
    gint64 until;
    GMutex lock;            /* Guards each lane's `clock` and `busy`, and changes to `leader`. */
    _Atomic(Lane *) leader; /* The lane with the earliest verdict so far. */
};

Race *race_new(const EngineInput *input, const Entrant *entrants, int count)
{
    Race *race = g_new0(Race, 1);
    race->lanes = g_new0(Lane, (gsize)count);
    race->count = count;
    race->budget = input->budget;
    /* A trace must come in the order of the slices. */
    race->threads = input->tracer ? 1 : CLAMP(input->options->threads, 1, count);
    g_mutex_init(&race->lock);
    for (int i = 0; i < count; i++) {
        Lane *lane = &race->lanes[i];
        *lane = (Lane){entrants[i], *input, budget_start(input->budget->limits), .clock = 0};
        lane->input.budget = &lane->budget;
    }
    return race;
}

void race_free(Race *race)
{
    for (int i = 0; i < race->count; i++)
        if (race->lanes[i].engine)
            race->lanes[i].entrant.engine->free(race->lanes[i].engine);
    g_mutex_clear(&race->lock);
    g_free(race->lanes);
    g_free(race);
}

static gboolean comes_before(const Lane *lane, const Lane *other)
{
    return !other || lane->clock < other->clock || (lane->clock == other->clock && lane < other);
}

static gboolean has_verdict(const Lane *lane)
{
    return lane->status == ENGINE_SOLVED || lane->status == ENGINE_UNSOLVABLE;
}

static gint64 allowance(const Entrant *entrant, gint64 clock)
{
    return entrant->head_start + (gint64)(entrant->share * (double)clock);
}

/* Until its work reaches `end`, or it is behind the leader of `race`, unless that is NULL. */
static void run_lane(Lane *lane, gint64 end, Race *race)
{
    const EngineClass *class = lane->entrant.engine;
    gint64 start = g_get_monotonic_time();
    if (!lane->engine && end > 0)
        lane->engine = class->new (&lane->input);
    while (lane->status == ENGINE_SEARCHING && lane->budget.work < end &&
           (!race || comes_before(lane, atomic_load(&race->leader)))) {
        lane->last_step = lane->budget.work;
        if (!budget_spend(&lane->budget, 1))
            break;
        lane->status = class->step(lane->engine);
    }
    lane->microseconds += g_get_monotonic_time() - start;
}

static gboolean wants_slice(Race *race, const Lane *lane)
{
    return lane->status == ENGINE_SEARCHING && !lane->budget.stopped &&
           lane->clock <= race->until && comes_before(lane, atomic_load(&race->leader));
}

static Lane *next_lane(Race *race)
{
    Lane *next = NULL;
    for (Lane *lane = race->lanes; lane < race->lanes + race->count; lane++)
        if (!lane->busy && wants_slice(race, lane) && comes_before(lane, next))
            next = lane;
    return next;
}

static void end_slice(Race *race, Lane *lane)
{
    if (!has_verdict(lane))
        lane->clock += MAX(LEAST_TICK, lane->clock / TICK_FRACTION);
    else if (comes_before(lane, atomic_load(&race->leader)))
        atomic_store(&race->leader, lane);
    lane->busy = FALSE;
}

/* A worker that finds no lane may leave: each busy lane's own worker will go on with it. */
static gpointer work(gpointer data)
{
    Race *race = data;
    g_mutex_lock(&race->lock);
    for (Lane *lane = next_lane(race); lane; lane = next_lane(race)) {
        lane->busy = TRUE;
        g_mutex_unlock(&race->lock);
        run_lane(lane, allowance(&lane->entrant, lane->clock), race);
        g_mutex_lock(&race->lock);
        end_slice(race, lane);
    }
    g_mutex_unlock(&race->lock);
    return NULL;
}

static void run_workers(Race *race)
{
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (int i = 1; i < race->threads; i++)
        g_ptr_array_add(threads, g_thread_try_new("engine", work, race, NULL));
    work(race);
    for (guint i = 0; i < threads->len; i++)
        if (threads->pdata[i])
            g_thread_join(threads->pdata[i]);
}

static Outcome outcome_of(const Lane *lane)
{
    const EngineClass *class = lane->entrant.engine;
    return (Outcome){lane->status, class->name, class->result(lane->engine), lane->budget.work};
}

Outcome race_run(Race *race, gint64 until)
{
    race->until = until;
    run_workers(race);
    const Lane *leader = atomic_load(&race->leader);
    if (leader)
        return outcome_of(leader);
    budget_poll(race->budget);
    for (int i = 0; i < race->count; i++)
        if (race->lanes[i].status != ENGINE_GAVE_UP)
            return (Outcome){.status = ENGINE_SEARCHING};
    return outcome_of(&race->lanes[0]);
}

Outcome race_second_opinion(Race *race, gint64 work)
{
    const Lane *leader = atomic_load(&race->leader);
    for (Lane *lane = race->lanes; lane < race->lanes + race->count; lane++) {
        if (lane == leader || !lane->entrant.is_consulted)
            continue;
        gint64 end = allowance(&lane->entrant, leader->clock) + work;
        run_lane(lane, end, NULL);
        /* A thread may have taken it further than that. */
        if (has_verdict(lane) && lane->last_step < end)
            return outcome_of(lane);
        break;
    }
    return (Outcome){.status = ENGINE_SEARCHING};
}

void race_add_phases(const Race *race, HasseResult *result)
{
    for (const Lane *lane = race->lanes; lane < race->lanes + race->count; lane++) {
        if (!lane->engine)
            continue;
        EngineResult counts = lane->entrant.engine->result(lane->engine);
        Phase *phase = result_end_phase(result, lane->entrant.engine->name);
        phase->seconds = (double)lane->microseconds / G_USEC_PER_SEC;
        phase->nodes = counts.nodes;
        phase->repairs = counts.repairs;
        phase->dead_ends = counts.dead_ends;
    }
}
