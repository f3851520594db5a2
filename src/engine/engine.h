/* What every search offers: new, step, result, free.
 *
 * An engine advances by short steps and charges them to its budget, so that its caller can share
 * work among engines, stop at a limit, and get the same plan on any machine.
 */
#pragma once

#include "base/options.h"
#include "graph/mutexes.h"
#include "plan/trace.h"

typedef struct PartialPlan PartialPlan;

/* It outlives the engine. */
typedef struct {
    const Task *task;
    const Mutexes *mutexes; /* Never NULL, but it may know little. */
    const HasseOptions *options;
    double cost_bound; /* Only a cheaper plan is wanted; INFINITY for any. May be ignored. */
    Budget *budget;
    Tracer *tracer;
} EngineInput;

typedef enum {
    ENGINE_SEARCHING,
    ENGINE_SOLVED,
    ENGINE_UNSOLVABLE, /* Proven: no plan is under the cost bound. */
    ENGINE_GAVE_UP,
} EngineStatus;

typedef struct {
    Span sequence;           /* If solved: actions in a valid order. The engine owns it. */
    const PartialPlan *plan; /* The same, without flaws, if the engine built it by flaw repair. */
    const char *reason;      /* If unsolvable or given up: why. The engine owns it. */
    gint64 nodes, repairs, dead_ends;
} EngineResult;

typedef struct {
    const char *name;
    /* Refuses bad options, `optimal` where it cannot be kept, and features that the engine cannot
     * handle, naming an engine that can. */
    gboolean (*accepts)(const Task *task, const HasseOptions *options, GError **error);
    void *(*new)(const EngineInput *input);
    /* Does up to about a millisecond of work. Returns soon, still searching, once the budget is
     * stopped; the engine is then good only for `result` and `free`. */
    EngineStatus (*step)(void *engine);
    EngineResult (*result)(const void *engine);
    void (*free)(void *engine);
} EngineClass;

extern const EngineClass pop_engine, forward_engine, backward_engine, graphplan_engine, sat_engine,
    csp_engine;
