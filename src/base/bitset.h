/* Sets of small integers as arrays of words. The caller knows the length. */
#pragma once

#include <glib.h>
#include <string.h>

typedef guint64 Word;
enum { WORD_BITS = 64 };

/* Never 0, so that an empty set still has an address. */
static inline int bitset_words(int bits)
{
    return bits / WORD_BITS + 1;
}

/* Free with g_free. */
static inline Word *bitset_new(int bits)
{
    return g_new0(Word, (gsize)bitset_words(bits));
}

/* Row `row` of a matrix whose rows are `words` long. */
#define bitset_row(matrix, words, row) ((matrix) + (gsize)(words) * (gsize)(row))

static inline gboolean bitset_has(const Word *set, int bit)
{
    return (gboolean)(set[(guint)bit / WORD_BITS] >> ((guint)bit % WORD_BITS) & 1);
}

static inline void bitset_add(Word *set, int bit)
{
    set[(guint)bit / WORD_BITS] |= (Word)1 << ((guint)bit % WORD_BITS);
}

static inline void bitset_remove(Word *set, int bit)
{
    set[(guint)bit / WORD_BITS] &= ~((Word)1 << ((guint)bit % WORD_BITS));
}

static inline void bitset_clear(Word *set, int words)
{
    memset(set, 0, sizeof(Word) * (gsize)words);
}

static inline void bitset_copy(Word *set, const Word *other, int words)
{
    memcpy(set, other, sizeof(Word) * (gsize)words);
}

static inline gboolean bitset_equal(const Word *a, const Word *b, int words)
{
    return memcmp(a, b, sizeof(Word) * (gsize)words) == 0;
}

static inline void bitset_unite(Word *set, const Word *other, int words)
{
    for (int i = 0; i < words; i++)
        set[i] |= other[i];
}

static inline void bitset_intersect(Word *set, const Word *other, int words)
{
    for (int i = 0; i < words; i++)
        set[i] &= other[i];
}

static inline void bitset_subtract(Word *set, const Word *other, int words)
{
    for (int i = 0; i < words; i++)
        set[i] &= ~other[i];
}

static inline gboolean bitset_meets(const Word *a, const Word *b, int words)
{
    for (int i = 0; i < words; i++)
        if (a[i] & b[i])
            return TRUE;
    return FALSE;
}

static inline gboolean bitset_within(const Word *part, const Word *whole, int words)
{
    for (int i = 0; i < words; i++)
        if (part[i] & ~whole[i])
            return FALSE;
    return TRUE;
}

static inline int bitset_count(const Word *set, int words)
{
    int count = 0;
    for (int i = 0; i < words; i++)
        count += __builtin_popcountll(set[i]);
    return count;
}

/* The least member that is at least `from`, or -1. */
static inline int bitset_next(const Word *set, int words, int from)
{
    int i = (int)((guint)from / WORD_BITS);
    if (i >= words)
        return -1;
    Word word = set[i] & (~(Word)0 << ((guint)from % WORD_BITS));
    while (!word) {
        if (++i == words)
            return -1;
        word = set[i];
    }
    return i * WORD_BITS + __builtin_ctzll(word);
}

#define FOR_EACH_BIT(bit, set, words)                                                              \
    for (int bit = bitset_next(set, words, 0); bit >= 0; bit = bitset_next(set, words, bit + 1))
