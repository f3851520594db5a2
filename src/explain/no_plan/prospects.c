#include "explain/no_plan/prospects.h"

static int add_role(Prospects *prospects, Atom atom, int column)
{
    return atom_table_add(&prospects->roles, atom.symbol,
                          (Span){(int[]){column, atom.terms[column]}, 2});
}

static int find_role(const Prospects *prospects, int predicate, int column, int object)
{
    return atom_table_find(&prospects->roles, predicate, (Span){(int[]){column, object}, 2});
}

static void index_initial_facts(Prospects *prospects)
{
    const Model *model = prospects->model;
    g_auto(IntVec) pairs = {0};
    prospects->initial_predicates =
        arena_new(&prospects->arena, Word, bitset_words(model->predicates.count));
    for (int i = 0; i < model->init.count && budget_spend(prospects->budget, 10); i++) {
        bitset_add(prospects->initial_predicates, model->init.at[i].symbol);
        for (int column = 0; column < atom_terms(model, model->init.at[i]).count; column++) {
            vec_push(&pairs, add_role(prospects, model->init.at[i], column));
            vec_push(&pairs, i);
        }
    }
    prospects->initial_with =
        spans_by_key(&prospects->arena, prospects->roles.atoms.count, span_of(&pairs));
}

Span prospects_initial_with(const Prospects *prospects, int predicate, int column, int object)
{
    int role = find_role(prospects, predicate, column, object);
    return role < 0 ? (Span){0} : prospects->initial_with[role];
}

static void add_atoms(Prospects *prospects, const Atom *atoms, int count)
{
    for (int i = 0; i < count && atoms[i].symbol >= 0 && budget_spend(prospects->budget, 20); i++) {
        atom_table_add(&prospects->atoms, atoms[i].symbol, atom_terms(prospects->model, atoms[i]));
        for (int column = 0; column < atom_terms(prospects->model, atoms[i]).count; column++)
            add_role(prospects, atoms[i], column);
    }
}

static void add_achiever(Prospects *prospects, Literal kind, Achiever achiever, IntVec *pairs)
{
    vec_push(pairs, kind);
    vec_push(pairs, prospects->achievers.count);
    vec_push(&prospects->achievers, achiever);
}

static void add_schema(Prospects *prospects, int number, IntVec *pairs)
{
    const Schema *schema = &prospects->model->schemas.at[number];
    for (int i = 0; i < schema->effect_count; i++) {
        const SchemaEffect *effect = &schema->effects[i];
        for (int j = 0; j < effect->change_count; j++) {
            const Change *change = &effect->changes[j];
            add_achiever(prospects, literal_of(change->atom.symbol, change->negated),
                         (Achiever){number, &schema->scope, change->atom.terms, effect->variables,
                                    &schema->precondition, &effect->condition},
                         pairs);
        }
    }
}

static void add_axiom(Prospects *prospects, const Axiom *axiom, IntVec *pairs)
{
    Term *terms = arena_new(&prospects->arena, Term, axiom->scope.parameter_count);
    for (int i = 0; i < axiom->scope.parameter_count; i++)
        terms[i] = variable_term(i);
    add_achiever(prospects, literal_of(axiom->predicate, FALSE),
                 (Achiever){-1, &axiom->scope, terms, {0}, &axiom->body, NULL}, pairs);
}

static void index_achievers(Prospects *prospects)
{
    const Model *model = prospects->model;
    g_auto(IntVec) pairs = {0};
    for (int schema = 0; schema < model->schemas.count; schema++)
        add_schema(prospects, schema, &pairs);
    for (int axiom = 0; axiom < model->axioms.count; axiom++)
        add_axiom(prospects, &model->axioms.at[axiom], &pairs);
    prospects->achievers_of =
        spans_by_key(&prospects->arena, 2 * model->predicates.count, span_of(&pairs));
}

Prospects *prospects_new(const Task *task, Budget *budget)
{
    Prospects *prospects = g_new0(Prospects, 1);
    *prospects = (Prospects){.model = task->model, .task = task, .budget = budget};
    add_atoms(prospects, task->facts, task->fact_count);
    prospects->varying_count = prospects->atoms.atoms.count;
    add_atoms(prospects, task->derived_constants, task->derived_constant_count);
    prospects->known_count = prospects->atoms.atoms.count;
    index_initial_facts(prospects);
    index_achievers(prospects);
    return prospects;
}

void prospects_free(Prospects *prospects)
{
    if (!prospects)
        return;
    atom_table_clear(&prospects->atoms);
    atom_table_clear(&prospects->roles);
    vec_clear(&prospects->achievers);
    vec_clear(&prospects->objects);
    vec_clear(&prospects->binding);
    arena_clear(&prospects->arena);
    g_free(prospects);
}

/* Obstacles */

gboolean prospects_unify(const Prospects *prospects, const Achiever *achiever, Atom atom,
                         IntVec *binding)
{
    const Model *model = prospects->model;
    for (binding->count = 0; binding->count <= achiever->scope->count;)
        vec_push(binding, -1);
    for (int column = 0; column < atom_terms(model, atom).count; column++) {
        Term term = achiever->terms[column];
        int object = atom.terms[column];
        if (term_object(term, binding->at) < 0) {
            int type = achiever->scope->variables[term_variable(term)].type;
            if (bitset_has(model->types.at[type].members, object))
                binding->at[term_variable(term)] = object;
        }
        if (term_object(term, binding->at) != object)
            return FALSE;
    }
    return TRUE;
}

Atom obstacle_atom(const Prospects *prospects, Literal obstacle)
{
    const AtomEntry *entry = &prospects->atoms.atoms.at[literal_fact(obstacle)];
    return (Atom){entry->symbol, entry->objects};
}

gboolean obstacle_is_fixed(Prospects *prospects, Literal obstacle)
{
    Atom atom = obstacle_atom(prospects, obstacle);
    FOR_EACH (i, prospects->achievers_of[literal_of(atom.symbol, literal_negated(obstacle))]) {
        budget_spend(prospects->budget, 4);
        if (prospects_unify(prospects, &prospects->achievers.at[i], atom, &prospects->binding))
            return FALSE;
    }
    return TRUE;
}

gboolean obstacle_is_left_out(const Prospects *prospects, Literal obstacle)
{
    Atom atom = obstacle_atom(prospects, obstacle);
    return !literal_negated(obstacle) && prospects->model->predicates.at[atom.symbol].arity > 1 &&
           bitset_has(prospects->initial_predicates, atom.symbol) &&
           find_role(prospects, atom.symbol, 0, atom.terms[0]) < 0;
}

int obstacle_oddness(const Prospects *prospects, Literal obstacle)
{
    Atom atom = obstacle_atom(prospects, obstacle);
    Span objects = atom_terms(prospects->model, atom);
    if (objects.count == 2 && !literal_negated(obstacle) &&
        model_holds_initially(prospects->model,
                              (Atom){atom.symbol, (int[]){objects.at[1], objects.at[0]}}))
        return -1;
    int oddness = objects.count && !bitset_has(prospects->initial_predicates, atom.symbol);
    for (int column = 0; column < objects.count; column++) {
        oddness += find_role(prospects, atom.symbol, column, objects.at[column]) < 0;
        oddness += 2 * span_contains((Span){objects.at, column}, objects.at[column]);
    }
    return oddness;
}

char *obstacle_describe(const Prospects *prospects, Literal obstacle, Wording wording)
{
    return model_describe_fact(prospects->model, obstacle_atom(prospects, obstacle),
                               literal_negated(obstacle), wording);
}

/* Weighing */

static gboolean may_hold(const Prospects *prospects, Atom atom, gboolean negated)
{
    const Model *model = prospects->model;
    int number = atom_table_find(&prospects->atoms, atom.symbol, atom_terms(model, atom));
    if (number >= 0 && number < prospects->known_count)
        return number < prospects->varying_count || !negated;
    return (!model->predicates.at[atom.symbol].derived && model_holds_initially(model, atom)) !=
           negated;
}

static int weigh_literal(Prospects *prospects, const Formula *literal, const int *binding,
                         IntVec *obstacles)
{
    IntVec *objects = &prospects->objects;
    objects->count = 0;
    FOR_EACH (term, atom_terms(prospects->model, literal->atom))
        vec_push(objects, term_object(term, binding));
    int symbol = literal->atom.symbol;
    if (may_hold(prospects, (Atom){symbol, objects->at}, literal->negated))
        return 0;
    if (symbol == EQUALITY)
        return HOPELESS_WEIGHT;
    Literal obstacle =
        literal_of(atom_table_add(&prospects->atoms, symbol, span_of(objects)), literal->negated);
    vec_push(obstacles, obstacle);
    return obstacle_is_fixed(prospects, obstacle) ? FIXED_WEIGHT : 1;
}

/* Keeps just the lighter of the obstacles start..middle-1 and those after them. */
static int keep_lighter(IntVec *obstacles, int start, int middle, int first, int second)
{
    if (second >= first) {
        obstacles->count = middle;
        return first;
    }
    int count = obstacles->count;
    for (obstacles->count = start; middle < count; middle++)
        obstacles->at[obstacles->count++] = obstacles->at[middle];
    return second;
}

int prospects_weigh(Prospects *prospects, const Scope *scope, const Formula *formula, int *binding,
                    IntVec *obstacles)
{
    if (!prospects_spend(prospects, 12))
        return HOPELESS_WEIGHT;
    if (formula->kind == FORMULA_LITERAL)
        return weigh_literal(prospects, formula, binding, obstacles);
    gboolean any = formula->kind == FORMULA_OR || formula->kind == FORMULA_EXISTS;
    int total = any ? HOPELESS_WEIGHT : 0, start = obstacles->count;
    for (gboolean more = assignment_first(prospects->model, scope, formula->variables, binding);
         more; more = assignment_next(prospects->model, scope, formula->variables, binding))
        for (int i = 0; i < formula->part_count; i++) {
            int middle = obstacles->count;
            int weight = prospects_weigh(prospects, scope, &formula->parts[i], binding, obstacles);
            total = any ? keep_lighter(obstacles, start, middle, total, weight)
                        : MIN(total + weight, HOPELESS_WEIGHT);
            if (!prospects_spend(prospects, 1))
                return HOPELESS_WEIGHT;
            if (any && !total)
                return 0;
        }
    return total;
}
