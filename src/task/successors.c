/* The successor generator.
 *
 * Each action is filed under its root, the precondition that is least likely to hold, so a state
 * looks only under its own facts. Under a root is a trie of the other preconditions, rarest first,
 * flattened into a list of tests that each say how far to skip. A trie is built when its root is
 * first true, so a short search pays for little of a large task.
 */
#include "task/successors.h"

#include <stdlib.h>

typedef struct {
    Literal literal; /* Or the complement of an action, which is then applicable. */
    int skip;        /* Where to go on if the literal is false. */
} Test;

typedef struct {
    int first, end; /* Tests. Both are 0 until the trie is built. */
} Trie;

struct Successors {
    const Task *task;
    Budget *budget;
    Arena arena;
    float *chance; /* By literal: how likely it is to hold. */
    Word *roots;
    const Span *filed; /* By fact, and last for the actions with no positive precondition. */
    Trie *tries;       /* Likewise. */
    VEC(Test) tests;
};

typedef struct {
    int action;
    Span literals;
} Path;

/* A fact is taken to be as likely as the facts of its predicate are in the initial state. */
static void guess_chances(Successors *successors)
{
    const Task *task = successors->task;
    gsize symbols = (gsize)task->model->predicates.count + 1;
    g_autofree int *facts = g_new0(int, symbols);
    g_autofree int *true_facts = g_new0(int, symbols);
    for (int fact = 0; fact < task->fact_count; fact++) {
        int symbol = MAX(task->facts[fact].symbol + 1, 0);
        facts[symbol]++;
        true_facts[symbol] += bitset_has(task->init, fact);
    }
    successors->chance = arena_new(&successors->arena, float, 2 * task->fact_count);
    for (int fact = 0; fact < task->fact_count; fact++) {
        int symbol = MAX(task->facts[fact].symbol + 1, 0);
        float chance = (float)MAX(true_facts[symbol], 1) / (float)(facts[symbol] + 1);
        successors->chance[literal_of(fact, FALSE)] = chance;
        successors->chance[literal_of(fact, TRUE)] = 1 - chance;
    }
}

static int choose_root(const Successors *successors, int action)
{
    Literal best = -1;
    FOR_EACH (literal, successors->task->actions[action].precondition)
        if (!literal_negated(literal) &&
            (best < 0 || successors->chance[literal] < successors->chance[best]))
            best = literal;
    return best < 0 ? successors->task->fact_count : literal_fact(best);
}

Successors *successors_new(const Task *task, const Word *usable, Budget *budget)
{
    Successors *successors = g_new0(Successors, 1);
    successors->task = task;
    successors->budget = budget;
    guess_chances(successors);
    g_auto(IntVec) pairs = {0};
    for (int action = 0; action < task->action_count; action++) {
        if (usable && !bitset_has(usable, action))
            continue;
        vec_push(&pairs, choose_root(successors, action));
        vec_push(&pairs, action);
    }
    successors->filed = spans_by_key(&successors->arena, task->fact_count + 1, span_of(&pairs));
    successors->tries = arena_new(&successors->arena, Trie, task->fact_count + 1);
    successors->roots = arena_new(&successors->arena, Word, state_words(task));
    for (int fact = 0; fact < task->fact_count; fact++)
        if (successors->filed[fact].count)
            bitset_add(successors->roots, fact);
    budget_spend(budget, 2 * (gint64)pairs.count + task->fact_count);
    return successors;
}

void successors_free(Successors *successors)
{
    if (!successors)
        return;
    arena_clear(&successors->arena);
    vec_clear(&successors->tests);
    g_free(successors);
}

/* The precondition without the root, rarest first; a long one is only sorted in stretches. */
static Path path_of(const Successors *successors, int action, int root, Arena *arena)
{
    Span precondition = successors->task->actions[action].precondition;
    const float *chance = successors->chance;
    int *literals = arena_new(arena, int, precondition.count), count = 0;
    FOR_EACH (literal, precondition) {
        if (literal == literal_of(root, FALSE))
            continue;
        int i = count++;
        for (; i % 64 && chance[literals[i - 1]] > chance[literal]; i--)
            literals[i] = literals[i - 1];
        literals[i] = literal;
    }
    return (Path){action, {literals, count}};
}

static int common_length(Span a, Span b)
{
    int length = 0;
    while (length < a.count && length < b.count && a.at[length] == b.at[length])
        length++;
    return length;
}

static int compare_paths(const void *a, const void *b)
{
    const Path *x = a, *y = b;
    int i = common_length(x->literals, y->literals);
    if (i < x->literals.count && i < y->literals.count)
        return x->literals.at[i] - y->literals.at[i];
    return x->literals.count != y->literals.count ? x->literals.count - y->literals.count
                                                  : x->action - y->action;
}

/* `open` holds the tests on the way to the latest action. */
static void close_tests(Successors *successors, IntVec *open, int keep)
{
    while (open->count > keep)
        successors->tests.at[vec_pop(open)].skip = successors->tests.count;
}

static void build_trie(Successors *successors, int root)
{
    g_auto(Arena) arena = {0};
    g_auto(IntVec) open = {0};
    Span actions = successors->filed[root];
    Path *paths = arena_new(&arena, Path, actions.count);
    for (int i = 0; i < actions.count; i++)
        paths[i] = path_of(successors, actions.at[i], root, &arena);
    qsort(paths, (gsize)actions.count, sizeof(Path), compare_paths);
    int first = successors->tests.count;
    for (int i = 0; i < actions.count; i++) {
        Span literals = paths[i].literals;
        close_tests(successors, &open, i ? common_length(literals, paths[i - 1].literals) : 0);
        while (open.count < literals.count) {
            vec_push(&successors->tests, (Test){literals.at[open.count], 0});
            vec_push(&open, successors->tests.count - 1);
        }
        vec_push(&successors->tests, (Test){~paths[i].action, 0});
    }
    close_tests(successors, &open, 0);
    successors->tries[root] = (Trie){first, successors->tests.count};
    budget_spend(successors->budget, 200 + 30 * (gint64)actions.count);
}

/* Returns how many tests it made. */
static int walk_trie(Successors *successors, int root, const Word *state, IntVec *actions)
{
    if (!successors->tries[root].end)
        build_trie(successors, root);
    const Test *tests = successors->tests.at;
    int made = 2;
    for (int i = successors->tries[root].first, end = successors->tries[root].end; i < end;
         made++) {
        Test test = tests[i++];
        if (test.literal < 0)
            vec_push(actions, ~test.literal);
        else if (!state_holds(state, test.literal))
            i = test.skip;
    }
    return made;
}

void successors_list(Successors *successors, const Word *state, IntVec *actions)
{
    int words = state_words(successors->task), none = successors->task->fact_count;
    gint64 tests = words;
    for (int i = 0; i < words; i++)
        for (Word roots = state[i] & successors->roots[i]; roots; roots &= roots - 1)
            tests += walk_trie(successors, i * WORD_BITS + __builtin_ctzll(roots), state, actions);
    if (successors->filed[none].count)
        tests += walk_trie(successors, none, state, actions);
    budget_spend(successors->budget, tests / 2);
}
