/* A set of texts, its keys, that numbers each one from 0 in the order in which they first came.
 * Callers keep what belongs to a key in an array under that number. A zeroed set is empty. */
#ifndef DECANT_BASE_TEXT_SET_H
#define DECANT_BASE_TEXT_SET_H

#include "pipeline/base/arena.h"
#include "pipeline/base/digest.h"

#define NOT_IN_SET SIZE_MAX

struct text_set {
    size_t count;
    struct text *keys; /* by number; the set's own copies */
    struct text_set_slot *slots;
    size_t slot_count;
    struct arena bytes;
};

/* A set that is freed with `arena`. */
struct text_set *text_set_in(struct arena *arena);

/* The same, holding these keys. */
struct text_set *text_set_of(struct arena *arena, const struct text *keys, size_t count);

/* Each of the next two is also to be had for a key whose hash is at hand. */
static inline uint32_t text_set_hash(struct text key) {
    return (uint32_t)hash_quickly(key);
}
size_t text_set_add_hashed(struct text_set *set, struct text key, uint32_t hash);
size_t text_set_find_hashed(const struct text_set *set, struct text key, uint32_t hash);

/* The key's number. It is new if that equals the count before the call. */
static inline size_t text_set_add(struct text_set *set, struct text key) {
    return text_set_add_hashed(set, key, text_set_hash(key));
}

/* Adds many in their order, which is quicker, and gives each one's number. */
void text_set_add_all(struct text_set *set, const struct text *keys, const uint32_t *hashes,
                      size_t count, uint32_t *numbers);

/* The key's number, or NOT_IN_SET. Many threads may look at once. */
static inline size_t text_set_find(const struct text_set *set, struct text key) {
    return set->count ? text_set_find_hashed(set, key, text_set_hash(key)) : NOT_IN_SET;
}

static inline bool text_set_has(const struct text_set *set, struct text key) {
    return text_set_find(set, key) != NOT_IN_SET;
}

enum {
    KEYS_FETCHED = 32,    /* at once */
    KEYS_IN_CACHE = 8192, /* fewer need no fetching */
};

/* Starts fetching what a search for each key will read, so that the waits for memory overlap.
 * Gives each key's probable number, or NOT_IN_SET, for the caller to fetch its own data by. */
void text_set_prefetch(const struct text_set *set, const uint32_t *hashes, size_t count,
                       size_t *guesses);

/* The memory that the set holds. */
size_t text_set_bytes(const struct text_set *set);

void text_set_free(struct text_set *set);

#endif
