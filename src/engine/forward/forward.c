/* The forward engine: which searches of the state space run, and with what share of the work. */
#include "engine/forward/lazy_search.h"
#include "engine/forward/state_space.h"
#include "engine/forward/width_search.h"
#include "engine/textbook_search.h"

#include <math.h>

#define MILLISECONDS(count) ((gint64)(count)*WORK_PER_MILLISECOND)

typedef struct {
    StateSpace states;
    SearchChoice choice;
    Portfolio *portfolio;
} Forward;

static const LazyRecipe lama = {
    .name = "LAMA search",
    .queues = {{BY_RELAXED_PLAN, FALSE},
               {BY_RELAXED_PLAN, TRUE},
               {BY_LANDMARKS, FALSE},
               {BY_LANDMARKS, TRUE}},
    .costs = COSTS_UNIT,
};

static const LazyRecipe novel = {
    .name = "lazy greedy search",
    .queues = {{BY_RELAXED_PLAN, FALSE},
               {BY_RELAXED_PLAN, TRUE},
               {BY_LANDMARKS, TRUE},
               {BY_NOVELTY, FALSE}},
    .costs = COSTS_WEIGHTED,
};

static const LazyRecipe ahead = {
    .name = "lookahead search",
    .queues = {{BY_RELAXED_PLAN, FALSE},
               {BY_RELAXED_PLAN, TRUE},
               {BY_LANDMARKS, TRUE},
               {BY_NOVELTY, FALSE}},
    .costs = COSTS_WEIGHTED,
    .looks_ahead = TRUE,
};

static const LazyRecipe weighted = {
    .name = "lazy weighted A* search",
    .queues = {{BY_RELAXED_PLAN, FALSE},
               {BY_RELAXED_PLAN, TRUE},
               {BY_LANDMARKS, FALSE},
               {BY_LANDMARKS, TRUE}},
    .costs = COSTS_REAL,
    .weight = 2,
};

static const Member agile_members[] = {
    {lazy_search_make, &ahead, .share = 1, .delay = MILLISECONDS(2)},
    {lazy_search_make, &novel, .share = 1},
    {width_search_make, NULL, .share = 0.7, .delay = MILLISECONDS(4)},
};

static const Member improving_members[] = {
    {lazy_search_make, &weighted, .share = 1},
};

static gboolean names_search(const HasseOptions *options)
{
    return options->search || options->heuristic || options->optimal;
}

static gboolean forward_accepts(const Task *task, const HasseOptions *options, GError **error)
{
    SearchChoice choice;
    return !names_search(options) || search_choose(task, options, &choice, error);
}

static Portfolio *choose_portfolio(Forward *forward)
{
    Space *space = &forward->states.space;
    const EngineInput *input = &space->input;
    if (names_search(input->options)) {
        search_choose(input->task, input->options, &forward->choice, NULL);
        return search_choice_is_lama(forward->choice)
                   ? portfolio_new(space, &(Member){lazy_search_make, &lama, .share = 1}, 1)
                   : textbook_portfolio_new(space, &forward->choice);
    }
    if (isfinite(input->cost_bound))
        return portfolio_new(space, improving_members, G_N_ELEMENTS(improving_members));
    return portfolio_new(space, agile_members, G_N_ELEMENTS(agile_members));
}

static void *forward_new(const EngineInput *input)
{
    Forward *forward = g_new0(Forward, 1);
    state_space_init(&forward->states, input);
    forward->portfolio = choose_portfolio(forward);
    return forward;
}

static EngineStatus forward_step(void *engine)
{
    return portfolio_step(((Forward *)engine)->portfolio);
}

static EngineResult forward_result(const void *engine)
{
    return portfolio_result(((const Forward *)engine)->portfolio);
}

static void forward_free(void *engine)
{
    Forward *forward = engine;
    portfolio_free(forward->portfolio);
    state_space_clear(&forward->states);
    g_free(forward);
}

const EngineClass forward_engine = {"forward",    forward_accepts, forward_new,
                                    forward_step, forward_result,  forward_free};
