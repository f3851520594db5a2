#include "solve/improve/mend.h"

#include "base/random.h"
#include "solve/improve/merit.h"

/* Many short searches find more than a few long ones. */
enum { MOST_EXPANSIONS = 8, EXPANSIONS_PER_DEAR_PLAN = 4 };

/* In usual steps: the worst estimate worth following, and the lead that each edit made gives. */
static const double WORST_ESTIMATE = 14, DEPTH_BONUS = 0.2;

void mending_init(Mending *mending, Timeline *timeline, const Word *usable, double unit)
{
    *mending =
        (Mending){.mender = {timeline, .banned = -1, .unit = unit,
                             .prices = g_new0(float, 2 * (gsize)timeline->task->base_fact_count)}};
    giver_table_init(&mending->mender.givers, timeline->task, usable, timeline->budget);
}

void mending_clear(Mending *mending)
{
    g_free(mending->mender.prices);
    giver_table_clear(&mending->mender.givers);
    vec_clear(&mending->mender.unmet);
    vec_clear(&mending->nodes);
    vec_clear(&mending->open);
    vec_clear(&mending->path);
    vec_clear(&mending->way);
    vec_clear(&mending->seen);
}

static gboolean is_needed(const Timeline *timeline, int slot)
{
    FOR_EACH (literal, timeline->slots.at[slot].gives)
        if (timeline_lacks(timeline, literal, slot))
            return TRUE;
    return FALSE;
}

static int needless_giver(const Timeline *timeline, Literal literal)
{
    FOR_EACH_BIT (slot, timeline_row(timeline, literal, ROW_GIVES), timeline->words) {
        timeline->budget->work += 2;
        if (!is_needed(timeline, slot))
            return slot;
    }
    return -1;
}

/* Looks only at the steps that the edits may concern. */
static void drop_needless_steps(Timeline *timeline)
{
    timeline_refresh(timeline);
    for (int i = 0; i < 2 * timeline->touched.count; i++) {
        int fact = timeline->tracks.at[timeline->touched.at[i / 2]].fact;
        int slot = needless_giver(timeline, literal_of(fact, i % 2));
        if (slot >= 0) {
            timeline_edit(timeline, slot, NO_OPERATOR);
            timeline_refresh(timeline);
            i = -1;
        }
    }
}

void mending_start(Mending *mending)
{
    mending->nodes.count = mending->open.count = mending->path.count = mending->seen.count = 0;
    mending->expansions = 0;
    mending->damage = mending->mender.timeline->undo.count;
    vec_push(&mending->nodes, (MendNode){.parent = -1});
    heap_push(&mending->open, 0, 0);
}

static gboolean is_on_path(const Mending *mending, int node)
{
    int depth = mending->nodes.at[node].depth;
    return depth == 0 || (depth <= mending->path.count && mending->path.at[depth - 1] == node);
}

static void go_to(Mending *mending, int node)
{
    Timeline *timeline = mending->mender.timeline;
    for (; !is_on_path(mending, node); node = mending->nodes.at[node].parent)
        vec_push(&mending->way, node);
    mending->path.count = mending->nodes.at[node].depth;
    timeline_undo(timeline, mending->damage + mending->path.count);
    while (mending->way.count) {
        vec_push(&mending->path, vec_pop(&mending->way));
        const Placement *placement = &mending->nodes.at[vec_last(&mending->path)].placement;
        timeline_edit(timeline, placement->slot, placement->op);
    }
}

/* Plans with the same actions and the same flawed literals count as one. */
static gboolean is_new(Mending *mending, const Flaws *flaws)
{
    const Timeline *timeline = mending->mender.timeline;
    guint64 signature = flaws->signature;
    for (int i = 0; i < mending->path.count; i++)
        signature +=
            random_mix((guint64)mending->nodes.at[mending->path.at[i]].placement.op.action + 2) -
            random_mix((guint64)timeline->undo.at[mending->damage + i].op.action + 2);
    for (int i = 0; i < mending->seen.count; i++)
        if (mending->seen.at[i] == signature)
            return FALSE;
    vec_push(&mending->seen, signature);
    return TRUE;
}

static void expand(Mending *mending, int node, const Flaws *flaws)
{
    Edits edits = mender_find_edits(&mending->mender, flaws);
    int depth = mending->nodes.at[node].depth + 1;
    for (int i = 0; i < edits.count; i++) {
        double units = edits.at[i].estimate / mending->mender.unit;
        if (units > WORST_ESTIMATE)
            break;
        double rank = units - DEPTH_BONUS * depth;
        heap_push(&mending->open, (guint64)(MAX(rank + 1e6, 0) * 1024), mending->nodes.count);
        vec_push(&mending->nodes, (MendNode){node, depth, edits.at[i].placement});
    }
    mending->expansions++;
}

gboolean mending_next(Mending *mending)
{
    Timeline *timeline = mending->mender.timeline;
    while (mending->open.count && mending->expansions < MOST_EXPANSIONS + mending->damage) {
        int node = heap_pop(&mending->open).value;
        go_to(mending, node);
        Flaws flaws = mender_find_flaws(&mending->mender);
        if (!is_new(mending, &flaws))
            continue;
        if (flaws.slot >= 0) {
            expand(mending, node, &flaws);
            continue;
        }
        drop_needless_steps(timeline);
        if (timeline->added_cost <= mending->slack + COST_TOLERANCE * mending->mender.unit)
            return TRUE;
        mending->expansions += EXPANSIONS_PER_DEAR_PLAN;
    }
    return FALSE;
}
