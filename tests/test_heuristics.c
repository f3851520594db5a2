/* The heuristics: textbook values, and their laws on random tasks. */
#include "base/random.h"
#include "heuristic/exploration.h"
#include "heuristic/heuristic.h"
#include "heuristic/landmarks.h"
#include "heuristic/novelty.h"
#include "support/load.h"
#include "support/random_task.h"

#include <math.h>

enum { SEEDS = 256, STATES_A_TASK = 24 };

static double initial_value(const Task *task, const char *name)
{
    Budget budget = budget_start(NULL);
    return heuristic_initial_value(name, &(HeuristicInput){.task = task, .budget = &budget});
}

static void test_cake(void)
{
    g_autoptr(HasseModel) model = load_folder("domains/have-cake");
    g_autoptr(Task) task = load_task(model, GROUND_AS_WRITTEN);
    g_assert_cmpfloat(initial_value(task, "max-level"), ==, 1);
    g_assert_cmpfloat(initial_value(task, "level-sum"), ==, 1);
    g_assert_cmpfloat(initial_value(task, "set-level"), ==, 2);
    g_assert_cmpfloat(initial_value(task, "ff"), ==, 1);
}

static void test_air_cargo(void)
{
    g_autoptr(HasseModel) model = load_folder("domains/air-cargo");
    g_autoptr(Task) task = load_task(model, GROUND_AS_WRITTEN);
    g_assert_cmpfloat(initial_value(task, "blind"), ==, 1);
    g_assert_cmpfloat(initial_value(task, "ignore-preconditions"), ==, 2);
    g_assert_cmpfloat(initial_value(task, "h-max"), ==, 2);
    g_assert_cmpfloat(initial_value(task, "lm-cut"), ==, 5);
    g_assert_cmpfloat(initial_value(task, "h-add"), ==, 6);
    g_assert_cmpfloat(initial_value(task, "ff"), ==, 6);
}

static void test_fractional_and_huge_costs(void)
{
    g_autoptr(HasseModel) model = load_text(
        "(define (domain d) (:predicates (a) (b)) (:functions (total-cost))"
        " (:action x :effect (and (a) (increase (total-cost) 0.3)))"
        " (:action y :precondition (a) :effect (and (b) (increase (total-cost) 9000.1))))"
        "(define (problem p) (:domain d) (:init) (:goal (b)) (:metric minimize (total-cost)))");
    g_autoptr(Task) task = load_task(model, GROUND_RELEVANT);
    g_assert_cmpfloat_with_epsilon(initial_value(task, "lm-cut"), 9000.4, 1e-9);
    g_assert_cmpfloat_with_epsilon(initial_value(task, "h-add"), 9000.4, 1e-9);
}

/* Power flows round a ring, and the lamp at its far end must go dark. */
static void test_negated_recursion(void)
{
    g_autoptr(HasseModel) model =
        load_text("(define (domain d) (:predicates (source ?x) (wire ?x ?y) (fed ?x) (tool))"
                  " (:derived (fed ?x) (or (source ?x) (exists (?y) (and (fed ?y) (wire ?y ?x)))))"
                  " (:action fetch :effect (tool))"
                  " (:action cut :parameters (?x ?y) :precondition (and (tool) (wire ?x ?y))"
                  "  :effect (not (wire ?x ?y))))"
                  "(define (problem p) (:domain d) (:objects a b c)"
                  " (:init (source a) (wire a b) (wire b c) (wire c b)) (:goal (not (fed c))))");
    g_autoptr(Task) task = load_task(model, GROUND_RELEVANT);
    g_assert_cmpfloat(initial_value(task, "ff"), ==, 2);
    g_assert_cmpfloat(initial_value(task, "lm-cut"), ==, 2);
}

enum { H_MAX, LM_CUT, MAX_LEVEL, SET_LEVEL, IGNORE, BLIND, FF, H_ADD, LEVEL_SUM, NAME_COUNT };
static const char *const names[NAME_COUNT] = {
    "h-max", "lm-cut", "max-level", "set-level", "ignore-preconditions",
    "blind", "ff",     "h-add",     "level-sum"};

static void check_laws(const RandomTask *random, const double *values, double optimum)
{
    for (int i = 0; i < NAME_COUNT; i++) {
        gboolean admissible = heuristic_choose(names[i], NULL)->admissible;
        assert_of_task(random, admissible ? values[i] <= optimum + 1e-9
                                          : isfinite(values[i]) || isinf(optimum));
    }
    assert_of_task(random, values[SET_LEVEL] >= values[MAX_LEVEL]);
    assert_of_task(random, values[LEVEL_SUM] >= values[MAX_LEVEL]);
    assert_of_task(random, values[H_ADD] >= values[H_MAX]);
    assert_of_task(random, values[H_ADD] >= values[FF]);
    assert_of_task(random, values[FF] >= values[LM_CUT] - 1e-9);
}

static void check_estimates(const RandomTask *random, const Task *task)
{
    Budget budget = budget_start(NULL);
    g_autoptr(Progression) progression = progression_new(task, &budget);
    Heuristic *heuristics[NAME_COUNT];
    for (int i = 0; i < NAME_COUNT; i++)
        heuristics[i] = heuristic_new(heuristic_choose(names[i], NULL),
                                      &(HeuristicInput){.task = task, .budget = &budget});
    int stride = 1 + random->space->state_count / STATES_A_TASK;
    for (int number = 0; number < random->space->state_count; number += stride) {
        g_autofree Word *state = state_space_project(random->space, number, task);
        progression_derive(progression, state);
        double values[NAME_COUNT];
        for (int i = 0; i < NAME_COUNT; i++)
            values[i] = heuristic_estimate(heuristics[i], state, task->goal);
        check_laws(random, values, random->space->cost_to_goal[number]);
        assert_of_task(random, task->has_conditional_effects || values[LM_CUT] >= values[H_MAX]);
    }
    for (int i = 0; i < NAME_COUNT; i++)
        heuristic_free(heuristics[i]);
}

/* The additive costs by the plain fixpoint on the operators. */
static double *plain_costs(const RelaxedTask *relaxed, const Word *state)
{
    double *costs = g_new(double, (gsize)relaxed->node_count + 1);
    g_auto(IntVec) start = {0};
    relaxed_task_start(relaxed, state, &start);
    for (int node = 0; node < relaxed->node_count; node++)
        costs[node] = span_contains(span_of(&start), node) ? 0 : UNREACHED;
    for (int changes = 1; changes;) {
        changes = 0;
        for (int i = 0; i < relaxed->operators.count; i++) {
            const Operator *op = &relaxed->operators.at[i];
            double cost = op->action >= 0;
            FOR_EACH (node, op->preconditions)
                cost += costs[node];
            FOR_EACH (node, op->effects) {
                changes += cost < costs[node];
                costs[node] = fmin(costs[node], cost);
            }
        }
    }
    return costs;
}

static void check_additive_costs(const RelaxedTask *relaxed, Exploration *exploration,
                                 const Word *state)
{
    g_autofree double *expected = plain_costs(relaxed, state);
    exploration_run(exploration, state);
    for (int node = 0; node < relaxed->node_count; node++) {
        g_assert_cmpfloat(exploration_costs(exploration)[node], ==, expected[node]);
        const Operator *op =
            expected[node] < UNREACHED ? exploration_supporter(exploration, node) : NULL;
        if (!op)
            continue;
        double cost = op->action >= 0;
        FOR_EACH (need, op->preconditions)
            cost += expected[need];
        g_assert_true(span_contains(op->effects, node));
        g_assert_cmpfloat(cost, ==, expected[node]);
    }
}

/* On arbitrary sets of facts, and for long enough that the exploration has reorganised itself. */
static void check_exploration(const Task *task, int runs)
{
    Budget budget = budget_start(NULL);
    g_autoptr(RelaxedTask) relaxed = relaxed_task_new(task, NULL, RELAX_ALL_LITERALS, &budget);
    g_autoptr(Exploration) exploration = exploration_new(relaxed, COSTS_UNIT, &budget);
    g_autoptr(Progression) progression = progression_new(task, &budget);
    g_autofree Word *state = bitset_new(task->fact_count);
    guint64 seed = 1;
    for (int run = 0; run < runs; run++) {
        bitset_copy(state, task->init, state_words(task));
        for (int fact = 0; fact < task->base_fact_count; fact++)
            if (!random_below(&seed, 12))
                (bitset_has(state, fact) ? bitset_remove : bitset_add)(state, fact);
        progression_derive(progression, state);
        check_additive_costs(relaxed, exploration, state);
    }
}

static void test_exploration(void)
{
    const char *const folders[] = {"domains/eight-puzzle", "domains/spacecraft",
                                   "domains/isolation"};
    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autoptr(HasseModel) model = load_folder(folders[i]);
        g_autoptr(Task) task = load_task(model, GROUND_AS_WRITTEN);
        check_exploration(task, 400);
    }
}

static gboolean holds_one(const RandomTask *random, const Task *task, Progression *progression,
                          int number, Span literals)
{
    g_autofree Word *state = state_space_project(random->space, number, task);
    progression_derive(progression, state);
    FOR_EACH (literal, literals)
        if (state_holds(state, literal))
            return TRUE;
    return FALSE;
}

/* Whether some plan passes through no state that has one of the literals. */
static gboolean can_avoid(const RandomTask *random, const Task *task, Span literals)
{
    Budget budget = budget_start(NULL);
    const StateSpace *space = random->space;
    g_autoptr(Progression) progression = progression_new(task, &budget);
    g_autofree Word *seen = bitset_new(space->state_count);
    g_auto(IntVec) pending = {0};
    vec_push(&pending, 0);
    while (pending.count) {
        int number = vec_pop(&pending);
        gboolean known = bitset_has(seen, number);
        bitset_add(seen, number);
        if (known || holds_one(random, task, progression, number, literals))
            continue;
        if (space->steps_to_goal[number] == 0)
            return TRUE;
        for (int i = 0; i < space->transitions.count; i++)
            if (space->transitions.at[i].from == number)
                vec_push(&pending, space->transitions.at[i].to);
    }
    return FALSE;
}

static void check_landmarks(const RandomTask *random, const Task *task)
{
    Budget budget = budget_start(NULL);
    g_autoptr(RelaxedTask) relaxed = relaxed_task_new(task, NULL, RELAX_NEEDED_LITERALS, &budget);
    Landmarks *landmarks = landmarks_new(relaxed, NULL, &budget);
    assert_of_task(random, landmarks->all.count >= task->goal.count);
    for (int i = 0; i < landmarks->all.count; i++)
        assert_of_task(random, !can_avoid(random, task, landmarks->all.at[i].literals));
    landmarks_free(landmarks);
}

static void test_random_tasks(void)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        g_autoptr(RandomTask) random = random_task_new(seed, random_features(seed));
        g_autoptr(Task) task = load_task(random->model, GROUND_AS_WRITTEN);
        if (task->impossible_goal)
            continue;
        check_estimates(random, task);
        check_exploration(task, 4);
        check_landmarks(random, task);
    }
}

static Width plain_width(Word *pairs, Word state)
{
    Width width = NOT_NOVEL;
    FOR_EACH_BIT (fact, &state, 1) {
        if (!pairs[fact])
            width = NOVEL_FACT;
        else if (state & ~pairs[fact])
            width = MIN(width, NOVEL_PAIR);
        pairs[fact] |= state;
    }
    return width;
}

static void test_novelty(void)
{
    enum { FACTS = 60, KINDS = 40 };
    Budget budget = budget_start(NULL);
    Novelty *novelty = novelty_new(&(Task){.base_fact_count = FACTS}, &budget);
    Word pairs[KINDS][FACTS] = {{0}}, latest[KINDS] = {0};
    guint64 seed = 1;
    for (int i = 0; i < 20000; i++) {
        int kind = random_below(&seed, KINDS);
        Word half = random_next(&seed), state = latest[kind] & (half | random_next(&seed));
        bitset_add(&state, random_below(&seed, FACTS));
        const Word *known = latest[kind] && i % 2 ? &latest[kind] : NULL;
        g_assert_cmpint(novelty_see(novelty, (guint64)kind, &state, known), ==,
                        plain_width(pairs[kind], state));
        latest[kind] = state;
    }
    novelty_free(novelty);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/heuristics/cake", test_cake);
    g_test_add_func("/heuristics/air-cargo", test_air_cargo);
    g_test_add_func("/heuristics/fractional-and-huge-costs", test_fractional_and_huge_costs);
    g_test_add_func("/heuristics/negated-recursion", test_negated_recursion);
    g_test_add_func("/heuristics/exploration", test_exploration);
    g_test_add_func("/heuristics/random-tasks", test_random_tasks);
    g_test_add_func("/heuristics/novelty", test_novelty);
    return g_test_run();
}
