/* The commands of --step. */
#pragma once

#include "cli/job.h"

#define PICTURE_FORMATS "dot svg png pdf"

typedef struct Debugger Debugger;

Debugger *debugger_new(Job *job);
void debugger_free(Debugger *debugger);
/* Shows the repair that is next, and takes commands until one moves the search. */
void debugger_stop(HasseStepper *stepper, gpointer data);
/* Prints an event of the trace, unless a stop has shown it or the search has run far. */
void debugger_show_event(Debugger *debugger, const HasseTrace *event);
gboolean debugger_has_quit(const Debugger *debugger);

gboolean draw_partial_plan(const Job *job, const HasseStepper *stepper, const char *path,
                           GError **error);
