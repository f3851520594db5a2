/* The options of a run. options.c has the one table of their names, values and help. */
#pragma once

#include "hasse.h"

/* Zero and NULL mean the default. A name is checked by the module that owns its table. */
struct HasseOptions {
    char *engine;
    gboolean optimal;
    double improve; /* Seconds. */
    int threads;
    char *flaws, *rank;       /* The plan-space search. */
    char *search, *heuristic; /* The state-space searches. */
    char *encoding;           /* SAT. */
    int horizon;
    gboolean drop_steps, change_steps; /* What `relax` may do to the user's steps. */
    gboolean serial;                   /* The planning graph. */
    gboolean all_links;                /* Pictures. */
    char *direction, *lanes;
    gboolean trace_all;
    HasseTraceFunc trace;
    gpointer trace_data;
    void (*repair_hook)(void); /* A RepairHook, for the stepper. */
    gpointer repair_hook_data;
};

/* `options`, or the defaults for NULL. */
const HasseOptions *options_or_defaults(const HasseOptions *options);

/* Finds `name` in a table whose rows start with their name; NULL finds the first row. On failure
 * the error says which names `option` takes. */
const void *options_choose(const char *option, const char *name, const void *rows, gsize count,
                           gsize row_size, GError **error);
#define OPTIONS_CHOOSE(option, name, table, error)                                                 \
    options_choose(option, name, table, G_N_ELEMENTS(table), sizeof(table)[0], error)
