/* What the stepper shows of a search that it has stopped. Each text is appended, in whole lines. */
#pragma once

#include "plan/trace.h"

void snapshot_repair(GString *text, const RepairView *view);
void snapshot_flaws(GString *text, const RepairView *view);
void snapshot_resolvers(GString *text, const RepairView *view);
void snapshot_plan(GString *text, const RepairView *view);
void snapshot_links(GString *text, const RepairView *view);

/* Whether one step must precede the other, with no step that must come between. */
gboolean directly_precedes(const PartialPlan *plan, int before, int after);
/* The repair that is about to be made, or NULL at a dead end. */
char *describe_taken(const RepairView *view);
