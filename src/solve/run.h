/* One run on a ground task, and the stages that it goes through. */
#pragma once

#include "engine/engine.h"
#include "plan/guide.h"
#include "solve/result.h"

#define MILLISECONDS(n) ((gint64)((n)*WORK_PER_MILLISECOND))

typedef struct {
    const Task *task;
    const HasseOptions *options;
    Budget *budget;
    Tracer *tracer;
    HasseResult *result;
    Mutexes *mutexes;

    /* What the search found. */
    const char *found_by;
    IntVec sequence;
    Plan *plan;       /* The search's own partial order, if it built one. */
    gint64 work;      /* What it took to get here, grounding included. */
    gboolean changed; /* Improvement changed the steps. */
    gboolean optimal;
} Run;

void run_clear(Run *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

/* Whether the options leave the choice of engine to the planner. */
gboolean run_is_auto(const HasseOptions *options);
/* Fails on an unknown engine. It needs no task, so it can be asked before grounding. */
gboolean run_check_engine(const HasseOptions *options, GError **error);

/* Searches for up to `work_limit`. It sets `found_by`, or else concludes the result. */
gboolean run_search(Run *run, gint64 work_limit, GError **error);

/* Drops needless steps. */
void run_drop_steps(Run *run, gint64 work);
/* Also replaces and reorders steps, with work in proportion to the search's. */
void run_improve(Run *run);
/* Also searches afresh for cheaper plans. */
void run_improve_for(Run *run, double seconds);

/* Builds the plan by flaw repair, validates it and puts it in the result. */
gboolean run_deliver(Run *run, GuideSteps steps, GError **error);
