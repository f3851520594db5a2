/* Models and tasks for tests. Each function aborts the test on bad input. */
#pragma once

#include "task/task.h"

/* `text` holds a domain and perhaps a problem. */
Model *load_text(const char *text);
/* domain.pddl and problem.pddl of a folder of the source tree, such as "domains/sussman". */
Model *load_folder(const char *folder);
Task *load_task(const Model *model, Grounding grounding);

/* By their lower-case PDDL text, such as "(eat cake)" and "(not (have cake))"; -1 if absent. */
int find_action(const Task *task, const char *text);
Literal find_literal(const Task *task, const char *text);
