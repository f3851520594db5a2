/* Reasonable orders (Hoffmann, Porteous and Sebastia).
 *
 * Achieving B before A is wasted work if achieving A undoes B, and B is needed after A: because it
 * is a goal, or because a landmark that comes after A needs it.
 */
#include "heuristic/landmarks.h"

typedef struct {
    Landmarks *landmarks;
    const RelaxedTask *relaxed;
    const Mutexes *mutexes;
    Budget *budget;
    int words;         /* Of a set of literals. */
    const Span *later; /* By landmark: those that have it among their earlier ones. */
    Word *goals, *needed_after, *undone;
    IntVec shared, spoiled;
} Orderer;

static gboolean has_effect(const Task *task, const Operator *op, Literal literal)
{
    return op->action >= 0 && (span_contains(task->effects[op->effect].literals, literal) ||
                               span_contains(task_sure_effect(task, op->action), literal));
}

/* The landmark's literal, and the effects that all its first achievers have. */
static void find_shared_effects(Orderer *orderer, const Landmark *landmark)
{
    const Task *task = orderer->relaxed->task;
    const Operator *operators = orderer->relaxed->operators.at;
    IntVec *shared = &orderer->shared;
    int action = operators[landmark->first_achievers.at[0]].action;
    int_vec_assign(shared, action < 0 ? (Span){NULL, 0} : task_sure_effect(task, action));
    for (int i = 1; i < landmark->first_achievers.count && shared->count; i++) {
        int kept = 0;
        FOR_EACH (literal, *shared)
            if (has_effect(task, &operators[landmark->first_achievers.at[i]], literal))
                shared->at[kept++] = literal;
        budget_spend(orderer->budget, 2 * (gint64)shared->count);
        shared->count = kept;
    }
    vec_push(shared, landmark->literals.at[0]);
}

static void find_needed_after(Orderer *orderer, int index)
{
    const Landmark *all = orderer->landmarks->all.at;
    bitset_copy(orderer->needed_after, orderer->goals, orderer->words);
    FOR_EACH (later, orderer->later[index])
        FOR_EACH (need, all[later].needs)
            if (all[need].literals.count == 1)
                bitset_add(orderer->needed_after, all[need].literals.at[0]);
    budget_spend(orderer->budget, orderer->later[index].count);
}

static Span find_spoiled(Orderer *orderer, int index)
{
    const Landmark *landmark = &orderer->landmarks->all.at[index];
    find_shared_effects(orderer, landmark);
    find_needed_after(orderer, index);
    bitset_clear(orderer->undone, orderer->words);
    FOR_EACH (literal, orderer->shared)
        bitset_unite(orderer->undone, mutexes_row(orderer->mutexes, literal), orderer->words);
    bitset_intersect(orderer->undone, orderer->needed_after, orderer->words);
    /* What comes later anyway needs no reasonable order. */
    FOR_EACH (later, orderer->later[index])
        bitset_remove(orderer->undone, orderer->landmarks->all.at[later].literals.at[0]);
    orderer->spoiled.count = 0;
    FOR_EACH_BIT (literal, orderer->undone, orderer->words)
        if (orderer->landmarks->of_literal[literal] != index)
            vec_push(&orderer->spoiled, orderer->landmarks->of_literal[literal]);
    budget_spend(orderer->budget, (gint64)(orderer->shared.count + 4) * orderer->words / 8);
    return span_copy(&orderer->landmarks->arena, span_of(&orderer->spoiled));
}

static const Span *index_later(const Landmarks *landmarks, Arena *arena)
{
    g_auto(IntVec) pairs = {0};
    for (int i = 0; i < landmarks->all.count; i++)
        FOR_EACH (earlier, landmarks->all.at[i].earlier)
            int_vec_append(&pairs, (Span){(int[]){earlier, i}, 2});
    return spans_by_key(arena, landmarks->all.count, span_of(&pairs));
}

void landmarks_order_reasonably(Landmarks *landmarks, const RelaxedTask *relaxed,
                                const Mutexes *mutexes, Budget *budget)
{
    g_auto(Arena) arena = {0};
    int words = bitset_words(2 * relaxed->task->fact_count);
    Orderer orderer = {.landmarks = landmarks,
                       .relaxed = relaxed,
                       .mutexes = mutexes,
                       .budget = budget,
                       .words = words,
                       .later = index_later(landmarks, &arena),
                       .goals = arena_new(&arena, Word, words),
                       .needed_after = arena_new(&arena, Word, words),
                       .undone = arena_new(&arena, Word, words)};
    FOR_EACH (literal, relaxed->task->goal)
        bitset_add(orderer.goals, literal);
    for (int i = 0; i < landmarks->all.count && !budget->stopped; i++) {
        Landmark *landmark = &landmarks->all.at[i];
        if (landmark->literals.count == 1 && landmark->first_achievers.count)
            landmark->spoils = find_spoiled(&orderer, i);
    }
    vec_clear(&orderer.shared);
    vec_clear(&orderer.spoiled);
}
