/* A goal agenda: reach one more goal while keeping those that are settled, and go on from there.
 *
 * Each leg needs only a short horizon, however long the whole plan is. A goal is settled when it
 * holds, and so do all the goals that cannot be reached without undoing it.
 */
#pragma once

#include "engine/sat/unrolling.h"
#include "graph/planning_graph.h"

typedef struct {
    const Task *task;
    Word *earlier; /* A row for each goal: the goals, by position, that must be settled first. */
    PlanningGraph *graph;
    Word *state;
    IntVec plan;          /* It leads to `state`. */
    IntVec settled, next; /* Goal literals; the next ones wait for no other. */
    Budget *budget;
} GoalAgenda;

void goal_agenda_init(GoalAgenda *agenda, const Task *task, const Mutexes *mutexes, Budget *budget);
void goal_agenda_clear(GoalAgenda *agenda);

static inline Question goal_agenda_question(const GoalAgenda *agenda)
{
    return (Question){agenda->state, span_of(&agenda->settled), span_of(&agenda->next)};
}

/* `leg` answers the question. It is trimmed, and joins the plan. */
void goal_agenda_advance(GoalAgenda *agenda, const Footprints *footprints, IntVec *leg);
/* Whether some goal can never be reached from the state, even if deletes are ignored. */
gboolean goal_agenda_is_stuck(GoalAgenda *agenda);
