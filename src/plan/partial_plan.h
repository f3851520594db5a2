/* The partial plan: steps, orderings, causal links and flaws over a ground task.
 *
 * It starts as Start and Finish and changes only by partial_plan_refine, which repairs one flaw
 * with one resolver. Everything else reads the fields. Without flaws, every order of it is valid.
 *
 * A *need* is a literal that must hold just before a step; a step has each at most once. A need on
 * a base fact is closed by a causal link. A need on a derived fact is closed by choosing a rule,
 * whose body becomes needs of the same step. A need on a negated derived fact stands for one need
 * for each of its rules, closed by choosing a body literal to be false. An open need is a flaw.
 *
 * The other flaw is a *threat*: an effect that undoes a link's literal, of a step that may fall
 * inside the link. Threats are found on demand and never stored. Adds win over deletes, so a step
 * threatens a link that it gives only if the link is negative and a conditional effect adds the
 * fact. A delete threatens others' links even if an add of the same step may beat it: link from
 * that step instead.
 */
#pragma once

#include "plan/ordering.h"
#include "plan/plan.h"
#include "task/task.h"

typedef struct {
    int action;     /* -1 for Start and Finish. */
    int first_need; /* The needs for its preconditions start here. */
} Step;

typedef struct {
    int step;
    Literal literal;
    int rule; /* For a negated derived fact, the rule that must not fire. Otherwise -1. */
    LinkPurpose purpose;
    int closed_by; /* The link, the rule, or the literal that blocks `rule`; -1 while open. */
    int open_at;   /* While open, its place in `open`. */
    int next_alike;
} Need;

typedef struct {
    int from, to;
    Literal literal; /* Of a base fact. */
    int effect;      /* The one of `from` that gives it; -1 for Start. */
    int need;
} Link;

typedef enum {
    FLAW_OPEN,   /* `need` is open. */
    FLAW_THREAT, /* `effect` of `step` may undo `link`. */
    FLAW_MUTEX,  /* `step` needs or gives `literal`, which never holds with that of `link`. Only a
                  * search that knows mutexes raises this; a plan is complete without its repair. */
} FlawKind;

typedef struct {
    FlawKind kind;
    int need;
    int link, step, effect;
    Literal literal;
} Flaw;

typedef enum {
    RESOLVE_LINK,     /* From `effect` of the existing `step`; -1 for Start. */
    RESOLVE_ADD_STEP, /* From `effect` of a new step, which gets the next number. */
    RESOLVE_DERIVE,   /* By `rule`. The rules chosen for one step must not form a loop. */
    RESOLVE_BLOCK,    /* The step needs `literal`, the opposite of one in the need's rule. */
    RESOLVE_PROMOTE,  /* The threat goes after the link. */
    RESOLVE_DEMOTE,   /* The threat goes before the link. */
    RESOLVE_CONFRONT, /* The threat needs `literal`, the opposite of one in the effect's condition.
                       */
} ResolverKind;

typedef struct {
    ResolverKind kind;
    int step;
    union {
        int effect, rule;
        Literal literal;
    };
} Resolver;

typedef struct {
    Flaw flaw;
    Resolver resolver;
} Refinement;

typedef VEC(Flaw) FlawVec;
typedef VEC(Resolver) ResolverVec;

/* An effect of a step. */
typedef struct {
    int step, effect;
} Giver;
typedef VEC(Giver) GiverVec;

typedef struct PartialPlan {
    const Task *task;
    VEC(Step) steps; /* STEP_START, STEP_FINISH, then the others as they were added. */
    VEC(Need) needs; /* Open and closed, as they arose. */
    VEC(Link) links;
    Ordering ordering;
    IntVec open;             /* The open needs, in no fixed order. */
    VEC(Refinement) history; /* What made this plan from Start and Finish. */

    GiverVec *givers; /* By literal: the effects of steps that make it true; never Start. */
    IntVec *links_on; /* By literal. */
    IntVec buckets;   /* Needs, hashed by step and literal. */
} PartialPlan;

typedef struct {
    int steps, needs, links, history;
    OrderingMark ordering;
} PlanMark;

PartialPlan *partial_plan_new(const Task *task);
void partial_plan_free(PartialPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PartialPlan, partial_plan_free)

/* The flaw must be present and the resolver one of those that partial_plan_resolvers would list.
 * New steps, needs and links go to the end of their arrays. */
void partial_plan_refine(PartialPlan *plan, Flaw flaw, Resolver resolver);

/* Adds a step that no flaw asks for, such as a user's own, with open needs. Returns its number.
 * The history does not show it. */
int partial_plan_keep_step(PartialPlan *plan, int action);

/* Undoing returns to a mark and voids the later ones. A plan that is never marked logs nothing. */
PlanMark partial_plan_mark(PartialPlan *plan);
void partial_plan_undo(PartialPlan *plan, PlanMark mark);

/* A need of `step` for `literal`, or -1. */
int partial_plan_find_need(const PartialPlan *plan, int step, Literal literal);
/* The actions in a valid order. */
void partial_plan_sequence(const PartialPlan *plan, IntVec *actions);

/* Flaws and resolvers. Each list is appended to. */

static inline Flaw flaw_open(int need)
{
    return (Flaw){.kind = FLAW_OPEN, .need = need};
}

static inline Flaw flaw_threat(int link, int step, int effect)
{
    return (Flaw){.kind = FLAW_THREAT, .link = link, .step = step, .effect = effect};
}

gboolean flaw_equal(Flaw a, Flaw b);
gboolean resolver_equal(Resolver a, Resolver b);

/* Whether the flaw is there now: one repair may remove several threats. */
gboolean partial_plan_has_flaw(const PartialPlan *plan, Flaw flaw);
/* Looks only at the steps that give the opposite of the link's literal. */
void partial_plan_threats_to(const PartialPlan *plan, int link, FlawVec *threats);
void partial_plan_threats_by(const PartialPlan *plan, int step, FlawVec *threats);
/* All threats, then all open needs. */
void partial_plan_flaws(const PartialPlan *plan, FlawVec *flaws);
void partial_plan_resolvers(const PartialPlan *plan, Flaw flaw, ResolverVec *resolvers);
