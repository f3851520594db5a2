/* From sources to a model: finds the domain and the problem, and reads their sections in turn. */
#include "pddl/reader.h"

enum { MAX_SOURCES = 2 };

typedef enum { DOMAIN, PROBLEM, DEFINITION_COUNT } DefinitionKind;

static const char *const DEFINITION_NAMES[] = {"domain", "problem"};

typedef struct {
    const Syntax *syntax;
    const Node *node; /* NULL if there is none. */
} Definition;

static void skip_section(Reader *reader, const Node *section)
{
    (void)reader;
    (void)section;
}

/* Each row needs only those above it. */
static const struct {
    DefinitionKind within;
    Keyword keyword;
    void (*read)(Reader *reader, const Node *section);
} SECTIONS[] = {
    {DOMAIN, KEY_REQUIREMENTS, read_requirements},
    {PROBLEM, KEY_REQUIREMENTS, read_requirements},
    {PROBLEM, KEY_DOMAIN_NAME, read_domain_name},
    {DOMAIN, KEY_TYPES, read_types},
    {DOMAIN, KEY_CONSTANTS, read_objects},
    {DOMAIN, KEY_PREDICATES, read_predicates},
    {DOMAIN, KEY_FUNCTIONS, read_functions},
    {DOMAIN, KEY_DERIVED, declare_derived},
    {PROBLEM, KEY_OBJECTS, read_objects},
    {DOMAIN, KEY_DERIVED, read_axiom},
    {DOMAIN, KEY_ACTION, read_action},
    {PROBLEM, KEY_INIT, read_init},
    {PROBLEM, KEY_GOAL, read_goal},
    {PROBLEM, KEY_METRIC, read_metric},
    {PROBLEM, KEY_LENGTH, skip_section},
};

static void add_definition(Reader *reader, const Node *node, Definition *definitions)
{
    const Node *title = node->size > 2 ? node + 2 : NULL;
    if (!title || (head_of(title) != KEY_DOMAIN && head_of(title) != KEY_PROBLEM)) {
        reader_expected(reader, "(domain NAME) or (problem NAME)",
                        title && title->size > 1 ? title + 1 : title, node);
        return;
    }
    DefinitionKind kind = head_of(title) == KEY_DOMAIN ? DOMAIN : PROBLEM;
    Name *name = kind == DOMAIN ? &reader->model->domain : &reader->model->problem;
    if (definitions[kind].node) {
        reader_error(reader, title, "this is a second %s; give one domain and one problem",
                     DEFINITION_NAMES[kind]);
        diagnostics_note(reader->errors.diagnostics, name->position, "the first is here");
    } else if (reader_check_form(reader, title, 1, "a name of one word") &&
               reader_check_name(reader, "a name", title + 2, title)) {
        *name = reader_name(reader, title + 2);
        definitions[kind] = (Definition){reader->syntax, node};
    }
}

static void find_definitions(Reader *reader, const Syntax *syntax, Definition *definitions)
{
    reader->syntax = syntax;
    Items items = items_of(syntax->nodes.at);
    gboolean found = FALSE;
    for (const Node *item; (item = reader_next(reader, &items));) {
        if (head_of(item) == KEY_DEFINE) {
            add_definition(reader, item, definitions);
            found = TRUE;
        } else if (head_of(item) != KEY_IN_PACKAGE) {
            reader_expected(reader, "(define (domain NAME) ...) or (define (problem NAME) ...)",
                            head_of(item) >= 0 ? item + 1 : item, NULL);
            return;
        }
    }
    if (!found)
        reader_error(reader, &(Node){0}, "the file holds no domain and no problem");
}

/* Makes a definition the one being read, and returns its sections. */
static Items enter(Reader *reader, const Definition *definitions, DefinitionKind kind)
{
    if (!definitions[kind].node)
        return (Items){0};
    reader->syntax = definitions[kind].syntax;
    reader->in_problem = kind == PROBLEM;
    Items items = arguments_of(definitions[kind].node);
    items_next(&items);
    return items;
}

static gboolean belongs_in(int keyword, DefinitionKind kind)
{
    for (gsize i = 0; i < G_N_ELEMENTS(SECTIONS); i++)
        if ((int)SECTIONS[i].keyword == keyword && SECTIONS[i].within == kind)
            return TRUE;
    return FALSE;
}

static void report_unknown_section(Reader *reader, const Node *word, DefinitionKind kind)
{
    Suggestion suggestion = {.word = reader_key(reader, word)};
    for (int keyword = 0; is_section_keyword(keyword); keyword++)
        if (belongs_in(keyword, kind))
            suggestion_offer(&suggestion, reader->model->symbols.all.at[keyword].key);
    g_autofree char *hint = suggestion_text(&suggestion);
    reader_error(reader, word, "a %s has no section '%s'%s", DEFINITION_NAMES[kind],
                 reader_spelling(reader, word),
                 is_section_keyword(word->symbol) ? "; it belongs in the other definition" : hint);
}

static gboolean has_no_constraints(const Node *section)
{
    return head_of(section) == KEY_CONSTRAINTS &&
           (section->size == 2 || (section->size == 3 && is_list(section + 2)) ||
            (section->size == 4 && head_of(section + 2) == KEY_AND));
}

static void check_sections(Reader *reader, const Definition *definitions, DefinitionKind kind)
{
    Items items = enter(reader, definitions, kind);
    for (const Node *item; (item = reader_next(reader, &items));) {
        if (head_of(item) < 0)
            reader_expected(reader, "a section, such as (:action ...) or (:init ...)", item, NULL);
        else if (!belongs_in(head_of(item), kind) && !has_no_constraints(item) &&
                 !reader_refuses_keyword(reader, item + 1))
            report_unknown_section(reader, item + 1, kind);
    }
}

static void read_sections(Reader *reader, const Definition *definitions)
{
    for (gsize i = 0; i < G_N_ELEMENTS(SECTIONS); i++) {
        Items items = enter(reader, definitions, SECTIONS[i].within);
        for (const Node *item; (item = reader_next(reader, &items));)
            if (head_of(item) == (int)SECTIONS[i].keyword)
                SECTIONS[i].read(reader, item);
    }
    if (definitions[PROBLEM].node && !reader->has_goal && !reader_stopped(reader))
        errors_add(&reader->errors, reader->model->problem.position, "the problem has no :goal");
    enter(reader, definitions, DOMAIN);
    attach_sentences(reader);
}

static gboolean is_sound(const Reader *reader)
{
    return !reader->errors.count && !reader->budget.stopped;
}

/* A stage runs only on a sound outline: a lost section would make all its names unknown. */
static void read_model(Reader *reader, const Syntax *syntaxes, int count)
{
    Definition definitions[DEFINITION_COUNT] = {0};
    for (int i = 0; i < count; i++)
        find_definitions(reader, &syntaxes[i], definitions);
    if (is_sound(reader) && !definitions[DOMAIN].node)
        errors_add(&reader->errors, reader->model->problem.position,
                   "this is a problem; its domain is needed too");
    if (!is_sound(reader))
        return;
    check_sections(reader, definitions, DOMAIN);
    check_sections(reader, definitions, PROBLEM);
    if (is_sound(reader))
        read_sections(reader, definitions);
    if (is_sound(reader))
        analyse_model(reader);
}

static void parse_and_read(Reader *reader)
{
    Model *model = reader->model;
    Syntax syntaxes[MAX_SOURCES] = {0};
    declare_built_ins(reader);
    for (int i = 0; i < model->files.count; i++)
        if (syntax_parse(&syntaxes[i], model->files.at[i], &model->symbols, &reader->errors,
                         &reader->budget))
            syntax_check_brackets(&syntaxes[i], &reader->errors);
    if (is_sound(reader))
        read_model(reader, syntaxes, model->files.count);
    for (int i = 0; i < MAX_SOURCES; i++)
        syntax_clear(&syntaxes[i]);
}

static void reader_clear(Reader *reader)
{
    vec_clear(&reader->memberships);
    g_free(reader->borrowed);
    vec_clear(&reader->declarations);
    vec_clear(&reader->variables);
    vec_clear(&reader->shadows);
    vec_clear(&reader->terms);
    vec_clear(&reader->parts);
    vec_clear(&reader->changes);
    vec_clear(&reader->costs);
    vec_clear(&reader->effects);
    atom_table_clear(&reader->denied);
}

HasseModel *hasse_model_read(const HasseSource *sources, int count, HasseLimits *limits,
                             HasseDiagnostics *diagnostics, GError **error)
{
    g_return_val_if_fail(sources && count >= 1 && count <= MAX_SOURCES, NULL);
    g_autoptr(HasseModel) model = g_new0(Model, 1);
    model->goal.kind = FORMULA_AND;
    Reader reader = {
        .model = model, .budget = budget_start(limits), .errors = {.diagnostics = diagnostics}};
    budget_enter(&reader.budget, "reading");
    for (int i = 0; i < count; i++) {
        SourceFile *file = source_load(&sources[i], &reader.budget, error);
        if (!file)
            return NULL;
        vec_push(&model->files, file);
    }
    parse_and_read(&reader);
    reader_clear(&reader);
    if (!errors_finish(&reader.errors, error))
        return NULL;
    if (reader.budget.stopped) {
        budget_fail(&reader.budget, error);
        return NULL;
    }
    return g_steal_pointer(&model);
}
