/* One run on a ground task, and the stages that it goes through. */
#pragma once

#include "engine/engine.h"
#include "plan/guide.h"
#include "solve/race.h"
#include "solve/result.h"

/* Steps that reach the goal, before flaw repair has made the final plan of them. */
typedef struct {
    const char *found_by; /* NULL if there are none yet. */
    IntVec sequence;
    Plan *plan;       /* The search's own partial order, if it built one. */
    gboolean changed; /* Improvement changed the steps. */
} Proposal;

/* Copies the plan of an engine that has solved the task. */
Proposal proposal_of(const Outcome *outcome);
void proposal_clear(Proposal *proposal);

typedef struct {
    const Task *task;
    const HasseOptions *options;
    Budget *budget;
    Tracer *tracer;
    HasseResult *result;
    Mutexes *mutexes;

    Proposal first;    /* The one that will be delivered. */
    Proposal second;   /* Another engine's, which improvement may put first. */
    gint64 work;       /* What it took to get the first, grounding included. */
    gboolean improves; /* The plan's quality matters, and the choice of engine is free. */
    gboolean optimal;
} Run;

void run_clear(Run *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

/* Whether the options leave the choice of engine to the planner. */
gboolean run_is_auto(const HasseOptions *options);
/* Fails on an unknown engine, or another engine's options. It needs no task. */
gboolean run_check_engine(const HasseOptions *options, GError **error);

/* Searches for up to `work_limit`. It sets `first`, or else concludes the result. */
gboolean run_search(Run *run, gint64 work_limit, GError **error);

/* Drops needless steps. */
void run_drop_steps(Run *run);
/* Also replaces and reorders steps, with work in proportion to the search's. */
void run_improve(Run *run);
/* Also searches afresh for cheaper plans. */
void run_improve_for(Run *run, double seconds);

/* Builds the plan by flaw repair, validates it and puts it in the result. */
gboolean run_deliver(Run *run, GuideSteps steps, GError **error);
