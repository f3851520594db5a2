/* Ground conditions as a circuit over facts, evaluated in three-valued logic. */
#pragma once

#include "validate/relations.h"

/* Ordered so that `and` is the minimum and `or` the maximum. */
typedef enum { NO, MAYBE, YES } Truth;

static inline Truth truth_not(Truth truth)
{
    return YES - truth;
}

/* A literal, as twice its fact plus one if negated; or the complement of a gate's number. Fact 0 is
 * always false, which gives the two constants. */
typedef int Wire;
enum { WIRE_FALSE = 0, WIRE_TRUE = 1 };

static inline Wire literal_wire(int fact, gboolean negated)
{
    return 2 * fact + negated;
}

typedef struct {
    gboolean is_or;
    Span inputs;
} Gate;

/* What defines a derived fact. */
typedef struct {
    Wire body;
    int stratum;
    Span mentions; /* The facts in `body`. */
    IntVec users;  /* The derived facts whose bodies mention this one. */
} Derivation;

/* The facts that some wires depend on. */
typedef struct {
    Span base;
    Span derived; /* By ascending stratum. */
} Cone;

typedef struct {
    Relations relations;
    Arena arena;
    int base_count; /* The derived facts come after these. */
    VEC(Gate) gates;
    VEC(Derivation) rules;
    VEC(guint8) values; /* The Truth of each fact. Callers set those of base facts. */
    VEC(guint) marks;   /* By fact. */
    guint mark;
    IntVec stack;
} Circuit;

/* Call once `relations` has every atom that can change. */
void circuit_start(Circuit *circuit);
void circuit_clear(Circuit *circuit);

Wire circuit_add_formula(Circuit *circuit, const Scope *scope, int *binding,
                         const Formula *formula);
Wire circuit_add_or(Circuit *circuit, Span inputs);
/* It also instantiates the rules of the derived facts that it meets. */
Cone circuit_cone(Circuit *circuit, Span wires);

/* Computes the cone's derived facts from its base facts. */
void circuit_derive(Circuit *circuit, const Cone *cone);
Truth circuit_evaluate(const Circuit *circuit, Wire wire);
/* Both: whether the wire is surely true. The cone must include the wire's. */
gboolean circuit_holds(Circuit *circuit, Wire wire, const Cone *cone);
/* FALSE only if `unwanted` is true whenever `wanted` is. Unlike evaluation, it sees that an
 * unknown fact has one value wherever it occurs. */
gboolean circuit_may_hold(Circuit *circuit, Wire wanted, Wire unwanted);

static inline Atom circuit_atom(const Circuit *circuit, int fact)
{
    const AtomEntry *entry = &circuit->relations.facts.atoms.at[fact];
    return (Atom){entry->symbol, entry->objects};
}

static inline Derivation *circuit_rule(const Circuit *circuit, int fact)
{
    return &circuit->rules.at[fact - circuit->base_count];
}
