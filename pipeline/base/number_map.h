/* Numbers of 64 bits under others, such as a `_row` or a hash. It grows, as a number_index cannot.
 * A zeroed one is empty, and it belongs to the arena that it is first given. */
#ifndef DECANT_BASE_NUMBER_MAP_H
#define DECANT_BASE_NUMBER_MAP_H

#include "pipeline/base/text_set.h"

struct number_map {
    struct text_set *keys;
    LIST(uint64_t) values;
};

/* A new key has the value 0. The address holds until the next key is added. */
uint64_t *map_at(struct number_map *map, struct arena *arena, uint64_t key);

/* 0 for a key that it lacks. */
uint64_t map_get(const struct number_map *map, uint64_t key);

/* One key for two numbers. Its bits are mixed well enough for such keys to be added up. */
static inline uint64_t hash_pair(uint64_t first, uint64_t second) {
    const uint64_t pair[] = {first, second};
    return hash_quickly((struct text){(const char *)pair, sizeof pair});
}

#endif
