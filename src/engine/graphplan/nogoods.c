#include "engine/graphplan/nogoods.h"

void nogoods_clear(Nogoods *nogoods)
{
    for (int i = 0; i < nogoods->ends.count; i++)
        vec_clear(&nogoods->ends.at[i]);
    vec_clear(&nogoods->ends);
    vec_clear(&nogoods->nodes);
    vec_clear(&nogoods->queue);
}

static int child_for(Nogoods *nogoods, int parent, int literal, Budget *budget)
{
    int first = nogoods->nodes.at[parent].child;
    for (int child = first; child; child = nogoods->nodes.at[child].sibling) {
        budget->work++;
        if (nogoods->nodes.at[child].literal == literal)
            return child;
    }
    vec_push(&nogoods->nodes, (NogoodNode){literal, parent, 0, first, -1, -1});
    return nogoods->nodes.at[parent].child = nogoods->nodes.count - 1;
}

void nogoods_add(Nogoods *nogoods, Span literals, int level, Budget *budget)
{
    if (!nogoods->nodes.count)
        vec_push(&nogoods->nodes, (NogoodNode){.level = -1});
    while (nogoods->ends.count <= level)
        vec_push(&nogoods->ends, (IntVec){0});
    int node = 0;
    FOR_EACH (literal, literals) {
        node = child_for(nogoods, node, literal, budget);
        nogoods->nodes.at[node].highest = MAX(nogoods->nodes.at[node].highest, level);
    }
    nogoods->learnt++;
    nogoods->nodes.at[node].level = MAX(nogoods->nodes.at[node].level, level);
    vec_push(&nogoods->ends.at[level], node);
}

static void list_literals(const Nogoods *nogoods, int node, IntVec *literals)
{
    for (literals->count = 0; node; node = nogoods->nodes.at[node].parent)
        vec_push(literals, nogoods->nodes.at[node].literal);
}

/* Breadth first, so that the smallest is found: it blames the fewest choices. */
gboolean nogoods_find(Nogoods *nogoods, const Word *goals, int level, IntVec *found, Budget *budget)
{
    const NogoodNode *nodes = nogoods->nodes.at;
    IntVec *queue = &nogoods->queue;
    queue->count = 0;
    if (nogoods->nodes.count)
        vec_push(queue, 0);
    for (int i = 0; i < queue->count; i++)
        for (int node = nodes[queue->at[i]].child; node; node = nodes[node].sibling) {
            budget->work++;
            if (nodes[node].highest < level || !bitset_has(goals, nodes[node].literal))
                continue;
            if (nodes[node].level >= level) {
                list_literals(nogoods, node, found);
                return TRUE;
            }
            vec_push(queue, node);
        }
    return FALSE;
}

static gboolean holds_higher(Nogoods *nogoods, int node, int level, Word *scratch, Budget *budget)
{
    g_auto(IntVec) literals = {0}, found = {0};
    list_literals(nogoods, node, &literals);
    FOR_EACH (literal, literals)
        bitset_add(scratch, literal);
    gboolean holds = nogoods_find(nogoods, scratch, level + 1, &found, budget);
    FOR_EACH (literal, literals)
        bitset_remove(scratch, literal);
    return holds;
}

/* One that follows from a higher one always will, so it is not looked at again. */
gboolean nogoods_level_off(Nogoods *nogoods, int level, Word *scratch, Budget *budget)
{
    if (level >= nogoods->ends.count)
        return TRUE;
    IntVec *ends = &nogoods->ends.at[level];
    while (ends->count && budget_spend(budget, 20) &&
           holds_higher(nogoods, vec_last(ends), level, scratch, budget))
        ends->count--;
    return !ends->count;
}
