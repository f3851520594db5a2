/* The writers of plans and results, one for each format. render.c chooses among them. */
#pragma once

#include "base/budget.h"
#include "solve/result.h"

GBytes *write_sequence(const Plan *plan);
GBytes *write_plan_json(const Plan *plan);
GBytes *write_plan_text(const Plan *plan);

/* For a result without a plan. */
GBytes *write_verdict_json(const HasseResult *result);
GBytes *write_verdict_text(const HasseResult *result);

GBytes *write_sizes_json(const HasseSizes *sizes, const HasseDiagnostics *diagnostics);
GBytes *write_sizes_text(const HasseSizes *sizes);
