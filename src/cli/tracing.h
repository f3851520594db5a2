/* Runs a search, and follows it for -v, --trace, --frames and --step. */
#pragma once

#include "cli/job.h"

/* Solves the job's model, or relaxes its plan if it has one. */
HasseResult *traced_search(Job *job, GError **error);
