#include "pipeline/base/text_set.h"

#include "pipeline/base/digest.h"

enum {
    COMPARED_AT_ONCE = 32 /* memcmp reads so much of a key, however short that is */
};

/* Open addressing, at most half full. The stored hash spares a look at most other keys. */
struct text_set_slot {
    uint32_t hash;
    uint32_t number_plus_one; /* 0 in a free slot */
};

static void release(void *set) {
    text_set_free(set);
}

struct text_set *text_set_in(struct arena *arena) {
    struct text_set *set = ARENA_NEW(arena, struct text_set, 1);
    arena_defer(arena, release, set);
    return set;
}

/* The slot that holds the key, or the free one where it belongs. */
static struct text_set_slot *locate(const struct text_set *set, struct text key, uint32_t hash) {
    for (size_t at = hash;; at++) {
        struct text_set_slot *slot = &set->slots[at & (set->slot_count - 1)];
        if (!slot->number_plus_one ||
            (slot->hash == hash && key_equal(set->keys[slot->number_plus_one - 1], key)))
            return slot;
    }
}

static void grow(struct text_set *set) {
    size_t slot_count = set->slot_count ? 2 * set->slot_count : 16;
    if (slot_count > UINT32_MAX)
        memory_exhausted();
    struct text_set_slot *slots = memory_large(slot_count, sizeof *slots);
    memset(slots, 0, slot_count * sizeof *slots);
    for (size_t i = 0; i < set->slot_count; i++) {
        if (!set->slots[i].number_plus_one)
            continue;
        size_t at = set->slots[i].hash;
        while (slots[at & (slot_count - 1)].number_plus_one)
            at++;
        slots[at & (slot_count - 1)] = set->slots[i];
    }
    free(set->slots);
    set->slots = slots;
    set->slot_count = slot_count;
    set->keys = memory_resize(set->keys, slot_count / 2, sizeof *set->keys);
}

size_t text_set_add_hashed(struct text_set *set, struct text key, uint32_t hash) {
    if (2 * set->count >= set->slot_count)
        grow(set);
    struct text_set_slot *slot = locate(set, key, hash);
    if (!slot->number_plus_one) {
        set->keys[set->count++] = arena_text(&set->bytes, key);
        *slot = (struct text_set_slot){hash, (uint32_t)set->count};
    }
    return slot->number_plus_one - 1;
}

size_t text_set_find_hashed(const struct text_set *set, struct text key, uint32_t hash) {
    if (!set->count)
        return NOT_IN_SET;
    const struct text_set_slot *slot = locate(set, key, hash);
    return slot->number_plus_one ? slot->number_plus_one - 1 : NOT_IN_SET;
}

void text_set_prefetch(const struct text_set *set, const uint32_t *hashes, size_t count,
                       size_t *guesses) {
    size_t mask = set->slot_count - 1;
    for (size_t i = 0; i < count; i++) {
        guesses[i] = set->count ? hashes[i] : NOT_IN_SET;
        if (set->count)
            __builtin_prefetch(&set->slots[guesses[i] & mask]);
    }
    for (size_t i = 0; i < count && set->count; i++) {
        size_t at = guesses[i] & mask;
        while (set->slots[at].number_plus_one && set->slots[at].hash != guesses[i])
            at = (at + 1) & mask;
        guesses[i] = (size_t)set->slots[at].number_plus_one - 1;
    }
    for (size_t i = 0; i < count; i++)
        if (guesses[i] != NOT_IN_SET) {
            __builtin_prefetch(set->keys[guesses[i]].data);
            __builtin_prefetch(set->keys[guesses[i]].data + COMPARED_AT_ONCE - 1);
        }
}

struct text_set *text_set_of(struct arena *arena, const struct text *keys, size_t count) {
    struct text_set *set = text_set_in(arena);
    for (size_t i = 0; i < count; i++)
        text_set_add(set, keys[i]);
    return set;
}

size_t text_set_bytes(const struct text_set *set) {
    return set->bytes.held + set->slot_count * (sizeof *set->slots + sizeof *set->keys / 2);
}

void text_set_free(struct text_set *set) {
    free(set->keys);
    free(set->slots);
    arena_free(&set->bytes);
    *set = (struct text_set){0};
}
