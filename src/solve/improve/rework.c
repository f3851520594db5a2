#include "solve/improve/rework.h"

#include "base/random.h"
#include "solve/improve/mend.h"
#include "solve/improve/precedence.h"

enum {
    MOST_KIN = 7,
    PLANS_PER_MOVE = 4,
    DETOUR = 2, /* How many usual steps dearer than the best plan the walk may get. */
    MOVES_PER_SHUFFLE = 16,
    IDLE_MOVES_PER_STEP = 20, /* With no better plan for so long, the search ends early. */
};

typedef struct {
    Timeline timeline;
    Mending mending;
    Precedence *precedence;
    guint64 *seed;
    OperatorVec steps;
    Merit merit, best_merit;
    IntVec *best;
    int idle_moves; /* Since the best plan was found. */
    gboolean cost_first, improved;
} Search;

static void remove_step(Search *search, int slot)
{
    if (slot >= 0 && search->timeline.slots.at[slot].action >= 0)
        timeline_edit(&search->timeline, slot, NO_OPERATOR);
}

static void remove_givers(Search *search, int slot, Span needs)
{
    FOR_EACH (literal, needs)
        if (random_below(search->seed, 2))
            remove_step(search, timeline_last_giver(&search->timeline, literal, slot));
}

static Span arguments_of(const Task *task, int index)
{
    const Action *action = &task->actions[index];
    return (Span){action->arguments, task->model->schemas.at[action->schema].scope.parameter_count};
}

/* Removes the nearest steps that share an object with the one that was in `slot`. */
static void remove_kin(Search *search, int slot, int action)
{
    Timeline *timeline = &search->timeline;
    Span arguments = arguments_of(timeline->task, action);
    if (!arguments.count)
        return;
    int object = arguments.at[random_below(search->seed, arguments.count)];
    int wanted = 2 + random_below(search->seed, MOST_KIN - 1);
    for (int i = 1; i < 2 * timeline->slots.count && timeline->undo.count < wanted; i++) {
        int other = slot + (i % 2 ? i + 1 : -i) / 2;
        if (other >= 0 && other < timeline->slots.count && timeline->slots.at[other].action >= 0 &&
            span_contains(arguments_of(timeline->task, timeline->slots.at[other].action), object))
            remove_step(search, other);
    }
    timeline->budget->work += timeline->words * 16;
}

static void damage(Search *search)
{
    Timeline *timeline = &search->timeline;
    int slot = 0;
    do
        slot = random_below(search->seed, timeline->slots.count);
    while (timeline->slots.at[slot].action < 0);
    Operator op = timeline->slots.at[slot];
    remove_step(search, slot);
    int kind = random_below(search->seed, 3);
    if (kind == 0)
        remove_givers(search, slot, op.needs);
    else if (kind == 1)
        remove_kin(search, slot, op.action);
    /* Left free, the repair mostly puts the same step back; but only so can a step move. */
    search->mending.mender.banned = random_below(search->seed, 4) ? op.action : -1;
}

/* `steps` must be the ones measured last. */
static void lay_shuffled(Search *search)
{
    precedence_shuffle(search->precedence, &search->steps, search->seed);
    timeline_lay(&search->timeline, &search->steps);
}

static Merit measure_timeline(Search *search)
{
    timeline_read(&search->timeline, &search->steps);
    return precedence_measure(search->precedence, &search->steps);
}

static void accept(Search *search, Merit merit)
{
    search->merit = merit;
    if (merit_is_better(merit, search->best_merit, search->cost_first)) {
        search->best_merit = merit;
        search->idle_moves = 0;
        search->improved = TRUE;
        operators_thaw(&search->steps, search->best);
    }
    lay_shuffled(search);
}

static void try_move(Search *search)
{
    damage(search);
    double ceiling = search->best_merit.cost + DETOUR * search->mending.mender.unit;
    search->mending.slack = search->cost_first ? 0 : ceiling - search->merit.cost;
    mending_start(&search->mending);
    for (int tries = 0; tries < PLANS_PER_MOVE && mending_next(&search->mending); tries++) {
        Merit merit = measure_timeline(search);
        /* A slightly more ordered plan may lead on to a cheaper one. */
        double leeway = random_below(search->seed, 1024) / 1024.0 / (merit.steps + 1);
        if (merit_loss(merit, search->merit, search->cost_first) <= leeway) {
            accept(search, merit);
            return;
        }
    }
    timeline_undo(&search->timeline, 0);
    timeline_settle(&search->timeline);
    if (random_below(search->seed, MOVES_PER_SHUFFLE) == 0)
        accept(search, measure_timeline(search));
}

gboolean rework_plan(const Task *task, IntVec *sequence, Rework rework, Budget *budget)
{
    /* A timeline grows with the square of the plan: don't lay one out for only a few moves. */
    if (4 * (gint64)sequence->count * sequence->count > rework.until - budget->work)
        return FALSE;
    g_auto(Arena) arena = {0};
    Search search = {.precedence = precedence_new(task, budget),
                     .best = sequence,
                     .cost_first = rework.cost_first};
    operators_freeze(task, span_of(sequence), &arena, &search.steps);
    search.merit = search.best_merit = precedence_measure(search.precedence, &search.steps);
    timeline_init(&search.timeline, task, budget);
    mending_init(&search.mending, &search.timeline, rework.usable,
                 search.merit.cost > 0 ? search.merit.cost / search.merit.steps : 1);
    search.seed = &search.mending.mender.seed;
    *search.seed = rework.seed;
    lay_shuffled(&search);
    while (search.merit.steps && budget->work < rework.until && budget_spend(budget, 20) &&
           search.idle_moves++ < IDLE_MOVES_PER_STEP * search.merit.steps)
        try_move(&search);
    mending_clear(&search.mending);
    timeline_clear(&search.timeline);
    precedence_free(search.precedence);
    vec_clear(&search.steps);
    return search.improved;
}
