#include "plan/execution.h"

struct Execution {
    const Task *task;
    Arena arena;
    Budget budget;
    Progression *progression;
    int derived_at; /* The position whose rules the progression remembers, or -1. */
    Word *states;   /* By position; NULL for a STRIPS task. */
    VEC(Event) events;
    const Span *events_giving; /* By literal, in order. */
};

static Word *state_at(const Execution *execution, int position)
{
    return bitset_row(execution->states, state_words(execution->task), position);
}

static void record_states(Execution *execution, Span sequence)
{
    const Task *task = execution->task;
    execution->progression = progression_new(task, &execution->budget);
    execution->states = g_new(Word, (gsize)state_words(task) * (gsize)(sequence.count + 1));
    bitset_copy(execution->states, task->init, state_words(task));
    for (int i = 0; i < sequence.count; i++)
        progression_apply(execution->progression, state_at(execution, i), sequence.at[i],
                          state_at(execution, i + 1));
}

static void record_event(Execution *execution, Event event, IntVec *pairs)
{
    FOR_EACH (literal, execution->task->effects[event.effect].literals) {
        vec_push(pairs, literal);
        vec_push(pairs, execution->events.count);
    }
    vec_push(&execution->events, event);
}

static void record_events(Execution *execution, Span sequence)
{
    const Task *task = execution->task;
    g_auto(IntVec) pairs = {0};
    for (int position = 0; position < sequence.count; position++) {
        const Action *action = &task->actions[sequence.at[position]];
        for (int i = 0; i < action->effect_count; i++)
            if (i == 0 || execution_fires(execution, position, action->first_effect + i))
                record_event(execution, (Event){position, action->first_effect + i}, &pairs);
    }
    execution->events_giving =
        spans_by_key(&execution->arena, 2 * task->base_fact_count, span_of(&pairs));
}

Execution *execution_new(const Task *task, Span sequence)
{
    Execution *execution = g_new0(Execution, 1);
    execution->task = task;
    execution->derived_at = -1;
    if (task->has_conditional_effects || task->fact_count > task->base_fact_count)
        record_states(execution, sequence);
    record_events(execution, sequence);
    return execution;
}

void execution_free(Execution *execution)
{
    if (execution->progression)
        progression_free(execution->progression);
    g_free(execution->states);
    vec_clear(&execution->events);
    arena_clear(&execution->arena);
    g_free(execution);
}

/* How many of `events` lie before `position`. */
static int count_before(const Execution *execution, Span events, int position)
{
    int low = 0, high = events.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (execution->events.at[events.at[middle]].position < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

gboolean execution_holds(const Execution *execution, int position, Literal literal)
{
    if (execution->states)
        return state_holds(state_at(execution, position), literal);
    Span givers = execution->events_giving[literal];
    Span spoilers = execution->events_giving[literal_opposite(literal)];
    int given = count_before(execution, givers, position);
    int spoilt = count_before(execution, spoilers, position);
    if (given && spoilt)
        return givers.at[given - 1] > spoilers.at[spoilt - 1];
    return given || (!spoilt && state_holds(execution->task->init, literal));
}

Event execution_giver(const Execution *execution, int position, Literal literal)
{
    Span givers = execution->events_giving[literal];
    Span spoilers = execution->events_giving[literal_opposite(literal)];
    int spoilt = count_before(execution, spoilers, position);
    if (!spoilt && state_holds(execution->task->init, literal))
        return (Event){-1, -1};
    /* Adds win, so the step that spoils a positive literal may give it back itself. */
    int from = spoilt ? execution->events.at[spoilers.at[spoilt - 1]].position : 0;
    if (spoilt && literal_negated(literal))
        from++;
    return execution->events.at[givers.at[count_before(execution, givers, from)]];
}

gboolean execution_fires(const Execution *execution, int position, int effect)
{
    return state_satisfies(state_at(execution, position),
                           execution->task->effects[effect].condition);
}

int execution_rule(Execution *execution, int position, int fact)
{
    if (execution->derived_at != position)
        progression_derive(execution->progression, state_at(execution, position));
    execution->derived_at = position;
    return progression_rule_used(execution->progression, fact);
}

/* A derived literal counts as the most recent, because it stands for several base ones. */
static int held_since(const Execution *execution, int position, Literal literal)
{
    if (task_is_derived(execution->task, literal_fact(literal)))
        return position;
    return execution_giver(execution, position, literal).position;
}

Literal execution_blocker(const Execution *execution, int position, Span conjunction)
{
    Literal best = -1;
    int earliest = G_MAXINT;
    FOR_EACH (literal, conjunction) {
        if (state_holds(state_at(execution, position), literal))
            continue;
        Literal blocker = literal_opposite(literal);
        int since =
            execution_keeps(execution, blocker) ? -2 : held_since(execution, position, blocker);
        if (since < earliest) {
            earliest = since;
            best = blocker;
        }
    }
    return best;
}

gboolean execution_keeps(const Execution *execution, Literal literal)
{
    return !task_is_derived(execution->task, literal_fact(literal)) &&
           state_holds(execution->task->init, literal) &&
           execution->events_giving[literal_opposite(literal)].count == 0;
}
