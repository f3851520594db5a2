#include "engine/pop/local.h"

#include "base/random.h"
#include "engine/pop/confront.h"
#include "engine/pop/sketch_trace.h"

/* The first two grow with Luby's sequence from one start to the next. */
enum {
    PATIENCE = 64,    /* Steps without progress that make a setback. */
    PERSISTENCE = 20, /* Setbacks without a record that make the search start again. */
    BLAME = 2,        /* In steps. */
    CHAIN_DOUBT = 5,  /* One loop in so many is blamed on the chain too. */
    PREPARATION = 50, /* The chance, in percent, that a setback leads to a preparation. */
    MAX_PREPARATION = 12,
    MAX_NOISE = 20,
    MAX_CAUTION = 9,
};

enum { UNMEASURED = G_MAXINT };

/* Avoiding threats takes detours, so the search does so only after a setback. */
static const Temper first_temper = {.caution = 0,
                                    .goal_order = 1,
                                    .thrifty = TRUE,
                                    .generous = TRUE,
                                    .confronts = TRUE,
                                    .errands = ERRANDS_SAFE};

struct Local {
    Sketch sketch;
    Outlook outlook;
    Means means;
    Tracer *tracer;
    EngineResult *result;

    IntVec distances; /* To the goal, by length of the front. */
    int nearest;      /* The least distance since the latest setback. */
    int idle;         /* Steps since then. */
    int record;       /* The least distance since the latest start. */
    int setbacks;     /* Since then. */
    int to_prepare;   /* A goal to work towards at the next refresh, or -1. */
    int luby, starts; /* Knuth's pair for Luby's sequence: 1, 1, 2, 1, 1, 2, 4, ... */
};

Local *local_new(Estimates *estimates, Tracer *tracer, EngineResult *result)
{
    Local *search = g_new(Local, 1);
    *search = (Local){.tracer = tracer,
                      .result = result,
                      .nearest = UNMEASURED,
                      .record = UNMEASURED,
                      .to_prepare = -1,
                      .luby = 1,
                      .starts = 1};
    sketch_init(&search->sketch, estimates);
    outlook_init(&search->outlook, &search->sketch);
    means_init(&search->means, &search->outlook);
    search->means.temper = first_temper;
    return search;
}

void local_free(Local *search)
{
    if (!search)
        return;
    means_clear(&search->means);
    outlook_clear(&search->outlook);
    sketch_clear(&search->sketch);
    vec_clear(&search->distances);
    g_free(search);
}

static int draw(Local *search, int bound)
{
    return random_below(&search->means.seed, bound);
}

static void draw_temper(Local *search)
{
    Temper *temper = &search->means.temper;
    temper->noise = draw(search, MAX_NOISE);
    temper->caution = 1 + draw(search, MAX_CAUTION);
    temper->goal_order = draw(search, 3) - 1;
    temper->thrifty = draw(search, 2);
    temper->generous = draw(search, 2);
    temper->confronts = draw(search, 4) > 0;
    temper->errands = (Errands)draw(search, ERRANDS_COUNT);
}

static void withdraw_front(Local *search, int length, const char *why)
{
    sketch_trace_withdrawal(search->tracer, &search->sketch, length, why);
    sketch_cut_front(&search->sketch, length);
    search->distances.count = MIN(search->distances.count, length + 1);
}

/* Blames one of the front's steps after the first `length`. */
static void blame_region(Local *search, int length)
{
    const IntVec *ways = &search->sketch.ways;
    if (ways->count > length)
        search->means.blame[ways->at[length + draw(search, ways->count - length)]] += BLAME;
}

static void withdraw_aim(Local *search, int depth, const char *why)
{
    sketch_trace_aim(search->tracer, &search->sketch, search->sketch.chain.at[depth].way, why);
    sketch_cut_chain(&search->sketch, depth);
}

/* Blames one aim, and withdraws it with those that serve it. */
static void blame_chain(Local *search)
{
    if (!search->sketch.chain.count)
        return;
    int depth = draw(search, search->sketch.chain.count);
    search->means.blame[search->sketch.chain.at[depth].way] += BLAME;
    withdraw_aim(search, depth, "is withdrawn, as it may be to blame");
}

/* What the search has learnt of urgent goals stays. */
static void start_again(Local *search)
{
    int ways = search->sketch.estimates->relaxed->operators.count;
    withdraw_front(search, 0, "Setbacks keep coming, so the search starts again");
    memset(search->means.blame, 0, sizeof(int) * (gsize)ways);
    budget_spend(search->sketch.estimates->budget, ways / 16);
    search->nearest = search->record = UNMEASURED;
    search->setbacks = 0;
    gboolean ends_run = (search->starts & -search->starts) == search->luby;
    search->starts += ends_run;
    search->luby = ends_run ? 1 : 2 * search->luby;
}

/* The length at which the front was nearest to the goal, or less the more setbacks there were. */
static int choose_retreat(Local *search)
{
    const int *distances = search->distances.at;
    int length = 0, reach = 1;
    for (int i = 0; i < search->distances.count; i++)
        length = distances[i] <= distances[length] ? i : length;
    while (reach < 2 * search->setbacks && draw(search, 2))
        reach *= 2;
    length -= draw(search, reach);
    while (length > 0 && distances[length] == UNMEASURED)
        length--;
    return MAX(length, 0);
}

/* `goal` is the one to prepare for. */
static void set_back(Local *search, int goal, const char *why)
{
    search->result->dead_ends++;
    if (search->sketch.chain.count)
        search->means.urgency[search->sketch.chain.at[0].need]++;
    if (++search->setbacks > PERSISTENCE * search->luby) {
        start_again(search);
    } else {
        int length = choose_retreat(search);
        blame_chain(search);
        blame_region(search, length);
        withdraw_front(search, length, why);
        search->nearest = search->distances.at[length];
    }
    sketch_cut_chain(&search->sketch, 0);
    search->idle = 0;
    search->to_prepare = search->setbacks > 2 && draw(search, 100) < PREPARATION ? goal : -1;
    draw_temper(search);
}

/* Withdraws the first aim that fresh costs speak against. */
static void review_chain(Local *search)
{
    Sketch *sketch = &search->sketch;
    if (sketch_cost(sketch, sketch_needs(sketch, sketch->anchored)) == UNREACHED)
        withdraw_aim(search, sketch->anchored - 1, "is withdrawn, as it is out of reach");
    for (int depth = sketch->anchored; depth < sketch->chain.count; depth++) {
        Aim aim = sketch->chain.at[depth];
        if (sketch_gives(sketch, aim.need))
            withdraw_aim(search, depth, "is withdrawn, as the front now gives what it was for");
        else if (sketch_regret(sketch, aim.need, aim.way) > aim.regret)
            withdraw_aim(search, depth, "is withdrawn, as another way has become cheaper");
    }
}

static void note_progress(Local *search, int distance)
{
    vec_last(&search->distances) = distance;
    search->idle = distance < search->nearest ? 0 : search->idle;
    search->nearest = MIN(search->nearest, distance);
    search->setbacks = distance < search->record ? 0 : search->setbacks;
    search->record = MIN(search->record, distance);
}

/* A random goal, of those that are out of reach if there are any. These become more urgent. */
static int draw_lost_goal(Local *search)
{
    Span goals = sketch_needs(&search->sketch, 0);
    int lost = goals.at[draw(search, goals.count)], count = 0;
    FOR_EACH (goal, goals)
        if (search->sketch.costs[goal] == UNREACHED) {
            search->means.urgency[goal]++;
            lost = draw(search, ++count) ? lost : goal;
        }
    return lost;
}

/* Some needs can be met only before the step that makes them necessary, as when a goal that holds
 * now will have to be restored. So this anchors a random chain from `goal` to a need that the front
 * does not give, whether or not it gives the goal. */
static void prepare(Local *search, int goal)
{
    Sketch *sketch = &search->sketch;
    for (int need = goal; need >= 0 && sketch->chain.count < MAX_PREPARATION;) {
        int way = means_draw_way(&search->means, need);
        if (way < 0)
            break;
        vec_push(&sketch->chain, (Aim){need, way, 0});
        if (need != goal && !sketch_gives(sketch, need))
            sketch->anchored = sketch->chain.count;
        need = sketch->anchored && draw(search, 2) ? -1 : means_draw_need(&search->means);
    }
    sketch_cut_chain(sketch, sketch->anchored);
    for (int depth = 0; depth < sketch->chain.count; depth++)
        sketch_trace_aim(search->tracer, sketch, sketch->chain.at[depth].way,
                         "is added, to prepare early for a goal");
}

static void refresh(Local *search)
{
    Sketch *sketch = &search->sketch;
    search->result->nodes++;
    sketch_refresh(sketch);
    while (search->distances.count <= sketch->front.count)
        vec_push(&search->distances, UNMEASURED);
    int distance = outlook_update(&search->outlook);
    if (distance == UNREACHED) {
        set_back(search, draw_lost_goal(search), "Dead end: a goal is out of reach");
        return;
    }
    note_progress(search, distance);
    review_chain(search);
    if (search->to_prepare >= 0)
        prepare(search, search->to_prepare);
    search->to_prepare = -1;
}

/* Steps that lead back to a state that the front has been in achieve nothing. */
static void drop_loop(Local *search)
{
    int length = sketch_find_loop(&search->sketch);
    if (length < 0)
        return;
    blame_region(search, length);
    withdraw_front(search, length, "The latest steps undo one another");
    if (!draw(search, CHAIN_DOUBT))
        blame_chain(search);
}

static void join_front(Local *search, int way, const char *how)
{
    sketch_trace_aim(search->tracer, &search->sketch, way, how);
    sketch_extend(&search->sketch, way);
    search->result->repairs += sketch_way(&search->sketch, way)->preconditions.count;
    drop_loop(search);
}

/* The front gives all the needs of the earliest step. */
static void advance(Local *search)
{
    Sketch *sketch = &search->sketch;
    int way = vec_last(&sketch->chain).way, action = sketch_way(sketch, way)->action;
    int errand = action < 0
                     ? -1
                     : outlook_take_errand(&search->outlook, search->means.temper.errands, action);
    if (errand >= 0) {
        join_front(search, errand, "joins the front for another goal, before it is cut off");
        return;
    }
    sketch_cut_chain(sketch, sketch->chain.count - 1);
    if (action >= 0) {
        search->idle++;
        join_front(search, way, "joins the front, which gives all that it needs");
    }
}

static void add_aim(Local *search, int need, int way)
{
    Sketch *sketch = &search->sketch;
    int place = means_place(&search->means, need, way);
    search->result->repairs++;
    /* Rules that seem to cost nothing and still do not give the need must not go on for ever. */
    search->idle += !sketch->costs[need];
    vec_push(&sketch->chain, (Aim){need, way, sketch_regret(sketch, need, way)});
    if (place < sketch->front.count) {
        withdraw_front(search, place, "The new step has to come earlier");
        sketch->anchored = sketch->chain.count;
        search->idle++;
    }
}

static void give_up_need(Local *search)
{
    Sketch *sketch = &search->sketch;
    if (!sketch->chain.count) {
        set_back(search, draw_lost_goal(search), "Dead end: no step can give a goal");
        return;
    }
    search->result->dead_ends++;
    search->idle++;
    search->means.blame[vec_last(&sketch->chain).way]++;
    withdraw_aim(search, sketch->chain.count - 1, "is withdrawn");
}

static void repair_earliest_flaw(Local *search)
{
    Shortlist needs = {0};
    Shortlist ways = {0};
    const char *why = means_rank_needs(&search->means, &needs);
    RepairChoice choice = {0};
    do {
        shortlist_promote(&needs, choice.flaw);
        means_rank_ways(&search->means, needs.values[0], &ways);
        choice = sketch_trace_repair(search->tracer, &search->sketch, &needs, why, &ways);
        why = "you chose it";
    } while (choice.flaw);
    if (ways.count)
        add_aim(search, needs.values[0], ways.values[choice.resolver]);
    else
        give_up_need(search);
}

/* FALSE if the earliest step has no harmful effect, or nothing can be done about it. */
static gboolean confront(Local *search)
{
    Sketch *sketch = &search->sketch;
    int effect = search->means.temper.confronts ? confront_find_effect(sketch) : -1;
    if (effect < 0)
        return FALSE;
    if (!sketch->is_fresh) {
        refresh(search);
        return TRUE;
    }
    Shortlist ways = {0};
    int need = confront_find_need(sketch, effect);
    if (need >= 0)
        means_rank_ways(&search->means, need, &ways);
    if (!ways.count)
        return FALSE;
    sketch_trace_aim(search->tracer, sketch, ways.values[0],
                     "is added, to keep a harmful effect of the earliest step from firing");
    search->idle++;
    add_aim(search, need, ways.values[0]);
    return TRUE;
}

gboolean local_step(Local *search)
{
    Sketch *sketch = &search->sketch;
    gboolean is_served = sketch_gives_all(sketch, sketch_needs(sketch, sketch->chain.count));
    budget_spend(sketch->estimates->budget, 10);
    if (is_served && !sketch->chain.count)
        return TRUE;
    if (sketch->is_fresh && search->idle > PATIENCE * search->luby)
        set_back(search, draw_lost_goal(search), "Repairs bring the goal no nearer");
    else if (!is_served && sketch->is_fresh)
        repair_earliest_flaw(search);
    else if (!is_served)
        refresh(search);
    else if (!confront(search))
        advance(search);
    return FALSE;
}

Span local_sequence(const Local *search)
{
    return span_of(&search->sketch.front);
}
