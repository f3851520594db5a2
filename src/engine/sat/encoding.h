/* The clauses of one time step, from which a formula of any horizon is stamped out.
 *
 * Variables 1..F are the facts before the step and F+1..2F those after it; then come actions,
 * conditional effects, rule bodies and helpers. The actions of a step all read the state before it.
 * In the textbook encoding none may spoil what another reads, so they run in any order. In the
 * parallel one (Rintanen's exists-step) none may spoil what a later one reads in one fixed order,
 * which fits more in a step.
 */
#pragma once

#include "base/options.h"
#include "engine/sat/clauses.h"
#include "engine/sat/footprints.h"
#include "graph/mutexes.h"

typedef struct {
    const char *name;
    gboolean any_order;
} EncodingKind;

typedef struct {
    const Task *task;
    const EncodingKind *kind;
    Footprints footprints;
    Clauses step;
    int *of_effect; /* By effect: it fires. 0 if its action is not usable. */
    int *of_rule;   /* By rule: a literal for "its body holds after the step", or 0 if always. */
} Encoding;

const EncodingKind *encoding_kind(const HasseOptions *options, GError **error);
/* Incomplete if the budget is stopped. */
Encoding *encoding_new(const Task *task, const Mutexes *mutexes, const EncodingKind *kind,
                       Budget *budget);
void encoding_free(Encoding *encoding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Encoding, encoding_free)

static inline int encoding_before(Literal literal)
{
    return literal_negated(literal) ? -literal_fact(literal) - 1 : literal_fact(literal) + 1;
}

static inline int encoding_after(const Encoding *encoding, Literal literal)
{
    return encoding_before(literal + 2 * encoding->task->fact_count);
}

static inline int encoding_action(const Encoding *encoding, int action)
{
    return encoding->of_effect[encoding->task->actions[action].first_effect];
}

/* Where a step lies in a formula: what to add to the variables of the facts before it, and what to
 * all the others. The next step's `before` is this one's `rest` plus the number of facts. */
typedef struct {
    int before, rest;
} StepOffsets;

static inline int encoding_place(const Encoding *encoding, StepOffsets offsets, int literal)
{
    int offset = ABS(literal) <= encoding->task->fact_count ? offsets.before : offsets.rest;
    return literal < 0 ? literal - offset : literal + offset;
}

/* Adds the mutexes, as clauses on the state after the step. */
void encoding_add_mutexes(Encoding *encoding, const Mutexes *mutexes, Budget *budget);

/* Whether some derived facts rest on one another in a loop. The clauses then allow them to hold for
 * no other reason, until encoding_forbid_loops has been shown such a state. */
gboolean encoding_has_loops(const Task *task);
/* `claimed` is a state from a model and `derived` the same with its true derived facts. */
void encoding_forbid_loops(Encoding *encoding, const Word *claimed, const Word *derived);
