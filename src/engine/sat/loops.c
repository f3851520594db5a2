/* Recursive derived facts, by loop formulas (Lin and Zhao, 2004): if a fact of some set holds, a
 * rule for the set must fire that needs nothing from it. There are too many sets to list, so a
 * formula is added only when a model breaks it. */
#include "engine/sat/encoding.h"

#include "task/state.h"

static gboolean rests_on(const Rule *rule, const Word *facts)
{
    FOR_EACH (literal, rule->body)
        if (!literal_negated(literal) && bitset_has(facts, literal_fact(literal)))
            return TRUE;
    return FALSE;
}

/* Facts that rest on no remaining fact are peeled off; what is left has a loop. */
gboolean encoding_has_loops(const Task *task)
{
    g_auto(Arena) arena = {0};
    g_auto(IntVec) edges = {0}, peeled = {0};
    int *supports = arena_new(&arena, int, task->fact_count);
    for (int i = 0; i < task->rule_count; i++)
        FOR_EACH (literal, task->rules[i].body) {
            int_vec_append(&edges, (Span){(int[]){literal_fact(literal), task->rules[i].head}, 2});
            supports[task->rules[i].head]++;
        }
    const Span *heads = spans_by_key(&arena, task->fact_count, span_of(&edges));
    for (int fact = 0; fact < task->fact_count; fact++)
        if (!supports[fact])
            vec_push(&peeled, fact);
    for (int i = 0; i < peeled.count; i++)
        FOR_EACH (head, heads[peeled.at[i]])
            if (--supports[head] == 0)
                vec_push(&peeled, head);
    return peeled.count < task->fact_count;
}

typedef struct {
    const Task *task;
    const Word *claimed;
    Word *unfounded, *members;
    IntVec loop;
} LoopFinder;

static void include(LoopFinder *finder, int fact)
{
    if (bitset_has(finder->unfounded, fact) && !bitset_has(finder->members, fact)) {
        bitset_add(finder->members, fact);
        vec_push(&finder->loop, fact);
    }
}

/* The unfounded facts on which the model rests `seed`. */
static void gather(LoopFinder *finder, int seed)
{
    const Task *task = finder->task;
    FOR_EACH (fact, finder->loop)
        bitset_remove(finder->members, fact);
    finder->loop.count = 0;
    include(finder, seed);
    for (int i = 0; i < finder->loop.count; i++) {
        Span rules = task->rules_of[finder->loop.at[i]];
        FOR_EACH (rule, rules)
            if (state_satisfies(finder->claimed, task->rules[rule].body))
                FOR_EACH (literal, task->rules[rule].body)
                    if (!literal_negated(literal))
                        include(finder, literal_fact(literal));
    }
}

/* The smaller the set, the stronger its formula. */
static void shrink(LoopFinder *finder)
{
    for (int count = G_MAXINT; finder->loop.count < count;) {
        count = finder->loop.count;
        gather(finder, vec_last(&finder->loop));
    }
}

static void add_loop_formula(Encoding *encoding, const LoopFinder *finder)
{
    const Task *task = encoding->task;
    g_auto(IntVec) outside = {0};
    FOR_EACH (fact, finder->loop)
        FOR_EACH (rule, task->rules_of[fact])
            if (!rests_on(&task->rules[rule], finder->members))
                vec_push(&outside, encoding->of_rule[rule]);
    FOR_EACH (fact, finder->loop) {
        int_vec_append(&encoding->step.literals, span_of(&outside));
        clauses_push(&encoding->step, encoding_after(encoding, literal_of(fact, TRUE)));
        clauses_end(&encoding->step);
    }
}

/* Higher strata may be wrong only because a lower one is. */
static void find_unfounded(LoopFinder *finder, const Word *derived)
{
    int stratum = G_MAXINT;
    for (int i = 0; i < finder->task->rule_count; i++) {
        const Rule *rule = &finder->task->rules[i];
        if (rule->stratum <= stratum && bitset_has(finder->claimed, rule->head) &&
            !bitset_has(derived, rule->head)) {
            stratum = rule->stratum;
            bitset_add(finder->unfounded, rule->head);
        }
    }
}

void encoding_forbid_loops(Encoding *encoding, const Word *claimed, const Word *derived)
{
    const Task *task = encoding->task;
    int words = state_words(task);
    g_autofree Word *sets = g_new0(Word, 3 * (gsize)words);
    Word *done = bitset_row(sets, words, 2);
    LoopFinder finder = {task, claimed, sets, bitset_row(sets, words, 1), {0}};
    find_unfounded(&finder, derived);
    FOR_EACH_BIT (fact, finder.unfounded, words) {
        if (bitset_has(done, fact))
            continue;
        gather(&finder, fact);
        gboolean is_new = !bitset_meets(finder.members, done, words);
        bitset_unite(done, finder.members, words);
        if (!is_new)
            continue;
        shrink(&finder);
        add_loop_formula(encoding, &finder);
    }
    vec_clear(&finder.loop);
}
