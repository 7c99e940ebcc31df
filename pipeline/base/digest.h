/* Content hashes: XXH3 with 128 bits, which `xxhsum -H2` prints too. They catch edits and damage;
 * they are no defence against a forger. */
#ifndef DECANT_BASE_DIGEST_H
#define DECANT_BASE_DIGEST_H

#include "pipeline/base/text.h"

/* In hexadecimal. A zeroed digest is "none", and equals nothing. */
struct digest {
    char hex[33];
};

static inline bool digest_equal(const struct digest *a, const struct digest *b) {
    return a->hex[0] && text_is(text_of(a->hex), b->hex);
}

struct hasher;

struct hasher *hasher_new(void);
void hasher_add(struct hasher *hasher, struct text bytes);

/* The digest of what was added so far. */
struct digest hasher_digest(const struct hasher *hasher);

/* Takes NULL too. */
void hasher_free(struct hasher *hasher);

struct digest digest_of(struct text bytes);

/* Of several values, none of which can run into the next. */
struct digest digest_of_all(const char *const *values, size_t count);

/* For hash tables. */
uint64_t hash_quickly(struct text bytes);

/* The lower half of that, for each of many. */
void hash_each_quickly(const struct text *texts, size_t count, uint32_t *hashes);

#endif
