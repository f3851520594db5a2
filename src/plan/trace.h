/* How a search tells what it does. A NULL tracer means that tracing is off and costs nothing. */
#pragma once

#include <glib.h>

typedef struct Tracer Tracer;

/* An engine explains its own search in a sentence. Does nothing if `tracer` is NULL. */
void trace_note(Tracer *tracer, const char *format, ...) G_GNUC_PRINTF(2, 3);
