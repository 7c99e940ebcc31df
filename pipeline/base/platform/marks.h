/* Finding the few bytes that give CSV its structure, 64 at a time. */
#ifndef DECANT_PLATFORM_MARKS_H
#define DECANT_PLATFORM_MARKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MARK_BLOCK = 64,
    MARKED_AT_ONCE = 128 * MARK_BLOCK, /* bytes, whose marks suit the stack and the cache */
};

static inline size_t mark_blocks(size_t size) {
    return (size + MARK_BLOCK - 1) / MARK_BLOCK;
}

/* Bit i of `of[k]` is set where byte i of a block is the wanted byte number k. */
struct block_marks {
    uint64_t of[4];
};

/* Fills in mark_blocks(size) of them. The last block is read whole, as a buffer's slack allows, but
 * has no marks past `size`. */
void marks_sort(const char *bytes, size_t size, const char wanted[4], struct block_marks *marks);

/* The same with one word for each block, which has the marks of all four. */
void marks_find(const char *bytes, size_t size, const char wanted[4], uint64_t *bits);

/* The bytes of a block from each opening quote up to its closing one. `*is_open` is all ones or all
 * zeros, and is carried from block to block. */
static inline uint64_t marks_within(uint64_t quotes, uint64_t *is_open) {
    if (!quotes)
        return *is_open;
    for (unsigned shift = 1; shift < MARK_BLOCK; shift *= 2)
        quotes ^= quotes << shift;
    quotes ^= *is_open;
    *is_open = 0 - (quotes >> (MARK_BLOCK - 1));
    return quotes;
}

/* For a function that gains much from counting bits and from wide moves, which the first x86-64
 * processors lack. Call one only if marks_are_quick. */
#ifdef __x86_64__
#define QUICK_MARKS __attribute__((target("avx2,bmi,popcnt"), flatten))
#else
#define QUICK_MARKS
#endif
bool marks_are_quick(void);

/* Room for what marks_list may write past the last place. */
enum {
    MARKS_SLACK = 16
};

/* Writes `first` plus the place of each set bit, in order, and returns how many. */
size_t marks_list(const uint64_t *bits, size_t blocks, uint32_t first, uint32_t *places);

/* Whether to use the processor's vector instructions: yes, unless DECANT_PORTABLE is set in the
 * environment. The results are the same. */
bool marks_use_vectors(void);

/* Visits the set bits in order. */
struct mark_cursor {
    const uint64_t *bits;
    size_t blocks;
    size_t block;
    uint64_t pending;
};

#define NO_MARK SIZE_MAX

static inline struct mark_cursor marks_from(const uint64_t *bits, size_t size, size_t position) {
    struct mark_cursor cursor = {bits, mark_blocks(size), position / MARK_BLOCK, 0};
    if (cursor.block < cursor.blocks)
        cursor.pending = bits[cursor.block] & (UINT64_MAX << (position % MARK_BLOCK));
    return cursor;
}

static inline size_t marks_next(struct mark_cursor *cursor) {
    while (!cursor->pending) {
        if (++cursor->block >= cursor->blocks)
            return NO_MARK;
        cursor->pending = cursor->bits[cursor->block];
    }
    size_t position = cursor->block * MARK_BLOCK + (size_t)__builtin_ctzll(cursor->pending);
    cursor->pending &= cursor->pending - 1;
    return position;
}

#endif
