#include "validate/relations.h"

enum { UNBOUND = -1, ANY = -1 };

void relations_init(Relations *relations, const Model *model, Budget *budget)
{
    *relations = (Relations){.model = model, .budget = budget, .indexed_facts = 1};
    atom_table_add(&relations->facts, -1, (Span){0});
}

void relations_clear(Relations *relations)
{
    for (int i = 0; i < relations->rows.count; i++)
        vec_clear(&relations->rows.at[i]);
    vec_clear(&relations->rows);
    vec_clear(&relations->objects);
    vec_clear(&relations->trail);
    atom_table_clear(&relations->facts);
    atom_table_clear(&relations->keys);
}

static int arity_of(const Relations *relations, int predicate)
{
    return relations->model->predicates.at[predicate].arity;
}

Span relations_bind(Relations *relations, Atom atom, const int *binding)
{
    int arity = arity_of(relations, atom.symbol);
    vec_reserve(&relations->objects, arity);
    for (int i = 0; i < arity; i++)
        relations->objects.at[i] = term_object(atom.terms[i], binding);
    return (Span){relations->objects.at, arity};
}

static void index_atom(Relations *relations, Atom atom)
{
    int arity = arity_of(relations, atom.symbol);
    for (int place = ANY; place < arity; place++) {
        int key[] = {place, place == ANY ? ANY : atom.terms[place]};
        int list = atom_table_add(&relations->keys, atom.symbol, (Span){key, 2});
        if (list == relations->rows.count)
            vec_push(&relations->rows, (Rows){0});
        vec_push(&relations->rows.at[list], atom.terms);
    }
}

/* Lazy, as most plans have no quantifier. Nested joins meet only new derived facts, so no list
 * grows while a join runs through it. */
static void update_index(Relations *relations)
{
    const Model *model = relations->model;
    while (relations->indexed_init < model->init.count && budget_spend(relations->budget, 20))
        index_atom(relations, model->init.at[relations->indexed_init++]);
    while (relations->indexed_facts < relations->facts.atoms.count) {
        const AtomEntry *entry = &relations->facts.atoms.at[relations->indexed_facts++];
        Atom atom = {entry->symbol, entry->objects};
        if (!model->predicates.at[atom.symbol].derived && !model_holds_initially(model, atom))
            index_atom(relations, atom);
    }
}

static const Rows *find_rows(const Relations *relations, int predicate, int place, int object)
{
    static const Rows NONE = {0};
    int list = atom_table_find(&relations->keys, predicate, (Span){(int[]){place, object}, 2});
    return list < 0 ? &NONE : &relations->rows.at[list];
}

/* The shortest list that has every atom that fits the bound objects. */
static const Rows *candidates(const Relations *relations, int predicate, Span objects)
{
    const Rows *shortest = find_rows(relations, predicate, ANY, ANY);
    for (int place = 0; place < objects.count; place++) {
        if (objects.at[place] == UNBOUND)
            continue;
        const Rows *rows = find_rows(relations, predicate, place, objects.at[place]);
        shortest = rows->count < shortest->count ? rows : shortest;
    }
    return shortest;
}

static gboolean can_be_true(const Relations *relations, int predicate, Span objects)
{
    return model_holds_initially(relations->model, (Atom){predicate, objects.at}) ||
           atom_table_find(&relations->facts, predicate, objects) >= 0;
}

/* A guard is a base atom that must be true for a binding to matter. */
static gboolean is_guard(const Relations *relations, const Join *join, const Formula *part)
{
    return part->kind == FORMULA_LITERAL && part->negated == join->universal &&
           !relations->model->predicates.at[part->atom.symbol].derived;
}

typedef struct {
    const Atom *atom; /* NULL if no guard has an unbound variable. */
    const Rows *rows;
} Choice;

/* Picks the guard with the fewest candidates. FALSE if a bound guard cannot be true. */
static gboolean choose_guard(Relations *relations, const Join *join, Choice *choice)
{
    gboolean is_junction = join->body->kind == (join->universal ? FORMULA_OR : FORMULA_AND);
    const Formula *parts = is_junction ? join->body->parts : join->body;
    int count = is_junction ? join->body->part_count : 1;
    if (!budget_spend(relations->budget, 4 + 8 * (gint64)count))
        return FALSE;
    for (int i = 0; i < count; i++) {
        if (!is_guard(relations, join, &parts[i]))
            continue;
        const Atom *atom = &parts[i].atom;
        Span objects = relations_bind(relations, *atom, join->binding);
        if (!span_contains(objects, UNBOUND)) {
            if (!can_be_true(relations, atom->symbol, objects))
                return FALSE;
        } else if (atom->symbol != EQUALITY) {
            const Rows *rows = candidates(relations, atom->symbol, objects);
            if (!choice->atom || rows->count < choice->rows->count)
                *choice = (Choice){atom, rows};
        }
    }
    return TRUE;
}

static const Type *type_of(const Relations *relations, const Join *join, int variable)
{
    return &relations->model->types.at[join->scope->variables[variable].type];
}

static gboolean unify(Relations *relations, const Join *join, Atom atom, const int *row)
{
    for (int i = 0; i < arity_of(relations, atom.symbol); i++) {
        int object = term_object(atom.terms[i], join->binding);
        if (object == row[i])
            continue;
        int variable = term_variable(atom.terms[i]);
        if (object != UNBOUND || !bitset_has(type_of(relations, join, variable)->members, row[i]))
            return FALSE;
        join->binding[variable] = row[i];
        vec_push(&relations->trail, variable);
    }
    return TRUE;
}

static gboolean extend(Relations *relations, const Join *join);

static gboolean extend_by_rows(Relations *relations, const Join *join, Choice choice)
{
    int mark = relations->trail.count;
    gboolean going = budget_spend(relations->budget, choice.rows->count);
    for (int i = 0; going && i < choice.rows->count; i++) {
        going =
            !unify(relations, join, *choice.atom, choice.rows->at[i]) || extend(relations, join);
        while (going && relations->trail.count > mark)
            join->binding[vec_pop(&relations->trail)] = UNBOUND;
    }
    relations->trail.count = mark;
    return going;
}

static gboolean extend_by_type(Relations *relations, const Join *join, int variable)
{
    FOR_EACH (object, type_of(relations, join, variable)->objects) {
        join->binding[variable] = object;
        if (!extend(relations, join))
            return FALSE;
    }
    join->binding[variable] = UNBOUND;
    return TRUE;
}

/* Each level binds a variable, and the reader bounds their number. */
static gboolean extend(Relations *relations, const Join *join)
{
    Choice choice = {0};
    if (!choose_guard(relations, join, &choice))
        return !relations->budget->stopped;
    if (choice.atom)
        return extend_by_rows(relations, join, choice);
    FOR_EACH (variable, join->variables)
        if (join->binding[variable] == UNBOUND)
            return extend_by_type(relations, join, variable);
    return join->visit(join->data);
}

gboolean relations_join(Relations *relations, const Join *join)
{
    if (join->variables.count)
        update_index(relations);
    FOR_EACH (variable, join->variables)
        join->binding[variable] = UNBOUND;
    return extend(relations, join);
}
