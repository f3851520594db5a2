/* The backward engine: a textbook search from the goal, through subgoals, to one that the initial
 * state satisfies. All its estimates start from that one state, so most are computed only once. */
#include "engine/backward/regression.h"
#include "engine/textbook_search.h"

typedef struct {
    Space space;
    Regression regression;
    Word *goal, *initially; /* Sets of literals. */
    IntVec literals;
    SearchChoice choice;
    Portfolio *portfolio;
} Backward;

static void list_moves(Space *space, const Word *subgoal, IntVec *moves)
{
    Regression *regression = &((Backward *)space)->regression;
    regression_expand(regression, subgoal);
    for (int i = 0; i < regression->actions.count; i++)
        vec_push(moves, i);
}

static int move(Space *space, G_GNUC_UNUSED const Word *subgoal, int index, Word *next)
{
    const Regression *regression = &((Backward *)space)->regression;
    bitset_copy(next, regression_result(regression, index), regression->words);
    return regression->actions.at[index];
}

static gboolean is_goal(Space *space, const Word *subgoal)
{
    const Backward *backward = (Backward *)space;
    return bitset_within(subgoal, backward->initially, backward->regression.words);
}

static double estimate(Space *space, Heuristic *heuristic, const Word *subgoal)
{
    Backward *backward = (Backward *)space;
    backward->literals.count = 0;
    FOR_EACH_BIT (literal, subgoal, backward->regression.words)
        vec_push(&backward->literals, literal);
    budget_spend(space->input.budget, backward->literals.count);
    return heuristic_estimate(heuristic, space->input.task->init, span_of(&backward->literals));
}

static gboolean backward_accepts(const Task *task, const HasseOptions *options, GError **error)
{
    SearchChoice choice;
    if (!search_choose(task, options, &choice, error))
        return FALSE;
    if (search_choice_is_lama(choice) || choice.heuristic->follows_paths)
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE,
                    "landmarks are counted from the initial state on, so the backward engine "
                    "cannot use them: use --engine forward");
    else if (regression_negates_derived(task))
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_UNSUPPORTED,
                    "the backward engine cannot handle a negated derived predicate, or an effect "
                    "whose condition is derived or a disjunction: use --engine forward");
    else
        return TRUE;
    return FALSE;
}

static void *backward_new(const EngineInput *input)
{
    const Task *task = input->task;
    Backward *backward = g_new0(Backward, 1);
    regression_init(&backward->regression, task, input->mutexes, input->budget);
    backward->goal = bitset_new(2 * task->fact_count);
    backward->initially = bitset_new(2 * task->fact_count);
    FOR_EACH (literal, task->goal)
        bitset_add(backward->goal, literal);
    for (int fact = 0; fact < task->fact_count; fact++)
        bitset_add(backward->initially, literal_of(fact, !bitset_has(task->init, fact)));
    backward->space = (Space){.input = *input,
                              .regression = TRUE,
                              .bits = 2 * task->fact_count,
                              .stored_bits = 2 * task->fact_count,
                              .start = backward->goal,
                              .list_moves = list_moves,
                              .move = move,
                              .is_goal = is_goal,
                              .estimate = estimate};
    search_choose(task, input->options, &backward->choice, NULL);
    backward->portfolio = textbook_portfolio_new(&backward->space, &backward->choice);
    return backward;
}

static EngineStatus backward_step(void *engine)
{
    return portfolio_step(((Backward *)engine)->portfolio);
}

static EngineResult backward_result(const void *engine)
{
    return portfolio_result(((const Backward *)engine)->portfolio);
}

static void backward_free(void *engine)
{
    Backward *backward = engine;
    portfolio_free(backward->portfolio);
    regression_clear(&backward->regression);
    vec_clear(&backward->literals);
    g_free(backward->goal);
    g_free(backward->initially);
    g_free(backward);
}

const EngineClass backward_engine = {"backward",    backward_accepts, backward_new,
                                     backward_step, backward_result,  backward_free};
