/* The text of an input file, and places in it. */
#pragma once

#include "base/budget.h"

enum { MAX_FILE_MEBIBYTES = 512 };

typedef struct {
    char *name;
    char *text; /* Without a leading byte-order mark; a NUL follows it. */
    int length;
    GArray *line_starts; /* Made when first needed. */
} SourceFile;

typedef struct {
    const SourceFile *file; /* NULL for what is built in. */
    int offset, length;     /* In bytes. */
} Position;

SourceFile *source_load(const HasseSource *source, Budget *budget, GError **error);
void source_free(SourceFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceFile, source_free)

/* The number, from 1, of the line that holds `position`. */
int position_line_number(Position position);
/* That line, without its end. */
Position position_line(Position position);

static inline const char *position_text(Position position)
{
    return position.file->text + position.offset;
}

static inline gboolean is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

/* The bytes of white space at `text`, or 0. It takes in what editors and web pages leave unseen. */
int blank_length(const char *text);
