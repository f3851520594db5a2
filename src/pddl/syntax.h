/* S-expressions, as one flat array of nodes in the order of the text. */
#pragma once

#include "pddl/diagnostics.h"
#include "pddl/keywords.h"

enum { MAX_NESTING = 1000, LIST = -1, NO_HEAD = -2 };

typedef struct {
    int symbol;         /* LIST for a list. */
    int size;           /* This node and all within it. */
    int offset, length; /* In bytes. */
} Node;

/* A comment that starts with @say. */
typedef struct {
    Position position; /* From the @ to the end of the line. */
    int next_node;
} SayComment;

/* Node 0 is a list of all that the file holds. */
typedef struct {
    const SourceFile *file;
    VEC(Node) nodes;
    VEC(SayComment) comments;
    IntVec unclosed; /* The lists that were open at the end of the file, outermost first. */
    int stray;       /* The offset of the first ')' that closes nothing, or -1. */
} Syntax;

/* FALSE after an error or a limit. Unbalanced brackets are left to syntax_check_brackets. */
gboolean syntax_parse(Syntax *syntax, const SourceFile *file, Symbols *symbols, Errors *errors,
                      Budget *budget);
/* Reports a missing or surplus bracket where it probably is. */
gboolean syntax_check_brackets(const Syntax *syntax, Errors *errors);
void syntax_clear(Syntax *syntax);

/* What is left of a list. */
typedef struct {
    const Node *at, *end;
} Items;

static inline gboolean is_list(const Node *node)
{
    return node->symbol == LIST;
}

static inline Items items_of(const Node *list)
{
    return (Items){list + 1, list + list->size};
}

/* NULL at the end. */
static inline const Node *items_next(Items *items)
{
    const Node *item = items->at;
    if (item == items->end)
        return NULL;
    items->at += item->size;
    return item;
}

/* The items after the first. */
static inline Items arguments_of(const Node *list)
{
    Items items = items_of(list);
    items_next(&items);
    return items;
}

static inline int items_count(Items items)
{
    int count = 0;
    while (items_next(&items))
        count++;
    return count;
}

/* The symbol of a list's first item, or NO_HEAD for a word or an empty list. */
static inline int head_of(const Node *node)
{
    return node->size > 1 ? node[1].symbol : NO_HEAD;
}
