/* What the readers of sequences and of JSON plans share. */
#pragma once

#include "pddl/diagnostics.h"
#include "plan/plan.h"

/* The closure of the order takes the square of this in bits. */
enum { MAX_PLAN_STEPS = 100000 };

typedef struct {
    const Model *model;
    const SourceFile *file;
    Plan *plan;
    Errors errors;
    IntVec objects; /* The arguments of the step or fact being read. */
} PlanReader;

/* What `name` means as an action, predicate or object; -1 if nothing. Then `mistake`, which is to
 * be freed, says so. */
int plan_reader_resolve(const PlanReader *reader, Namespace space, const char *name,
                        char **mistake);
/* Adds the step with the reader's objects. Returns NULL, or the mistake, which is to be freed. */
char *plan_reader_add_step(PlanReader *reader, int schema);

/* Both seal the plan, unless there are errors. */
void read_sequence(PlanReader *reader);
void read_json_plan(PlanReader *reader);
