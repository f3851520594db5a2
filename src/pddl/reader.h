/* What the parts of the PDDL reader share.
 *
 * Each file is parsed into s-expressions (syntax.c). read.c then visits the sections in the order
 * in which they depend on one another, whatever their order in the text, and hands each to its
 * reader. A reader that meets a mistake reports it and goes on with a harmless value, so that one
 * run finds several. Recursion follows the brackets, whose depth the parser has bounded.
 */
#pragma once

#include "pddl/model.h"
#include "pddl/syntax.h"

typedef enum {
    NEEDS_TYPING = 1 << 0,
    NEEDS_NEGATION = 1 << 1,
    NEEDS_DISJUNCTION = 1 << 2,
    NEEDS_EQUALITY = 1 << 3,
    NEEDS_EXISTS = 1 << 4,
    NEEDS_FORALL = 1 << 5,
    NEEDS_CONDITIONAL_EFFECTS = 1 << 6,
    NEEDS_DERIVED = 1 << 7,
    NEEDS_COSTS = 1 << 8,
} Requirement;

/* A variable's name, and what that name meant outside its quantifier. */
typedef struct {
    int symbol, outer;
} Shadow;

/* An action or predicate that a @say comment may describe. */
typedef struct {
    const Node *node;
    Namespace space;
    int index;
} Declaration;

typedef struct {
    Model *model;
    Budget budget;
    Errors errors;
    const Syntax *syntax; /* Of the section being read. */
    gboolean in_problem;
    gboolean lists_requirements, has_goal, has_metric_section;
    guint allowed;                   /* The requirements that are listed, or were warned of. */
    gboolean refused[KEYWORD_COUNT]; /* Each keyword is refused once. */
    int constant_count;              /* The objects that the domain declares come first. */
    IntVec memberships;              /* Pairs of a type and an object declared with it. */
    Word *borrowed; /* The problem's objects that the domain was seen to use, or NULL. */
    VEC(Declaration) declarations;
    VEC(Variable) variables; /* Of the scope being read. */
    VEC(Shadow) shadows;
    /* Stacks on which lists grow until their length is known. */
    IntVec terms;
    VEC(Formula) parts;
    VEC(Change) changes;
    VEC(Cost) costs;
    VEC(SchemaEffect) effects;
    AtomTable denied; /* The atoms that :init says are false. */
} Reader;

/* reader.c: words, names and mistakes */

static inline gboolean reader_stopped(const Reader *reader)
{
    return reader->budget.stopped || reader->errors.count == MAX_ERRORS;
}

/* The next item; NULL at the end of the list, or once reading must stop. */
static inline const Node *reader_next(Reader *reader, Items *items)
{
    budget_spend(&reader->budget, 8);
    return reader_stopped(reader) ? NULL : items_next(items);
}

static inline Position reader_position(const Reader *reader, const Node *node)
{
    return (Position){reader->syntax->file, node->offset, node->length};
}

static inline int *reader_meaning(const Reader *reader, int symbol, Namespace space)
{
    return &reader->model->symbols.all.at[symbol].meaning[space];
}

static inline const char *reader_key(const Reader *reader, const Node *word)
{
    return reader->model->symbols.all.at[word->symbol].key;
}

static inline gboolean is_variable(const Reader *reader, const Node *node)
{
    return !is_list(node) && *reader_key(reader, node) == '?';
}

void reader_error(Reader *reader, const Node *node, const char *format, ...) G_GNUC_PRINTF(3, 4);
void reader_refuse(Reader *reader, Position position, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Refuses the keyword by name if its feature is unsupported and it is not a user's predicate. */
gboolean reader_refuses_keyword(Reader *reader, const Node *word);
/* Reports that `what` should be at `found`, or with that NULL, at the end of `list`. */
void reader_expected(Reader *reader, const char *what, const Node *found, const Node *list);
/* Whether `list` has exactly `count` items after its first; if not, reports `form`. */
gboolean reader_check_form(Reader *reader, const Node *list, int count, const char *form);
gboolean reader_check_comma(Reader *reader, const Node *word);
/* Whether `node`, which may be NULL, can name an object, type, predicate or action. */
gboolean reader_check_name(Reader *reader, const char *what, const Node *node, const Node *list);
void reader_note_first(Reader *reader, const Name *first);
const char *reader_spelling(Reader *reader, const Node *word);
Name reader_name(Reader *reader, const Node *word);
/* What the word names; -1 after reporting that it names nothing. */
int reader_resolve(Reader *reader, const Node *word, Namespace space);
gboolean reader_number(const Reader *reader, const Node *node, double *value);

/* requirements.c */
void read_requirements(Reader *reader, const Node *section);
void reader_require(Reader *reader, Requirement requirement, const Node *use);

/* declarations.c */
void declare_built_ins(Reader *reader);
void read_types(Reader *reader, const Node *section);
void read_objects(Reader *reader, const Node *section);
void read_predicates(Reader *reader, const Node *section);
void read_functions(Reader *reader, const Node *section);
void declare_derived(Reader *reader, const Node *section);
/* Adds variables to the scope, and makes them visible until the matching reader_unbind. */
Span read_variables(Reader *reader, Items items);
void reader_unbind(Reader *reader, int count);
Scope reader_end_scope(Reader *reader, int parameter_count);

/* formula.c */
/* The terms are valid until the next atom is read. FALSE after an error. */
gboolean read_transient_atom(Reader *reader, const Node *list, Namespace space, Atom *atom);
gboolean read_atom(Reader *reader, const Node *list, Namespace space, Atom *atom);
Formula read_formula(Reader *reader, const Node *node);
Formula formula_conjoin(Reader *reader, Formula first, Formula second);
/* Reads the variables of `(forall (VARIABLES) BODY)` and returns its body, or NULL. */
const Node *read_quantifier(Reader *reader, const Node *list, Span *variables);
void read_axiom(Reader *reader, const Node *section);

/* action.c */
void read_action(Reader *reader, const Node *section);
/* Whether the node is the function `name`, with or without its brackets. */
gboolean is_nullary(const Node *node, Keyword name);
void reader_check_cost(Reader *reader, const Node *number, double value);

/* problem.c */
void read_domain_name(Reader *reader, const Node *section);
void read_init(Reader *reader, const Node *section);
void read_goal(Reader *reader, const Node *section);
void read_metric(Reader *reader, const Node *section);

/* say.c */
void attach_sentences(Reader *reader);

/* analysis.c */
void analyse_model(Reader *reader);
void model_find_changes(Model *model);
