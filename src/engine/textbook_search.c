/* Each textbook search ranks a node by a weighted sum of its cost and its estimate. Enforced
 * hill-climbing is breadth-first search that commits to the first better node that it meets. */
#include "engine/textbook_search.h"

#include <math.h>

typedef enum { OPTIMAL_NEVER, OPTIMAL_WITH_UNIT_COSTS, OPTIMAL_IF_ADMISSIBLE } Optimality;

struct SearchKind {
    const char *name;
    const char *title;
    const char *heuristic; /* Its default; NULL if it takes none. */
    double cost_weight, estimate_weight;
    CostModel costs;
    Optimality optimality;
};

enum { BREADTH_FIRST, UNIFORM_COST, ASTAR, WEIGHTED_ASTAR, GREEDY, HILL_CLIMBING, LAMA };

static const SearchKind search_kinds[] = {
    [BREADTH_FIRST] = {"breadth-first", "breadth-first search", NULL, 0, 0, COSTS_UNIT,
                       OPTIMAL_WITH_UNIT_COSTS},
    [UNIFORM_COST] = {"uniform-cost", "uniform-cost search", NULL, 1, 0, COSTS_REAL,
                      OPTIMAL_IF_ADMISSIBLE},
    [ASTAR] = {"astar", "A* search", "lm-cut", 1, 1, COSTS_REAL, OPTIMAL_IF_ADMISSIBLE},
    [WEIGHTED_ASTAR] = {"weighted-astar", "weighted A* search", "ff", 1, 2, COSTS_REAL,
                        OPTIMAL_NEVER},
    [GREEDY] = {"greedy", "greedy search", "ff", 0, 1, COSTS_WEIGHTED, OPTIMAL_NEVER},
    [HILL_CLIMBING] = {"enforced-hill-climbing", "enforced hill-climbing", "ff", 0, 0, COSTS_UNIT,
                       OPTIMAL_NEVER},
    [LAMA] = {"lama", NULL, NULL, 0, 0, COSTS_UNIT, OPTIMAL_NEVER},
};

static const SearchKind *choose_kind(const HasseOptions *options, GError **error)
{
    if (options->search)
        return OPTIONS_CHOOSE("search", options->search, search_kinds, error);
    const HeuristicClass *heuristic = heuristic_choose(options->heuristic, error);
    if (!heuristic)
        return NULL;
    return &search_kinds[options->optimal || heuristic->admissible ? ASTAR : GREEDY];
}

static gboolean check_optimal(const Task *task, SearchChoice choice, GError **error)
{
    Optimality optimality = choice.kind->optimality;
    if (optimality == OPTIMAL_NEVER)
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE,
                    "--search %s cannot prove a plan cheapest: with --optimal use astar",
                    choice.kind->name);
    else if (optimality == OPTIMAL_WITH_UNIT_COSTS && !task->has_unit_costs)
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE,
                    "--search %s finds the fewest steps, but this task has action costs: with "
                    "--optimal use astar or uniform-cost",
                    choice.kind->name);
    else if (!choice.heuristic->admissible)
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE,
                    "--heuristic %s may overestimate, so it cannot prove a plan cheapest: with "
                    "--optimal use lm-cut",
                    choice.heuristic->name);
    else
        return TRUE;
    return FALSE;
}

gboolean search_choose(const Task *task, const HasseOptions *options, SearchChoice *choice,
                       GError **error)
{
    const SearchKind *kind = choice->kind = choose_kind(options, error);
    if (!kind)
        return FALSE;
    if (options->heuristic && !kind->heuristic) {
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE,
                    "--search %s takes no --heuristic: astar and greedy do", kind->name);
        return FALSE;
    }
    const char *name = options->heuristic ? options->heuristic : kind->heuristic;
    choice->heuristic = heuristic_choose(name ? name : "blind", error);
    return choice->heuristic && (!options->optimal || check_optimal(task, *choice, error));
}

gboolean search_choice_is_lama(SearchChoice choice)
{
    return choice.kind == &search_kinds[LAMA];
}

typedef struct {
    Strategy strategy;
    Space *space;
    SearchChoice choice;
    char *name;
    Heuristic *heuristic;
    VEC(double) estimates; /* By node, if nodes can be reopened. */
    double best;
    IntVec helpful;
} Textbook;

static double estimate(Textbook *textbook, const Visit *visit)
{
    if (visit->reopened)
        return textbook->estimates.at[visit->node];
    heuristic_follow(textbook->heuristic, visit->parent, visit->node, visit->state);
    double value = textbook->space->estimate(textbook->space, textbook->heuristic, visit->state);
    if (textbook->strategy.cheaper_path == CHEAPER_PATH_REOPEN)
        vec_push(&textbook->estimates, value);
    return value;
}

static void judge_by_sum(Strategy *strategy, const Visit *visit, Verdict *verdict)
{
    Textbook *textbook = (Textbook *)strategy;
    const SearchKind *kind = textbook->choice.kind;
    double value = verdict->estimate = estimate(textbook, visit);
    if (textbook->choice.heuristic->admissible && kind->costs == COSTS_REAL)
        verdict->lower_bound = value;
    if (kind == &search_kinds[BREADTH_FIRST])
        verdict->ranks[0] = (Rank){visit->depth, 0};
    else if (isfinite(value))
        verdict->ranks[0] =
            (Rank){kind->cost_weight * visit->cost + kind->estimate_weight * value, (float)value};
}

static void judge_by_climb(Strategy *strategy, const Visit *visit, Verdict *verdict)
{
    Textbook *textbook = (Textbook *)strategy;
    verdict->estimate = estimate(textbook, visit);
    verdict->commit = verdict->estimate < textbook->best;
    if (verdict->commit) {
        textbook->best = verdict->estimate;
        heuristic_follow(textbook->heuristic, visit->node, 0, visit->state);
    }
    if (strategy->preferred_queues && isfinite(verdict->estimate)) {
        heuristic_helpful_actions(textbook->heuristic, visit->state, &textbook->helpful);
        verdict->preferred = span_of(&textbook->helpful);
    }
}

static void textbook_free(Strategy *strategy)
{
    Textbook *textbook = (Textbook *)strategy;
    heuristic_free(textbook->heuristic);
    vec_clear(&textbook->estimates);
    vec_clear(&textbook->helpful);
    g_free(textbook->name);
    g_free(textbook);
}

static Textbook *textbook_new(Space *space, SearchChoice choice)
{
    const EngineInput *input = &space->input;
    Textbook *textbook = g_new(Textbook, 1);
    *textbook = (Textbook){.space = space, .choice = choice, .best = INFINITY};
    textbook->name = choice.kind->heuristic
                         ? g_strconcat(choice.kind->title, " with ", choice.heuristic->name, NULL)
                         : g_strdup(choice.kind->title);
    textbook->strategy =
        (Strategy){.name = textbook->name, .queue_count = 1, .free = textbook_free};
    HeuristicInput heuristic = {.task = input->task,
                                .usable = mutexes_usable_actions(input->mutexes),
                                .mutexes = input->mutexes,
                                .costs = choice.kind->costs,
                                .serial = input->options->serial,
                                .regression = space->regression,
                                .budget = input->budget};
    textbook->heuristic = heuristic_new(choice.heuristic, &heuristic);
    return textbook;
}

static Strategy *make_best_first(Space *space, const void *recipe, G_GNUC_UNUSED int attempt)
{
    SearchChoice choice = *(const SearchChoice *)recipe;
    if (choice.kind == &search_kinds[HILL_CLIMBING])
        choice.kind = &search_kinds[GREEDY];
    Strategy *strategy = &textbook_new(space, choice)->strategy;
    strategy->judge = judge_by_sum;
    /* Regressing through a rule takes no step, so the first goal met need not be the nearest. */
    gboolean free_moves = space->regression && space->input.task->rule_count;
    strategy->by_cost =
        choice.kind->cost_weight > 0 || (free_moves && space->input.options->optimal);
    if (strategy->by_cost || isfinite(space->input.cost_bound))
        strategy->cheaper_path = CHEAPER_PATH_REOPEN;
    else if (choice.kind == &search_kinds[GREEDY])
        strategy->cheaper_path = CHEAPER_PATH_ADOPT;
    return strategy;
}

static Strategy *make_climb(Space *space, const void *recipe, G_GNUC_UNUSED int attempt)
{
    const SearchChoice *choice = recipe;
    Strategy *strategy = &textbook_new(space, *choice)->strategy;
    strategy->judge = judge_by_climb;
    strategy->prunes = TRUE;
    strategy->preferred_queues =
        !space->regression && choice->heuristic == heuristic_choose("ff", NULL);
    return strategy;
}

Portfolio *textbook_portfolio_new(Space *space, const SearchChoice *choice)
{
    if (choice->kind != &search_kinds[HILL_CLIMBING])
        return portfolio_new(space, &(Member){make_best_first, choice, .share = 1}, 1);
    /* Like FF, it falls back on a complete search when it is stuck. */
    Member members[] = {{make_climb, choice, .share = 1}, {make_best_first, choice, .share = 0}};
    return portfolio_new(space, members, G_N_ELEMENTS(members));
}
