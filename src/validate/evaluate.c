/* Evaluates the circuit. */
#include "validate/circuit.h"

enum { MAX_CASES = 256 };

static inline Truth evaluate_literal(const Circuit *circuit, Wire literal)
{
    Truth value = circuit->values.at[literal / 2];
    return literal & 1 ? truth_not(value) : value;
}

Truth circuit_evaluate(const Circuit *circuit, Wire wire)
{
    if (wire >= 0)
        return evaluate_literal(circuit, wire);
    const Gate *gate = &circuit->gates.at[~wire];
    Truth decisive = gate->is_or ? YES : NO, result = truth_not(decisive);
    circuit->relations.budget->work += gate->inputs.count;
    FOR_EACH (input, gate->inputs) {
        Truth value =
            input >= 0 ? evaluate_literal(circuit, input) : circuit_evaluate(circuit, input);
        if (value == decisive)
            return value;
        result = value == MAYBE ? MAYBE : result;
    }
    return result;
}

/* Raises the value of a derived fact, and of those met so far that use it, until they settle. */
static void raise_value(Circuit *circuit, int first)
{
    vec_push(&circuit->stack, first);
    while (circuit->stack.count) {
        int fact = vec_pop(&circuit->stack);
        const Derivation *rule = circuit_rule(circuit, fact);
        Truth old = circuit->values.at[fact];
        Truth value = old == YES ? YES : circuit_evaluate(circuit, rule->body);
        if (value <= old)
            continue;
        circuit->values.at[fact] = value;
        FOR_EACH (user, rule->users)
            if (circuit->marks.at[user] == circuit->mark)
                vec_push(&circuit->stack, user);
    }
}

/* The least fixpoint on NO < MAYBE < YES is at once what is surely and what is possibly derived. */
void circuit_derive(Circuit *circuit, const Cone *cone)
{
    circuit->mark++;
    FOR_EACH (fact, cone->derived)
        circuit->values.at[fact] = NO;
    FOR_EACH (fact, cone->derived) {
        circuit->marks.at[fact] = circuit->mark;
        if (budget_spend(circuit->relations.budget, 4))
            raise_value(circuit, fact);
    }
}

gboolean circuit_holds(Circuit *circuit, Wire wire, const Cone *cone)
{
    circuit_derive(circuit, cone);
    return circuit_evaluate(circuit, wire) == YES;
}

/* An unknown fact on which a wire of unknown value depends. */
static int find_unknown(const Circuit *circuit, Wire wire)
{
    while (wire < 0) {
        const Wire *input = circuit->gates.at[~wire].inputs.at;
        while (circuit_evaluate(circuit, *input) != MAYBE)
            input++;
        wire = *input;
    }
    return wire / 2;
}

static gboolean split_cases(Circuit *circuit, Wire wanted, Wire unwanted, int *cases_left)
{
    Truth first = circuit_evaluate(circuit, wanted), second = circuit_evaluate(circuit, unwanted);
    if (first == NO || second == YES)
        return FALSE;
    if ((first == YES && second == NO) || --*cases_left <= 0)
        return TRUE;
    int fact = find_unknown(circuit, first == MAYBE ? wanted : unwanted);
    gboolean found = FALSE;
    for (int value = NO; value <= YES && !found; value += YES) {
        circuit->values.at[fact] = (guint8)value;
        found = split_cases(circuit, wanted, unwanted, cases_left);
    }
    circuit->values.at[fact] = MAYBE;
    return found;
}

gboolean circuit_may_hold(Circuit *circuit, Wire wanted, Wire unwanted)
{
    return wanted != unwanted && split_cases(circuit, wanted, unwanted, &(int){MAX_CASES});
}
