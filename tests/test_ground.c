/* The grounder: known sizes, what it compiles away, and that it never builds a cross product. */
#include "support/load.h"
#include "task/invariants.h"

/* A task whose objects are o0, o1, ..., with a `next` fact for each consecutive pair. */
static Model *load_chain(const char *domain, int objects, const char *init, const char *goal)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "(define (domain d) %s) (define (problem p) (:domain d) (:objects",
                    domain);
    for (int i = 0; i < objects; i++)
        g_string_append_printf(text, " o%d", i);
    g_string_append_printf(text, ") (:init %s", init);
    for (int i = 1; i < objects; i++)
        g_string_append_printf(text, " (next o%d o%d)", i - 1, i);
    g_string_append_printf(text, ") (:goal %s))", goal);
    return load_text(text->str);
}

static void assert_precondition(const Task *task, const char *action, const char *expected)
{
    int number = find_action(task, action);
    g_assert_cmpint(number, >=, 0);
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH (literal, task->actions[number].precondition) {
        g_autofree char *words = task_describe_literal(task, literal, WORDING_CANONICAL);
        g_string_append(text, words);
    }
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_air_cargo(void)
{
    g_autoptr(HasseModel) model = load_folder("domains/air-cargo");
    g_autoptr(Task) task = load_task(model, GROUND_AS_WRITTEN);
    g_assert_cmpint(task->action_count, ==, 20);
    g_assert_cmpint(find_action(task, "(load c1 p1 sfo)"), ==, 0);
    g_assert_cmpint(find_action(task, "(fly p2 jfk sfo)"), ==, 19);
    Budget budget = budget_start(NULL);
    g_autoptr(MutexGroups) groups = mutex_groups_new(task, &budget);
    g_assert_cmpint(groups->count, ==, 4);
    g_assert_true(span_contains(groups->groups[0], literal_fact(find_literal(task, "(in c1 p2)"))));
    g_assert_cmpint(groups->groups[0].count, ==, 4);
}

static void test_two_hundred_flights(void)
{
    g_autoptr(HasseModel) model = load_text(
        "(define (domain d) (:types plane airport) (:predicates (at ?p - plane ?a - airport))"
        "  (:action fly :parameters (?p - plane ?a ?b - airport)"
        "    :precondition (and (at ?p ?a) (not (= ?a ?b)))"
        "    :effect (and (not (at ?p ?a)) (at ?p ?b))))"
        "(define (problem p) (:domain d)"
        "  (:objects p0 p1 p2 p3 p4 p5 p6 p7 p8 p9 - plane a b c d e - airport)"
        "  (:init (at p0 a) (at p1 a) (at p2 a) (at p3 a) (at p4 a) (at p5 b) (at p6 b) (at p7 c)"
        "    (at p8 d) (at p9 e)) (:goal (at p0 b)))");
    g_autoptr(Task) written = load_task(model, GROUND_AS_WRITTEN);
    g_autoptr(Task) relevant = load_task(model, GROUND_RELEVANT);
    g_assert_cmpint(written->action_count, ==, 200);
    g_assert_cmpint(relevant->action_count, ==, 20);
}

static void test_disjunctions(void)
{
    g_autoptr(HasseModel) model =
        load_chain("(:predicates (next ?a ?b) (p) (q) (r) (stuck) (g))"
                   "(:action set :effect (and (p) (q) (r) (stuck)))"
                   "(:action first :precondition (or (p) (q)) :effect (g))"
                   "(:action again :precondition (or (q) (p) (and (q) (r))) :effect (g))"
                   "(:action common :precondition (or (and (r) (p)) (and (q) (r))) :effect (g))"
                   "(:action always :precondition (or (p) (not (p))) :effect (g))"
                   "(:action settled :precondition (or (not (stuck)) (and (p) (r))) :effect (g))",
                   1, "(stuck)", "(g)");
    g_autoptr(Task) task = load_task(model, GROUND_AS_WRITTEN);
    g_assert_cmpint(task->fact_count - task->base_fact_count, ==, 1);
    assert_precondition(task, "(again)", "(or (p) (q))");
    assert_precondition(task, "(common)", "(r)(or (p) (q))");
    assert_precondition(task, "(always)", "");
    assert_precondition(task, "(settled)", "(p)(r)");
}

static void test_relevance(void)
{
    g_autoptr(HasseModel) model =
        load_chain("(:predicates (next ?a ?b) (g) (noise)) (:functions (total-cost))"
                   "(:action idle :precondition (g) :effect (and (not (g)) (g)))"
                   "(:action useless :effect (noise))"
                   "(:action alike :parameters (?x) :effect (and (g) (noise)))",
                   3, "", "(g)");
    g_autoptr(Task) written = load_task(model, GROUND_AS_WRITTEN);
    g_autoptr(Task) relevant = load_task(model, GROUND_RELEVANT);
    g_assert_cmpint(written->action_count, ==, 5);
    g_assert_cmpint(relevant->fact_count, ==, 1);
    g_assert_cmpint(relevant->action_count, ==, 1);
    g_assert_cmpint(find_action(relevant, "(alike o0)"), ==, 0);
}

static void test_impossible_goal(void)
{
    g_autoptr(HasseModel) model =
        load_chain("(:predicates (next ?a ?b) (seen ?x)) (:action look :parameters (?a ?b)"
                   "  :precondition (next ?a ?b) :effect (seen ?b))",
                   3, "", "(forall (?x) (seen ?x))");
    g_autoptr(Task) task = load_task(model, GROUND_RELEVANT);
    g_assert_cmpstr(task->impossible_goal, ==, "(seen o0)");
    g_assert_cmpint(task->goal.count, ==, 2);
}

/* Each would take at least the square of the number of objects as a cross product. */
static const char *const sparse_actions[] = {
    "(?a ?b ?c ?d) :precondition (and (next ?c ?d) (at ?a) (next ?b ?c) (next ?a ?b)) "
    ":effect (at ?b)",
    "(?a ?b ?c) :precondition (and (at ?a) (= ?c ?b) (next ?a ?c)) :effect (at ?b)",
    "(?a ?b) :precondition (and (at ?a) (or (next ?a ?b) (next ?b ?a))) :effect (at ?b)",
    "(?a ?c) :precondition (and (at ?a) (exists (?b) (and (next ?a ?b) (next ?b ?c)))) "
    ":effect (at ?c)",
    "(?a ?b) :precondition (and (exists (?x) (at ?x)) (exists (?y ?z) (next ?y ?z)) (at ?a) "
    "(next ?a ?b)) :effect (at ?b)",
    "(?a) :precondition (at ?a) :effect (forall (?b ?c) (when (and (next ?a ?b) (next ?b ?c)) "
    "(at ?c)))",
    "(?a) :precondition (forall (?b ?c) (imply (and (next ?c ?b) (next ?b ?a)) (at ?c))) "
    ":effect (at ?a)",
};

static gint64 work_to_ground(const char *action, int objects)
{
    g_autofree char *domain =
        g_strdup_printf("(:predicates (next ?a ?b) (at ?a)) (:action go :parameters %s)", action);
    g_autoptr(HasseModel) model = load_chain(domain, objects, "(at o0)", "(at o2)");
    Budget budget = budget_start(NULL);
    g_autoptr(Task) task = task_ground(model, GROUND_AS_WRITTEN, &budget, NULL);
    g_assert_cmpint(task->action_count, >, objects / 3);
    return budget.work;
}

static void test_work_grows_in_step(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(sparse_actions); i++)
        g_assert_cmpint(work_to_ground(sparse_actions[i], 3000), <,
                        11 * work_to_ground(sparse_actions[i], 300));
}

static Model *load_vast(void)
{
    return load_chain("(:predicates (next ?a ?b) (p ?a)) (:action a :parameters (?a ?b ?c ?d ?e)"
                      "  :precondition (next ?a ?b) :effect (p ?e))",
                      1000, "", "(p o1)");
}

static void test_too_large(void)
{
    g_autoptr(HasseModel) model = load_vast();
    g_autoptr(GError) error = NULL;
    Budget budget = budget_start(NULL);
    g_assert_null(task_ground(model, GROUND_AS_WRITTEN, &budget, &error));
    g_assert_error(error, HASSE_ERROR, HASSE_ERROR_LIMIT);
    g_assert_nonnull(strstr(error->message, "too large to ground"));
    g_assert_nonnull(strstr(error->message, "action 'a'"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ground/air-cargo", test_air_cargo);
    g_test_add_func("/ground/two-hundred-flights", test_two_hundred_flights);
    g_test_add_func("/ground/disjunctions", test_disjunctions);
    g_test_add_func("/ground/relevance", test_relevance);
    g_test_add_func("/ground/impossible-goal", test_impossible_goal);
    g_test_add_func("/ground/work-grows-in-step", test_work_grows_in_step);
    g_test_add_func("/ground/too-large", test_too_large);
    return g_test_run();
}
