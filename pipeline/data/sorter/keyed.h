/* Keyed rows, as the sorter holds them in memory and on disk: two sizes, the key, then the row as
 * it is saved. No key is the start of another, so memcmp on the shorter length orders them. */
#ifndef DECANT_SORTER_KEYED_H
#define DECANT_SORTER_KEYED_H

#include "pipeline/base/buffer.h"
#include "pipeline/base/error.h"

struct keyed_sizes {
    uint32_t key;
    uint32_t row;
};

static inline struct keyed_sizes keyed_sizes(const char *keyed) {
    struct keyed_sizes sizes;
    memcpy(&sizes, keyed, sizeof sizes);
    return sizes;
}

static inline struct text keyed_key(const char *keyed) {
    return (struct text){keyed + sizeof(struct keyed_sizes), keyed_sizes(keyed).key};
}

static inline struct text keyed_row(const char *keyed) {
    struct keyed_sizes sizes = keyed_sizes(keyed);
    return (struct text){keyed + sizeof sizes + sizes.key, sizes.row};
}

static inline struct text keyed_whole(const char *keyed) {
    struct keyed_sizes sizes = keyed_sizes(keyed);
    return (struct text){keyed, sizeof sizes + (size_t)sizes.key + sizes.row};
}

/* Eight bytes of the key from `depth`, padded with zeros, as a number that orders like them.
 * It may read seven bytes past the key, so keyed rows are kept with slack after them. */
static inline uint64_t keyed_prefix(const char *keyed, size_t depth) {
    struct text key = keyed_key(keyed);
    return depth < key.size ? text_prefix(text_after(key, depth)) : 0;
}

/* A loop over sorted rows jumps about in memory, so it starts fetching this many rows ahead. */
enum {
    LOOK_AHEAD = 16
};

static inline void keyed_prefetch(const char *keyed) {
    __builtin_prefetch(keyed);
    __builtin_prefetch(keyed + BUFFER_SLACK);
}

/* To add one: keyed_begin, append the key, keyed_end. */
static inline size_t keyed_begin(struct buffer *rows) {
    buffer_reserve(rows, sizeof(struct keyed_sizes));
    rows->size += sizeof(struct keyed_sizes);
    return rows->size - sizeof(struct keyed_sizes);
}

static inline void keyed_end(struct buffer *rows, size_t start, struct text row) {
    struct keyed_sizes sizes = {(uint32_t)(rows->size - start - sizeof sizes), (uint32_t)row.size};
    memcpy(rows->data + start, &sizes, sizeof sizes);
    buffer_add(rows, row);
}

/* A stable sort of keyed rows in memory. */
struct sort_entry {
    uint64_t prefix; /* keyed_prefix at depth 0 on entry; anything afterwards */
    const char *keyed;
};

/* `spare` is working room for as many entries. No key has more bytes than `longest_key`. */
void radix_sort(struct sort_entry *entries, struct sort_entry *spare, size_t count,
                size_t longest_key, size_t threads);

/* Adds one whose key is a number, which keyed_prefix gives back. */
static inline void keyed_add_at(struct buffer *rows, uint64_t position, struct text row) {
    size_t start = keyed_begin(rows);
    buffer_add_big_endian(rows, position, sizeof position);
    keyed_end(rows, start, row);
}

#endif
