/* Finds the facts that never change, and compiles them away.
 *
 * A relaxed exploration of the ground task finds the literals that may ever hold. Unlike the one
 * on the schemas it knows of negations, disjunctions and quantifiers. A fact of which only one
 * literal may hold is a constant; putting in its value can make more of them, so the two repeat.
 */
#include "task/grounding/draft.h"

/* Exploration. Its nodes are the rules, then the effects, which wait for their action's first. */

typedef struct {
    const Draft *draft;
    Word *reached; /* Literals. */
    int *missing;  /* By node. */
    IntVec ready;  /* Nodes. */
    IntVec pairs;
    Span *waiting; /* By literal: nodes. */
} Exploration;

static void add_node(Exploration *exploration, int node, Span needs, int others)
{
    exploration->missing[node] = others;
    FOR_EACH (literal, needs) {
        if (bitset_has(exploration->reached, literal))
            continue;
        exploration->missing[node]++;
        vec_push(&exploration->pairs, literal);
        vec_push(&exploration->pairs, node);
    }
    if (!exploration->missing[node])
        vec_push(&exploration->ready, node);
    meter_spend(exploration->draft->meter, needs.count);
}

static void add_effect_nodes(Exploration *exploration)
{
    const Draft *draft = exploration->draft;
    for (int i = 0; i < draft->effects.count && !meter_stopped(draft->meter); i++) {
        const Effect *effect = &draft->effects.at[i];
        gboolean conditional = effect->condition.count > 0;
        add_node(exploration, draft->rules.count + i,
                 conditional ? effect->condition : draft->actions.at[effect->action].precondition,
                 conditional);
    }
}

static inline void satisfy(Exploration *exploration, int node)
{
    if (!--exploration->missing[node])
        vec_push(&exploration->ready, node);
}

static inline void reach(Exploration *exploration, Literal literal)
{
    if (bitset_has(exploration->reached, literal))
        return;
    bitset_add(exploration->reached, literal);
    FOR_EACH (node, exploration->waiting[literal])
        satisfy(exploration, node);
    meter_spend(exploration->draft->meter, exploration->waiting[literal].count);
}

static void fire(Exploration *exploration, int node)
{
    const Draft *draft = exploration->draft;
    if (node < draft->rules.count) {
        reach(exploration, literal_of(draft->rules.at[node].head, FALSE));
        return;
    }
    const Effect *effect = &draft->effects.at[node - draft->rules.count];
    FOR_EACH (literal, effect->literals)
        reach(exploration, literal);
    if (!effect->condition.count)
        for (int i = 1; i < draft->actions.at[effect->action].effect_count; i++)
            satisfy(exploration, node + i);
}

/* Adds to `reached` all that the rules, and perhaps the actions, make of it. */
static void explore(const Draft *draft, Word *reached, gboolean with_actions)
{
    g_auto(Arena) arena = {0};
    int node_count = draft->rules.count + (with_actions ? draft->effects.count : 0);
    Exploration exploration = {.draft = draft, .missing = arena_new(&arena, int, node_count)};
    exploration.reached = reached;
    for (int rule = 0; rule < draft->rules.count; rule++)
        add_node(&exploration, rule, draft->rules.at[rule].body, 0);
    if (with_actions)
        add_effect_nodes(&exploration);
    exploration.waiting = spans_by_key(&arena, 2 * draft->facts.count, span_of(&exploration.pairs));
    vec_clear(&exploration.pairs);
    while (exploration.ready.count && meter_spend(draft->meter, 4))
        fire(&exploration, vec_pop(&exploration.ready));
    vec_clear(&exploration.ready);
}

/* A derived fact is never false if it follows from literals that are never false. */
static void exclude_certain_derived(const Draft *draft, Word *possible)
{
    g_autofree Word *certain = bitset_new(2 * draft->facts.count);
    for (Literal literal = 0; literal < 2 * draft->facts.count; literal++)
        if (!bitset_has(possible, literal_opposite(literal)))
            bitset_add(certain, literal);
    explore(draft, certain, FALSE);
    for (int fact = draft->base_fact_count; fact < draft->facts.count; fact++)
        if (bitset_has(certain, literal_of(fact, FALSE)))
            bitset_remove(possible, literal_of(fact, TRUE));
}

static Word *possible_literals(const Draft *draft)
{
    Word *possible = bitset_new(2 * draft->facts.count);
    for (int fact = 0; fact < draft->facts.count; fact++)
        bitset_add(possible, literal_of(fact, fact >= draft->base_fact_count ||
                                                  !bitset_has(draft->init, fact)));
    if (draft->all_reachable) {
        for (int effect = 0; effect < draft->effects.count; effect++)
            FOR_EACH (literal, draft->effects.at[effect].literals)
                bitset_add(possible, literal);
        return possible;
    }
    explore(draft, possible, TRUE);
    if (draft->rules.count)
        exclude_certain_derived(draft, possible);
    return possible;
}

/* Substitution */

typedef struct {
    Draft *draft;
    Word *possible;
    Span *meanings; /* By fact: what to put for an internal one that is left with one rule. */
    IntVec literals;
} Substitution;

static gboolean mentions_settled(const Draft *draft, Span literals)
{
    FOR_EACH (literal, literals)
        if (bitset_has(draft->settled, literal_fact(literal)))
            return TRUE;
    return FALSE;
}

/* FALSE if the conjunction can never hold. */
static gboolean substitute(Substitution *substitution, Span *conjunction)
{
    Draft *draft = substitution->draft;
    if (!mentions_settled(draft, *conjunction))
        return TRUE;
    IntVec *literals = &substitution->literals;
    literals->count = 0;
    FOR_EACH (literal, *conjunction) {
        if (!bitset_has(substitution->possible, literal))
            return FALSE;
        if (bitset_has(draft->settled, literal_fact(literal)))
            int_vec_append(literals, substitution->meanings[literal_fact(literal)]);
        else
            vec_push(literals, literal);
    }
    if (!conjunction_tidy(literals))
        return FALSE;
    draft_overwrite(draft, conjunction, literals);
    return TRUE;
}

/* An internal fact that is left with one rule is just that rule's body; with none, it is false. */
static void settle_internal(Substitution *substitution, int fact, int first_rule, int *rule_count)
{
    if (*rule_count > first_rule + 1)
        return;
    bitset_add(substitution->draft->settled, fact);
    if (*rule_count > first_rule)
        substitution->meanings[fact] = substitution->draft->rules.at[first_rule].body;
    else
        bitset_remove(substitution->possible, literal_of(fact, FALSE));
    *rule_count = first_rule;
}

static void substitute_in_rules(Substitution *substitution)
{
    Draft *draft = substitution->draft;
    int kept = 0;
    for (int next = 0; next < draft->rules.count;) {
        int head = draft->rules.at[next].head, first = kept;
        gboolean settled = bitset_has(draft->settled, head);
        for (; next < draft->rules.count && draft->rules.at[next].head == head; next++)
            if (!settled && substitute(substitution, &draft->rules.at[next].body))
                draft->rules.at[kept++] = draft->rules.at[next];
        if (!settled && draft->facts.at[head].symbol < 0)
            settle_internal(substitution, head, first, &kept);
    }
    draft->rules.count = kept;
}

static void drop_settled(const Draft *draft, Span *literals)
{
    int kept = 0;
    FOR_EACH (literal, *literals)
        if (!bitset_has(draft->settled, literal_fact(literal)))
            ((int *)literals->at)[kept++] = literal;
    literals->count = kept;
}

static gboolean substitute_in_action(Substitution *substitution, Action *action)
{
    if (!substitute(substitution, &action->precondition))
        return FALSE;
    Draft *draft = substitution->draft;
    Effect *effects = draft->effects.at + action->first_effect;
    int kept = 0;
    for (int i = 0; i < action->effect_count; i++) {
        drop_settled(draft, &effects[i].literals);
        if (substitute(substitution, &effects[i].condition))
            effects[kept++] = effects[i];
    }
    /* Only an inlined body can add to the precondition of an action with just one effect. */
    gboolean untidy = action->effect_count > 1 || draft->facts.count > draft->base_fact_count;
    action->effect_count = kept;
    if (untidy)
        draft_tidy_effects(draft, action);
    return TRUE;
}

static void substitute_in_actions(Substitution *substitution)
{
    Draft *draft = substitution->draft;
    int actions = 0, effects = 0;
    for (int i = 0; i < draft->actions.count; i++) {
        Action action = draft->actions.at[i];
        if (!meter_spend(draft->meter, action.precondition.count + 8 * action.effect_count))
            break;
        if (substitute_in_action(substitution, &action))
            draft_move_action(draft, action, actions++, &effects);
    }
    draft->actions.count = actions;
    draft->effects.count = effects;
}

static void substitute_in_goal(Substitution *substitution)
{
    Draft *draft = substitution->draft;
    int kept = 0;
    for (int i = 0; i < draft->goals.count; i++) {
        GoalPart *part = &draft->goals.at[i];
        if (substitute(substitution, &part->literals))
            draft->goals.at[kept++] = *part;
        else
            draft_reject_goal(draft, part);
    }
    draft->goals.count = kept;
}

static void substitute_everywhere(Draft *draft, Word *possible)
{
    Substitution substitution = {.draft = draft};
    substitution.possible = possible;
    substitution.meanings = g_new0(Span, (gsize)draft->facts.count);
    substitute_in_rules(&substitution);
    substitute_in_actions(&substitution);
    substitute_in_goal(&substitution);
    g_free(substitution.meanings);
    vec_clear(&substitution.literals);
}

/* Whether there are new ones. */
static gboolean settle_constants(Draft *draft, const Word *possible)
{
    gboolean found = FALSE;
    for (int fact = 0; fact < draft->facts.count; fact++) {
        gboolean may_hold = bitset_has(possible, literal_of(fact, FALSE));
        if (bitset_has(draft->settled, fact) ||
            (may_hold && bitset_has(possible, literal_of(fact, TRUE))))
            continue;
        bitset_add(draft->settled, fact);
        if (may_hold && fact >= draft->base_fact_count && draft->facts.at[fact].symbol >= 0)
            vec_push(&draft->derived_constants, draft->facts.at[fact]);
        found = TRUE;
    }
    return found;
}

void draft_simplify(Draft *draft)
{
    draft->settled = bitset_new(draft->facts.count);
    for (gboolean again = TRUE; again;) {
        /* On plain actions, one exploration finds all that any would. */
        again = draft->rules.count || draft->effects.count > draft->actions.count;
        draft->all_reachable &= !again;
        g_autofree Word *possible = possible_literals(draft);
        if (meter_stopped(draft->meter) || !settle_constants(draft, possible))
            return;
        substitute_everywhere(draft, possible);
    }
}
