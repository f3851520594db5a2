/* Goals that cannot hold together, though each seems within reach. */
#pragma once

#include "explain/no_plan/effort.h"

/* Shrinks `goals`, which cannot be reached, as far as the effort allows. TRUE if the result is
 * proven minimal: without any one of them the rest can be reached. */
gboolean conflict_minimise(const Task *task, IntVec *goals, Effort *effort);
/* Appends sentences on why the goals cannot be reached. */
void conflict_tell(const Task *task, Span goals, gboolean minimal, Effort *effort,
                   GPtrArray *sentences);
