/* Steps, facts and formulas in words. */
#include "pddl/model.h"
#include "pddl/sentence.h"

static char *fill_in(const Model *model, const char *sentence, const Variable *parameters,
                     Span objects)
{
    GString *text = g_string_new(NULL);
    for (Placeholder found; sentence_find_placeholder(sentence, parameters, objects.count, &found);
         sentence = found.start + found.length) {
        g_string_append_len(text, sentence, found.start - sentence);
        if (found.parameter < 0)
            g_string_append_len(text, found.start, found.length);
        else
            g_string_append(text, model->objects.at[objects.at[found.parameter]].name.spelling);
    }
    return g_string_free(g_string_append(text, sentence), FALSE);
}

static const char *spell(const Name *name, Wording wording)
{
    return wording == WORDING_CANONICAL ? name->key : name->spelling;
}

static char *list_names(const Model *model, const Name *head, Span objects, gboolean negated,
                        Wording wording)
{
    gboolean plain = wording == WORDING_PLAIN;
    GString *text = g_string_sized_new(63);
    if (negated)
        g_string_append(text, plain ? "not " : "(not ");
    g_string_append(g_string_append(text, plain ? "" : "("), spell(head, wording));
    FOR_EACH (object, objects)
        g_string_append(g_string_append_c(text, ' '),
                        spell(&model->objects.at[object].name, wording));
    if (!plain)
        g_string_append(text, negated ? "))" : ")");
    return g_string_free(text, FALSE);
}

char *model_describe_step(const Model *model, int schema, const int *arguments, Wording wording)
{
    const Schema *action = &model->schemas.at[schema];
    Span objects = {arguments, action->scope.parameter_count};
    if (wording == WORDING_PLAIN && action->say)
        return fill_in(model, action->say, action->scope.variables, objects);
    return list_names(model, &action->name, objects, FALSE, wording);
}

char *model_describe_fact(const Model *model, Atom atom, gboolean negated, Wording wording)
{
    const Predicate *predicate = &model->predicates.at[atom.symbol];
    Span objects = {atom.terms, predicate->arity};
    const char *sentence = negated ? predicate->say_not : predicate->say;
    if (wording == WORDING_PLAIN && sentence)
        return fill_in(model, sentence, predicate->parameters, objects);
    return list_names(model, &predicate->name, objects, negated, wording);
}

typedef struct {
    const Model *model;
    const Scope *scope;
    int *binding;
    GString *text;
} Printer;

static void print_literal(const Printer *printer, const Formula *literal)
{
    const Predicate *predicate = &printer->model->predicates.at[literal->atom.symbol];
    g_string_append_printf(printer->text, literal->negated ? "(not (%s" : "(%s",
                           predicate->name.spelling);
    for (int i = 0; i < predicate->arity; i++) {
        Term term = literal->atom.terms[i];
        int object = term_object(term, printer->binding);
        const Name *name = object >= 0 ? &printer->model->objects.at[object].name
                                       : &printer->scope->variables[term_variable(term)].name;
        g_string_append_printf(printer->text, " %s", name->spelling);
    }
    g_string_append(printer->text, literal->negated ? "))" : ")");
}

static void print_variables(const Printer *printer, Span variables)
{
    FOR_EACH (index, variables) {
        const Variable *variable = &printer->scope->variables[index];
        g_string_append_printf(printer->text, index == variables.at[0] ? " (%s" : " %s",
                               variable->name.spelling);
        if (printer->model->types.count > 1)
            g_string_append_printf(printer->text, " - %s",
                                   printer->model->types.at[variable->type].name.spelling);
        printer->binding[index] = -1;
    }
    g_string_append(printer->text, variables.count ? ")" : "");
}

static void print_formula(const Printer *printer, const Formula *formula)
{
    static const char *const OPENINGS[] = {[FORMULA_AND] = "(and",
                                           [FORMULA_OR] = "(or",
                                           [FORMULA_FORALL] = "(forall",
                                           [FORMULA_EXISTS] = "(exists"};
    if (formula->kind == FORMULA_LITERAL) {
        print_literal(printer, formula);
        return;
    }
    g_string_append(printer->text, OPENINGS[formula->kind]);
    print_variables(printer, formula->variables);
    for (int i = 0; i < formula->part_count; i++) {
        g_string_append_c(printer->text, ' ');
        print_formula(printer, &formula->parts[i]);
    }
    g_string_append_c(printer->text, ')');
}

char *model_describe_formula(const Model *model, const Scope *scope, const Formula *formula,
                             const int *binding)
{
    g_autofree int *copy = g_new(int, (gsize)scope->count + 1);
    for (int i = 0; i < scope->count; i++)
        copy[i] = binding ? binding[i] : -1;
    Printer printer = {model, scope, copy, g_string_new(NULL)};
    print_formula(&printer, formula);
    return g_string_free(printer.text, FALSE);
}
