/* The outcome of a race does not depend on the number of threads. */
#include "solve/race.h"
#include "support/load.h"

#include <math.h>

/* An engine that only spends work, and has a plan after `needed` of it. */
typedef struct {
    Budget *budget;
    gint64 needed;
    gulong pause; /* Microseconds a step, so that wall time disagrees with work. */
} Plodder;

static void *plodder_new(const EngineInput *input, gint64 milliseconds, gulong pause)
{
    return g_memdup2(&(Plodder){input->budget, milliseconds * WORK_PER_MILLISECOND, pause},
                     sizeof(Plodder));
}

static void *frugal_new(const EngineInput *input)
{
    return plodder_new(input, 20, 500);
}

static void *hasty_new(const EngineInput *input)
{
    return plodder_new(input, 30, 0);
}

static EngineStatus plodder_step(void *engine)
{
    Plodder *plodder = engine;
    g_usleep(plodder->pause);
    budget_spend(plodder->budget, WORK_PER_MILLISECOND / 2);
    return plodder->budget->work >= plodder->needed ? ENGINE_SOLVED : ENGINE_SEARCHING;
}

static EngineResult plodder_result(G_GNUC_UNUSED const void *engine)
{
    return (EngineResult){0};
}

static const EngineClass frugal = {"frugal",     NULL,           frugal_new,
                                   plodder_step, plodder_result, g_free};
static const EngineClass hasty = {"hasty", NULL, hasty_new, plodder_step, plodder_result, g_free};

static const char *winner(int threads, double hasty_share)
{
    Budget budget = budget_start(NULL);
    EngineInput input = {.options = &(HasseOptions){.threads = threads}, .budget = &budget};
    const Entrant entrants[] = {{&hasty, .share = hasty_share}, {&frugal, .share = 1}};
    g_autoptr(Race) race = race_new(&input, entrants, G_N_ELEMENTS(entrants));
    return race_run(race, G_MAXINT64).engine;
}

static void test_work_decides_and_not_time(void)
{
    for (int threads = 1; threads <= 3; threads++) {
        g_assert_cmpstr(winner(threads, 1), ==, "frugal");
        g_assert_cmpstr(winner(threads, 2), ==, "hasty");
    }
}

static const char *second_opinion(int threads, gint64 milliseconds)
{
    Budget budget = budget_start(NULL);
    EngineInput input = {.options = &(HasseOptions){.threads = threads}, .budget = &budget};
    const Entrant entrants[] = {{&hasty, .share = 1, .is_consulted = TRUE},
                                {&frugal, .share = 1, .is_consulted = TRUE}};
    g_autoptr(Race) race = race_new(&input, entrants, G_N_ELEMENTS(entrants));
    g_assert_cmpstr(race_run(race, G_MAXINT64).engine, ==, "frugal");
    return race_second_opinion(race, milliseconds * WORK_PER_MILLISECOND).engine;
}

/* With threads, the hasty engine has its plan long before it is asked. */
static void test_second_opinion_is_bounded_by_work(void)
{
    for (int threads = 1; threads <= 3; threads++) {
        g_assert_null(second_opinion(threads, 5));
        g_assert_cmpstr(second_opinion(threads, 15), ==, "hasty");
    }
}

static void race_real_engines(const Task *task, int threads, IntVec *sequence)
{
    Budget budget = budget_start(NULL);
    g_autoptr(Mutexes) mutexes = mutexes_new(task, G_MAXINT64, &budget);
    EngineInput input = {task,     mutexes, &(HasseOptions){.threads = threads},
                         INFINITY, &budget, NULL};
    const Entrant entrants[] = {{&pop_engine, .share = 0.05},
                                {&forward_engine, .share = 0.01},
                                {&graphplan_engine, .share = 0.05}};
    g_autoptr(Race) race = race_new(&input, entrants, G_N_ELEMENTS(entrants));
    Outcome outcome = race_run(race, G_MAXINT64);
    g_assert_cmpint(outcome.status, ==, ENGINE_SOLVED);
    int_vec_assign(sequence, outcome.result.sequence);
}

static void test_real_engines_give_the_same_plan(void)
{
    g_autoptr(HasseModel) model = load_folder("tests/cases/eighty-packages");
    g_autoptr(Task) task = load_task(model, GROUND_RELEVANT);
    g_auto(IntVec) alone = {0};
    g_auto(IntVec) together = {0};
    race_real_engines(task, 1, &alone);
    for (int threads = 2; threads <= 4; threads++) {
        race_real_engines(task, threads, &together);
        g_assert_cmpmem(alone.at, sizeof(int) * (gsize)alone.count, together.at,
                        sizeof(int) * (gsize)together.count);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/race/work-decides", test_work_decides_and_not_time);
    g_test_add_func("/race/second-opinion", test_second_opinion_is_bounded_by_work);
    g_test_add_func("/race/same-plan", test_real_engines_give_the_same_plan);
    return g_test_run();
}
