/* Engines share the work in slices until one has a verdict.
 *
 * Each engine's work is cut at fixed marks, and the slices of all engines have one fixed order.
 * The verdict is that of the earliest slice that has one. Threads only run slices ahead of their
 * turn, so the outcome does not depend on how many there are.
 */
#pragma once

#include "engine/engine.h"
#include "solve/result.h"

/* By the time the race's clock shows t, the engine has had head_start + share * t of work. */
typedef struct {
    const EngineClass *engine;
    gint64 head_start;
    double share;
    gboolean is_consulted; /* See race_second_opinion. */
} Entrant;

typedef struct Race Race;

/* `input` is copied for each engine, with a budget of its own. */
Race *race_new(const EngineInput *input, const Entrant *entrants, int count);
void race_free(Race *race);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Race, race_free)

typedef struct {
    EngineStatus status; /* ENGINE_SEARCHING if the clock or the budget ran out. */
    const char *engine;
    EngineResult result; /* The race owns what it points to. */
    gint64 work;         /* The winner's. */
} Outcome;

/* Runs until a verdict, or until the clock shows `until`. It may be resumed. */
Outcome race_run(Race *race, gint64 until);
/* After a verdict, gives the first other engine that `is_consulted` this much more work than it was
 * due by then. */
Outcome race_second_opinion(Race *race, gint64 work);
/* Adds a phase for each engine that has run. */
void race_add_phases(const Race *race, HasseResult *result);
