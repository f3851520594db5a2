/* A message copies the line that it points into, so it outlives the file and a failed reading. */
#include "pddl/diagnostics.h"

#include "base/vec.h"

#include <string.h>

enum { MAX_ALIKE = 20, CONTEXT_BYTES = 80, MAX_MESSAGE_CHARACTERS = 1000 };

#define BOLD "\033[1m"
#define RED "\033[1;31m"
#define GREEN "\033[1;32m"
#define MAGENTA "\033[1;35m"
#define CYAN "\033[1;36m"
#define PLAIN "\033[0m"

typedef struct Message Message;
struct Message {
    HasseDiagnostic public;
    char *excerpt, *marks; /* The source line and the caret under it; NULL without a place. */
    Message *note;
    int alike;   /* How many warnings of this format there were up to this one. */
    int omitted; /* How many came after it and were dropped. */
};

struct HasseDiagnostics {
    GPtrArray *messages;
    GHashTable *last_by_format;
    Message *open; /* What a note would be added to; NULL after a dropped message. */
};

static void message_free(gpointer data)
{
    for (Message *message = data, *note; message; message = note) {
        note = message->note;
        g_free((char *)message->public.file);
        g_free((char *)message->public.message);
        g_free(message->excerpt);
        g_free(message->marks);
        g_free(message);
    }
}

HasseDiagnostics *hasse_diagnostics_new(void)
{
    HasseDiagnostics *diagnostics = g_new0(HasseDiagnostics, 1);
    diagnostics->messages = g_ptr_array_new_with_free_func(message_free);
    diagnostics->last_by_format = g_hash_table_new(NULL, NULL);
    return diagnostics;
}

void hasse_diagnostics_free(HasseDiagnostics *diagnostics)
{
    if (!diagnostics)
        return;
    g_ptr_array_unref(diagnostics->messages);
    g_hash_table_unref(diagnostics->last_by_format);
    g_free(diagnostics);
}

/* Appends the user's bytes so that no terminal takes them for commands. Returns their width. */
static int append_printable(GString *out, const char *text, gssize length)
{
    g_autofree char *valid = g_utf8_make_valid(text, length);
    int width = 0;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        c = g_unichar_iscntrl(c) ? ' ' : c;
        g_string_append_unichar(out, c);
        width += g_unichar_iszerowidth(c) ? 0 : 1 + g_unichar_iswide(c);
    }
    return width;
}

static gboolean continues_character(char byte)
{
    return ((guchar)byte & 0xC0) == 0x80;
}

static int character_start(const char *text, int offset, int least)
{
    while (offset > least && continues_character(text[offset]))
        offset--;
    return offset;
}

/* Of a long line, only what is near the place is quoted. */
static void quote_line(Message *message, Position place, Position line)
{
    const char *text = place.file->text;
    int line_end = line.offset + line.length, start = MIN(place.offset, line_end);
    int from = character_start(text, MAX(line.offset, start - CONTEXT_BYTES), line.offset);
    int to = character_start(text, MIN(line_end, start + CONTEXT_BYTES), start);
    int end = MIN(start + place.length, to);
    GString *excerpt = g_string_new(from > line.offset ? "..." : "");
    int indent = (int)excerpt->len;
    indent += append_printable(excerpt, text + from, start - from);
    int width = append_printable(excerpt, text + start, end - start);
    append_printable(excerpt, text + end, to - end);
    g_string_append(excerpt, to < line_end ? "..." : "");
    g_autofree char *tildes = g_strnfill((gsize)MAX(width - 1, 0), '~');
    message->excerpt = g_string_free(excerpt, FALSE);
    message->marks = g_strdup_printf("%*s^%s", indent, "", tildes);
}

static void place_message(Message *message, Position position)
{
    Position line = position_line(position);
    message->public.file = g_strdup(position.file->name);
    message->public.line = position_line_number(position);
    message->public.column = 1;
    for (int i = line.offset; i < position.offset; i++)
        message->public.column += !continues_character(position.file->text[i]);
    quote_line(message, position, line);
}

G_GNUC_PRINTF(2, 0)
static Message *message_new(Position position, const char *format, va_list arguments)
{
    Message *message = g_new0(Message, 1);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    GString *text = g_string_new(NULL);
    append_printable(text, raw, -1);
    if (g_utf8_strlen(text->str, -1) > MAX_MESSAGE_CHARACTERS) {
        const char *cut = g_utf8_offset_to_pointer(text->str, MAX_MESSAGE_CHARACTERS);
        g_string_append(g_string_truncate(text, (gsize)(cut - text->str)), "...");
    }
    message->public.message = g_string_free(text, FALSE);
    if (position.file)
        place_message(message, position);
    return message;
}

void diagnostics_warn(HasseDiagnostics *diagnostics, Position position, const char *format, ...)
{
    if (!diagnostics)
        return;
    Message *last = g_hash_table_lookup(diagnostics->last_by_format, format);
    if (last && last->alike == MAX_ALIKE) {
        last->omitted++;
        diagnostics->open = NULL;
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    Message *message = diagnostics->open = message_new(position, format, arguments);
    va_end(arguments);
    message->alike = last ? last->alike + 1 : 1;
    g_hash_table_insert(diagnostics->last_by_format, (char *)format, message);
    g_ptr_array_add(diagnostics->messages, message);
}

void diagnostics_note(HasseDiagnostics *diagnostics, Position position, const char *format, ...)
{
    if (!diagnostics || !diagnostics->open)
        return;
    va_list arguments;
    va_start(arguments, format);
    diagnostics->open->note = message_new(position, format, arguments);
    diagnostics->open = diagnostics->open->note;
    va_end(arguments);
}

static char *place_text(const HasseDiagnostic *diagnostic)
{
    if (!diagnostic->file)
        return g_strdup("");
    return g_strdup_printf("%s:%d:%d: ", diagnostic->file, diagnostic->line, diagnostic->column);
}

void errors_add_valist(Errors *errors, HasseError code, Position position, const char *format,
                       va_list arguments)
{
    HasseDiagnostics *diagnostics = errors->diagnostics;
    if (errors->count == MAX_ERRORS) {
        if (diagnostics)
            diagnostics->open = NULL;
        return;
    }
    Message *message = message_new(position, format, arguments);
    message->public.is_error = TRUE;
    if (errors->count++ == 0) {
        g_autofree char *place = place_text(&message->public);
        errors->first = g_error_new(HASSE_ERROR, (int)code, "%s%s", place, message->public.message);
    }
    if (diagnostics)
        g_ptr_array_add(diagnostics->messages, diagnostics->open = message);
    else
        message_free(message);
    if (errors->count == MAX_ERRORS)
        diagnostics_note(diagnostics, (Position){0}, "stopping after %d errors", MAX_ERRORS);
}

void errors_add(Errors *errors, Position position, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    errors_add_valist(errors, HASSE_ERROR_INPUT, position, format, arguments);
    va_end(arguments);
}

void errors_add_bad_byte(Errors *errors, Position position)
{
    errors_add(errors, position,
               "the byte 0x%02X is not text; save the file as plain text in UTF-8",
               (guchar)*position_text(position));
}

gboolean errors_finish(Errors *errors, GError **error)
{
    if (errors->first)
        g_propagate_error(error, g_steal_pointer(&errors->first));
    return errors->count == 0;
}

int hasse_diagnostics_count(const HasseDiagnostics *diagnostics)
{
    return diagnostics ? (int)diagnostics->messages->len : 0;
}

const HasseDiagnostic *hasse_diagnostics_get(const HasseDiagnostics *diagnostics, int index)
{
    g_return_val_if_fail(index >= 0 && index < hasse_diagnostics_count(diagnostics), NULL);
    const Message *message = diagnostics->messages->pdata[index];
    return &message->public;
}

/* `tint` is NULL for no colour. */
static void append_message(GString *out, const Message *message, const char *kind, const char *tint)
{
    const char *bold = tint ? BOLD : "", *plain = tint ? PLAIN : "";
    g_autofree char *place = place_text(&message->public);
    g_string_append_printf(out, "%s%s%s%s:%s %s%s%s\n", bold, place, tint ? tint : "", kind, plain,
                           bold, message->public.message, plain);
    if (!message->excerpt)
        return;
    g_autofree char *number = g_strdup_printf("%5d", message->public.line);
    g_string_append_printf(out, "%s | %s\n%*s | %s%s%s\n", number, message->excerpt,
                           (int)strlen(number), "", tint ? GREEN : "", message->marks, plain);
}

char *hasse_diagnostics_render(const HasseDiagnostics *diagnostics, int index, gboolean colour)
{
    g_return_val_if_fail(index >= 0 && index < hasse_diagnostics_count(diagnostics), NULL);
    const Message *message = diagnostics->messages->pdata[index];
    gboolean is_error = message->public.is_error;
    const char *tint = is_error ? RED : MAGENTA;
    GString *out = g_string_new(NULL);
    append_message(out, message, is_error ? "error" : "warning", colour ? tint : NULL);
    for (const Message *note = message->note; note; note = note->note)
        append_message(out, note, "note", colour ? CYAN : NULL);
    if (message->omitted)
        g_string_append_printf(out, "note: %d more like this left out\n", message->omitted);
    return g_string_free(out, FALSE);
}
