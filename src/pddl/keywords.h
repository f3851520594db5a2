/* The words of the language. They are interned first, so each one's symbol is its number here. */
#pragma once

#include "pddl/symbols.h"

typedef enum {
    /* Sections */
    KEY_REQUIREMENTS,
    KEY_TYPES,
    KEY_CONSTANTS,
    KEY_PREDICATES,
    KEY_FUNCTIONS,
    KEY_DERIVED,
    KEY_ACTION,
    KEY_DOMAIN_NAME,
    KEY_OBJECTS,
    KEY_INIT,
    KEY_GOAL,
    KEY_METRIC,
    KEY_LENGTH,
    KEY_CONSTRAINTS,
    KEY_DURATIVE_ACTION,
    KEY_PROCESS,
    KEY_EVENT,
    KEY_AXIOM,
    KEY_TASK,
    KEY_METHOD,
    KEY_HTN,
    /* Parts of an action */
    KEY_PARAMETERS,
    KEY_PRECONDITION,
    KEY_EFFECT,
    KEY_VARS,
    KEY_OBSERVE,
    /* Operators */
    KEY_AND,
    KEY_OR,
    KEY_NOT,
    KEY_IMPLY,
    KEY_FORALL,
    KEY_EXISTS,
    KEY_WHEN,
    KEY_EQUALS,
    KEY_EITHER,
    KEY_INCREASE,
    KEY_DECREASE,
    KEY_ASSIGN,
    KEY_SCALE_UP,
    KEY_SCALE_DOWN,
    KEY_LESS,
    KEY_AT_MOST,
    KEY_GREATER,
    KEY_AT_LEAST,
    KEY_PLUS,
    KEY_DASH,
    KEY_TIMES,
    KEY_DIVIDE,
    KEY_PREFERENCE,
    KEY_ONEOF,
    KEY_UNKNOWN,
    KEY_PROBABILISTIC,
    KEY_DEFINE,
    /* Other words */
    KEY_DOMAIN,
    KEY_PROBLEM,
    KEY_IN_PACKAGE,
    KEY_OBJECT,
    KEY_AT,
    KEY_MINIMIZE,
    KEY_TOTAL_COST,
    KEY_TOTAL_TIME,
    KEYWORD_COUNT
} Keyword;

static inline gboolean is_section_keyword(int symbol)
{
    return symbol >= 0 && symbol < KEY_PARAMETERS;
}

static inline gboolean is_part_keyword(int symbol)
{
    return symbol >= KEY_PARAMETERS && symbol < KEY_AND;
}

static inline gboolean is_operator(int symbol)
{
    return symbol >= KEY_AND && symbol < KEY_DOMAIN;
}

void keywords_intern(Symbols *symbols);
/* If the symbol belongs to a feature that is refused, the feature's name in the plural. */
const char *keyword_unsupported_feature(int symbol);
