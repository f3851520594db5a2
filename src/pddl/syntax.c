#include "pddl/syntax.h"

#include <string.h>

typedef struct {
    Syntax *syntax;
    Symbols *symbols;
    Errors *errors;
    const char *text;
    int at;
} Parser;

static void open_list(Parser *parser)
{
    Syntax *syntax = parser->syntax;
    if (syntax->unclosed.count == MAX_NESTING)
        errors_add(parser->errors, (Position){syntax->file, parser->at, 1},
                   "brackets are nested deeper than the limit of %d", MAX_NESTING);
    vec_push(&syntax->unclosed, syntax->nodes.count);
    vec_push(&syntax->nodes, (Node){LIST, 0, parser->at++, 0});
}

static void end_list(Parser *parser, int index)
{
    Node *list = &parser->syntax->nodes.at[index];
    list->size = parser->syntax->nodes.count - index;
    list->length = parser->at - list->offset;
}

static void close_list(Parser *parser)
{
    Syntax *syntax = parser->syntax;
    parser->at++;
    if (syntax->unclosed.count)
        end_list(parser, vec_pop(&syntax->unclosed));
    else if (syntax->stray < 0)
        syntax->stray = parser->at - 1;
}

static void skip_comment(Parser *parser)
{
    Syntax *syntax = parser->syntax;
    int start = parser->at + (int)strspn(parser->text + parser->at, "; \t"), end = start;
    while (end < syntax->file->length && !is_line_end(parser->text[end]))
        end++;
    if (g_ascii_strncasecmp(parser->text + start, "@say", strlen("@say")) == 0)
        vec_push(&syntax->comments,
                 (SayComment){{syntax->file, start, end - start}, syntax->nodes.count});
    parser->at = end;
}

static gboolean continues_ascii_word(char c)
{
    return (guchar)c > ' ' && (guchar)c < 0x7F && c != '(' && c != ')' && c != ';' && c != '?';
}

/* The bytes of the non-ASCII character at `text`, or 0 if it cannot be part of a word. */
static int wide_letter_length(const char *text)
{
    gunichar c = g_utf8_get_char_validated(text, -1);
    gboolean letter = g_unichar_validate(c) && !g_unichar_iscntrl(c) && !blank_length(text);
    return letter ? g_unichar_to_utf8(c, NULL) : 0;
}

static int word_length(const char *word)
{
    /* People write `?x -place` for `?x - place`. */
    if (word[0] == '-' && g_ascii_isalpha(word[1]))
        return 1;
    const char *end = word + (*word == '?');
    for (int wide = 1; wide; end += wide) {
        while (continues_ascii_word(*end))
            end++;
        wide = (guchar)*end >= 0x80 ? wide_letter_length(end) : 0;
    }
    return (int)(end - word);
}

static void read_word_or_blank(Parser *parser)
{
    const char *text = parser->text + parser->at;
    int length = word_length(text);
    if (length) {
        int symbol = symbols_intern(parser->symbols, text, length);
        vec_push(&parser->syntax->nodes, (Node){symbol, 1, parser->at, length});
    } else {
        length = blank_length(text);
    }
    if (!length)
        errors_add_bad_byte(parser->errors, (Position){parser->syntax->file, parser->at, 1});
    parser->at += length;
}

static void read_token(Parser *parser)
{
    switch (parser->text[parser->at]) {
    case ' ':
    case '\t':
    case '\n':
        parser->at++;
        break;
    case '(':
        open_list(parser);
        break;
    case ')':
        close_list(parser);
        break;
    case ';':
        skip_comment(parser);
        break;
    default:
        read_word_or_blank(parser);
    }
}

gboolean syntax_parse(Syntax *syntax, const SourceFile *file, Symbols *symbols, Errors *errors,
                      Budget *budget)
{
    *syntax = (Syntax){.file = file, .stray = -1};
    Parser parser = {syntax, symbols, errors, file->text, 0};
    int errors_before = errors->count;
    vec_push(&syntax->nodes, (Node){LIST, 0, 0, 0});
    while (parser.at < file->length && errors->count == errors_before && budget_spend(budget, 2))
        read_token(&parser);
    FOR_EACH (list, syntax->unclosed)
        end_list(&parser, list);
    end_list(&parser, 0);
    return errors->count == errors_before && !budget->stopped;
}

void syntax_clear(Syntax *syntax)
{
    vec_clear(&syntax->nodes);
    vec_clear(&syntax->comments);
    vec_clear(&syntax->unclosed);
}
