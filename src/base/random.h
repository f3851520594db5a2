/* Seeded pseudo-random numbers (SplitMix64). Unlike GRand, no environment variable changes them. */
#pragma once

#include <glib.h>

/* Also a good hash of one word. */
static inline guint64 random_mix(guint64 x)
{
    x = (x ^ (x >> 30)) * G_GUINT64_CONSTANT(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * G_GUINT64_CONSTANT(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

static inline guint64 random_next(guint64 *seed)
{
    return random_mix(*seed += G_GUINT64_CONSTANT(0x9e3779b97f4a7c15));
}

/* A number in 0..bound-1. */
static inline int random_below(guint64 *seed, int bound)
{
    return (int)(((random_next(seed) >> 32) * (guint64)bound) >> 32);
}
