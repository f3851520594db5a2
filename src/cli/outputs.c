#include "cli/outputs.h"

#include "cli/files.h"
#include "cli/watchdog.h"

#include <string.h>
#include <unistd.h>

static gboolean find_format(const char *name, const char *formats, HasseFormat *format)
{
    if (!hasse_format_from_name(name, format, NULL))
        return FALSE;
    g_auto(GStrv) names = g_strsplit(formats, " ", -1);
    HasseFormat offered = HASSE_FORMAT_TEXT;
    for (int i = 0; names[i]; i++)
        if (hasse_format_from_name(names[i], &offered, NULL) && offered == *format)
            return TRUE;
    return FALSE;
}

gboolean format_of_path(const char *path, const char *formats, HasseFormat *format, GError **error)
{
    const char *dot = strrchr(path, '.');
    if (dot && find_format(dot + 1, formats, format))
        return TRUE;
    g_autoptr(GString) extensions = g_string_new(formats);
    g_string_replace(extensions, "text", "txt", 1);
    g_string_replace(extensions, " ", " .", 0);
    return usage_error(error, "cannot tell the format of '%s': end its name in one of .%s", path,
                       extensions->str);
}

/* A device or a pipe whose name gives no format gets that of standard output. */
static gboolean add_file(Outputs *outputs, const Request *request, const char *path, GError **error)
{
    const char *formats = request->command->formats;
    gboolean is_stdout = g_str_equal(path, "-") || file_is_descriptor(path, STDOUT_FILENO);
    gboolean is_stream = is_stdout || file_is_stream(path);
    OutputFile file = {path, outputs->format};
    if (formats && !format_of_path(path, formats, &file.format, is_stream ? NULL : error)) {
        if (!is_stream)
            return FALSE;
        file.format = outputs->format;
    }
    if (is_stdout) {
        outputs->format = file.format;
        outputs->to_stdout = TRUE;
        return TRUE;
    }
    g_array_append_val(outputs->files, file);
    return file_check(path, request->inputs, error);
}

static gboolean is_binary(HasseFormat format)
{
    return format == HASSE_FORMAT_PNG || format == HASSE_FORMAT_PDF;
}

gboolean outputs_prepare(Outputs *outputs, const Request *request, GError **error)
{
    const Command *command = request->command;
    /* With one format, a file replaces standard output instead of repeating it. */
    *outputs = (Outputs){HASSE_FORMAT_TEXT, command->formats || request->outputs->len == 0,
                         g_array_new(FALSE, FALSE, sizeof(OutputFile))};
    if (request->format && !find_format(request->format, command->formats, &outputs->format))
        return usage_error(error, "%s has no format '%s': choose from %s", command->name,
                           request->format, command->formats);
    for (guint i = 0; i < request->outputs->len; i++)
        if (!add_file(outputs, request, request->outputs->pdata[i], error))
            return FALSE;
    if (is_binary(outputs->format) && isatty(STDOUT_FILENO))
        return usage_error(error, "a terminal cannot show this format: use -o FILE");
    return TRUE;
}

static gboolean write_stdout(const Outputs *outputs, Renderer render, Job *job, GError **error)
{
    g_autoptr(GBytes) bytes = render(job, outputs->format, error);
    if (!bytes)
        return FALSE;
    watchdog_guard("writing", FALSE);
    return stdout_write(bytes, error);
}

static gboolean write_files(const GArray *files, const GPtrArray *contents, GError **error)
{
    for (guint i = 0; i < files->len; i++) {
        const char *path = g_array_index(files, OutputFile, i).path;
        /* A pipe may block for ever; a file must not be left half written. */
        if (file_is_stream(path))
            watchdog_guard("writing", FALSE);
        else
            watchdog_release();
        if (!file_write(path, contents->pdata[i], error))
            return FALSE;
    }
    return TRUE;
}

static gboolean render_files(const GArray *files, Renderer render, Job *job, GError **error)
{
    g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < files->len; i++) {
        GBytes *bytes = render(job, g_array_index(files, OutputFile, i).format, error);
        if (!bytes)
            return FALSE;
        g_ptr_array_add(contents, bytes);
    }
    return write_files(files, contents, error);
}

gboolean outputs_write(const Outputs *outputs, Renderer render, Job *job, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (!outputs->to_stdout || write_stdout(outputs, render, job, &failure))
        return render_files(outputs->files, render, job, error);
    /* A reader that has seen enough, such as head(1), must not cost the files. */
    if (g_error_matches(failure, G_FILE_ERROR, G_FILE_ERROR_PIPE) &&
        !render_files(outputs->files, render, job, error))
        return FALSE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

void outputs_clear(Outputs *outputs)
{
    g_clear_pointer(&outputs->files, g_array_unref);
}
