/* Where a value is in the text of a JSON document, which Jansson's values do not remember. */
#pragma once

#include "pddl/source.h"

/* A member of the top object; with `index` not negative, an element of it; and with `field` not
 * NULL, a member of that. */
typedef struct {
    const char *member;
    int index;
    const char *field;
} JsonPath;

/* The place of as much of the path as exists. The file must be valid JSON. */
Position json_place(const SourceFile *file, JsonPath path);
