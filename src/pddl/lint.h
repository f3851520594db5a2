/* Warnings of likely modelling mistakes that show without grounding. */
#pragma once

#include "pddl/model.h"

/* Unused predicates, objects and parameters, arguments of the wrong type, and the like. */
void model_lint(const Model *model, HasseDiagnostics *diagnostics);
