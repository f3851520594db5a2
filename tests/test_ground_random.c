/* The grounder and the mutex groups against brute force, on random tasks. */
#include "support/load.h"
#include "support/random_task.h"
#include "task/invariants.h"
#include "task/state.h"

#include <math.h>

typedef struct {
    const RandomTask *random;
    const StateSpace *space;
    const Task *task;
    Progression *progression;
    IntVec *states; /* Those that the task's own actions reach. */
} Trial;

#define expect(trial, condition) assert_of_task((trial)->random, condition)

static void check_list(const Trial *trial, Span literals)
{
    for (int i = 0; i < literals.count; i++) {
        int fact = literal_fact(literals.at[i]);
        expect(trial, fact >= 0 && fact < trial->task->fact_count);
        expect(trial, !i || literal_fact(literals.at[i - 1]) < fact);
        expect(trial, !task_is_internal(trial->task, fact) || !literal_negated(literals.at[i]));
    }
}

static void check_effect(const Trial *trial, int number)
{
    const Task *task = trial->task;
    const Effect *effect = &task->effects[number];
    check_list(trial, effect->condition);
    check_list(trial, effect->literals);
    expect(trial,
           !effect->condition.count == (task->actions[effect->action].first_effect == number));
    FOR_EACH (literal, effect->literals) {
        Span sure = task_sure_effect(task, effect->action);
        expect(trial, !task_is_derived(task, literal_fact(literal)));
        expect(trial, span_contains(task->givers[literal], number));
        expect(trial, !literal_negated(literal) || !span_contains(sure, literal_opposite(literal)));
    }
}

static void check_rule(const Trial *trial, int number)
{
    const Task *task = trial->task;
    const Rule *rule = &task->rules[number];
    check_list(trial, rule->body);
    expect(trial, !number || rule[-1].stratum <= rule->stratum);
    FOR_EACH (literal, rule->body)
        FOR_EACH (other, task->rules_of[literal_fact(literal)])
            expect(trial, task->rules[other].stratum + literal_negated(literal) <= rule->stratum);
}

static void check_form(const Trial *trial)
{
    const Task *task = trial->task;
    check_list(trial, task->goal);
    for (int action = 0; action < task->action_count; action++)
        check_list(trial, task->actions[action].precondition);
    for (int effect = 0; effect < task->effect_count; effect++)
        check_effect(trial, effect);
    for (int rule = 0; rule < task->rule_count; rule++)
        check_rule(trial, rule);
    for (int fact = 0; fact < task->fact_count; fact++)
        expect(trial, task_is_derived(task, fact) == (task->rules_of[fact].count > 0));
}

/* The state over all the task's facts. Deriving must agree with brute force. */
static Word *state_of(const Trial *trial, int state)
{
    g_autofree Word *expected = state_space_project(trial->space, state, trial->task);
    Word *facts = g_memdup2(expected, sizeof(Word) * state_words(trial->task));
    progression_derive(trial->progression, facts);
    for (int fact = 0; fact < trial->task->fact_count; fact++)
        expect(trial, task_is_internal(trial->task, fact) ||
                          bitset_has(facts, fact) == bitset_has(expected, fact));
    return facts;
}

/* Returns the number of actions that can run. Lowers `cost` to the best that they lead to. */
static int check_successors(const Trial *trial, int state, const Word *facts, double *cost)
{
    const Task *task = trial->task;
    g_autofree Word *next = bitset_new(task->fact_count);
    int count = 0;
    for (int number = 0; number < task->action_count; number++) {
        const Action *action = &task->actions[number];
        int to = state_space_apply(trial->space, state, action->schema, action->arguments);
        expect(trial, state_satisfies(facts, action->precondition) == (to >= 0));
        if (to < 0)
            continue;
        g_autofree Word *expected = state_of(trial, to);
        progression_apply(trial->progression, facts, number, next);
        expect(trial, bitset_equal(next, expected, state_words(task)));
        *cost = MIN(*cost, action->cost + trial->space->cost_to_goal[to]);
        if (!span_contains(span_of(trial->states), to))
            vec_push(trial->states, to);
        count++;
    }
    return count;
}

static void check_groups(const Trial *trial, const MutexGroups *groups, const Word *facts)
{
    for (int group = 0; group < groups->count; group++) {
        int count = 0;
        FOR_EACH (fact, groups->groups[group])
            count += bitset_has(facts, fact);
        expect(trial, count <= 1);
    }
}

/* Returns the number of transitions. */
static int check_state(const Trial *trial, const MutexGroups *groups, int state)
{
    g_autofree Word *facts = state_of(trial, state);
    gboolean goal = !trial->task->impossible_goal && state_satisfies(facts, trial->task->goal);
    expect(trial, state || bitset_equal(facts, trial->task->init, state_words(trial->task)));
    expect(trial, goal == (trial->space->steps_to_goal[state] == 0));
    check_groups(trial, groups, facts);
    double cost = goal ? 0 : INFINITY;
    int count = check_successors(trial, state, facts, &cost);
    expect(trial, cost == trial->space->cost_to_goal[state]);
    return count;
}

/* Returns the number of mutex groups. */
static int check_grounding(const RandomTask *random, Grounding grounding)
{
    Budget budget = budget_start(NULL);
    g_autoptr(Task) task = load_task(random->model, grounding);
    g_autoptr(Progression) progression = progression_new(task, &budget);
    g_autoptr(MutexGroups) groups = mutex_groups_new(task, &budget);
    g_auto(IntVec) states = {0};
    vec_push(&states, 0);
    Trial trial = {random, random->space, task, progression, &states};
    check_form(&trial);
    int transitions = 0;
    for (int i = 0; i < states.count; i++)
        transitions += check_state(&trial, groups, states.at[i]);
    expect(&trial, grounding == GROUND_RELEVANT || transitions == trial.space->transitions.count);
    return groups->count;
}

static void test_same_state_space(void)
{
    int tasks = g_test_slow() ? 30000 : 640, solvable = 0, steps = 0, groups = 0;
    for (int seed = 0; seed < tasks; seed++) {
        g_autoptr(RandomTask) random = random_task_new(seed, random_features(seed));
        groups += check_grounding(random, GROUND_AS_WRITTEN);
        groups += check_grounding(random, GROUND_RELEVANT);
        solvable += random->space->solvable;
        steps += MAX(0, random->space->fewest_steps);
    }
    g_test_message("%d of %d solvable, %d steps, %d groups", solvable, tasks, steps, groups);
    g_assert_cmpint(solvable, >, tasks / 2);
    g_assert_cmpint(solvable, <, tasks * 9 / 10);
    g_assert_cmpint(steps, >, 2 * solvable);
    g_assert_cmpint(groups, >, tasks / 10);
}

/* Wherever a limit strikes, there is either no task or the whole one. */
static void test_stops_anywhere(void)
{
    for (int seed = 0; seed < 12; seed++) {
        g_autoptr(RandomTask) random = random_task_new(seed, RANDOM_EVERYTHING);
        g_autoptr(Task) whole = load_task(random->model, GROUND_RELEVANT);
        g_autoptr(Task) task = NULL;
        for (int limit = seed; !task; limit += 23) {
            Budget budget = budget_start(NULL);
            task = task_ground_within(random->model, GROUND_RELEVANT, limit, &budget);
        }
        assert_of_task(random, task->fact_count == whole->fact_count);
        assert_of_task(random, task->effect_count == whole->effect_count);
        assert_of_task(random, task->rule_count == whole->rule_count);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ground/random/same-state-space", test_same_state_space);
    g_test_add_func("/ground/random/stops-anywhere", test_stops_anywhere);
    return g_test_run();
}
