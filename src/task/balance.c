#include "task/balance.h"

enum { NONE = -1, SEVERAL = -2 };

static inline gboolean is_member(const Balance *balance, Literal literal, int group)
{
    return !literal_negated(literal) && balance->group_of[literal_fact(literal)] == group;
}

/* The fact of the group among `literals` and `found`; or NONE, or SEVERAL. */
static inline int member_among(const Balance *balance, Span literals, int group, int found)
{
    FOR_EACH (literal, literals)
        if (is_member(balance, literal, group) && literal_fact(literal) != found)
            found = found == NONE ? literal_fact(literal) : SEVERAL;
    return found;
}

/* The fact of the group that holds when the effect fires. With SEVERAL it never does. */
static int member_before(const Balance *balance, const Effect *effect, int group)
{
    Span precondition = balance->task->actions[effect->action].precondition;
    balance->budget->work += 4 + precondition.count + effect->condition.count;
    return member_among(balance, effect->condition, group,
                        member_among(balance, precondition, group, NONE));
}

static gboolean fires_with(const Effect *other, const Effect *effect, Literal known)
{
    FOR_EACH (literal, other->condition)
        if (literal != known && !span_contains(effect->condition, literal))
            return FALSE;
    return TRUE;
}

/* Whether the fact, if it holds when the effect fires, is deleted. */
static gboolean is_deleted(const Balance *balance, const Effect *effect, int fact)
{
    const Action *action = &balance->task->actions[effect->action];
    Literal gone = literal_of(fact, TRUE);
    if (span_contains(effect->literals, gone))
        return TRUE;
    for (int i = 0; i < action->effect_count; i++) {
        const Effect *other = &balance->task->effects[action->first_effect + i];
        balance->budget->work += 1 + other->literals.count;
        if (span_contains(other->literals, gone) &&
            fires_with(other, effect, literal_of(fact, FALSE)))
            return TRUE;
    }
    return FALSE;
}

static gboolean clears_others(const Balance *balance, const Effect *effect, Span facts, int added)
{
    Span precondition = balance->task->actions[effect->action].precondition;
    FOR_EACH (fact, facts) {
        Literal absent = literal_of(fact, TRUE);
        if (fact != added && !span_contains(precondition, absent) &&
            !span_contains(effect->condition, absent) && !is_deleted(balance, effect, fact))
            return FALSE;
        if (!budget_spend(balance->budget, precondition.count))
            return FALSE;
    }
    return TRUE;
}

/* Whether no other fact of the group stays true when the effect adds this one. */
static gboolean add_is_balanced(Balance *balance, int number, Span facts, int added)
{
    const Effect *effect = &balance->task->effects[number];
    int group = balance->group_of[added], before = member_before(balance, effect, group);
    if (before == SEVERAL)
        return TRUE;
    if (before == NONE ? !clears_others(balance, effect, facts, added)
                       : before != added && !is_deleted(balance, effect, before)) {
        balance->unbalanced = before == NONE ? number : -1;
        return FALSE;
    }
    if (balance->task->actions[effect->action].effect_count > 1)
        vec_push(&balance->adders, number);
    return member_among(balance, effect->literals, group, NONE) != SEVERAL;
}

static gboolean may_add_two(const Balance *balance, const Effect *a, const Effect *b, int group)
{
    FOR_EACH (literal, a->condition)
        if (span_contains(b->condition, literal_opposite(literal)))
            return FALSE;
    return member_among(balance, b->condition, group, member_before(balance, a, group)) !=
               SEVERAL &&
           member_among(balance, a->literals, group, NONE) !=
               member_among(balance, b->literals, group, NONE);
}

/* Whether no two effects of one action add different facts of the group at once. */
static gboolean adds_are_exclusive(Balance *balance, int group)
{
    enum { MAX_PAIRS_PER_EFFECT = 256 };
    const Effect *effects = balance->task->effects;
    const IntVec *adders = &balance->adders;
    int_vec_sort_unique(&balance->adders);
    for (int i = 0; i < adders->count; i++) {
        const Effect *effect = &effects[adders->at[i]];
        for (int j = i + 1; j < adders->count && effects[adders->at[j]].action == effect->action;
             j++)
            if (j - i > MAX_PAIRS_PER_EFFECT || !budget_spend(balance->budget, 4) ||
                may_add_two(balance, effect, &effects[adders->at[j]], group))
                return FALSE;
    }
    return TRUE;
}

gboolean balance_holds(Balance *balance, Span facts)
{
    balance->adders.count = 0;
    balance->unbalanced = -1;
    FOR_EACH (fact, facts)
        FOR_EACH (effect, balance->task->givers[literal_of(fact, FALSE)])
            if (!add_is_balanced(balance, effect, facts, fact) || !budget_spend(balance->budget, 4))
                return FALSE;
    return adds_are_exclusive(balance, balance->group_of[facts.at[0]]);
}
