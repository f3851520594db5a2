/* Follows a search for -v and --trace. */
#pragma once

#include "cli/run.h"

#include <stdio.h>

typedef struct {
    Run *run;
    FILE *log;
    GError *error; /* The first failure to write; it cancels the search. */
} Tracing;

gboolean tracing_start(Tracing *tracing, Run *run, GError **error);
gboolean tracing_finish(Tracing *tracing, GError **error);
void tracing_clear(Tracing *tracing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tracing, tracing_clear)
