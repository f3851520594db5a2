/* Writing files safely. */
#pragma once

#include "hasse.h"

/* Whether `path` names what the file descriptor is open on. */
gboolean file_is_descriptor(const char *path, int descriptor);
/* Whether it is a device or a pipe: something to write into, not to replace. */
gboolean file_is_stream(const char *path);
/* Fails if `path` cannot be written, or is one of `inputs` by any name. Changes nothing. */
gboolean file_check(const char *path, const GPtrArray *inputs, GError **error);
/* Replaces a file whole or not at all, through symbolic links and keeping its mode. */
gboolean file_write(const char *path, GBytes *bytes, GError **error);
gboolean stdout_write(GBytes *bytes, GError **error);
/* Sets a G_FILE_ERROR from errno and returns FALSE. */
gboolean write_error(const char *path, GError **error);
