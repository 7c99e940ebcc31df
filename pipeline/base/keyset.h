/* A set of texts that numbers each one from 0, in the order in which they first came. Callers
 * keep what belongs to a key in an array under that number. A zeroed set is empty. */
#ifndef DECANT_BASE_KEYSET_H
#define DECANT_BASE_KEYSET_H

#include "pipeline/base/arena.h"

#define KEY_ABSENT SIZE_MAX

struct keyset {
    size_t count;
    struct text *keys; /* by number; the set's own copies */
    struct keyset_slot *slots;
    size_t slot_count;
    struct arena bytes;
};

/* A set that is freed with `arena`. */
struct keyset *keyset_in(struct arena *arena);

/* The key's number. It is new if that equals the count before the call. */
size_t keyset_add(struct keyset *set, struct text key);

/* The key's number, or KEY_ABSENT. Many threads may look at once. */
size_t keyset_find(const struct keyset *set, struct text key);

/* Starts fetching what a search for each key will read, so that the waits for memory overlap.
 * Gives each key's probable number, or KEY_ABSENT, for the caller to fetch its own data by. */
void keyset_prefetch(const struct keyset *set, const struct text *keys, size_t count,
                     size_t *guesses);

/* The memory that the set holds. */
size_t keyset_bytes(const struct keyset *set);

void keyset_free(struct keyset *set);

#endif
