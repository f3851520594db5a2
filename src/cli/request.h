/* What the command line asks for: a command, its files and its options. */
#pragma once

#include "hasse.h"

/* Scripts rely on these numbers. */
typedef enum { EXIT_YES, EXIT_NO, EXIT_BAD_INPUT, EXIT_NO_VERDICT, EXIT_BUG } ExitCode;

typedef struct Job Job;

/* Lists are words between spaces. */
typedef struct {
    const char *name;
    const char *operands;
    const char *summary;
    const char *example;
    const char *groups;   /* The options that it takes, by group or by name. */
    const char *featured; /* The options that --help describes; it only names the others. */
    const char *formats;  /* NULL if it has one format, whatever the file is called. */
    gboolean needs_problem;
    gboolean reads_plan; /* From its last operand. */
    ExitCode (*run)(Job *job, GError **error);
} Command;

typedef struct {
    const Command *command;
    GPtrArray *inputs, *outputs; /* Paths. */
    HasseOptions *options;
    const char *format;
    double time_limit; /* Negative for none. */
    int memory_limit;  /* Zero for the default. */
    gboolean help, help_all, quiet, verbose, stats, stepping, ignore_deletes;
    GPtrArray *ignored_preconditions;
    const char *trace, *frames;
    const char *step, *order; /* The questions of `explain`. */
} Request;

/* Reads the arguments after `argv[0]`. The request borrows their text. */
gboolean request_parse(Request *request, const Command *command, int argc, char **argv,
                       GError **error);
void request_clear(Request *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

/* The options of a command, the program's and the library's, as HasseOptionInfo. */
GPtrArray *command_options(const Command *command);
/* The short form of an option, or 0. */
char option_letter(const HasseOptionInfo *option);

gboolean list_contains(const char *list, const char *word);
/* Sets HASSE_ERROR_USAGE and returns FALSE. */
gboolean usage_error(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
