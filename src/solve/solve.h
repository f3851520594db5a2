/* Planning as a service to other parts of the library. */
#pragma once

#include "task/task.h"

/* The verdict of the default search within about `work_limit`. */
HasseStatus solve_within(const Task *task, gint64 work_limit, Budget *budget);
