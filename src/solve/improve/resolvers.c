#include "solve/improve/resolvers.h"

#include "base/random.h"

enum {
    MOST_NEW_FLAWS = 3, /* A giver that would bring more is not considered. */
    INSERTION_TRIALS = 16,
    REPLACEMENT_TRIALS = 4,
    PRICED_GIVERS = 64,
};

/* Both are in usual steps. The surcharge makes the search close flaws sooner than save cost. */
static const double FLAW_SURCHARGE = 2, NOISE = 0.3;

static double price(Mender *mender, Literal literal)
{
    if (mender->prices[literal] == 0) {
        const Task *task = mender->timeline->task;
        double cheapest = 4 * mender->unit;
        Span givers = task->givers[literal];
        givers.count = MIN(givers.count, PRICED_GIVERS);
        FOR_EACH (effect, givers)
            cheapest = MIN(cheapest, task->actions[task->effects[effect].action].cost);
        mender->prices[literal] = (float)(cheapest + FLAW_SURCHARGE * mender->unit);
        mender->timeline->budget->work += givers.count;
    }
    return mender->prices[literal];
}

Flaws mender_find_flaws(Mender *mender)
{
    Timeline *timeline = mender->timeline;
    timeline_refresh(timeline);
    Flaws flaws = {.slot = -1, .estimate = timeline->added_cost};
    FOR_EACH (index, timeline->touched) {
        const Track *track = &timeline->tracks.at[index];
        for (int sign = 0; sign < 2; sign++) {
            int slot = track->first_flaw[sign];
            if (slot < 0)
                continue;
            Literal literal = literal_of(track->fact, sign);
            flaws.estimate += price(mender, literal);
            flaws.signature += random_mix(~(guint64)literal);
            if (flaws.slot < 0 || slot < flaws.slot) {
                flaws.slot = slot;
                flaws.literal = literal;
            }
        }
    }
    timeline->budget->work += timeline->touched.count / 2;
    return flaws;
}

/* Noise breaks ties, and lets the same flaw be repaired in another way next time. */
static void offer(Mender *mender, Edits *edits, Placement placement, double estimate)
{
    estimate += mender->unit * NOISE * random_below(&mender->seed, 1024) / 1024;
    if (edits->count == MOST_EDITS && estimate >= edits->at[MOST_EDITS - 1].estimate)
        return;
    int i = edits->count < MOST_EDITS ? edits->count++ : MOST_EDITS - 1;
    for (; i > 0 && edits->at[i - 1].estimate > estimate; i--)
        edits->at[i] = edits->at[i - 1];
    edits->at[i] = (Edit){placement, estimate};
}

/* How putting `op` in a free slot would change the estimate. */
static double appraise(Mender *mender, const Operator *op, int slot)
{
    const Timeline *timeline = mender->timeline;
    double change = op->cost;
    FOR_EACH (literal, op->needs)
        if (!timeline_has(timeline, literal, ROW_HOLDS, slot))
            change += price(mender, literal);
    FOR_EACH (literal, op->gives) {
        if (timeline_has(timeline, literal, ROW_HOLDS, slot))
            continue;
        if (timeline_has(timeline, literal, ROW_WANTED, slot))
            change -= price(mender, literal);
        if (timeline_has(timeline, literal_opposite(literal), ROW_WANTED, slot))
            change += price(mender, literal_opposite(literal));
    }
    timeline->budget->work += op->needs.count + op->gives.count;
    return change;
}

/* Slots `first` to `last`. */
typedef struct {
    int first, last;
} Range;

static Word range_word(Range range, int word)
{
    Word from = word == range.first / WORD_BITS ? ~(Word)0 << (range.first % WORD_BITS) : ~(Word)0;
    Word to = word == range.last / WORD_BITS ? ~(Word)0 >> (WORD_BITS - 1 - range.last % WORD_BITS)
                                             : ~(Word)0;
    return from & to;
}

/* within[k] is the set of slots with at most k flaws so far; each of `flawed` gets one more. */
static void count_flaws(Word *within, int most, Word flawed)
{
    for (int k = most; k > 0; k--)
        within[k] = (within[k] & ~flawed) | within[k - 1];
    within[0] &= ~flawed;
}

/* Of the free slots in one word, those where `op` brings the fewest flaws, if at most `*most`. */
static Word best_slots(const Timeline *timeline, const Operator *op, Word slots, int word,
                       int *most)
{
    Word within[MOST_NEW_FLAWS + 1] = {slots, slots, slots, slots};
    FOR_EACH (literal, op->needs) {
        count_flaws(within, *most, ~timeline_row(timeline, literal, ROW_HOLDS)[word]);
        timeline->budget->work++;
        if (!within[*most])
            return 0;
    }
    FOR_EACH (literal, op->gives)
        count_flaws(within, *most,
                    timeline_row(timeline, literal_opposite(literal), ROW_WANTED)[word] &
                        timeline_row(timeline, literal_opposite(literal), ROW_HOLDS)[word]);
    timeline->budget->work += op->gives.count;
    while (*most > 0 && within[*most - 1])
        --*most;
    return within[*most];
}

/* The middle of a random run of slots, which leaves room on both sides. */
static int pick_slot(Mender *mender, Word slots)
{
    Word starts = slots & ~(slots << 1);
    for (int skip = random_below(&mender->seed, __builtin_popcountll(starts)); skip > 0; skip--)
        starts &= starts - 1;
    int first = __builtin_ctzll(starts);
    Word beyond = ~(slots >> first);
    return first + (beyond ? __builtin_ctzll(beyond) : WORD_BITS) / 2;
}

/* A slot in `range` where `op` brings the fewest flaws, which `*most` bounds and receives; or -1.
 */
static int find_slot(Mender *mender, const Operator *op, Range range, int *most)
{
    const Timeline *timeline = mender->timeline;
    int slot = -1, ties = 0;
    for (int word = range.first / WORD_BITS; word <= range.last / WORD_BITS; word++) {
        int before = *most;
        Word slots =
            best_slots(timeline, op, timeline->free.at[word] & range_word(range, word), word, most);
        if (!slots)
            continue;
        ties = *most < before ? 1 : ties + 1;
        if (random_below(&mender->seed, ties) == 0)
            slot = word * WORD_BITS + pick_slot(mender, slots);
    }
    return slot;
}

static gboolean holds_within(const Timeline *timeline, Literal literal, Range range)
{
    const Word *holds = timeline_row(timeline, literal, ROW_HOLDS);
    /* A fact that no step touches is the same in every slot. */
    if (range.first == range.last || !timeline_touches(timeline, literal))
        return bitset_has(holds, range.first);
    int slot = bitset_next(holds, range.last / WORD_BITS + 1, range.first);
    return slot >= 0 && slot <= range.last;
}

/* Fills in `unmet`, and returns its least entry. */
static int count_unmet(Mender *mender, const Givers *givers, Range range)
{
    vec_reserve(&mender->unmet, givers->count);
    int *unmet = mender->unmet.at, least = G_MAXINT, work = givers->count + 2 * givers->needs.count;
    for (int i = 0; i < givers->count; i++)
        unmet[i] = givers->operators[i].needs.count;
    for (int i = 0; i < givers->needs.count; i++)
        if (holds_within(mender->timeline, givers->needs.at[i], range)) {
            FOR_EACH (user, givers->users[i])
                unmet[user]--;
            work += givers->users[i].count;
        }
    for (int i = 0; i < givers->count; i++)
        least = MIN(least, unmet[i]);
    mender->timeline->budget->work += work / 4;
    return least;
}

/* One request for the givers of a literal. */
typedef struct {
    Range range;
    double estimate; /* Without the giver. */
    int most;        /* The most flaws that a giver may still bring. */
    int trials;      /* How many more givers may be tried in all the slots. */
} Opening;

static void try_giver(Mender *mender, Edits *edits, const Operator *op, Opening *opening)
{
    int flaws = opening->most, slot = find_slot(mender, op, opening->range, &flaws);
    opening->trials--;
    mender->timeline->budget->work += 4;
    if (slot < 0)
        return;
    offer(mender, edits, (Placement){slot, *op}, opening->estimate + appraise(mender, op, slot));
    opening->most = MIN(opening->most, flaws + 1);
}

/* Tries those with the fewest unmet needs first, from a random one on. */
static void offer_givers(Mender *mender, Edits *edits, Literal literal, Opening opening)
{
    const Givers *givers = giver_table_find(&mender->givers, literal);
    int start = random_below(&mender->seed, givers->count);
    for (int level = count_unmet(mender, givers, opening.range);
         level <= opening.most && opening.trials > 0; level++) {
        for (int i = start; i < start + givers->count && opening.trials > 0; i++) {
            int giver = i < givers->count ? i : i - givers->count;
            if (mender->unmet.at[giver] == level &&
                givers->operators[giver].action != mender->banned)
                try_giver(mender, edits, &givers->operators[giver], &opening);
        }
        mender->timeline->budget->work += givers->count / 8;
    }
}

static gboolean was_edited(const Timeline *timeline, int slot)
{
    for (int i = 0; i < timeline->undo.count; i++)
        if (timeline->undo.at[i].slot == slot)
            return TRUE;
    return FALSE;
}

/* Of the literals that the step in `slot` gave and that are now missed, the one with the fewest
 * givers; or -1. */
static Literal purpose_of(const Timeline *timeline, Span gives, int slot)
{
    const Span *givers = timeline->task->givers;
    Literal purpose = -1;
    FOR_EACH (literal, gives)
        if (timeline_lacks(timeline, literal, slot) &&
            (purpose < 0 || givers[literal].count < givers[purpose].count))
            purpose = literal;
    return purpose;
}

/* Offers to remove the step in `slot`, or to replace it by another with the same purpose. */
static void offer_changes(Mender *mender, Edits *edits, int slot)
{
    Timeline *timeline = mender->timeline;
    Span gives = timeline->slots.at[slot].gives;
    gboolean is_new = was_edited(timeline, slot);
    timeline_edit(timeline, slot, NO_OPERATOR);
    double estimate = mender_find_flaws(mender).estimate;
    if (!is_new)
        offer(mender, edits, (Placement){slot, NO_OPERATOR}, estimate);
    Literal purpose = purpose_of(timeline, gives, slot);
    if (purpose >= 0)
        offer_givers(mender, edits, purpose,
                     (Opening){{slot, slot}, estimate, 1, REPLACEMENT_TRIALS});
    timeline_undo(timeline, timeline->undo.count - 1);
}

Edits mender_find_edits(Mender *mender, const Flaws *flaws)
{
    Timeline *timeline = mender->timeline;
    Edits edits = {.count = 0};
    int spoiler = timeline_last_giver(timeline, literal_opposite(flaws->literal), flaws->slot);
    if (spoiler + 1 < flaws->slot)
        offer_givers(
            mender, &edits, flaws->literal,
            (Opening){
                {spoiler + 1, flaws->slot - 1}, flaws->estimate, MOST_NEW_FLAWS, INSERTION_TRIALS});
    if (flaws->slot + 1 < timeline->slots.count)
        offer_changes(mender, &edits, flaws->slot);
    return edits;
}
