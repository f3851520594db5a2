/* Relevance: drops what cannot matter to the goal, and renumbers the rest.
 *
 * A literal is wanted if making it true may help. An action is useful if it gives a wanted literal,
 * and then its precondition is wanted. So is the condition of an effect that gives a wanted
 * literal, and the opposite of the condition of one that undoes a wanted literal.
 */
#include "task/grounding/draft.h"

typedef struct {
    Draft *draft;
    Arena arena;
    const Span *givers, *rules_of;
    Word *wanted; /* Literals. */
    Word *useful; /* Actions. */
    IntVec open;
    int *numbers; /* By fact: its new number, or -1. */
} Relevance;

static inline void want(Relevance *relevance, Literal literal)
{
    if (!bitset_has(relevance->wanted, literal)) {
        bitset_add(relevance->wanted, literal);
        vec_push(&relevance->open, literal);
    }
}

static void want_all(Relevance *relevance, Span literals, gboolean opposites)
{
    FOR_EACH (literal, literals)
        want(relevance, opposites ? literal_opposite(literal) : literal);
    meter_spend(relevance->draft->meter, literals.count + 1);
}

static void guard_against(Relevance *relevance, const Effect *effect)
{
    FOR_EACH (literal, effect->literals)
        if (bitset_has(relevance->wanted, literal_opposite(literal))) {
            want_all(relevance, effect->condition, TRUE);
            return;
        }
}

static void use_action(Relevance *relevance, int number)
{
    if (bitset_has(relevance->useful, number))
        return;
    bitset_add(relevance->useful, number);
    const Action *action = &relevance->draft->actions.at[number];
    want_all(relevance, action->precondition, FALSE);
    for (int i = 1; i < action->effect_count; i++)
        guard_against(relevance, &relevance->draft->effects.at[action->first_effect + i]);
}

static void follow_effects(Relevance *relevance, Literal literal)
{
    const Draft *draft = relevance->draft;
    const Effect *effects = draft->effects.at;
    gboolean plain = draft->effects.count == draft->actions.count;
    FOR_EACH (effect, relevance->givers[literal])
        use_action(relevance, plain ? effect : effects[effect].action);
    if (plain)
        return;
    FOR_EACH (effect, relevance->givers[literal])
        want_all(relevance, effects[effect].condition, FALSE);
    FOR_EACH (effect, relevance->givers[literal_opposite(literal)])
        if (bitset_has(relevance->useful, effects[effect].action))
            want_all(relevance, effects[effect].condition, TRUE);
}

static void follow(Relevance *relevance)
{
    const Draft *draft = relevance->draft;
    while (relevance->open.count && meter_spend(draft->meter, 2)) {
        Literal literal = vec_pop(&relevance->open);
        FOR_EACH (rule, relevance->rules_of[literal_fact(literal)])
            want_all(relevance, draft->rules.at[rule].body, literal_negated(literal));
        if (relevance->givers)
            follow_effects(relevance, literal);
    }
}

/* Then only the internal facts that nothing uses are left to drop. */
static void want_everything(Relevance *relevance)
{
    const Draft *draft = relevance->draft;
    for (int fact = 0; fact < draft->facts.count; fact++)
        if (draft->facts.at[fact].symbol >= 0 && !bitset_has(draft->settled, fact))
            want(relevance, literal_of(fact, FALSE));
    for (int action = 0; action < draft->actions.count; action++)
        use_action(relevance, action);
    for (int effect = 0; effect < draft->effects.count; effect++)
        want_all(relevance, draft->effects.at[effect].condition, FALSE);
}

/* Renumbering keeps the order of the facts, so every list stays sorted. */

static void renumber_facts(Relevance *relevance)
{
    Draft *draft = relevance->draft;
    Word *init = bitset_new(draft->facts.count);
    int kept = 0, base = 0;
    for (int fact = 0; fact < draft->facts.count; fact++) {
        gboolean wanted = bitset_has(relevance->wanted, literal_of(fact, FALSE)) ||
                          bitset_has(relevance->wanted, literal_of(fact, TRUE));
        relevance->numbers[fact] = wanted ? kept : -1;
        if (!wanted)
            continue;
        base += fact < draft->base_fact_count;
        if (fact < draft->base_fact_count && bitset_has(draft->init, fact))
            bitset_add(init, kept);
        draft->facts.at[kept++] = draft->facts.at[fact];
    }
    draft->facts.count = kept;
    draft->base_fact_count = base;
    g_free(draft->init);
    draft->init = init;
}

static inline void renumber(const Relevance *relevance, Span *literals)
{
    int kept = 0;
    FOR_EACH (literal, *literals) {
        int fact = relevance->numbers[literal_fact(literal)];
        if (fact >= 0)
            ((int *)literals->at)[kept++] = literal_of(fact, literal_negated(literal));
    }
    literals->count = kept;
}

static void renumber_action(const Relevance *relevance, Action *action)
{
    Effect *effects = relevance->draft->effects.at + action->first_effect;
    int kept = 0;
    renumber(relevance, &action->precondition);
    for (int i = 0; i < action->effect_count; i++) {
        renumber(relevance, &effects[i].condition);
        renumber(relevance, &effects[i].literals);
        if (!i || effects[i].literals.count)
            effects[kept++] = effects[i];
    }
    action->effect_count = kept;
}

static void renumber_actions(const Relevance *relevance)
{
    Draft *draft = relevance->draft;
    int actions = 0, effects = 0;
    for (int i = 0; i < draft->actions.count && meter_spend(draft->meter, 8); i++) {
        if (!bitset_has(relevance->useful, i))
            continue;
        Action action = draft->actions.at[i];
        renumber_action(relevance, &action);
        draft_move_action(draft, action, actions++, &effects);
    }
    draft->actions.count = actions;
    draft->effects.count = effects;
}

static void renumber_rules_and_goal(const Relevance *relevance)
{
    Draft *draft = relevance->draft;
    int kept = 0;
    for (int i = 0; i < draft->rules.count; i++) {
        Rule rule = draft->rules.at[i];
        rule.head = relevance->numbers[rule.head];
        if (rule.head < 0)
            continue;
        renumber(relevance, &rule.body);
        draft->rules.at[kept++] = rule;
    }
    draft->rules.count = kept;
    for (int i = 0; i < draft->goals.count; i++)
        renumber(relevance, &draft->goals.at[i].literals);
}

void draft_prune(Draft *draft)
{
    Relevance relevance = {.draft = draft};
    Arena *arena = &relevance.arena;
    relevance.wanted = arena_new(arena, Word, bitset_words(2 * draft->facts.count));
    relevance.useful = arena_new(arena, Word, bitset_words(draft->actions.count));
    relevance.numbers = arena_new(arena, int, draft->facts.count);
    relevance.rules_of = draft_index_rules(draft, arena);
    if (draft->grounding == GROUND_RELEVANT)
        relevance.givers = draft_index_givers(draft, arena);
    else
        want_everything(&relevance);
    for (int i = 0; i < draft->goals.count; i++)
        want_all(&relevance, draft->goals.at[i].literals, FALSE);
    follow(&relevance);
    renumber_facts(&relevance);
    renumber_actions(&relevance);
    renumber_rules_and_goal(&relevance);
    vec_clear(&relevance.open);
    arena_clear(arena);
}
