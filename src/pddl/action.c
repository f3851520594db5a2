/* Actions. Nested `forall` and `when` become a flat list of effects. */
#include "pddl/reader.h"

/* Below this, sums of whole costs are exact in a double for any plan that fits in memory. */
#define MAX_COST 1e12

gboolean is_nullary(const Node *node, Keyword name)
{
    return node->symbol == (int)name || (node->size == 2 && head_of(node) == (int)name);
}

void reader_check_cost(Reader *reader, const Node *number, double value)
{
    if (value < 0)
        reader_refuse(reader, reader_position(reader, number), "negative costs are not supported");
    else if (value > MAX_COST)
        reader_error(reader, number, "this cost is above the limit of " G_STRINGIFY(MAX_COST));
}

static void read_amount(Reader *reader, const Node *node)
{
    Cost cost = {.function.symbol = -1, .position = reader_position(reader, node)};
    if (head_of(node) == KEY_PLUS) {
        Items items = arguments_of(node);
        for (const Node *item; (item = reader_next(reader, &items));)
            read_amount(reader, item);
    } else if (reader_number(reader, node, &cost.amount)) {
        reader_check_cost(reader, node, cost.amount);
        vec_push(&reader->costs, cost);
    } else if (is_nullary(node, KEY_TOTAL_COST)) {
        reader_refuse(reader, cost.position,
                      "numeric fluents are not supported: a cost cannot depend on total-cost");
    } else if (read_atom(reader, node, NAMES_FUNCTION, &cost.function)) {
        cost.amount = 0;
        vec_push(&reader->costs, cost);
        reader->model->functions.at[cost.function.symbol].is_cost = TRUE;
    }
}

static void read_increase(Reader *reader, const Node *list)
{
    if (!reader_check_form(reader, list, 2, "(increase (total-cost) AMOUNT)"))
        return;
    Items items = arguments_of(list);
    const Node *target = items_next(&items);
    if (!is_nullary(target, KEY_TOTAL_COST)) {
        reader_refuse(reader, reader_position(reader, target),
                      "numeric fluents are not supported: only (total-cost) may be increased");
        return;
    }
    reader_require(reader, NEEDS_COSTS, list + 1);
    read_amount(reader, items.at);
}

static void read_change(Reader *reader, const Node *node)
{
    Change change = {.negated = head_of(node) == KEY_NOT,
                     .position = reader_position(reader, node)};
    if (change.negated && !reader_check_form(reader, node, 1, "(not FACT)"))
        return;
    if (!read_atom(reader, change.negated ? node + 2 : node, NAMES_PREDICATE, &change.atom))
        return;
    const Predicate *predicate = &reader->model->predicates.at[change.atom.symbol];
    if (change.atom.symbol == EQUALITY)
        reader_error(reader, node, "an effect cannot change equality");
    else if (predicate->derived)
        reader_error(reader, node, "an effect cannot change '%s', which is a derived predicate",
                     predicate->name.spelling);
    else
        vec_push(&reader->changes, change);
}

static void read_effect(Reader *reader, const Node *node, SchemaEffect context);

static void read_universal(Reader *reader, const Node *list, SchemaEffect context)
{
    reader_require(reader, NEEDS_CONDITIONAL_EFFECTS, list + 1);
    Span added;
    const Node *body = read_quantifier(reader, list, &added);
    if (!body)
        return;
    g_auto(IntVec) variables = {0};
    int_vec_append(&variables, context.variables);
    int_vec_append(&variables, added);
    context.variables = span_copy(&reader->model->arena, span_of(&variables));
    read_effect(reader, body, context);
    reader_unbind(reader, added.count);
}

static void read_conditional(Reader *reader, const Node *list, SchemaEffect context)
{
    reader_require(reader, NEEDS_CONDITIONAL_EFFECTS, list + 1);
    if (!reader_check_form(reader, list, 2, "(when CONDITION EFFECT)"))
        return;
    Items items = arguments_of(list);
    Formula condition = read_formula(reader, items_next(&items));
    context.condition = formula_conjoin(reader, context.condition, condition);
    read_effect(reader, items.at, context);
}

static void read_effect_part(Reader *reader, const Node *node, const SchemaEffect *context)
{
    int head = head_of(node);
    if (head == KEY_AND || (head == NO_HEAD && is_list(node))) {
        Items items = arguments_of(node);
        for (const Node *item; (item = reader_next(reader, &items));)
            read_effect_part(reader, item, context);
    } else if (head == KEY_FORALL) {
        read_universal(reader, node, *context);
    } else if (head == KEY_WHEN) {
        read_conditional(reader, node, *context);
    } else if (head == KEY_OR || head == KEY_IMPLY || head == KEY_EXISTS) {
        reader_error(reader, node + 1, "'%s' belongs in a condition; an effect %s",
                     reader_key(reader, node + 1),
                     head == KEY_IMPLY ? "uses 'when'" : "must say exactly what changes");
    } else if (head == KEY_INCREASE && (*reader_meaning(reader, head, NAMES_PREDICATE) < 0 ||
                                        (node->size > 2 && is_list(node + 2)))) {
        read_increase(reader, node);
    } else {
        read_change(reader, node);
    }
}

/* Reads what happens under the variables and condition of `context`. It comes before the effects
 * nested in it, and is left out if it does nothing itself. */
static void read_effect(Reader *reader, const Node *node, SchemaEffect context)
{
    Arena *arena = &reader->model->arena;
    int changes = reader->changes.count, costs = reader->costs.count, slot = reader->effects.count;
    vec_push(&reader->effects, context);
    read_effect_part(reader, node, &context);
    SchemaEffect *effect = &reader->effects.at[slot];
    effect->change_count = reader->changes.count - changes;
    effect->cost_count = reader->costs.count - costs;
    if (effect->change_count)
        effect->changes = arena_copy(arena, reader->changes.at + changes,
                                     sizeof(Change) * (gsize)effect->change_count);
    if (effect->cost_count)
        effect->costs =
            arena_copy(arena, reader->costs.at + costs, sizeof(Cost) * (gsize)effect->cost_count);
    reader->changes.count = changes;
    reader->costs.count = costs;
}

static void read_effects(Reader *reader, const Node *node, Schema *schema)
{
    reader->effects.count = 0;
    read_effect(reader, node, (SchemaEffect){.condition.kind = FORMULA_AND});
    SchemaEffect *effects = reader->effects.at;
    for (int i = 0; i < reader->effects.count; i++)
        if (effects[i].change_count || effects[i].cost_count)
            effects[schema->effect_count++] = effects[i];
    schema->effects = arena_copy(&reader->model->arena, effects,
                                 sizeof(SchemaEffect) * (gsize)schema->effect_count);
}

enum { PARAMETERS, PRECONDITION, EFFECT, PART_COUNT };

static void report_stray_part(Reader *reader, const Node *item, gboolean follows_formula)
{
    if (is_list(item) && follows_formula) {
        reader_error(reader, item, "expected one formula; join several with (and ...)");
    } else if (is_list(item)) {
        reader_expected(reader, ":parameters, :precondition or :effect", item, NULL);
    } else if (!reader_refuses_keyword(reader, item)) {
        Suggestion suggestion = {.word = reader_key(reader, item)};
        for (int key = KEY_PARAMETERS; key <= KEY_EFFECT; key++)
            suggestion_offer(&suggestion, reader->model->symbols.all.at[key].key);
        g_autofree char *hint = suggestion_text(&suggestion);
        reader_error(reader, item, "expected :parameters, :precondition or :effect, found '%s'%s",
                     reader_spelling(reader, item), hint);
    }
}

/* The parts may come in any order, and a keyword with nothing after it is an empty part. */
static gboolean find_parts(Reader *reader, Items items, const Node **parts)
{
    int part = PARAMETERS;
    for (const Node *key; (key = reader_next(reader, &items));) {
        if (key->symbol < KEY_PARAMETERS || key->symbol > KEY_EFFECT) {
            report_stray_part(reader, key, part != PARAMETERS);
            return FALSE;
        }
        part = key->symbol - KEY_PARAMETERS;
        if (parts[part])
            reader_error(reader, key, "the action has a second %s", reader_key(reader, key));
        if (items.at != items.end && !is_part_keyword(items.at->symbol))
            parts[part] = items_next(&items);
    }
    if (!parts[PARAMETERS] || is_list(parts[PARAMETERS]))
        return TRUE;
    reader_expected(reader, "parameters in brackets", parts[PARAMETERS], NULL);
    return FALSE;
}

static void add_schema(Reader *reader, const Node *section, Schema schema)
{
    Model *model = reader->model;
    int *index = reader_meaning(reader, section[2].symbol, NAMES_SCHEMA);
    if (*index >= 0) {
        reader_error(reader, section + 2, "there are two actions named '%s'", schema.name.spelling);
        reader_note_first(reader, &model->schemas.at[*index].name);
        return;
    }
    *index = model->schemas.count;
    vec_push(&model->schemas, schema);
    vec_push(&reader->declarations, (Declaration){section, NAMES_SCHEMA, *index});
}

void read_action(Reader *reader, const Node *section)
{
    Items items = arguments_of(section);
    const Node *name = items_next(&items), *parts[PART_COUNT] = {0};
    if (!reader_check_name(reader, "the action's name", name, section) ||
        !find_parts(reader, items, parts))
        return;
    Schema schema = {.name = reader_name(reader, name), .precondition.kind = FORMULA_AND};
    int arity = parts[PARAMETERS] ? read_variables(reader, items_of(parts[PARAMETERS])).count : 0;
    if (parts[PRECONDITION])
        schema.precondition = read_formula(reader, parts[PRECONDITION]);
    if (parts[EFFECT])
        read_effects(reader, parts[EFFECT], &schema);
    schema.scope = reader_end_scope(reader, arity);
    add_schema(reader, section, schema);
}
