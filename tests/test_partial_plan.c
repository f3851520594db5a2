/* The ordering store and the partial plan, without any search's cleverness on top. */
#include "base/random.h"
#include "plan/finish.h"
#include "plan/wording.h"
#include "support/load.h"
#include "support/random_task.h"

enum { STEPS = 140 }; /* Enough for the closure's rows to grow twice. */

typedef struct {
    int count;
    guint8 precedes[STEPS][STEPS];
} Closure;

static void closure_add(Closure *closure, int before, int after)
{
    for (int a = 0; a < closure->count; a++)
        for (int b = 0; b < closure->count; b++)
            closure->precedes[a][b] |= (a == before || closure->precedes[a][before]) &&
                                       (b == after || closure->precedes[after][b]);
}

static void grow_at_random(Ordering *ordering, Closure *closure, int steps, guint64 *seed)
{
    while (closure->count < steps) {
        int step = ordering_add_step(ordering);
        closure->count++;
        closure->precedes[STEP_START][step] = closure->precedes[step][STEP_FINISH] = TRUE;
        for (int i = 0; i < 2; i++) {
            int before = random_below(seed, step + 1), after = random_below(seed, step + 1);
            if (!ordering_allows(ordering, before, after))
                continue;
            ordering_add(ordering, before, after);
            closure_add(closure, before, after);
        }
    }
}

static void assert_same_order(const Ordering *ordering, const Closure *closure)
{
    g_auto(IntVec) order = {0};
    ordering_linearise(ordering, &order);
    g_assert_cmpint(order.count, ==, closure->count - FIRST_STEP);
    for (int a = 0; a < closure->count; a++)
        for (int b = 0; b < closure->count; b++)
            g_assert_cmpint(ordering_precedes(ordering, a, b), ==, closure->precedes[a][b]);
    for (int i = 0; i < order.count; i++)
        for (int j = 0; j < i; j++)
            g_assert_false(closure->precedes[order.at[i]][order.at[j]]);
}

static void test_ordering_is_the_closure(void)
{
    for (guint64 round = 0; round < 4; round++) {
        guint64 seed = round;
        Ordering ordering;
        ordering_init(&ordering);
        Closure early = {FIRST_STEP, {[STEP_START][STEP_FINISH] = TRUE}};
        grow_at_random(&ordering, &early, 40, &seed);
        OrderingMark mark = ordering_mark(&ordering);
        for (int again = 0; again < 2; again++) {
            Closure late = early;
            grow_at_random(&ordering, &late, STEPS, &seed);
            assert_same_order(&ordering, &late);
            ordering_undo(&ordering, mark);
            assert_same_order(&ordering, &early);
        }
        ordering_clear(&ordering);
    }
}

/* Depth first over every resolver of the flaw that has the fewest. */
typedef struct {
    const RandomTask *random;
    PartialPlan *plan;
    int max_steps;
    int visits_left;
    int solutions;
} Sweep;

static Flaw tightest_flaw(const PartialPlan *plan, const FlawVec *flaws, ResolverVec *resolvers)
{
    int best = 0, fewest = G_MAXINT;
    for (int i = 0; i < flaws->count; i++) {
        resolvers->count = 0;
        partial_plan_resolvers(plan, flaws->at[i], resolvers);
        best = resolvers->count < fewest ? i : best;
        fewest = MIN(fewest, resolvers->count);
    }
    resolvers->count = 0;
    partial_plan_resolvers(plan, flaws->at[best], resolvers);
    return flaws->at[best];
}

static void check_solution(Sweep *sweep)
{
    g_autoptr(HassePlan) plan = plan_from_partial(sweep->plan);
    assert_of_task(sweep->random, state_space_accepts_plan(sweep->random->space, plan));
    sweep->solutions++;
}

static void visit(Sweep *sweep) /* NOLINT(misc-no-recursion): bounded by visits_left. */
{
    FlawVec flaws = {0};
    ResolverVec resolvers = {0};
    partial_plan_flaws(sweep->plan, &flaws);
    if (!flaws.count) {
        check_solution(sweep);
        return;
    }
    Flaw flaw = tightest_flaw(sweep->plan, &flaws, &resolvers);
    PlanMark mark = partial_plan_mark(sweep->plan);
    int open = sweep->plan->open.count;
    for (int i = 0; i < resolvers.count && sweep->visits_left > 0; i++) {
        if (resolvers.at[i].kind == RESOLVE_ADD_STEP && mark.steps - FIRST_STEP == sweep->max_steps)
            continue;
        partial_plan_refine(sweep->plan, flaw, resolvers.at[i]);
        g_assert_false(partial_plan_has_flaw(sweep->plan, flaw));
        sweep->visits_left--;
        visit(sweep);
        partial_plan_undo(sweep->plan, mark);
        g_assert_true(partial_plan_has_flaw(sweep->plan, flaw));
        g_assert_cmpint(sweep->plan->open.count, ==, open);
    }
    vec_clear(&resolvers);
    vec_clear(&flaws);
}

static void test_refinements_are_sound_and_complete(void)
{
    int solved = 0;
    for (int seed = 0; seed < 256; seed++) {
        g_autoptr(RandomTask) random = random_task_new(seed, random_features(seed));
        g_autoptr(Task) task = load_task(random->model, GROUND_RELEVANT);
        if (task->impossible_goal)
            continue;
        g_autoptr(PartialPlan) plan = partial_plan_new(task);
        Sweep sweep = {random, plan, random->space->solvable ? random->space->fewest_steps : 4,
                       .visits_left = 2000};
        visit(&sweep);
        assert_of_task(random, !sweep.visits_left || !sweep.solutions == !random->space->solvable);
        solved += sweep.solutions > 0;
    }
    g_assert_cmpint(solved, >, 120);
}

static char *resolvers_in_words(const PartialPlan *plan, Flaw flaw)
{
    ResolverVec resolvers = {0};
    GString *text = g_string_new(NULL);
    partial_plan_resolvers(plan, flaw, &resolvers);
    for (int i = 0; i < resolvers.count; i++) {
        g_autofree char *words = describe_resolver(plan, flaw, resolvers.at[i]);
        g_string_append_printf(text, "%s;", words);
    }
    vec_clear(&resolvers);
    return g_string_free(text, FALSE);
}

static void take_first_resolver(PartialPlan *plan, Flaw flaw)
{
    ResolverVec resolvers = {0};
    partial_plan_resolvers(plan, flaw, &resolvers);
    g_assert_cmpint(resolvers.count, >, 0);
    partial_plan_refine(plan, flaw, resolvers.at[0]);
    vec_clear(&resolvers);
}

/* The threats once `flick`, which may both add and delete (lit), is added for the goal. */
static char *threats_of_flick(const char *init, const char *goal)
{
    g_autofree char *text =
        g_strdup_printf("(define (domain d) (:predicates (lit) (up) (down))"
                        " (:action flick :effect (and (when (up) (lit)) (when (down) (not (lit)))))"
                        " (:action raise :effect (up)) (:action lower :effect (down)))"
                        "(define (problem p) (:domain d) (:init %s) (:goal %s))",
                        init, goal);
    g_autoptr(HasseModel) model = load_text(text);
    g_autoptr(Task) task = load_task(model, GROUND_AS_WRITTEN);
    g_autoptr(PartialPlan) plan = partial_plan_new(task);
    take_first_resolver(plan, flaw_open(0));
    FlawVec threats = {0};
    partial_plan_threats_to(plan, 0, &threats);
    char *words = threats.count ? resolvers_in_words(plan, threats.at[0]) : g_strdup("");
    vec_clear(&threats);
    return words;
}

static void test_adds_win_over_deletes(void)
{
    g_autofree char *to_add = threats_of_flick("", "(lit)");
    g_autofree char *to_delete = threats_of_flick("(lit)", "(not (lit))");
    g_assert_cmpstr(to_add, ==, "");
    g_assert_cmpstr(to_delete, ==, "confront: require (not up);");
}

static void test_rules_do_not_loop(void)
{
    g_autoptr(HasseModel) model =
        load_text("(define (domain d) (:predicates (a) (b) (base))"
                  " (:derived (a) (b)) (:derived (b) (a)) (:derived (b) (base))"
                  " (:action make :effect (base)))"
                  "(define (problem p) (:domain d) (:init) (:goal (a)))");
    g_autoptr(Task) task = load_task(model, GROUND_AS_WRITTEN);
    g_autoptr(PartialPlan) plan = partial_plan_new(task);
    take_first_resolver(plan, flaw_open(0));
    int need = partial_plan_find_need(plan, STEP_FINISH, find_literal(task, "(b)"));
    g_autofree char *words = resolvers_in_words(plan, flaw_open(need));
    g_assert_cmpstr(words, ==, "rely on (base);");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ordering/is-the-closure", test_ordering_is_the_closure);
    g_test_add_func("/partial-plan/sound-and-complete", test_refinements_are_sound_and_complete);
    g_test_add_func("/partial-plan/adds-win-over-deletes", test_adds_win_over_deletes);
    g_test_add_func("/partial-plan/rules-do-not-loop", test_rules_do_not_loop);
    return g_test_run();
}
