/* Errors and warnings at places in the source. Everywhere here, `diagnostics` may be NULL. */
#pragma once

#include "pddl/source.h"

/* After many warnings with one `format`, the rest are only counted. */
void diagnostics_warn(HasseDiagnostics *diagnostics, Position position, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Adds a remark, with a place of its own or none, to the message just given. */
void diagnostics_note(HasseDiagnostics *diagnostics, Position position, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* The errors of one reading. All go to `diagnostics`, and the first also becomes a GError. */
typedef struct {
    HasseDiagnostics *diagnostics;
    GError *first;
    int count;
} Errors;

enum { MAX_ERRORS = 20 };

/* Records HASSE_ERROR_INPUT. */
void errors_add(Errors *errors, Position position, const char *format, ...) G_GNUC_PRINTF(3, 4);
void errors_add_valist(Errors *errors, HasseError code, Position position, const char *format,
                       va_list arguments) G_GNUC_PRINTF(4, 0);
/* For a control character, or a byte that is not UTF-8. */
void errors_add_bad_byte(Errors *errors, Position position);
/* Hands the first error over. TRUE if there was none. */
gboolean errors_finish(Errors *errors, GError **error);

/* Finds, among the names offered, the one that a misspelt word most likely means. */
typedef struct {
    const char *word;
    const char *best; /* NULL if none is near. */
    int distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *name);
/* "; did you mean 'best'?", or an empty string. */
char *suggestion_text(const Suggestion *suggestion);
