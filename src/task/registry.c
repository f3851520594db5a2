/* Packed states in one array, with an open-addressing index.
 *
 * The facts of a mutex group share one field, which holds the number of the true one, or 0. Any
 * other fact is a field of one bit. The packed form is thus the exclusive or of a code for each
 * true fact. So the registry keeps the last set that it saw in both forms, and converts the next
 * by their difference, which in a search is a few facts.
 */
#include "task/registry.h"

#include "base/random.h"

typedef guint32 Cell;
enum { CELL_BITS = 32, FIRST_SLOTS = 256 };

typedef struct {
    int cell;
    Cell value; /* Shifted into place. */
} Code;

typedef struct {
    int shift;
    Cell mask;
    int first; /* Where its facts start in `members`. */
} Field;

typedef struct {
    guint32 hash;
    int id_plus_one;
} Slot;

struct Registry {
    Budget *budget;
    int bits, words, cells;
    Code *codes;       /* By fact. */
    VEC(Field) fields; /* By bit of the packed form: the field that it is in. */
    IntVec members;
    Word *last_set;
    Cell *last_packed;

    Cell *packed;
    gsize count, capacity;
    Slot *slots;
    gsize mask;
};

static void add_field(Registry *registry, Span facts)
{
    int width = (int)g_bit_storage((gulong)facts.count);
    while (registry->fields.count % CELL_BITS + width > CELL_BITS)
        vec_push(&registry->fields, (Field){0});
    int cell = registry->fields.count / CELL_BITS, shift = registry->fields.count % CELL_BITS;
    Field field = {shift, (((Cell)1 << width) - 1) << shift, registry->members.count};
    for (int i = 0; i < width; i++)
        vec_push(&registry->fields, field);
    for (int i = 0; i < facts.count; i++)
        registry->codes[facts.at[i]] = (Code){cell, (Cell)(i + 1) << shift};
    int_vec_append(&registry->members, facts);
}

/* Groups overlap, so a group is used only while at least half of it is not yet in a field; what is
 * left of the others gets a second chance. */
static void add_group_fields(Registry *registry, const MutexGroups *groups, gboolean any_part)
{
    g_auto(IntVec) rest = {0};
    for (int i = 0; i < groups->count; i++) {
        rest.count = 0;
        FOR_EACH (fact, groups->groups[i])
            if (!registry->codes[fact].value)
                vec_push(&rest, fact);
        if (rest.count > 2 && (any_part || 2 * rest.count > groups->groups[i].count))
            add_field(registry, span_of(&rest));
    }
}

Registry *registry_new(int bits, const MutexGroups *groups, Budget *budget)
{
    Registry *registry = g_new0(Registry, 1);
    registry->budget = budget;
    registry->bits = bits;
    registry->words = bitset_words(bits);
    registry->codes = g_new0(Code, (gsize)bits + 1);
    if (groups) {
        add_group_fields(registry, groups, FALSE);
        add_group_fields(registry, groups, TRUE);
    }
    for (int fact = 0; fact < bits; fact++)
        if (!registry->codes[fact].value)
            add_field(registry, (Span){&fact, 1});
    registry->cells = MAX(1, (registry->fields.count + CELL_BITS - 1) / CELL_BITS);
    registry->last_set = bitset_new(bits);
    registry->last_packed = g_new0(Cell, (gsize)registry->cells);
    registry_reset(registry);
    budget_spend(budget, 2 * (gint64)bits);
    return registry;
}

void registry_free(Registry *registry)
{
    if (!registry)
        return;
    g_free(registry->codes);
    vec_clear(&registry->fields);
    vec_clear(&registry->members);
    g_free(registry->last_set);
    g_free(registry->last_packed);
    g_free(registry->packed);
    g_free(registry->slots);
    g_free(registry);
}

void registry_reset(Registry *registry)
{
    g_free(registry->slots);
    registry->slots = g_new0(Slot, FIRST_SLOTS);
    registry->mask = FIRST_SLOTS - 1;
    registry->count = 0;
}

static inline void pack_word(Registry *registry, int index, Word word)
{
    for (Word changed = word ^ registry->last_set[index]; changed; changed &= changed - 1) {
        Code code = registry->codes[index * WORD_BITS + __builtin_ctzll(changed)];
        registry->last_packed[code.cell] ^= code.value;
    }
    registry->last_set[index] = word;
}

static void pack(Registry *registry, const Word *set)
{
    int last = registry->words - 1;
    for (int i = 0; i < last; i++)
        if (set[i] != registry->last_set[i])
            pack_word(registry, i, set[i]);
    pack_word(registry, last, set[last] & (((Word)1 << (registry->bits % WORD_BITS)) - 1));
}

static guint32 hash_cells(const Cell *cells, int count)
{
    guint64 hash = 0;
    for (int i = 0; i < count; i++) {
        hash = (hash + cells[i]) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    return (guint32)random_mix(hash);
}

/* If memory is refused the run stops, long before the old table is full. */
static void grow_index(Registry *registry)
{
    gsize mask = 2 * registry->mask + 1;
    if (!budget_reserve(registry->budget, sizeof(Slot) * mask) && mask > G_MAXUINT16)
        return;
    Slot *slots = g_new0(Slot, mask + 1);
    for (const Slot *old = registry->slots; old <= registry->slots + registry->mask; old++) {
        gsize i = old->hash & mask;
        while (old->id_plus_one && slots[i].id_plus_one)
            i = (i + 1) & mask;
        if (old->id_plus_one)
            slots[i] = *old;
    }
    g_free(registry->slots);
    registry->slots = slots;
    registry->mask = mask;
    budget_spend(registry->budget, (gint64)mask);
}

static Cell *packed_at(const Registry *registry, int id)
{
    return registry->packed + (gsize)id * (gsize)registry->cells;
}

static int store(Registry *registry, Slot *slot, guint32 hash)
{
    gsize size = sizeof(Cell) * (gsize)registry->cells;
    if (registry->count == registry->capacity) {
        registry->capacity += registry->capacity / 2 + 64;
        registry->packed = g_realloc_n(registry->packed, registry->capacity, size);
    }
    int id = (int)registry->count++;
    memcpy(packed_at(registry, id), registry->last_packed, size);
    *slot = (Slot){hash, id + 1};
    if (registry->count > registry->mask / 4 * 3)
        grow_index(registry);
    return id;
}

int registry_add(Registry *registry, const Word *set)
{
    pack(registry, set);
    guint32 hash = hash_cells(registry->last_packed, registry->cells);
    /* A large table misses the cache. */
    budget_spend(registry->budget, (registry->mask > G_MAXUINT16 ? 24 : 8) + registry->words / 8 +
                                       registry->cells / 3);
    for (gsize i = hash & registry->mask;; i = (i + 1) & registry->mask) {
        Slot *slot = &registry->slots[i];
        if (!slot->id_plus_one)
            return store(registry, slot, hash);
        if (slot->hash == hash &&
            memcmp(packed_at(registry, slot->id_plus_one - 1), registry->last_packed,
                   sizeof(Cell) * (gsize)registry->cells) == 0)
            return slot->id_plus_one - 1;
    }
}

/* The fact that a field's value stands for, or -1. */
static inline int fact_in(const Registry *registry, Field field, Cell cell)
{
    int value = (int)((cell & field.mask) >> field.shift);
    return value ? registry->members.at[field.first + value - 1] : -1;
}

static void unpack_cell(Registry *registry, int index, Cell cell)
{
    Cell old = registry->last_packed[index];
    for (Cell changed = cell ^ old; changed;) {
        Field field = registry->fields.at[index * CELL_BITS + __builtin_ctz(changed)];
        int gone = fact_in(registry, field, old), come = fact_in(registry, field, cell);
        if (gone >= 0)
            bitset_remove(registry->last_set, gone);
        if (come >= 0)
            bitset_add(registry->last_set, come);
        changed &= ~field.mask;
    }
    registry->last_packed[index] = cell;
}

void registry_get(Registry *registry, int id, Word *set)
{
    const Cell *packed = packed_at(registry, id);
    for (int i = 0; i < registry->cells; i++)
        unpack_cell(registry, i, packed[i]);
    bitset_copy(set, registry->last_set, registry->words);
    budget_spend(registry->budget, 16 + 2 * (gint64)registry->cells);
}
