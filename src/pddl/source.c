#include "pddl/source.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FILE_BYTES = MAX_FILE_MEBIBYTES << 20, CHUNK = 1 << 16, WAIT_MILLISECONDS = 100 };

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static gboolean fail_to_read(const char *name, GError **error)
{
    const char *cause = g_strerror(errno);
    g_set_error(error, HASSE_ERROR, HASSE_ERROR_IO, "cannot read %s: %s", name, cause);
    return FALSE;
}

static gboolean check_size(const char *name, gsize size, Budget *budget, GError **error)
{
    if (size <= MAX_FILE_BYTES)
        return budget_poll(budget) || budget_fail(budget, error);
    g_set_error(error, HASSE_ERROR, HASSE_ERROR_INPUT,
                "%s: the file is larger than the limit of %d MiB", name, MAX_FILE_MEBIBYTES);
    return FALSE;
}

/* Waits in short spells, so that the limits act on a silent pipe too. */
static gboolean read_to_end(int descriptor, const char *name, GString *text, Budget *budget,
                            GError **error)
{
    while (check_size(name, text->len, budget, error)) {
        if (poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, WAIT_MILLISECONDS) <= 0)
            continue;
        gsize had = text->len;
        g_string_set_size(text, had + CHUNK);
        ssize_t count = read(descriptor, text->str + had, CHUNK);
        g_string_truncate(text, had + (gsize)MAX(count, 0));
        if (count == 0)
            return TRUE;
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            return fail_to_read(name, error);
    }
    return FALSE;
}

static gboolean read_file(const char *path, const char *name, GString *text, Budget *budget,
                          GError **error)
{
    int descriptor =
        strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return fail_to_read(name, error);
    struct stat status;
    gsize size = fstat(descriptor, &status) == 0 ? (gsize)status.st_size : 0;
    gboolean done =
        check_size(name, size, budget, error) && read_to_end(descriptor, name, text, budget, error);
    close(descriptor);
    return done;
}

static char *display_name(const HasseSource *source)
{
    if (!source->name)
        return g_strdup("<text>");
    return strcmp(source->name, "-") == 0 ? g_strdup("<stdin>")
                                          : g_utf8_make_valid(source->name, -1);
}

SourceFile *source_load(const HasseSource *source, Budget *budget, GError **error)
{
    g_autofree char *name = display_name(source);
    g_autoptr(GString) text = g_string_new(NULL);
    if (source->text ? !check_size(name, source->length, budget, error)
                     : !read_file(source->name, name, text, budget, error))
        return NULL;
    if (source->text)
        g_string_append_len(text, source->text, (gssize)source->length);
    if (g_str_has_prefix(text->str, BYTE_ORDER_MARK))
        g_string_erase(text, 0, (gssize)strlen(BYTE_ORDER_MARK));
    SourceFile *file = g_new0(SourceFile, 1);
    file->name = g_steal_pointer(&name);
    file->length = (int)text->len;
    file->text = g_string_free(g_steal_pointer(&text), FALSE);
    return file;
}

void source_free(SourceFile *file)
{
    if (!file)
        return;
    if (file->line_starts)
        g_array_unref(file->line_starts);
    g_free(file->name);
    g_free(file->text);
    g_free(file);
}

static GArray *find_line_starts(const SourceFile *file)
{
    GArray *starts = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i <= file->length; i++)
        if (i == 0 || file->text[i - 1] == '\n' ||
            (file->text[i - 1] == '\r' && file->text[i] != '\n'))
            g_array_append_val(starts, i);
    return starts;
}

static const GArray *line_starts(const SourceFile *file)
{
    GArray **starts = (GArray **)&file->line_starts;
    if (g_once_init_enter(starts))
        g_once_init_leave(starts, find_line_starts(file));
    return *starts;
}

int position_line_number(Position position)
{
    const GArray *starts = line_starts(position.file);
    guint low = 0, high = starts->len;
    while (high - low > 1) {
        guint middle = (low + high) / 2;
        *(g_array_index(starts, int, middle) <= position.offset ? &low : &high) = middle;
    }
    return (int)low + 1;
}

Position position_line(Position position)
{
    const SourceFile *file = position.file;
    const GArray *starts = line_starts(file);
    guint number = (guint)position_line_number(position);
    int start = g_array_index(starts, int, number - 1);
    int end = number < starts->len ? g_array_index(starts, int, number) : file->length;
    while (end > start && is_line_end(file->text[end - 1]))
        end--;
    return (Position){file, start, end - start};
}

int blank_length(const char *text)
{
    enum { ZERO_WIDTH_SPACE = 0x200B, ZERO_WIDTH_NO_BREAK_SPACE = 0xFEFF, DOS_END_OF_FILE = 0x1A };
    if ((guchar)*text < 0x80)
        return g_ascii_isspace(*text) || *text == '\v' || *text == DOS_END_OF_FILE;
    gunichar c = g_utf8_get_char_validated(text, -1);
    gboolean blank = c == ZERO_WIDTH_SPACE || c == ZERO_WIDTH_NO_BREAK_SPACE ||
                     (g_unichar_validate(c) && g_unichar_isspace(c));
    return blank ? g_unichar_to_utf8(c, NULL) : 0;
}
