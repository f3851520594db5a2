/* Runs a search, and follows it for -v, --trace, --frames and --step. */
#pragma once

#include "cli/run.h"

/* Solves the run's model, or relaxes its plan if it has one. */
HasseResult *traced_search(Run *run, GError **error);
