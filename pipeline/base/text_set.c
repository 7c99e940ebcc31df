#include "pipeline/base/text_set.h"

#include "pipeline/base/digest.h"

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
static inline __attribute__((always_inline)) struct text_set_slot *
locate(const struct text_set *set, struct text key, uint32_t hash) {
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

/* Each loop's reads are independent of each other, so the processor overlaps them. */
void text_set_prefetch(const struct text_set *set, const uint32_t *hashes, size_t count,
                       size_t *guesses) {
    const struct text_set_slot *slots = set->slots;
    const struct text *keys = set->keys;
    size_t mask = set->slot_count - 1;
    for (size_t i = 0; i < count; i++) {
        guesses[i] = NOT_IN_SET;
        __builtin_prefetch(slots ? &slots[hashes[i] & mask] : NULL);
    }
    for (size_t i = 0; slots && i < count; i++) {
        size_t at = hashes[i] & mask;
        while (slots[at].hash != hashes[i] && slots[at].number_plus_one)
            at = (at + 1) & mask;
        guesses[i] = (size_t)slots[at].number_plus_one - 1;
        __builtin_prefetch(keys + (guesses[i] == NOT_IN_SET ? 0 : guesses[i]));
    }
    for (size_t i = 0; i < count; i++)
        if (guesses[i] != NOT_IN_SET)
            __builtin_prefetch(keys[guesses[i]].data);
}

void text_set_add_all(struct text_set *set, const struct text *keys, const uint32_t *hashes,
                      size_t count, uint32_t *numbers) {
    size_t done = 0;
    for (; done < count && set->count < KEYS_IN_CACHE; done++) {
        uint32_t found = set->count ? locate(set, keys[done], hashes[done])->number_plus_one : 0;
        numbers[done] =
            found ? found - 1 : (uint32_t)text_set_add_hashed(set, keys[done], hashes[done]);
    }
    for (size_t guesses[4 * KEYS_FETCHED]; done < count; done += COUNT_OF(guesses)) {
        size_t some = MIN(count - done, COUNT_OF(guesses));
        text_set_prefetch(set, hashes + done, some, guesses);
        for (size_t i = 0, at = done; i < some; i++, at++)
            numbers[at] =
                (uint32_t)(guesses[i] != NOT_IN_SET && key_equal(set->keys[guesses[i]], keys[at])
                               ? guesses[i]
                               : text_set_add_hashed(set, keys[at], hashes[at]));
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
