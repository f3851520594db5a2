/* The plan-space engine: against brute force, on the textbook's tasks, and under a tracer. */
#include "base/random.h"
#include "engine/engine.h"
#include "plan/finish.h"
#include "support/load.h"
#include "support/random_task.h"

#include <math.h>

enum { AMPLE = 2000, BRIEF = 1 }; /* Milliseconds of work. */

typedef struct {
    EngineStatus status;
    IntVec sequence;
    Plan *plan; /* If the engine gave one. */
} Run;

static void run_clear(Run *run)
{
    vec_clear(&run->sequence);
    hasse_plan_free(run->plan);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static Run run_pop(const Task *task, HasseOptions options, int milliseconds)
{
    Budget budget = budget_start(NULL);
    g_autoptr(Mutexes) mutexes = mutexes_new(task, G_MAXINT64, &budget);
    g_autoptr(Tracer) tracer = tracer_new(&options);
    gint64 end = budget.work + (gint64)milliseconds * WORK_PER_MILLISECOND;
    g_assert_true(pop_engine.accepts(task, &options, NULL));
    void *engine =
        pop_engine.new(&(EngineInput){task, mutexes, &options, INFINITY, &budget, tracer});
    Run run = {.status = ENGINE_SEARCHING};
    while (run.status == ENGINE_SEARCHING && budget.work < end)
        run.status = pop_engine.step(engine);
    EngineResult result = pop_engine.result(engine);
    int_vec_assign(&run.sequence, result.sequence);
    run.plan = result.plan ? plan_from_partial(result.plan) : NULL;
    pop_engine.free(engine);
    return run;
}

static void check_verdict(const RandomTask *random, const Task *task, const Run *run)
{
    const StateSpace *space = random->space;
    assert_of_task(random, run->status != ENGINE_UNSOLVABLE || !space->solvable);
    assert_of_task(random, run->status != ENGINE_SOLVED ||
                               state_space_accepts_sequence(space, task, span_of(&run->sequence)));
    assert_of_task(random, !run->plan || state_space_accepts_plan(space, run->plan));
}

typedef void (*TaskCheck)(const RandomTask *random, const Task *task, int seed);

static void for_random_tasks(int count, TaskCheck check)
{
    for (int seed = 0; seed < count; seed++) {
        g_autoptr(RandomTask) random = random_task_new(seed, random_features(seed));
        g_autoptr(Task) task = load_task(random->model, GROUND_RELEVANT);
        if (!task->impossible_goal)
            check(random, task, seed);
    }
}

static void check_default(const RandomTask *random, const Task *task, G_GNUC_UNUSED int seed)
{
    gboolean solvable = random->space->solvable;
    g_auto(Run) run = run_pop(task, (HasseOptions){0}, solvable ? AMPLE : 3 * BRIEF);
    check_verdict(random, task, &run);
    assert_of_task(random, (run.status == ENGINE_SOLVED) == solvable);
}

static void test_finds_every_plan(void)
{
    for_random_tasks(g_test_thorough() ? 20000 : 384, check_default);
}

static void check_strategies(const RandomTask *random, const Task *task, int seed)
{
    static char *const flaws[] = {"level-cost", "constrained", "lifo", "fifo", "lcfr", "zlifo"};
    static char *const ranks[] = {"relaxed-plan", "additive", "open-needs", "shortest"};
    gboolean is_short = random->space->solvable && random->space->fewest_steps <= 3;
    for (gsize i = 0; i < G_N_ELEMENTS(ranks); i++) {
        HasseOptions options = {.flaws = flaws[(gsize)seed % G_N_ELEMENTS(flaws)],
                                .rank = ranks[i]};
        g_auto(Run) run = run_pop(task, options, is_short ? AMPLE : BRIEF);
        check_verdict(random, task, &run);
        assert_of_task(random, !is_short || run.status == ENGINE_SOLVED);
        if (run.status == ENGINE_SOLVED && g_str_equal(ranks[i], "shortest"))
            assert_of_task(random, run.sequence.count == random->space->fewest_steps);
    }
    g_auto(Run) local = run_pop(task, (HasseOptions){.flaws = "earliest"}, BRIEF);
    check_verdict(random, task, &local);
}

static void test_every_strategy(void)
{
    for_random_tasks(g_test_thorough() ? 5000 : 192, check_strategies);
}

static void assert_plan(const char *folder, int steps, int depth)
{
    g_autoptr(HasseModel) model = load_folder(folder);
    g_autoptr(Task) task = load_task(model, GROUND_RELEVANT);
    g_auto(Run) run = run_pop(task, (HasseOptions){0}, AMPLE);
    g_assert_nonnull(run.plan);
    g_assert_cmpint(run.plan->steps.count, ==, steps);
    g_assert_cmpint(run.plan->depth, ==, depth);
}

static void test_known_plans(void)
{
    assert_plan("domains/spare-tire", 3, 2);
    assert_plan("domains/have-cake", 2, 2);
    assert_plan("domains/sussman", 3, 3);
    assert_plan("domains/air-cargo", 6, 3);
    assert_plan("tests/cases/eighty-packages", 162, 3);
}

static void test_local_search_solves_long_plans(void)
{
    const char *const folders[] = {"domains/spacecraft", "domains/isolation",
                                   "tests/cases/eighty-packages"};
    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autoptr(HasseModel) model = load_folder(folders[i]);
        g_autoptr(Task) task = load_task(model, GROUND_RELEVANT);
        g_auto(Run) run = run_pop(task, (HasseOptions){.flaws = "earliest"}, AMPLE);
        g_assert_cmpint(run.status, ==, ENGINE_SOLVED);
    }
}

typedef struct {
    guint64 reported, last_number;
} Heard;

static void hear(const HasseTrace *event, gpointer data)
{
    Heard *heard = data;
    if (event->kind == HASSE_TRACE_NOTE)
        return;
    g_assert_cmpuint(event->number, >, heard->last_number);
    g_assert_nonnull(strstr(event->text, event->flaw));
    g_assert_nonnull(strstr(event->text, event->why));
    if (event->kind == HASSE_TRACE_REPAIR)
        g_assert_nonnull(strstr(event->text, event->resolvers[event->taken]));
    else
        g_assert_null(event->resolvers[0]);
    heard->reported++;
    heard->last_number = event->number;
}

static void check_tracing(const RandomTask *random, const Task *task, int seed)
{
    HasseOptions options = {.flaws = seed % 3 ? NULL : "earliest"};
    g_auto(Run) quiet = run_pop(task, options, BRIEF);
    Heard heard = {0};
    options.trace = hear;
    options.trace_data = &heard;
    g_auto(Run) loud = run_pop(task, options, BRIEF);
    assert_of_task(random, loud.status == quiet.status);
    g_assert_cmpmem(loud.sequence.at, sizeof(int) * (gsize)loud.sequence.count, quiet.sequence.at,
                    sizeof(int) * (gsize)quiet.sequence.count);
}

static void test_tracing_changes_nothing(void)
{
    for_random_tasks(g_test_thorough() ? 2000 : 128, check_tracing);
}

static void test_long_trace_is_excerpted(void)
{
    g_autoptr(HasseModel) model = load_folder("tests/cases/three-way-conflict");
    g_autoptr(Task) task = load_task(model, GROUND_RELEVANT);
    Heard some = {0}, all = {0};
    HasseOptions options = {.flaws = "lifo", .trace = hear, .trace_data = &some};
    g_auto(Run) excerpted = run_pop(task, options, 20);
    options.trace_all = TRUE;
    options.trace_data = &all;
    g_auto(Run) whole = run_pop(task, options, 20);
    g_assert_cmpint(excerpted.status, ==, whole.status);
    g_assert_cmpuint(some.reported, <, 1200);
    g_assert_cmpuint(all.reported, >, 3000);
    g_assert_cmpuint(all.reported, ==, all.last_number);
}

/* A user who chooses at random for a while. */
static RepairChoice meddle(const RepairView *view, gpointer seed)
{
    for (int i = 0; i < view->flaw_count; i++)
        g_assert_true(partial_plan_has_flaw(view->plan, view->flaws[i].flaw));
    if (view->number > 12 || !view->steerable)
        return (RepairChoice){.resolver = view->taken};
    int flaw = random_below(seed, 2) ? 0 : random_below(seed, view->flaw_count);
    int resolver = random_below(seed, view->resolver_count);
    return (RepairChoice){flaw, resolver, random_below(seed, 2)};
}

static void check_steering(const RandomTask *random, const Task *task, int seed)
{
    guint64 whims = (guint64)seed;
    gboolean is_local = seed % 3 == 0;
    gboolean must_solve = !is_local && random->space->solvable && random->space->fewest_steps <= 4;
    HasseOptions options = {.flaws = is_local ? "earliest" : NULL,
                            .repair_hook = (void (*)(void))meddle,
                            .repair_hook_data = &whims};
    g_auto(Run) run = run_pop(task, options, must_solve ? AMPLE : BRIEF);
    check_verdict(random, task, &run);
    assert_of_task(random, !must_solve || run.status == ENGINE_SOLVED);
}

static void test_steering_keeps_it_right(void)
{
    for_random_tasks(g_test_thorough() ? 2000 : 128, check_steering);
}

static void assert_refused(HasseOptions options, const char *word)
{
    g_autoptr(GError) error = NULL;
    g_assert_false(pop_engine.accepts(NULL, &options, &error));
    g_assert_error(error, HASSE_ERROR, HASSE_ERROR_USAGE);
    g_assert_nonnull(strstr(error->message, word));
}

static void test_bad_options(void)
{
    assert_refused((HasseOptions){.flaws = "best"}, "zlifo");
    assert_refused((HasseOptions){.rank = "best"}, "additive");
    assert_refused((HasseOptions){.flaws = "earliest", .rank = "additive"}, "--rank");
    assert_refused((HasseOptions){.optimal = TRUE}, "forward");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pop/finds-every-plan", test_finds_every_plan);
    g_test_add_func("/pop/every-strategy", test_every_strategy);
    g_test_add_func("/pop/known-plans", test_known_plans);
    g_test_add_func("/pop/local-search-solves-long-plans", test_local_search_solves_long_plans);
    g_test_add_func("/pop/tracing-changes-nothing", test_tracing_changes_nothing);
    g_test_add_func("/pop/long-trace-is-excerpted", test_long_trace_is_excerpted);
    g_test_add_func("/pop/steering-keeps-it-right", test_steering_keeps_it_right);
    g_test_add_func("/pop/bad-options", test_bad_options);
    return g_test_run();
}
