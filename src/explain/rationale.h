/* Why a plan is as it is, worked out once for every output.
 *
 * An ordering has one of two causes. Either a causal link joins the two steps, or one of them would
 * undo the fact of a link that the other gives or takes. A plan stores only its links, so threats
 * are found again by matching a step's effects against them. A step serves the goals that a path
 * of links leads to. A plan from elsewhere may lack links; then no reason is made up.
 */
#pragma once

#include "explain/effects.h"

typedef enum {
    REASON_LINK,      /* The earlier step gives the link's fact to the later. */
    REASON_PROMOTION, /* The later step undoes a fact that the earlier needs. */
    REASON_DEMOTION,  /* The earlier step undoes a fact that the later gives. */
} ReasonKind;

typedef struct {
    ReasonKind kind;
    int link;
    gboolean conditional; /* The threat is by a conditional effect. */
} Reason;

/* Links if there are any, else threats; empty if nothing explains the order. */
typedef struct {
    const Reason *at;
    int count;
} Reasons;

typedef struct {
    const Plan *plan;
    Arena arena;
    Effects *effects;

    const int *fact;        /* By link: a number that links on the same literal share. */
    const char **fact_text; /* By that number, filled on demand. */

    /* By step, without any link that goes against the plan's order. */
    const Span *links_into; /* By giver, ascending. */
    const Span *links_from;
    const Span *facts_from; /* The first of `links_from` for each fact. */

    Span goals; /* The links into Finish, those from Start last. Goal i is called G(i + 1). */
    const int *goal_of; /* By link into Finish: its place in `goals`. */
    Word *serves;       /* By step, a set of goals. */
    int goal_words;

    Span chain;            /* One longest chain of steps. */
    const int *chain_next; /* By step, Start included: its successor on the chain, or 0. */
} Rationale;

/* A plan that was read may have a cycle; then it has no order to explain or write. */
gboolean check_acyclic(const Plan *plan, GError **error);

/* `plan` must be acyclic. */
Rationale *rationale_new(const Plan *plan);
void rationale_free(Rationale *rationale);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rationale, rationale_free)

/* What directly forces `before` to precede `after`. Either may be Start or Finish. */
Reasons rationale_reasons(Rationale *rationale, int before, int after);
/* The link's fact, for people. */
const char *rationale_fact(Rationale *rationale, int link);

static inline const Word *rationale_goals_served(const Rationale *rationale, int step)
{
    return bitset_row(rationale->serves, rationale->goal_words, step);
}
