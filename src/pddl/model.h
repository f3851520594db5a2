/* The model: a checked, typed domain and problem, with the place of everything in its source.
 *
 * Things refer to one another by index. All of it lives in the model's arena.
 */
#pragma once

#include "base/bitset.h"
#include "base/vec.h"
#include "hasse.h"
#include "pddl/atom_table.h"
#include "pddl/source.h"
#include "pddl/symbols.h"

typedef struct {
    const char *key;      /* In lower case. */
    const char *spelling; /* As the user declared it; valid UTF-8. */
    Position position;
} Name;

/* Type 0 is `object`. An `either` is one more type. */
typedef struct {
    Name name;
    Span objects;        /* Ascending, those of subtypes included. */
    const Word *members; /* The same, as a set. */
    IntVec parents;      /* Direct ones; an `either` is a parent of each of its choices. */
} Type;

typedef struct {
    Name name;
    int type; /* As declared. */
} Object;

typedef struct {
    Name name; /* With its question mark. */
    int type;
} Variable;

/* An object if not negative, else a variable of the enclosing schema, axiom or goal. */
typedef int Term;

static inline Term variable_term(int variable)
{
    return ~variable;
}

static inline int term_variable(Term term)
{
    return ~term;
}

static inline int term_object(Term term, const int *binding)
{
    return term < 0 ? binding[~term] : term;
}

/* Predicate 0 is equality. */
enum { EQUALITY = 0 };

typedef struct {
    Name name;
    int arity;
    const Variable *parameters;
    gboolean derived;
    gboolean changes;    /* Some effect names it, or it is derived from one that changes. */
    int stratum;         /* If derived: above every stratum that it uses negated. */
    const char *say;     /* The sentence of its @say comment, or NULL. */
    const char *say_not; /* The sentence for its negation, or NULL. */
    Span axioms;         /* If derived: its rules. */
} Predicate;

/* `symbol` is a predicate or, in a cost, a function. A ground atom has only objects as terms. */
typedef struct {
    int symbol;
    const Term *terms;
} Atom;

typedef enum {
    FORMULA_LITERAL,
    FORMULA_AND,
    FORMULA_OR,
    FORMULA_FORALL,
    FORMULA_EXISTS
} FormulaKind;

/* In negation normal form and flattened: no AND is directly in an AND, no OR in an OR. True is the
 * empty AND. A quantifier has one part. */
typedef struct Formula Formula;
struct Formula {
    FormulaKind kind;
    Position position;
    Atom atom;
    gboolean negated;
    Span variables;
    const Formula *parts;
    int part_count;
};

typedef struct {
    Atom atom;
    gboolean negated;
    Position position;
} Change;

/* `amount`, or with `function.symbol` not negative, that function's value. */
typedef struct {
    double amount;
    Atom function;
    Position position;
} Cost;

/* For all `variables`, when `condition` holds, make the changes and pay the costs. Nested `forall`
 * and `when` are multiplied out. The condition of an effect with costs never changes. */
typedef struct {
    Span variables;
    Formula condition;
    const Change *changes;
    int change_count;
    const Cost *costs;
    int cost_count;
} SchemaEffect;

/* Every variable of a schema, axiom or goal: first the parameters, then each quantified one. */
typedef struct {
    const Variable *variables;
    int count, parameter_count;
} Scope;

typedef struct {
    Name name;
    Scope scope;
    Formula precondition;
    const SchemaEffect *effects;
    int effect_count;
    const char *say;
} Schema;

/* The predicate holds of the parameters if the body does. */
typedef struct {
    int predicate;
    Scope scope;
    Formula body;
    Position position;
} Axiom;

typedef struct {
    Name name;
    int arity;
    gboolean is_cost; /* Some action pays it. */
} Function;

struct HasseModel {
    Arena arena;
    Name domain, problem; /* `problem.key` is NULL for a domain alone. */
    VEC(Type) types;
    VEC(Object) objects;
    VEC(Predicate) predicates;
    VEC(Function) functions;
    VEC(Schema) schemas;
    VEC(Axiom) axioms;
    VEC(Atom) init; /* Ground, without repeats. */
    Scope goal_scope;
    Formula goal;
    gboolean has_metric; /* Without one, every step costs 1. */
    char *relaxation;    /* What was edited out of the schemas, in words; NULL if nothing. */

    /* For look-ups and messages. */
    VEC(SourceFile *) files;
    Symbols symbols;
    AtomTable initial;            /* Numbers the atoms as `init` does. */
    VEC(Position) init_positions; /* Likewise. */
    AtomTable valued;             /* The functions' ground terms that have a value. */
    VEC(double) values;
};
typedef HasseModel Model;

/* Look-ups in any letter case; -1 if there is none. */
int model_find_type(const Model *model, const char *name);
int model_find_object(const Model *model, const char *name);
int model_find_predicate(const Model *model, const char *name);
int model_find_schema(const Model *model, const char *name);

/* Whether a ground atom of a base predicate, or of equality, is true in the initial state. */
gboolean model_holds_initially(const Model *model, Atom atom);
/* `type` and all that it is a kind of, as a set. Free with g_free. */
Word *model_supertypes(const Model *model, int type);

/* Runs through the values of some variables of a scope:
 *     for (gboolean more = assignment_first(...); more; more = assignment_next(...)) */
gboolean assignment_first(const Model *model, const Scope *scope, Span variables, int *binding);
gboolean assignment_next(const Model *model, const Scope *scope, Span variables, int *binding);

typedef void (*LiteralFunc)(const Formula *literal, gpointer data);
void formula_each_literal(const Formula *formula, LiteralFunc func, gpointer data);

/* What a step costs. FALSE if a function that it needs has no value: such a step cannot run. */
gboolean model_step_cost(const Model *model, int schema, const int *arguments, double *cost);

typedef enum {
    WORDING_PDDL,      /* (load C1 P1 SFO), in the user's spelling. */
    WORDING_CANONICAL, /* (load c1 p1 sfo) */
    WORDING_PLAIN, /* For people: the @say sentence, or else `load C1 P1 SFO`, `not at C1 SFO`. */
} Wording;

char *model_describe_step(const Model *model, int schema, const int *arguments, Wording wording);
char *model_describe_fact(const Model *model, Atom atom, gboolean negated, Wording wording);
/* As PDDL. A variable whose entry in `binding` is negative, or any if that is NULL, keeps its name.
 */
char *model_describe_formula(const Model *model, const Scope *scope, const Formula *formula,
                             const int *binding);
