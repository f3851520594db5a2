/* Novelty tables of width 2.
 *
 * Each kind of state has a table, in which a fact's row is the union of the states that had the
 * fact. Any new pair has a fact that the kind's first state lacks, so only those facts get a row;
 * states of one kind are much alike, and so the tables stay sparse. When they outgrow their share
 * of memory all the same, they start again.
 */
#include "heuristic/novelty.h"

enum { MAX_BYTES = 96 << 20 };

typedef struct {
    guint64 kind;
    Word *first;
    Word **rows[]; /* By word of the state, then by bit; both levels are made on demand. */
} Table;

struct Novelty {
    Budget *budget;
    int words;
    Arena arena;
    gsize bytes;
    GHashTable *tables;
    Table *latest;
};

Novelty *novelty_new(const Task *task, Budget *budget)
{
    Novelty *novelty = g_new0(Novelty, 1);
    novelty->budget = budget;
    novelty->words = bitset_words(task->base_fact_count);
    novelty->tables = g_hash_table_new(g_int64_hash, g_int64_equal);
    return novelty;
}

void novelty_free(Novelty *novelty)
{
    if (!novelty)
        return;
    g_hash_table_unref(novelty->tables);
    arena_clear(&novelty->arena);
    g_free(novelty);
}

static void *allocate(Novelty *novelty, gsize bytes)
{
    novelty->bytes += bytes;
    budget_spend(novelty->budget, (gint64)bytes / 16);
    return arena_alloc(&novelty->arena, bytes);
}

static Word *copy_state(Novelty *novelty, const Word *state)
{
    gsize bytes = sizeof(Word) * (gsize)novelty->words;
    return memcpy(allocate(novelty, bytes), state, bytes);
}

static void add_table(Novelty *novelty, guint64 kind, const Word *state)
{
    Table *table = allocate(novelty, sizeof(Table) + sizeof(Word **) * (gsize)novelty->words);
    table->kind = kind;
    table->first = copy_state(novelty, state);
    g_hash_table_add(novelty->tables, table);
    novelty->latest = table;
}

static void start_again(Novelty *novelty)
{
    g_hash_table_remove_all(novelty->tables);
    arena_clear(&novelty->arena);
    novelty->bytes = 0;
    novelty->latest = NULL;
}

/* Only a fact that `known` lacks can be in a new pair. */
static Width judge(Novelty *novelty, const Table *table, const Word *state, const Word *known)
{
    Width width = NOT_NOVEL;
    int rows = 1;
    for (int i = 0; i < novelty->words && width != NOVEL_FACT; i++) {
        for (Word facts = state[i] & ~known[i]; facts; facts &= facts - 1) {
            int bit = __builtin_ctzll(facts);
            const Word *row = table->rows[i] ? table->rows[i][bit] : NULL;
            if (!row && !((table->first[i] >> bit) & 1))
                width = NOVEL_FACT;
            else if (width == NOT_NOVEL && row && !bitset_within(state, row, novelty->words))
                width = NOVEL_PAIR;
            rows++;
        }
    }
    budget_spend(novelty->budget, (gint64)rows * (2 + novelty->words / 12));
    return width;
}

static void record(Novelty *novelty, Table *table, const Word *state)
{
    int rows = 0;
    for (int i = 0; i < novelty->words; i++) {
        for (Word facts = state[i] & ~table->first[i]; facts; facts &= facts - 1, rows++) {
            if (!table->rows[i])
                table->rows[i] = allocate(novelty, sizeof(Word *) * WORD_BITS);
            Word **row = &table->rows[i][__builtin_ctzll(facts)];
            if (*row)
                bitset_unite(*row, state, novelty->words);
            else
                *row = copy_state(novelty, state);
        }
    }
    budget_spend(novelty->budget, (gint64)rows * (2 + novelty->words / 10));
}

/* Whether `state` has regained a fact of the first state, which has no row to ask. */
static gboolean regains_fact(const Table *table, const Word *state, const Word *known, int words)
{
    Word regained = 0;
    for (int i = 0; i < words; i++)
        regained |= state[i] & ~known[i] & table->first[i];
    return regained != 0;
}

Width novelty_see(Novelty *novelty, guint64 kind, const Word *state, const Word *known)
{
    if (novelty->bytes > MAX_BYTES)
        start_again(novelty);
    if (!novelty->latest || novelty->latest->kind != kind)
        novelty->latest = g_hash_table_lookup(novelty->tables, &kind);
    Table *table = novelty->latest;
    if (!table) {
        add_table(novelty, kind, state);
        return NOVEL_FACT;
    }
    if (!known || regains_fact(table, state, known, novelty->words))
        known = table->first;
    Width width = judge(novelty, table, state, known);
    if (width != NOT_NOVEL)
        record(novelty, table, state);
    return width;
}
