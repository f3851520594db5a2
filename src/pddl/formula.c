/* Atoms and conditions. Negations are pushed down to the atoms as the text is read. */
#include "pddl/reader.h"

static const Formula TRUTH = {.kind = FORMULA_AND};

static void borrow_object(Reader *reader, const Node *node, int object)
{
    if (!reader->borrowed)
        reader->borrowed = bitset_new(reader->model->objects.count);
    if (!bitset_has(reader->borrowed, object))
        diagnostics_warn(reader->errors.diagnostics, reader_position(reader, node),
                         "'%s' is declared only by the problem; declare it under :constants",
                         reader_spelling(reader, node));
    bitset_add(reader->borrowed, object);
}

static gboolean read_term(Reader *reader, const Node *node, Term *term)
{
    if (is_list(node)) {
        if (head_of(node) >= 0 && *reader_meaning(reader, head_of(node), NAMES_FUNCTION) >= 0)
            reader_refuse(reader, reader_position(reader, node),
                          "numeric and object fluents are not supported: '%s' may only be a cost",
                          reader_key(reader, node + 1));
        else
            reader_expected(reader, "an object or a variable", node, NULL);
        return FALSE;
    }
    gboolean variable = is_variable(reader, node);
    int index = reader_resolve(reader, node, variable ? NAMES_VARIABLE : NAMES_OBJECT);
    if (!variable && !reader->in_problem && index >= reader->constant_count)
        borrow_object(reader, node, index);
    *term = variable ? variable_term(index) : index;
    return index >= 0;
}

static gboolean check_arity(Reader *reader, const Node *list, Namespace space, int symbol,
                            int given)
{
    const Model *model = reader->model;
    gboolean is_function = space == NAMES_FUNCTION;
    int arity =
        is_function ? model->functions.at[symbol].arity : model->predicates.at[symbol].arity;
    if (given == arity)
        return TRUE;
    const Name *name =
        is_function ? &model->functions.at[symbol].name : &model->predicates.at[symbol].name;
    reader_error(reader, list, "'%s' takes %d argument%s, not %d", name->spelling, arity,
                 arity == 1 ? "" : "s", given);
    if (name->position.file)
        diagnostics_note(reader->errors.diagnostics, name->position, "it is declared here");
    return FALSE;
}

static int resolve_head(Reader *reader, const Node *list, Namespace space)
{
    const char *what = space == NAMES_FUNCTION ? "a function" : "a predicate";
    if (!is_list(list)) {
        reader_expected(reader,
                        space == NAMES_FUNCTION ? "a number or a function in brackets"
                                                : "a fact in brackets",
                        list, NULL);
        return -1;
    }
    int head = head_of(list);
    if (head >= 0 && *reader_meaning(reader, head, space) >= 0)
        return *reader_meaning(reader, head, space);
    if (head == LIST && space == NAMES_PREDICATE)
        what = "a predicate, or an 'and' that joins several";
    if (!reader_check_name(reader, what, head == NO_HEAD ? NULL : list + 1, list) ||
        reader_refuses_keyword(reader, list + 1))
        return -1;
    if (!is_operator(head))
        return reader_resolve(reader, list + 1, space);
    reader_error(reader, list + 1, "'%s' cannot be used here; expected %s",
                 reader_key(reader, list + 1), what);
    return -1;
}

gboolean read_transient_atom(Reader *reader, const Node *list, Namespace space, Atom *atom)
{
    int symbol = resolve_head(reader, list, space);
    if (symbol < 0)
        return FALSE;
    reader->terms.count = 0;
    Items items = arguments_of(list);
    gboolean sound = TRUE;
    for (const Node *item; (item = reader_next(reader, &items));) {
        if (item->symbol == KEY_DASH) {
            reader_error(reader, item, "a type is written only where a name is declared, not here");
            return FALSE;
        }
        Term term = 0;
        sound &= read_term(reader, item, &term);
        vec_push(&reader->terms, term);
        if (is_list(item))
            return FALSE;
    }
    *atom = (Atom){symbol, reader->terms.at};
    return check_arity(reader, list, space, symbol, reader->terms.count) && sound;
}

gboolean read_atom(Reader *reader, const Node *list, Namespace space, Atom *atom)
{
    if (!read_transient_atom(reader, list, space, atom))
        return FALSE;
    atom->terms = span_copy(&reader->model->arena, span_of(&reader->terms)).at;
    return TRUE;
}

static Formula read_signed(Reader *reader, const Node *node, gboolean negated);

static void push_part(Reader *reader, FormulaKind kind, Formula part)
{
    if (part.kind != kind)
        vec_push(&reader->parts, part);
    else
        for (int i = 0; i < part.part_count; i++)
            vec_push(&reader->parts, part.parts[i]);
}

/* Joins the parts pushed since there were `base`. */
static Formula pop_junction(Reader *reader, FormulaKind kind, int base, Position position)
{
    Formula junction = {.kind = kind, .position = position};
    junction.part_count = reader->parts.count - base;
    reader->parts.count = base;
    budget_spend(&reader->budget, 4 * (gint64)junction.part_count);
    if (junction.part_count == 1)
        return reader->parts.at[base];
    if (junction.part_count)
        junction.parts = arena_copy(&reader->model->arena, reader->parts.at + base,
                                    sizeof(Formula) * (gsize)junction.part_count);
    return junction;
}

Formula formula_conjoin(Reader *reader, Formula first, Formula second)
{
    int base = reader->parts.count;
    push_part(reader, FORMULA_AND, first);
    push_part(reader, FORMULA_AND, second);
    return pop_junction(reader, FORMULA_AND, base, second.position);
}

/* An `and`, an `or`, an `imply`, whose first part counts negated, or the empty list. */
static Formula read_junction(Reader *reader, const Node *list, gboolean negated)
{
    int head = head_of(list), base = reader->parts.count;
    gboolean disjunctive = head == KEY_OR || head == KEY_IMPLY;
    FormulaKind kind = disjunctive != negated ? FORMULA_OR : FORMULA_AND;
    if (disjunctive)
        reader_require(reader, NEEDS_DISJUNCTION, list + 1);
    if (head == KEY_IMPLY && !reader_check_form(reader, list, 2, "(imply CONDITION CONDITION)"))
        return TRUTH;
    Items items = arguments_of(list);
    for (const Node *item; (item = reader_next(reader, &items));) {
        gboolean is_premise = head == KEY_IMPLY && item == list + 2;
        push_part(reader, kind, read_signed(reader, item, negated != is_premise));
    }
    return pop_junction(reader, kind, base, reader_position(reader, list));
}

const Node *read_quantifier(Reader *reader, const Node *list, Span *variables)
{
    const char *form =
        head_of(list) == KEY_FORALL ? "(forall (?x - TYPE) BODY)" : "(exists (?x - TYPE) BODY)";
    if (list->size > 2 && !is_list(list + 2)) {
        reader_expected(reader, "variables in brackets, such as (?x - TYPE)", list + 2, list);
        return NULL;
    }
    if (!reader_check_form(reader, list, 2, form))
        return NULL;
    Items items = arguments_of(list);
    *variables = read_variables(reader, items_of(items_next(&items)));
    return items.at;
}

static Formula read_quantified(Reader *reader, const Node *list, gboolean negated)
{
    gboolean universal = head_of(list) == KEY_FORALL;
    reader_require(reader, universal ? NEEDS_FORALL : NEEDS_EXISTS, list + 1);
    Span variables;
    const Node *node = read_quantifier(reader, list, &variables);
    if (!node)
        return TRUTH;
    Formula body = read_signed(reader, node, negated);
    reader_unbind(reader, variables.count);
    if (!variables.count)
        return body;
    return (Formula){.kind = universal != negated ? FORMULA_FORALL : FORMULA_EXISTS,
                     .position = reader_position(reader, list),
                     .variables = variables,
                     .parts = arena_copy(&reader->model->arena, &body, sizeof body),
                     .part_count = 1};
}

static Formula read_negation(Reader *reader, const Node *list, gboolean negated)
{
    if (!reader_check_form(reader, list, 1, "(not CONDITION)"))
        return TRUTH;
    if (head_of(list + 2) != KEY_EQUALS)
        reader_require(reader, NEEDS_NEGATION, list + 1);
    Formula formula = read_signed(reader, list + 2, !negated);
    formula.position = reader_position(reader, list);
    return formula;
}

static Formula read_literal(Reader *reader, const Node *node, gboolean negated)
{
    Formula literal = {
        .kind = FORMULA_LITERAL, .position = reader_position(reader, node), .negated = negated};
    if (!read_atom(reader, node, NAMES_PREDICATE, &literal.atom))
        return TRUTH;
    if (literal.atom.symbol == EQUALITY)
        reader_require(reader, NEEDS_EQUALITY, node + 1);
    return literal;
}

static Formula read_signed(Reader *reader, const Node *node, gboolean negated)
{
    switch (head_of(node)) {
    case KEY_AND:
    case KEY_OR:
    case KEY_IMPLY:
        return read_junction(reader, node, negated);
    case KEY_NOT:
        return read_negation(reader, node, negated);
    case KEY_FORALL:
    case KEY_EXISTS:
        return read_quantified(reader, node, negated);
    case KEY_WHEN:
        reader_error(reader, node + 1, "'when' belongs in an effect; a condition uses 'imply'");
        return TRUTH;
    case NO_HEAD:
        return (is_list(node) ? read_junction : read_literal)(reader, node, negated);
    default:
        return read_literal(reader, node, negated);
    }
}

Formula read_formula(Reader *reader, const Node *node)
{
    return read_signed(reader, node, FALSE);
}

/* declare_derived has reported any mistake in the rule's outline. */
void read_axiom(Reader *reader, const Node *section)
{
    Items items = arguments_of(section);
    const Node *head = items_next(&items);
    if (items_count(items) != 1 || head_of(head) < 0)
        return;
    Axiom axiom = {.predicate = *reader_meaning(reader, head_of(head), NAMES_PREDICATE),
                   .position = reader_position(reader, head)};
    if (axiom.predicate <= EQUALITY)
        return;
    int arity = read_variables(reader, arguments_of(head)).count;
    axiom.body = read_formula(reader, items.at);
    axiom.scope = reader_end_scope(reader, arity);
    if (check_arity(reader, head, NAMES_PREDICATE, axiom.predicate, arity))
        vec_push(&reader->model->axioms, axiom);
}
