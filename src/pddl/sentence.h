/* The sentences of @say comments, such as "Load {?c} onto {?p}". */
#pragma once

#include "pddl/model.h"

typedef struct {
    const char *start; /* At the '{'. */
    int length;
    int parameter; /* -1 if it names none. */
} Placeholder;

/* Finds the first `{?name}` in `text`. */
gboolean sentence_find_placeholder(const char *text, const Variable *parameters, int count,
                                   Placeholder *found);
/* The sentence that says the opposite of one that is not empty. */
char *sentence_negate(const char *sentence);
