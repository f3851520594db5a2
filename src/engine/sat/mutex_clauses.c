/* Mutexes as clauses. They are redundant, but they spare the solver from learning them at every
 * step. A clause for each pair would swamp the formula, so pairs are covered by cliques, each said
 * in linear size: first the task's mutex groups, then greedy cliques of what is left. */
#include "engine/sat/encoding.h"

enum { MOST_LITERALS = 1 << 14, FREE_CLAUSES = 20 * 1000 };

typedef struct {
    Encoding *encoding;
    int literal_count, words;
    Word *unsaid; /* A matrix of the mutex pairs that no clique has yet. NULL on a huge task. */
    Word *members;
    IntVec clique;
    Row row;
    Budget *budget;
} Cover;

static Word *unsaid_row(const Cover *cover, Literal literal)
{
    return bitset_row(cover->unsaid, cover->words, literal);
}

static void say_clique(Cover *cover)
{
    cover->row.count = 0;
    bitset_clear(cover->members, cover->words);
    FOR_EACH (literal, cover->clique) {
        int holds = encoding_after(cover->encoding, literal);
        vec_push(&cover->row, (Place){holds, holds});
        bitset_add(cover->members, literal);
    }
    clauses_chain(&cover->encoding->step, &cover->row);
    for (int i = 0; cover->unsaid && i < cover->clique.count; i++)
        bitset_subtract(unsaid_row(cover, cover->clique.at[i]), cover->members, cover->words);
    budget_spend(cover->budget, (gint64)cover->clique.count * (4 + cover->words / 4));
}

/* Literals that never hold are mutex with all, but the other axioms already keep them false. */
static void list_unsaid(Cover *cover, const Mutexes *mutexes)
{
    cover->unsaid = g_new0(Word, (gsize)cover->words * (gsize)cover->literal_count + 1);
    for (Literal literal = 0; literal < cover->literal_count; literal++)
        if (!mutexes_exclude(mutexes, literal, literal))
            bitset_add(cover->members, literal);
    FOR_EACH_BIT (literal, cover->members, cover->words) {
        Word *row = unsaid_row(cover, literal);
        bitset_copy(row, mutexes_row(mutexes, literal), cover->words);
        bitset_intersect(row, cover->members, cover->words);
        bitset_remove(row, literal_opposite(literal));
        budget_spend(cover->budget, cover->words);
    }
}

static void say_groups(Cover *cover, const Mutexes *mutexes)
{
    const MutexGroups *groups = mutexes_groups(mutexes);
    for (int i = 0; groups && i < groups->count && !cover->budget->stopped; i++) {
        cover->clique.count = 0;
        FOR_EACH (fact, groups->groups[i])
            if (!mutexes_exclude(mutexes, literal_of(fact, FALSE), literal_of(fact, FALSE)))
                vec_push(&cover->clique, literal_of(fact, FALSE));
        say_clique(cover);
    }
}

static gboolean grow_clique(Cover *cover, Literal seed)
{
    Word *candidates = cover->members;
    bitset_copy(candidates, unsaid_row(cover, seed), cover->words);
    cover->clique.count = 0;
    vec_push(&cover->clique, seed);
    FOR_EACH_BIT (literal, candidates, cover->words) {
        vec_push(&cover->clique, literal);
        bitset_intersect(candidates, unsaid_row(cover, literal), cover->words);
    }
    return cover->clique.count > 1;
}

void encoding_add_mutexes(Encoding *encoding, const Mutexes *mutexes, Budget *budget)
{
    int count = 2 * encoding->task->base_fact_count;
    Cover cover = {encoding, count, bitset_words(count), .members = bitset_new(count),
                   .budget = budget};
    if (count <= MOST_LITERALS)
        list_unsaid(&cover, mutexes);
    say_groups(&cover, mutexes);
    int most_clauses = 2 * encoding->step.count + FREE_CLAUSES;
    for (Literal seed = 0; cover.unsaid && seed < count; seed++)
        while (encoding->step.count < most_clauses && !budget->stopped && grow_clique(&cover, seed))
            say_clique(&cover);
    g_free(cover.unsaid);
    g_free(cover.members);
    vec_clear(&cover.clique);
    vec_clear(&cover.row);
}
