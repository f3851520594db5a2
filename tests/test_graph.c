/* The planning graph and the mutexes: known values, and random tasks against brute force. */
#include "graph/mutex_rules.h"
#include "graph/mutexes.h"
#include "support/load.h"
#include "support/random_task.h"
#include "task/state.h"

#include <math.h>

enum { SEEDS = 256 };

static const GraphSettings whole = {.all_literals = TRUE, .work_limit = G_MAXINT64};

static void test_cake(void)
{
    g_autoptr(HasseModel) model = load_folder("tests/cases/cake");
    g_autoptr(Task) task = load_task(model, GROUND_AS_WRITTEN);
    Budget budget = budget_start(NULL);
    g_autoptr(PlanningGraph) graph = planning_graph_new(task, whole, &budget);
    Literal have = find_literal(task, "(have cake)"), eaten = find_literal(task, "(eaten cake)");
    g_assert_cmpint(planning_graph_max_level(graph, task->goal), ==, 1);
    g_assert_cmpint(planning_graph_level_sum(graph, task->goal), ==, 1);
    g_assert_cmpint(planning_graph_last_level(graph), ==, 1);
    g_assert_cmpint(planning_graph_set_level(graph, task->goal), ==, 2);
    g_assert_cmpint(planning_graph_action_level(graph, find_action(task, "(bake cake)")), ==, 1);
    g_assert_cmpint(mutex_rule_of_literals(graph, 1, have, eaten), ==, MUTEX_INCONSISTENT_SUPPORT);
    g_assert_cmpint(mutex_rule_of_literals(graph, 2, have, eaten), ==, MUTEX_NONE);
    planning_graph_level_off(graph);
    g_assert_cmpint(planning_graph_last_level(graph), ==, 3);
}

/* Locking the door from inside can be done, but then the way out is shut for ever. */
static void test_dead_end_is_pruned(void)
{
    g_autoptr(HasseModel) model = load_text(
        "(define (domain d) (:predicates (in) (out) (door) (locked) (painted))"
        " (:action leave :precondition (and (in) (door)) :effect (and (out) (not (in))))"
        " (:action enter :precondition (and (out) (door)) :effect (and (in) (not (out))))"
        " (:action paint :precondition (in) :effect (painted))"
        " (:action lock-in :precondition (and (in) (door)) :effect (and (locked) (not (door))))"
        " (:action lock-out :precondition (and (out) (door)) :effect (and (locked) (not (door)))))"
        "(define (problem p) (:domain d) (:init (in) (door))"
        " (:goal (and (out) (locked) (painted))))");
    g_autoptr(Task) task = load_task(model, GROUND_RELEVANT);
    Budget budget = budget_start(NULL);
    g_autoptr(Mutexes) mutexes = mutexes_new(task, G_MAXINT64, &budget);
    const Word *usable = mutexes_usable_actions(mutexes);
    g_assert_false(bitset_has(usable, find_action(task, "(lock-in)")));
    g_assert_cmpint(bitset_count(usable, bitset_words(task->action_count)), ==, 4);
}

/* Random tasks */

typedef struct {
    RandomTask *random;
    Task *task;
    Budget budget;
    int *depth;        /* By state: the fewest steps from the start. */
    GPtrArray *states; /* Over the task's facts. */
    IntVec literals;
} Trial;

#define expect(trial, condition) assert_of_task((trial)->random, condition)

static void trial_init(Trial *trial, int seed, guint features)
{
    *trial = (Trial){random_task_new(seed, features), .budget = budget_start(NULL)};
    const StateSpace *space = trial->random->space;
    trial->task = load_task(trial->random->model, GROUND_AS_WRITTEN);
    trial->depth = g_new0(int, space->state_count);
    for (int i = 0; i < space->transitions.count; i++) {
        Transition move = space->transitions.at[i];
        if (move.to && !trial->depth[move.to])
            trial->depth[move.to] = trial->depth[move.from] + 1;
    }
    g_autoptr(Progression) progression = progression_new(trial->task, &trial->budget);
    trial->states = g_ptr_array_new_with_free_func(g_free);
    for (int state = 0; state < space->state_count; state++) {
        g_ptr_array_add(trial->states, state_space_project(space, state, trial->task));
        progression_derive(progression, trial->states->pdata[state]);
    }
}

static void trial_clear(Trial *trial)
{
    vec_clear(&trial->literals);
    g_ptr_array_unref(trial->states);
    g_free(trial->depth);
    task_free(trial->task);
    random_task_free(trial->random);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

static Span literals_of_state(Trial *trial, guint state)
{
    trial->literals.count = 0;
    for (int fact = 0; fact < trial->task->fact_count; fact++)
        vec_push(&trial->literals,
                 literal_of(fact, !bitset_has(trial->states->pdata[state], fact)));
    return span_of(&trial->literals);
}

static void check_states_are_in_their_levels(Trial *trial, PlanningGraph *graph)
{
    planning_graph_level_off(graph);
    for (guint state = 0; state < trial->states->len; state++) {
        Span literals = literals_of_state(trial, state);
        FOR_EACH (a, literals)
            FOR_EACH (b, literals)
                expect(trial, planning_graph_pair_level(graph, a, b) <= trial->depth[state]);
    }
}

static void check_estimates(Trial *trial, PlanningGraph *graph)
{
    for (guint state = 0; state < trial->states->len && !trial->task->impossible_goal; state += 7) {
        int steps = trial->random->space->steps_to_goal[state];
        planning_graph_restart(graph, trial->states->pdata[state]);
        int max_level = planning_graph_max_level(graph, trial->task->goal);
        int set_level = planning_graph_set_level(graph, trial->task->goal);
        expect(trial, max_level <= set_level);
        expect(trial, max_level <= planning_graph_level_sum(graph, trial->task->goal));
        expect(trial, steps < 0 || set_level <= steps);
    }
}

/* The middle limits end the mutexes part of the way. */
static void test_graph_is_sound(void)
{
    const gint64 limits[] = {G_MAXINT64, 0, 600, 2000, G_MAXINT64};
    for (int seed = 0; seed < SEEDS; seed++) {
        g_auto(Trial) trial = {0};
        trial_init(&trial, seed, random_features(seed));
        GraphSettings settings = {seed % 3 == 0, seed % 7 < 4, .work_limit = limits[seed % 5]};
        g_autoptr(PlanningGraph) graph = planning_graph_new(trial.task, settings, &trial.budget);
        check_states_are_in_their_levels(&trial, graph);
        check_estimates(&trial, graph);
    }
}

/* The supporters of `literal` in A`level`. */
static GArray *supporters(const Task *task, const PlanningGraph *graph, int level,
                          const Literal *literal)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(GraphAction));
    if (planning_graph_level_cost(graph, *literal) <= level)
        g_array_append_vals(found, (GraphAction[]){graph_action_of_persistence(literal)}, 1);
    FOR_EACH (effect, task->givers[*literal])
        if (planning_graph_effect_level(graph, effect) <= level)
            g_array_append_vals(found, (GraphAction[]){graph_action_of_effect(task, effect)}, 1);
    return found;
}

static gboolean has_consistent_support(const Task *task, const PlanningGraph *graph, int level,
                                       gboolean serial, Literal a, Literal b)
{
    g_autoptr(GArray) xs = supporters(task, graph, level, &a),
                      ys = supporters(task, graph, level, &b);
    for (guint i = 0; i < xs->len; i++)
        for (guint j = 0; j < ys->len; j++)
            if (mutex_rule_of_actions(graph, level, serial, &g_array_index(xs, GraphAction, i),
                                      &g_array_index(ys, GraphAction, j)) == MUTEX_NONE)
                return TRUE;
    return FALSE;
}

static void check_level_by_definition(Trial *trial, PlanningGraph *graph, int level,
                                      gboolean serial)
{
    const Task *task = trial->task;
    for (Literal a = 0; a < 2 * task->fact_count; a++)
        for (Literal b = 0; b <= a; b++)
            expect(trial, (planning_graph_pair_level(graph, a, b) <= level + 1) ==
                              has_consistent_support(task, graph, level, serial, a, b));
    for (int action = 0; action < task->action_count; action++)
        expect(trial, planning_graph_action_level(graph, action) ==
                          planning_graph_set_level(graph, task->actions[action].precondition));
}

/* The bit-parallel levels are just those that the five rules define. */
static void test_graph_is_the_textbook_one(void)
{
    for (int seed = 0; seed < SEEDS / 2; seed++) {
        g_auto(Trial) trial = {0};
        trial_init(&trial, seed, (guint)seed & (RANDOM_NEGATION | RANDOM_PARAMETERS));
        GraphSettings settings = whole;
        settings.serial = seed % 3 == 0;
        g_autoptr(PlanningGraph) graph = planning_graph_new(trial.task, settings, &trial.budget);
        planning_graph_level_off(graph);
        for (int level = 0; level <= planning_graph_last_level(graph); level++)
            check_level_by_definition(&trial, graph, level, settings.serial);
    }
}

static void check_mutexes(Trial *trial, const Mutexes *mutexes)
{
    for (guint state = 0; state < trial->states->len; state++) {
        Span literals = literals_of_state(trial, state);
        FOR_EACH (a, literals)
            FOR_EACH (b, literals)
                expect(trial, !mutexes_exclude(mutexes, a, b));
    }
    for (Literal a = 0; a < 2 * trial->task->fact_count; a++) {
        expect(trial, mutexes_exclude(mutexes, a, literal_opposite(a)));
        for (Literal b = 0; b < 2 * trial->task->fact_count; b++)
            expect(trial, bitset_has(mutexes_row(mutexes, a), b) == mutexes_exclude(mutexes, a, b));
    }
}

/* No plan at all uses a pruned action, so solvability and the least cost stay. Returns how many
 * pruned actions could have run. */
static int check_pruning(Trial *trial, const Mutexes *mutexes)
{
    const StateSpace *space = trial->random->space;
    int runnable = 0;
    for (int index = 0; index < trial->task->action_count; index++) {
        const Action *action = &trial->task->actions[index];
        for (int state = 0;
             state < space->state_count && !bitset_has(mutexes_usable_actions(mutexes), index);
             state++) {
            int next = state_space_apply(space, state, action->schema, action->arguments);
            expect(trial, next < 0 || isinf(space->cost_to_goal[next]));
            runnable += next >= 0;
        }
    }
    g_auto(IntVec) blamed = {0};
    expect(trial, !mutexes_refute_goal(mutexes, &blamed) || !space->solvable);
    return runnable;
}

static void test_mutexes_are_sound(void)
{
    const gint64 limits[] = {G_MAXINT64, 0, 1, G_MAXINT64, 1500};
    int pruned = 0;
    for (int seed = 0; seed < 2 * SEEDS; seed++) {
        g_auto(Trial) trial = {0};
        trial_init(&trial, seed, random_features(seed));
        g_autoptr(Mutexes) mutexes = mutexes_new(trial.task, limits[seed % 5], &trial.budget);
        check_mutexes(&trial, mutexes);
        pruned += check_pruning(&trial, mutexes);
    }
    g_assert_cmpint(pruned, >, 0);
}

static void test_mutexes_are_the_last_level(void)
{
    for (int seed = 0; seed < SEEDS / 2; seed++) {
        g_auto(Trial) trial = {0};
        trial_init(&trial, seed, random_features(seed) & ~(guint)RANDOM_CONDITIONAL_EFFECTS);
        GraphSettings settings = {.serial = TRUE, .work_limit = G_MAXINT64};
        g_autoptr(PlanningGraph) graph = planning_graph_new(trial.task, settings, &trial.budget);
        g_autoptr(Mutexes) mutexes = mutexes_new(trial.task, G_MAXINT64, &trial.budget);
        planning_graph_level_off(graph);
        for (Literal a = 0; a < 2 * trial.task->fact_count; a++)
            for (Literal b = 0; b <= a; b++)
                expect(&trial, mutexes_exclude(mutexes, a, b) ==
                                   (planning_graph_pair_level(graph, a, b) == LEVEL_NEVER));
    }
}

/* Rows of many words: a token on a ring of 150 places, which it marks. */
static void test_wide_rows(void)
{
    enum { PLACES = 150 };
    g_autoptr(GString) text =
        g_string_new("(define (domain d) (:predicates (at ?p) (seen ?p) (next ?p ?q))"
                     " (:action go :parameters (?p ?q) :precondition (and (at ?p) (next ?p ?q))"
                     "  :effect (and (not (at ?p)) (at ?q) (seen ?q))))"
                     "(define (problem p) (:domain d) (:goal (forall (?p) (seen ?p))) (:objects");
    for (int i = 0; i < PLACES; i++)
        g_string_append_printf(text, " p%d", i);
    g_string_append(text, ") (:init (at p0)");
    for (int i = 0; i < PLACES; i++)
        g_string_append_printf(text, " (next p%d p%d)", i, (i + 1) % PLACES);
    g_autoptr(HasseModel) model = load_text(g_string_append(text, "))")->str);
    g_autoptr(Task) task = load_task(model, GROUND_RELEVANT);
    Budget budget = budget_start(NULL);
    g_autoptr(PlanningGraph) graph = planning_graph_new(task, whole, &budget);
    g_assert_cmpint(planning_graph_set_level(graph, task->goal), ==, PLACES);
    Literal here = find_literal(task, "(at p77)");
    g_assert_cmpint(planning_graph_pair_level(graph, here, find_literal(task, "(seen p140)")), ==,
                    LEVEL_NEVER);
    planning_graph_level_off(graph);
    g_assert_cmpint(planning_graph_pair_level(graph, here, find_literal(task, "(seen p140)")), ==,
                    PLACES + 77);
    const gint64 limits[] = {0, 1, G_MAXINT64};
    for (gsize i = 0; i < G_N_ELEMENTS(limits); i++) {
        g_autoptr(Mutexes) mutexes = mutexes_new(task, limits[i], &budget);
        const Word *row = mutexes_row(mutexes, here);
        g_assert_true(bitset_has(row, literal_opposite(here)));
        g_assert_cmpint(bitset_count(row, bitset_words(2 * task->fact_count)), ==, i ? PLACES : 1);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/graph/cake", test_cake);
    g_test_add_func("/graph/wide-rows", test_wide_rows);
    g_test_add_func("/graph/sound", test_graph_is_sound);
    g_test_add_func("/graph/textbook", test_graph_is_the_textbook_one);
    g_test_add_func("/mutexes/dead-end", test_dead_end_is_pruned);
    g_test_add_func("/mutexes/sound", test_mutexes_are_sound);
    g_test_add_func("/mutexes/last-level", test_mutexes_are_the_last_level);
    return g_test_run();
}
