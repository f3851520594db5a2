#include "plan/ordering.h"

#include "base/heap.h"

static Word *row(Ordering *ordering, int step)
{
    return bitset_row(ordering->later, ordering->words, step);
}

void ordering_init(Ordering *ordering)
{
    *ordering = (Ordering){0};
    ordering_reserve(ordering, FIRST_STEP);
    ordering->step_count = FIRST_STEP;
    int_vec_assign(&ordering->last_into, (Span){(int[]){-1, -1}, FIRST_STEP});
    bitset_add(row(ordering, STEP_START), STEP_FINISH);
}

void ordering_clear(Ordering *ordering)
{
    g_free(ordering->later);
    vec_clear(&ordering->constraints);
    vec_clear(&ordering->last_into);
    vec_clear(&ordering->stack);
    vec_clear(&ordering->trail);
}

void ordering_reserve(Ordering *ordering, int steps)
{
    int words = bitset_words(steps);
    if (words <= ordering->words)
        return;
    words = MAX(words, ordering->words + ordering->words / 2);
    Word *later = g_new0(Word, (gsize)words * (gsize)words * WORD_BITS);
    for (int step = 0; step < ordering->step_count; step++)
        bitset_copy(bitset_row(later, words, step), row(ordering, step), ordering->words);
    g_free(ordering->later);
    ordering->later = later;
    ordering->words = words;
}

int ordering_add_step(Ordering *ordering)
{
    int step = ordering->step_count;
    ordering_reserve(ordering, step + 1);
    ordering->step_count++;
    vec_push(&ordering->last_into, -1);
    bitset_add(row(ordering, STEP_START), step);
    bitset_add(row(ordering, step), STEP_FINISH);
    return step;
}

/* Puts `after` and all that follows it after `step`. */
static void extend_row(Ordering *ordering, int step, int after)
{
    Word *own = row(ordering, step);
    const Word *theirs = row(ordering, after);
    int words = bitset_words(ordering->step_count);
    for (int i = 0; i < words; i++) {
        Word word = own[i] | theirs[i] | (Word)(i == after / WORD_BITS) << (after % WORD_BITS);
        if (ordering->undoable && word != own[i])
            vec_push(&ordering->trail, (OldWord){step, i, own[i]});
        own[i] = word;
    }
    ordering->work += 2 + words / 2;
    vec_push(&ordering->stack, step);
}

void ordering_add(Ordering *ordering, int before, int after)
{
    if (ordering_precedes(ordering, before, after))
        return;
    extend_row(ordering, before, after);
    while (ordering->stack.count) {
        int next = ordering->last_into.at[vec_pop(&ordering->stack)];
        for (; next >= 0; next = ordering->constraints.at[next].next_into) {
            int earlier = ordering->constraints.at[next].before;
            if (!ordering_precedes(ordering, earlier, after))
                extend_row(ordering, earlier, after);
        }
    }
    vec_push(&ordering->constraints, (Constraint){before, after, ordering->last_into.at[after]});
    ordering->last_into.at[after] = ordering->constraints.count - 1;
}

OrderingMark ordering_mark(Ordering *ordering)
{
    ordering->undoable = TRUE;
    return (OrderingMark){ordering->step_count, ordering->constraints.count, ordering->trail.count};
}

void ordering_undo(Ordering *ordering, OrderingMark mark)
{
    while (ordering->trail.count > mark.trail) {
        OldWord old = vec_pop(&ordering->trail);
        row(ordering, old.step)[old.index] = old.word;
    }
    while (ordering->constraints.count > mark.constraints) {
        Constraint constraint = vec_pop(&ordering->constraints);
        ordering->last_into.at[constraint.after] = constraint.next_into;
    }
    while (ordering->step_count > mark.steps)
        bitset_remove(row(ordering, STEP_START), --ordering->step_count);
    ordering->last_into.count = mark.steps;
}

/* A step has more successors than any of its successors has. */
void ordering_linearise(const Ordering *ordering, IntVec *steps)
{
    Heap heap = {0};
    int count = ordering->step_count;
    for (int step = FIRST_STEP; step < count; step++) {
        int others = count - bitset_count(ordering_later(ordering, step), bitset_words(count));
        heap_push(&heap, (guint64)others << 32 | (guint)step, step);
    }
    while (heap.count)
        vec_push(steps, heap_pop(&heap).value);
    vec_clear(&heap);
}
