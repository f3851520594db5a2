#include "solve/improve/eliminate.h"

#include "task/state.h"

typedef struct {
    const Task *task;
    Progression *progression;
    Budget *budget;
    Word *before; /* The state before the step that is on trial. */
    Word *state, *next;
    int *last_giver; /* By literal: for a goal, the last position that may give it; else -1. */
    IntVec rest;     /* The steps after the one on trial that could still run. */
} Elimination;

static void find_last_givers(Elimination *elimination, const IntVec *sequence)
{
    const Task *task = elimination->task;
    int *last_giver = elimination->last_giver;
    FOR_EACH (goal, task->goal)
        last_giver[goal] = 0;
    for (int position = 0; position < sequence->count; position++) {
        const Action *action = &task->actions[sequence->at[position]];
        for (int i = 0; i < action->effect_count; i++)
            FOR_EACH (literal, task->effects[action->first_effect + i].literals)
                if (last_giver[literal] >= 0)
                    last_giver[literal] = position;
    }
    budget_spend(elimination->budget, 3 * (gint64)sequence->count);
}

static gboolean loses_goal(const Elimination *elimination, int action, int position)
{
    FOR_EACH (literal, task_sure_effect(elimination->task, action))
        if (elimination->last_giver[literal] == position &&
            !state_holds(elimination->state, literal))
            return TRUE;
    return FALSE;
}

static void advance(Elimination *elimination, Word **state, int action)
{
    Word *next = elimination->next;
    progression_apply(elimination->progression, *state, action, next);
    elimination->next = *state;
    *state = next;
}

static gboolean can_do_without(Elimination *elimination, const IntVec *sequence, int dropped)
{
    const Task *task = elimination->task;
    bitset_copy(elimination->state, elimination->before, state_words(task));
    elimination->rest.count = 0;
    for (int i = dropped; i < sequence->count && budget_spend(elimination->budget, 2); i++) {
        int action = sequence->at[i];
        if (i > dropped &&
            state_satisfies(elimination->state, task->actions[action].precondition)) {
            advance(elimination, &elimination->state, action);
            vec_push(&elimination->rest, action);
        } else if (loses_goal(elimination, action, i)) {
            return FALSE;
        }
    }
    return !elimination->budget->stopped && state_satisfies(elimination->state, task->goal);
}

static void try_each_step(Elimination *elimination, IntVec *sequence, gint64 until)
{
    Budget *budget = elimination->budget;
    find_last_givers(elimination, sequence);
    for (int i = 0; i < sequence->count && budget->work < until && !budget->stopped;) {
        if (can_do_without(elimination, sequence, i)) {
            sequence->count = i;
            int_vec_append(sequence, span_of(&elimination->rest));
            find_last_givers(elimination, sequence);
        } else {
            advance(elimination, &elimination->before, sequence->at[i++]);
        }
    }
}

void eliminate_steps(const Task *task, IntVec *sequence, gint64 until, Budget *budget)
{
    g_autoptr(Progression) progression = progression_new(task, budget);
    g_auto(Arena) arena = {0};
    int words = state_words(task);
    Elimination elimination = {task,
                               progression,
                               budget,
                               arena_copy(&arena, task->init, sizeof(Word) * (gsize)words),
                               arena_new(&arena, Word, words),
                               arena_new(&arena, Word, words),
                               .last_giver = arena_new(&arena, int, 2 * task->fact_count)};
    memset(elimination.last_giver, -1, sizeof(int) * 2 * (gsize)task->fact_count);
    try_each_step(&elimination, sequence, until);
    vec_clear(&elimination.rest);
}
