/* The forward and backward engines: known optima, refusals, and agreement with brute force. */
#include "engine/forward/forward_space.h"
#include "engine/forward/lazy_search.h"
#include "engine/forward/width_search.h"
#include "support/load.h"
#include "support/random_task.h"

#include <math.h>

enum { SEEDS = 256 };

static const char *const searches[] = {
    "breadth-first", "uniform-cost",           "astar", "weighted-astar",
    "greedy",        "enforced-hill-climbing", "lama"};
static const char *const heuristics[] = {
    "blind", "ignore-preconditions", "max-level", "level-sum", "set-level", "h-max", "h-add",
    "ff",    "landmark-count",       "lm-cut"};

typedef struct {
    const RandomTask *random;
    const Task *task;
    const Mutexes *mutexes;
} Subject;

typedef struct {
    EngineStatus status;
    double cost;
    int steps;
} Answer;

static Answer check_answer(Subject subject, EngineStatus status, Span sequence)
{
    Answer answer = {status, 0, sequence.count};
    if (status != ENGINE_SOLVED)
        return answer;
    assert_of_task(subject.random,
                   state_space_accepts_sequence(subject.random->space, subject.task, sequence));
    FOR_EACH (action, sequence)
        answer.cost += subject.task->actions[action].cost;
    return answer;
}

static Answer run_engine(Subject subject, const EngineClass *class, HasseOptions options,
                         double bound)
{
    Budget budget = budget_start(NULL);
    void *engine =
        class->new (&(EngineInput){subject.task, subject.mutexes, &options, bound, &budget, NULL});
    EngineStatus status = ENGINE_SEARCHING;
    while (status == ENGINE_SEARCHING)
        status = class->step(engine);
    Answer answer = check_answer(subject, status, class->result(engine).sequence);
    class->free(engine);
    return answer;
}

static void check_configuration(Subject subject, const EngineClass *class, HasseOptions options)
{
    const StateSpace *space = subject.random->space;
    if (!class->accepts(subject.task, &options, NULL))
        return;
    Answer answer = run_engine(subject, class, options, INFINITY);
    assert_of_task(subject.random,
                   answer.status == (space->solvable ? ENGINE_SOLVED : ENGINE_UNSOLVABLE));
    if (space->solvable && options.optimal)
        assert_of_task(subject.random, answer.cost == space->least_cost);
    if (space->solvable && class == &forward_engine && options.search == searches[0])
        assert_of_task(subject.random, answer.steps == space->fewest_steps);
}

/* Each task tries every search, with a heuristic that depends on the seed. */
static void check_toolbox(Subject subject, const EngineClass *class, int seed)
{
    for (int optimal = FALSE; optimal <= TRUE; optimal++) {
        check_configuration(subject, class, (HasseOptions){.optimal = optimal});
        for (gsize i = 0; i < G_N_ELEMENTS(searches); i++) {
            HasseOptions options = {.search = (char *)searches[i], .optimal = optimal};
            check_configuration(subject, class, options);
            options.heuristic =
                (char *)heuristics[((gsize)seed / 3 + i) % G_N_ELEMENTS(heuristics)];
            check_configuration(subject, class, options);
        }
    }
}

static void check_cost_bound(Subject subject)
{
    double optimum = subject.random->space->least_cost;
    Answer above = run_engine(subject, &forward_engine, (HasseOptions){0}, optimum + 0.25);
    Answer at = run_engine(subject, &forward_engine, (HasseOptions){0}, optimum);
    assert_of_task(subject.random, above.status == ENGINE_SOLVED && above.cost == optimum);
    assert_of_task(subject.random, at.status == ENGINE_UNSOLVABLE);
}

/* The default engine's later members never get a turn on a small task, so they run alone here. */
static void check_member(Subject subject, Strategy *(*make)(Space *, const void *, int),
                         const void *recipe, int attempt)
{
    Budget budget = budget_start(NULL);
    ForwardSpace forward;
    forward_space_init(&forward,
                       &(EngineInput){subject.task, subject.mutexes, options_or_defaults(NULL),
                                      INFINITY, &budget, NULL});
    Strategy *strategy = make(&forward.space, recipe, attempt);
    gboolean complete = !strategy->prunes;
    Search *search = search_new(&forward.space, strategy);
    EngineStatus status = search_run(search, G_MAXINT64);
    check_answer(subject, status, search_result(search).sequence);
    assert_of_task(subject.random,
                   (status == ENGINE_UNSOLVABLE) == (complete && !subject.random->space->solvable));
    search_free(search);
    forward_space_clear(&forward);
}

static void check_members(Subject subject, int seed)
{
    LazyRecipe lazy = {
        .name = "lazy", .costs = COSTS_WEIGHTED, .guides = seed % 3, .looks_ahead = TRUE};
    WidthRecipe width = {.name = "width", .counts_landmarks = seed % 3 == 0, .zeal = 1};
    check_member(subject, lazy_search_make, &lazy, seed % 5);
    check_member(subject, width_search_make, &width, seed % 5);
}

static void test_random_tasks(void)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        Budget budget = budget_start(NULL);
        g_autoptr(RandomTask) random = random_task_new(seed, random_features(seed));
        g_autoptr(Task) task = load_task(random->model, GROUND_RELEVANT);
        if (task->impossible_goal)
            continue;
        /* With few mutexes, the searches must find the dead ends themselves. */
        g_autoptr(Mutexes) mutexes = mutexes_new(task, seed / 64 % 2 ? G_MAXINT64 : 0, &budget);
        Subject subject = {random, task, mutexes};
        check_toolbox(subject, &forward_engine, seed);
        check_toolbox(subject, &backward_engine, seed);
        check_members(subject, seed);
        if (random->space->solvable)
            check_cost_bound(subject);
    }
}

static double optimum_of(const Model *model, const char *engine)
{
    HasseOptions options = {.engine = (char *)engine, .optimal = TRUE};
    g_autoptr(HasseResult) result = hasse_solve(model, &options, NULL, NULL);
    g_assert_cmpint(hasse_result_status(result), ==, HASSE_SOLVED);
    return hasse_plan_cost(hasse_result_plan(result));
}

static void test_air_cargo(void)
{
    g_autoptr(HasseModel) model = load_folder("domains/air-cargo");
    g_assert_cmpfloat(optimum_of(model, "forward"), ==, 6);
    g_assert_cmpfloat(optimum_of(model, "backward"), ==, 6);
    hasse_model_ignore_deletes(model);
    g_assert_cmpfloat(optimum_of(model, "forward"), ==, 5);
}

static void test_eight_puzzle(void)
{
    g_autoptr(HasseModel) model = load_folder("domains/eight-puzzle");
    g_assert_cmpfloat(optimum_of(model, "forward"), ==, 26);
    g_assert_true(hasse_model_ignore_precondition(model, "blank", NULL));
    g_assert_cmpfloat(optimum_of(model, "forward"), ==, 18); /* The Manhattan distance. */
    g_assert_true(hasse_model_ignore_precondition(model, "adjacent", NULL));
    g_assert_cmpfloat(optimum_of(model, "forward"), ==, 8); /* The misplaced tiles. */
}

static void assert_refused(const Task *task, const EngineClass *class, HasseOptions options,
                           const char *advice)
{
    g_autoptr(GError) error = NULL;
    g_assert_false(class->accepts(task, &options, &error));
    g_assert_nonnull(strstr(error->message, advice));
}

static void test_refusals(void)
{
    g_autoptr(HasseModel) model = load_text(
        "(define (domain d) (:predicates (a) (b)) (:functions (total-cost)) (:derived (b) (a))"
        " (:action x :effect (and (not (a)) (increase (total-cost) 2))))"
        "(define (problem p) (:domain d) (:init (a)) (:goal (not (b)))"
        " (:metric minimize (total-cost)))");
    g_autoptr(Task) task = load_task(model, GROUND_RELEVANT);
    const EngineClass *forward = &forward_engine, *backward = &backward_engine;
    assert_refused(task, forward, (HasseOptions){.search = "dfs"}, "weighted-astar");
    assert_refused(task, forward, (HasseOptions){.heuristic = "h2"}, "set-level");
    assert_refused(task, forward, (HasseOptions){.search = "lama", .heuristic = "ff"}, "takes no");
    assert_refused(task, forward, (HasseOptions){.search = "greedy", .optimal = TRUE}, "astar");
    assert_refused(task, forward, (HasseOptions){.heuristic = "ff", .optimal = TRUE}, "lm-cut");
    assert_refused(task, forward, (HasseOptions){.search = "breadth-first", .optimal = TRUE},
                   "action costs");
    assert_refused(task, backward, (HasseOptions){.search = "lama"}, "--engine forward");
    assert_refused(task, backward, (HasseOptions){0}, "negated derived");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/state-space/air-cargo", test_air_cargo);
    g_test_add_func("/state-space/eight-puzzle", test_eight_puzzle);
    g_test_add_func("/state-space/refusals", test_refusals);
    g_test_add_func("/state-space/random-tasks", test_random_tasks);
    return g_test_run();
}
