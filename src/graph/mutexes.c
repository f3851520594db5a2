/* Knowledge comes from three sources, each dearer than the last: the task's invariants, the
 * fixpoint of the pair search, and the same search backward. The fixpoint finds what the invariants
 * do unless effects are conditional, so only then are the two merged.
 */
#include "graph/mutexes.h"

#include "graph/dead_ends.h"

enum { MOST_MATRIX_BYTES = 32 << 20, MOST_ROW_BYTES = 64 << 20 };

struct Mutexes {
    const Task *task;
    int literal_count, words; /* Of a set of literals. */
    Word *usable;
    gboolean refuted;
    IntVec blamed;

    MutexGroups *groups; /* May be NULL. */
    PairMatrix together; /* Its rows are NULL without the fixpoint. */
    int node_count, *node_of;
    Literal *literal_of;

    Word **rows; /* By literal, made on demand and set atomically. NULL if they know no more. */
    /* For each bit of a word, a long run of zeros with that bit in the middle. Some window on one
     * of them is the set of any single literal. */
    Word *singletons;
};

/* Questions */

static gboolean share_group(const MutexGroups *groups, Literal a, Literal b)
{
    if (!groups || a == b || literal_negated(a) || literal_negated(b))
        return FALSE;
    FOR_EACH (group, groups->groups_of[literal_fact(a)])
        if (span_contains(groups->groups_of[literal_fact(b)], group))
            return TRUE;
    return FALSE;
}

static gboolean never_together(const Mutexes *mutexes, Literal a, Literal b)
{
    int x = mutexes->node_of[a], y = mutexes->node_of[b];
    if (x < 0 || y < 0)
        return MAX(x, y) >= 0 && !bitset_has(mutexes->together.reached, MAX(x, y));
    return !bitset_has(pair_row(&mutexes->together, x), y);
}

gboolean mutexes_exclude(const Mutexes *mutexes, Literal a, Literal b)
{
    if (a == literal_opposite(b))
        return TRUE;
    return mutexes->together.rows ? never_together(mutexes, a, b)
                                  : share_group(mutexes->groups, a, b);
}

static void add_fixpoint_to_row(const Mutexes *mutexes, Literal literal, Word *row)
{
    const PairMatrix *matrix = &mutexes->together;
    int node = mutexes->node_of[literal];
    if (node >= 0 && !bitset_has(matrix->reached, node)) {
        for (Literal other = 0; other < mutexes->literal_count; other++)
            bitset_add(row, other);
        return;
    }
    const Word *together = node < 0 ? matrix->reached : pair_row(matrix, node);
    for (int i = 0; i < matrix->words; i++)
        for (Word apart = ~together[i]; apart; apart &= apart - 1) {
            int other = i * WORD_BITS + __builtin_ctzll(apart);
            if (other >= mutexes->node_count)
                return;
            bitset_add(row, mutexes->literal_of[other]);
        }
}

static void add_groups_to_row(const MutexGroups *groups, Literal literal, Word *row)
{
    FOR_EACH (group, groups->groups_of[literal_fact(literal)])
        FOR_EACH (fact, groups->groups[group])
            bitset_add(row, literal_of(fact, FALSE));
    bitset_remove(row, literal);
}

static const Word *build_row(const Mutexes *mutexes, Literal literal)
{
    Word *row = g_new0(Word, mutexes->words);
    bitset_add(row, literal_opposite(literal));
    if (mutexes->together.rows)
        add_fixpoint_to_row(mutexes, literal, row);
    else
        add_groups_to_row(mutexes->groups, literal, row);
    if (!g_atomic_pointer_compare_and_exchange(&mutexes->rows[literal], NULL, row))
        g_free(row);
    return g_atomic_pointer_get(&mutexes->rows[literal]);
}

static gboolean has_own_row(const Mutexes *mutexes, Literal literal)
{
    return mutexes->rows &&
           (mutexes->together.rows ||
            (!literal_negated(literal) && mutexes->groups->groups_of[literal_fact(literal)].count));
}

static Word *singleton_middle(const Mutexes *mutexes, int bit)
{
    return bitset_row(mutexes->singletons, mutexes->words, bit + 1);
}

const Word *mutexes_row(const Mutexes *mutexes, Literal literal)
{
    Literal opposite = literal_opposite(literal);
    if (!has_own_row(mutexes, literal))
        return singleton_middle(mutexes, opposite % WORD_BITS) - opposite / WORD_BITS;
    const Word *row = g_atomic_pointer_get(&mutexes->rows[literal]);
    return row ? row : build_row(mutexes, literal);
}

const MutexGroups *mutexes_groups(const Mutexes *mutexes)
{
    return mutexes->groups;
}

const Word *mutexes_usable_actions(const Mutexes *mutexes)
{
    return mutexes->usable;
}

gboolean mutexes_refute_goal(const Mutexes *mutexes, IntVec *goals)
{
    int_vec_assign(goals, span_of(&mutexes->blamed));
    return mutexes->refuted;
}

static void blame(Mutexes *mutexes, Literal a, Literal b)
{
    mutexes->refuted = TRUE;
    vec_push(&mutexes->blamed, a);
    vec_push(&mutexes->blamed, b);
    int_vec_sort_unique(&mutexes->blamed);
}

/* The invariants */

typedef struct {
    int user;
    Literal literal;
} Claim;

/* Whether two of `literals` are in one group; `clash` gets them. Each call needs a new `user`. */
static gboolean find_clash(const MutexGroups *groups, Span literals, Claim *claims, int user,
                           Literal clash[2])
{
    FOR_EACH (literal, literals) {
        if (literal_negated(literal))
            continue;
        FOR_EACH (group, groups->groups_of[literal_fact(literal)]) {
            clash[0] = claims[group].literal;
            clash[1] = literal;
            if (claims[group].user == user)
                return TRUE;
            claims[group] = (Claim){user, literal};
        }
    }
    return FALSE;
}

static void apply_groups(Mutexes *mutexes, Budget *budget)
{
    const Task *task = mutexes->task;
    g_autofree Claim *claims = g_new0(Claim, mutexes->groups->count + 1);
    Literal clash[2];
    for (int action = 0; action < task->action_count && budget_spend(budget, 4); action++)
        if (find_clash(mutexes->groups, task->actions[action].precondition, claims, action + 1,
                       clash))
            bitset_remove(mutexes->usable, action);
    if (find_clash(mutexes->groups, task->goal, claims, -1, clash))
        blame(mutexes, clash[0], clash[1]);
}

static void separate_groups(const Mutexes *mutexes, Budget *budget)
{
    const PairMatrix *matrix = &mutexes->together;
    g_autofree Word *members = g_new(Word, matrix->words);
    for (int i = 0; i < mutexes->groups->count; i++) {
        Span group = mutexes->groups->groups[i];
        bitset_clear(members, matrix->words);
        FOR_EACH (fact, group)
            bitset_add(members, mutexes->node_of[literal_of(fact, FALSE)]);
        FOR_EACH (fact, group) {
            int node = mutexes->node_of[literal_of(fact, FALSE)];
            bitset_remove(members, node);
            bitset_subtract(pair_row(matrix, node), members, matrix->words);
            bitset_add(members, node);
        }
        budget_spend(budget, (gint64)group.count * matrix->words / 8);
    }
}

/* The fixpoint */

static void blame_goals(Mutexes *mutexes)
{
    Span goal = mutexes->task->goal;
    g_autofree Word *nodes = bitset_new(mutexes->node_count);
    FOR_EACH (literal, goal) {
        bitset_add(nodes, mutexes->node_of[literal]);
        if (!mutexes->refuted && never_together(mutexes, literal, literal))
            blame(mutexes, literal, literal);
    }
    FOR_EACH (literal, goal) {
        const Word *row = pair_row(&mutexes->together, mutexes->node_of[literal]);
        if (bitset_within(nodes, row, bitset_words(mutexes->node_count)))
            continue;
        FOR_EACH (other, goal)
            if (!mutexes->refuted && never_together(mutexes, literal, other))
                blame(mutexes, literal, other);
    }
}

static void start_at_init(const Mutexes *mutexes, PairSearch *search)
{
    const Task *task = mutexes->task;
    g_auto(IntVec) steps = {0};
    g_autofree Word *init = bitset_new(search->space->node_count);
    for (int effect = 0; effect < task->effect_count; effect++)
        if (bitset_has(mutexes->usable, task->effects[effect].action))
            vec_push(&steps, effect);
    moves_nodes_of_state(search->space, task->init, init);
    levels_start(search->levels, init);
    pair_search_start(search, init, span_of(&steps));
}

static void keep_fixpoint(Mutexes *mutexes, PairSearch *search)
{
    const Task *task = mutexes->task;
    const Moves *moves = search->space;
    mutexes->together = search->now;
    search->now.rows = NULL;
    mutexes->node_count = moves->node_count;
    mutexes->node_of = g_memdup2(moves->node_of, sizeof(int) * 2 * (gsize)task->fact_count);
    mutexes->literal_of = g_memdup2(moves->literal_of, sizeof(Literal) * (gsize)moves->node_count);
    FOR_EACH (effect, search->steps.waiting)
        if (search->moves[effect].first == effect)
            bitset_remove(mutexes->usable, task->effects[effect].action);
}

static gboolean search_forward(Mutexes *mutexes, const Moves *moves, gint64 work_limit,
                               Budget *budget)
{
    g_auto(Levels) levels = {0};
    g_auto(PairSearch) search = {.space = moves,
                                 .moves = moves->moves.at,
                                 .step_count = mutexes->task->effect_count,
                                 .move_count = moves->moves.count,
                                 .levels = &levels,
                                 .budget = budget};
    levels_init(&levels, moves->node_count, moves->moves.count);
    pair_search_init(&search);
    pair_search_limit(&search, work_limit);
    start_at_init(mutexes, &search);
    if (!pair_search_finish(&search))
        return FALSE;
    keep_fixpoint(mutexes, &search);
    return TRUE;
}

static void use_fixpoint(Mutexes *mutexes, gint64 work_limit, Budget *budget)
{
    gint64 start = budget->work;
    g_autoptr(Moves) moves = moves_new(mutexes->task, FALSE, budget);
    if (!search_forward(mutexes, moves, work_limit, budget))
        return;
    if (mutexes->task->has_conditional_effects)
        separate_groups(mutexes, budget);
    blame_goals(mutexes);
    /* Going backward costs about as much again. */
    gint64 spent = budget->work - start;
    if (!mutexes->refuted && spent < work_limit - spent)
        mutexes->refuted = !dead_ends_prune(moves, &mutexes->together, mutexes->usable,
                                            work_limit - spent, budget);
}

/* Life cycle */

static gboolean can_afford_fixpoint(const Task *task, gint64 work_limit, const Budget *budget)
{
    int count = moves_count_nodes(task, FALSE);
    gsize bytes = pair_matrix_bytes(count);
    return pair_search_estimate(task, count) <= work_limit && bytes <= MOST_MATRIX_BYTES &&
           budget_fits(budget, 2 * bytes + 4 * sizeof(Move) * (gsize)task->effect_count);
}

static void learn(Mutexes *mutexes, gint64 work_limit, Budget *budget)
{
    const Task *task = mutexes->task;
    mutexes->groups = mutex_groups_new(task, budget);
    apply_groups(mutexes, budget);
    if (can_afford_fixpoint(task, work_limit, budget))
        use_fixpoint(mutexes, work_limit, budget);
    gsize row_bytes = sizeof(Word) * (gsize)mutexes->words * (gsize)task->fact_count;
    if (mutexes->together.rows || row_bytes <= MOST_ROW_BYTES)
        mutexes->rows = g_new0(Word *, 2 * (gsize)task->fact_count);
}

Mutexes *mutexes_new(const Task *task, gint64 work_limit, Budget *budget)
{
    Mutexes *mutexes = g_new0(Mutexes, 1);
    mutexes->task = task;
    mutexes->literal_count = 2 * task->fact_count;
    mutexes->words = bitset_words(mutexes->literal_count);
    mutexes->usable = bitset_new(task->action_count);
    memset(mutexes->usable, 0xff, sizeof(Word) * (gsize)(task->action_count / WORD_BITS));
    mutexes->usable[task->action_count / WORD_BITS] =
        ((Word)1 << (task->action_count % WORD_BITS)) - 1;
    mutexes->singletons = g_new0(Word, (gsize)mutexes->words * (WORD_BITS + 1));
    for (int bit = 0; bit < WORD_BITS; bit++)
        bitset_add(singleton_middle(mutexes, bit), bit);
    if (work_limit > 0)
        learn(mutexes, work_limit, budget);
    return mutexes;
}

void mutexes_free(Mutexes *mutexes)
{
    if (!mutexes)
        return;
    for (int i = 0; mutexes->rows && i < mutexes->literal_count; i++)
        g_free(mutexes->rows[i]);
    g_free(mutexes->rows);
    g_free(mutexes->singletons);
    g_free(mutexes->together.rows);
    g_free(mutexes->node_of);
    g_free(mutexes->literal_of);
    if (mutexes->groups)
        mutex_groups_free(mutexes->groups);
    vec_clear(&mutexes->blamed);
    g_free(mutexes->usable);
    g_free(mutexes);
}
