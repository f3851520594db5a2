/* Words, names and mistakes: the small steps that all parts of the reader take. */
#include "pddl/reader.h"

#include <math.h>

/* The meaning of a name that was reported as unknown: once is enough. */
enum { REPORTED = -2 };

void reader_error(Reader *reader, const Node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!reader->budget.stopped)
        errors_add_valist(&reader->errors, HASSE_ERROR_INPUT, reader_position(reader, node), format,
                          arguments);
    va_end(arguments);
}

void reader_refuse(Reader *reader, Position position, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    errors_add_valist(&reader->errors, HASSE_ERROR_UNSUPPORTED, position, format, arguments);
    va_end(arguments);
}

gboolean reader_refuses_keyword(Reader *reader, const Node *word)
{
    const char *feature = keyword_unsupported_feature(word->symbol);
    if (!feature || *reader_meaning(reader, word->symbol, NAMES_PREDICATE) >= 0)
        return FALSE;
    if (reader->refused[word->symbol])
        return TRUE;
    reader->refused[word->symbol] = TRUE;
    const char *advice = word->symbol == KEY_AXIOM  ? "; write it with :derived"
                         : word->symbol == KEY_VARS ? "; list them under :parameters"
                                                    : "";
    reader_refuse(reader, reader_position(reader, word), "%s are not supported: '%s'%s", feature,
                  reader_key(reader, word), advice);
    return TRUE;
}

/* What to write instead of a habit from another language, or of a word processor's dash. */
static const char *advice_for_habit(const char *word)
{
    static const char COMMENT[] = "; a comment starts with ';'",
                      DASH[] = "; that dash is not the plain '-'",
                      UNEQUAL[] = "; write (not (= ?a ?b))";
    static const char *const HABITS[][2] = {
        {"#", COMMENT},  {"//", COMMENT}, {"/*", COMMENT},
        {"–", DASH},     {"—", DASH},     {"−", DASH},
        {"!=", UNEQUAL}, {"<>", UNEQUAL}, {"!", "; negate a fact with (not (...))"}};
    for (gsize i = 0; i < G_N_ELEMENTS(HABITS); i++)
        if (g_str_has_prefix(word, HABITS[i][0]))
            return HABITS[i][1];
    return "";
}

void reader_expected(Reader *reader, const char *what, const Node *found, const Node *list)
{
    if (!found)
        reader_error(reader, &(Node){.offset = list->offset + list->length - 1, .length = 1},
                     "expected %s before this ')'", what);
    else if (is_list(found))
        reader_error(reader, found, "expected %s, found a list", what);
    else
        reader_error(reader, found, "expected %s, found '%s'%s", what,
                     reader_spelling(reader, found), advice_for_habit(reader_key(reader, found)));
}

gboolean reader_check_form(Reader *reader, const Node *list, int count, const char *form)
{
    Items items = arguments_of(list);
    int given = items_count(items);
    if (given < count)
        reader_error(reader, list, "too few parts: expected %s", form);
    if (given <= count)
        return given == count;
    while (count--)
        items_next(&items);
    reader_error(reader, items.at, "one part too many: expected %s", form);
    return FALSE;
}

gboolean reader_check_comma(Reader *reader, const Node *word)
{
    const char *text = position_text(reader_position(reader, word));
    if (text[word->length - 1] != ',')
        return TRUE;
    reader_error(reader, word, "PDDL separates names with spaces, not commas");
    int meant = symbols_intern(&reader->model->symbols, text, word->length - 1);
    int *object = reader_meaning(reader, meant, NAMES_OBJECT);
    *object = *object >= 0 ? *object : REPORTED;
    return FALSE;
}

gboolean reader_check_name(Reader *reader, const char *what, const Node *node, const Node *list)
{
    if (node && !is_list(node) && !strchr("?:", *reader_key(reader, node)))
        return reader_check_comma(reader, node);
    reader_expected(reader, what, node, list);
    return FALSE;
}

void reader_note_first(Reader *reader, const Name *first)
{
    if (first->position.file)
        diagnostics_note(reader->errors.diagnostics, first->position, "it was first declared here");
}

const char *reader_spelling(Reader *reader, const Node *word)
{
    const Symbol *symbol = &reader->model->symbols.all.at[word->symbol];
    const char *text = position_text(reader_position(reader, word));
    gsize length = (gsize)word->length;
    if (symbol->length == word->length && memcmp(symbol->key, text, length) == 0)
        return symbol->key;
    return memcpy(arena_new(&reader->model->arena, char, length + 1), text, length);
}

Name reader_name(Reader *reader, const Node *word)
{
    return (Name){reader_key(reader, word), reader_spelling(reader, word),
                  reader_position(reader, word)};
}

/* Whether `name` is the word with a type glued to it, as in `?x-place`. */
static gboolean has_type_glued(const Reader *reader, const char *name, const char *word)
{
    gsize length = strlen(word);
    return strncmp(name, word, length) == 0 && name[length] == '-' &&
           model_find_type(reader->model, name + length + 1) >= 0;
}

static char *suggest(Reader *reader, const Node *word, Namespace space)
{
    const Symbols *symbols = &reader->model->symbols;
    Suggestion suggestion = {.word = reader_key(reader, word)};
    /* A predicate heads its list, and unlike an operator it has no list after it. */
    gboolean may_be_operator = space == NAMES_PREDICATE && word[-1].size > 2 && is_list(word + 1);
    for (int i = 0; i < symbols->all.count && budget_spend(&reader->budget, 20); i++) {
        const Symbol *symbol = &symbols->all.at[i];
        if (symbol->meaning[space] >= 0 && has_type_glued(reader, symbol->key, suggestion.word))
            return g_strdup_printf("; '%s' is one name, as a type needs a space before its '-'",
                                   symbol->key);
        /* An object's name may be a variable's without the question mark. */
        if (symbol->meaning[space] >= 0 ||
            (space == NAMES_OBJECT && symbol->meaning[NAMES_VARIABLE] >= 0) ||
            (may_be_operator && i >= KEY_AND && i <= KEY_INCREASE))
            suggestion_offer(&suggestion, symbol->key);
    }
    return suggestion_text(&suggestion);
}

static const char *advice_for_unknown(const Reader *reader, const Node *word, Namespace space)
{
    switch (space) {
    case NAMES_TYPE:
        return "; declare it under :types";
    case NAMES_OBJECT:
        return reader->in_problem ? "; declare it under :objects" : "; declare it under :constants";
    case NAMES_FUNCTION:
        return "; declare it under :functions";
    case NAMES_VARIABLE:
        return "; it is neither a parameter nor bound by a forall or exists";
    default:
        return *reader_meaning(reader, word->symbol, NAMES_TYPE) >= 0
                   ? "; that is the name of a type"
                   : "; declare it under :predicates";
    }
}

int reader_resolve(Reader *reader, const Node *word, Namespace space)
{
    int *meaning = reader_meaning(reader, word->symbol, space);
    if (G_LIKELY(*meaning != -1))
        return MAX(*meaning, -1);
    const char *habit = advice_for_habit(reader_key(reader, word));
    g_autofree char *hint = *habit ? g_strdup(habit) : suggest(reader, word, space);
    reader_error(reader, word, "unknown %s '%s'%s", namespace_noun(space),
                 reader_spelling(reader, word),
                 *hint ? hint : advice_for_unknown(reader, word, space));
    if (space != NAMES_VARIABLE)
        *meaning = REPORTED;
    return -1;
}

gboolean reader_number(const Reader *reader, const Node *node, double *value)
{
    if (is_list(node))
        return FALSE;
    const char *text = reader_key(reader, node);
    char *end;
    *value = g_ascii_strtod(text, &end);
    return !*end && !strchr(text, 'x') && isfinite(*value);
}
