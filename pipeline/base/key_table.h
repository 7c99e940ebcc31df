/* A text_set with a zeroed struct for each key, which is called its `own` and never moves. */
#ifndef DECANT_BASE_KEY_TABLE_H
#define DECANT_BASE_KEY_TABLE_H

#include "pipeline/base/text_set.h"

enum {
    CACHE_LINE = 64
};

struct key_table {
    struct text_set keys;
    size_t count; /* of the `own`s */
    size_t own_size;
    LIST(char *) blocks;
    unsigned block_bits; /* of the number in each */
    struct arena of_blocks;
    struct arena arena; /* for what the `own`s point to */
};

/* It is empty, and holds no memory yet. */
struct key_table key_table_of(size_t own_size);

static inline char *key_table_own(const struct key_table *table, size_t number) {
    return table->blocks.items[number >> table->block_bits] +
           (number & (((size_t)1 << table->block_bits) - 1)) * table->own_size;
}

/* Adds an `own`, for a key that was just added to `keys` or that the caller keeps. */
void key_table_grow(struct key_table *table);

/* As text_set_add_all. */
void key_table_add_all(struct key_table *table, const struct text *keys, const uint32_t *hashes,
                       size_t count, uint32_t *numbers);

/* As text_set_prefetch, for at most KEYS_FETCHED, and their `own`s too. */
void key_table_prefetch(const struct key_table *table, const uint32_t *hashes, size_t count);

/* Without `arena`. */
size_t key_table_bytes(const struct key_table *table);

void key_table_free(struct key_table *table);

#endif
