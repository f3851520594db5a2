/* Interned words. Letter case is ignored, and each word records what it names, so that resolving a
 * name costs one array access. */
#pragma once

#include "base/vec.h"

typedef enum {
    NAMES_TYPE,
    NAMES_OBJECT,
    NAMES_PREDICATE,
    NAMES_FUNCTION,
    NAMES_SCHEMA,
    NAMES_VARIABLE,
    NAMESPACE_COUNT
} Namespace;

/* "type", "object", and so on. */
const char *namespace_noun(Namespace space);

typedef struct {
    const char *key; /* In lower case. */
    int length;
    guint hash;
    int meaning[NAMESPACE_COUNT]; /* An index into the model, or negative for none. */
} Symbol;

/* A zeroed table is empty and ready. */
typedef struct {
    Arena arena;
    VEC(Symbol) all;
    int *slots; /* Open addressing: a symbol's number plus one, or 0. */
    guint mask;
} Symbols;

/* `text` must be valid UTF-8. Symbols are numbered from 0 in order of arrival. */
int symbols_intern(Symbols *symbols, const char *text, int length);
/* What the word names, or -1. */
int symbols_meaning(const Symbols *symbols, const char *text, Namespace space);
void symbols_clear(Symbols *symbols);
