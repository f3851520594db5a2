#include "task/grounding/disjunctions.h"

#include <stdlib.h>

static void disjuncts_free(gpointer data)
{
    Disjuncts *disjuncts = data;
    vec_clear(&disjuncts->next);
    vec_clear(&disjuncts->literals);
    vec_clear(&disjuncts->list);
    g_free(disjuncts);
}

void disjunctions_init(Disjunctions *disjunctions, Draft *draft)
{
    *disjunctions = (Disjunctions){
        .draft = draft, .open = g_ptr_array_new_with_free_func(disjuncts_free), .trie.width = 2};
}

void disjunctions_clear(Disjunctions *disjunctions)
{
    g_ptr_array_unref(disjunctions->open);
    table_clear(&disjunctions->trie);
    vec_clear(&disjunctions->facts);
    vec_clear(&disjunctions->units);
    vec_clear(&disjunctions->common);
}

Disjuncts *disjunctions_open(Disjunctions *disjunctions)
{
    if (disjunctions->depth == disjunctions->open->len)
        g_ptr_array_add(disjunctions->open, g_new0(Disjuncts, 1));
    Disjuncts *disjuncts = g_ptr_array_index(disjunctions->open, disjunctions->depth++);
    disjuncts->literals.count = disjuncts->list.count = 0;
    disjuncts->always = FALSE;
    return disjuncts;
}

void disjuncts_add_next(Disjuncts *disjuncts)
{
    if (!conjunction_tidy(&disjuncts->next))
        return;
    disjuncts->always |= !disjuncts->next.count;
    int_vec_append(&disjuncts->literals, span_of(&disjuncts->next));
    vec_push(&disjuncts->list, (Span){NULL, disjuncts->next.count});
}

static gboolean meets(Span literals, Span sorted)
{
    FOR_EACH (literal, literals)
        if (literals_contain(sorted, literal))
            return TRUE;
    return FALSE;
}

static void sort_disjuncts(Disjuncts *disjuncts)
{
    Span *list = disjuncts->list.at;
    for (int i = 0; i < disjuncts->list.count; i++)
        list[i].at = i ? list[i - 1].at + list[i - 1].count : disjuncts->literals.at;
    if (disjuncts->list.count > 1)
        qsort(list, (gsize)disjuncts->list.count, sizeof(Span), compare_spans);
}

/* Drops repeats and whatever a disjunct of one literal absorbs. Those come first, ascending. */
static void drop_absorbed(Disjuncts *disjuncts, IntVec *units)
{
    Span *list = disjuncts->list.at;
    int kept = 0;
    units->count = 0;
    for (int i = 0; i < disjuncts->list.count; i++) {
        if ((kept && span_equal(list[kept - 1], list[i])) || meets(list[i], span_of(units)))
            continue;
        list[kept++] = list[i];
        if (list[i].count > 1)
            continue;
        disjuncts->always |= units->count && vec_last(units) == literal_opposite(list[i].at[0]);
        vec_push(units, list[i].at[0]);
    }
    disjuncts->list.count = kept;
}

static Disjuncts *close_innermost(Disjunctions *disjunctions)
{
    Disjuncts *disjuncts = g_ptr_array_index(disjunctions->open, --disjunctions->depth);
    meter_spend(disjunctions->draft->meter, 8 * (gint64)disjuncts->literals.count);
    if (!disjuncts->always) {
        sort_disjuncts(disjuncts);
        drop_absorbed(disjuncts, &disjunctions->units);
    }
    return disjuncts;
}

/* Keeps in `literals` those that are in `sorted`, or with `wanted` false, those that are not. */
static void filter(Span *literals, Span sorted, gboolean wanted)
{
    int kept = 0;
    FOR_EACH (literal, *literals)
        if (literals_contain(sorted, literal) == wanted)
            ((int *)literals->at)[kept++] = literal;
    literals->count = kept;
}

/* Moves the literals that every disjunct has to `literals`. */
static void factor_out(Disjunctions *disjunctions, Disjuncts *disjuncts, IntVec *literals)
{
    int_vec_assign(&disjunctions->common, disjuncts->list.at[0]);
    Span common = span_of(&disjunctions->common);
    for (int i = 1; i < disjuncts->list.count && common.count; i++)
        filter(&common, disjuncts->list.at[i], TRUE);
    for (int i = 0; i < disjuncts->list.count && common.count; i++)
        filter(&disjuncts->list.at[i], common, FALSE);
    int_vec_append(literals, common);
    disjuncts->always = !disjuncts->list.at[0].count;
}

static void add_rule(Draft *draft, int head, Span body)
{
    meter_count(draft->meter, 1, body.count);
    vec_push(&draft->rules,
             (Rule){head, draft->strata.at[head], span_copy(&draft->task->arena, body)});
}

static int add_internal_fact(Draft *draft, const Disjuncts *disjuncts)
{
    int stratum = 0;
    for (int i = 0; i < disjuncts->list.count; i++)
        FOR_EACH (literal, disjuncts->list.at[i]) {
            int fact = literal_fact(literal);
            if (fact >= draft->base_fact_count)
                stratum = MAX(stratum, draft->strata.at[fact] + literal_negated(literal));
        }
    int fact = draft_add_fact(draft, (Atom){-1, NULL}, stratum);
    for (int i = 0; i < disjuncts->list.count; i++)
        add_rule(draft, fact, disjuncts->list.at[i]);
    return fact;
}

/* Where the fact of this disjunction is filed. A complemented literal starts a disjunct. */
static int *fact_slot(Disjunctions *disjunctions, const Disjuncts *disjuncts)
{
    int row = -1;
    for (int i = 0; i < disjuncts->list.count; i++)
        for (int j = 0; j < disjuncts->list.at[i].count; j++) {
            Literal literal = disjuncts->list.at[i].at[j];
            row = table_intern(&disjunctions->trie, (int[]){row, j ? literal : ~literal});
        }
    while (disjunctions->facts.count < disjunctions->trie.count)
        vec_push(&disjunctions->facts, -1);
    return &disjunctions->facts.at[row];
}

gboolean disjunctions_close(Disjunctions *disjunctions, IntVec *literals)
{
    Disjuncts *disjuncts = close_innermost(disjunctions);
    if (!disjuncts->always && disjuncts->list.count)
        factor_out(disjunctions, disjuncts, literals);
    if (disjuncts->always || !disjuncts->list.count || meter_stopped(disjunctions->draft->meter))
        return disjuncts->always;
    int *fact = fact_slot(disjunctions, disjuncts);
    if (*fact < 0)
        *fact = add_internal_fact(disjunctions->draft, disjuncts);
    vec_push(literals, literal_of(*fact, FALSE));
    return TRUE;
}

void disjunctions_close_as_rules(Disjunctions *disjunctions, int head)
{
    Disjuncts *disjuncts = close_innermost(disjunctions);
    if (disjuncts->always)
        add_rule(disjunctions->draft, head, (Span){0});
    for (int i = 0; !disjuncts->always && i < disjuncts->list.count; i++)
        add_rule(disjunctions->draft, head, disjuncts->list.at[i]);
}
