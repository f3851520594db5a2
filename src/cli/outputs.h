/* Where a command's result goes: standard output and the files of -o, each in its format. */
#pragma once

#include "cli/request.h"

typedef struct {
    const char *path;
    HasseFormat format;
} OutputFile;

typedef struct {
    HasseFormat format; /* Of standard output. */
    gboolean to_stdout;
    GArray *files; /* OutputFile */
} Outputs;

typedef GBytes *(*Renderer)(Job *job, HasseFormat format, GError **error);

/* Refuses, before any work is done, what could not be written after it. */
gboolean outputs_prepare(Outputs *outputs, const Request *request, GError **error);
/* Renders every file before it writes one, so that a failure to render leaves them all alone. */
gboolean outputs_write(const Outputs *outputs, Renderer render, Job *job, GError **error);
void outputs_clear(Outputs *outputs);

/* The format that the extension of `path` names, if it is among `formats`. */
gboolean format_of_path(const char *path, const char *formats, HasseFormat *format, GError **error);
