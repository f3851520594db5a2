/* The library, through its public header alone. */
#include "hasse.h"

#include <string.h>

static const char socks[] =
    "(define (domain dress) (:predicates (sock ?f) (shoe ?f))"
    "  (:action put-sock :parameters (?f) :effect (sock ?f))"
    "  (:action put-shoe :parameters (?f) :precondition (sock ?f) :effect (shoe ?f)))"
    "(define (problem feet) (:domain dress) (:objects left right) (:init)"
    "  (:goal (and (shoe left) (shoe right))))";

static HasseModel *read_text(const char *text)
{
    HasseSource source = {"text", text, strlen(text)};
    HasseModel *model = hasse_model_read(&source, 1, NULL, NULL, NULL);
    g_assert_nonnull(model);
    return model;
}

static HasseModel *read_files(const char *first, const char *second)
{
    g_autofree char *domain = g_test_build_filename(G_TEST_DIST, first, NULL);
    g_autofree char *problem = second ? g_test_build_filename(G_TEST_DIST, second, NULL) : NULL;
    HasseSource sources[] = {{.name = domain}, {.name = problem}};
    HasseModel *model = hasse_model_read(sources, second ? 2 : 1, NULL, NULL, NULL);
    g_assert_nonnull(model);
    return model;
}

static void test_walking_a_plan(void)
{
    g_autoptr(HasseModel) model = read_text(socks);
    g_autoptr(HasseResult) result = hasse_solve(model, NULL, NULL, NULL);
    const HassePlan *plan = hasse_result_plan(result);
    g_assert_cmpint(hasse_plan_step_count(plan), ==, 4);
    g_assert_cmpint(hasse_plan_link_count(plan), ==, 4);
    g_assert_cmpint(hasse_plan_ordering_count(plan), ==, 2);
    int sock = 0;
    int shoe = 0;
    hasse_plan_ordering(plan, 0, &sock, &shoe);
    g_assert_cmpstr(hasse_plan_step_action(plan, sock), ==, "put-sock");
    g_assert_cmpstr(hasse_plan_step_argument(plan, sock, 0), ==,
                    hasse_plan_step_argument(plan, shoe, 0));
    g_assert_null(hasse_plan_step_argument(plan, sock, 1));
    gboolean done[5] = {TRUE};
    g_assert_true(hasse_plan_step_ready(plan, sock, done));
    g_assert_false(hasse_plan_step_ready(plan, shoe, done));
    done[sock] = TRUE;
    g_assert_true(hasse_plan_step_ready(plan, shoe, done));
}

static void test_a_plan_is_read_back(void)
{
    g_autoptr(HasseModel) model = read_text(socks);
    g_autoptr(HasseResult) result = hasse_solve(model, NULL, NULL, NULL);
    g_autoptr(GBytes) json = hasse_result_render(result, HASSE_FORMAT_JSON, NULL, NULL, NULL);
    HasseSource source = {"plan", g_bytes_get_data(json, NULL), g_bytes_get_size(json)};
    g_autoptr(HassePlan) plan = hasse_plan_read(model, &source, NULL, NULL);
    g_autofree char *report = NULL;
    g_assert_cmpint(hasse_plan_validate(plan, NULL, &report), ==, HASSE_VALID);
    g_autoptr(GBytes) again = hasse_plan_render(plan, HASSE_FORMAT_JSON, NULL, NULL, NULL);
    g_assert_true(g_bytes_equal(json, again));
}

static void test_a_mistake_has_a_place(void)
{
    static const char text[] = "(define (domain d) (:predicates (p))\n(:action a :effect (q)))";
    HasseSource source = {"typo.pddl", text, strlen(text)};
    g_autoptr(HasseDiagnostics) diagnostics = hasse_diagnostics_new();
    g_autoptr(GError) error = NULL;
    g_assert_null(hasse_model_read(&source, 1, NULL, diagnostics, &error));
    g_assert_error(error, HASSE_ERROR, HASSE_ERROR_INPUT);
    const HasseDiagnostic *mistake = hasse_diagnostics_get(diagnostics, 0);
    g_assert_cmpstr(mistake->file, ==, "typo.pddl");
    g_assert_cmpint(mistake->line, ==, 2);
    g_assert_cmpint(mistake->column, ==, 21);
}

static void count_repair(const HasseTrace *event, gpointer count)
{
    *(int *)count += event->kind == HASSE_TRACE_REPAIR && event->resolvers[event->taken];
}

static void test_repairs_are_reported(void)
{
    g_autoptr(HasseModel) model = read_text(socks);
    g_autoptr(HasseOptions) options = hasse_options_new();
    int repairs = 0;
    g_assert_true(hasse_options_set(options, "engine", "pop", NULL));
    hasse_options_set_trace(options, count_repair, &repairs);
    g_autoptr(HasseResult) result = hasse_solve(model, options, NULL, NULL);
    g_assert_cmpint(repairs, >=, hasse_plan_link_count(hasse_result_plan(result)));
}

typedef struct {
    HasseLimits *limits;
    gint searching;
} Canceller;

static void note_progress(const HasseProgress *progress, gpointer data)
{
    Canceller *canceller = data;
    if (progress->seconds > 0.1 && progress->memory > 0)
        g_atomic_int_set(&canceller->searching, TRUE);
}

static gpointer cancel_on_progress(gpointer data)
{
    Canceller *canceller = data;
    while (!g_atomic_int_get(&canceller->searching))
        g_usleep(G_USEC_PER_SEC / 100);
    hasse_limits_cancel(canceller->limits);
    return NULL;
}

static void test_a_caller_shares_the_limits(void)
{
    g_autoptr(HasseModel) model = read_files("tests/plans/task.pddl", NULL);
    g_autoptr(HasseLimits) limits = hasse_limits_new();
    g_autoptr(GError) error = NULL;
    g_assert_false(hasse_limits_have_plan(limits));
    g_autoptr(HasseResult) result = hasse_solve(model, NULL, limits, NULL);
    g_assert_true(hasse_limits_have_plan(limits));
    g_assert_true(hasse_limits_check(limits, NULL));
    hasse_limits_set_phase(limits, "executing");
    hasse_limits_set_time(limits, 0);
    g_assert_false(hasse_limits_check(limits, &error));
    g_assert_error(error, HASSE_ERROR, HASSE_ERROR_LIMIT);
    g_assert_cmpstr(error->message, ==, "the time limit of 0 s was reached while executing");
}

static void test_another_thread_cancels(void)
{
    g_autoptr(HasseModel) model = read_files("tests/hard/parity.pddl", NULL);
    g_autoptr(HasseLimits) limits = hasse_limits_new();
    g_autoptr(HasseOptions) options = hasse_options_new();
    Canceller canceller = {limits, FALSE};
    g_assert_true(hasse_options_set(options, "threads", "2", NULL));
    hasse_limits_set_progress(limits, note_progress, &canceller);
    GThread *thread = g_thread_new("canceller", cancel_on_progress, &canceller);
    g_autoptr(HasseResult) result = hasse_solve(model, options, limits, NULL);
    g_thread_join(thread);
    g_assert_cmpint(hasse_result_status(result), ==, HASSE_UNKNOWN);
    g_assert_nonnull(strstr(hasse_result_reason(result), "interrupted"));
}

typedef struct {
    const HasseModel *model;
    const char *threads;
    GBytes *json, *picture;
} Solver;

static gpointer solve_and_render(gpointer data)
{
    Solver *solver = data;
    g_autoptr(HasseOptions) options = hasse_options_new();
    g_autoptr(HasseLimits) limits = hasse_limits_new();
    g_assert_true(hasse_options_set(options, "threads", solver->threads, NULL));
    g_autoptr(HasseResult) result = hasse_solve(solver->model, options, limits, NULL);
    g_assert_cmpint(hasse_result_status(result), ==, HASSE_SOLVED);
    solver->json = hasse_result_render(result, HASSE_FORMAT_JSON, options, limits, NULL);
    solver->picture = hasse_result_render(result, HASSE_FORMAT_DOT, options, limits, NULL);
    return NULL;
}

static void test_two_solves_at_once(void)
{
    g_autoptr(HasseModel) model = read_files("tests/cases/eighty-packages/domain.pddl",
                                             "tests/cases/eighty-packages/problem.pddl");
    Solver solvers[] = {{.model = model, .threads = "1"}, {.model = model, .threads = "3"}};
    GThread *other = g_thread_new("solver", solve_and_render, &solvers[1]);
    solve_and_render(&solvers[0]);
    g_thread_join(other);
    g_assert_true(g_bytes_equal(solvers[0].json, solvers[1].json));
    g_assert_true(g_bytes_equal(solvers[0].picture, solvers[1].picture));
    for (gsize i = 0; i < G_N_ELEMENTS(solvers); i++) {
        g_bytes_unref(solvers[i].json);
        g_bytes_unref(solvers[i].picture);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/library/walking", test_walking_a_plan);
    g_test_add_func("/library/read-back", test_a_plan_is_read_back);
    g_test_add_func("/library/mistake", test_a_mistake_has_a_place);
    g_test_add_func("/library/repairs", test_repairs_are_reported);
    g_test_add_func("/library/cancel", test_another_thread_cancels);
    g_test_add_func("/library/two-solves", test_two_solves_at_once);
    g_test_add_func("/library/shared-limits", test_a_caller_shares_the_limits);
    return g_test_run();
}
