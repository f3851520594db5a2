#include "solve/improve/precedence.h"

#include "base/heap.h"
#include "base/random.h"
#include "task/state.h"

/* A step in a list that is threaded through `Precedence.entries`. */
typedef struct {
    int step, next;
} Entry;

/* What has happened to a literal so far. Lists end in 0. */
typedef struct {
    int pass; /* The pass that this belongs to. */
    gboolean holds;
    int giver;     /* The step that made it hold; -1 for Start. */
    gboolean used; /* That step has a link for it. */
    int users;     /* The consumers of the latest giver that has any. */
    int spoilers;  /* The steps that have undone it since those. */
} History;

struct Precedence {
    const Task *task;
    Budget *budget;
    int pass;
    History *histories;
    VEC(Entry) entries;
    IntVec before; /* By step: the list of steps that it must follow. */
    IntVec stages;
    VEC(Word) ancestors;
    Heap times;
    OperatorVec shuffled;
};

Precedence *precedence_new(const Task *task, Budget *budget)
{
    Precedence *precedence = g_new0(Precedence, 1);
    precedence->task = task;
    precedence->budget = budget;
    precedence->histories = g_new0(History, 2 * (gsize)task->base_fact_count);
    return precedence;
}

void precedence_free(Precedence *precedence)
{
    g_free(precedence->histories);
    vec_clear(&precedence->entries);
    vec_clear(&precedence->before);
    vec_clear(&precedence->stages);
    vec_clear(&precedence->ancestors);
    vec_clear(&precedence->times);
    vec_clear(&precedence->shuffled);
    g_free(precedence);
}

static History *history_of(Precedence *precedence, Literal literal)
{
    History *history = &precedence->histories[literal];
    if (history->pass != precedence->pass)
        *history =
            (History){precedence->pass, state_holds(precedence->task->init, literal), .giver = -1};
    return history;
}

static void prepend(Precedence *precedence, int *list, int step)
{
    vec_push(&precedence->entries, (Entry){step, *list});
    *list = precedence->entries.count - 1;
}

static void order_after_all(Precedence *precedence, int step, int list)
{
    for (; list; list = precedence->entries.at[list].next)
        if (precedence->entries.at[list].step != step)
            prepend(precedence, &precedence->before.at[step], precedence->entries.at[list].step);
}

static void consume(Precedence *precedence, int step, Literal literal)
{
    History *history = history_of(precedence, literal);
    if (history->giver >= 0) {
        if (!history->used) {
            order_after_all(precedence, history->giver, history->spoilers);
            history->users = history->spoilers = 0;
        }
        prepend(precedence, &precedence->before.at[step], history->giver);
    }
    history->used = TRUE;
    prepend(precedence, &history->users, step);
}

static void produce(Precedence *precedence, int step, Literal literal)
{
    History *given = history_of(precedence, literal);
    if (!given->holds)
        *given = (History){given->pass, TRUE, step, FALSE, given->users, given->spoilers};
    History *spoilt = history_of(precedence, literal_opposite(literal));
    spoilt->holds = FALSE;
    order_after_all(precedence, step, spoilt->users);
    prepend(precedence, &spoilt->spoilers, step);
}

static void find_orderings(Precedence *precedence, const OperatorVec *steps)
{
    precedence->pass++;
    precedence->entries.count = precedence->before.count = 0;
    vec_push(&precedence->entries, (Entry){0});
    for (int step = 0; step < steps->count; step++) {
        vec_push(&precedence->before, 0);
        FOR_EACH (literal, steps->at[step].needs)
            consume(precedence, step, literal);
        FOR_EACH (literal, steps->at[step].gives)
            produce(precedence, step, literal);
    }
    precedence->budget->work += precedence->entries.count;
}

static void measure_step(Precedence *precedence, int step, int words, Merit *merit)
{
    Word *ancestors = bitset_row(precedence->ancestors.at, words, step);
    int stage = 1;
    bitset_clear(ancestors, words);
    for (int i = precedence->before.at[step]; i; i = precedence->entries.at[i].next) {
        int before = precedence->entries.at[i].step;
        if (bitset_has(ancestors, before))
            continue;
        bitset_unite(ancestors, bitset_row(precedence->ancestors.at, words, before),
                     bitset_words(before));
        bitset_add(ancestors, before);
        stage = MAX(stage, precedence->stages.at[before] + 1);
    }
    precedence->stages.at[step] = stage;
    merit->depth = MAX(merit->depth, stage);
    merit->ordered_pairs += bitset_count(ancestors, bitset_words(step));
}

Merit precedence_measure(Precedence *precedence, const OperatorVec *steps)
{
    Merit merit = {.steps = steps->count - 1};
    int words = bitset_words(merit.steps);
    find_orderings(precedence, steps);
    vec_reserve(&precedence->stages, merit.steps);
    vec_reserve(&precedence->ancestors, merit.steps * words);
    for (int step = 0; step < merit.steps; step++) {
        measure_step(precedence, step, words, &merit);
        merit.cost += steps->at[step].cost;
    }
    precedence->budget->work += (gint64)merit.steps * (2 + words / 2);
    return merit;
}

/* Gives each step a time after those of its predecessors. Rare long waits let whole chains slide
 * past one another. */
static int draw_time(const Precedence *precedence, int step, guint64 *seed)
{
    int time = 0;
    for (int i = precedence->before.at[step]; i; i = precedence->entries.at[i].next)
        time = MAX(time, precedence->stages.at[precedence->entries.at[i].step]);
    if (!seed)
        return time + 1;
    return time + 1 + random_below(seed, random_below(seed, 16) ? 16 : 256);
}

void precedence_shuffle(Precedence *precedence, OperatorVec *steps, guint64 *seed)
{
    precedence->shuffled.count = 0;
    for (int step = 0; step + 1 < steps->count; step++) {
        int time = precedence->stages.at[step] = draw_time(precedence, step, seed);
        heap_push(&precedence->times, (guint64)time << 32 | (guint)step, step);
        vec_push(&precedence->shuffled, steps->at[step]);
    }
    for (int i = 0; precedence->times.count; i++)
        steps->at[i] = precedence->shuffled.at[heap_pop(&precedence->times).value];
    precedence->budget->work += 8 * (gint64)steps->count;
}

Merit merit_of_sequence(const Task *task, Span sequence, Budget *budget)
{
    g_auto(Arena) arena = {0};
    OperatorVec steps = {0};
    operators_freeze(task, sequence, &arena, &steps);
    Precedence *precedence = precedence_new(task, budget);
    Merit merit = precedence_measure(precedence, &steps);
    precedence_free(precedence);
    vec_clear(&steps);
    return merit;
}

gboolean sequence_is_better(const Task *task, Span sequence, Span other, Budget *budget)
{
    Merit merit = merit_of_sequence(task, sequence, budget);
    return merit_is_better(merit, merit_of_sequence(task, other, budget), FALSE);
}
