/* A finished plan, in the model's terms: what is validated, explained, written and read back.
 *
 * Steps are 1..n; 0 is Start and n+1 is Finish. The planner numbers steps in a valid order; a plan
 * that was read may not.
 */
#pragma once

#include "pddl/model.h"

typedef struct {
    int schema;
    const int *arguments;
} PlanStep;

typedef struct {
    int before, after;
} PlanOrdering;

typedef enum {
    LINK_PRECONDITION,  /* `to` needs the fact, perhaps as the base of a derived one. */
    LINK_CONDITION,     /* The fact makes an effect of `to` fire that the plan uses. */
    LINK_CONFRONTATION, /* The fact keeps a harmful effect of `to` from firing. */
} LinkPurpose;

typedef struct {
    int from, to;
    Atom atom; /* A base fact. */
    gboolean negated;
    LinkPurpose purpose;
} PlanLink;

typedef enum {
    REPAIR_ADD_STEP, /* The link's `from` is a new step. */
    REPAIR_LINK,     /* The link's `from` was there already. */
    REPAIR_PROMOTE,  /* `threat` goes after the link. */
    REPAIR_DEMOTE,   /* `threat` goes before the link. */
    REPAIR_CONFRONT, /* The harmful effect of `threat` is kept from firing. */
} RepairKind;

typedef struct {
    RepairKind kind;
    int link;
    int threat; /* A step, or -1. */
} PlanRepair;

struct HassePlan {
    const Model *model;
    Arena arena;
    const char *found_by; /* Static, or in the arena. */
    gboolean optimal;     /* Proven cheapest. */
    gboolean improved;    /* The least-commitment search changed the steps that `found_by` chose. */
    VEC(PlanStep) steps;  /* Step i is at i - 1: see plan_step. */
    VEC(PlanOrdering) orderings; /* Among steps 1..n. Sealing leaves the transitive reduction. */
    VEC(PlanLink) links;
    VEC(PlanRepair) repairs; /* Those that built the plan, in order; empty if unknown. */

    /* Set by plan_seal. The arrays are by step, Start and Finish included. */
    Span order;               /* Steps 1..n in a valid order: the lowest ready number first. */
    const Span *predecessors; /* Direct ones, among steps 1..n. */
    const Span *successors;
    const int *stage; /* The length of the longest chain that ends at the step. */
    Word *ancestors;  /* A matrix with rows of `words`; read it with hasse_plan_precedes. */
    int words;
    int depth;
    gint64 ordered_pairs;
    double cost;
};
typedef HassePlan Plan;

Plan *plan_new(const Model *model);
/* Both copy what they are given. The first returns the step's number. */
int plan_add_step(Plan *plan, int schema, const int *arguments);
void plan_add_link(Plan *plan, PlanLink link);
/* Computes the order and the figures once all is added. FALSE if the orderings form a cycle; then
 * `order` has the steps that are not on or after one. */
gboolean plan_seal(Plan *plan);

static inline int plan_finish(const Plan *plan)
{
    return plan->steps.count + 1;
}

static inline const PlanStep *plan_step(const Plan *plan, int step)
{
    return &plan->steps.at[step - 1];
}

/* "Start" and "Finish" for those two. */
char *plan_describe_step(const Plan *plan, int step, Wording wording);
