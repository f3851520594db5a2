/* Which flaw to repair next. A strategy is a list of criteria; each breaks the ties of those
 * before.
 */
#pragma once

#include "engine/pop/workspace.h"

typedef enum {
    BY_NOTHING, /* Ends a list. */
    BY_NO_CHOICE,
    BY_FEWEST_RESOLVERS,
    BY_THREATS_FIRST,
    BY_THREATS_LAST,
    BY_NEWEST_STEP,
    BY_LEVEL_COST,
    BY_NEWEST,
    BY_OLDEST,
} Criterion;

enum { MAX_CRITERIA = 6 };

typedef struct {
    const char *name;
    gboolean propagates; /* It sees mutex threats, and repairs forced threats at once. */
    Criterion criteria[MAX_CRITERIA];
    gboolean is_local; /* It names the local search, which has its own criteria. */
} FlawStrategy;

/* NULL gives the default. The error lists the names. */
const FlawStrategy *flaw_strategy_choose(const char *name, GError **error);

typedef struct {
    Flaw flaw;
    int level_cost; /* -1 for a threat. */
    int resolvers;
    int givers; /* How many of them need no new step; only for a need on a base fact. */
    int step;   /* The one that needs or threatens. */
    int serial; /* Greater for newer flaws of a kind. */
} FlawFacts;
typedef VEC(FlawFacts) Survey;

/* Lists all the flaws of the workspace's plan. */
void survey_take(Survey *survey, Workspace *workspace);
/* There must be a flaw. One without resolvers always comes first. */
Flaw survey_best(const Survey *survey, const FlawStrategy *strategy);
/* For the trace: ranks the flaws with `first` before all others, and says why it is first. */
const char *survey_rank(Survey *survey, const FlawStrategy *strategy, Flaw first,
                        RankedFlawVec *ranked);
