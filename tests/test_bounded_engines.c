/* The engines that try longer and longer plans, graphplan, sat and csp, against brute force. */
#include "engine/engine.h"
#include "support/load.h"
#include "support/random_task.h"

#include <math.h>

enum { SEEDS = 256 };

static const guint graphplan_features = RANDOM_NEGATION | RANDOM_COSTS | RANDOM_PARAMETERS;

/* Checks the verdict and the plan. Returns its number of steps, or -1. Some seeds get no mutexes,
 * so that the engine has to find every proof itself. */
static int run(const EngineClass *class, const HasseOptions *options, const RandomTask *random,
               int seed)
{
    g_autoptr(Task) task = load_task(random->model, GROUND_RELEVANT);
    if (task->impossible_goal)
        return -1;
    assert_of_task(random, class->accepts(task, options, NULL));
    Budget budget = budget_start(NULL);
    g_autoptr(Mutexes) mutexes = mutexes_new(task, seed % 3 ? G_MAXINT64 : 0, &budget);
    void *engine = class->new (&(EngineInput){task, mutexes, options, INFINITY, &budget, NULL});
    EngineStatus status = ENGINE_SEARCHING;
    while (status == ENGINE_SEARCHING && budget.work < 1000 * (gint64)WORK_PER_MILLISECOND)
        status = class->step(engine);
    EngineResult result = class->result(engine);
    assert_of_task(random, status == (random->space->solvable ? ENGINE_SOLVED : ENGINE_UNSOLVABLE));
    assert_of_task(random, status == ENGINE_SOLVED
                               ? state_space_accepts_sequence(random->space, task, result.sequence)
                               : result.reason != NULL);
    class->free(engine);
    return status == ENGINE_SOLVED ? result.sequence.count : -1;
}

static void test_graphplan(void)
{
    for (int seed = 0; seed < 2 * SEEDS; seed++) {
        g_autoptr(RandomTask) random = random_task_new(seed, (guint)seed & graphplan_features);
        run(&graphplan_engine, &(HasseOptions){0}, random, seed);
    }
}

static void test_csp_has_fewest_steps(void)
{
    for (int seed = 0; seed < 2 * SEEDS; seed++) {
        g_autoptr(RandomTask) random = random_task_new(seed, random_features(seed));
        int steps = run(&csp_engine, &(HasseOptions){0}, random, seed);
        assert_of_task(random, steps == random->space->fewest_steps);
    }
}

#ifdef HAVE_CADICAL
static void test_sat(gconstpointer encoding)
{
    g_autoptr(HasseOptions) options = hasse_options_new();
    g_assert_true(hasse_options_set(options, "encoding", encoding, NULL));
    for (int seed = 0; seed < SEEDS; seed++) {
        g_autoptr(RandomTask) random = random_task_new(seed, random_features(seed));
        run(&sat_engine, options, random, seed);
    }
}

static void note_levels(const HasseTrace *event, gpointer levels)
{
    const char *number = strpbrk(event->text, "0123456789");
    if (strstr(event->text, "extracted a plan") || strstr(event->text, "is satisfiable"))
        *(gint64 *)levels = g_ascii_strtoll(number, NULL, 10);
}

static gint64 levels_by(const RandomTask *random, const char *name, const char *value)
{
    gint64 levels = -1;
    g_autoptr(HasseOptions) options = hasse_options_new();
    g_assert_true(hasse_options_set(options, name, value, NULL));
    hasse_options_set_trace(options, note_levels, &levels);
    hasse_result_free(hasse_solve(random->model, options, NULL, NULL));
    return levels;
}

/* Both allow just the same actions side by side, and both try 0, 1, 2, ... */
static void test_fewest_levels(void)
{
    for (int seed = 0; seed < SEEDS / 2; seed++) {
        g_autoptr(RandomTask) random = random_task_new(seed, (guint)seed & graphplan_features);
        gint64 levels = levels_by(random, "engine", "graphplan");
        assert_of_task(random, (levels >= 0) == random->space->solvable);
        assert_of_task(random, levels <= random->space->fewest_steps);
        assert_of_task(random, levels == levels_by(random, "encoding", "textbook"));
    }
}
#endif

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/graphplan/random", test_graphplan);
    g_test_add_func("/csp/random", test_csp_has_fewest_steps);
#ifdef HAVE_CADICAL
    g_test_add_data_func("/sat/parallel", "parallel", test_sat);
    g_test_add_data_func("/sat/textbook", "textbook", test_sat);
    g_test_add_func("/graphplan/fewest-levels", test_fewest_levels);
#endif
    return g_test_run();
}
