#include "graph/pairs.h"

/* Two words at once. Compilers do not vectorise loops of unknown length at -O2. */
typedef Word Lane __attribute__((vector_size(2 * sizeof(Word)), aligned(sizeof(Word)), may_alias));

enum { WORDS_PER_WORK = 16, PAIRS_PER_WORK = 4 };

/* The matrix */

static int row_words(int node_count)
{
    return (bitset_words(node_count) + 1) / 2 * 2;
}

gsize pair_matrix_bytes(int node_count)
{
    return sizeof(Word) * (gsize)row_words(node_count) * ((gsize)node_count + 1);
}

static PairMatrix matrix_new(int node_count)
{
    PairMatrix matrix = {g_malloc(pair_matrix_bytes(node_count)), NULL, row_words(node_count)};
    matrix.reached = pair_row(&matrix, node_count);
    return matrix;
}

static void intersect(Word *set, const Word *a, const Word *b, int words)
{
    for (int i = 0; i < words; i += 2)
        *(Lane *)(set + i) = *(const Lane *)(a + i) & *(const Lane *)(b + i);
}

static gboolean is_within(const Word *part, const Word *whole, int words)
{
    Lane outside = {0};
    for (int i = 0; i < words; i += 2)
        outside |= *(const Lane *)(part + i) & ~*(const Lane *)(whole + i);
    return !(outside[0] | outside[1]);
}

static gboolean has_all(const Word *set, Span nodes)
{
    FOR_EACH (node, nodes)
        if (!bitset_has(set, node))
            return FALSE;
    return TRUE;
}

gboolean pair_matrix_holds(const PairMatrix *matrix, Span nodes)
{
    if (!has_all(matrix->reached, nodes))
        return FALSE;
    for (int i = 1; i < nodes.count; i++)
        if (!has_all(pair_row(matrix, nodes.at[i]), (Span){nodes.at, i}))
            return FALSE;
    return TRUE;
}

void pair_matrix_companions(const PairMatrix *matrix, Span nodes, Word *set)
{
    const Word *first = nodes.count > 0 ? pair_row(matrix, nodes.at[0]) : matrix->reached;
    intersect(set, first, nodes.count > 1 ? pair_row(matrix, nodes.at[1]) : first, matrix->words);
    for (int i = 2; i < nodes.count; i++)
        intersect(set, set, pair_row(matrix, nodes.at[i]), matrix->words);
}

/* Work */

static gint64 row_work(gint64 rows, int words)
{
    return rows * (words + 8) / WORDS_PER_WORK;
}

gint64 pair_search_estimate(const Task *task, int node_count)
{
    enum { ROWS_PER_MOVE = 8, SWEEPS = 4, WORK_PER_MOVE = 24 };
    gint64 moves = (gint64)task->effect_count + task->rule_count;
    return moves * WORK_PER_MOVE + row_work(moves * ROWS_PER_MOVE * SWEEPS, row_words(node_count)) +
           (gint64)node_count * node_count / 2 / PAIRS_PER_WORK;
}

void pair_search_limit(PairSearch *search, gint64 work)
{
    search->deadline = search->budget->work + MIN(work, G_MAXINT64 - search->budget->work);
}

gboolean pair_search_spend(PairSearch *search, int rows, int other_work)
{
    return budget_spend(search->budget, row_work(rows, search->now.words) + other_work) &&
           search->budget->work < search->deadline;
}

/* Reaching pairs */

static void record_levels(Levels *levels, int node, int word, Word fresh)
{
    for (; fresh; fresh &= fresh - 1)
        levels->of_pair[pair_index(node, word * WORD_BITS + __builtin_ctzll(fresh))] =
            (guint16)levels->current;
}

/* Adds `node` to the rows of the nodes that have just joined its own. */
static void mirror(PairSearch *search, int node, int word, Word fresh)
{
    Word *column = pair_row(&search->next, word * WORD_BITS) + node / WORD_BITS;
    gint64 *changed = search->changed + (gsize)word * WORD_BITS, clock = search->clock;
    gsize words = (gsize)search->next.words;
    Word bit = (Word)1 << (node % WORD_BITS);
    int count = 0;
    for (; fresh; fresh &= fresh - 1, count++) {
        gsize other = (gsize)__builtin_ctzll(fresh);
        column[other * words] |= bit;
        changed[other] = clock;
    }
    search->budget->work += 1 + count / PAIRS_PER_WORK;
}

void pair_search_join(PairSearch *search, int node, const Word *others)
{
    Word *row = pair_row(&search->next, node);
    if (is_within(others, row, search->next.words))
        return;
    const Word *bound = search->bound ? pair_row(search->bound, node) : others;
    int opposite = search->space->node_of[literal_opposite(search->space->literal_of[node])];
    for (int i = 0; i < search->next.words; i++) {
        Word fresh = others[i] & bound[i] & ~row[i];
        if (fresh && opposite >= 0 && i == opposite / WORD_BITS)
            fresh &= ~((Word)1 << (opposite % WORD_BITS));
        if (!fresh)
            continue;
        row[i] |= fresh;
        search->changed[node] = ++search->clock;
        mirror(search, node, i, fresh);
        if (search->levels->of_pair)
            record_levels(search->levels, node, i, fresh);
    }
}

/* Applying a move */

static void remove_all(Word *set, Span nodes)
{
    FOR_EACH (node, nodes)
        bitset_remove(set, node);
}

static void add_all(Word *set, Span nodes)
{
    FOR_EACH (node, nodes)
        bitset_add(set, node);
}

/* Derived facts do not persist: the rules derive them again. */
static void remove_casualties(const PairSearch *search, const Move *move, Word *set)
{
    int base = search->space->base_node_count, last = base / WORD_BITS;
    if (base < search->space->node_count) {
        set[last] &= ((Word)1 << (base % WORD_BITS)) - 1;
        bitset_clear(set + last + 1, search->now.words - last - 1);
    }
    remove_all(set, move->kills);
    if (move->count > 1)
        remove_all(set, search->moves[move->first].kills);
}

void pair_search_survivors(const PairSearch *search, const PairMatrix *matrix, const Move *move,
                           Word *set)
{
    pair_matrix_companions(matrix, move->needs, set);
    remove_casualties(search, move, set);
}

/* The other effects of the action that may fire too give their nodes along with this one's. */
static void find_outcome_with_siblings(PairSearch *search, const Move *move)
{
    pair_matrix_companions(&search->now, move->needs, search->companions);
    bitset_copy(search->outcome, search->companions, search->now.words);
    remove_casualties(search, move, search->outcome);
    for (int i = move->first; i < move->first + move->count; i++)
        if (search->levels->of_move[i] != LEVEL_NEVER &&
            has_all(search->companions, search->moves[i].needs))
            add_all(search->outcome, search->moves[i].gives);
    search->budget->work += move->count;
}

/* Sets `outcome` to the nodes that may hold right after the move. */
static void find_outcome(PairSearch *search, int index)
{
    const Move *move = &search->moves[index];
    if (index >= search->step_count)
        pair_matrix_companions(&search->next, move->needs, search->outcome);
    else if (move->count > 1)
        find_outcome_with_siblings(search, move);
    else
        pair_search_survivors(search, &search->now, move, search->outcome);
    add_all(search->outcome, move->gives);
    if (search->bound)
        FOR_EACH (node, search->contexts[index])
            intersect(search->outcome, search->outcome, pair_row(search->bound, node),
                      search->now.words);
}

static gboolean apply(PairSearch *search, int index)
{
    const Move *move = &search->moves[index];
    gboolean reads_past = search->layered && index < search->step_count;
    search->seen[index] = reads_past ? search->level_start : search->clock;
    find_outcome(search, index);
    FOR_EACH (node, move->gives)
        pair_search_join(search, node, search->outcome);
    return pair_search_spend(search, move->needs.count + move->gives.count, 2);
}

static void activate(PairSearch *search, MoveAgenda *agenda, int index)
{
    Levels *levels = search->levels;
    levels->of_move[index] = levels->current - 1;
    vec_push(&agenda->active, index);
    FOR_EACH (node, search->moves[index].gives) {
        levels->of_node[node] = MIN(levels->of_node[node], levels->current);
        bitset_add(search->next.reached, node);
    }
}

/* Sweeps */

gboolean pair_search_changed_since(const PairSearch *search, Span nodes, gint64 time)
{
    FOR_EACH (node, nodes)
        if (search->changed[node] > time)
            return TRUE;
    return nodes.count == 0;
}

static gboolean apply_active(PairSearch *search, const MoveAgenda *agenda)
{
    FOR_EACH (index, agenda->active)
        if (pair_search_changed_since(search, search->moves[index].needs, search->seen[index]) &&
            !apply(search, index))
            return FALSE;
    return pair_search_spend(search, 0, agenda->active.count);
}

static gboolean apply_waiting(PairSearch *search, MoveAgenda *agenda, const PairMatrix *matrix)
{
    IntVec *waiting = &agenda->waiting;
    int count = waiting->count;
    waiting->count = 0;
    for (int i = 0; i < count; i++) {
        int index = waiting->at[i];
        if (!pair_matrix_holds(matrix, search->moves[index].needs)) {
            waiting->at[waiting->count++] = index;
            continue;
        }
        activate(search, agenda, index);
        if (!apply(search, index))
            return FALSE;
    }
    return pair_search_spend(search, 0, 2 * count);
}

/* Waiting moves go on for as long as they enable one another, so that few sweeps are needed. */
static gboolean sweep_agenda(PairSearch *search, MoveAgenda *agenda, const PairMatrix *matrix)
{
    gboolean within_limits = apply_active(search, agenda);
    for (int count = -1; within_limits && count != agenda->waiting.count;) {
        count = agenda->waiting.count;
        within_limits = apply_waiting(search, agenda, matrix);
        if (matrix->rows != search->next.rows)
            break;
    }
    return within_limits;
}

gboolean pair_search_sweep(PairSearch *search)
{
    search->levels->current++;
    if (!sweep_agenda(search, &search->steps, &search->now))
        return FALSE;
    for (gint64 clock = -1; clock != search->clock;) {
        clock = search->clock;
        if (!sweep_agenda(search, &search->rules, &search->next))
            return FALSE;
    }
    return TRUE;
}

gboolean pair_search_commit(PairSearch *search)
{
    gboolean grew = search->clock > search->level_start;
    int count = search->space->node_count, words = search->now.words;
    if (search->layered) {
        for (int node = 0; node < count; node++)
            if (search->changed[node] > search->level_start)
                bitset_copy(pair_row(&search->now, node), pair_row(&search->next, node), words);
        bitset_copy(search->now.reached, search->next.reached, words);
        pair_search_spend(search, count, 0);
    }
    search->level_start = search->clock;
    return grew;
}

gboolean pair_search_finish(PairSearch *search)
{
    while (pair_search_sweep(search))
        if (!pair_search_commit(search))
            return TRUE;
    return FALSE;
}

/* Life cycle */

static void start_row(PairSearch *search, int node, const Word *nodes)
{
    Word *row = pair_row(&search->next, node);
    search->changed[node] = ++search->clock;
    if (!bitset_has(nodes, node)) {
        bitset_clear(row, search->next.words);
        return;
    }
    intersect(row, nodes, search->bound ? pair_row(search->bound, node) : nodes,
              search->next.words);
    for (int i = 0; search->levels->of_pair && i <= node / WORD_BITS; i++)
        record_levels(search->levels, node, i, row[i]);
}

void pair_search_start(PairSearch *search, const Word *nodes, Span steps)
{
    int count = search->space->node_count;
    bitset_clear(search->next.reached, search->next.words);
    bitset_copy(search->next.reached, nodes, bitset_words(count));
    for (int node = 0; node < count; node++)
        start_row(search, node, search->next.reached);
    pair_search_spend(search, count, search->move_count / 4);
    pair_search_commit(search);
    search->steps.active.count = search->rules.active.count = search->rules.waiting.count = 0;
    int_vec_assign(&search->steps.waiting, steps);
    for (int rule = search->step_count; rule < search->move_count; rule++)
        vec_push(&search->rules.waiting, rule);
}

void pair_search_init(PairSearch *search)
{
    int count = search->space->node_count;
    search->now = matrix_new(count);
    search->next = search->layered ? matrix_new(count) : search->now;
    search->changed = g_new0(gint64, count);
    search->seen = g_new(gint64, search->move_count);
    search->companions = g_new0(Word, search->now.words);
    search->outcome = g_new0(Word, search->now.words);
}

void pair_search_clear(PairSearch *search)
{
    if (search->layered)
        g_free(search->next.rows);
    g_free(search->now.rows);
    g_free(search->changed);
    g_free(search->seen);
    g_free(search->companions);
    g_free(search->outcome);
    vec_clear(&search->steps.active);
    vec_clear(&search->steps.waiting);
    vec_clear(&search->rules.active);
    vec_clear(&search->rules.waiting);
}
