#include "pddl/atom_table.h"

#include "base/random.h"

enum { FIRST_SLOT_COUNT = 256 };

static guint hash_atom(int symbol, Span objects)
{
    guint64 hash = (guint)symbol;
    FOR_EACH (object, objects)
        hash = hash * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) + (guint)object;
    return (guint)random_mix(hash);
}

static gboolean same_objects(const AtomEntry *entry, Span objects)
{
    for (int i = 0; i < objects.count; i++)
        if (entry->objects[i] != objects.at[i])
            return FALSE;
    return TRUE;
}

static int *find_slot(const AtomTable *table, int symbol, Span objects, guint hash)
{
    for (guint i = hash;; i++) {
        int *slot = &table->slots[i & table->mask];
        if (!*slot)
            return slot;
        const AtomEntry *entry = &table->atoms.at[*slot - 1];
        if (entry->hash == hash && entry->symbol == symbol && same_objects(entry, objects))
            return slot;
    }
}

static void grow(AtomTable *table)
{
    table->mask = MAX(table->mask * 2 + 1, FIRST_SLOT_COUNT - 1);
    g_free(table->slots);
    table->slots = g_new0(int, (gsize)table->mask + 1);
    for (int number = 0; number < table->atoms.count; number++) {
        guint i = table->atoms.at[number].hash;
        while (table->slots[i & table->mask])
            i++;
        table->slots[i & table->mask] = number + 1;
    }
}

int atom_table_find(const AtomTable *table, int symbol, Span objects)
{
    return table->slots ? *find_slot(table, symbol, objects, hash_atom(symbol, objects)) - 1 : -1;
}

int atom_table_add(AtomTable *table, int symbol, Span objects)
{
    if ((guint)table->atoms.count >= table->mask / 2)
        grow(table);
    guint hash = hash_atom(symbol, objects);
    int *slot = find_slot(table, symbol, objects, hash);
    if (!*slot) {
        vec_push(&table->atoms, (AtomEntry){symbol, hash, span_copy(&table->arena, objects).at});
        *slot = table->atoms.count;
    }
    return *slot - 1;
}

void atom_table_clear(AtomTable *table)
{
    arena_clear(&table->arena);
    vec_clear(&table->atoms);
    g_free(table->slots);
}
