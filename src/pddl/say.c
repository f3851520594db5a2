/* Gives each @say comment to the action or predicate that it is in, trails or comes before. */
#include "pddl/reader.h"
#include "pddl/sentence.h"

static int compare_declarations(const void *a, const void *b)
{
    return ((const Declaration *)a)->node->offset - ((const Declaration *)b)->node->offset;
}

static gboolean is_in_or_trails(Position comment, const Node *node)
{
    Position last = {comment.file, node->offset + node->length - 1, 1};
    return last.offset > comment.offset ||
           position_line_number(last) == position_line_number(comment);
}

static gboolean comes_before(const Reader *reader, const SayComment *comment, const Node *node)
{
    const Node *next = &reader->syntax->nodes.at[comment->next_node];
    return next == node || (next + 2 == node && head_of(next) == KEY_PREDICATES);
}

/* `after` is the first declaration that starts after the comment. */
static const Declaration *find_owner(const Reader *reader, const SayComment *comment, int after)
{
    const Declaration *all = reader->declarations.at;
    if (after > 0 && is_in_or_trails(comment->position, all[after - 1].node))
        return &all[after - 1];
    if (after < reader->declarations.count && comes_before(reader, comment, all[after].node))
        return &all[after];
    return NULL;
}

static void check_placeholders(Reader *reader, Position place, const Scope *scope,
                               const Name *owner)
{
    g_autofree char *text = g_strndup(position_text(place), (gsize)place.length);
    Placeholder found;
    for (const char *at = text;
         sentence_find_placeholder(at, scope->variables, scope->parameter_count, &found);
         at = found.start + found.length) {
        if (found.parameter >= 0)
            continue;
        g_autofree char *name = g_strndup(found.start + 1, (gsize)found.length - 2);
        Suggestion suggestion = {.word = name};
        for (int i = 0; i < scope->parameter_count; i++)
            suggestion_offer(&suggestion, scope->variables[i].name.spelling);
        g_autofree char *hint = suggestion_text(&suggestion);
        Position position = {place.file, place.offset + (int)(found.start - text), found.length};
        diagnostics_warn(reader->errors.diagnostics, position, "'%s' has no parameter %s%s",
                         owner->spelling, name, hint);
    }
}

static const char *keep(Reader *reader, const char *text)
{
    return arena_copy(&reader->model->arena, text, strlen(text) + 1);
}

/* One line of printable text; NULL if that is empty. */
static const char *clean_sentence(Reader *reader, Position place)
{
    g_autofree char *text = g_utf8_make_valid(position_text(place), place.length);
    for (char *at = text; *at; at = g_utf8_next_char(at))
        if (g_unichar_iscntrl(g_utf8_get_char(at)) || blank_length(at))
            memset(at, ' ', (gsize)(g_utf8_next_char(at) - at));
    return *g_strstrip(text) ? keep(reader, text) : NULL;
}

/* Takes `tag` off the front of a comment, if it is a whole word there. */
static gboolean take_tag(Position *place, const char *tag)
{
    int length = (int)strlen(tag);
    const char *text = position_text(*place);
    if (g_ascii_strncasecmp(text, tag, (gsize)length) != 0)
        return FALSE;
    if (text[length] == ':')
        length++;
    else if (length < place->length && !blank_length(text + length))
        return FALSE;
    *place = (Position){place->file, place->offset + length, place->length - length};
    return TRUE;
}

static void attach(Reader *reader, Position comment, const Declaration *owner)
{
    Position place = comment;
    gboolean negative = take_tag(&place, "@say-not");
    if (!negative && !take_tag(&place, "@say"))
        return;
    if (!owner || (negative && owner->space == NAMES_SCHEMA)) {
        diagnostics_warn(reader->errors.diagnostics, comment, "this sentence is next to no %s",
                         negative ? "predicate" : "action or predicate");
        return;
    }
    const char **sentence;
    if (owner->space == NAMES_SCHEMA) {
        Schema *schema = &reader->model->schemas.at[owner->index];
        check_placeholders(reader, place, &schema->scope, &schema->name);
        sentence = &schema->say;
    } else {
        Predicate *predicate = &reader->model->predicates.at[owner->index];
        Scope scope = {predicate->parameters, predicate->arity, predicate->arity};
        check_placeholders(reader, place, &scope, &predicate->name);
        sentence = negative ? &predicate->say_not : &predicate->say;
    }
    if (*sentence)
        diagnostics_warn(reader->errors.diagnostics, comment, "this replaces the sentence \"%s\"",
                         *sentence);
    *sentence = clean_sentence(reader, place);
}

static void add_negations(Reader *reader)
{
    for (int i = 0; i < reader->model->predicates.count; i++) {
        Predicate *predicate = &reader->model->predicates.at[i];
        if (predicate->say && !predicate->say_not) {
            g_autofree char *negation = sentence_negate(predicate->say);
            predicate->say_not = keep(reader, negation);
        }
    }
}

void attach_sentences(Reader *reader)
{
    const Syntax *syntax = reader->syntax;
    int count = reader->declarations.count, after = 0;
    if (!syntax->comments.count || !count || reader->errors.count)
        return;
    qsort(reader->declarations.at, (gsize)count, sizeof(Declaration), compare_declarations);
    for (int i = 0; i < syntax->comments.count && budget_spend(&reader->budget, 200); i++) {
        const SayComment *comment = &syntax->comments.at[i];
        while (after < count &&
               reader->declarations.at[after].node->offset < comment->position.offset)
            after++;
        attach(reader, comment->position, find_owner(reader, comment, after));
    }
    add_negations(reader);
}
