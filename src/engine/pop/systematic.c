#include "engine/pop/systematic.h"

#include "base/heap.h"

enum { RANK_BITS = 19, TIE_BITS = 15, AGE_BITS = 30 };

typedef struct {
    int parent, depth;
    Resolver via; /* Of the parent's flaw. */
    int forced;   /* How many forced repairs followed. */
    Flaw flaw;
    int estimate;
    int tried; /* How many of its resolvers, which go cheapest first. */
} Node;

struct Systematic {
    const FlawStrategy *strategy;
    Tracer *tracer;
    EngineResult *result;
    Workspace workspace;
    Ranker ranker;

    VEC(Node) nodes;
    Heap queue;
    IntVec path;      /* The node at each checkpoint of the workspace. */
    int pinned;       /* A node that the user wants next, or -1. */
    gboolean insists; /* The user wants the node that is being made. */
    int closest;
    gboolean has_started;

    int listed; /* The node that the resolvers and their prices belong to, or -1. */
    ResolverVec resolvers, unsorted;
    IntVec prices;
    Heap sorter;
    Survey survey;
    RankedFlawVec ranked;
    IntVec way_down;
};

Systematic *systematic_new(Estimates *estimates, const FlawStrategy *strategy,
                           const Ranking *ranking, Tracer *tracer, EngineResult *result)
{
    Systematic *search = g_new(Systematic, 1);
    *search = (Systematic){.strategy = strategy,
                           .tracer = tracer,
                           .result = result,
                           .pinned = -1,
                           .closest = G_MAXINT,
                           .listed = -1};
    estimates_read_level_costs(estimates);
    workspace_init(&search->workspace, estimates, strategy->propagates);
    ranker_init(&search->ranker, ranking, &search->workspace);
    return search;
}

void systematic_free(Systematic *search)
{
    if (!search)
        return;
    ranker_clear(&search->ranker);
    workspace_clear(&search->workspace);
    vec_clear(&search->nodes);
    vec_clear(&search->queue);
    vec_clear(&search->path);
    vec_clear(&search->resolvers);
    vec_clear(&search->unsorted);
    vec_clear(&search->prices);
    vec_clear(&search->sorter);
    vec_clear(&search->survey);
    vec_clear(&search->ranked);
    vec_clear(&search->way_down);
    g_free(search);
}

/* Needs a fresh survey if the ranking is admissible. */
static void list_resolvers(Systematic *search, Flaw flaw)
{
    workspace_resolvers(&search->workspace, flaw, &search->unsorted);
    for (int i = 0; i < search->unsorted.count; i++) {
        guint64 price =
            (guint64)ranker_price(&search->ranker, &search->survey, search->unsorted.at[i]);
        heap_push(&search->sorter, price << 32 | (guint)i, i);
    }
    search->resolvers.count = search->prices.count = 0;
    while (search->sorter.count) {
        HeapEntry next = heap_pop(&search->sorter);
        vec_push(&search->resolvers, search->unsorted.at[next.value]);
        vec_push(&search->prices, (int)(next.key >> 32));
    }
    search->listed = -1;
    budget_spend(search->workspace.estimates->budget, 8 * (gint64)search->resolvers.count);
}

/* Shows the tracer the flaw whose resolvers are listed. What that costs must not steer the run. */
static RepairChoice decide(Systematic *search, Flaw flaw, int taken, const char *why)
{
    if (!trace_begin(search->tracer))
        return (RepairChoice){.resolver = taken};
    Budget *budget = search->workspace.estimates->budget;
    gint64 work = budget->work;
    survey_take(&search->survey, &search->workspace);
    const char *reason = survey_rank(&search->survey, search->strategy, flaw, &search->ranked);
    budget->work = work;
    RepairChoice choice = trace_decide(
        search->tracer, (RepairView){search->workspace.plan, 0, search->ranked.at,
                                     search->ranked.count, why ? why : reason, search->resolvers.at,
                                     search->resolvers.count, taken, taken >= 0});
    search->insists |= choice.insist || choice.flaw;
    return choice;
}

static void dead_end(Systematic *search, Flaw flaw)
{
    search->result->dead_ends++;
    decide(search, flaw, -1, "it has no resolver");
}

static int ordered_pairs(const Ordering *ordering)
{
    int pairs = 0;
    for (int step = FIRST_STEP; step < ordering->step_count; step++)
        pairs += bitset_count(ordering_later(ordering, step), bitset_words(ordering->step_count));
    return pairs;
}

static guint64 pack(guint64 key, gint64 value, int bits)
{
    return key << bits | (guint64)CLAMP(value, 0, (1 << bits) - 1);
}

/* Queues the listed node under a guess at the rank of its next child; the newest wins a tie. */
static void enqueue(Systematic *search)
{
    const Node *node = &search->nodes.at[search->listed];
    const Ranking *ranking = search->ranker.ranking;
    const PartialPlan *plan = search->workspace.plan;
    if (node->tried == search->resolvers.count)
        return;
    int added = search->resolvers.at[node->tried].kind == RESOLVE_ADD_STEP;
    gint64 price = search->prices.at[node->tried];
    gint64 rest = ranking->admissible ? price : node->estimate + price - search->prices.at[0];
    gint64 estimate = MAX(rest - added, 0);
    guint64 key = pack(0, plan->steps.count + added + ranking->weight * estimate, RANK_BITS);
    key = pack(key, ranking->admissible ? ordered_pairs(&plan->ordering) : estimate, TIE_BITS);
    heap_push(&search->queue, pack(key, (1 << AGE_BITS) - 1 - search->listed, AGE_BITS),
              search->listed);
}

typedef enum { SETTLED, DEAD_END, STEERED } Propagation;

/* Repairs threats that leave no choice, until none is left or the user picks another flaw. */
static Propagation propagate(Systematic *search, Node *node)
{
    Flaw threat = {0};
    while (search->strategy->propagates && workspace_forced_threat(&search->workspace, &threat)) {
        workspace_resolvers(&search->workspace, threat, &search->resolvers);
        if (!search->resolvers.count) {
            dead_end(search, threat);
            return DEAD_END;
        }
        RepairChoice choice = decide(search, threat, 0, "it leaves no choice");
        if (choice.flaw) {
            node->flaw = search->ranked.at[choice.flaw].flaw;
            return STEERED;
        }
        workspace_refine(&search->workspace, threat, search->resolvers.at[0]);
        search->result->repairs++;
        node->forced++;
    }
    return SETTLED;
}

/* Makes a node of the workspace's plan. TRUE if the plan has no flaws. */
static gboolean open_node(Systematic *search, Node node)
{
    search->result->nodes++;
    search->listed = -1;
    Propagation propagation = propagate(search, &node);
    if (propagation == DEAD_END)
        return FALSE;
    survey_take(&search->survey, &search->workspace);
    if (!search->survey.count)
        return TRUE;
    if (propagation == SETTLED)
        node.flaw = survey_best(&search->survey, search->strategy);
    list_resolvers(search, node.flaw);
    if (!search->resolvers.count) {
        dead_end(search, node.flaw);
        return FALSE;
    }
    node.estimate = ranker_estimate(&search->ranker, &search->survey);
    search->closest = MIN(search->closest, node.estimate);
    search->listed = search->nodes.count;
    vec_push(&search->nodes, node);
    vec_push(&search->path, search->listed);
    workspace_save(&search->workspace);
    if (search->insists)
        search->pinned = search->listed;
    else
        enqueue(search);
    return FALSE;
}

static void redo(Systematic *search, int index)
{
    const Node *node = &search->nodes.at[index];
    workspace_refine(&search->workspace, search->nodes.at[node->parent].flaw, node->via);
    Flaw threat = {0};
    for (int i = 0; i < node->forced && workspace_forced_threat(&search->workspace, &threat); i++) {
        workspace_resolvers(&search->workspace, threat, &search->resolvers);
        workspace_refine(&search->workspace, threat, search->resolvers.at[0]);
    }
    vec_push(&search->path, index);
    workspace_save(&search->workspace);
}

static gboolean is_on_path(const Systematic *search, int index)
{
    int depth = search->nodes.at[index].depth;
    return !depth || (depth < search->path.count && search->path.at[depth] == index);
}

/* Makes the workspace's plan that of the node, and lists its resolvers. */
static void move_to(Systematic *search, int target)
{
    if (target == search->listed)
        return;
    int shared = target;
    for (; !is_on_path(search, shared); shared = search->nodes.at[shared].parent)
        vec_push(&search->way_down, shared);
    search->path.count = search->nodes.at[shared].depth + 1;
    workspace_restore(&search->workspace, search->path.count - 1);
    while (search->way_down.count)
        redo(search, vec_pop(&search->way_down));
    if (search->ranker.ranking->admissible)
        survey_take(&search->survey, &search->workspace);
    list_resolvers(search, search->nodes.at[target].flaw);
    search->listed = target;
    if (trace_is_listening(search->tracer) && target != search->pinned)
        trace_note(search->tracer,
                   "Back to an earlier plan, now the most promising (steps: %d, links: %d).",
                   search->workspace.plan->steps.count - FIRST_STEP,
                   search->workspace.plan->links.count);
}

/* The user wants another flaw: a twin of the listed node, with that flaw, goes next. */
static void pin_twin(Systematic *search, Flaw flaw)
{
    Node twin = search->nodes.at[search->listed];
    twin.flaw = flaw;
    twin.tried = 0;
    search->pinned = vec_last(&search->path) = search->nodes.count;
    search->listed = -1;
    vec_push(&search->nodes, twin);
}

/* TRUE if the child has no flaws. */
static gboolean try_next_resolver(Systematic *search)
{
    Node *node = &search->nodes.at[search->listed];
    if (!search->resolvers.count) {
        dead_end(search, node->flaw);
        return FALSE;
    }
    RepairChoice choice = decide(search, node->flaw, node->tried, NULL);
    node->tried += !choice.flaw && choice.resolver == node->tried;
    enqueue(search);
    if (choice.flaw) {
        pin_twin(search, search->ranked.at[choice.flaw].flaw);
        return FALSE;
    }
    Node child = {search->listed, node->depth + 1, .via = search->resolvers.at[choice.resolver]};
    workspace_refine(&search->workspace, node->flaw, child.via);
    search->result->repairs++;
    return open_node(search, child);
}

EngineStatus systematic_step(Systematic *search)
{
    if (!search->has_started) {
        search->has_started = TRUE;
        return open_node(search, (Node){.parent = -1}) ? ENGINE_SOLVED : ENGINE_SEARCHING;
    }
    if (search->pinned < 0 && !search->queue.count)
        return ENGINE_UNSOLVABLE;
    move_to(search, search->pinned < 0 ? heap_pop(&search->queue).value : search->pinned);
    search->pinned = -1;
    search->insists = FALSE;
    return try_next_resolver(search) ? ENGINE_SOLVED : ENGINE_SEARCHING;
}

int systematic_closest(const Systematic *search)
{
    return search->closest;
}

PartialPlan *systematic_plan(const Systematic *search)
{
    Tracer *tracer = trace_has_gaps(search->tracer) ? search->tracer : NULL;
    trace_note(tracer, "These are the repairs that built the plan.");
    return workspace_least_commitment(&search->workspace, tracer);
}
