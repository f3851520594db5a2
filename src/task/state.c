/* Applying actions and rules.
 *
 * Derived facts are computed stratum by stratum, and a rule is tried only when it has a chance.
 * One that needs facts of its own stratum waits for them to be derived. The others are grouped
 * behind a guard, a literal of their body, so that one test skips a whole group. Nothing is
 * counted, so nothing has to be reset between states.
 */
#include "task/state.h"

typedef struct {
    Literal literal; /* Negative for the rules with an empty body. */
    Span rules;
} Guard;

struct Progression {
    const Task *task;
    Budget *budget;
    Arena arena;
    VEC(Guard) guards;
    IntVec stratum_ends; /* Indices into `guards`. */
    const Span *waiting; /* By fact: the rules of its stratum that need it. */
    int *rule_used;      /* By fact. */
    IntVec fresh;        /* Derived, but the rules that wait for them are not tried yet. */
    IntVec fired;        /* The effects of the action being applied. */
};

static gboolean is_of_stratum(const Task *task, Literal literal, int stratum)
{
    Span rules = task->rules_of[literal_fact(literal)];
    return !literal_negated(literal) && rules.count && task->rules[rules.at[0]].stratum == stratum;
}

/* Adds a (fact, rule) pair for each fact that the rule waits for; FALSE if there is none. */
static gboolean note_waits(const Task *task, int rule, IntVec *pairs)
{
    int before = pairs->count;
    FOR_EACH (literal, task->rules[rule].body)
        if (is_of_stratum(task, literal, task->rules[rule].stratum))
            int_vec_append(pairs, (Span){(int[]){literal_fact(literal), rule}, 2});
    return pairs->count > before;
}

/* Most facts are false in most states, so a positive literal guards best. */
static Literal choose_guard(Span body)
{
    FOR_EACH (literal, body)
        if (!literal_negated(literal))
            return literal;
    return body.count ? body.at[0] : -1;
}

/* `rules` are ascending in stratum, and within a stratum in guard. */
static void group_rules(Progression *progression, Span rules)
{
    const Rule *all = progression->task->rules;
    for (int i = 0; i < rules.count; i++) {
        Literal guard = choose_guard(all[rules.at[i]].body);
        gboolean new_stratum = i && all[rules.at[i]].stratum != all[rules.at[i - 1]].stratum;
        if (new_stratum)
            vec_push(&progression->stratum_ends, progression->guards.count);
        if (!i || new_stratum || vec_last(&progression->guards).literal != guard)
            vec_push(&progression->guards, (Guard){guard, {rules.at + i, 0}});
        vec_last(&progression->guards).rules.count++;
    }
    vec_push(&progression->stratum_ends, progression->guards.count);
}

static int compare_rules(gconstpointer a, gconstpointer b, gpointer rules)
{
    const Rule *x = (const Rule *)rules + *(const int *)a;
    const Rule *y = (const Rule *)rules + *(const int *)b;
    return x->stratum != y->stratum ? x->stratum - y->stratum
                                    : choose_guard(x->body) - choose_guard(y->body);
}

static void index_rules(Progression *progression)
{
    const Task *task = progression->task;
    g_auto(IntVec) waits = {0};
    g_auto(IntVec) guarded = {0};
    for (int rule = 0; rule < task->rule_count; rule++)
        if (!note_waits(task, rule, &waits))
            vec_push(&guarded, rule);
    g_qsort_with_data(guarded.at, guarded.count, sizeof(int), compare_rules, (gpointer)task->rules);
    group_rules(progression, span_copy(&progression->arena, span_of(&guarded)));
    progression->waiting = spans_by_key(&progression->arena, task->fact_count, span_of(&waits));
    progression->rule_used = arena_new(&progression->arena, int, task->fact_count);
    budget_spend(progression->budget, 20 * (gint64)task->rule_count);
}

Progression *progression_new(const Task *task, Budget *budget)
{
    Progression *progression = g_new0(Progression, 1);
    progression->task = task;
    progression->budget = budget;
    if (task->rule_count)
        index_rules(progression);
    return progression;
}

void progression_free(Progression *progression)
{
    if (!progression)
        return;
    arena_clear(&progression->arena);
    vec_clear(&progression->guards);
    vec_clear(&progression->stratum_ends);
    vec_clear(&progression->fresh);
    vec_clear(&progression->fired);
    g_free(progression);
}

static inline int try_rules(Progression *progression, Span rules, Word *state)
{
    FOR_EACH (index, rules) {
        const Rule *rule = &progression->task->rules[index];
        if (bitset_has(state, rule->head) || !state_satisfies(state, rule->body))
            continue;
        bitset_add(state, rule->head);
        progression->rule_used[rule->head] = index;
        if (progression->waiting[rule->head].count)
            vec_push(&progression->fresh, rule->head);
    }
    return rules.count;
}

/* Breadth first, so that the rules used make short proofs. Returns how many rules it tried. */
static int derive_stratum(Progression *progression, int first_guard, int end, Word *state)
{
    int tried = 0;
    progression->fresh.count = 0;
    for (int i = first_guard; i < end; i++) {
        const Guard *guard = &progression->guards.at[i];
        if (guard->literal < 0 || state_holds(state, guard->literal))
            tried += try_rules(progression, guard->rules, state);
    }
    for (int i = 0; i < progression->fresh.count; i++)
        tried += try_rules(progression, progression->waiting[progression->fresh.at[i]], state);
    return tried;
}

static void forget_derived(const Task *task, Word *state)
{
    int word = task->base_fact_count / WORD_BITS;
    state[word] &= ((Word)1 << (task->base_fact_count % WORD_BITS)) - 1;
    bitset_clear(state + word + 1, state_words(task) - word - 1);
}

void progression_derive(Progression *progression, Word *state)
{
    forget_derived(progression->task, state);
    int first = 0, tried = 0;
    FOR_EACH (end, progression->stratum_ends) {
        tried += derive_stratum(progression, first, end, state);
        first = end;
    }
    budget_spend(progression->budget, (tried + progression->guards.count / 2) / 2);
}

static inline void apply_deletes(Span literals, Word *state)
{
    FOR_EACH (literal, literals)
        if (literal_negated(literal))
            bitset_remove(state, literal_fact(literal));
}

static inline void apply_adds(Span literals, Word *state)
{
    FOR_EACH (literal, literals)
        if (!literal_negated(literal))
            bitset_add(state, literal_fact(literal));
}

/* A sure effect never adds and deletes one fact, so the order does not matter. */
static inline void apply_sure_effect(Span literals, Word *state)
{
    FOR_EACH (literal, literals) {
        guint fact = (guint)literal_fact(literal);
        Word *word = &state[fact / WORD_BITS];
        *word |= (Word)1 << (fact % WORD_BITS);
        *word ^= (Word)literal_negated(literal) << (fact % WORD_BITS);
    }
}

static void apply_conditional_effects(Progression *progression, const Action *action,
                                      const Word *state, Word *next)
{
    const Effect *effects = progression->task->effects + action->first_effect;
    progression->fired.count = 0;
    for (int i = 1; i < action->effect_count; i++)
        if (state_satisfies(state, effects[i].condition))
            vec_push(&progression->fired, i);
    FOR_EACH (i, progression->fired)
        apply_deletes(effects[i].literals, next);
    FOR_EACH (i, progression->fired)
        apply_adds(effects[i].literals, next);
}

void progression_apply(Progression *progression, const Word *state, int action, Word *next)
{
    const Task *task = progression->task;
    const Action *applied = &task->actions[action];
    bitset_copy(next, state, state_words(task));
    apply_sure_effect(task_sure_effect(task, action), next);
    if (applied->effect_count > 1)
        apply_conditional_effects(progression, applied, state, next);
    if (task->rule_count)
        progression_derive(progression, next);
    budget_spend(progression->budget, 4 + applied->effect_count / 2 + state_words(task) / 16);
}

int progression_rule_used(const Progression *progression, int fact)
{
    return progression->rule_used[fact];
}
