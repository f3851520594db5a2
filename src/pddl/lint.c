#include "pddl/lint.h"

#include "pddl/diagnostics.h"

typedef struct {
    const Model *model;
    HasseDiagnostics *diagnostics;
    Word *predicates, *objects; /* Those in use. */
    GHashTable *overlaps;       /* From a type to the set of those that can share an object. */
    const Scope *scope;
    Word *variables; /* Those of `scope` in use. */
} Lint;

/* Two types can share an object if some type is a kind of both. */
static const Word *overlapping_types(Lint *lint, int type)
{
    const Model *model = lint->model;
    const Type *key = &model->types.at[type];
    Word *overlapping = g_hash_table_lookup(lint->overlaps, key);
    if (overlapping)
        return overlapping;
    overlapping = bitset_new(model->types.count);
    for (int other = 0; other < model->types.count; other++) {
        g_autofree Word *supertypes = model_supertypes(model, other);
        if (bitset_has(supertypes, type))
            bitset_unite(overlapping, supertypes, bitset_words(model->types.count));
    }
    g_hash_table_insert(lint->overlaps, (Type *)key, overlapping);
    return overlapping;
}

static void check_argument(Lint *lint, Atom atom, int index, Position position)
{
    const Model *model = lint->model;
    const Predicate *predicate = &model->predicates.at[atom.symbol];
    Term term = atom.terms[index];
    const Variable *variable = term < 0 ? &lint->scope->variables[term_variable(term)] : NULL;
    int wanted = predicate->parameters[index].type;
    int given = variable ? variable->type : model->objects.at[term].type;
    if (given == wanted || wanted == 0 ||
        (variable ? bitset_has(overlapping_types(lint, wanted), given)
                  : bitset_has(model->types.at[wanted].members, term)))
        return;
    diagnostics_warn(lint->diagnostics, position,
                     "wrong type: argument %d of '%s' should be of type %s, but '%s' is of type %s",
                     index + 1, predicate->name.spelling, model->types.at[wanted].name.spelling,
                     variable ? variable->name.spelling : model->objects.at[term].name.spelling,
                     model->types.at[given].name.spelling);
}

static void use_terms(Lint *lint, Span terms)
{
    FOR_EACH (term, terms)
        bitset_add(term < 0 ? lint->variables : lint->objects,
                   term < 0 ? term_variable(term) : term);
}

static void use_atom(Lint *lint, Atom atom, Position position)
{
    int arity = lint->model->predicates.at[atom.symbol].arity;
    use_terms(lint, (Span){atom.terms, arity});
    for (int i = 0; i < arity; i++)
        check_argument(lint, atom, i, position);
}

static void use_literal(const Formula *literal, gpointer data)
{
    Lint *lint = data;
    bitset_add(lint->predicates, literal->atom.symbol);
    use_atom(lint, literal->atom, literal->position);
}

static void use_effect(Lint *lint, const SchemaEffect *effect)
{
    formula_each_literal(&effect->condition, use_literal, lint);
    for (int i = 0; i < effect->change_count; i++) {
        bitset_add(lint->predicates, effect->changes[i].atom.symbol);
        use_atom(lint, effect->changes[i].atom, effect->changes[i].position);
    }
    for (int i = 0; i < effect->cost_count; i++) {
        Atom function = effect->costs[i].function;
        if (function.symbol >= 0)
            use_terms(lint,
                      (Span){function.terms, lint->model->functions.at[function.symbol].arity});
    }
}

/* Checks the condition and effects of an action, a rule or the goal. */
static void check_scope(Lint *lint, const Scope *scope, const Formula *condition,
                        const Schema *schema)
{
    g_autofree Word *used = lint->variables = bitset_new(scope->count);
    lint->scope = scope;
    formula_each_literal(condition, use_literal, lint);
    for (int i = 0; schema && i < schema->effect_count; i++)
        use_effect(lint, &schema->effects[i]);
    for (int i = 0; i < scope->count; i++) {
        const Name *name = &scope->variables[i].name;
        if (bitset_has(used, i))
            continue;
        if (i >= scope->parameter_count)
            diagnostics_warn(lint->diagnostics, name->position, "unused variable '%s'",
                             name->spelling);
        else if (schema)
            diagnostics_warn(lint->diagnostics, name->position,
                             "unused parameter '%s' of action '%s'", name->spelling,
                             schema->name.spelling);
    }
}

static void check_predicates(const Lint *lint)
{
    for (int i = EQUALITY + 1; i < lint->model->predicates.count; i++) {
        const Name *name = &lint->model->predicates.at[i].name;
        if (!bitset_has(lint->predicates, i))
            diagnostics_warn(lint->diagnostics, name->position,
                             "unused predicate '%s': no action, rule or goal mentions it",
                             name->spelling);
    }
}

static void check_objects(const Lint *lint)
{
    const Model *model = lint->model;
    for (int i = 0; i < model->valued.atoms.count; i++) {
        const AtomEntry *term = &model->valued.atoms.at[i];
        for (int j = 0; j < model->functions.at[term->symbol].arity; j++)
            bitset_add(lint->objects, term->objects[j]);
    }
    for (int i = 0; i < model->objects.count; i++) {
        const Name *name = &model->objects.at[i].name;
        if (!bitset_has(lint->objects, i))
            diagnostics_warn(lint->diagnostics, name->position,
                             "unused object '%s': no fact, goal or action mentions it",
                             name->spelling);
    }
}

static const Cost *first_cost(const Model *model)
{
    for (int s = 0; s < model->schemas.count; s++)
        for (int e = 0; e < model->schemas.at[s].effect_count; e++)
            if (model->schemas.at[s].effects[e].cost_count)
                return model->schemas.at[s].effects[e].costs;
    return NULL;
}

static void check_metric(const Lint *lint)
{
    const Model *model = lint->model;
    const Cost *cost = first_cost(model);
    if (cost && !model->has_metric)
        diagnostics_warn(lint->diagnostics, cost->position,
                         "costs are ignored and every step counts 1, as the problem has no "
                         "(:metric minimize (total-cost))");
    else if (!cost && model->has_metric)
        diagnostics_warn(lint->diagnostics, model->problem.position,
                         "every plan costs 0, as no action increases total-cost");
}

static void check_schema(Lint *lint, const Schema *schema)
{
    check_scope(lint, &schema->scope, &schema->precondition, schema);
    for (int i = 0; i < schema->effect_count; i++)
        if (schema->effects[i].change_count)
            return;
    diagnostics_warn(lint->diagnostics, schema->name.position, "action '%s' changes nothing",
                     schema->name.spelling);
}

void model_lint(const Model *model, HasseDiagnostics *diagnostics)
{
    g_autofree Word *predicates = bitset_new(model->predicates.count);
    g_autofree Word *objects = bitset_new(model->objects.count);
    g_autoptr(GHashTable) overlaps = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Lint lint = {model, diagnostics, predicates, objects, overlaps, NULL, NULL};
    for (int i = 0; i < model->axioms.count; i++)
        check_scope(&lint, &model->axioms.at[i].scope, &model->axioms.at[i].body, NULL);
    for (int i = 0; i < model->schemas.count; i++)
        check_schema(&lint, &model->schemas.at[i]);
    check_scope(&lint, &model->goal_scope, &model->goal, NULL);
    for (int i = 0; i < model->init.count; i++)
        use_atom(&lint, model->init.at[i], model->init_positions.at[i]);
    check_predicates(&lint);
    if (hasse_model_has_problem(model)) {
        check_objects(&lint);
        check_metric(&lint);
    }
}
