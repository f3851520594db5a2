/* Progression, the successor generator and the registry, against brute force. */
#include "support/load.h"
#include "support/random_task.h"
#include "task/registry.h"
#include "task/successors.h"

enum { SEEDS = 192 };

static int brute_successor(const RandomTask *random, const Task *task, int state, int action)
{
    return state_space_apply(random->space, state, task->actions[action].schema,
                             task->actions[action].arguments);
}

static Word *whole_state(const RandomTask *random, const Task *task, Progression *progression,
                         int number)
{
    Word *state = state_space_project(random->space, number, task);
    progression_derive(progression, state);
    return state;
}

static void check_moves(const RandomTask *random, const Task *task, Progression *progression,
                        Successors *successors, int number)
{
    g_autofree Word *state = whole_state(random, task, progression, number);
    g_autofree Word *next = bitset_new(task->fact_count);
    g_auto(IntVec) actions = {0};
    successors_list(successors, state, &actions);
    int applicable = 0;
    for (int action = 0; action < task->action_count; action++) {
        int successor = brute_successor(random, task, number, action);
        assert_of_task(random, span_contains(span_of(&actions), action) == (successor >= 0));
        if (successor < 0)
            continue;
        g_autofree Word *expected = whole_state(random, task, progression, successor);
        progression_apply(progression, state, action, next);
        assert_of_task(random, bitset_equal(next, expected, state_words(task)));
        applicable++;
    }
    assert_of_task(random, applicable == actions.count);
}

static void test_successors(void)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        Budget budget = budget_start(NULL);
        g_autoptr(RandomTask) random = random_task_new(seed, random_features(seed));
        g_autoptr(Task) task = load_task(random->model, GROUND_AS_WRITTEN);
        g_autoptr(Progression) progression = progression_new(task, &budget);
        g_autoptr(Successors) successors = successors_new(task, NULL, &budget);
        for (int number = 0; number < MIN(random->space->state_count, 40); number++)
            check_moves(random, task, progression, successors, number);
    }
}

/* A breadth-first walk of the puzzle, whose mutex groups overlap and whose fields fill two cells.
 */
static void test_registry(void)
{
    Budget budget = budget_start(NULL);
    g_autoptr(HasseModel) model = load_folder("domains/eight-puzzle");
    g_autoptr(Task) task = load_task(model, GROUND_RELEVANT);
    g_autoptr(MutexGroups) groups = mutex_groups_new(task, &budget);
    g_autoptr(Registry) registry = registry_new(task->fact_count, groups, &budget);
    g_autoptr(Progression) progression = progression_new(task, &budget);
    g_autoptr(Successors) successors = successors_new(task, NULL, &budget);
    g_autofree Word *state = bitset_new(task->fact_count);
    g_autofree Word *next = bitset_new(task->fact_count);
    g_auto(IntVec) actions = {0};
    g_assert_cmpint(groups->count, >, 0);
    int count = registry_add(registry, task->init) + 1;
    for (int id = 0; id < count; id++) {
        registry_get(registry, id, state);
        actions.count = 0;
        successors_list(successors, state, &actions);
        FOR_EACH (action, actions) {
            progression_apply(progression, state, action, next);
            count += registry_add(registry, next) == count;
        }
    }
    g_assert_cmpint(count, ==, 181440); /* Half of 9 factorial. */
    registry_get(registry, 0, state);
    g_assert_true(bitset_equal(state, task->init, state_words(task)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/states/successors", test_successors);
    g_test_add_func("/states/registry", test_registry);
    return g_test_run();
}
