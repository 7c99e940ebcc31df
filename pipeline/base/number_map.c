#include "pipeline/base/number_map.h"

uint64_t *map_at(struct number_map *map, struct arena *arena, uint64_t key) {
    map->keys = map->keys ? map->keys : text_set_in(arena);
    size_t at = text_set_add(map->keys, (struct text){(const char *)&key, sizeof key});
    return at < map->values.count ? &map->values.items[at] : LIST_PUSH(arena, map->values);
}

uint64_t map_get(const struct number_map *map, uint64_t key) {
    size_t at = map->keys ? text_set_find(map->keys, (struct text){(const char *)&key, sizeof key})
                          : NOT_IN_SET;
    return at < map->values.count ? map->values.items[at] : 0;
}
