/* Verdicts in words. Each is one or more whole lines. */
#pragma once

#include "validate/instance.h"

char *report_valid(const Plan *plan);
/* For a plan that could not be sealed. */
char *report_cycle(const Plan *plan);
/* `fault` completes a sentence about the step. */
char *report_bad_step(const Plan *plan, int step, const char *fault);
/* `order` must fail. */
char *report_failure(Instance *instance, Span order);
char *report_doubt(const Plan *plan, int step);
