#include "task/grounding/draft.h"

#include <stdlib.h>

int draft_add_fact(Draft *draft, Atom atom, int stratum)
{
    vec_push(&draft->facts, atom);
    vec_push(&draft->strata, stratum);
    vec_push(&draft->marks, (LiteralMarks){0});
    vec_push(&draft->marks, (LiteralMarks){0});
    return draft->facts.count - 1;
}

Span draft_store(Draft *draft, const IntVec *literals)
{
    meter_count(draft->meter, 0, literals->count);
    return span_copy(&draft->task->arena, span_of(literals));
}

void draft_overwrite(Draft *draft, Span *list, const IntVec *literals)
{
    if (literals->count > list->count) {
        *list = draft_store(draft, literals);
        return;
    }
    for (int i = 0; i < literals->count; i++)
        ((int *)list->at)[i] = literals->at[i];
    list->count = literals->count;
}

void draft_reject_goal(Draft *draft, const GoalPart *part)
{
    Task *task = draft->task;
    if (task->impossible_goal)
        return;
    g_autofree char *words =
        model_describe_formula(task->model, &task->model->goal_scope, part->formula, part->binding);
    task->impossible_goal = arena_copy(&task->arena, words, strlen(words) + 1);
}

void draft_clear(Draft *draft)
{
    vec_clear(&draft->facts);
    vec_clear(&draft->strata);
    g_free(draft->init);
    g_free(draft->settled);
    vec_clear(&draft->derived_constants);
    vec_clear(&draft->actions);
    vec_clear(&draft->effects);
    vec_clear(&draft->rules);
    vec_clear(&draft->goals);
    vec_clear(&draft->marks);
    vec_clear(&draft->merged);
}

gboolean conjunction_tidy(IntVec *literals)
{
    int_vec_sort_unique(literals);
    for (int i = 1; i < literals->count; i++)
        if (literals->at[i] == literal_opposite(literals->at[i - 1]))
            return FALSE;
    return TRUE;
}

int compare_spans(const void *first, const void *second)
{
    const Span *a = first, *b = second;
    if (a->count != b->count)
        return a->count - b->count;
    for (int i = 0; i < a->count; i++)
        if (a->at[i] != b->at[i])
            return a->at[i] - b->at[i];
    return 0;
}

/* Indexes */

/* Unlike spans_by_key this needs no list of pairs, which would be the peak of memory. */
Span *draft_index_givers(const Draft *draft, Arena *arena)
{
    int literals = 2 * draft->facts.count, total = 0;
    Span *givers = arena_new(arena, Span, literals);
    for (int effect = 0; effect < draft->effects.count; effect++) {
        FOR_EACH (literal, draft->effects.at[effect].literals)
            givers[literal].count++;
        total += draft->effects.at[effect].literals.count;
    }
    int *next = arena_new(arena, int, total);
    for (Literal literal = 0; literal < literals; literal++) {
        givers[literal].at = next;
        next += givers[literal].count;
        givers[literal].count = 0;
    }
    for (int effect = 0; effect < draft->effects.count; effect++)
        FOR_EACH (literal, draft->effects.at[effect].literals)
            ((int *)givers[literal].at)[givers[literal].count++] = effect;
    meter_spend(draft->meter, total);
    return givers;
}

Span *draft_index_rules(const Draft *draft, Arena *arena)
{
    g_auto(IntVec) pairs = {0};
    for (int rule = 0; rule < draft->rules.count; rule++) {
        vec_push(&pairs, draft->rules.at[rule].head);
        vec_push(&pairs, rule);
    }
    return spans_by_key(arena, draft->facts.count, span_of(&pairs));
}

/* The normal form of effects */

static gboolean is_required(const Draft *draft, Literal literal)
{
    return draft->marks.at[literal].required == draft->stamp;
}

/* Drops what the precondition implies. FALSE if the precondition rules the condition out. */
static gboolean reduce_condition(const Draft *draft, Span *condition)
{
    int kept = 0;
    FOR_EACH (literal, *condition) {
        if (is_required(draft, literal_opposite(literal)))
            return FALSE;
        if (!is_required(draft, literal))
            ((int *)condition->at)[kept++] = literal;
    }
    condition->count = kept;
    return TRUE;
}

static int compare_conditions(const void *a, const void *b)
{
    return compare_spans(&((const Effect *)a)->condition, &((const Effect *)b)->condition);
}

static Effect merge_effects(Draft *draft, const Effect *effects, int count)
{
    Effect merged = effects[0];
    draft->merged.count = 0;
    for (int i = 0; i < count; i++)
        int_vec_append(&draft->merged, effects[i].literals);
    int_vec_sort_unique(&draft->merged);
    draft_overwrite(draft, &merged.literals, &draft->merged);
    return merged;
}

/* Leaves one effect for each condition, the empty one first. Returns their number. */
static int merge_by_condition(Draft *draft, Effect *effects, int count)
{
    int possible = 1, kept = 0;
    for (int i = 1; i < count; i++)
        if (reduce_condition(draft, &effects[i].condition))
            effects[possible++] = effects[i];
    qsort(effects + 1, (gsize)possible - 1, sizeof *effects, compare_conditions);
    for (int start = 0, end = 1; start < possible; start = end++) {
        while (end < possible && !compare_conditions(&effects[start], &effects[end]))
            end++;
        effects[kept++] =
            end == start + 1 ? effects[start] : merge_effects(draft, effects + start, end - start);
    }
    return kept;
}

static gboolean holds_already(const Draft *draft, const Effect *effect, Literal literal)
{
    return is_required(draft, literal) || literals_contain(effect->condition, literal);
}

static gboolean is_sure(const Draft *draft, Literal literal)
{
    return draft->marks.at[literal].sure == draft->stamp;
}

/* Drops what the unconditional effect does anyway, and deletes that lose or change nothing. */
static void drop_idle_deletes(Draft *draft, Effect *effect)
{
    int kept = 0, previous = -1;
    FOR_EACH (literal, effect->literals) {
        Literal opposite = literal_opposite(literal);
        gboolean idle = effect->condition.count && is_sure(draft, literal);
        if (literal_negated(literal) && !idle) {
            idle = previous == opposite || is_sure(draft, opposite) ||
                   holds_already(draft, effect, literal);
            if (!idle)
                draft->marks.at[opposite].deleted = draft->stamp;
        }
        if (!idle)
            ((int *)effect->literals.at)[kept++] = literal;
        previous = literal;
    }
    effect->literals.count = kept;
}

static void drop_idle_adds(const Draft *draft, Effect *effect)
{
    int kept = 0;
    FOR_EACH (literal, effect->literals)
        if (literal_negated(literal) || !holds_already(draft, effect, literal) ||
            draft->marks.at[literal].deleted == draft->stamp)
            ((int *)effect->literals.at)[kept++] = literal;
    effect->literals.count = kept;
}

void draft_tidy_effects(Draft *draft, Action *action)
{
    Effect *effects = draft->effects.at + action->first_effect;
    int count = action->effect_count;
    draft->stamp++;
    FOR_EACH (literal, action->precondition)
        draft->marks.at[literal].required = draft->stamp;
    if (count > 1)
        count = merge_by_condition(draft, effects, count);
    FOR_EACH (literal, effects->literals)
        draft->marks.at[literal].sure = draft->stamp;
    for (int i = 0; i < count; i++)
        drop_idle_deletes(draft, &effects[i]);
    action->effect_count = 0;
    for (int i = 0; i < count; i++) {
        drop_idle_adds(draft, &effects[i]);
        if (!i || effects[i].literals.count)
            effects[action->effect_count++] = effects[i];
    }
}
