#include "engine/csp/network.h"

static const Word POSITIVE = G_GUINT64_CONSTANT(0x5555555555555555);

/* All domains. Removing an action swaps it to the end of its list, so a count restores the list. */
typedef struct {
    int *action_counts;
    Word *literals; /* For each time, those that may hold. */
} Domains;

struct Network {
    const Task *task;
    const Mutexes *mutexes;
    Budget *budget;
    int horizon, words;
    Arena arena;
    int **actions;  /* By time. */
    Domains *saved; /* Entry t + 1 is the domains once time t is fixed; entry 0 the first ones. */
    Domains *now;
    gboolean *dirty; /* By time: its step must be revised. */
    Word *all, *derived, *given, *kept;
    IntVec changes, common_needs, common_effects;
};

static Word opposites(Word literals)
{
    return (literals & POSITIVE) << 1 | (literals >> 1 & POSITIVE);
}

static Word *possible_at(const Network *network, int time)
{
    return bitset_row(network->now->literals, network->words, time);
}

static gboolean has_all(const Word *set, Span literals)
{
    FOR_EACH (literal, literals)
        if (!bitset_has(set, literal))
            return FALSE;
    return TRUE;
}

/* The facts of one time */

static void mark_dirty(Network *network, int time)
{
    network->dirty[time] = TRUE;
    if (time > 0)
        network->dirty[time - 1] = TRUE;
}

/* Leaves only the literals of `kept`. Losing one forces its opposite, which ends its mutexes. */
static gboolean narrow(Network *network, int time)
{
    Word *possible = possible_at(network, time), *kept = network->kept;
    for (int i = 0; i < network->words; i++) {
        Word lost = possible[i] & ~kept[i];
        if (!lost)
            continue;
        possible[i] &= kept[i];
        if (opposites(lost) & ~possible[i])
            return FALSE;
        for (Word forced = opposites(lost); forced; forced &= forced - 1) {
            Literal literal = i * WORD_BITS + __builtin_ctzll(forced);
            bitset_subtract(kept, mutexes_row(network->mutexes, literal), network->words);
            network->budget->work += 2 + network->words / 8;
        }
        mark_dirty(network, time);
        i = -1;
    }
    return TRUE;
}

/* The action of one time */

static gboolean may_give(const Network *network, const Action *action, const Word *before,
                         Literal literal)
{
    const Effect *effects = &network->task->effects[action->first_effect];
    for (int i = 0; i < action->effect_count; i++)
        if (span_contains(effects[i].literals, literal) && has_all(before, effects[i].condition))
            return TRUE;
    return FALSE;
}

/* A delete may lose to a conditional add. */
static gboolean is_sure(const Action *action, Literal effect)
{
    return action->effect_count == 1 || !literal_negated(effect);
}

static gboolean is_supported(const Network *network, int index, const Word *before,
                             const Word *after)
{
    const Action *action = &network->task->actions[index];
    if (!has_all(before, action->precondition))
        return FALSE;
    FOR_EACH (effect, network->task->effects[action->first_effect].literals)
        if (!bitset_has(after, effect) && is_sure(action, effect))
            return FALSE;
    FOR_EACH (change, network->changes)
        if (!may_give(network, action, before, change))
            return FALSE;
    FOR_EACH (need, action->precondition)
        if (!bitset_has(after, need) && !bitset_has(network->derived, need) &&
            !may_give(network, action, before, literal_opposite(need)))
            return FALSE;
    return TRUE;
}

/* The literals that the step must make true. */
static void list_changes(Network *network, const Word *before, const Word *after)
{
    network->changes.count = 0;
    for (int i = 0; i < network->words; i++) {
        Word changes = ~before[i] & ~opposites(after[i]) & network->all[i] & ~network->derived[i];
        for (; changes; changes &= changes - 1)
            vec_push(&network->changes, i * WORD_BITS + __builtin_ctzll(changes));
    }
}

static void keep_common(IntVec *common, Span literals, gboolean is_first)
{
    if (is_first)
        int_vec_assign(common, literals);
    for (int i = common->count - 1; i >= 0; i--)
        if (!span_contains(literals, common->at[i]))
            common->at[i] = common->at[--common->count];
}

static void note_support(Network *network, int index, const Word *before, gboolean is_first)
{
    const Action *action = &network->task->actions[index];
    const Effect *effects = &network->task->effects[action->first_effect];
    for (int i = 0; i < action->effect_count; i++)
        if (has_all(before, effects[i].condition))
            FOR_EACH (literal, effects[i].literals)
                bitset_add(network->given, literal);
    keep_common(&network->common_needs, action->precondition, is_first);
    keep_common(&network->common_effects, effects->literals, is_first);
    for (int i = network->common_effects.count - 1; i >= 0; i--)
        if (!is_sure(action, network->common_effects.at[i]))
            network->common_effects.at[i] =
                network->common_effects.at[--network->common_effects.count];
    network->budget->work += action->effect_count;
}

static gboolean filter_actions(Network *network, int time)
{
    const Word *before = possible_at(network, time), *after = possible_at(network, time + 1);
    int *actions = network->actions[time], count = network->now->action_counts[time];
    if (!budget_spend(network->budget, 4 * (gint64)count + network->words))
        return FALSE;
    list_changes(network, before, after);
    bitset_clear(network->given, network->words);
    for (int i = 0; i < count;) {
        int action = actions[i];
        if (is_supported(network, action, before, after)) {
            note_support(network, action, before, i++ == 0);
        } else {
            actions[i] = actions[--count];
            actions[count] = action;
        }
    }
    network->now->action_counts[time] = count;
    return count > 0;
}

/* A literal on one side of the step needs the same on the other, or an effect between them. */
static gboolean filter_facts(Network *network, int time, gboolean is_after)
{
    const Word *other_side = possible_at(network, is_after ? time : time + 1);
    for (int i = 0; i < network->words; i++)
        network->kept[i] = other_side[i] | network->derived[i] |
                           (is_after ? network->given[i] : opposites(network->given[i]));
    const IntVec *common = is_after ? &network->common_effects : &network->common_needs;
    FOR_EACH (literal, *common)
        bitset_remove(network->kept, literal_opposite(literal));
    return narrow(network, is_after ? time + 1 : time);
}

static gboolean revise(Network *network, int time)
{
    network->dirty[time] = FALSE;
    return filter_actions(network, time) && filter_facts(network, time, TRUE) &&
           filter_facts(network, time, FALSE);
}

/* Sweeps to and fro, so that news crosses the whole horizon in one pass. */
static gboolean propagate(Network *network, int first)
{
    for (gboolean forward = TRUE, quiet = FALSE; !quiet; forward = !forward) {
        quiet = TRUE;
        for (int i = first; i < network->horizon; i++) {
            int time = forward ? i : network->horizon - 1 - (i - first);
            quiet = quiet && !network->dirty[time];
            if (network->dirty[time] && !revise(network, time))
                return FALSE;
        }
    }
    return TRUE;
}

/* Searching */

Span network_domain(const Network *network, int time)
{
    return (Span){network->actions[time], network->saved[time + 1].action_counts[time]};
}

gint64 network_size(const Network *network, int time)
{
    gint64 size = 0;
    for (; time < network->horizon; time++)
        size += network->now->action_counts[time];
    return size;
}

static void keep_state(Network *network, const Word *state)
{
    bitset_clear(network->kept, network->words);
    for (int fact = 0; fact < network->task->fact_count; fact++)
        bitset_add(network->kept, literal_of(fact, !bitset_has(state, fact)));
    network->budget->work += network->task->fact_count / 4;
}

static void branch(Network *network, int time)
{
    const Domains *from = &network->saved[time];
    Domains *to = network->now = &network->saved[time + 1];
    int times = network->horizon + 1;
    if (!to->literals)
        *to = (Domains){arena_new(&network->arena, int, times),
                        arena_new(&network->arena, Word, times * network->words)};
    memcpy(to->action_counts, from->action_counts, sizeof(int) * (gsize)times);
    bitset_copy(to->literals, from->literals, times * network->words);
    for (int i = 0; i < times; i++)
        network->dirty[i] = time == 0;
    network->budget->work += times * (1 + network->words / 8);
}

static gboolean require_goal(Network *network)
{
    bitset_copy(network->kept, network->all, network->words);
    FOR_EACH (goal, network->task->goal)
        bitset_remove(network->kept, literal_opposite(goal));
    return narrow(network, network->horizon);
}

gboolean network_fix(Network *network, int time, const Word *state)
{
    branch(network, time);
    keep_state(network, state);
    if (!bitset_within(network->kept, possible_at(network, time), network->words))
        return FALSE;
    bitset_copy(possible_at(network, time), network->kept, network->words);
    network->dirty[time] = TRUE;
    return (time > 0 || require_goal(network)) && propagate(network, time);
}

/* Life cycle */

static void fill_domains(Network *network, const PlanningGraph *graph)
{
    Domains *first = &network->saved[0];
    g_auto(IntVec) actions = {0};
    first->action_counts = arena_new(&network->arena, int, network->horizon + 1);
    first->literals = arena_new(&network->arena, Word, (network->horizon + 1) * network->words);
    for (int time = 0; time <= network->horizon; time++)
        bitset_copy(bitset_row(first->literals, network->words, time), network->all,
                    network->words);
    int count = network->task->action_count;
    for (int time = 0; time < network->horizon && budget_spend(network->budget, count); time++) {
        for (int action = 0; action < count; action++)
            if (planning_graph_action_level(graph, action) == time)
                vec_push(&actions, action);
        network->actions[time] =
            arena_copy(&network->arena, actions.at, sizeof(int) * (gsize)actions.count);
        first->action_counts[time] = actions.count;
    }
}

Network *network_new(const Task *task, const Mutexes *mutexes, const PlanningGraph *graph,
                     int horizon, Budget *budget)
{
    Network *network = g_new(Network, 1);
    *network =
        (Network){task, mutexes, budget, horizon, .words = bitset_words(2 * task->fact_count)};
    network->actions = arena_new(&network->arena, int *, horizon + 1);
    network->saved = arena_new(&network->arena, Domains, horizon + 2);
    network->dirty = arena_new(&network->arena, gboolean, horizon + 1);
    Word **sets[] = {&network->all, &network->derived, &network->given, &network->kept};
    for (gsize i = 0; i < G_N_ELEMENTS(sets); i++)
        *sets[i] = arena_new(&network->arena, Word, network->words);
    for (Literal literal = 0; literal < 2 * task->fact_count; literal++) {
        bitset_add(network->all, literal);
        if (task_is_derived(task, literal_fact(literal)))
            bitset_add(network->derived, literal);
    }
    fill_domains(network, graph);
    return network;
}

void network_free(Network *network)
{
    if (!network)
        return;
    arena_clear(&network->arena);
    vec_clear(&network->changes);
    vec_clear(&network->common_needs);
    vec_clear(&network->common_effects);
    g_free(network);
}
