/* What follows from a whole model: the objects of each type, what changes, and the strata. */
#include "pddl/reader.h"

static void list_objects(Model *model, Type *type)
{
    int words = bitset_words(model->objects.count), count = 0;
    int *objects = arena_new(&model->arena, int, bitset_count(type->members, words));
    FOR_EACH_BIT (object, type->members, words)
        objects[count++] = object;
    type->objects = (Span){objects, count};
}

static void fill_types(Reader *reader)
{
    Model *model = reader->model;
    int words = bitset_words(model->objects.count), type_count = model->types.count;
    gsize size = sizeof(Word) * (gsize)words * (gsize)type_count;
    if (!budget_reserve(&reader->budget, size))
        return;
    Word *members = arena_alloc(&model->arena, size);
    g_auto(Arena) scratch = {0};
    const Span *declared = spans_by_key(&scratch, type_count, span_of(&reader->memberships));
    for (int type = 0; type < type_count; type++) {
        if (!declared[type].count)
            continue;
        g_autofree Word *supertypes = model_supertypes(model, type);
        FOR_EACH_BIT (supertype, supertypes, bitset_words(type_count)) {
            if (!budget_spend(&reader->budget, declared[type].count))
                return;
            FOR_EACH (object, declared[type])
                bitset_add(bitset_row(members, words, supertype), object);
        }
    }
    for (int type = 0; type < type_count; type++) {
        model->types.at[type].members = bitset_row(members, words, type);
        list_objects(model, &model->types.at[type]);
        if (!budget_spend(&reader->budget, words + model->types.at[type].objects.count))
            return;
    }
}

/* A literal in the body of a rule. */
typedef struct {
    int head;
    const Formula *literal;
} Use;

typedef struct {
    Arena arena;
    VEC(Use) all;
    const Span *of; /* By the predicate that is used. */
    int head;
} Uses;

static void add_use(const Formula *literal, gpointer data)
{
    Uses *uses = data;
    vec_push(&uses->all, (Use){uses->head, literal});
}

static Uses find_uses(const Model *model)
{
    Uses uses = {0};
    for (int i = 0; i < model->axioms.count; i++) {
        uses.head = model->axioms.at[i].predicate;
        formula_each_literal(&model->axioms.at[i].body, add_use, &uses);
    }
    g_auto(IntVec) pairs = {0};
    for (int i = 0; i < uses.all.count; i++)
        int_vec_append(&pairs, (Span){(int[]){uses.all.at[i].literal->atom.symbol, i}, 2});
    uses.of = spans_by_key(&uses.arena, model->predicates.count, span_of(&pairs));
    return uses;
}

static void uses_clear(Uses *uses)
{
    arena_clear(&uses->arena);
    vec_clear(&uses->all);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Uses, uses_clear)

/* Adds to a set of predicates all that are derived from them. */
static void add_dependents(const Model *model, const Uses *uses, Word *set)
{
    g_auto(IntVec) stack = {0};
    FOR_EACH_BIT (predicate, set, bitset_words(model->predicates.count))
        vec_push(&stack, predicate);
    while (stack.count) {
        Span direct = uses->of[vec_pop(&stack)];
        FOR_EACH (use, direct) {
            int head = uses->all.at[use].head;
            if (!bitset_has(set, head))
                vec_push(&stack, head);
            bitset_add(set, head);
        }
    }
}

void model_find_changes(Model *model)
{
    g_autofree Word *changed = bitset_new(model->predicates.count);
    for (int s = 0; s < model->schemas.count; s++) {
        const Schema *schema = &model->schemas.at[s];
        for (int e = 0; e < schema->effect_count; e++)
            for (int c = 0; c < schema->effects[e].change_count; c++)
                bitset_add(changed, schema->effects[e].changes[c].atom.symbol);
    }
    g_auto(Uses) uses = find_uses(model);
    add_dependents(model, &uses, changed);
    for (int p = 0; p < model->predicates.count; p++)
        model->predicates.at[p].changes = bitset_has(changed, p);
}

static void report_negative_cycle(Reader *reader, const Uses *uses)
{
    const Model *model = reader->model;
    for (int i = 0; i < uses->all.count && budget_spend(&reader->budget, uses->all.count); i++) {
        Use use = uses->all.at[i];
        g_autofree Word *dependents = bitset_new(model->predicates.count);
        bitset_add(dependents, use.head);
        add_dependents(model, uses, dependents);
        if (use.literal->negated && bitset_has(dependents, use.literal->atom.symbol)) {
            errors_add(&reader->errors, use.literal->position,
                       "the rules are not stratified: '%s' depends on its own negation",
                       model->predicates.at[use.head].name.spelling);
            return;
        }
    }
}

/* Strata rise until they settle, which they do unless a cycle runs through a negation. */
static void stratify(Reader *reader)
{
    Predicate *predicates = reader->model->predicates.at;
    g_auto(Uses) uses = find_uses(reader->model);
    for (gboolean rose = TRUE; rose && budget_spend(&reader->budget, uses.all.count);) {
        rose = FALSE;
        for (int i = 0; i < uses.all.count; i++) {
            const Formula *literal = uses.all.at[i].literal;
            Predicate *head = &predicates[uses.all.at[i].head];
            const Predicate *used = &predicates[literal->atom.symbol];
            if (!used->derived || head->stratum >= used->stratum + literal->negated)
                continue;
            head->stratum = used->stratum + literal->negated;
            rose = TRUE;
            if (head->stratum > reader->model->axioms.count) {
                report_negative_cycle(reader, &uses);
                return;
            }
        }
    }
}

static void check_cost_condition(const Formula *literal, gpointer data)
{
    Reader *reader = data;
    const Predicate *predicate = &reader->model->predicates.at[literal->atom.symbol];
    if (predicate->changes || predicate->derived)
        reader_refuse(reader, literal->position,
                      "state-dependent costs are not supported: a cost depends on '%s', which %s",
                      predicate->name.spelling, predicate->derived ? "is derived" : "can change");
}

static double count_bindings(const Model *model, const Scope *scope, Span variables)
{
    double count = 1;
    FOR_EACH (variable, variables)
        count *= MAX(model->types.at[scope->variables[variable].type].objects.count, 1);
    return count;
}

static double count_instances(const Model *model, const Scope *scope, const Formula *formula)
{
    double count = 1;
    for (int i = 0; i < formula->part_count; i++)
        count += count_instances(model, scope, &formula->parts[i]);
    return count * count_bindings(model, scope, formula->variables);
}

/* model_step_cost runs through every binding, and has no budget. */
static void check_cost_effect(Reader *reader, const Scope *scope, const SchemaEffect *effect)
{
    enum { MAX_INSTANCES = 10 * 1000 * 1000 };
    formula_each_literal(&effect->condition, check_cost_condition, reader);
    if (count_bindings(reader->model, scope, effect->variables) *
            count_instances(reader->model, scope, &effect->condition) >
        MAX_INSTANCES)
        errors_add(&reader->errors, effect->costs->position,
                   "the quantifiers around this cost have more instances than the limit of %d",
                   MAX_INSTANCES);
}

static void check_costs(Reader *reader)
{
    for (int s = 0; s < reader->model->schemas.count; s++) {
        const Schema *schema = &reader->model->schemas.at[s];
        for (int e = 0; e < schema->effect_count; e++)
            if (schema->effects[e].cost_count)
                check_cost_effect(reader, &schema->scope, &schema->effects[e]);
    }
}

static void index_axioms(Model *model)
{
    g_auto(IntVec) pairs = {0};
    for (int i = 0; i < model->axioms.count; i++)
        int_vec_append(&pairs, (Span){(int[]){model->axioms.at[i].predicate, i}, 2});
    const Span *axioms = spans_by_key(&model->arena, model->predicates.count, span_of(&pairs));
    for (int p = 0; p < model->predicates.count; p++)
        model->predicates.at[p].axioms = axioms[p];
}

void analyse_model(Reader *reader)
{
    index_axioms(reader->model);
    fill_types(reader);
    model_find_changes(reader->model);
    stratify(reader);
    check_costs(reader);
}
