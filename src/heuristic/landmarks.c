/* Finding landmarks, backward from the goal.
 *
 * A landmark's label gives the causal landmarks before it, and tells which of its achievers can be
 * the first. What all of those need is a landmark too. So is a small set of facts of one predicate
 * of which each needs one, such as "some truck is at the depot" (Richter, Helmert and Westphal).
 */
#include "heuristic/landmarks.h"

enum { MAX_DISJUNCTS = 4 };

typedef struct {
    Landmarks *landmarks;
    const RelaxedTask *relaxed;
    const Task *task;
    Budget *budget;
    const Span *labels;
    const Span *achievers; /* By literal. */
    int *disjunction_of;   /* By literal: the disjunctive landmark that has it, or -1. */
    IntVec conditions, shared, found;
} Finder;

static int add_landmark(Finder *finder, Span literals)
{
    Landmarks *landmarks = finder->landmarks;
    vec_push(&landmarks->all, (Landmark){.literals = span_copy(&landmarks->arena, literals)});
    return landmarks->all.count - 1;
}

static int simple_landmark(Finder *finder, Literal literal)
{
    int *index = &finder->landmarks->of_literal[literal];
    if (*index < 0)
        *index = add_landmark(finder, (Span){&literal, 1});
    return *index;
}

/* Landmarks that overlap would count one step twice, so the first stays; -1 for the second. */
static int disjunctive_landmark(Finder *finder, Span literals)
{
    int known = finder->disjunction_of[literals.at[0]];
    FOR_EACH (literal, literals)
        if (finder->landmarks->of_literal[literal] >= 0 ||
            finder->disjunction_of[literal] != known || state_holds(finder->task->init, literal))
            return -1;
    if (known >= 0)
        return finder->landmarks->all.at[known].literals.count == literals.count ? known : -1;
    int index = add_landmark(finder, literals);
    FOR_EACH (literal, literals)
        finder->disjunction_of[literal] = index;
    return index;
}

static gboolean may_be_first(const Finder *finder, int op, Span literals)
{
    FOR_EACH (node, finder->relaxed->operators.at[op].preconditions) {
        Span label = finder->labels[node];
        budget_spend(finder->budget, 1 + label.count / 8);
        if (!label.at)
            return FALSE;
        FOR_EACH (literal, literals)
            if (span_contains(label, literal))
                return FALSE;
    }
    return TRUE;
}

static Span first_achievers(Finder *finder, Span literals)
{
    finder->found.count = 0;
    FOR_EACH (literal, literals)
        FOR_EACH (op, finder->achievers[literal])
            if (may_be_first(finder, op, literals))
                vec_push(&finder->found, op);
    return span_copy(&finder->landmarks->arena, span_of(&finder->found));
}

/* The literals that an operator needs, with none hidden behind an auxiliary node. */
static Span conditions_of(Finder *finder, int index)
{
    const Operator *op = &finder->relaxed->operators.at[index];
    finder->conditions.count = 0;
    if (op->action >= 0) {
        int_vec_append(&finder->conditions, finder->task->actions[op->action].precondition);
        int_vec_append(&finder->conditions, finder->task->effects[op->effect].condition);
    } else {
        FOR_EACH (node, op->preconditions)
            if (node < 2 * finder->task->fact_count)
                vec_push(&finder->conditions, node);
    }
    budget_spend(finder->budget, 2 + finder->conditions.count);
    return span_of(&finder->conditions);
}

static void find_shared_conditions(Finder *finder, Span operators)
{
    IntVec *shared = &finder->shared;
    int_vec_assign(shared, conditions_of(finder, operators.at[0]));
    for (int i = 1; i < operators.count && shared->count; i++) {
        Span conditions = conditions_of(finder, operators.at[i]);
        int kept = 0;
        FOR_EACH (literal, *shared)
            if (span_contains(conditions, literal))
                shared->at[kept++] = literal;
        shared->count = kept;
    }
}

/* The predicate of a positive literal that is not a landmark yet, or -1. */
static int open_predicate(const Finder *finder, Literal literal)
{
    gboolean open = !literal_negated(literal) && finder->landmarks->of_literal[literal] < 0;
    return open ? finder->task->facts[literal_fact(literal)].symbol : -1;
}

/* The landmark that the operators' conditions of one predicate make, or -1. */
static int find_disjunction(Finder *finder, Span operators, int predicate)
{
    g_auto(IntVec) literals = {0};
    FOR_EACH (op, operators) {
        gboolean has_one = FALSE;
        Span conditions = conditions_of(finder, op);
        FOR_EACH (literal, conditions) {
            if (open_predicate(finder, literal) != predicate)
                continue;
            has_one = TRUE;
            if (!span_contains(span_of(&literals), literal))
                vec_push(&literals, literal);
        }
        if (!has_one || literals.count > MAX_DISJUNCTS)
            return -1;
    }
    return disjunctive_landmark(finder, span_of(&literals));
}

static Span find_needs(Finder *finder, Span operators)
{
    g_auto(IntVec) needs = {0};
    g_auto(IntVec) predicates = {0};
    find_shared_conditions(finder, operators);
    FOR_EACH (literal, finder->shared)
        vec_push(&needs, simple_landmark(finder, literal));
    Span conditions = conditions_of(finder, operators.at[0]);
    FOR_EACH (literal, conditions)
        if (open_predicate(finder, literal) >= 0)
            vec_push(&predicates, open_predicate(finder, literal));
    int_vec_sort_unique(&predicates);
    FOR_EACH (predicate, predicates) {
        int disjunction = find_disjunction(finder, operators, predicate);
        if (disjunction >= 0)
            vec_push(&needs, disjunction);
    }
    return span_copy(&finder->landmarks->arena, span_of(&needs));
}

static Span find_earlier(Finder *finder, Literal landmark)
{
    finder->found.count = 0;
    FOR_EACH (literal, finder->labels[landmark])
        if (literal != landmark)
            vec_push(&finder->found, simple_landmark(finder, literal));
    budget_spend(finder->budget, finder->found.count);
    return span_copy(&finder->landmarks->arena, span_of(&finder->found));
}

static void chain_back(Finder *finder, int index)
{
    Landmark landmark = finder->landmarks->all.at[index];
    if (state_holds(finder->task->init, landmark.literals.at[0]))
        return;
    if (landmark.literals.count == 1)
        landmark.earlier = find_earlier(finder, landmark.literals.at[0]);
    landmark.first_achievers = first_achievers(finder, landmark.literals);
    if (landmark.first_achievers.count)
        landmark.needs = find_needs(finder, landmark.first_achievers);
    finder->landmarks->all.at[index] = landmark;
}

static const Span *index_achievers(const RelaxedTask *relaxed, Arena *arena, Budget *budget)
{
    g_auto(IntVec) pairs = {0};
    for (int i = 0; i < relaxed->operators.count; i++) {
        FOR_EACH (node, relaxed->operators.at[i].effects) {
            vec_push(&pairs, node);
            vec_push(&pairs, i);
        }
    }
    budget_spend(budget, pairs.count / 2);
    return spans_by_key(arena, relaxed->node_count, span_of(&pairs));
}

static int *new_index(Arena *arena, int count)
{
    return memset(arena_new(arena, int, count), -1, sizeof(int) * (gsize)count);
}

Landmarks *landmarks_new(const RelaxedTask *relaxed, const Mutexes *mutexes, Budget *budget)
{
    const Task *task = relaxed->task;
    g_auto(Arena) scratch = {0};
    Landmarks *landmarks = g_new0(Landmarks, 1);
    landmarks->of_literal = new_index(&landmarks->arena, 2 * task->fact_count);
    Finder finder = {.landmarks = landmarks, .relaxed = relaxed, .task = task, .budget = budget};
    finder.labels = landmark_labels(relaxed, &scratch, budget);
    finder.achievers = index_achievers(relaxed, &scratch, budget);
    finder.disjunction_of = new_index(&scratch, 2 * task->fact_count);
    FOR_EACH (literal, task->goal) {
        int index = simple_landmark(&finder, literal);
        landmarks->all.at[index].is_goal = TRUE;
    }
    for (int i = 0; finder.labels && i < landmarks->all.count && !budget->stopped; i++)
        chain_back(&finder, i);
    if (mutexes)
        landmarks_order_reasonably(landmarks, relaxed, mutexes, budget);
    vec_clear(&finder.conditions);
    vec_clear(&finder.shared);
    vec_clear(&finder.found);
    return landmarks;
}

void landmarks_free(Landmarks *landmarks)
{
    if (!landmarks)
        return;
    arena_clear(&landmarks->arena);
    vec_clear(&landmarks->all);
    g_free(landmarks);
}
