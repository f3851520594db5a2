/* The causal landmarks of every node, by Zhu and Givan's propagation.
 *
 * A node's label is what all its achievers' preconditions have in their labels. It starts as that
 * of the first achiever and only shrinks. Labels are short lists, and most soon shrink to the node
 * alone, after which its achievers cost nothing.
 */
#include "heuristic/landmarks.h"

/* Labels grow with the square of a long chain of facts. */
enum { WORK_LIMIT = 200 * WORK_PER_MILLISECOND };

typedef struct {
    const RelaxedTask *relaxed;
    Arena *arena;
    Span *labels;
    const Span *users;
    int *waiting; /* By operator: the preconditions that have no label yet. */
    int *stamps;  /* By node: `stamp` if it is in `united`. */
    int stamp;
    IntVec united, queue;
    Word *queued, *visited;
    gint64 work;
} Labeller;

static void enqueue(Labeller *labeller, int node)
{
    if (!bitset_has(labeller->queued, node))
        vec_push(&labeller->queue, node);
    bitset_add(labeller->queued, node);
}

static gboolean is_literal(const Labeller *labeller, int node)
{
    return node < 2 * labeller->relaxed->task->fact_count;
}

static gboolean may_shrink(const Labeller *labeller, Span nodes)
{
    FOR_EACH (node, nodes)
        if (!labeller->labels[node].at || labeller->labels[node].count > is_literal(labeller, node))
            return TRUE;
    return FALSE;
}

static void unite_labels(Labeller *labeller, Span nodes)
{
    labeller->stamp++;
    labeller->united.count = 0;
    FOR_EACH (node, nodes) {
        FOR_EACH (part, labeller->labels[node]) {
            if (labeller->stamps[part] != labeller->stamp)
                vec_push(&labeller->united, part);
            labeller->stamps[part] = labeller->stamp;
        }
        labeller->work += 1 + labeller->labels[node].count / 2;
    }
}

static void first_label(Labeller *labeller, int node)
{
    vec_push(&labeller->united, node);
    Span label = {labeller->united.at, labeller->united.count - !is_literal(labeller, node)};
    labeller->labels[node] = span_copy(labeller->arena, label);
    labeller->united.count--;
    labeller->work += label.count;
    enqueue(labeller, node);
}

static void shrink_label(Labeller *labeller, int node)
{
    Span *label = &labeller->labels[node];
    int *parts = (int *)label->at, kept = 0;
    FOR_EACH (part, *label)
        if (part == node || labeller->stamps[part] == labeller->stamp)
            parts[kept++] = part;
    labeller->work += 1 + label->count / 2;
    if (kept < label->count)
        enqueue(labeller, node);
    label->count = kept;
}

static void apply(Labeller *labeller, int index)
{
    const Operator *op = &labeller->relaxed->operators.at[index];
    labeller->work += 2;
    if (labeller->waiting[index] || !may_shrink(labeller, op->effects))
        return;
    unite_labels(labeller, op->preconditions);
    FOR_EACH (node, op->effects)
        (labeller->labels[node].at ? shrink_label : first_label)(labeller, node);
}

static void begin(Labeller *labeller, Arena *scratch)
{
    const RelaxedTask *relaxed = labeller->relaxed;
    g_auto(IntVec) start = {0};
    g_auto(IntVec) uses = {0};
    relaxed_task_start(relaxed, relaxed->task->init, &start);
    FOR_EACH (node, start)
        labeller->labels[node] = span_copy(labeller->arena, (Span){NULL, 0});
    for (int i = 0; i < relaxed->operators.count; i++) {
        FOR_EACH (node, relaxed->operators.at[i].preconditions) {
            if (labeller->labels[node].at)
                continue;
            vec_push(&uses, node);
            vec_push(&uses, i);
            labeller->waiting[i]++;
        }
    }
    labeller->users = spans_by_key(scratch, relaxed->node_count, span_of(&uses));
    labeller->work += uses.count;
    for (int i = 0; i < relaxed->operators.count; i++)
        apply(labeller, i);
}

static gboolean propagate(Labeller *labeller, Budget *budget)
{
    gint64 limit = budget->work + WORK_LIMIT + 4 * labeller->work;
    for (int i = 0; i < labeller->queue.count; i++) {
        int node = labeller->queue.at[i];
        gboolean first_visit = !bitset_has(labeller->visited, node);
        bitset_add(labeller->visited, node);
        bitset_remove(labeller->queued, node);
        FOR_EACH (op, labeller->users[node]) {
            labeller->waiting[op] -= first_visit;
            apply(labeller, op);
        }
        if (!budget_spend(budget, labeller->work) || budget->work > limit)
            return FALSE;
        labeller->work = 0;
    }
    return TRUE;
}

const Span *landmark_labels(const RelaxedTask *relaxed, Arena *arena, Budget *budget)
{
    g_auto(Arena) scratch = {0};
    Labeller labeller = {
        .relaxed = relaxed,
        .arena = arena,
        .labels = arena_new(arena, Span, relaxed->node_count),
        .waiting = arena_new(&scratch, int, relaxed->operators.count),
        .stamps = arena_new(&scratch, int, relaxed->node_count),
        .queued = arena_new(&scratch, Word, bitset_words(relaxed->node_count)),
        .visited = arena_new(&scratch, Word, bitset_words(relaxed->node_count)),
    };
    begin(&labeller, &scratch);
    gboolean finished = propagate(&labeller, budget);
    vec_clear(&labeller.united);
    vec_clear(&labeller.queue);
    return finished ? labeller.labels : NULL;
}
