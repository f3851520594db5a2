/* The atoms that a plan can change, and joins over those that can be true.
 *
 * An atom that no step changes keeps its initial value, so it is a constant. That prunes a
 * quantifier to the few values for which its body matters.
 */
#pragma once

#include "pddl/model.h"

typedef VEC(const int *) Rows;

typedef struct {
    const Model *model;
    Budget *budget;
    AtomTable facts; /* The atoms that can change, then the derived ones. Fact 0 is none. */
    IntVec objects;  /* Those of the atom that was last bound. */
    /* From a predicate, an argument's place and its object, to the atoms that can be true. */
    AtomTable keys;
    VEC(Rows) rows;
    int indexed_init, indexed_facts;
    IntVec trail;
} Relations;

void relations_init(Relations *relations, const Model *model, Budget *budget);
void relations_clear(Relations *relations);

/* The atom's objects under `binding`, valid until the next call here. */
Span relations_bind(Relations *relations, Atom atom, const int *binding);

/* Returns FALSE to end the join. */
typedef gboolean (*JoinFunc)(gpointer data);

typedef struct {
    const Scope *scope;
    int *binding;
    Span variables;
    const Formula *body;
    gboolean universal; /* The bindings that matter are those that may make `body` false. */
    JoinFunc visit;
    gpointer data;
} Join;

/* Visits the bindings of the variables, but for some under which the body is surely false (or
 * surely true, if universal). FALSE if it was ended early; the last binding then stays. */
gboolean relations_join(Relations *relations, const Join *join);
