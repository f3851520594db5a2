#include "task/grounding/reachability.h"

static void require(Reachability *reachability, Query *query, const Formula *formula,
                    gboolean negated);

static Term *terms_of(Reachability *reachability, Span variables)
{
    Term *terms = arena_new(&reachability->arena, Term, variables.count);
    for (int i = 0; i < variables.count; i++)
        terms[i] = variable_term(variables.at[i]);
    return terms;
}

static Span variables_of(const QueryAtom *atom)
{
    return (Span){atom->terms, atom->relation->rows.width};
}

static void require_literal(Reachability *reachability, Query *query, Atom atom, gboolean negated)
{
    Datalog *datalog = reachability->datalog;
    if (!negated) {
        QueryAtom view = datalog_view(datalog, query->scope, atom);
        vec_push(&query->atoms, view);
    } else if (atom.symbol == EQUALITY) {
        vec_push(&query->filters, (QueryFilter){NULL, atom.terms});
    } else if (is_static(reachability->model, atom.symbol)) {
        vec_push(&query->filters,
                 (QueryFilter){datalog_predicate(datalog, atom.symbol), atom.terms});
    } else {
        reachability->exact = FALSE;
    }
}

static int count_shared(const QueryAtom *atom, Span variables)
{
    int count = 0;
    FOR_EACH (variable, variables)
        count += span_contains(variables_of(atom), variable_term(variable));
    return count;
}

/* Keeps those of `variables` that one atom of the query binds, as many as can be. To take them
 * from several atoms might be to store a cross product. */
static void keep_bound_together(const Query *query, IntVec *variables)
{
    const QueryAtom *best = query->atoms.at;
    for (int i = 1; i < query->atoms.count; i++)
        if (count_shared(&query->atoms.at[i], span_of(variables)) >
            count_shared(best, span_of(variables)))
            best = &query->atoms.at[i];
    int kept = 0;
    FOR_EACH (variable, *variables)
        if (query->atoms.count && span_contains(variables_of(best), variable_term(variable)))
            variables->at[kept++] = variable;
    variables->count = kept;
}

/* Requires a new relation, over some variables, that holds the answers of all the queries. */
static void require_union(Reachability *reachability, Query *query, Span variables, Query **queries,
                          int count)
{
    Datalog *datalog = reachability->datalog;
    Span outputs = span_copy(&reachability->arena, variables);
    Head head = {datalog_add_relation(datalog, outputs.count), terms_of(reachability, outputs)};
    for (int i = 0; i < count; i++) {
        queries[i]->outputs = outputs;
        datalog_add_rule(datalog, queries[i], NULL, &head, 1);
    }
    vec_push(&query->atoms, (QueryAtom){head.relation, head.terms, 0, 0});
}

static Query *subquery(Reachability *reachability, const Scope *scope, const Formula *formula,
                       gboolean negated)
{
    Query *query = datalog_add_query(reachability->datalog, scope, (Span){0}, (Span){0});
    require(reachability, query, formula, negated);
    return query;
}

static void require_any(Reachability *reachability, Query *query, const Formula *formula,
                        gboolean negated)
{
    g_autofree Query **disjuncts = g_new(Query *, (gsize)formula->part_count + 1);
    g_auto(IntVec) shared = {0};
    for (int variable = 0; variable < query->scope->count; variable++)
        vec_push(&shared, variable);
    for (int i = 0; i < formula->part_count && shared.count; i++) {
        disjuncts[i] = subquery(reachability, query->scope, &formula->parts[i], negated);
        keep_bound_together(disjuncts[i], &shared);
    }
    if (shared.count)
        require_union(reachability, query, span_of(&shared), disjuncts, formula->part_count);
}

static gboolean quantifies(const Formula *formula, int variable)
{
    for (int i = 0; i < formula->part_count; i++)
        if (quantifies(&formula->parts[i], variable))
            return TRUE;
    return span_contains(formula->variables, variable);
}

/* The witnesses are projected away, so that they multiply nothing. But if that might store a cross
 * product, they join the outer query instead. */
static void require_some(Reachability *reachability, Query *query, const Formula *formula,
                         gboolean negated)
{
    Query *body = subquery(reachability, query->scope, formula->parts, negated);
    g_auto(IntVec) outer = {0};
    for (int i = 0; i < body->atoms.count; i++)
        FOR_EACH (term, variables_of(&body->atoms.at[i]))
            vec_push(&outer, term_variable(term));
    int_vec_sort_unique(&outer);
    int count = 0;
    FOR_EACH (variable, outer)
        if (!quantifies(formula, variable))
            outer.at[count++] = variable;
    outer.count = count;
    keep_bound_together(body, &outer);
    if (outer.count == count) {
        require_union(reachability, query, span_of(&outer), &body, 1);
        return;
    }
    for (int i = 0; i < body->atoms.count; i++)
        vec_push(&query->atoms, body->atoms.at[i]);
    for (int i = 0; i < body->filters.count; i++)
        vec_push(&query->filters, body->filters.at[i]);
}

/* Adds to the query what must hold for the formula, or its negation, to be reachable. */
static void require(Reachability *reachability, Query *query, const Formula *formula,
                    gboolean negated)
{
    FormulaKind kind = formula->kind;
    if (kind == FORMULA_LITERAL) {
        require_literal(reachability, query, formula->atom, formula->negated != negated);
    } else if (kind == (negated ? FORMULA_OR : FORMULA_AND)) {
        for (int i = 0; i < formula->part_count; i++)
            require(reachability, query, &formula->parts[i], negated);
    } else {
        reachability->exact = FALSE;
        if (kind == (negated ? FORMULA_FORALL : FORMULA_EXISTS))
            require_some(reachability, query, formula, negated);
        else if (kind == (negated ? FORMULA_AND : FORMULA_OR))
            require_any(reachability, query, formula, negated);
    }
}

static gboolean binds(const Query *query, int variable)
{
    for (int i = 0; i < query->atoms.count; i++)
        if (span_contains(variables_of(&query->atoms.at[i]), variable_term(variable)))
            return TRUE;
    return FALSE;
}

/* An output that no atom binds takes every object of its type. */
static void bind_outputs(Reachability *reachability, Query *query)
{
    FOR_EACH (variable, query->outputs) {
        if (binds(query, variable))
            continue;
        Relation *type =
            datalog_type(reachability->datalog, query->scope->variables[variable].type);
        vec_push(&query->atoms,
                 (QueryAtom){type, terms_of(reachability, (Span){&variable, 1}), 0, 0});
    }
}

Query *reachability_query(Reachability *reachability, const Scope *scope, Span inputs,
                          Span variables, const Formula *formula, gboolean negated)
{
    Query *query = datalog_add_query(reachability->datalog, scope, inputs, variables);
    require(reachability, query, formula, negated);
    bind_outputs(reachability, query);
    return query;
}

/* Rules */

typedef VEC(Head) Heads;

static Span parameters_of(Reachability *reachability, const Scope *scope)
{
    int *parameters = arena_new(&reachability->arena, int, scope->parameter_count);
    for (int i = 0; i < scope->parameter_count; i++)
        parameters[i] = i;
    return (Span){parameters, scope->parameter_count};
}

static void append_adds(Reachability *reachability, const SchemaEffect *effect, Heads *heads)
{
    for (int i = 0; i < effect->change_count; i++) {
        Atom atom = effect->changes[i].atom;
        if (!effect->changes[i].negated)
            vec_push(heads,
                     (Head){datalog_predicate(reachability->datalog, atom.symbol), atom.terms});
    }
}

static void list_variables(const Heads *heads, IntVec *variables)
{
    for (int i = 0; i < heads->count; i++)
        FOR_EACH (term, ((Span){heads->at[i].terms, heads->at[i].relation->rows.width}))
            if (term < 0)
                vec_push(variables, term_variable(term));
    int_vec_sort_unique(variables);
}

static void add_effect_rule(Reachability *reachability, const Scope *scope, QueryAtom action,
                            const SchemaEffect *effect)
{
    Heads heads = {0};
    g_auto(IntVec) outputs = {0};
    append_adds(reachability, effect, &heads);
    list_variables(&heads, &outputs);
    reachability->exact = FALSE;
    if (heads.count) {
        Query *body = datalog_add_query(reachability->datalog, scope, (Span){0}, span_of(&outputs));
        vec_push(&body->atoms, action);
        require(reachability, body, &effect->condition, FALSE);
        bind_outputs(reachability, body);
        datalog_add_rule(reachability->datalog, body, NULL, heads.at, heads.count);
    }
    vec_clear(&heads);
}

/* The effect without which the schema changes nothing, if there is such. */
static const SchemaEffect *only_effect(const Schema *schema)
{
    const SchemaEffect *only = NULL;
    for (int i = 0; i < schema->effect_count; i++) {
        if (!schema->effects[i].change_count)
            continue;
        if (only)
            return NULL;
        only = &schema->effects[i];
    }
    return only;
}

static Relation *add_schema_rules(Reachability *reachability, const Schema *schema,
                                  gboolean with_idle)
{
    Span parameters = parameters_of(reachability, &schema->scope);
    QueryAtom action = {datalog_add_relation(reachability->datalog, parameters.count),
                        terms_of(reachability, parameters), 0, 0};
    Query *body = datalog_add_query(reachability->datalog, &schema->scope, (Span){0}, parameters);
    const SchemaEffect *required = with_idle ? NULL : only_effect(schema);
    require(reachability, body, &schema->precondition, FALSE);
    if (required)
        require(reachability, body, &required->condition, FALSE);
    bind_outputs(reachability, body);
    Heads heads = {0};
    for (int i = 0; i < schema->effect_count; i++) {
        const SchemaEffect *effect = &schema->effects[i];
        if (schema_effect_is_plain(effect) || (effect == required && !effect->variables.count))
            append_adds(reachability, effect, &heads);
        else
            add_effect_rule(reachability, &schema->scope, action, effect);
    }
    datalog_add_rule(reachability->datalog, body, action.relation, heads.at, heads.count);
    vec_clear(&heads);
    return action.relation;
}

static void add_axiom_rules(Reachability *reachability, const Axiom *axiom, const Formula *body)
{
    if (body->kind == FORMULA_OR || body->kind == FORMULA_EXISTS) {
        for (int i = 0; i < body->part_count; i++)
            add_axiom_rules(reachability, axiom, &body->parts[i]);
        return;
    }
    Span parameters = parameters_of(reachability, &axiom->scope);
    Head head = {datalog_predicate(reachability->datalog, axiom->predicate),
                 terms_of(reachability, parameters)};
    Query *query =
        reachability_query(reachability, &axiom->scope, (Span){0}, parameters, body, FALSE);
    datalog_add_rule(reachability->datalog, query, NULL, &head, 1);
}

void reachability_init(Reachability *reachability, const Model *model, gboolean with_idle,
                       Meter *meter)
{
    *reachability = (Reachability){.model = model,
                                   .meter = meter,
                                   .datalog = datalog_new(model, meter),
                                   .exact = !model->axioms.count};
    reachability->actions = arena_new(&reachability->arena, Relation *, model->schemas.count);
    for (int i = 0; i < model->schemas.count; i++)
        reachability->actions[i] = add_schema_rules(reachability, &model->schemas.at[i], with_idle);
    for (int i = 0; i < model->axioms.count; i++)
        add_axiom_rules(reachability, &model->axioms.at[i], &model->axioms.at[i].body);
}

static void sort_relation(Reachability *reachability, Relation *relation)
{
    relation_drop_indexes(relation);
    if (!meter_stopped(reachability->meter))
        table_sort(&relation->rows, reachability->model->objects.count,
                   reachability->meter->budget);
}

void reachability_run(Reachability *reachability)
{
    const Model *model = reachability->model;
    datalog_run(reachability->datalog);
    for (int schema = 0; schema < model->schemas.count; schema++)
        sort_relation(reachability, reachability->actions[schema]);
    for (int predicate = 0; predicate < model->predicates.count; predicate++)
        if (!is_static(model, predicate))
            sort_relation(reachability, datalog_predicate(reachability->datalog, predicate));
}

void reachability_clear(Reachability *reachability)
{
    datalog_free(reachability->datalog);
    arena_clear(&reachability->arena);
}
