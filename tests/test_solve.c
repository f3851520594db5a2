/* Guided repair, improvement and relaxing, against brute force. */
#include "base/random.h"
#include "solve/improve/shortcut.h"
#include "solve/race.h"
#include "support/load.h"
#include "support/random_task.h"

#include <math.h>

static HasseOptions *options_with(const char *name, const char *value)
{
    HasseOptions *options = hasse_options_new();
    g_assert_true(!name || hasse_options_set(options, name, value, NULL));
    return options;
}

/* A random transition out of `state` that keeps the goal within `reach` steps, or NULL. */
static const Transition *random_transition(const StateSpace *space, int state, int reach,
                                           guint64 *seed)
{
    const Transition *chosen = NULL;
    for (int i = 0, count = 0; i < space->transitions.count; i++) {
        const Transition *transition = &space->transitions.at[i];
        int distance = space->steps_to_goal[transition->to];
        if (transition->from == state && distance >= 0 && distance <= reach &&
            random_below(seed, ++count) == 0)
            chosen = transition;
    }
    return chosen;
}

/* A valid sequence that strays for a few steps before it makes for the goal. */
static Plan *wandering_plan(const RandomTask *random, guint64 seed)
{
    const StateSpace *space = random->space;
    Plan *plan = plan_new(random->model);
    for (int state = 0, strays = 6;; strays--) {
        int reach = strays > 0 ? G_MAXINT : space->steps_to_goal[state] - 1;
        const Transition *transition = random_transition(space, state, reach, &seed);
        if (!transition)
            break;
        const PlanStep *step = &space->steps.at[transition->step];
        int number = plan_add_step(plan, step->schema, step->arguments);
        if (number > 1)
            vec_push(&plan->orderings, (PlanOrdering){number - 1, number});
        state = transition->to;
    }
    plan_seal(plan);
    return plan;
}

static const Plan *checked_plan(const RandomTask *random, const HasseResult *result)
{
    assert_of_task(random, result && hasse_result_status(result) == HASSE_SOLVED);
    const Plan *plan = hasse_result_plan(result);
    assert_of_task(random, state_space_accepts_plan(random->space, plan));
    return plan;
}

static void check_relaxing(const RandomTask *random, const Plan *given, const char *option)
{
    g_autoptr(HasseOptions) options = options_with(option, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(HasseResult) result = hasse_relax(given, options, NULL, &error);
    if (error)
        g_test_message("%s", error->message);
    const Plan *plan = checked_plan(random, result);
    assert_of_task(random, plan->cost <= given->cost);
    assert_of_task(random, option || plan->steps.count == given->steps.count);
    assert_of_task(random, g_str_equal(plan->found_by, "user"));
}

static void test_relax_is_valid_and_no_dearer(void)
{
    for (int seed = 0; seed < (g_test_thorough() ? 20000 : 300); seed++) {
        g_autoptr(RandomTask) random = random_task_new(seed, random_features(seed));
        if (!random->space->solvable)
            continue;
        g_autoptr(HassePlan) given = wandering_plan(random, (guint64)seed);
        check_relaxing(random, given, NULL);
        check_relaxing(random, given, "drop-steps");
        check_relaxing(random, given, "change-steps");
    }
}

static void test_auto_is_complete(void)
{
    for (int seed = 0; seed < (g_test_thorough() ? 20000 : 300); seed++) {
        g_autoptr(RandomTask) random = random_task_new(seed, random_features(seed));
        g_autoptr(HasseResult) result = hasse_solve(random->model, NULL, NULL, NULL);
        if (random->space->solvable)
            checked_plan(random, result);
        else
            assert_of_task(random, result && hasse_result_status(result) == HASSE_UNSOLVABLE);
    }
}

static void test_improve_reaches_the_least_cost(void)
{
    g_autoptr(HasseOptions) options = options_with("improve", "1000");
    for (int seed = 0; seed < (g_test_thorough() ? 5000 : 150); seed++) {
        g_autoptr(RandomTask) random = random_task_new(seed, random_features(seed));
        if (!random->space->solvable)
            continue;
        g_autoptr(HasseResult) result = hasse_solve(random->model, options, NULL, NULL);
        const Plan *plan = checked_plan(random, result);
        assert_of_task(random, plan->optimal && plan->cost == random->space->least_cost);
    }
}

/* Relaxes a sequence for air cargo, and asserts the steps and depth of the result. */
static void check_cargo(const char *sequence, const char *option, int steps, int depth)
{
    g_autoptr(HasseModel) model = load_folder("tests/cases/air-cargo");
    HasseSource source = {"sequence", sequence, strlen(sequence)};
    g_autoptr(HassePlan) given = hasse_plan_read(model, &source, NULL, NULL);
    g_autoptr(HasseOptions) options = options_with(option, NULL);
    g_autoptr(HasseResult) result = hasse_relax(given, options, NULL, NULL);
    g_assert_cmpint(hasse_plan_step_count(hasse_result_plan(result)), ==, steps);
    g_assert_cmpint(hasse_plan_depth(hasse_result_plan(result)), ==, depth);
}

static void test_steps_that_undo_each_other_are_dropped(void)
{
    const char *sequence = "(fly p1 sfo jfk) (fly p1 jfk sfo)"
                           "(load c1 p1 sfo) (fly p1 sfo jfk) (unload c1 p1 jfk)"
                           "(load c2 p2 jfk) (fly p2 jfk sfo) (unload c2 p2 sfo)";
    check_cargo(sequence, NULL, 8, 5);
    check_cargo(sequence, "drop-steps", 6, 3);
}

static void test_work_moves_to_an_idle_resource(void)
{
    const char *sequence = "(load c1 p1 sfo) (fly p1 sfo jfk) (unload c1 p1 jfk)"
                           "(load c2 p1 jfk) (fly p1 jfk sfo) (unload c2 p1 sfo)";
    check_cargo(sequence, "drop-steps", 6, 5);
    check_cargo(sequence, "change-steps", 6, 3);
}

/* With work enough for all states, the shortcut is a cheapest plan. */
static void test_shortcuts_straighten_a_puzzle(void)
{
    g_autoptr(HasseModel) model = load_folder("domains/eight-puzzle");
    g_autoptr(Task) task = load_task(model, GROUND_RELEVANT);
    Budget budget = budget_start(NULL);
    g_autoptr(Mutexes) mutexes = mutexes_new(task, 0, &budget);
    EngineInput input = {task, mutexes, options_or_defaults(NULL), INFINITY, &budget, NULL};
    g_autoptr(Race) race = race_new(&input, &(Entrant){&forward_engine, .share = 1}, 1);
    g_auto(IntVec) sequence = {0};
    int_vec_assign(&sequence, race_run(race, G_MAXINT64).result.sequence);
    g_assert_cmpint(sequence.count, >, 26);
    g_assert_true(shortcut_plan(task, &sequence, G_MAXINT64 / 8, &budget));
    g_assert_cmpint(sequence.count, ==, 26);
}

static void test_eighty_packages(void)
{
    g_autoptr(HasseModel) model = load_folder("tests/cases/eighty-packages");
    g_autoptr(HasseResult) result = hasse_solve(model, NULL, NULL, NULL);
    g_assert_cmpint(hasse_plan_step_count(hasse_result_plan(result)), ==, 162);
    g_assert_cmpint(hasse_plan_depth(hasse_result_plan(result)), ==, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/relax/valid-and-no-dearer", test_relax_is_valid_and_no_dearer);
    g_test_add_func("/relax/drops-detours", test_steps_that_undo_each_other_are_dropped);
    g_test_add_func("/relax/swaps-resources", test_work_moves_to_an_idle_resource);
    g_test_add_func("/auto/complete", test_auto_is_complete);
    g_test_add_func("/auto/eighty-packages", test_eighty_packages);
    g_test_add_func("/improve/shortcuts", test_shortcuts_straighten_a_puzzle);
    g_test_add_func("/improve/least-cost", test_improve_reaches_the_least_cost);
    return g_test_run();
}
