/* Builds the circuit: instantiates formulas and rules, and folds constants. */
#include "validate/circuit.h"

static void add_fact_slots(Circuit *circuit)
{
    while (circuit->values.count < circuit->relations.facts.atoms.count) {
        vec_push(&circuit->values, NO);
        vec_push(&circuit->marks, 0);
    }
}

void circuit_start(Circuit *circuit)
{
    circuit->base_count = circuit->relations.facts.atoms.count;
    add_fact_slots(circuit);
}

void circuit_clear(Circuit *circuit)
{
    for (int i = 0; i < circuit->rules.count; i++)
        vec_clear(&circuit->rules.at[i].users);
    vec_clear(&circuit->rules);
    vec_clear(&circuit->gates);
    vec_clear(&circuit->values);
    vec_clear(&circuit->marks);
    vec_clear(&circuit->stack);
    arena_clear(&circuit->arena);
    relations_clear(&circuit->relations);
}

/* A gate whose inputs are gathering on the circuit's stack. */
typedef struct {
    Circuit *circuit;
    gboolean is_or;
    int base;
    gboolean decided; /* An input is the constant that settles it. */
} OpenGate;

static OpenGate open_gate(Circuit *circuit, gboolean is_or)
{
    return (OpenGate){circuit, is_or, circuit->stack.count, FALSE};
}

static Wire constant(gboolean value)
{
    return value ? WIRE_TRUE : WIRE_FALSE;
}

/* FALSE once more inputs make no difference. */
static gboolean add_input(OpenGate *gate, Wire input)
{
    Circuit *circuit = gate->circuit;
    if (input == constant(gate->is_or))
        gate->decided = TRUE;
    else if (input < 0 && circuit->gates.at[~input].is_or == gate->is_or)
        int_vec_append(&circuit->stack, circuit->gates.at[~input].inputs);
    else if (input != constant(!gate->is_or))
        vec_push(&circuit->stack, input);
    return !gate->decided;
}

/* Three-valued logic cannot see that `p or not p` holds, so that is settled here. */
static gboolean has_opposites(Span sorted)
{
    for (int i = 1; i < sorted.count; i++)
        if (sorted.at[i - 1] >= 0 && sorted.at[i - 1] == (sorted.at[i] ^ 1))
            return TRUE;
    return FALSE;
}

static Wire close_gate(const OpenGate *gate)
{
    Circuit *circuit = gate->circuit;
    int count = circuit->stack.count - gate->base;
    circuit->stack.count = gate->base;
    if (gate->decided || !count)
        return constant(gate->is_or == gate->decided);
    IntVec inputs = {circuit->stack.at + gate->base, count, count};
    int_vec_sort_unique(&inputs);
    if (inputs.count == 1)
        return inputs.at[0];
    if (has_opposites(span_of(&inputs)))
        return constant(gate->is_or);
    vec_push(&circuit->gates, (Gate){gate->is_or, span_copy(&circuit->arena, span_of(&inputs))});
    return ~(circuit->gates.count - 1);
}

Wire circuit_add_or(Circuit *circuit, Span inputs)
{
    OpenGate gate = open_gate(circuit, TRUE);
    FOR_EACH (input, inputs)
        add_input(&gate, input);
    return close_gate(&gate);
}

static Wire add_literal(Circuit *circuit, const int *binding, const Formula *literal)
{
    Relations *relations = &circuit->relations;
    int symbol = literal->atom.symbol;
    const Predicate *predicate = &relations->model->predicates.at[symbol];
    Span objects = relations_bind(relations, literal->atom, binding);
    budget_spend(relations->budget, 10);
    int fact = predicate->derived   ? atom_table_add(&relations->facts, symbol, objects)
               : predicate->changes ? atom_table_find(&relations->facts, symbol, objects)
                                    : -1;
    if (fact >= 0)
        return literal_wire(fact, literal->negated);
    return constant(model_holds_initially(relations->model, (Atom){symbol, objects.at}) !=
                    literal->negated);
}

static gboolean is_base_literal(const Circuit *circuit, const Formula *formula)
{
    return formula->kind == FORMULA_LITERAL &&
           !circuit->relations.model->predicates.at[formula->atom.symbol].derived;
}

/* Base literals go first: they are cheap, and may settle the gate. */
static Wire add_junction(Circuit *circuit, const Scope *scope, int *binding, const Formula *formula)
{
    OpenGate gate = open_gate(circuit, formula->kind == FORMULA_OR);
    for (int cheap = TRUE; cheap >= FALSE; cheap--)
        for (int i = 0; i < formula->part_count && !gate.decided; i++)
            if (is_base_literal(circuit, &formula->parts[i]) == cheap)
                add_input(&gate, circuit_add_formula(circuit, scope, binding, &formula->parts[i]));
    return close_gate(&gate);
}

typedef struct {
    Join join;
    OpenGate gate;
} Expansion;

static gboolean add_instance(gpointer data)
{
    Expansion *expansion = data;
    const Join *join = &expansion->join;
    return add_input(&expansion->gate, circuit_add_formula(expansion->gate.circuit, join->scope,
                                                           join->binding, join->body));
}

static Wire add_quantifier(Circuit *circuit, const Scope *scope, int *binding,
                           const Formula *formula)
{
    gboolean universal = formula->kind == FORMULA_FORALL;
    Expansion expansion = {
        {scope, binding, formula->variables, formula->parts, universal, add_instance, &expansion},
        open_gate(circuit, !universal)};
    relations_join(&circuit->relations, &expansion.join);
    return close_gate(&expansion.gate);
}

Wire circuit_add_formula(Circuit *circuit, const Scope *scope, int *binding, const Formula *formula)
{
    if (formula->kind == FORMULA_LITERAL)
        return add_literal(circuit, binding, formula);
    if (formula->kind == FORMULA_AND || formula->kind == FORMULA_OR)
        return add_junction(circuit, scope, binding, formula);
    return add_quantifier(circuit, scope, binding, formula);
}

static Wire add_axiom(Circuit *circuit, const Axiom *axiom, Atom atom)
{
    const Scope *scope = &axiom->scope;
    g_autofree int *binding = g_new(int, (gsize)scope->count + 1);
    for (int i = 0; i < scope->parameter_count; i++) {
        binding[i] = atom.terms[i];
        if (!bitset_has(circuit->relations.model->types.at[scope->variables[i].type].members,
                        binding[i]))
            return WIRE_FALSE;
    }
    return circuit_add_formula(circuit, scope, binding, &axiom->body);
}

static void collect_facts(const Circuit *circuit, Wire wire, IntVec *facts)
{
    if (wire > WIRE_TRUE)
        vec_push(facts, wire / 2);
    else if (wire < 0)
        FOR_EACH (input, circuit->gates.at[~wire].inputs)
            collect_facts(circuit, input, facts);
}

static Derivation make_rule(Circuit *circuit, Atom atom)
{
    const Model *model = circuit->relations.model;
    OpenGate gate = open_gate(circuit, TRUE);
    FOR_EACH (axiom, model->predicates.at[atom.symbol].axioms)
        if (!add_input(&gate, add_axiom(circuit, &model->axioms.at[axiom], atom)))
            break;
    Derivation rule = {.body = close_gate(&gate),
                       .stratum = model->predicates.at[atom.symbol].stratum};
    g_auto(IntVec) mentions = {0};
    collect_facts(circuit, rule.body, &mentions);
    int_vec_sort_unique(&mentions);
    rule.mentions = span_copy(&circuit->arena, span_of(&mentions));
    return rule;
}

/* A rule may bring new derived facts, which get theirs in turn. */
static void add_missing_rules(Circuit *circuit)
{
    int first = circuit->base_count + circuit->rules.count, fact = first;
    for (; fact < circuit->relations.facts.atoms.count; fact++) {
        Derivation rule = budget_spend(circuit->relations.budget, 40)
                              ? make_rule(circuit, circuit_atom(circuit, fact))
                              : (Derivation){0};
        vec_push(&circuit->rules, rule);
    }
    for (int user = first; user < fact; user++)
        FOR_EACH (used, circuit_rule(circuit, user)->mentions)
            if (used >= circuit->base_count)
                vec_push(&circuit_rule(circuit, used)->users, user);
    add_fact_slots(circuit);
}

/* Within a stratum, those found last come first, as the others tend to depend on them. */
static Span order_by_stratum(Circuit *circuit, Span found)
{
    int *ordered = arena_new(&circuit->arena, int, found.count), count = 0;
    for (int stratum = 0; count < found.count; stratum++)
        for (int i = found.count - 1; i >= 0; i--)
            if (circuit_rule(circuit, found.at[i])->stratum == stratum)
                ordered[count++] = found.at[i];
    return (Span){ordered, count};
}

Cone circuit_cone(Circuit *circuit, Span wires)
{
    add_missing_rules(circuit);
    IntVec *found = &circuit->stack;
    g_auto(IntVec) derived = {0};
    int base_count = 0;
    circuit->mark++;
    FOR_EACH (wire, wires)
        collect_facts(circuit, wire, found);
    for (int i = 0; i < found->count; i++) {
        int fact = found->at[i];
        if (circuit->marks.at[fact] == circuit->mark)
            continue;
        circuit->marks.at[fact] = circuit->mark;
        if (fact < circuit->base_count) {
            found->at[base_count++] = fact;
        } else {
            vec_push(&derived, fact);
            int_vec_append(found, circuit_rule(circuit, fact)->mentions);
        }
    }
    budget_spend(circuit->relations.budget, found->count);
    found->count = 0;
    return (Cone){span_copy(&circuit->arena, (Span){found->at, base_count}),
                  order_by_stratum(circuit, span_of(&derived))};
}
