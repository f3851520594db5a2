#include "task/grounding/datalog.h"

typedef struct Store Store;

/* A relation with its place in the flow of rows. */
struct Store {
    Relation relation; /* First, so that a Relation is its Store. */
    int announced;     /* The views and the readers know of the rows before this one. */
    gboolean queued;
    IntVec readers; /* Rules. */

    /* A pattern has two cells for each column: an object, or the complement of the first column
     * with the same variable; and the variable's type. */
    Table patterns;
    IntVec views;         /* Stores, by pattern. */
    IntVec general_views; /* The patterns without objects. */
};

/* A view with an object in its pattern is filed under that object. */
typedef struct {
    const Store *source;
    int pattern, column;
} Watch;
typedef VEC(Watch) Watches;

typedef struct {
    Query *body;
    Relation *answers;
    const Head *heads;
    int head_count;
    int *sizes; /* By atom: its rows when the rule last woke. Its `to` counts those joined. */
    int filled; /* The atoms before this one have rows. */
    gboolean queued, started;
} DatalogRule;

struct Datalog {
    const Model *model;
    Meter *meter;
    Arena arena;
    GPtrArray *stores; /* The predicates' come first. */
    GPtrArray *queries;
    Relation **types;
    Watches *watches; /* By object. */
    VEC(DatalogRule) rules;
    IntVec woken;     /* Rules. */
    GPtrArray *grown; /* Stores with rows to announce. */
    Join join;
    IntVec cells, binding;
};

static void store_clear(gpointer data)
{
    Store *store = data;
    relation_drop_indexes(&store->relation);
    table_clear(&store->relation.rows);
    table_clear(&store->patterns);
    vec_clear(&store->readers);
    vec_clear(&store->views);
    vec_clear(&store->general_views);
}

static void query_clear(gpointer data)
{
    Query *query = data;
    vec_clear(&query->atoms);
    vec_clear(&query->filters);
}

Relation *datalog_add_relation(Datalog *datalog, int width)
{
    Store *store = arena_new(&datalog->arena, Store, 1);
    store->relation.rows.width = width;
    store->patterns.width = 2 * width;
    vec_reserve(&datalog->cells, 2 * width + 1);
    g_ptr_array_add(datalog->stores, store);
    return &store->relation;
}

Datalog *datalog_new(const Model *model, Meter *meter)
{
    Datalog *datalog = g_new0(Datalog, 1);
    datalog->model = model;
    datalog->meter = meter;
    datalog->stores = g_ptr_array_new_with_free_func(store_clear);
    datalog->queries = g_ptr_array_new_with_free_func(query_clear);
    datalog->grown = g_ptr_array_new();
    datalog->types = arena_new(&datalog->arena, Relation *, model->types.count);
    datalog->watches = arena_new(&datalog->arena, Watches, model->objects.count);
    for (int predicate = 0; predicate < model->predicates.count; predicate++)
        datalog_add_relation(datalog, model->predicates.at[predicate].arity);
    return datalog;
}

void datalog_free(Datalog *datalog)
{
    for (int object = 0; object < datalog->model->objects.count; object++)
        vec_clear(&datalog->watches[object]);
    g_ptr_array_unref(datalog->stores);
    g_ptr_array_unref(datalog->queries);
    g_ptr_array_unref(datalog->grown);
    join_clear(&datalog->join);
    vec_clear(&datalog->rules);
    vec_clear(&datalog->woken);
    vec_clear(&datalog->cells);
    vec_clear(&datalog->binding);
    arena_clear(&datalog->arena);
    g_free(datalog);
}

Relation *datalog_predicate(Datalog *datalog, int predicate)
{
    return g_ptr_array_index(datalog->stores, predicate);
}

/* Rows */

static inline void note_new_row(Datalog *datalog, Relation *relation)
{
    Store *store = (Store *)relation;
    meter_count(datalog->meter, 1, relation->rows.width);
    if (!store->queued)
        g_ptr_array_add(datalog->grown, store);
    store->queued = TRUE;
}

static void add_new_row(Datalog *datalog, Relation *relation, const int *cells)
{
    table_append(&relation->rows, cells);
    note_new_row(datalog, relation);
}

static void add_row(Datalog *datalog, Relation *relation, const int *cells)
{
    int count = relation->rows.count;
    if (table_intern(&relation->rows, cells) == count)
        note_new_row(datalog, relation);
}

Relation *datalog_type(Datalog *datalog, int type)
{
    if (!datalog->types[type]) {
        datalog->types[type] = datalog_add_relation(datalog, 1);
        FOR_EACH (object, datalog->model->types.at[type].objects)
            add_new_row(datalog, datalog->types[type], &object);
    }
    return datalog->types[type];
}

/* Views */

static int first_column_of(const Term *terms, Term term)
{
    int column = 0;
    while (terms[column] != term)
        column++;
    return column;
}

static int intern_pattern(Datalog *datalog, Store *source, const Scope *scope, const Term *terms)
{
    int *cell = datalog->cells.at;
    for (int column = 0; column < source->relation.rows.width; column++) {
        Term term = terms[column];
        *cell++ = term >= 0 ? term : ~first_column_of(terms, term);
        *cell++ = term >= 0 ? 0 : scope->variables[term_variable(term)].type;
    }
    return table_intern(&source->patterns, datalog->cells.at);
}

/* Files the view under its least watched object, which keeps all the lists short. */
static void watch_pattern(Datalog *datalog, Store *source, int pattern, const Term *terms)
{
    Watches *shortest = NULL;
    Watch watch = {source, pattern, 0};
    for (int column = 0; column < source->relation.rows.width; column++) {
        Watches *watches = terms[column] < 0 ? NULL : &datalog->watches[terms[column]];
        if (watches && (!shortest || watches->count < shortest->count)) {
            shortest = watches;
            watch.column = column;
        }
    }
    if (shortest)
        vec_push(shortest, watch);
    else
        vec_push(&source->general_views, pattern);
}

QueryAtom datalog_view(Datalog *datalog, const Scope *scope, Atom atom)
{
    Store *source = g_ptr_array_index(datalog->stores, atom.symbol);
    int arity = source->relation.rows.width, width = 0;
    Term *variables = arena_new(&datalog->arena, Term, arity);
    for (int column = 0; column < arity; column++)
        if (atom.terms[column] < 0 && first_column_of(atom.terms, atom.terms[column]) == column)
            variables[width++] = atom.terms[column];
    int pattern = intern_pattern(datalog, source, scope, atom.terms);
    if (pattern == source->views.count) {
        vec_push(&source->views, (int)datalog->stores->len);
        datalog_add_relation(datalog, width);
        watch_pattern(datalog, source, pattern, atom.terms);
    }
    return (QueryAtom){g_ptr_array_index(datalog->stores, source->views.at[pattern]), variables, 0,
                       0};
}

static void offer_to_view(Datalog *datalog, const Store *source, int pattern, const int *row)
{
    const int *cell = table_row(&source->patterns, pattern);
    int *projected = datalog->cells.at;
    for (int column = 0; column < source->relation.rows.width; column++, cell += 2) {
        if (row[column] != term_object(cell[0], row) ||
            !bitset_has(datalog->model->types.at[cell[1]].members, row[column]))
            return;
        if (cell[0] == ~column)
            *projected++ = row[column];
    }
    add_new_row(datalog, g_ptr_array_index(datalog->stores, source->views.at[pattern]),
                datalog->cells.at);
}

static void offer_to_views(Datalog *datalog, const Store *source, const int *row)
{
    int work = source->general_views.count;
    FOR_EACH (pattern, source->general_views)
        offer_to_view(datalog, source, pattern, row);
    for (int column = 0; column < source->relation.rows.width; column++) {
        const Watches *watches = &datalog->watches[row[column]];
        for (int i = 0; i < watches->count; i++, work++)
            if (watches->at[i].source == source && watches->at[i].column == column)
                offer_to_view(datalog, source, watches->at[i].pattern, row);
    }
    meter_spend(datalog->meter, work);
}

/* Rules */

Query *datalog_add_query(Datalog *datalog, const Scope *scope, Span inputs, Span outputs)
{
    Query *query = arena_new(&datalog->arena, Query, 1);
    query->scope = scope;
    query->inputs = span_copy(&datalog->arena, inputs);
    query->outputs = span_copy(&datalog->arena, outputs);
    vec_reserve(&datalog->binding, scope->count + 1);
    g_ptr_array_add(datalog->queries, query);
    return query;
}

static void wake(Datalog *datalog, int rule)
{
    if (!datalog->rules.at[rule].queued)
        vec_push(&datalog->woken, rule);
    datalog->rules.at[rule].queued = TRUE;
}

void datalog_add_rule(Datalog *datalog, Query *body, Relation *answers, const Head *heads,
                      int head_count)
{
    for (int i = 0; i < body->atoms.count; i++)
        vec_push(&((Store *)body->atoms.at[i].relation)->readers, datalog->rules.count);
    vec_push(&datalog->rules,
             (DatalogRule){.body = body,
                           .answers = answers,
                           .heads = arena_copy(&datalog->arena, heads, sizeof(Head) * head_count),
                           .head_count = head_count,
                           .sizes = arena_new(&datalog->arena, int, body->atoms.count)});
    wake(datalog, datalog->rules.count - 1);
}

static void record_answer(Datalog *datalog, const DatalogRule *rule)
{
    Span outputs = rule->body->outputs;
    for (int i = 0; i < outputs.count; i++)
        datalog->cells.at[i] = datalog->binding.at[outputs.at[i]];
    if (datalog->join.has_witnesses)
        add_row(datalog, rule->answers, datalog->cells.at);
    else
        add_new_row(datalog, rule->answers, datalog->cells.at);
}

static void join_body(Datalog *datalog, const DatalogRule *rule)
{
    int *binding = datalog->binding.at;
    join_plan(&datalog->join, rule->body, datalog->model, datalog->meter);
    double free_answers = join_free_answers(&datalog->join);
    while (join_next(&datalog->join, binding)) {
        meter_foresee(datalog->meter, free_answers);
        if (rule->answers)
            record_answer(datalog, rule);
        for (const Head *head = rule->heads; head < rule->heads + rule->head_count; head++)
            add_row(
                datalog, head->relation,
                bind_terms(head->terms, head->relation->rows.width, binding, datalog->cells.at));
        meter_spend(datalog->meter, 2 * (gint64)rule->head_count);
    }
}

/* Joins the new rows of each atom with all rows of those before it and old rows of those after. */
static void join_new_rows(Datalog *datalog, DatalogRule *rule)
{
    for (int i = 0; i < rule->body->atoms.count; i++) {
        QueryAtom *atom = &rule->body->atoms.at[i];
        if (atom->to == rule->sizes[i])
            continue;
        atom->from = atom->to;
        atom->to = rule->sizes[i];
        join_body(datalog, rule);
        atom->from = 0;
    }
}

static void evaluate(Datalog *datalog, DatalogRule *rule)
{
    QueryAtom *atoms = rule->body->atoms.at;
    int count = rule->body->atoms.count;
    rule->queued = FALSE;
    while (rule->filled < count && atoms[rule->filled].relation->rows.count)
        rule->filled++;
    if (rule->filled < count || !meter_spend(datalog->meter, count))
        return;
    meter_enter(datalog->meter, rule->body->scope);
    for (int i = 0; i < count; i++)
        rule->sizes[i] = atoms[i].relation->rows.count;
    if (rule->started) {
        join_new_rows(datalog, rule);
        return;
    }
    rule->started = TRUE;
    for (int i = 0; i < count; i++)
        atoms[i].to = rule->sizes[i];
    join_body(datalog, rule);
}

static void announce_new_rows(Datalog *datalog)
{
    while (datalog->grown->len) {
        Store *store = g_ptr_array_steal_index(datalog->grown, datalog->grown->len - 1);
        const Table *rows = &store->relation.rows;
        store->queued = FALSE;
        while (store->views.count && store->announced < rows->count &&
               !meter_stopped(datalog->meter))
            offer_to_views(datalog, store, table_row(rows, store->announced++));
        FOR_EACH (rule, store->readers)
            wake(datalog, rule);
        meter_spend(datalog->meter, store->readers.count);
    }
}

static void add_initial_rows(Datalog *datalog)
{
    const Model *model = datalog->model;
    Store *equality = g_ptr_array_index(datalog->stores, EQUALITY);
    for (int object = 0; equality->views.count && object < model->objects.count; object++)
        add_new_row(datalog, &equality->relation, (int[]){object, object});
    for (int i = 0; i < model->init.count; i++)
        add_new_row(datalog, datalog_predicate(datalog, model->init.at[i].symbol),
                    model->init.at[i].terms);
}

void datalog_run(Datalog *datalog)
{
    g_auto(IntVec) round = {0};
    add_initial_rows(datalog);
    announce_new_rows(datalog);
    while (datalog->woken.count && !meter_stopped(datalog->meter)) {
        int_vec_assign(&round, span_of(&datalog->woken));
        datalog->woken.count = 0;
        FOR_EACH (rule, round) {
            evaluate(datalog, &datalog->rules.at[rule]);
            announce_new_rows(datalog);
        }
    }
}
