/* The search loop.
 *
 * The queues take turns, and hold nodes, never moves. An eager search takes the best node out and
 * follows all its moves. A lazy one follows a single move and leaves the node where it is, with a
 * cursor that all queues share. Its moves are not stored but listed again when needed, so a node
 * costs the same few bytes however many it has, and most are never listed at all.
 */
#include "engine/search.h"

#include "base/random.h"
#include "engine/search_log.h"
#include "task/registry.h"

#include <math.h>

typedef enum { NODE_NEW, NODE_REOPENED, NODE_OPEN, NODE_CLOSED, NODE_DEAD } NodeStatus;

typedef struct {
    double cost;
    int parent, action, depth;
    int next_preferred; /* In Search.preferred. */
    int next_move;      /* In the list of its moves. */
    NodeStatus status;
} Node;

typedef struct {
    OpenList open;
    gint64 turns;
    int listed; /* The node that `moves` belongs to, or -1. */
    IntVec moves;
} Queue;

struct Search {
    Space *space;
    Strategy *strategy;
    Budget *budget;
    EngineStatus status;
    Registry *registry;
    VEC(Node) nodes;
    Queue queues[MAX_QUEUES];
    IntVec preferred; /* Lists of actions, each ended by -1. The first is empty. */
    int loaded;       /* The node whose state is `state`, or -1. */
    Word *state, *next;
    Span lookahead; /* From the node `looking`. */
    int looking;
    IntVec plan; /* Until the end: the steps committed to. */
    int roots;   /* How many it has had. */
    SearchLog log;
};

static void load(Search *search, int node)
{
    if (search->loaded == node)
        return;
    registry_get(search->registry, node, search->state);
    if (search->space->complete)
        search->space->complete(search->space, search->state);
    search->loaded = node;
}

/* Saves unpacking the state that was just made. */
static void load_next(Search *search, int node)
{
    Word *state = search->next;
    search->next = search->state;
    search->state = state;
    search->loaded = node;
}

static void reverse(int *items, int count)
{
    for (int i = 0, j = count - 1; i < j; i++, j--) {
        int item = items[i];
        items[i] = items[j];
        items[j] = item;
    }
}

static void append_path(Search *search, int node)
{
    int first = search->plan.count;
    for (; node > 0; node = search->nodes.at[node].parent)
        if (search->nodes.at[node].action >= 0)
            vec_push(&search->plan, search->nodes.at[node].action);
    if (search->plan.count > first)
        reverse(search->plan.at + first, search->plan.count - first);
}

static void conclude(Search *search, EngineStatus status)
{
    search->status = status;
    search_log_end(&search->log, status, search->plan.count);
}

static gboolean stop_at_goal(Search *search, int node, const Word *state)
{
    if (!search->space->is_goal(search->space, state))
        return FALSE;
    append_path(search, node);
    if (search->space->regression)
        reverse(search->plan.at, search->plan.count);
    conclude(search, ENGINE_SOLVED);
    return TRUE;
}

/* Makes `next` the only node. */
static void plant_root(Search *search, double cost)
{
    registry_reset(search->registry);
    registry_add(search->registry, search->next);
    search->nodes.count = search->preferred.count = 0;
    vec_push(&search->nodes, (Node){.cost = cost, .parent = -1, .action = -1});
    vec_push(&search->preferred, -1);
    for (int i = 0; i < MAX_QUEUES; i++) {
        search->queues[i].open.count = 0;
        search->queues[i].listed = -1;
    }
    search->loaded = -1;
    search->roots++;
}

static gboolean is_preferred_queue(const Search *search, int queue)
{
    return (search->strategy->preferred_queues >> queue) & 1;
}

static void enqueue(Search *search, int index, const Verdict *verdict)
{
    Node *node = &search->nodes.at[index];
    node->status = NODE_OPEN;
    node->next_move = 0;
    node->next_preferred = verdict->preferred.count ? search->preferred.count : 0;
    if (verdict->preferred.count) {
        int_vec_append(&search->preferred, verdict->preferred);
        vec_push(&search->preferred, -1);
    }
    for (int i = 0; i < search->strategy->queue_count; i++) {
        Queue *queue = &search->queues[i];
        if (is_preferred_queue(search, i) && verdict->progress)
            queue->turns = search->queues[0].turns - search->strategy->boost;
        if (!is_preferred_queue(search, i) || verdict->preferred.count)
            open_list_push(&queue->open, verdict->ranks[i], index, search->strategy->by_cost);
    }
    budget_spend(search->budget, 6 + 6 * (gint64)search->strategy->queue_count);
}

/* Judges a node whose state is `next`, and queues it. */
static void open_node(Search *search, Visit *visit)
{
    Node *node = &search->nodes.at[visit->node];
    Verdict verdict = {0};
    visit->reopened = node->status == NODE_REOPENED;
    if (!search->strategy->by_cost && stop_at_goal(search, visit->node, search->next))
        return;
    search->strategy->judge(search->strategy, visit, &verdict);
    if (search->budget->stopped)
        return;
    search_log_verdict(&search->log, visit, node->action, &verdict);
    node->status = isinf(verdict.estimate) ? NODE_DEAD : NODE_CLOSED;
    if (node->status == NODE_DEAD ||
        !is_cheaper(node->cost + verdict.lower_bound, search->space->input.cost_bound))
        return;
    if (verdict.commit && visit->node) {
        append_path(search, visit->node);
        plant_root(search, node->cost);
        visit->node = 0;
    }
    enqueue(search, visit->node, &verdict);
    search->lookahead = verdict.lookahead;
    search->looking = visit->node;
    if (search->strategy->lazy)
        load_next(search, visit->node);
}

static void adopt_path(Search *search, Node *node, const Visit *visit, int action)
{
    CheaperPath rule = search->strategy->cheaper_path;
    if (rule == CHEAPER_PATH_IGNORE || !is_cheaper(visit->cost, node->cost))
        return;
    node->cost = visit->cost;
    node->parent = visit->parent;
    node->action = action;
    node->depth = visit->depth;
    if (rule == CHEAPER_PATH_REOPEN && (node->status == NODE_OPEN || node->status == NODE_CLOSED))
        node->status = NODE_REOPENED;
}

/* Makes a move into `next`, and finds or adds its node. FALSE if the state is not wanted. */
static gboolean reach(Search *search, int parent, int move, Visit *visit)
{
    load(search, parent);
    const EngineInput *input = &search->space->input;
    const Node *from = &search->nodes.at[parent];
    int action = search->space->move(search->space, search->state, move, search->next);
    *visit = (Visit){.parent = parent,
                     .depth = from->depth + (action >= 0),
                     .cost = from->cost + (action < 0 ? 0 : input->task->actions[action].cost),
                     .state = search->next,
                     .parent_state = search->state};
    if (!is_cheaper(visit->cost, input->cost_bound) ||
        (search->strategy->admits && !search->strategy->admits(search->strategy, visit)))
        return FALSE;
    visit->node = registry_add(search->registry, search->next);
    if (visit->node == search->nodes.count)
        vec_push(&search->nodes, (Node){visit->cost, parent, action, visit->depth, 0, 0, NODE_NEW});
    else
        adopt_path(search, &search->nodes.at[visit->node], visit, action);
    return TRUE;
}

static gboolean awaits_verdict(const Search *search, int node)
{
    return search->nodes.at[node].status <= NODE_REOPENED;
}

static void follow(Search *search, int node, int move)
{
    Visit visit;
    if (reach(search, node, move, &visit) && awaits_verdict(search, visit.node))
        open_node(search, &visit);
}

/* The states on the way become nodes too, so that a lookahead which meets a known state goes on
 * from the cheaper path to it. */
static void look_ahead(Search *search)
{
    Span actions = search->lookahead;
    Visit visit = {.node = search->looking};
    search->lookahead.count = 0;
    for (int i = 0; i < actions.count; i++) {
        int known = search->nodes.count;
        if (!reach(search, visit.node, actions.at[i], &visit) ||
            search->nodes.at[visit.node].status == NODE_DEAD)
            return;
        if (i + 1 == actions.count)
            break;
        if (visit.node == known && search->strategy->pass)
            search->strategy->pass(search->strategy, &visit);
        load_next(search, visit.node);
    }
    visit.looked_ahead = TRUE;
    if (awaits_verdict(search, visit.node))
        open_node(search, &visit);
}

guint64 strategy_seed_at(const Strategy *strategy, int node)
{
    return strategy->seed ? random_mix(strategy->seed << 32 | (guint)node) : 0;
}

static void shuffle(IntVec *moves, guint64 seed)
{
    for (int i = moves->count - 1; i > 0; i--) {
        int j = random_below(&seed, i + 1), move = moves->at[i];
        moves->at[i] = moves->at[j];
        moves->at[j] = move;
    }
}

static void list_moves(Search *search, Queue *queue, int node)
{
    if (queue->listed == node)
        return;
    load(search, node);
    queue->listed = node;
    queue->moves.count = 0;
    search->space->list_moves(search->space, search->state, &queue->moves);
    if (search->strategy->seed)
        shuffle(&queue->moves, strategy_seed_at(search->strategy, node));
}

/* The node's next move for this queue, preferred ones first; -1 if it has no more. */
static int take_move(Search *search, int queue, int index)
{
    Node *node = &search->nodes.at[index];
    if (node->status != NODE_OPEN)
        return -1;
    if (search->preferred.at[node->next_preferred] >= 0)
        return search->preferred.at[node->next_preferred++];
    if (is_preferred_queue(search, queue))
        return -1;
    const IntVec *moves = &search->queues[queue].moves;
    list_moves(search, &search->queues[queue], index);
    if (node->next_move < moves->count)
        return moves->at[node->next_move++];
    node->status = NODE_CLOSED;
    return -1;
}

static void drop_best(Search *search, int queue)
{
    OpenList *open = &search->queues[queue].open;
    open_list_pop(open);
    budget_spend(search->budget, 2 * (gint64)g_bit_storage((gulong)open->count));
}

static gboolean is_running(const Search *search)
{
    return search->status == ENGINE_SEARCHING && !search->budget->stopped;
}

static gboolean expands_goal(Search *search, int node)
{
    if (!search->strategy->by_cost)
        return FALSE;
    load(search, node);
    return stop_at_goal(search, node, search->state);
}

/* A commit on the way ends the expansion: it leaves the new root as the only node. */
static void expand_eagerly(Search *search, int queue)
{
    OpenEntry best = search->queues[queue].open.at[0];
    int node = open_list_best(&search->queues[queue].open), roots = search->roots;
    drop_best(search, queue);
    if (search->nodes.at[node].status != NODE_OPEN || expands_goal(search, node))
        return;
    search_log_expansion(&search->log, node, best.key);
    for (int move; is_running(search) && search->roots == roots &&
                   (move = take_move(search, queue, node)) >= 0;)
        follow(search, node, move);
}

/* A queue's turn is over only when it has had a node judged. */
static void expand_lazily(Search *search, int queue)
{
    int node = open_list_best(&search->queues[queue].open);
    int move = take_move(search, queue, node);
    gint64 judged = search->log.judged;
    if (move < 0)
        drop_best(search, queue);
    else
        follow(search, node, move);
    search->queues[queue].turns += search->log.judged - judged;
}

static int next_queue(const Search *search)
{
    int best = -1;
    for (int i = 0; i < search->strategy->queue_count; i++)
        if (search->queues[i].open.count &&
            (best < 0 || search->queues[i].turns < search->queues[best].turns))
            best = i;
    return best;
}

/* Under a bound, a node that is not reopened may hide the only paths that are cheap enough. */
static gboolean is_exhaustive(const Search *search)
{
    return !search->strategy->prunes && (isinf(search->space->input.cost_bound) ||
                                         search->strategy->cheaper_path == CHEAPER_PATH_REOPEN);
}

static void step(Search *search)
{
    int queue = next_queue(search);
    if (search->lookahead.count)
        look_ahead(search);
    else if (queue < 0)
        conclude(search, is_exhaustive(search) ? ENGINE_UNSOLVABLE : ENGINE_GAVE_UP);
    else if (search->strategy->lazy)
        expand_lazily(search, queue);
    else
        expand_eagerly(search, queue);
}

Search *search_new(Space *space, Strategy *strategy)
{
    Search *search = g_new0(Search, 1);
    search->space = space;
    search->strategy = strategy;
    search->budget = space->input.budget;
    search->registry = registry_new(space->stored_bits, space->groups, search->budget);
    search->state = bitset_new(space->bits);
    search->next = bitset_new(space->bits);
    search->log = search_log_start(space, strategy);
    bitset_copy(search->next, space->start, bitset_words(space->bits));
    plant_root(search, 0);
    if (is_running(search) && space->input.cost_bound > 0)
        open_node(search, &(Visit){.parent = -1, .state = search->next});
    return search;
}

void search_free(Search *search)
{
    if (!search)
        return;
    for (int i = 0; i < MAX_QUEUES; i++) {
        vec_clear(&search->queues[i].open);
        vec_clear(&search->queues[i].moves);
    }
    search->strategy->free(search->strategy);
    registry_free(search->registry);
    vec_clear(&search->nodes);
    vec_clear(&search->preferred);
    vec_clear(&search->plan);
    g_free(search->state);
    g_free(search->next);
    g_free(search);
}

EngineStatus search_run(Search *search, gint64 until)
{
    while (search->status == ENGINE_SEARCHING && search->budget->work < until &&
           budget_spend(search->budget, 3))
        step(search);
    return search->status;
}

static const char *failure(const Search *search)
{
    if (search->status == ENGINE_GAVE_UP)
        return "the search is incomplete, and ran out of states to try";
    if (isfinite(search->space->input.cost_bound))
        return "the search ruled out every cheaper plan";
    return search->space->regression
               ? "the search tried every way back from the goal, and none leads to the initial "
                 "state"
               : "the search tried every state from which the goal might be reached";
}

EngineResult search_result(const Search *search)
{
    gboolean failed = search->status == ENGINE_UNSOLVABLE || search->status == ENGINE_GAVE_UP;
    return (EngineResult){.sequence = span_of(&search->plan),
                          .reason = failed ? failure(search) : NULL,
                          .nodes = search->log.judged,
                          .dead_ends = search->log.dead_ends};
}
