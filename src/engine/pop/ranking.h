/* Which partial plan to refine next: the one with the least steps + weight * estimate, where the
 * estimate is of the steps that its open needs still call for. */
#pragma once

#include "engine/pop/flaw_choice.h"

typedef struct Ranker Ranker;

typedef struct {
    const char *name;
    int weight;
    gboolean admissible; /* The first plan found has the fewest steps, then the fewest orderings. */
    int (*estimate)(Ranker *ranker, const Survey *survey);
} Ranking;

struct Ranker {
    const Ranking *ranking;
    Workspace *workspace;
    int *marks; /* By node and then by action: the latest estimate that counted it. */
    int round;
    IntVec pending;
};

/* NULL gives the default. The error lists the names. */
const Ranking *ranking_choose(const char *name, GError **error);

void ranker_init(Ranker *ranker, const Ranking *ranking, Workspace *workspace);
void ranker_clear(Ranker *ranker);
int ranker_estimate(Ranker *ranker, const Survey *survey);
/* A quick guess at the steps that a resolver adds, its own included. For an admissible ranking, a
 * lower bound on those steps and all that the plan's other needs call for. */
int ranker_price(Ranker *ranker, const Survey *survey, Resolver resolver);
