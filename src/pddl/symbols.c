#include "pddl/symbols.h"

#include <string.h>

enum { FIRST_SLOT_COUNT = 512, SHORT_WORD = 128 };

/* A word in lower case. Nearly all fit the buffer; the others are in `long_key`. */
typedef struct {
    const char *text;
    int length;
    guint hash;
    char *long_key;
    char buffer[SHORT_WORD];
} Key;

/* Letter by letter, as g_utf8_strdown depends on the locale. */
static void lower_unicode(Key *key, const char *text, int length)
{
    GString *lower = g_string_sized_new((gsize)length);
    for (const char *at = text; at < text + length; at = g_utf8_next_char(at))
        g_string_append_unichar(lower, g_unichar_tolower(g_utf8_get_char(at)));
    key->length = (int)lower->len;
    key->text = key->long_key = g_string_free(lower, FALSE);
}

static gboolean lower_short_ascii(Key *key, const char *text, int length)
{
    if (length > SHORT_WORD)
        return FALSE;
    guint bits = 0;
    for (int i = 0; i < length; i++) {
        guint c = (guchar)text[i];
        bits |= c;
        key->buffer[i] = (char)(c - 'A' <= 'Z' - 'A' ? c + ('a' - 'A') : c);
    }
    key->text = key->buffer;
    key->length = length;
    key->long_key = NULL;
    return bits < 0x80;
}

static void make_key(Key *key, const char *text, int length)
{
    if (!lower_short_ascii(key, text, length))
        lower_unicode(key, text, length);
    guint hash = 2166136261U; /* FNV-1a */
    for (int i = 0; i < key->length; i++)
        hash = (hash ^ (guchar)key->text[i]) * 16777619U;
    key->hash = hash ^ (hash >> 15);
}

static int *find_slot(const Symbols *symbols, const Key *key)
{
    for (guint i = key->hash;; i++) {
        int *slot = &symbols->slots[i & symbols->mask];
        if (!*slot)
            return slot;
        const Symbol *symbol = &symbols->all.at[*slot - 1];
        if (symbol->hash == key->hash && symbol->length == key->length &&
            memcmp(symbol->key, key->text, (gsize)key->length) == 0)
            return slot;
    }
}

static void grow(Symbols *symbols)
{
    symbols->mask = MAX(symbols->mask * 2 + 1, FIRST_SLOT_COUNT - 1);
    g_free(symbols->slots);
    symbols->slots = g_new0(int, (gsize)symbols->mask + 1);
    for (int number = 0; number < symbols->all.count; number++) {
        guint i = symbols->all.at[number].hash;
        while (symbols->slots[i & symbols->mask])
            i++;
        symbols->slots[i & symbols->mask] = number + 1;
    }
}

static void add_symbol(Symbols *symbols, const Key *key)
{
    char *copy = arena_new(&symbols->arena, char, key->length + 1);
    Symbol symbol = {memcpy(copy, key->text, (gsize)key->length), key->length, key->hash, {0}};
    for (int space = 0; space < NAMESPACE_COUNT; space++)
        symbol.meaning[space] = -1;
    vec_push(&symbols->all, symbol);
}

int symbols_intern(Symbols *symbols, const char *text, int length)
{
    if ((guint)symbols->all.count >= symbols->mask / 2)
        grow(symbols);
    Key key;
    make_key(&key, text, length);
    int *slot = find_slot(symbols, &key);
    if (!*slot) {
        add_symbol(symbols, &key);
        *slot = symbols->all.count;
    }
    if (key.long_key)
        g_free(key.long_key);
    return *slot - 1;
}

int symbols_meaning(const Symbols *symbols, const char *text, Namespace space)
{
    if (!symbols->slots || !g_utf8_validate(text, -1, NULL))
        return -1;
    Key key;
    make_key(&key, text, (int)strlen(text));
    int found = *find_slot(symbols, &key);
    g_free(key.long_key);
    return found ? MAX(symbols->all.at[found - 1].meaning[space], -1) : -1;
}

void symbols_clear(Symbols *symbols)
{
    arena_clear(&symbols->arena);
    vec_clear(&symbols->all);
    g_free(symbols->slots);
}

const char *namespace_noun(Namespace space)
{
    static const char *const NOUNS[NAMESPACE_COUNT] = {
        [NAMES_TYPE] = "type",         [NAMES_OBJECT] = "object", [NAMES_PREDICATE] = "predicate",
        [NAMES_FUNCTION] = "function", [NAMES_SCHEMA] = "action", [NAMES_VARIABLE] = "variable",
    };
    return NOUNS[space];
}
