#include "validate/refute.h"

/* For the guesses, and again for the searches. */
static const gint64 WORK_ALLOWED = 1000 * (gint64)WORK_PER_MILLISECOND;

typedef VEC(Doubt) Doubts;

static void find_doubts(const Proof *proof, int step, Doubts *doubts)
{
    const Circuit *circuit = &proof->instance->circuit;
    Wire precondition = proof->instance->bodies[step]->precondition;
    gboolean is_and = precondition < 0 && !circuit->gates.at[~precondition].is_or;
    Span parts = is_and ? circuit->gates.at[~precondition].inputs : (Span){&precondition, 1};
    proof_load(proof, step);
    FOR_EACH (part, parts)
        if (circuit_evaluate(circuit, part) != YES)
            vec_push(doubts, (Doubt){step, part});
}

/* Puts each chosen step in turn as early as it can go, and then the rest. */
static void complete_order(const Instance *instance, Span chosen, IntVec *order)
{
    const Plan *plan = instance->plan;
    g_autofree int *turn = g_new(int, (gsize)plan_finish(plan) + 1);
    FOR_EACH (step, instance->order)
        turn[step] = chosen.count;
    for (int i = 0; i < chosen.count; i++)
        turn[chosen.at[i]] = i;
    for (int i = plan->order.count - 1; i >= 0; i--) {
        int step = plan->order.at[i];
        turn[step] = MIN(turn[step], turn[plan_finish(plan)]);
        FOR_EACH (before, plan->predecessors[step])
            turn[before] = MIN(turn[before], turn[step]);
    }
    g_auto(Arena) arena = {0};
    order->count = 0;
    FOR_EACH (step, instance->order)
        int_vec_append(order, (Span){(int[]){turn[step], step}, 2});
    const Span *turns = spans_by_key(&arena, chosen.count + 1, span_of(order));
    order->count = 0;
    for (int i = 0; i <= chosen.count; i++)
        int_vec_append(order, turns[i]);
    budget_spend(instance->budget, 4 * (gint64)order->count + plan->orderings.count);
}

/* The order with the least between the claim's threat and its step: only what must be there. */
static void order_against(const Instance *instance, const Claim *claim, IntVec *order)
{
    const Plan *plan = instance->plan;
    int threat = claim->threat;
    g_auto(IntVec) chosen = {0};
    if (threat) {
        FOR_EACH (step, plan->order)
            if (step != threat && precedes(plan, step, claim->step) &&
                !precedes(plan, threat, step))
                vec_push(&chosen, step);
        vec_push(&chosen, threat);
    }
    vec_push(&chosen, claim->step);
    complete_order(instance, span_of(&chosen), order);
}

/* Tries the order that threatens each doubted fact. For STRIPS, the first one fails. */
static gboolean guess_order(const Proof *proof, Doubt doubt, gint64 work_limit, IntVec *order)
{
    Instance *instance = proof->instance;
    Span read = instance->bodies[doubt.step]->cone.base;
    Span relevant = circuit_cone(&instance->circuit, (Span){&doubt.condition, 1}).base;
    for (int i = 0; i < read.count && !instance->budget->stopped; i++) {
        const Claim *claim = &proof->claims[doubt.step][i];
        if (claim->value != MAYBE || !span_contains(relevant, read.at[i]))
            continue;
        order_against(instance, claim, order);
        if (instance_execute(instance, span_of(order)) >= 0)
            return TRUE;
        if (instance->budget->work >= work_limit)
            break;
    }
    return FALSE;
}

static gboolean guess_orders(const Proof *proof, const Doubts *doubts, IntVec *order)
{
    const Budget *budget = proof->instance->budget;
    gint64 work_limit = budget->work + WORK_ALLOWED;
    for (int i = 0; i < doubts->count && budget->work < work_limit && !budget->stopped; i++)
        if (guess_order(proof, doubts->at[i], work_limit, order))
            return TRUE;
    return FALSE;
}

/* A doubt may use half of the work that is left, so that one hard doubt does not hide a failure. */
static HasseVerdict search_all(const Proof *proof, const Doubts *doubts, IntVec *order)
{
    const Budget *budget = proof->instance->budget;
    gint64 work_limit = budget->work + 2 * WORK_ALLOWED;
    int undecided = 0;
    for (int i = 0; i < doubts->count && !budget->stopped; i++) {
        Doubt doubt = doubts->at[i];
        if (undecided && budget->work >= work_limit)
            break;
        g_auto(IntVec) chosen = {0};
        HasseVerdict verdict =
            search_orders(proof, doubt, (budget->work + work_limit) / 2, &chosen);
        if (verdict == HASSE_INVALID) {
            vec_push(&chosen, doubt.step);
            complete_order(proof->instance, span_of(&chosen), order);
            return verdict;
        }
        if (verdict == HASSE_UNDECIDED && !undecided)
            undecided = doubt.step;
    }
    int_vec_assign(order, (Span){&undecided, 1});
    return undecided ? HASSE_UNDECIDED : HASSE_VALID;
}

HasseVerdict settle_doubts(const Proof *proof, IntVec *order)
{
    Doubts doubts = {0};
    FOR_EACH (step, proof->instance->order)
        find_doubts(proof, step, &doubts);
    HasseVerdict verdict =
        guess_orders(proof, &doubts, order) ? HASSE_INVALID : search_all(proof, &doubts, order);
    vec_clear(&doubts);
    return verdict;
}
