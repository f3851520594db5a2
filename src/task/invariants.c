/* Invariant synthesis: guess, check and repair, after Helmert.
 *
 * A candidate is lifted: some predicates, and for each the arguments that name a group, as in
 * "for each package, at most one of (at package *) and (in package *)". It is checked on the ground
 * task, group by group. That sees only actions that are reachable, and keeps the groups that hold
 * even if others fail. An action that adds a fact of a group without deleting one suggests the
 * repair: take in a predicate that it does delete.
 */
#include "task/invariants.h"

#include "task/balance.h"
#include "task/grounding/table.h"

#include <stdlib.h>

enum {
    MAX_ARITY = 16,
    BASE_WORK = WORK_PER_MILLISECOND,
    WORK_PER_ITEM = 100,
};

/* For each predicate, ascending: the predicate, then the columns of the `width` key arguments. */
typedef struct {
    int width;
    Span cells;
} Candidate;

typedef struct {
    const Task *task;
    Budget *budget;
    Arena arena;
    int *first_fact; /* By predicate, and one past the last. */
    VEC(Candidate) candidates;
    GHashTable *seen;
    int *group_of;
    int *repaired; /* By schema: the last candidate that was repaired for it, plus one. */
    VEC(Span) groups;
    IntVec cells, pairs;
} Synthesis;

static int arity_of(const Synthesis *synthesis, int predicate)
{
    return synthesis->task->model->predicates.at[predicate].arity;
}

/* Candidates */

/* Orders the key by the columns of the first predicate, so that equal candidates look equal. */
static void sort_key(IntVec *cells, int width)
{
    for (int i = 2; i <= width; i++)
        for (int j = i; j > 1 && cells->at[j - 1] > cells->at[j]; j--)
            for (int *part = cells->at; part < cells->at + cells->count; part += width + 1) {
                int column = part[j];
                part[j] = part[j - 1];
                part[j - 1] = column;
            }
}

static void propose(Synthesis *synthesis, int width)
{
    IntVec *cells = &synthesis->cells;
    sort_key(cells, width);
    vec_push(cells, width);
    budget_spend(synthesis->budget, 40 + cells->count);
    if (g_hash_table_add(synthesis->seen, g_bytes_new(cells->at, sizeof(int) * cells->count)))
        vec_push(
            &synthesis->candidates,
            (Candidate){width, span_copy(&synthesis->arena, (Span){cells->at, cells->count - 1})});
}

/* Each predicate alone, keyed by few of its arguments or by nearly all. */
static void propose_predicate(Synthesis *synthesis, int predicate)
{
    int arity = arity_of(synthesis, predicate);
    for (guint columns = 0; arity <= MAX_ARITY && columns < 1U << arity; columns++) {
        int width = __builtin_popcount(columns);
        if (width > 2 && width < arity - 1)
            continue;
        synthesis->cells.count = 0;
        vec_push(&synthesis->cells, predicate);
        for (int column = 0; column < arity; column++)
            if (columns >> column & 1)
                vec_push(&synthesis->cells, column);
        propose(synthesis, width);
    }
}

/* Where the predicate is, or belongs, among the candidate's cells. */
static int place_of(Candidate candidate, int predicate)
{
    int place = 0;
    while (place < candidate.cells.count && candidate.cells.at[place] < predicate)
        place += candidate.width + 1;
    return place;
}

static void propose_with(Synthesis *synthesis, Candidate candidate, const int *part)
{
    Span old = candidate.cells;
    int place = place_of(candidate, part[0]);
    if (place < old.count && old.at[place] == part[0])
        return;
    int_vec_assign(&synthesis->cells, (Span){old.at, place});
    int_vec_append(&synthesis->cells, (Span){part, candidate.width + 1});
    int_vec_append(&synthesis->cells, (Span){old.at + place, old.count - place});
    propose(synthesis, candidate.width);
}

/* Proposes to take in the atom's predicate in such a way that the atom joins the group `key`. */
static void take_in(Synthesis *synthesis, Candidate candidate, const int *key, Atom atom)
{
    int arity = arity_of(synthesis, atom.symbol), part[MAX_ARITY + 1] = {atom.symbol};
    for (int i = 0; i < candidate.width; i++) {
        int column = 0;
        while (column < arity &&
               (atom.terms[column] != key[i] || span_contains((Span){part + 1, i}, column)))
            column++;
        if (column == arity)
            return;
        part[i + 1] = column;
    }
    propose_with(synthesis, candidate, part);
}

static gboolean has_repeats(Span objects)
{
    for (int i = 1; i < objects.count; i++)
        if (span_contains((Span){objects.at, i}, objects.at[i]))
            return TRUE;
    return FALSE;
}

static void take_in_deletes(Synthesis *synthesis, Candidate candidate, const int *key,
                            const Effect *effect, Span literals)
{
    const Task *task = synthesis->task;
    FOR_EACH (literal, literals) {
        Literal needed = literal_opposite(literal);
        if (literal_negated(literal) &&
            (span_contains(task->actions[effect->action].precondition, needed) ||
             span_contains(effect->condition, needed)))
            take_in(synthesis, candidate, key, task->facts[literal_fact(literal)]);
    }
}

/* One action of each schema is enough, unless equal arguments blur which column is which. */
static void repair(Synthesis *synthesis, int number, const int *key, const Effect *effect)
{
    const Task *task = synthesis->task;
    const Action *action = &task->actions[effect->action];
    if (synthesis->repaired[action->schema] == number + 1)
        return;
    int arguments = task->model->schemas.at[action->schema].scope.parameter_count;
    if (!has_repeats((Span){action->arguments, arguments}))
        synthesis->repaired[action->schema] = number + 1;
    Candidate candidate = synthesis->candidates.at[number];
    take_in_deletes(synthesis, candidate, key, effect, effect->literals);
    if (effect->condition.count)
        take_in_deletes(synthesis, candidate, key, effect, task_sure_effect(task, effect->action));
}

/* Checking */

/* Fills `group_of`, and `pairs` with (group, fact). */
static void form_groups(Synthesis *synthesis, Candidate candidate, Table *keys)
{
    synthesis->pairs.count = 0;
    for (int place = 0; place < candidate.cells.count; place += candidate.width + 1) {
        const int *part = candidate.cells.at + place, *first = synthesis->first_fact + part[0];
        for (int fact = first[0], key[MAX_ARITY]; fact < first[1]; fact++) {
            for (int i = 0; i < candidate.width; i++)
                key[i] = synthesis->task->facts[fact].terms[part[i + 1]];
            synthesis->group_of[fact] = table_intern(keys, key);
            vec_push(&synthesis->pairs, synthesis->group_of[fact]);
            vec_push(&synthesis->pairs, fact);
        }
    }
    budget_spend(synthesis->budget, 100 + 3 * (gint64)synthesis->pairs.count);
}

static gboolean holds_initially(const Task *task, Span facts)
{
    int count = 0;
    FOR_EACH (fact, facts)
        count += bitset_has(task->init, fact);
    return count <= 1;
}

/* A fact alone is no use as a group, but a giver of it shows the way to a larger one. */
static int first_verdict(const Task *task, Span facts)
{
    if (facts.count > 1)
        return holds_initially(task, facts) ? GROUP_HOLDS : GROUP_FAILS;
    Span givers = task->givers[literal_of(facts.at[0], FALSE)];
    return givers.count ? givers.at[0] : GROUP_FAILS;
}

static void judge_groups(Synthesis *synthesis, int number, const Table *keys)
{
    const Task *task = synthesis->task;
    g_auto(Arena) arena = {0};
    const Span *groups = spans_by_key(&arena, keys->count, span_of(&synthesis->pairs));
    int *verdicts = arena_new(&arena, int, keys->count);
    for (int group = 0; group < keys->count; group++)
        verdicts[group] = first_verdict(task, groups[group]);
    balance_check(task, (Partition){keys->count, groups, synthesis->group_of, verdicts},
                  synthesis->budget);
    for (int group = 0; group < keys->count && budget_spend(synthesis->budget, 4); group++) {
        if (verdicts[group] == GROUP_HOLDS)
            vec_push(&synthesis->groups, span_copy(&synthesis->arena, groups[group]));
        else if (verdicts[group] != GROUP_FAILS)
            repair(synthesis, number, table_row(keys, group), &task->effects[verdicts[group]]);
    }
}

static void check_candidate(Synthesis *synthesis, int number)
{
    Table keys = {.width = synthesis->candidates.at[number].width};
    form_groups(synthesis, synthesis->candidates.at[number], &keys);
    judge_groups(synthesis, number, &keys);
    for (int i = 1; i < synthesis->pairs.count; i += 2)
        synthesis->group_of[synthesis->pairs.at[i]] = -1;
    table_clear(&keys);
}

static void search(Synthesis *synthesis)
{
    const Task *task = synthesis->task;
    Budget *budget = synthesis->budget;
    gint64 limit =
        budget->work + BASE_WORK + WORK_PER_ITEM * ((gint64)task->effect_count + task->fact_count);
    for (int predicate = 0; predicate < task->model->predicates.count; predicate++)
        if (synthesis->first_fact[predicate] < synthesis->first_fact[predicate + 1])
            propose_predicate(synthesis, predicate);
    for (int i = 0; i < synthesis->candidates.count && budget->work < limit && !budget->stopped;
         i++)
        check_candidate(synthesis, i);
}

/* The result */

static int compare_groups(const void *first, const void *second)
{
    const Span *a = first, *b = second;
    if (a->count != b->count)
        return b->count - a->count;
    int i = 0;
    while (i < a->count - 1 && a->at[i] == b->at[i])
        i++;
    return a->at[i] - b->at[i];
}

static gboolean is_subset(Span part, Span whole)
{
    int found = 0;
    FOR_EACH (fact, whole)
        found += found < part.count && part.at[found] == fact;
    return found == part.count;
}

static const Span *index_groups(Arena *arena, const Task *task, const Span *groups, int count)
{
    g_auto(IntVec) pairs = {0};
    for (int group = 0; group < count; group++)
        FOR_EACH (fact, groups[group]) {
            vec_push(&pairs, fact);
            vec_push(&pairs, group);
        }
    return spans_by_key(arena, task->fact_count, span_of(&pairs));
}

static gboolean is_within_earlier(const Synthesis *synthesis, const Span *groups_of, int group)
{
    const Span *groups = synthesis->groups.at;
    FOR_EACH (other, groups_of[groups[group].at[0]])
        if (other < group && budget_spend(synthesis->budget, groups[other].count) &&
            is_subset(groups[group], groups[other]))
            return TRUE;
    return FALSE;
}

static MutexGroups *keep_maximal(Synthesis *synthesis)
{
    MutexGroups *result = g_new0(MutexGroups, 1);
    int count = synthesis->groups.count;
    if (count)
        qsort(synthesis->groups.at, (gsize)count, sizeof(Span), compare_groups);
    const Span *groups_of =
        index_groups(&synthesis->arena, synthesis->task, synthesis->groups.at, count);
    Span *groups = arena_new(&result->arena, Span, count);
    for (int group = 0; group < count; group++)
        if (!is_within_earlier(synthesis, groups_of, group))
            groups[result->count++] = span_copy(&result->arena, synthesis->groups.at[group]);
    result->groups = groups;
    result->groups_of = index_groups(&result->arena, synthesis->task, groups, result->count);
    return result;
}

static void synthesis_init(Synthesis *synthesis, const Task *task, Budget *budget)
{
    const Model *model = task->model;
    *synthesis = (Synthesis){.task = task, .budget = budget};
    synthesis->seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    synthesis->repaired = arena_new(&synthesis->arena, int, model->schemas.count);
    synthesis->group_of = arena_new(&synthesis->arena, int, task->fact_count);
    memset(synthesis->group_of, -1, sizeof(int) * (gsize)task->fact_count);
    synthesis->first_fact = arena_new(&synthesis->arena, int, model->predicates.count + 1);
    for (int predicate = 0, fact = 0; predicate <= model->predicates.count; predicate++) {
        while (fact < task->base_fact_count && task->facts[fact].symbol < predicate)
            fact++;
        synthesis->first_fact[predicate] = fact;
    }
}

static void synthesis_clear(Synthesis *synthesis)
{
    g_hash_table_unref(synthesis->seen);
    vec_clear(&synthesis->candidates);
    vec_clear(&synthesis->groups);
    vec_clear(&synthesis->cells);
    vec_clear(&synthesis->pairs);
    arena_clear(&synthesis->arena);
}

MutexGroups *mutex_groups_new(const Task *task, Budget *budget)
{
    Synthesis synthesis;
    synthesis_init(&synthesis, task, budget);
    search(&synthesis);
    MutexGroups *groups = keep_maximal(&synthesis);
    synthesis_clear(&synthesis);
    return groups;
}

void mutex_groups_free(MutexGroups *groups)
{
    if (groups)
        arena_clear(&groups->arena);
    g_free(groups);
}
