#include "validate/proof.h"

/* A set of small integers that hands them out again. */
typedef struct {
    IntVec items;
    Word *has;
} Agenda;

static void agenda_add(Agenda *agenda, int item)
{
    if (!bitset_has(agenda->has, item))
        vec_push(&agenda->items, item);
    bitset_add(agenda->has, item);
}

static int agenda_take(Agenda *agenda)
{
    int item = vec_pop(&agenda->items);
    bitset_remove(agenda->has, item);
    return item;
}

/* The steps that bear on one literal, in the plan's own order. */
typedef struct {
    IntVec givers;  /* Those that surely make it true. */
    IntVec threats; /* Those that may make it false. */
    /* For each threat, the nearest one on either side that is not ordered with it. Those between
     * need no test of their own, which makes a chain of threats cost as much as one. */
    IntVec earlier, later;
    IntVec knights; /* For each threat, the giver that last answered it, or 0. */
} History;

typedef struct {
    Proof *proof;
    const Plan *plan;
    const int *rank;
    Budget *budget;
    Agenda facts, steps; /* To look at again. */
    History history;
    Word *covered;
} Prover;

static void allocate(Proof *proof)
{
    const Instance *instance = proof->instance;
    int claims = 0, influences = 0;
    g_auto(IntVec) reads = {0};
    g_auto(IntVec) writes = {0};
    FOR_EACH (step, instance->order) {
        const StepBody *body = instance->bodies[step];
        FOR_EACH (fact, body->cone.base) {
            vec_push(&reads, fact);
            vec_push(&reads, claims++);
        }
        for (int i = 0; i < body->update_count; i++) {
            vec_push(&writes, body->updates[i].fact);
            vec_push(&writes, influences++);
        }
    }
    proof->readers = spans_by_key(&proof->arena, instance->circuit.base_count, span_of(&reads));
    proof->writers = spans_by_key(&proof->arena, instance->circuit.base_count, span_of(&writes));
    proof->all_claims = arena_new(&proof->arena, Claim, claims);
    proof->all_influences = arena_new(&proof->arena, Influence, influences);
    proof->claims = arena_new(&proof->arena, Claim *, instance->order.count + 1);
    proof->influences = arena_new(&proof->arena, Influence *, instance->order.count + 1);
}

/* An effect undoes nothing if it needs what it gives, contradicts itself, or loses to an add. */
static gboolean may_undo(Circuit *circuit, const Update *update, gboolean negated)
{
    guint8 *value = &circuit->values.at[update->fact], known = *value;
    *value = negated ? NO : YES;
    gboolean undoes = negated ? circuit_may_hold(circuit, update->adds, WIRE_FALSE)
                              : circuit_may_hold(circuit, update->deletes, update->adds);
    *value = known;
    return undoes;
}

static Influence find_influence(Circuit *circuit, int step, const Update *update)
{
    Truth adds = circuit_evaluate(circuit, update->adds);
    Truth deletes = circuit_evaluate(circuit, update->deletes);
    Influence influence = {step, update, {adds, MIN(deletes, truth_not(adds))}, {0}};
    for (int negated = FALSE; negated <= TRUE; negated++)
        influence.undoes[negated] =
            influence.makes[!negated] != NO && may_undo(circuit, update, negated);
    return influence;
}

/* Reads the step's influences off the circuit. A fact for which one changed goes on the agenda. */
static void update_influences(Prover *prover, int step)
{
    Instance *instance = prover->proof->instance;
    const StepBody *body = instance->bodies[step];
    for (int i = 0; i < body->update_count; i++) {
        Influence now = find_influence(&instance->circuit, step, &body->updates[i]);
        Influence *old = &prover->proof->influences[step][i];
        if (memcmp(now.makes, old->makes, sizeof now.makes) != 0 ||
            memcmp(now.undoes, old->undoes, sizeof now.undoes) != 0)
            agenda_add(&prover->facts, now.update->fact);
        *old = now;
    }
}

static void make_claims(Prover *prover)
{
    Proof *proof = prover->proof;
    Instance *instance = proof->instance;
    Claim *claim = proof->all_claims;
    Influence *influences = proof->all_influences;
    instance_reset(instance);
    FOR_EACH (step, instance->order) {
        const StepBody *body = instance->bodies[step];
        proof->claims[step] = claim;
        proof->influences[step] = influences;
        influences += body->update_count;
        FOR_EACH (fact, body->cone.base) {
            guint8 seen = instance->circuit.values.at[fact];
            *claim++ = (Claim){.step = step, .seen = seen, .value = seen};
        }
        circuit_derive(&instance->circuit, &body->cone);
        update_influences(prover, step);
        instance_apply(instance, step);
    }
}

static void link_threats(const Plan *plan, History *history)
{
    const int *threats = history->threats.at;
    int count = history->threats.count;
    vec_reserve(&history->earlier, count);
    vec_reserve(&history->later, count);
    vec_reserve(&history->knights, count);
    for (int i = 0; i < count; i++) {
        int other = i - 1;
        while (other >= 0 && precedes(plan, threats[other], threats[i]))
            other = history->earlier.at[other];
        history->earlier.at[i] = other;
        history->knights.at[i] = 0;
    }
    for (int i = count - 1; i >= 0; i--) {
        int other = i + 1;
        while (other < count && precedes(plan, threats[i], threats[other]))
            other = history->later.at[other];
        history->later.at[i] = other;
    }
}

static void write_history(Prover *prover, int fact, gboolean negated)
{
    History *history = &prover->history;
    history->givers.count = history->threats.count = 0;
    FOR_EACH (index, prover->proof->writers[fact]) {
        const Influence *influence = &prover->proof->all_influences[index];
        if (influence->makes[negated] == YES)
            vec_push(&history->givers, influence->step);
        if (influence->undoes[negated])
            vec_push(&history->threats, influence->step);
    }
    link_threats(prover->plan, history);
}

/* How many givers and threats of the history come before a step in the plan's own order. */
typedef struct {
    int givers, threats;
} Past;

/* A threat that the plan's own order puts after `step`, but the plan does not; or -1. */
static int find_later_threat(Prover *prover, int step, Past past)
{
    const History *history = &prover->history;
    for (int i = past.threats; i < history->threats.count; i = history->later.at[i]) {
        int threat = history->threats.at[i];
        prover->budget->work++;
        if (threat != step && !precedes(prover->plan, step, threat))
            return threat;
    }
    return -1;
}

/* An earlier threat with no white knight, or -1. Givers cover their ancestors, latest first. */
static int find_earlier_threat(Prover *prover, int step, Past past)
{
    const History *history = &prover->history;
    const Plan *plan = prover->plan;
    bitset_clear(prover->covered, plan->words);
    for (int i = past.threats - 1; i >= 0; i = history->earlier.at[i]) {
        int threat = history->threats.at[i], *knight = &history->knights.at[i];
        prover->budget->work++;
        if (*knight && precedes(plan, *knight, step))
            continue;
        while (!bitset_has(prover->covered, threat)) {
            if (!past.givers)
                return threat;
            int giver = history->givers.at[--past.givers];
            if (bitset_has(prover->covered, giver) || !precedes(plan, giver, step))
                continue;
            bitset_unite(prover->covered, bitset_row(plan->ancestors, plan->words, giver),
                         plan->words);
            prover->budget->work += plan->words / 4;
            *knight = bitset_has(prover->covered, threat) ? giver : 0;
        }
    }
    return -1;
}

/* Why the literal of the history may be false before `step`, as in Claim; or -1. */
static int find_threat(Prover *prover, int step, Past past, gboolean initially)
{
    int threat = find_later_threat(prover, step, past);
    if (threat >= 0)
        return threat;
    if (past.threats)
        return find_earlier_threat(prover, step, past);
    for (int i = 0; i < past.givers && !initially; i++)
        initially = precedes(prover->plan, prover->history.givers.at[i], step);
    return initially ? -1 : 0;
}

static int count_before(const Prover *prover, const IntVec *steps, int count, int step)
{
    while (count < steps->count && prover->rank[steps->at[count]] < prover->rank[step])
        count++;
    return count;
}

static void test_claims(Prover *prover, int fact, Truth value)
{
    Proof *proof = prover->proof;
    gboolean written = FALSE, initially = proof->instance->initial[fact] == value;
    Past past = {0};
    FOR_EACH (index, proof->readers[fact]) {
        Claim *claim = &proof->all_claims[index];
        if (claim->value != value || !budget_spend(prover->budget, 4))
            continue;
        if (!written)
            write_history(prover, fact, value == NO);
        written = TRUE;
        past.givers = count_before(prover, &prover->history.givers, past.givers, claim->step);
        past.threats = count_before(prover, &prover->history.threats, past.threats, claim->step);
        claim->threat = find_threat(prover, claim->step, past, initially);
        if (claim->threat >= 0) {
            claim->value = MAYBE;
            agenda_add(&prover->steps, claim->step);
        }
    }
}

static void spread_doubts(Prover *prover)
{
    while (prover->facts.items.count && !prover->budget->stopped) {
        while (prover->facts.items.count) {
            int fact = agenda_take(&prover->facts);
            test_claims(prover, fact, YES);
            test_claims(prover, fact, NO);
        }
        while (prover->steps.items.count) {
            int step = agenda_take(&prover->steps);
            proof_load(prover->proof, step);
            update_influences(prover, step);
        }
    }
}

void proof_init(Proof *proof, Instance *instance)
{
    *proof = (Proof){.instance = instance};
    const Plan *plan = instance->plan;
    Arena *arena = &proof->arena;
    Prover prover = {.proof = proof,
                     .plan = plan,
                     .rank = instance->rank,
                     .budget = instance->budget,
                     .facts.has =
                         arena_new(arena, Word, bitset_words(instance->circuit.base_count)),
                     .steps.has = arena_new(arena, Word, plan->words),
                     .covered = arena_new(arena, Word, plan->words)};
    allocate(proof);
    make_claims(&prover);
    spread_doubts(&prover);
    vec_clear(&prover.facts.items);
    vec_clear(&prover.steps.items);
    vec_clear(&prover.history.givers);
    vec_clear(&prover.history.threats);
    vec_clear(&prover.history.earlier);
    vec_clear(&prover.history.later);
    vec_clear(&prover.history.knights);
}

void proof_clear(Proof *proof)
{
    arena_clear(&proof->arena);
}

void proof_load(const Proof *proof, int step)
{
    Circuit *circuit = &proof->instance->circuit;
    const Cone *cone = &proof->instance->bodies[step]->cone;
    for (int i = 0; i < cone->base.count; i++)
        circuit->values.at[cone->base.at[i]] = proof->claims[step][i].value;
    budget_spend(proof->instance->budget, cone->base.count);
    circuit_derive(circuit, cone);
}
