/* Typed lists, and what they declare: types, objects, variables, predicates and functions. */
#include "pddl/reader.h"

/* Joins recurse once for each. */
enum { MAX_VARIABLES = 1000 };

/* Runs through `a b - t c - (either u v) d`. */
typedef struct {
    Items items;
    Items group;      /* The items left that share `type`. */
    const Node *type; /* NULL if they have none. */
} TypedList;

static void start_group(Reader *reader, TypedList *list)
{
    list->group = list->items;
    list->type = NULL;
    const Node *item = items_next(&list->items);
    while (item && item->symbol != KEY_DASH)
        item = items_next(&list->items);
    if (!item)
        return;
    list->group.end = item;
    list->type = items_next(&list->items);
    if (!list->type)
        reader_error(reader, item, "expected a type after this '-'");
}

static const Node *typed_next(Reader *reader, TypedList *list)
{
    while (list->group.at == list->group.end && list->items.at != list->items.end)
        start_group(reader, list);
    return reader_next(reader, &list->group);
}

static int add_type(Reader *reader, int symbol, Name name)
{
    Model *model = reader->model;
    vec_push(&model->types, (Type){.name = name});
    return *reader_meaning(reader, symbol, NAMES_TYPE) = model->types.count - 1;
}

/* The names in a type: itself, or the choices of an `either`. */
static Items type_choices(Reader *reader, const Node *type)
{
    if (!type)
        return (Items){0};
    if (!is_list(type))
        return (Items){type, type + 1};
    if (head_of(type) == KEY_EITHER && type->size > 2)
        return arguments_of(type);
    reader_expected(reader, "a type or (either TYPE ...)", type, NULL);
    return (Items){0};
}

static int resolve_type_name(Reader *reader, const Node *node)
{
    gboolean is_name = reader_check_name(reader, "a type", node, NULL);
    int type = is_name ? reader_resolve(reader, node, NAMES_TYPE) : 0;
    return MAX(type, 0);
}

/* Equal unions are one type, found by a name that no word can have. */
static int union_type(Reader *reader, Span choices, const Node *node)
{
    Model *model = reader->model;
    g_autoptr(GString) text = g_string_new("(either");
    FOR_EACH (choice, choices)
        g_string_append_printf(text, " %s", model->types.at[choice].name.key);
    g_string_append_c(text, ')');
    int symbol = symbols_intern(&model->symbols, text->str, (int)text->len);
    if (*reader_meaning(reader, symbol, NAMES_TYPE) >= 0)
        return *reader_meaning(reader, symbol, NAMES_TYPE);
    const char *key = model->symbols.all.at[symbol].key;
    int type = add_type(reader, symbol, (Name){key, key, reader_position(reader, node)});
    FOR_EACH (choice, choices)
        vec_push(&model->types.at[choice].parents, type);
    return type;
}

static int resolve_type(Reader *reader, const Node *node)
{
    if (!node)
        return 0;
    reader_require(reader, NEEDS_TYPING, node);
    if (!is_list(node))
        return resolve_type_name(reader, node);
    g_auto(IntVec) choices = {0};
    Items items = type_choices(reader, node);
    for (const Node *item; (item = reader_next(reader, &items));)
        vec_push(&choices, resolve_type_name(reader, item));
    int_vec_sort_unique(&choices);
    if (choices.count > 1)
        return union_type(reader, span_of(&choices), node);
    return choices.count ? choices.at[0] : 0;
}

static gboolean is_subtype(Reader *reader, int type, int other)
{
    budget_spend(&reader->budget, reader->model->types.count);
    g_autofree Word *supertypes = model_supertypes(reader->model, type);
    return bitset_has(supertypes, other);
}

/* A type is declared by any mention in :types. */
static int declare_type(Reader *reader, const Node *node)
{
    if (!reader_check_name(reader, "a type", node, NULL))
        return 0;
    int type = *reader_meaning(reader, node->symbol, NAMES_TYPE);
    return type >= 0 ? type : add_type(reader, node->symbol, reader_name(reader, node));
}

static void add_parent(Reader *reader, const Node *node, int type, int parent)
{
    Type *child = &reader->model->types.at[type];
    if (type != 0 && is_subtype(reader, parent, type))
        diagnostics_warn(reader->errors.diagnostics, reader_position(reader, node),
                         "type '%s' is its own %s; a line break does not end a typed list, so "
                         "write '- object' after a type that has no parent",
                         child->name.spelling, type == parent ? "parent" : "ancestor");
    if (type != parent)
        vec_push(&child->parents, parent);
}

void read_types(Reader *reader, const Node *section)
{
    TypedList list = {.items = arguments_of(section)};
    for (const Node *item; (item = typed_next(reader, &list));) {
        reader_require(reader, NEEDS_TYPING, section + 1);
        int type = declare_type(reader, item);
        Items parents = type_choices(reader, list.type);
        for (const Node *parent; (parent = reader_next(reader, &parents));)
            add_parent(reader, item, type, declare_type(reader, parent));
    }
}

static void redeclare_object(Reader *reader, const Node *node, Object *object, int type)
{
    const Type *types = reader->model->types.at;
    if (is_subtype(reader, type, object->type) || is_subtype(reader, object->type, type))
        diagnostics_warn(reader->errors.diagnostics, reader_position(reader, node),
                         "object '%s' is declared twice", reader_spelling(reader, node));
    else
        reader_error(reader, node, "object '%s' is declared with two unrelated types, %s and %s",
                     reader_spelling(reader, node), types[object->type].name.spelling,
                     types[type].name.spelling);
    reader_note_first(reader, &object->name);
    if (is_subtype(reader, type, object->type))
        object->type = type;
}

static int declare_object(Reader *reader, const Node *node, int type)
{
    Model *model = reader->model;
    int *object = reader_meaning(reader, node->symbol, NAMES_OBJECT);
    if (*object >= 0) {
        redeclare_object(reader, node, &model->objects.at[*object], type);
        return *object;
    }
    vec_push(&model->objects, (Object){reader_name(reader, node), type});
    return *object = model->objects.count - 1;
}

void read_objects(Reader *reader, const Node *section)
{
    TypedList list = {.items = arguments_of(section)};
    for (const Node *item; (item = typed_next(reader, &list));) {
        if (!reader_check_name(reader, "an object's name", item, section))
            continue;
        int type = resolve_type(reader, list.type), object = declare_object(reader, item, type);
        int_vec_append(&reader->memberships, (Span){(int[]){type, object}, 2});
        /* An object of an `either` belongs to each choice. */
        Items choices = list.type && type ? arguments_of(list.type) : (Items){0};
        for (const Node *choice; (choice = reader_next(reader, &choices));)
            int_vec_append(&reader->memberships,
                           (Span){(int[]){resolve_type_name(reader, choice), object}, 2});
    }
    if (!reader->in_problem)
        reader->constant_count = reader->model->objects.count;
}

static void bind_variable(Reader *reader, const Node *node, int type)
{
    int *meaning = reader_meaning(reader, node->symbol, NAMES_VARIABLE);
    if (reader->shadows.count == MAX_VARIABLES)
        reader_error(reader, node, "more variables are in scope than the limit of %d",
                     MAX_VARIABLES);
    vec_push(&reader->shadows, (Shadow){node->symbol, *meaning});
    *meaning = reader->variables.count;
    vec_push(&reader->variables, (Variable){reader_name(reader, node), type});
}

/* The variable that a word was meant to be, so that its uses raise no more errors. */
static Node mend_variable(Reader *reader, const Node *word)
{
    const char *key = reader_key(reader, word);
    g_autofree char *name = g_strconcat(*key == '?' ? "" : "?", key, NULL);
    Node mended = *word;
    mended.symbol = symbols_intern(&reader->model->symbols, name,
                                   (int)strlen(name) - g_str_has_suffix(name, ","));
    return mended;
}

static gboolean check_variable(Reader *reader, const Node *node)
{
    if (is_variable(reader, node) && node->length > 1)
        return reader_check_comma(reader, node);
    reader_expected(reader, "a variable such as ?x", node, NULL);
    return FALSE;
}

/* In the signature of a predicate the names mean nothing, so they may repeat. */
static void bind_variables(Reader *reader, Items items, gboolean may_repeat)
{
    int first = reader->variables.count;
    TypedList list = {.items = items};
    for (const Node *item; (item = typed_next(reader, &list));) {
        gboolean sound = check_variable(reader, item);
        if (is_list(item))
            continue;
        Node word = sound ? *item : mend_variable(reader, item);
        if (!may_repeat && *reader_meaning(reader, word.symbol, NAMES_VARIABLE) >= first)
            reader_error(reader, item, "variable '%s' is listed twice", reader_key(reader, &word));
        bind_variable(reader, &word, resolve_type(reader, list.type));
    }
}

Span read_variables(Reader *reader, Items items)
{
    int first = reader->variables.count;
    bind_variables(reader, items, FALSE);
    int count = reader->variables.count - first;
    int *variables = arena_new(&reader->model->arena, int, count);
    for (int i = 0; i < count; i++)
        variables[i] = first + i;
    return (Span){variables, count};
}

void reader_unbind(Reader *reader, int count)
{
    while (count--) {
        Shadow shadow = vec_pop(&reader->shadows);
        *reader_meaning(reader, shadow.symbol, NAMES_VARIABLE) = shadow.outer;
    }
}

Scope reader_end_scope(Reader *reader, int parameter_count)
{
    int count = reader->variables.count;
    reader_unbind(reader, reader->shadows.count);
    reader->variables.count = 0;
    const Variable *variables =
        arena_copy(&reader->model->arena, reader->variables.at, sizeof(Variable) * (gsize)count);
    return (Scope){variables, count, parameter_count};
}

/* Reads `(name ?x - t ...)`. FALSE after an error. */
static gboolean read_signature(Reader *reader, const Node *node, const char *what, Scope *scope)
{
    if (node->size == 1) {
        reader_error(reader, node, "expected %s in brackets, such as (name ?x ?y)", what);
        return FALSE;
    }
    if (!reader_check_name(reader, "a name", node + 1, node))
        return FALSE;
    bind_variables(reader, arguments_of(node), TRUE);
    *scope = reader_end_scope(reader, reader->variables.count);
    return TRUE;
}

static void redeclare(Reader *reader, const Node *node, const Name *first, int arity, int new_arity)
{
    if (arity == new_arity)
        diagnostics_warn(reader->errors.diagnostics, reader_position(reader, node + 1),
                         "'%s' is declared twice", first->spelling);
    else
        reader_error(reader, node + 1, "'%s' is declared with both %d and %d parameters",
                     first->spelling, arity, new_arity);
    reader_note_first(reader, first);
}

/* Returns -1 after an error. */
static int declare_predicate(Reader *reader, const Node *node)
{
    Model *model = reader->model;
    Scope scope;
    if (!read_signature(reader, node, "a predicate", &scope))
        return -1;
    if (head_of(node) >= KEY_AND && head_of(node) <= KEY_EQUALS) {
        reader_error(reader, node + 1, "'%s' is a word of PDDL and cannot name a predicate",
                     reader_key(reader, node + 1));
        return -1;
    }
    int *index = reader_meaning(reader, head_of(node), NAMES_PREDICATE);
    if (*index >= 0) {
        const Predicate *first = &model->predicates.at[*index];
        redeclare(reader, node, &first->name, first->arity, scope.count);
        return *index;
    }
    vec_push(&model->predicates, (Predicate){.name = reader_name(reader, node + 1),
                                             .arity = scope.count,
                                             .parameters = scope.variables});
    return *index = model->predicates.count - 1;
}

void read_predicates(Reader *reader, const Node *section)
{
    Items items = arguments_of(section);
    for (const Node *item; (item = reader_next(reader, &items));) {
        int predicate = declare_predicate(reader, item);
        if (predicate >= 0)
            vec_push(&reader->declarations, (Declaration){item, NAMES_PREDICATE, predicate});
    }
}

/* A rule declares its predicate if :predicates does not. */
void declare_derived(Reader *reader, const Node *section)
{
    reader_require(reader, NEEDS_DERIVED, section + 1);
    if (!reader_check_form(reader, section, 2, "(:derived (NAME ?x ...) CONDITION)"))
        return;
    const Node *head = section + 2;
    int predicate =
        head_of(head) >= 0 ? *reader_meaning(reader, head_of(head), NAMES_PREDICATE) : -1;
    if (predicate <= EQUALITY)
        predicate = declare_predicate(reader, head);
    if (predicate < 0)
        return;
    reader->model->predicates.at[predicate].derived = TRUE;
    vec_push(&reader->declarations, (Declaration){section, NAMES_PREDICATE, predicate});
}

static void declare_function(Reader *reader, const Node *node)
{
    Model *model = reader->model;
    Scope scope;
    if (!read_signature(reader, node, "a function", &scope))
        return;
    int *index = reader_meaning(reader, head_of(node), NAMES_FUNCTION);
    if (*index >= 0) {
        const Function *first = &model->functions.at[*index];
        redeclare(reader, node, &first->name, first->arity, scope.count);
        return;
    }
    *index = model->functions.count;
    vec_push(&model->functions, (Function){reader_name(reader, node + 1), scope.count, FALSE});
}

void read_functions(Reader *reader, const Node *section)
{
    TypedList list = {.items = arguments_of(section)};
    for (const Node *item; (item = typed_next(reader, &list));)
        declare_function(reader, item);
}

void declare_built_ins(Reader *reader)
{
    static const Variable SIDES[] = {{.name = {"?x", "?x", {0}}}, {.name = {"?y", "?y", {0}}}};
    keywords_intern(&reader->model->symbols);
    add_type(reader, KEY_OBJECT, (Name){"object", "object", {0}});
    *reader_meaning(reader, KEY_EQUALS, NAMES_PREDICATE) = EQUALITY;
    vec_push(&reader->model->predicates, (Predicate){.name = {"=", "=", {0}},
                                                     .arity = 2,
                                                     .parameters = SIDES,
                                                     .say = "{?x} is {?y}",
                                                     .say_not = "{?x} is not {?y}"});
}
