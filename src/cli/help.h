/* The text of --help. Each page fits a terminal of 80 by 24. */
#pragma once

#include "cli/request.h"

/* `commands` ends with NULL. */
char *help_for_program(const Command *const *commands);
char *help_for_command(const Command *command, gboolean every_option);
