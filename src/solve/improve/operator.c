#include "solve/improve/operator.h"

#include "plan/execution.h"

typedef struct {
    const Task *task;
    Execution *execution;
    Arena *arena;
    int position;
    IntVec needs, gives;
    int *needed_at; /* By literal: the latest position that listed it, plus one. */
} Freezer;

static void need(Freezer *freezer, Literal literal)
{
    if (freezer->needed_at[literal] != freezer->position + 1)
        vec_push(&freezer->needs, literal);
    freezer->needed_at[literal] = freezer->position + 1;
}

static void need_all(Freezer *freezer, Span literals)
{
    FOR_EACH (literal, literals)
        need(freezer, literal);
}

static void need_false(Freezer *freezer, Span conjunction)
{
    need(freezer, execution_blocker(freezer->execution, freezer->position, conjunction));
}

/* Replaces each derived literal by the base literals behind it. */
static void reduce_to_base(Freezer *freezer)
{
    const Task *task = freezer->task;
    int kept = 0;
    for (int i = 0; i < freezer->needs.count; i++) {
        Literal literal = freezer->needs.at[i];
        int fact = literal_fact(literal);
        if (!task_is_derived(task, fact))
            freezer->needs.at[kept++] = literal;
        else if (!literal_negated(literal))
            need_all(freezer,
                     task->rules[execution_rule(freezer->execution, freezer->position, fact)].body);
        else
            FOR_EACH (rule, task->rules_of[fact])
                need_false(freezer, task->rules[rule].body);
    }
    freezer->needs.count = kept;
}

static void freeze_effects(Freezer *freezer, const Action *action)
{
    IntVec *gives = &freezer->gives;
    for (int i = action->first_effect; i < action->first_effect + action->effect_count; i++) {
        const Effect *effect = &freezer->task->effects[i];
        if (execution_fires(freezer->execution, freezer->position, i)) {
            need_all(freezer, effect->condition);
            int_vec_append(gives, effect->literals);
        } else {
            need_false(freezer, effect->condition);
        }
    }
    /* An add sorts just before the delete that it beats. */
    int_vec_sort_unique(gives);
    int kept = 0;
    for (int i = 0; i < gives->count; i++)
        if (!kept || gives->at[kept - 1] != literal_opposite(gives->at[i]))
            gives->at[kept++] = gives->at[i];
    gives->count = kept;
}

static Operator freeze(Freezer *freezer, int action)
{
    const Task *task = freezer->task;
    Operator op = {-1, 0, task->goal, {0}};
    if (action >= 0 && operator_of_action(task, action, &op))
        return op;
    freezer->needs.count = freezer->gives.count = 0;
    need_all(freezer, op.needs);
    if (action >= 0)
        freeze_effects(freezer, &task->actions[action]);
    reduce_to_base(freezer);
    op.needs = span_copy(freezer->arena, span_of(&freezer->needs));
    op.gives = span_copy(freezer->arena, span_of(&freezer->gives));
    return op;
}

void operators_freeze(const Task *task, Span sequence, Arena *arena, OperatorVec *steps)
{
    g_autoptr(Execution) execution = execution_new(task, sequence);
    g_autofree int *needed_at = g_new0(int, 2 * (gsize)task->fact_count);
    Freezer freezer = {task, execution, arena, .needed_at = needed_at};
    steps->count = 0;
    for (; freezer.position <= sequence.count; freezer.position++)
        vec_push(steps,
                 freeze(&freezer,
                        freezer.position < sequence.count ? sequence.at[freezer.position] : -1));
    vec_clear(&freezer.needs);
    vec_clear(&freezer.gives);
}

void operators_thaw(const OperatorVec *steps, IntVec *sequence)
{
    sequence->count = 0;
    for (int i = 0; i + 1 < steps->count; i++)
        vec_push(sequence, steps->at[i].action);
}
