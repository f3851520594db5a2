/* Regressing a subgoal.
 *
 * A derived fact is first replaced by the body of one of its rules. Then each relevant action, one
 * that gives a literal of the subgoal, replaces the literals that it touches with its precondition.
 * Conditional effects leave choices: which effect gives a literal, and which condition of a harmful
 * one is false. Each choice multiplies the predecessors under construction, and a predecessor is
 * dropped as soon as it holds a mutex pair.
 */
#include "engine/backward/regression.h"

static gboolean has_derived(const Task *task, Span literals)
{
    return literals.count && task_is_derived(task, literal_fact(literals.at[literals.count - 1]));
}

gboolean regression_negates_derived(const Task *task)
{
    for (int fact = task->base_fact_count; fact < task->fact_count; fact++)
        if (bitset_has(task->needed, literal_of(fact, TRUE)))
            return TRUE;
    for (int effect = 0; effect < task->effect_count; effect++)
        if (has_derived(task, task->effects[effect].condition))
            return TRUE;
    return FALSE;
}

void regression_init(Regression *regression, const Task *task, const Mutexes *mutexes,
                     Budget *budget)
{
    *regression = (Regression){.task = task,
                               .mutexes = mutexes,
                               .budget = budget,
                               .words = bitset_words(2 * task->fact_count),
                               .relevant = bitset_new(task->action_count)};
}

void regression_clear(Regression *regression)
{
    vec_clear(&regression->subgoals);
    vec_clear(&regression->actions);
    vec_clear(&regression->touched);
    vec_clear(&regression->options);
    g_free(regression->relevant);
}

/* Its words are not set. */
static Word *add_result(Regression *regression, int action)
{
    vec_push(&regression->actions, action);
    vec_reserve(&regression->subgoals, regression->actions.count * regression->words);
    budget_spend(regression->budget, 4 + regression->words / 8);
    return regression_result(regression, regression->actions.count - 1);
}

/* Adds literals to the last result, or drops it if it would hold a mutex pair. */
static void require(Regression *regression, Span literals)
{
    Word *subgoal = regression_result(regression, regression->actions.count - 1);
    FOR_EACH (literal, literals) {
        if (bitset_has(subgoal, literal))
            continue;
        bitset_add(subgoal, literal);
        budget_spend(regression->budget, 2 + regression->words / 8);
        if (bitset_meets(subgoal, mutexes_row(regression->mutexes, literal), regression->words)) {
            regression->actions.count--;
            return;
        }
    }
}

/* An option is an effect whose condition is to hold, or the complement of one literal. */
static Span option_literals(const Regression *regression, int option, Literal *storage)
{
    *storage = ~option;
    return option < 0 ? (Span){storage, 1} : regression->task->effects[option].condition;
}

static gboolean meets_an_option(const Regression *regression, const Word *subgoal)
{
    Literal storage;
    FOR_EACH (option, regression->options) {
        gboolean met = TRUE;
        Span literals = option_literals(regression, option, &storage);
        FOR_EACH (literal, literals)
            met = met && bitset_has(subgoal, literal);
        if (met)
            return TRUE;
    }
    return FALSE;
}

/* A product of choices can be vast, and the results are counted in an int. */
static gboolean has_room(Regression *regression)
{
    gint64 words =
        (gint64)(regression->actions.count + regression->options.count) * regression->words;
    if (words > G_MAXINT / 2)
        budget_reserve(regression->budget, G_MAXSIZE);
    return words <= G_MAXINT / 2 && !regression->budget->stopped;
}

/* Makes each result from `first` on meet one of the options. */
static void choose(Regression *regression, int first)
{
    Literal storage;
    for (int i = regression->actions.count - 1; i >= first && has_room(regression); i--) {
        if (meets_an_option(regression, regression_result(regression, i)))
            continue;
        FOR_EACH (option, regression->options) {
            Word *copy = add_result(regression, regression->actions.at[i]);
            bitset_copy(copy, regression_result(regression, i), regression->words);
            require(regression, option_literals(regression, option, &storage));
        }
        memmove(regression_result(regression, i),
                regression_result(regression, --regression->actions.count),
                sizeof(Word) * (gsize)regression->words);
    }
}

static void offer_givers(Regression *regression, const Action *action, Literal literal)
{
    for (int i = action->first_effect; i < action->first_effect + action->effect_count; i++)
        if (span_contains(regression->task->effects[i].literals, literal))
            vec_push(&regression->options, i);
    budget_spend(regression->budget, action->effect_count);
}

/* The literal is given or was there; and each effect that undoes it fails, or loses to an add. */
static void regress_literal(Regression *regression, const Action *action, Literal literal,
                            int first)
{
    IntVec *options = &regression->options;
    options->count = 0;
    offer_givers(regression, action, literal);
    int rescuers = literal_negated(literal) ? 0 : options->count;
    vec_push(options, ~literal);
    choose(regression, first);
    for (int i = action->first_effect; i < action->first_effect + action->effect_count; i++) {
        const Effect *effect = &regression->task->effects[i];
        if (!span_contains(effect->literals, literal_opposite(literal)))
            continue;
        options->count = rescuers;
        FOR_EACH (condition, effect->condition)
            vec_push(options, ~literal_opposite(condition));
        choose(regression, first);
    }
}

static void find_touched(Regression *regression, const Action *action, const Word *subgoal)
{
    regression->touched.count = 0;
    for (int i = action->first_effect; i < action->first_effect + action->effect_count; i++) {
        FOR_EACH (literal, regression->task->effects[i].literals) {
            if (bitset_has(subgoal, literal))
                vec_push(&regression->touched, literal);
            if (bitset_has(subgoal, literal_opposite(literal)))
                vec_push(&regression->touched, literal_opposite(literal));
        }
    }
    int_vec_sort_unique(&regression->touched);
}

static void regress_action(Regression *regression, int index, const Word *subgoal)
{
    const Action *action = &regression->task->actions[index];
    int first = regression->actions.count;
    Word *before = add_result(regression, index);
    bitset_copy(before, subgoal, regression->words);
    find_touched(regression, action, subgoal);
    FOR_EACH (literal, regression->touched)
        bitset_remove(before, literal);
    require(regression, action->precondition);
    for (int i = 0; i < regression->touched.count && regression->actions.count > first; i++)
        regress_literal(regression, action, regression->touched.at[i], first);
    budget_spend(regression->budget, 4 + 2 * (gint64)action->effect_count);
}

static void regress_rules(Regression *regression, Literal derived, const Word *subgoal)
{
    FOR_EACH (rule, regression->task->rules_of[literal_fact(derived)]) {
        Word *before = add_result(regression, -1);
        bitset_copy(before, subgoal, regression->words);
        bitset_remove(before, derived);
        require(regression, regression->task->rules[rule].body);
    }
}

static void find_relevant(Regression *regression, const Word *subgoal)
{
    const Task *task = regression->task;
    int words = bitset_words(task->action_count);
    bitset_clear(regression->relevant, words);
    FOR_EACH_BIT (literal, subgoal, regression->words) {
        FOR_EACH (effect, task->givers[literal])
            bitset_add(regression->relevant, task->effects[effect].action);
        budget_spend(regression->budget, 1 + task->givers[literal].count / 2);
    }
    bitset_intersect(regression->relevant, mutexes_usable_actions(regression->mutexes), words);
    budget_spend(regression->budget, words / 4);
}

void regression_expand(Regression *regression, const Word *subgoal)
{
    const Task *task = regression->task;
    Literal derived = bitset_next(subgoal, regression->words, 2 * task->base_fact_count);
    regression->actions.count = 0;
    if (derived >= 0) {
        regress_rules(regression, derived, subgoal);
        return;
    }
    find_relevant(regression, subgoal);
    FOR_EACH_BIT (action, regression->relevant, bitset_words(task->action_count))
        if (has_room(regression))
            regress_action(regression, action, subgoal);
}
