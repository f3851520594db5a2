/* Finds causal links for a plan that came without any, so that it too can be explained.
 *
 * The proof knows which facts hold before a step in every order. Those that a precondition rests on
 * are linked to their earliest safe giver. A link in turn rests on the condition of the effect that
 * gives it, and on the conditions that keep other effects from undoing it.
 */
#include "validate/proof.h"

/* A wire that must have a value before a step. */
typedef struct {
    int step;
    Wire wire;
    Truth value;
    LinkPurpose purpose;
} Need;

typedef struct {
    Plan *plan;
    const Proof *proof;
    Circuit *circuit;
    VEC(Need) needs;
    AtomTable seen; /* Pairs of a step and a wire. */
} Linker;

static void add_need(Linker *linker, Need need)
{
    if (need.wire == WIRE_FALSE || need.wire == WIRE_TRUE)
        return;
    /* A literal is always wanted true, so that each has one name. */
    if (need.wire > 0 && need.value == NO)
        need = (Need){need.step, need.wire ^ 1, YES, need.purpose};
    if (atom_table_add(&linker->seen, need.step, (Span){&need.wire, 1}) == linker->needs.count)
        vec_push(&linker->needs, need);
}

/* The first step to give the literal surely, between the last threat and the need; NULL for Start.
 */
static const Influence *find_giver(const Linker *linker, Need need)
{
    const Instance *instance = linker->proof->instance;
    int fact = need.wire / 2, negated = need.wire & 1, threat = 0;
    const Influence *giver = NULL;
    FOR_EACH (index, linker->proof->writers[fact]) {
        const Influence *influence = &linker->proof->all_influences[index];
        int step = influence->step;
        if (instance->rank[step] >= instance->rank[need.step])
            break;
        if (influence->undoes[negated]) {
            threat = step;
            giver = NULL;
        } else if (!giver && influence->makes[negated] == YES &&
                   precedes(linker->plan, step, need.step) &&
                   (!threat || precedes(linker->plan, threat, step))) {
            giver = influence;
        }
    }
    return threat || instance->initial[fact] == (negated ? YES : NO) ? giver : NULL;
}

/* Each effect that could undo the link while it is needed must be kept from firing. */
static void confront(Linker *linker, const PlanLink *link, int fact)
{
    const Plan *plan = linker->plan;
    FOR_EACH (index, linker->proof->writers[fact]) {
        const Influence *influence = &linker->proof->all_influences[index];
        int step = influence->step;
        Wire harm = link->negated ? influence->update->adds : influence->update->deletes;
        gboolean restores = !link->negated && influence->makes[0] == YES;
        if (step != link->to && !restores && !hasse_plan_precedes(plan, step, link->from) &&
            !precedes(plan, link->to, step))
            add_need(linker, (Need){step, harm, NO, LINK_CONFRONTATION});
    }
}

static void link_literal(Linker *linker, Need need)
{
    int fact = need.wire / 2;
    const Influence *giver = find_giver(linker, need);
    PlanLink link = {giver ? giver->step : 0, need.step, circuit_atom(linker->circuit, fact),
                     need.wire & 1, need.purpose};
    plan_add_link(linker->plan, link);
    if (giver) {
        Wire cause = link.negated ? giver->update->deletes : giver->update->adds;
        add_need(linker, (Need){giver->step, cause, YES, LINK_CONDITION});
    }
    confront(linker, &link, fact);
    budget_spend(linker->proof->instance->budget, 20 + 2 * linker->proof->writers[fact].count);
}

/* Forgets one base fact after another, and needs those without which the derived literal is lost.
 */
static void support_derived(Linker *linker, Need need)
{
    Circuit *circuit = linker->circuit;
    Cone cone = circuit_cone(circuit, (Span){&need.wire, 1});
    FOR_EACH (fact, cone.base) {
        guint8 known = circuit->values.at[fact];
        if (known == MAYBE || linker->proof->instance->budget->stopped)
            continue;
        circuit->values.at[fact] = MAYBE;
        if (circuit_holds(circuit, need.wire, &cone))
            continue;
        circuit->values.at[fact] = known;
        add_need(linker, (Need){need.step, literal_wire(fact, FALSE), known, need.purpose});
    }
}

static void support_gate(Linker *linker, Need need)
{
    const Gate *gate = &linker->circuit->gates.at[~need.wire];
    gboolean one_is_enough = gate->is_or == (need.value == YES);
    FOR_EACH (input, gate->inputs) {
        if (circuit_evaluate(linker->circuit, input) != need.value)
            continue;
        add_need(linker, (Need){need.step, input, need.value, need.purpose});
        if (one_is_enough)
            return;
    }
}

static gboolean is_derived(const Linker *linker, Wire wire)
{
    return wire / 2 >= linker->circuit->base_count;
}

/* What is not known in every order, as in a plan that only a search could prove, gets no link. */
static void meet_needs(Linker *linker)
{
    int loaded = 0;
    for (int i = 0; i < linker->needs.count && !linker->proof->instance->budget->stopped; i++) {
        Need need = linker->needs.at[i];
        if (need.step != loaded)
            proof_load(linker->proof, loaded = need.step);
        if (need.wire < 0) {
            support_gate(linker, need);
        } else if (circuit_evaluate(linker->circuit, need.wire) != YES) {
            continue;
        } else if (is_derived(linker, need.wire)) {
            support_derived(linker, need);
            loaded = 0;
        } else {
            link_literal(linker, need);
        }
    }
}

static void add_links(Plan *plan, Instance *instance)
{
    g_auto(Proof) proof;
    proof_init(&proof, instance);
    Linker linker = {.plan = plan, .proof = &proof, .circuit = &instance->circuit};
    FOR_EACH (step, instance->order)
        add_need(&linker,
                 (Need){step, instance->bodies[step]->precondition, YES, LINK_PRECONDITION});
    meet_needs(&linker);
    vec_clear(&linker.needs);
    atom_table_clear(&linker.seen);
}

void hasse_plan_find_links(Plan *plan, HasseLimits *limits)
{
    if (plan->links.count || plan->order.count < plan->steps.count)
        return;
    Budget budget = budget_start(limits);
    budget_enter(&budget, "finding causal links");
    g_auto(Instance) instance;
    if (instance_init(&instance, plan, &budget) && instance_execute(&instance, instance.order) < 0)
        add_links(plan, &instance);
    if (budget.stopped)
        plan->links.count = 0;
}
