/* The writers of plans and results, one for each format. render.c chooses among them. */
#pragma once

#include "format/diagram.h"
#include "format/json.h"
#include "solve/result.h"

GBytes *write_sequence(const Plan *plan);
GBytes *write_plan_json(const Plan *plan);
GBytes *write_plan_text(const Plan *plan);
/* `picture` is the diagram as picture_render draws it for HTML. */
GBytes *write_page(const Diagram *diagram, GBytes *picture);
/* The list that the JSON and the page share. */
json_t *repairs_json(const Plan *plan);

/* For a result without a plan. */
GBytes *write_verdict_json(const HasseResult *result);
GBytes *write_verdict_text(const HasseResult *result);

GBytes *write_sizes_json(const HasseSizes *sizes, const HasseDiagnostics *diagnostics);
GBytes *write_sizes_text(const HasseSizes *sizes);
