/* The local search's two choices: which open need of the earliest step to repair, and in what way.
 *
 * Both look ahead with relaxed plans from the front. A need waits while the plans for its siblings
 * would undo it. A way is dear if its plan is long, threatens what the chain could link to, or has
 * led nowhere before.
 */
#pragma once

#include "engine/pop/outlook.h"

/* No one setting suits every task, so the search draws a new one after each setback. */
typedef struct {
    int noise;          /* The chance, in percent, that a choice is shaken. */
    int caution;        /* What a threat to a needed literal costs, in steps; 0 ignores threats. */
    int goal_order;     /* 1 for the cheapest goal first, -1 for the dearest, 0 for any. */
    gboolean thrifty;   /* Side effects count already when ways are shortlisted. */
    gboolean generous;  /* A way earns credit for serving other needs of the chain. */
    gboolean confronts; /* It keeps conditional effects from undoing what the chain needs. */
    Errands errands;
} Temper;

enum { MAX_NEEDS = 24, MAX_WAYS = 10 };

/* The best few needs or ways, the best first. */
typedef struct {
    int count;
    int values[MAX_NEEDS], scores[MAX_NEEDS];
} Shortlist;

/* Moves a value to the top. The scores then mean nothing. */
void shortlist_promote(Shortlist *list, int index);

typedef struct {
    const Sketch *sketch;
    const Outlook *outlook;
    Temper temper;
    guint64 seed;
    int *blame;   /* By way: how much it has led nowhere. */
    int *urgency; /* By node: how often it was left too late. */

    Arena arena;
    const Span *ways_to; /* By node. */
    int *stakes;         /* By node, while ways are ranked: what undoing it costs. */
    Word *pursued;       /* Likewise: the nodes that the chain is there to reach. */
    int *counted, round; /* By node: the latest appraisal that counted its loss. */
    IntVec siblings;
} Means;

void means_init(Means *means, const Outlook *outlook);
void means_clear(Means *means);

/* These need fresh costs and an earliest step with a need that the front does not give. */

/* Returns why the first is first. */
const char *means_rank_needs(Means *means, Shortlist *needs);
void means_rank_ways(Means *means, int need, Shortlist *ways);
/* Where a way to `need` fits: at the front's length, or before the front lost something that the
 * way needs and the chain is there to restore. */
int means_place(Means *means, int need, int way);

/* Random choices, which favour a need that the front does not give and a cheap way. -1 for none. */
int means_draw_need(Means *means);
int means_draw_way(Means *means, int need);
