#include "explain/no_plan/attempts.h"

typedef struct {
    const Formula *formula;
    IntVec open; /* Its variables that are not in the order yet. */
    int level;   /* How many variables of the order it needs. */
} Conjunct;

typedef struct {
    AttemptSearch *search;
    const Achiever *achiever;
    IntVec binding, open, order, obstacles;
    int constrained; /* The variables of the order from here on occur in no conjunct. */
    VEC(Conjunct) conjuncts;
} Walk;

static void note_variables(const Formula *literal, gpointer data)
{
    Walk *walk = data;
    IntVec *open = &vec_last(&walk->conjuncts).open;
    Span terms = atom_terms(walk->search->prospects->model, literal->atom);
    FOR_EACH (term, terms)
        if (term < 0 && span_contains(span_of(&walk->open), term_variable(term)) &&
            !span_contains(span_of(open), term_variable(term)))
            vec_push(open, term_variable(term));
}

static void add_conjuncts(Walk *walk, const Formula *formula)
{
    if (formula->kind == FORMULA_AND) {
        for (int i = 0; i < formula->part_count; i++)
            add_conjuncts(walk, &formula->parts[i]);
        return;
    }
    vec_push(&walk->conjuncts, (Conjunct){.formula = formula});
    formula_each_literal(formula, note_variables, walk);
}

static gboolean remove_item(IntVec *vec, int item)
{
    for (int i = 0; i < vec->count; i++)
        if (vec->at[i] == item) {
            vec->at[i] = vec_pop(vec);
            return TRUE;
        }
    return FALSE;
}

/* A variable of the conjunct that is nearest to being decided, or -1. */
static int next_variable(const Walk *walk)
{
    const IntVec *best = NULL;
    for (int i = 0; i < walk->conjuncts.count; i++) {
        const IntVec *open = &walk->conjuncts.at[i].open;
        if (open->count && (!best || open->count < best->count))
            best = open;
    }
    return best ? best->at[0] : -1;
}

static void order_variables(Walk *walk)
{
    for (int variable; (variable = next_variable(walk)) >= 0;) {
        vec_push(&walk->order, variable);
        remove_item(&walk->open, variable);
        for (int i = 0; i < walk->conjuncts.count; i++)
            if (remove_item(&walk->conjuncts.at[i].open, variable))
                walk->conjuncts.at[i].level = walk->order.count;
    }
    walk->constrained = walk->order.count;
    int_vec_append(&walk->order, span_of(&walk->open));
}

/* Adds the conjuncts that are decided at this level. FALSE if the attempt gets too heavy. */
static gboolean weigh_level(Walk *walk, int level, Attempt *attempt)
{
    for (int i = 0; i < walk->conjuncts.count && attempt->weight <= walk->search->max_weight; i++) {
        const Conjunct *conjunct = &walk->conjuncts.at[i];
        if (conjunct->level != level)
            continue;
        int weight = prospects_weigh(walk->search->prospects, walk->achiever->scope,
                                     conjunct->formula, walk->binding.at, &walk->obstacles);
        attempt->weight += weight;
        if (weight && !attempt->blocked)
            attempt->blocked = conjunct->formula;
    }
    return prospects_spend(walk->search->prospects, 1 + walk->conjuncts.count / 4) &&
           attempt->weight <= walk->search->max_weight;
}

/* If a conjunct is a static atom with the variable and a known object, lists the values that the
 * initial state has for the variable beside that object. */
static gboolean list_neighbours(const Walk *walk, const Conjunct *conjunct, int variable,
                                IntVec *values)
{
    const Prospects *prospects = walk->search->prospects;
    const Formula *literal = conjunct->formula;
    if (literal->kind != FORMULA_LITERAL || literal->negated || literal->atom.symbol == EQUALITY ||
        prospects->achievers_of[literal_of(literal->atom.symbol, FALSE)].count)
        return FALSE;
    Span terms = atom_terms(prospects->model, literal->atom);
    int own = -1, known = -1;
    for (int column = 0; column < terms.count; column++)
        *(terms.at[column] == variable_term(variable) ? &own : &known) = column;
    if (own < 0 || known < 0)
        return FALSE;
    Span facts = prospects_initial_with(prospects, literal->atom.symbol, known,
                                        term_object(terms.at[known], walk->binding.at));
    FOR_EACH (fact, facts)
        vec_push(values, prospects->model->init.at[fact].terms[own]);
    int_vec_sort_unique(values);
    return TRUE;
}

/* The values to try at a level. Few will do if the attempt cannot afford a fixed obstacle. */
static Span candidates(const Walk *walk, int level, const Type *type, int spare_weight,
                       IntVec *values)
{
    for (int i = 0; spare_weight < FIXED_WEIGHT && i < walk->conjuncts.count; i++)
        if (walk->conjuncts.at[i].level == level + 1 &&
            list_neighbours(walk, &walk->conjuncts.at[i], walk->order.at[level], values))
            return span_of(values);
    return type->objects;
}

static void descend(Walk *walk, int level, Attempt attempt)
{
    AttemptSearch *search = walk->search;
    if (!weigh_level(walk, level, &attempt))
        return;
    if (level == walk->order.count) {
        attempt.obstacles = span_of(&walk->obstacles);
        search->max_weight = search->func(&attempt, search->data);
        return;
    }
    int variable = walk->order.at[level], obstacles = walk->obstacles.count;
    const Type *type =
        &search->prospects->model->types.at[walk->achiever->scope->variables[variable].type];
    g_auto(IntVec) values = {0};
    Span objects = candidates(walk, level, type, search->max_weight - attempt.weight, &values);
    FOR_EACH (object, objects) {
        if (!bitset_has(type->members, object))
            continue;
        walk->binding.at[variable] = object;
        walk->obstacles.count = obstacles;
        descend(walk, level + 1, attempt);
        if (level >= walk->constrained || attempt.weight > search->max_weight ||
            !prospects_spend(search->prospects, 1))
            return;
    }
}

/* Tries all values of the achiever's variables that are still unbound. */
static void walk_instances(Walk *walk)
{
    const Achiever *achiever = walk->achiever;
    for (int variable = 0; variable < achiever->scope->count; variable++)
        if (walk->binding.at[variable] < 0 && (variable < achiever->scope->parameter_count ||
                                               span_contains(achiever->variables, variable)))
            vec_push(&walk->open, variable);
    add_conjuncts(walk, achiever->precondition);
    if (achiever->condition)
        add_conjuncts(walk, achiever->condition);
    order_variables(walk);
    if (prospects_spend(walk->search->prospects, 40 + 20 * (gint64)walk->conjuncts.count))
        descend(walk, 0, (Attempt){.schema = achiever->schema, .binding = walk->binding.at});
}

static void walk_clear(Walk *walk)
{
    for (int i = 0; i < walk->conjuncts.count; i++)
        vec_clear(&walk->conjuncts.at[i].open);
    vec_clear(&walk->conjuncts);
    vec_clear(&walk->binding);
    vec_clear(&walk->open);
    vec_clear(&walk->order);
    vec_clear(&walk->obstacles);
}

gboolean attempts_to_give(AttemptSearch search, Atom atom, gboolean negated)
{
    Prospects *prospects = search.prospects;
    FOR_EACH (achiever, prospects->achievers_of[literal_of(atom.symbol, negated)]) {
        Walk walk = {.search = &search, .achiever = &prospects->achievers.at[achiever]};
        if (prospects_spend(prospects, 4) &&
            prospects_unify(prospects, walk.achiever, atom, &walk.binding))
            walk_instances(&walk);
        walk_clear(&walk);
    }
    return prospects_spend(prospects, 1);
}

gboolean attempts_to_run(AttemptSearch search, int schema, const Formula *precondition)
{
    Achiever achiever = {.schema = schema,
                         .scope = &search.prospects->model->schemas.at[schema].scope,
                         .precondition = precondition};
    Walk walk = {.search = &search, .achiever = &achiever};
    while (walk.binding.count <= achiever.scope->count)
        vec_push(&walk.binding, -1);
    walk_instances(&walk);
    walk_clear(&walk);
    return prospects_spend(search.prospects, 1);
}
