/* Why there is no plan, and the warnings of a check. */
#include "solve/result.h"
#include "support/load.h"
#include "support/program.h"
#include "support/random_task.h"

static const char DEPOT[] =
    "(define (domain depot) (:types truck load - thing place crane)\n"
    "  (:predicates (at ?x - thing ?p - place) (in ?x - load ?t - truck) (road ?a ?b - place)\n"
    "    (locked ?p - place) (opens ?k - load ?p - place) (done ?c - crane))\n"
    "  (:action drive :parameters (?t - truck ?a ?b - place)\n"
    "    :precondition (and (at ?t ?a) (road ?a ?b) (not (locked ?b)))\n"
    "    :effect (and (not (at ?t ?a)) (at ?t ?b)))\n"
    "  (:action load :parameters (?x - load ?t - truck ?p - place)\n"
    "    :precondition (and (at ?t ?p) (at ?x ?p)) :effect (and (not (at ?x ?p)) (in ?x ?t)))\n"
    "  (:action unload :parameters (?x - load ?t - truck ?p - place)\n"
    "    :precondition (and (at ?t ?p) (in ?x ?t)) :effect (and (at ?x ?p) (not (in ?x ?t))))\n"
    "  (:action unlock :parameters (?t - truck ?k - load ?p - place)\n"
    "    :precondition (and (in ?k ?t) (opens ?k ?p)) :effect (not (locked ?p)))\n"
    "  (:action lift :parameters (?c - crane) :effect (done ?c)))\n";

static Model *load_depot(const char *init, const char *goal)
{
    g_autofree char *text = g_strdup_printf(
        "%s(define (problem p) (:domain depot)\n"
        "  (:objects van - truck box key - load yard mill farm port - place)\n"
        "  (:init (at van yard) (at box yard) (road yard mill) (road mill yard) %s)\n"
        "  (:goal (and %s)))",
        DEPOT, init, goal);
    return load_text(text);
}

static HasseResult *diagnose(const Model *model)
{
    HasseResult *result = hasse_solve(model, NULL, NULL, NULL);
    g_assert_cmpint(result->status, ==, HASSE_UNSOLVABLE);
    hasse_result_diagnose(result, NULL);
    return result;
}

static const char *last_cause(const HasseResult *result)
{
    g_assert_cmpuint(result->causes->len, >, 0);
    return g_ptr_array_index(result->causes, result->causes->len - 1);
}

typedef struct {
    const char *name, *init, *goal, *last_cause, *suggestion;
} Story;

static const Story stories[] = {
    {"one-way-road", "(road farm mill)", "(at box farm)", "Root cause: \"road mill farm\"",
     "Make \"road mill farm\" true at the start."},
    {"island", "(road farm port) (road port farm)", "(at box port)",
     "Root cause: \"road mill farm\"", "Make \"road mill farm\" true at the start."},
    {"no-key", "(road mill farm) (locked farm) (at key mill) (opens key port)", "(at van farm)",
     "Root cause: \"opens key farm\"", "Make \"opens key farm\" true at the start."},
    {"key-locked-in", "(road mill farm) (locked farm) (at key farm) (opens key farm) (locked port)",
     "(at box farm)", "in a circle back to \"at van farm\"", "at the start"},
    {"starts-nowhere", "", "(at key mill)", "'at' facts, but none for key",
     "Make \"at key yard\" true at the start."},
    {"starts-nowhere-by-a-gap", "(road farm mill)", "(at key mill)", "'at' facts, but none for key",
     "Make \"at key yard\" true at the start."},
    {"two-roots", "(road farm mill) (road port mill) (at key yard)", "(at box farm) (at key port)",
     "1 more part of the goal",
     "Make \"road mill farm\" true at the start. Make \"road mill port\""},
    {"dead-end", "(road mill farm) (road mill port)", "(at box farm) (at van port) (at box farm)",
     "Each can be reached without the other.", "Make \"road farm mill\" true at the start."},
    {"no-way-back", "(road mill farm) (at key farm)", "(at box mill) (at key yard)",
     "needs \"at van yard\" and \"in key van\" at the same time", "Make \"road farm mill\""},
    {"two-places", "", "(at box mill) (at box yard) (at van mill)",
     "Only one of \"at box yard\", \"at box mill\" and \"in box van\"",
     "Give up the goal \"at box mill\"."},
};

static void test_story(gconstpointer data)
{
    const Story *story = data;
    g_autoptr(HasseModel) model = load_depot(story->init, story->goal);
    g_autoptr(HasseResult) result = diagnose(model);
    assert_contains(last_cause(result), story->last_cause);
    assert_contains(result->suggestion, story->suggestion);
}

static void test_three_way_conflict(void)
{
    g_autoptr(HasseModel) model = load_folder("tests/cases/three-way-conflict");
    g_autoptr(HasseResult) result = diagnose(model);
    g_assert_cmpuint(result->conflict->len, ==, 3);
    assert_contains(last_cause(result), "compete for \"free s1\" and \"free s2\"");
    assert_contains(result->suggestion, "Add one more socket");
}

/* Runs an example whose problem was changed by a sed script. */
static const char *run_changed(const char *example, const char *script)
{
    return shell(1, "sed '%s' domains/%s/problem.pddl | hasse domains/%s/domain.pddl -", script,
                 example, example)
        .out;
}

static void test_cause_agrees_with_suggestion(void)
{
    const char *text = run_changed("sussman", "s/(clear C)//");
    assert_contains(text, "Root cause: \"C is clear\" is not true at the start");
    assert_contains(text, "Make \"C is clear\" true at the start.\n");
}

/* The road back is missing too, but only a rover that is there already could use it. */
static void test_no_blame_for_a_way_back(void)
{
    scratch_write("t.pddl",
                  "(define (domain d) (:predicates (at ?p) (road ?a ?b))"
                  " (:action drive :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b))"
                  " :effect (and (at ?b) (not (at ?a)))))"
                  "(define (problem t) (:domain d) (:objects a b c)"
                  " (:init (road a b) (road b c)) (:goal (at c)))");
    const char *text = shell(1, "hasse t.pddl").out;
    assert_contains(text, "Root cause: \"at ");
    assert_lacks(text, "road");
}

static void test_no_shortcut_past_a_clash(void)
{
    const char *text = run_changed("isolation", "s/(:goal (and/& (earthed Feeder-4)/");
    assert_contains(text, "Give up the goal");
    assert_lacks(text, "true at the start");
}

static void test_text_stays_text(void)
{
    scratch_write("task.pddl", source_read("tests/page/awkward.pddl"));
    shell(0, "sed 's/:effect (p ?x)/:effect (not (p ?x))/' task.pddl >none.pddl");
    const char *words = "Make \"<b>&amp;\"é\"\\N</script>{{plan}}\" true at the start.";
    assert_contains(shell(1, "hasse none.pddl").out, words);
    json_t *result = parse_json(shell(1, "hasse none.pddl --format json").out);
    g_assert_cmpstr(json_text(result, "suggestion"), ==, words);
}

static void test_limit_keeps_verdict(void)
{
    g_autoptr(HasseModel) model = load_folder("tests/cases/three-way-conflict");
    g_autoptr(HasseResult) result = hasse_solve(model, NULL, NULL, NULL);
    g_autoptr(HasseLimits) limits = hasse_limits_new();
    hasse_limits_cancel(limits);
    hasse_result_diagnose(result, limits);
    g_assert_cmpint(result->status, ==, HASSE_UNSOLVABLE);
    g_assert_null(result->suggestion);
}

static void test_invalid_plan_is_left_alone(void)
{
    g_autoptr(HasseModel) model = load_depot("", "(at box mill)");
    g_autoptr(HassePlan) plan = plan_new(model);
    plan_seal(plan);
    g_autoptr(HasseResult) result = hasse_relax(plan, NULL, NULL, NULL);
    hasse_result_diagnose(result, NULL);
    g_assert_cmpint(result->status, ==, HASSE_UNSOLVABLE);
    g_assert_cmpuint(result->causes->len, ==, 0);
}

/* The warnings of a check, rendered. */
static char *check(const Model *model, HasseSizes *sizes)
{
    g_autoptr(HasseDiagnostics) diagnostics = hasse_diagnostics_new();
    g_assert_true(hasse_model_check(model, NULL, diagnostics, sizes, NULL));
    GString *all = g_string_new(NULL);
    for (int i = 0; i < hasse_diagnostics_count(diagnostics); i++) {
        g_autofree char *text = hasse_diagnostics_render(diagnostics, i, FALSE);
        g_string_append(all, text);
    }
    return g_string_free(all, FALSE);
}

static void test_check_warns(void)
{
    HasseSizes sizes;
    g_autoptr(HasseModel) model =
        load_depot("(road mill farm) (locked farm) (opens key farm)", "(at box farm)");
    g_autofree char *said = check(model, &sizes);
    assert_contains(said, "'lift' can never run: there is no object of type crane");
    assert_contains(said, "'unlock' can never run: its precondition");
    assert_contains(said, "together with the others");
    assert_contains(said, "the goal (at box farm) can never be reached");
    assert_contains(said, "Root cause:");
    g_assert_null(strstr(said, "'drive'"));
    g_assert_cmpint(sizes.types, ==, 5);
    g_assert_cmpint(sizes.ground_actions, ==, 6);
}

static void test_check_names_precondition(void)
{
    HasseSizes sizes;
    g_autoptr(HasseModel) model = load_depot("", "(at box mill)");
    g_autofree char *said = check(model, &sizes);
    assert_contains(said, "test.pddl:12:35: warning: action 'unlock' can never run: its "
                          "precondition (opens ?k ?p) never holds\n");
    g_assert_null(strstr(said, "the goal"));
}

static void test_check_without_problem(void)
{
    HasseSizes sizes;
    g_autoptr(HasseModel) model = load_text(DEPOT);
    g_autofree char *said = check(model, &sizes);
    g_assert_cmpstr(said, ==, "");
    g_assert_cmpint(sizes.actions, ==, 5);
    g_assert_cmpint(sizes.ground_actions, ==, -1);
}

/* Whether some state has all the literals but the one at `skip`. */
static gboolean hold_together(const RandomTask *random, const Task *task, Span literals, int skip)
{
    for (int state = 0; state < random->space->state_count; state++) {
        gboolean all = TRUE;
        for (int i = 0; i < literals.count; i++)
            all &= i == skip || state_space_holds(random->space, state,
                                                  task->facts[literal_fact(literals.at[i])]) !=
                                    literal_negated(literals.at[i]);
        if (all)
            return TRUE;
    }
    return FALSE;
}

/* Returns whether there is a conflict of plain literals to judge. */
static gboolean check_conflict(const RandomTask *random, const HasseResult *result)
{
    g_autoptr(Task) task = load_task(random->model, GROUND_RELEVANT);
    g_auto(IntVec) goals = {0};
    for (guint i = 0; i < result->conflict->len; i++) {
        Literal goal = find_literal(task, g_ptr_array_index(result->conflict, i));
        if (task_is_internal(task, literal_fact(goal)))
            return FALSE;
        vec_push(&goals, goal);
    }
    for (int skip = -1; goals.count && skip < goals.count; skip++)
        assert_of_task(random, hold_together(random, task, span_of(&goals), skip) == (skip >= 0));
    return goals.count > 0;
}

static void check_dead_actions(const RandomTask *random)
{
    HasseSizes sizes;
    g_autofree char *said = check(random->model, &sizes);
    const StateSpace *space = random->space;
    for (int i = 0; strstr(said, "can never run") && i < space->transitions.count; i++) {
        int schema = space->steps.at[space->transitions.at[i].step].schema;
        g_autofree char *warning = g_strdup_printf("'a%d' can never run", schema);
        assert_of_task(random, !strstr(said, warning));
    }
    assert_of_task(random, !space->solvable || !strstr(said, "can never be reached"));
}

static void test_random(void)
{
    int unsolvable = 0, conflicts = 0, suggestions = 0;
    for (int seed = 0; seed < (g_test_slow() ? 8000 : 400); seed++) {
        g_autoptr(RandomTask) random = random_task_new(seed, random_features(seed));
        check_dead_actions(random);
        if (random->space->solvable)
            continue;
        g_autoptr(HasseResult) result = diagnose(random->model);
        unsolvable++;
        conflicts += check_conflict(random, result);
        suggestions += result->suggestion != NULL;
    }
    g_test_message("%d unsolvable, %d conflicts, %d suggestions", unsolvable, conflicts,
                   suggestions);
    g_assert_cmpint(conflicts, >, unsolvable / 8);
    g_assert_cmpint(suggestions, >, unsolvable / 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(stories); i++) {
        g_autofree char *path = g_strconcat("/no-plan/story/", stories[i].name, NULL);
        g_test_add_data_func(path, &stories[i], test_story);
    }
    g_test_add_func("/no-plan/three-way-conflict", test_three_way_conflict);
    g_test_add_func("/no-plan/cause-agrees-with-suggestion", test_cause_agrees_with_suggestion);
    g_test_add_func("/no-plan/no-blame-for-a-way-back", test_no_blame_for_a_way_back);
    g_test_add_func("/no-plan/no-shortcut-past-a-clash", test_no_shortcut_past_a_clash);
    g_test_add_func("/no-plan/text-stays-text", test_text_stays_text);
    g_test_add_func("/no-plan/limit-keeps-verdict", test_limit_keeps_verdict);
    g_test_add_func("/no-plan/invalid-plan-is-left-alone", test_invalid_plan_is_left_alone);
    g_test_add_func("/no-plan/random", test_random);
    g_test_add_func("/check/warns", test_check_warns);
    g_test_add_func("/check/names-precondition", test_check_names_precondition);
    g_test_add_func("/check/without-problem", test_check_without_problem);
    return g_test_run();
}
