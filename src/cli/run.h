/* What every command does before and after its own work: limits, outputs, reading, errors. */
#pragma once

#include "cli/outputs.h"

struct Run {
    const Request *request;
    HasseLimits *limits;
    Outputs outputs;
    HasseDiagnostics *diagnostics;
    int diagnostics_shown;
    HasseModel *model;
    HassePlan *plan; /* The one that was read. */

    /* What the command found, for its Renderer. */
    HasseResult *result;
    HasseVerdict verdict;
    HasseSizes sizes;
    char *text;
};

ExitCode run_request(const Request *request);

void run_show_diagnostics(Run *run);
/* Tells the watchdog what the run is doing. */
void run_guard(const Run *run, const char *phase);
/* Writes every output and returns `code`, or with `error` set EXIT_BAD_INPUT. */
ExitCode run_write(Run *run, Renderer render, ExitCode code, GError **error);
/* The same for an outcome that is not what was asked for: no file is written. */
ExitCode run_write_failure(Run *run, Renderer render, ExitCode code, GError **error);
