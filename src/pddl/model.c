/* Questions about a model. */
#include "pddl/model.h"

void hasse_model_free(Model *model)
{
    if (!model)
        return;
    for (int i = 0; i < model->types.count; i++)
        vec_clear(&model->types.at[i].parents);
    for (int i = 0; i < model->files.count; i++)
        source_free(model->files.at[i]);
    vec_clear(&model->types);
    vec_clear(&model->objects);
    vec_clear(&model->predicates);
    vec_clear(&model->functions);
    vec_clear(&model->schemas);
    vec_clear(&model->axioms);
    vec_clear(&model->init);
    vec_clear(&model->files);
    vec_clear(&model->init_positions);
    vec_clear(&model->values);
    symbols_clear(&model->symbols);
    atom_table_clear(&model->initial);
    atom_table_clear(&model->valued);
    arena_clear(&model->arena);
    g_free(model->relaxation);
    g_free(model);
}

gboolean hasse_model_has_problem(const Model *model)
{
    return model->problem.key != NULL;
}

int model_find_type(const Model *model, const char *name)
{
    return symbols_meaning(&model->symbols, name, NAMES_TYPE);
}

int model_find_object(const Model *model, const char *name)
{
    return symbols_meaning(&model->symbols, name, NAMES_OBJECT);
}

int model_find_predicate(const Model *model, const char *name)
{
    return symbols_meaning(&model->symbols, name, NAMES_PREDICATE);
}

int model_find_schema(const Model *model, const char *name)
{
    return symbols_meaning(&model->symbols, name, NAMES_SCHEMA);
}

gboolean model_holds_initially(const Model *model, Atom atom)
{
    if (atom.symbol == EQUALITY)
        return atom.terms[0] == atom.terms[1];
    Span objects = {atom.terms, model->predicates.at[atom.symbol].arity};
    return atom_table_find(&model->initial, atom.symbol, objects) >= 0;
}

Word *model_supertypes(const Model *model, int type)
{
    Word *supertypes = bitset_new(model->types.count);
    g_auto(IntVec) stack = {0};
    int_vec_append(&stack, (Span){(int[]){0, type}, 2});
    while (stack.count) {
        int next = vec_pop(&stack);
        if (!bitset_has(supertypes, next))
            int_vec_append(&stack, span_of(&model->types.at[next].parents));
        bitset_add(supertypes, next);
    }
    return supertypes;
}

gboolean assignment_first(const Model *model, const Scope *scope, Span variables, int *binding)
{
    FOR_EACH (variable, variables) {
        Span objects = model->types.at[scope->variables[variable].type].objects;
        if (!objects.count)
            return FALSE;
        binding[variable] = objects.at[0];
    }
    return TRUE;
}

gboolean assignment_next(const Model *model, const Scope *scope, Span variables, int *binding)
{
    for (int i = variables.count - 1; i >= 0; i--) {
        int variable = variables.at[i];
        const Type *type = &model->types.at[scope->variables[variable].type];
        int next =
            bitset_next(type->members, bitset_words(model->objects.count), binding[variable] + 1);
        binding[variable] = next >= 0 ? next : type->objects.at[0];
        if (next >= 0)
            return TRUE;
    }
    return FALSE;
}

void formula_each_literal(const Formula *formula, LiteralFunc func, gpointer data)
{
    if (formula->kind == FORMULA_LITERAL)
        func(formula, data);
    for (int i = 0; i < formula->part_count; i++)
        formula_each_literal(&formula->parts[i], func, data);
}
