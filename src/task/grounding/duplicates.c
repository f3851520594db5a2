/* Drops actions that differ from another only in their name, or in costing more. */
#include "base/random.h"
#include "task/grounding/draft.h"

static inline guint64 hash_span(guint64 hash, Span literals)
{
    guint64 sum = 0;
    FOR_EACH (literal, literals)
        sum += ((guint64)literal + 1) *
               ((guint64)literal * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) >> 24 | 1);
    return random_mix(hash + sum + 1);
}

static guint hash_action(const Draft *draft, const Action *action)
{
    guint64 hash = hash_span(0, action->precondition);
    const Effect *effects = draft->effects.at + action->first_effect;
    for (int i = 0; i < action->effect_count; i++)
        hash = hash_span(i ? hash_span(hash, effects[i].condition) : hash, effects[i].literals);
    return (guint)hash;
}

static gboolean are_alike(const Draft *draft, const Action *a, const Action *b)
{
    if (a->effect_count != b->effect_count || !span_equal(a->precondition, b->precondition))
        return FALSE;
    for (int i = 0; i < a->effect_count; i++) {
        const Effect *first = &draft->effects.at[a->first_effect + i];
        const Effect *second = &draft->effects.at[b->first_effect + i];
        if (!span_equal(first->condition, second->condition) ||
            !span_equal(first->literals, second->literals))
            return FALSE;
    }
    return TRUE;
}

typedef struct {
    const Draft *draft;
    guint *hashes; /* By action. */
    int *slots;    /* Open addressing: an action plus one, or 0. */
    guint mask;
} ActionSet;

/* The slot of the action that is like this one, or the empty one where it belongs. */
static int *find_slot(const ActionSet *set, int action)
{
    const Action *actions = set->draft->actions.at;
    for (guint i = set->hashes[action];; i++) {
        int *slot = &set->slots[i & set->mask];
        if (!*slot || (set->hashes[*slot - 1] == set->hashes[action] &&
                       are_alike(set->draft, &actions[*slot - 1], &actions[action])))
            return slot;
    }
}

/* Returns how many it marks. */
static int mark_duplicates(const ActionSet *set, Word *dropped)
{
    const Draft *draft = set->draft;
    int count = 0;
    for (int i = 0; i < draft->actions.count && meter_spend(draft->meter, 4); i++)
        set->hashes[i] = hash_action(draft, &draft->actions.at[i]);
    for (int i = 0; i < draft->actions.count && meter_spend(draft->meter, 4); i++) {
        int *slot = find_slot(set, i), other = *slot - 1;
        gboolean better = other < 0 || draft->actions.at[i].cost < draft->actions.at[other].cost;
        if (better)
            *slot = i + 1;
        if (other >= 0)
            bitset_add(dropped, better ? other : i);
        count += other >= 0;
    }
    return count;
}

void draft_drop_duplicates(Draft *draft)
{
    g_auto(Arena) arena = {0};
    int count = draft->actions.count, actions = 0, effects = 0;
    ActionSet set = {.draft = draft, .mask = (2U << g_bit_storage((gulong)count)) - 1};
    set.hashes = arena_new(&arena, guint, count);
    set.slots = arena_new(&arena, int, set.mask + 1);
    Word *dropped = arena_new(&arena, Word, bitset_words(count));
    if (!mark_duplicates(&set, dropped))
        return;
    for (int i = 0; i < count; i++)
        if (!bitset_has(dropped, i))
            draft_move_action(draft, draft->actions.at[i], actions++, &effects);
    draft->actions.count = actions;
    draft->effects.count = effects;
}
