/* The parts of a partial plan in words. Steps read "#3 (stack a b)", numbered as they were added.
 */
#pragma once

#include "plan/partial_plan.h"

char *describe_literal(const Task *task, Literal literal);
char *describe_action(const Task *task, int action);
char *describe_step(const PartialPlan *plan, int step);
char *describe_link(const PartialPlan *plan, int link);
char *describe_flaw(const PartialPlan *plan, Flaw flaw);
char *describe_resolver(const PartialPlan *plan, Flaw flaw, Resolver resolver);
