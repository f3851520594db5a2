/* A breakpoint of the stepper: an action or a fact, perhaps with some arguments left open. */
#pragma once

#include "plan/trace.h"

typedef struct {
    char *text;
    int schema, predicate; /* Either may be -1; a name may be both. */
    IntVec objects;        /* The first arguments; -1 stands for any. */
} Breakpoint;

Breakpoint *breakpoint_parse(const Model *model, const char *pattern, GError **error);
void breakpoint_free(Breakpoint *breakpoint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Breakpoint, breakpoint_free)

/* Whether the flaw is about the fact, or the repair adds the action or gets it out of the way. */
gboolean breakpoint_hit(const Breakpoint *breakpoint, const RepairView *view);
