/* A registry of states, or of any sets of one size: each is stored once, packed, and known by an
 * id. Ids count up from 0. */
#pragma once

#include "task/invariants.h"

typedef struct Registry Registry;

/* It keeps the first `bits` bits of each set, and ignores the others. With `groups`, no set may
 * hold two facts of one group. */
Registry *registry_new(int bits, const MutexGroups *groups, Budget *budget);
void registry_free(Registry *registry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Registry, registry_free)

/* The id of `set`; if it is new, that is the count before the call. */
int registry_add(Registry *registry, const Word *set);
/* Writes bitset_words(bits) words. */
void registry_get(Registry *registry, int id, Word *set);
/* Forgets all sets. */
void registry_reset(Registry *registry);
