/* Seeded small random tasks, for property tests against brute force.
 *
 *     for (int seed = 0; seed < 300; seed++) {
 *         g_autoptr(RandomTask) random = random_task_new(seed, random_features(seed));
 *         assert_of_task(random, has_plan(random->model) == random->space->solvable);
 *     }
 *
 * A task has 8 to 300 states. Most have a goal that lies some steps from the start; about one in
 * five has no plan.
 */
#pragma once

#include "support/brute_force.h"

typedef enum {
    RANDOM_STRIPS = 0,
    RANDOM_NEGATION = 1 << 0,
    RANDOM_CONDITIONAL_EFFECTS = 1 << 1,
    RANDOM_DISJUNCTION = 1 << 2, /* With parameters, quantifiers too. */
    RANDOM_DERIVED = 1 << 3,     /* Recursive; with negation, in two strata. */
    RANDOM_COSTS = 1 << 4,       /* Zero and fractional ones too; all are sums of halves. */
    RANDOM_PARAMETERS = 1 << 5,  /* Types, static facts and equality. */
    RANDOM_EVERYTHING = (1 << 6) - 1,
} RandomFeatures;

typedef struct {
    char *text; /* The domain, then the problem. */
    Model *model;
    StateSpace *space;
} RandomTask;

RandomTask *random_task_new(int seed, guint features);
void random_task_free(RandomTask *task);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RandomTask, random_task_free)

/* Consecutive seeds run through every mix of features. */
static inline guint random_features(int seed)
{
    return (guint)seed & RANDOM_EVERYTHING;
}

/* An assertion that prints the task if it fails. */
#define assert_of_task(task, condition)                                                            \
    ((condition) ? (void)0 : random_task_fail(task, G_STRLOC, #condition))
G_NORETURN void random_task_fail(const RandomTask *task, const char *place, const char *condition);
