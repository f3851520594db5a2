/* The reasons for steps and orderings: their words, and their truth against brute force. */
#include "explain/rationale.h"
#include "support/load.h"
#include "support/program.h"
#include "support/random_task.h"

static void test_step(void)
{
    shell(0, "hasse $CARGO -o plan.json");
    const char *answer = shell(0, "hasse explain $CARGO plan.json --step 3").out;
    assert_contains(answer, "Step 3: Fly P1 from SFO to JFK\n");
    assert_contains(answer, "What it serves:\n  G1 \"C1 is at JFK\"\n");
    assert_contains(answer, "  3. Fly P1 from SFO to JFK\n"
                            "       Step 5 waits for step 3, which ensures \"P1 is at JFK\".\n"
                            "  5. Unload C1 from P1 at JFK\n"
                            "       Step 5 achieves G1 \"C1 is at JFK\".\n");
    assert_contains(answer, "\"P1 is at SFO\", true at the start\n");
    assert_contains(answer, "step 1, which needs \"P1 is at SFO\" before step 3 undoes it.");
    assert_contains(shell(2, "hasse explain $CARGO plan.json --step 7").err, "steps 1 to 6");
}

static void test_order(void)
{
    shell(0, "hasse $CARGO -o plan.json");
    assert_contains(shell(0, "hasse explain $CARGO plan.json --order 1,5").out,
                    "Step 1 must come before step 5:\n  1. Load C1 onto P1 at SFO\n"
                    "       Step 5 waits for step 1, which ensures \"C1 is aboard P1\".\n");
    assert_contains(shell(0, "hasse explain $CARGO plan.json --order 3,1").out,
                    "The other way round: step 1 must come before step 3");
    assert_contains(shell(0, "hasse explain $CARGO plan.json --order 1,6").out, "are free");
    assert_contains(shell(2, "hasse explain $CARGO plan.json --order 2,2").err, "two different");
}

/* Shows the plan "sweep, then paint" of a task in which sweeping has the effect given. */
static const char *show_with_sweeping(const char *effect)
{
    g_autofree char *task =
        g_strdup_printf("(define (domain floor) (:requirements :adl) (:constants hall attic)"
                        " (:predicates (painted ?r) (swept) (near ?r) (wet))"
                        " (:action paint :parameters (?r) :effect (painted ?r))"
                        " (:action soak :precondition (swept) :effect (wet))"
                        " (:action sweep :effect (and (swept) %s)))"
                        "(define (problem job) (:domain floor) (:init (near hall))"
                        " (:goal (and (swept) (painted hall))))",
                        effect);
    scratch_write("floor.pddl", task);
    scratch_write("plan.json",
                  "{\"format\": 1, \"steps\": [{\"id\": 1, \"action\": \"sweep\", \"args\": []},"
                  " {\"id\": 2, \"action\": \"paint\", \"args\": [\"hall\"]}],"
                  " \"orderings\": [{\"before\": 1, \"after\": 2}],"
                  " \"links\": [{\"from\": 1, \"to\": 3, \"fact\": \"(swept)\"},"
                  " {\"from\": 2, \"to\": 3, \"fact\": \"(painted hall)\"}]}");
    return shell(0, "hasse show floor.pddl plan.json").out;
}

static void test_threats_by_kind_of_effect(void)
{
    const char *sure =
        "after 1, which would otherwise undo \"painted hall\" between step 2 and the";
    const char *none = "after 1, for no reason that the plan records";
    assert_contains(show_with_sweeping("(not (painted hall))"), sure);
    assert_contains(show_with_sweeping("(forall (?r) (when (near ?r) (not (painted ?r))))"), sure);
    assert_contains(show_with_sweeping("(when (wet) (not (painted hall)))"),
                    "which could otherwise");
    assert_contains(show_with_sweeping("(when (near attic) (not (painted hall)))"), none);
    assert_contains(show_with_sweeping("(not (painted hall)) (painted hall)"), none);
    assert_contains(show_with_sweeping("(not (painted attic))"), none);
}

static void test_conditional_links(void)
{
    const char *text = shell(0, "hasse cases/conditional-threat/*.pddl").out;
    assert_contains(text, "\"aboard scope\" (for a wanted effect)");
    assert_contains(text, "\"not aboard keys\" (against a harmful side effect)");
}

static void test_derived_facts_are_named(void)
{
    const char *text = shell(0, "hasse cases/derived-guard/*.pddl").out;
    assert_contains(text, "The problem asks for\n  repaired bus\n  live bus\n\nGoals from which");
    assert_contains(text, "ensures \"not closed grid bay\" (towards \"not live bus\")\n");
    assert_contains(text, "\"closed grid bay\" (towards \"live bus\")\n");
    assert_lacks(shell(0, "hasse $TIRE").out, "asks for");
}

static void test_goal_with_a_choice_is_stated(void)
{
    scratch_write("t.pddl",
                  "(define (domain d) (:requirements :adl) (:predicates (p ?x) (q ?x))"
                  " (:action a :parameters (?x) :effect (p ?x)))"
                  "(define (problem t) (:domain d) (:objects x y) (:init)"
                  " (:goal (and (or (q x) (and (p x) (not (q y)))) (forall (?o) (not (q ?o)))"
                  " (exists (?o) (p ?o)))))");
    assert_contains(shell(0, "hasse t.pddl").out,
                    "asks for\n  q x, or p x and not q y\n  not q x\n  not q y\n"
                    "  (exists (?o) (p ?o))\n");
}

static void test_many_goals_are_counted(void)
{
    scratch_write("t.pddl", "(define (domain d) (:requirements :adl) (:predicates (lit ?x))"
                            " (:action light :effect (forall (?x) (lit ?x))))"
                            "(define (problem t) (:domain d) (:objects a b c d e f g h i j) (:init)"
                            " (:goal (forall (?x) (lit ?x))))");
    assert_contains(shell(0, "hasse t.pddl -o plan.json").out, "achieves G10 ");
    assert_contains(shell(0, "hasse explain t.pddl plan.json --step 1").out, "\"\n  and 2 more\n");
}

static void test_plan_without_links(void)
{
    g_autoptr(HasseModel) model = load_folder("domains/have-cake");
    const char *steps = "(eat cake)\n(bake cake)\n";
    g_autoptr(HassePlan) plan =
        hasse_plan_read(model, &(HasseSource){"cake.plan", steps, strlen(steps)}, NULL, NULL);
    g_autoptr(GBytes) bytes = hasse_plan_render(plan, HASSE_FORMAT_TEXT, NULL, NULL, NULL);
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autofree char *step = hasse_plan_explain_step(plan, 1, NULL);
    g_autofree char *order = hasse_plan_explain_order(plan, 1, 2, NULL);
    assert_contains(text, "Steps given by the user.\nThe plan has no causal links");
    assert_contains(text, "  2. Bake a cake\n       after 1\n");
    assert_contains(step, "does not say why");
    assert_contains(order, "for no reason that the plan records");
}

/* Whether the link's literal is false after the step, from every state in which that can run. */
static gboolean leaves_false(const StateSpace *space, const PlanStep *step, const PlanLink *link)
{
    for (int state = 0; state < space->state_count; state++) {
        int next = state_space_apply(space, state, step->schema, step->arguments);
        if (next >= 0 && !state_space_holds(space, next, link->atom) != !link->negated)
            return FALSE;
    }
    return TRUE;
}

static gboolean is_true_reason(const RandomTask *task, const Plan *plan, PlanOrdering ordering,
                               Reason reason)
{
    const PlanLink *link = &plan->links.at[reason.link];
    if (reason.kind == REASON_LINK)
        return link->from == ordering.before && link->to == ordering.after;
    gboolean promoted = reason.kind == REASON_PROMOTION;
    const PlanStep *threat = plan_step(plan, promoted ? ordering.after : ordering.before);
    return (promoted ? link->to == ordering.before : link->from == ordering.after) &&
           (reason.conditional || leaves_false(task->space, threat, link));
}

/* Returns how many of the orderings prevent a threat. */
static int check_reasons(const RandomTask *task, const Plan *plan)
{
    g_autoptr(Rationale) rationale = rationale_new(plan);
    int threats = 0;
    for (int i = 0; i < plan->orderings.count; i++) {
        PlanOrdering ordering = plan->orderings.at[i];
        Reasons reasons = rationale_reasons(rationale, ordering.before, ordering.after);
        assert_of_task(task, reasons.count > 0);
        for (int j = 0; j < reasons.count; j++)
            assert_of_task(task, is_true_reason(task, plan, ordering, reasons.at[j]));
        threats += reasons.at[0].kind != REASON_LINK;
    }
    FOR_EACH (step, plan->order)
        assert_of_task(
            task, bitset_count(rationale_goals_served(rationale, step), rationale->goal_words) > 0);
    assert_of_task(task, rationale->chain.count == plan->depth);
    FOR_EACH (step, rationale->chain)
        assert_of_task(task, hasse_plan_precedes(plan, step, rationale->chain_next[step]));
    return threats;
}

static void test_every_ordering_has_a_true_reason(void)
{
    int threats = 0;
    for (int seed = 0; seed < 640; seed++) {
        g_autoptr(RandomTask) task = random_task_new(seed, random_features(seed));
        g_autoptr(HasseResult) result =
            task->space->solvable ? hasse_solve(task->model, NULL, NULL, NULL) : NULL;
        if (result)
            threats += check_reasons(task, hasse_result_plan(result));
    }
    g_assert_cmpint(threats, >, 20);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/explain/step", test_step);
    g_test_add_func("/explain/order", test_order);
    g_test_add_func("/explain/threats-by-kind-of-effect", test_threats_by_kind_of_effect);
    g_test_add_func("/explain/conditional-links", test_conditional_links);
    g_test_add_func("/explain/derived-facts-are-named", test_derived_facts_are_named);
    g_test_add_func("/explain/goal-with-a-choice-is-stated", test_goal_with_a_choice_is_stated);
    g_test_add_func("/explain/many-goals-are-counted", test_many_goals_are_counted);
    g_test_add_func("/explain/plan-without-links", test_plan_without_links);
    g_test_add_func("/explain/every-ordering-has-a-true-reason",
                    test_every_ordering_has_a_true_reason);
    return g_test_run();
}
