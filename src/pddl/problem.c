/* The sections of a problem: its domain's name, the initial state, the goal and the metric. */
#include "pddl/reader.h"

void read_domain_name(Reader *reader, const Node *section)
{
    const Name *domain = &reader->model->domain;
    if (!reader_check_form(reader, section, 1, "(:domain NAME)") ||
        !reader_check_name(reader, "the domain's name", section + 2, section) || !domain->key ||
        strcmp(reader_key(reader, section + 2), domain->key) == 0)
        return;
    diagnostics_warn(reader->errors.diagnostics, reader_position(reader, section + 2),
                     "the problem is for domain '%s', but the domain given is '%s'",
                     reader_spelling(reader, section + 2), domain->spelling);
}

static void set_value(Reader *reader, const Node *list, Atom term, double value)
{
    Model *model = reader->model;
    int index = atom_table_add(&model->valued, term.symbol, span_of(&reader->terms));
    if (index == model->values.count)
        vec_push(&model->values, value);
    else if (model->values.at[index] != value)
        reader_error(reader, list, "this function was already given another value");
}

static void read_value(Reader *reader, const Node *list)
{
    if (!reader_check_form(reader, list, 2, "(= (FUNCTION ...) NUMBER)"))
        return;
    Items items = arguments_of(list);
    const Node *target = items_next(&items), *number = items.at;
    double value;
    Atom term;
    if (!is_list(target) && target->symbol == number->symbol)
        return;
    if (!reader_number(reader, number, &value)) {
        if (!is_list(number) && *reader_meaning(reader, number->symbol, NAMES_OBJECT) >= 0)
            reader_refuse(reader, reader_position(reader, list),
                          "object fluents are not supported");
        else
            reader_expected(reader, "a number such as 2 or 0.25", number, list);
    } else if (is_nullary(target, KEY_TOTAL_COST)) {
        if (value != 0)
            diagnostics_warn(reader->errors.diagnostics, reader_position(reader, number),
                             "a plan's cost counts from 0, not from this value");
    } else if (read_transient_atom(reader, target, NAMES_FUNCTION, &term)) {
        if (reader->model->functions.at[term.symbol].is_cost)
            reader_check_cost(reader, number, value);
        set_value(reader, list, term, value);
    }
}

static void add_fact(Reader *reader, const Node *node, int predicate)
{
    Model *model = reader->model;
    int index = atom_table_add(&model->initial, predicate, span_of(&reader->terms));
    if (index < model->init.count)
        return;
    vec_push(&model->init, (Atom){predicate, model->initial.atoms.at[index].objects});
    vec_push(&model->init_positions, reader_position(reader, node));
}

static void read_fact(Reader *reader, const Node *node, gboolean negated)
{
    Model *model = reader->model;
    Atom atom;
    if (!read_transient_atom(reader, node, NAMES_PREDICATE, &atom))
        return;
    Span objects = span_of(&reader->terms);
    if (model->predicates.at[atom.symbol].derived && !negated)
        reader_error(reader, node, "'%s' is a derived predicate, so :init cannot set it",
                     model->predicates.at[atom.symbol].name.spelling);
    else if (atom_table_find(negated ? &model->initial : &reader->denied, atom.symbol, objects) >=
             0)
        reader_error(reader, node, ":init says that this fact is both true and false");
    else if (negated)
        atom_table_add(&reader->denied, atom.symbol, objects);
    else
        add_fact(reader, node, atom.symbol);
}

static gboolean is_timed(const Reader *reader, const Node *node)
{
    double time;
    return head_of(node) == KEY_AT && node->size > 3 && is_list(node + 3) &&
           reader_number(reader, node + 2, &time);
}

void read_init(Reader *reader, const Node *section)
{
    Items items = arguments_of(section);
    for (const Node *item; (item = reader_next(reader, &items));) {
        int head = head_of(item);
        if (head == KEY_AND || (head == NO_HEAD && is_list(item)))
            read_init(reader, item);
        else if (head == KEY_EQUALS)
            read_value(reader, item);
        else if (is_timed(reader, item))
            reader_refuse(reader, reader_position(reader, item),
                          "timed initial literals are not supported");
        else if (head != KEY_NOT)
            read_fact(reader, item, FALSE);
        else if (reader_check_form(reader, item, 1, "(not FACT)"))
            read_fact(reader, item + 2, TRUE);
    }
}

static gboolean is_first(Reader *reader, const Node *section, gboolean *seen)
{
    gboolean first = !*seen;
    if (!first)
        reader_error(reader, section + 1, "the problem has a second %s",
                     reader_key(reader, section + 1));
    *seen = TRUE;
    return first;
}

void read_goal(Reader *reader, const Node *section)
{
    if (!is_first(reader, section, &reader->has_goal) || section->size == 2 ||
        !reader_check_form(reader, section, 1, "one goal; join several with (and ...)"))
        return;
    reader->model->goal = read_formula(reader, section + 2);
    reader->model->goal_scope = reader_end_scope(reader, 0);
}

/* Where steps take no time of their own, the total time is the number of steps. */
void read_metric(Reader *reader, const Node *section)
{
    if (!is_first(reader, section, &reader->has_metric_section) || section->size == 2 ||
        !reader_check_form(reader, section, 2, "(:metric minimize (total-cost))"))
        return;
    gboolean minimizes = section[2].symbol == KEY_MINIMIZE;
    if (minimizes && is_nullary(section + 3, KEY_TOTAL_COST))
        reader->model->has_metric = TRUE;
    else if (!minimizes || !is_nullary(section + 3, KEY_TOTAL_TIME))
        reader_refuse(reader, reader_position(reader, section + (minimizes ? 3 : 2)),
                      "numeric metrics other than 'minimize (total-cost)' are not supported");
}
