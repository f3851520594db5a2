/* The commands. Each is its help, the options and formats that it takes, and a function. */
#pragma once

#include "cli/request.h"

#define PLAN_FORMATS "text plan json dot svg png pdf html"

/* search.c: those that build a plan by flaw repair. */
extern const Command plan_command, relax_command;
/* review.c: those that examine a given plan. */
extern const Command validate_command, show_command, explain_command;
/* inspect.c: those that examine the task. */
extern const Command check_command, graph_command, dimacs_command;
