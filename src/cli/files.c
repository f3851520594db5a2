#include "cli/files.h"

#include "cli/console.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINK_DEPTH = 40, NEW_FILE_MODE = 0666 };

static gboolean refuse(const char *path, const char *cause, GError **error)
{
    g_set_error(error, HASSE_ERROR, HASSE_ERROR_IO, "cannot write %s: %s", path, cause);
    return FALSE;
}

gboolean write_error(const char *path, GError **error)
{
    int cause = errno;
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause), "cannot write %s: %s", path,
                g_strerror(cause));
    return FALSE;
}

static gboolean is_file(const char *path, const struct stat *file)
{
    struct stat named;
    return stat(path, &named) == 0 && named.st_dev == file->st_dev && named.st_ino == file->st_ino;
}

gboolean file_is_descriptor(const char *path, int descriptor)
{
    struct stat file;
    return fstat(descriptor, &file) == 0 && is_file(path, &file);
}

gboolean file_is_stream(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && !S_ISREG(file.st_mode) && !S_ISDIR(file.st_mode);
}

static gboolean is_input(const char *path, const struct stat *file, const GPtrArray *inputs)
{
    for (guint i = 0; i < inputs->len; i++)
        if (g_str_equal(inputs->pdata[i], "-") ? file_is_descriptor(path, STDIN_FILENO)
                                               : is_file(inputs->pdata[i], file))
            return TRUE;
    return FALSE;
}

/* Unlike realpath, this follows a link to a file that does not exist yet. */
static char *follow_links(const char *path)
{
    char *file = g_strdup(path);
    for (int depth = 0; depth < MAX_LINK_DEPTH; depth++) {
        g_autofree char *target = g_file_read_link(file, NULL);
        if (!target)
            break;
        g_autofree char *folder = g_path_get_dirname(file);
        g_free(file);
        file = g_build_filename(g_path_is_absolute(target) ? "" : folder, target, NULL);
    }
    return file;
}

/* Permissions do not tell the whole story, so try it. */
static gboolean can_create_beside(const char *path, GError **error)
{
    g_autofree char *file = follow_links(path);
    g_autofree char *probe = g_strconcat(file, ".XXXXXX", NULL);
    int descriptor = g_mkstemp(probe);
    if (descriptor < 0)
        return write_error(path, error);
    close(descriptor);
    g_unlink(probe);
    return TRUE;
}

gboolean file_check(const char *path, const GPtrArray *inputs, GError **error)
{
    struct stat file;
    if (stat(path, &file) != 0)
        return errno == ENOENT && *path ? can_create_beside(path, error) : write_error(path, error);
    if (S_ISDIR(file.st_mode))
        return refuse(path, g_strerror(EISDIR), error);
    if (S_ISREG(file.st_mode) && is_input(path, &file, inputs))
        return refuse(path, "it is an input of this run", error);
    if (g_access(path, W_OK) != 0)
        return write_error(path, error);
    return !S_ISREG(file.st_mode) || can_create_beside(path, error);
}

static gboolean put_bytes(FILE *stream, GBytes *bytes)
{
    gsize size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    return (size == 0 || fwrite(data, 1, size, stream) == size) && fflush(stream) == 0;
}

gboolean stdout_write(GBytes *bytes, GError **error)
{
    console_pause_progress(TRUE);
    gboolean written = put_bytes(stdout, bytes) || write_error("standard output", error);
    console_pause_progress(FALSE);
    return written;
}

static gboolean write_into(const char *path, GBytes *bytes, GError **error)
{
    FILE *stream = fopen(path, "wb");
    gboolean written = (stream && put_bytes(stream, bytes)) || write_error(path, error);
    if (stream)
        fclose(stream);
    return written;
}

static gboolean replace(const char *path, GBytes *bytes, GError **error)
{
    g_autofree char *file = follow_links(path);
    struct stat old;
    gboolean existed = stat(file, &old) == 0;
    int mode = existed ? (int)(old.st_mode & ACCESSPERMS) : NEW_FILE_MODE;
    g_autoptr(GError) failure = NULL;
    if (!g_file_set_contents_full(
            file, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
            G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, mode, &failure))
        return refuse(path, failure->message, error);
    if (existed)
        g_chmod(file, mode); /* Whatever the umask. */
    return TRUE;
}

gboolean file_write(const char *path, GBytes *bytes, GError **error)
{
    return file_is_stream(path) ? write_into(path, bytes, error) : replace(path, bytes, error);
}
