/* The words in which every output speaks of a plan. Each function appends to `out`. */
#pragma once

#include "explain/rationale.h"

/* "1 step", "2 steps". */
void say_count(GString *out, int count, const char *noun);
void say_cost(GString *out, double cost);
/* "1, 3-7", each number after `prefix`. */
void say_numbers(GString *out, const char *prefix, Span numbers);
/* The step's sentence. */
void say_step(GString *out, const Plan *plan, int step);

/* "Plan for PROBLEM (domain DOMAIN)". */
void say_title(GString *out, const Plan *plan);
/* The steps, cost, depth and flex. */
void say_figures(GString *out, const Plan *plan);
/* Who chose the steps, and what is proven of them, in sentences parted by `separator`. */
void say_origin(GString *out, const Plan *plan, const char *separator);
/* A warning that the task was relaxed. The model must have a relaxation. */
void say_relaxation(GString *out, const Model *model);

/* The quoted fact, and what it is needed for unless that is a precondition. */
void say_link_fact(GString *out, Rationale *rationale, int link);
/* What follows "step `after` waits for step N, ": `which ensures "..."`. With `plural`, it follows
 * several steps that share the reasons. */
void say_reasons(GString *out, Rationale *rationale, Reasons reasons, int after, gboolean plural);
/* A line "after 3, which ..." for each step that it waits for. Neighbours in that list with the
 * same reasons share a line. */
void say_waits(GString *out, Rationale *rationale, int step, const char *indent);
/* A whole sentence on why `before` directly precedes `after`; either may be Start or Finish. */
void say_ordering(GString *out, Rationale *rationale, Reasons reasons, int before, int after);
/* The goals that the step serves: one by name, more by number. FALSE if there is none. */
gboolean say_goals_served(GString *out, Rationale *rationale, int step);
/* The same goals, a line for each of the first few. */
void say_goals_by_name(GString *out, Rationale *rationale, int step, const char *indent);
/* `G1 "..."`, for a link into Finish. */
void say_goal(GString *out, Rationale *rationale, int link);
