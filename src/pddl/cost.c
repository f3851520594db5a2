/* What a step costs. Conditions on costs never change, so the initial state decides them. */
#include "pddl/model.h"

enum { FEW = 32 };

typedef struct {
    const Model *model;
    const Scope *scope;
    int *binding;
    double total;
} Bill;

/* The number of the bound atom in `table`, or -1. */
static int find_bound(const Bill *bill, const AtomTable *table, Atom atom, int arity)
{
    int few[FEW];
    g_autofree int *many = arity > FEW ? g_new(int, (gsize)arity) : NULL;
    int *objects = many ? many : few;
    for (int i = 0; i < arity; i++)
        objects[i] = term_object(atom.terms[i], bill->binding);
    return atom_table_find(table, atom.symbol, (Span){objects, arity});
}

static gboolean atom_holds(const Bill *bill, Atom atom)
{
    const Model *model = bill->model;
    if (atom.symbol == EQUALITY)
        return term_object(atom.terms[0], bill->binding) ==
               term_object(atom.terms[1], bill->binding);
    return find_bound(bill, &model->initial, atom, model->predicates.at[atom.symbol].arity) >= 0;
}

static gboolean holds(const Bill *bill, const Formula *formula)
{
    if (formula->kind == FORMULA_LITERAL)
        return atom_holds(bill, formula->atom) != formula->negated;
    gboolean decisive = formula->kind == FORMULA_OR || formula->kind == FORMULA_EXISTS;
    Span variables = formula->variables;
    for (gboolean more = assignment_first(bill->model, bill->scope, variables, bill->binding); more;
         more = assignment_next(bill->model, bill->scope, variables, bill->binding))
        for (int i = 0; i < formula->part_count; i++)
            if (holds(bill, &formula->parts[i]) == decisive)
                return decisive;
    return !decisive;
}

static gboolean pay(Bill *bill, const Cost *cost)
{
    const Model *model = bill->model;
    if (cost->function.symbol < 0) {
        bill->total += cost->amount;
        return TRUE;
    }
    int arity = model->functions.at[cost->function.symbol].arity;
    int index = find_bound(bill, &model->valued, cost->function, arity);
    if (index >= 0)
        bill->total += model->values.at[index];
    return index >= 0;
}

static gboolean pay_effect(Bill *bill, const SchemaEffect *effect)
{
    Span variables = effect->variables;
    for (gboolean more = assignment_first(bill->model, bill->scope, variables, bill->binding); more;
         more = assignment_next(bill->model, bill->scope, variables, bill->binding)) {
        if (!holds(bill, &effect->condition))
            continue;
        for (int i = 0; i < effect->cost_count; i++)
            if (!pay(bill, &effect->costs[i]))
                return FALSE;
    }
    return TRUE;
}

gboolean model_step_cost(const Model *model, int schema, const int *arguments, double *cost)
{
    *cost = 1;
    if (!model->has_metric)
        return TRUE;
    const Schema *action = &model->schemas.at[schema];
    int few[FEW];
    g_autofree int *many =
        action->scope.count > FEW ? g_new(int, (gsize)action->scope.count) : NULL;
    Bill bill = {model, &action->scope, many ? many : few, 0};
    for (int i = 0; i < action->scope.parameter_count; i++)
        bill.binding[i] = arguments[i];
    for (int i = 0; i < action->effect_count; i++)
        if (action->effects[i].cost_count && !pay_effect(&bill, &action->effects[i]))
            return FALSE;
    *cost = bill.total;
    return TRUE;
}
