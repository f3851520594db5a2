/* Assuming that at most one fact of each group holds before an action, shows the same after it.
 *
 * Most guesses are wrong, so a few givers of each fact are tried first. The other actions are then
 * read in order, which is kind to the cache.
 */
#include "task/balance.h"

enum { NONE = -1, SEVERAL = -2, MAX_ADDS_TO_COMPARE = 256 };

/* What an action does with a group. */
typedef struct {
    int action; /* Plus one. */
    int needed; /* The fact that its precondition has; or NONE, or SEVERAL. */
    int last_add;
} Use;

typedef struct {
    const Effect *effect;
    int fact;
    int previous; /* The action's previous add to the same group, or -1. */
} Add;

typedef struct {
    const Task *task;
    Partition partition;
    Budget *budget;
    int standing; /* How many groups still hold. */
    Use *uses;    /* By group. */
    VEC(Add) adds;
    Word *checked; /* Actions. */
} Balance;

static inline int group_given(const Balance *balance, Literal literal)
{
    return literal_negated(literal) ? -1 : balance->partition.group_of[literal_fact(literal)];
}

static inline Use *use_of(const Balance *balance, int group, int action)
{
    Use *use = &balance->uses[group];
    if (use->action != action + 1)
        *use = (Use){action + 1, NONE, -1};
    return use;
}

/* The fact of the group among `literals` and `found`; or NONE, or SEVERAL. */
static inline int member_among(const Balance *balance, Span literals, int group, int found)
{
    FOR_EACH (literal, literals)
        if (group_given(balance, literal) == group && literal_fact(literal) != found)
            found = found == NONE ? literal_fact(literal) : SEVERAL;
    return found;
}

static gboolean fires_with(const Effect *other, const Effect *effect, Literal known)
{
    FOR_EACH (literal, other->condition)
        if (literal != known && !literals_contain(effect->condition, literal))
            return FALSE;
    return TRUE;
}

/* Whether the fact, if it holds when the effect fires, is deleted. */
static inline gboolean is_deleted(const Balance *balance, const Effect *effect, int fact)
{
    const Action *action = &balance->task->actions[effect->action];
    Literal gone = literal_of(fact, TRUE);
    if (literals_contain(effect->literals, gone))
        return TRUE;
    for (int i = 0; i < action->effect_count; i++) {
        const Effect *other = &balance->task->effects[action->first_effect + i];
        if (literals_contain(other->literals, gone) &&
            fires_with(other, effect, literal_of(fact, FALSE)))
            return TRUE;
        if (!budget_spend(balance->budget, 2))
            break;
    }
    return FALSE;
}

static gboolean clears_others(const Balance *balance, Add add, int group)
{
    Span precondition = balance->task->actions[add.effect->action].precondition;
    FOR_EACH (fact, balance->partition.facts[group]) {
        Literal absent = literal_of(fact, TRUE);
        if (fact != add.fact && !literals_contain(precondition, absent) &&
            !literals_contain(add.effect->condition, absent) &&
            !is_deleted(balance, add.effect, fact))
            return FALSE;
        if (!budget_spend(balance->budget, 3))
            return FALSE;
    }
    return TRUE;
}

/* `before` is the fact of the group that holds when the first fires. */
static gboolean are_exclusive(const Balance *balance, Add first, Add second, int before)
{
    FOR_EACH (literal, first.effect->condition)
        if (literals_contain(second.effect->condition, literal_opposite(literal)))
            return TRUE;
    int group = balance->partition.group_of[first.fact];
    return member_among(balance, second.effect->condition, group, before) == SEVERAL;
}

/* Whether the action can make no earlier add to the group along with this one. */
static gboolean is_alone(const Balance *balance, Add add, int before)
{
    int compared = 0;
    for (int i = add.previous; i >= 0; i = balance->adds.at[i].previous) {
        Add other = balance->adds.at[i];
        if (++compared > MAX_ADDS_TO_COMPARE || !budget_spend(balance->budget, 2) ||
            (other.fact != add.fact && !are_exclusive(balance, add, other, before)))
            return FALSE;
    }
    return TRUE;
}

static inline int judge_add(Balance *balance, const Effect *effect, int fact, int group)
{
    Use *use = use_of(balance, group, effect->action);
    Add add = {effect, fact, use->last_add};
    int before = member_among(balance, effect->condition, group, use->needed);
    if (before == SEVERAL)
        return GROUP_HOLDS;
    if (before == NONE && !clears_others(balance, add, group))
        return (int)(effect - balance->task->effects);
    if (before != NONE && before != fact && !is_deleted(balance, effect, before))
        return GROUP_FAILS;
    use->last_add = balance->adds.count;
    vec_push(&balance->adds, add);
    return is_alone(balance, add, before) ? GROUP_HOLDS : GROUP_FAILS;
}

static void check_effect(Balance *balance, const Effect *effect)
{
    int *verdicts = balance->partition.verdicts;
    FOR_EACH (literal, effect->literals) {
        int group = group_given(balance, literal);
        if (group < 0 || verdicts[group] != GROUP_HOLDS)
            continue;
        verdicts[group] = judge_add(balance, effect, literal_fact(literal), group);
        balance->standing -= verdicts[group] != GROUP_HOLDS;
    }
    budget_spend(balance->budget, 2 + effect->literals.count);
}

static void check_action(Balance *balance, int number)
{
    if (bitset_has(balance->checked, number))
        return;
    bitset_add(balance->checked, number);
    const Action *action = &balance->task->actions[number];
    FOR_EACH (literal, action->precondition) {
        int group = group_given(balance, literal);
        if (group < 0)
            continue;
        Use *use = use_of(balance, group, number);
        use->needed = use->needed == NONE ? literal_fact(literal) : SEVERAL;
    }
    budget_spend(balance->budget, 2 + action->precondition.count / 2);
    balance->adds.count = 0;
    for (int i = 0; i < action->effect_count; i++)
        check_effect(balance, &balance->task->effects[action->first_effect + i]);
}

static void check_samples(Balance *balance, int group)
{
    const Task *task = balance->task;
    FOR_EACH (fact, balance->partition.facts[group]) {
        Span givers = task->givers[literal_of(fact, FALSE)];
        if (balance->partition.verdicts[group] != GROUP_HOLDS || balance->budget->stopped)
            return;
        for (int i = 0; givers.count && i <= 2; i++)
            check_action(balance, task->effects[givers.at[(givers.count - 1) * i / 2]].action);
    }
}

static void check_rest(Balance *balance)
{
    const Task *task = balance->task;
    Partition partition = balance->partition;
    g_autofree Word *givers = bitset_new(task->effect_count);
    for (int group = 0; group < partition.count; group++) {
        if (partition.verdicts[group] != GROUP_HOLDS)
            continue;
        FOR_EACH (fact, partition.facts[group]) {
            FOR_EACH (effect, task->givers[literal_of(fact, FALSE)])
                bitset_add(givers, effect);
            budget_spend(balance->budget, task->givers[literal_of(fact, FALSE)].count / 4);
        }
    }
    FOR_EACH_BIT (effect, givers, bitset_words(task->effect_count)) {
        if (!balance->standing || balance->budget->stopped)
            return;
        check_action(balance, task->effects[effect].action);
    }
}

void balance_check(const Task *task, Partition partition, Budget *budget)
{
    Balance balance = {.task = task, .partition = partition, .budget = budget};
    for (int group = 0; group < partition.count; group++)
        balance.standing += partition.verdicts[group] == GROUP_HOLDS;
    if (!balance.standing)
        return;
    balance.uses = g_new0(Use, (gsize)partition.count);
    balance.checked = bitset_new(task->action_count);
    budget_spend(budget, 20 + bitset_words(task->effect_count) / 4);
    for (int group = 0; group < partition.count; group++)
        check_samples(&balance, group);
    if (balance.standing)
        check_rest(&balance);
    for (int group = 0; budget->stopped && group < partition.count; group++)
        partition.verdicts[group] = GROUP_FAILS;
    g_free(balance.uses);
    g_free(balance.checked);
    vec_clear(&balance.adds);
}
