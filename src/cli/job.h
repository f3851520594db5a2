/* What every command does before and after its own work: limits, outputs, reading, errors. */
#pragma once

#include "cli/outputs.h"

struct Job {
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

ExitCode job_run(const Request *request);

void job_show_diagnostics(Job *job);
/* Tells the watchdog what the run is doing. */
void job_guard(const Job *job, const char *phase);
/* A limit or Ctrl-C that has already struck will not stop the outcome from being written. */
void job_forgive_limits(Job *job);
/* Writes every output and returns `code`, or with `error` set EXIT_BAD_INPUT. */
ExitCode job_write(Job *job, Renderer render, ExitCode code, GError **error);
/* The same for an outcome that is not what was asked for: no file is written. */
ExitCode job_write_failure(Job *job, Renderer render, ExitCode code, GError **error);
