/* The forward engine: which searches of the state space run, and with what share of the work. */
#include "engine/forward/forward_space.h"
#include "engine/forward/lazy_search.h"
#include "engine/forward/width_search.h"
#include "engine/textbook_search.h"

#include <math.h>

typedef struct {
    ForwardSpace states;
    SearchChoice choice;
    Portfolio *portfolio;
} Forward;

static const LazyRecipe lama = {"LAMA search", COSTS_UNIT, GUIDES_LANDMARKS, .boost = 1000};
static const LazyRecipe greedy = {"lazy greedy search", COSTS_WEIGHTED,
                                  GUIDES_LANDMARKS_AND_NOVELTY, .boost = 200};
static const LazyRecipe ahead = {"lookahead search", COSTS_WEIGHTED, GUIDES_LANDMARKS_AND_NOVELTY,
                                 .boost = 200, .looks_ahead = TRUE};
static const LazyRecipe hasty = {"restarting greedy search", COSTS_WEIGHTED, GUIDES_NONE,
                                 .boost = 10000};
static const WidthRecipe broad = {"width search by goals", .zeal = 0};
static const WidthRecipe deep = {"width search by landmarks", .counts_landmarks = TRUE, .zeal = 2};

/* Lazy greedy search makes the best plans, so it has the small tasks to itself. */
static const Member agile_members[] = {
    {lazy_search_make, &greedy, 0.5, 0, 0},
    {lazy_search_make, &ahead, 1, MILLISECONDS(5), MILLISECONDS(150)},
    {width_search_make, &broad, 0.35, MILLISECONDS(10), MILLISECONDS(2000)},
    {width_search_make, &deep, 0.35, MILLISECONDS(20), MILLISECONDS(2000)},
    {lazy_search_make, &hasty, 0.25, MILLISECONDS(60), MILLISECONDS(3)},
};

static const LazyRecipe weighted[] = {
    {"weighted A* search (5)", COSTS_WEIGHTED, GUIDES_LANDMARKS, .boost = 200, .weight = 5},
    {"weighted A* search (2)", COSTS_REAL, GUIDES_LANDMARKS, .boost = 200, .weight = 2},
    {"weighted A* search (1)", COSTS_REAL, GUIDES_NONE, .boost = 200, .weight = 1},
};

static const Member improving_members[] = {
    {lazy_search_make, &greedy, 1, 0, MILLISECONDS(20)},
    {lazy_search_make, &weighted[0], 1, 0, 0},
    {lazy_search_make, &weighted[1], 1, 0, 0},
    {lazy_search_make, &weighted[2], 1, 0, 0},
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
    forward_space_init(&forward->states, input);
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
    forward_space_clear(&forward->states);
    g_free(forward);
}

const EngineClass forward_engine = {"forward",    forward_accepts, forward_new,
                                    forward_step, forward_result,  forward_free};
