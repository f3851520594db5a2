/* The one partial plan that a systematic search works on, with its threats kept up to date.
 *
 * With mutexes, a step also threatens a link if it needs or gives a literal that never holds with
 * the link's (RePOP). A threat that can go either way stays in the list as a disjunction of two
 * orderings, until other repairs force it or the search branches on it.
 */
#pragma once

#include "engine/pop/estimates.h"

/* The steps that no link on some literal can pass over. */
typedef struct {
    IntVec steps;
    gint64 seen; /* It knows the steps born until then. */
} Clashes;

typedef struct {
    PlanMark mark;
    int first_threat, threat_count;
} Checkpoint;

typedef struct {
    PartialPlan *plan;
    Estimates *estimates;
    gboolean uses_mutexes;
    FlawVec threats; /* Oldest first. Some may be gone by now. */

    int cursor;
    VEC(Checkpoint) checkpoints;
    FlawVec saved_threats;
    Clashes *clashes;   /* By literal; brought up to date on demand. */
    VEC(gint64) births; /* By step. */
    gint64 clock;
} Workspace;

void workspace_init(Workspace *workspace, Estimates *estimates, gboolean uses_mutexes);
void workspace_clear(Workspace *workspace);
void workspace_refine(Workspace *workspace, Flaw flaw, Resolver resolver);

/* Checkpoints form a stack. Restoring one drops those above it. */
void workspace_save(Workspace *workspace);
void workspace_restore(Workspace *workspace, int checkpoint);

/* Finds a threat that has at most one resolver. */
gboolean workspace_forced_threat(Workspace *workspace, Flaw *threat);

/* The flaw's resolvers, without those that are hopeless at a glance. */
void workspace_resolvers(Workspace *workspace, Flaw flaw, ResolverVec *resolvers);
/* How many of them link an open need on a base fact from a step that is there already. */
int workspace_count_givers(Workspace *workspace, const Need *need);

/* The same plan, which has no flaws, with only the orderings that links and real threats need.
 * `tracer`, which may be NULL, hears of each repair. */
PartialPlan *workspace_least_commitment(const Workspace *workspace, Tracer *tracer);
