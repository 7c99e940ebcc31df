#include "pipeline/base/platform/marks.h"

#include <stdlib.h>
#include <string.h>

/* Eight at a time, whether or not there are as many, since a wrong guess at a branch costs more. */
static inline __attribute__((always_inline)) size_t list_marks(const uint64_t *bits, size_t blocks,
                                                               uint32_t first, uint32_t *places) {
    uint32_t *next = places;
    for (size_t block = 0; block < blocks; block++, first += MARK_BLOCK) {
        uint64_t left = bits[block];
        uint32_t *end = next + __builtin_popcountll(left);
        for (; next < end; next += 8) {
#pragma GCC unroll 8
            for (size_t i = 0; i < 8; i++, left &= left - 1)
                next[i] = first + (uint32_t)(left ? __builtin_ctzll(left) : MARK_BLOCK);
        }
        next = end;
    }
    return (size_t)(next - places);
}

static void sort_portably(const char *bytes, size_t blocks, const char wanted[4],
                          struct block_marks *marks) {
    memset(marks, 0, blocks * sizeof *marks);
    for (size_t i = 0; i < blocks * MARK_BLOCK; i++)
        for (size_t kind = 0; kind < 4; kind++)
            marks[i / MARK_BLOCK].of[kind] |= (uint64_t)(bytes[i] == wanted[kind])
                                              << i % MARK_BLOCK;
}

#if defined(__x86_64__)
#include <immintrin.h>

#define HAS_VECTORS (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"))

__attribute__((target("bmi,popcnt"))) static size_t
list_quickly(const uint64_t *bits, size_t blocks, uint32_t first, uint32_t *places) {
    return list_marks(bits, blocks, first, places);
}

__attribute__((target("avx2"))) static void sort_with_vectors(const char *bytes, size_t blocks,
                                                              const char wanted[4],
                                                              struct block_marks *marks) {
    const __m256i set[4] = {_mm256_set1_epi8(wanted[0]), _mm256_set1_epi8(wanted[1]),
                            _mm256_set1_epi8(wanted[2]), _mm256_set1_epi8(wanted[3])};
    for (size_t i = 0; i < blocks; i++, bytes += MARK_BLOCK) {
        __m256i low = _mm256_loadu_si256((const void *)bytes);
        __m256i high = _mm256_loadu_si256((const void *)(bytes + MARK_BLOCK / 2));
#pragma GCC unroll 4
        for (size_t kind = 0; kind < 4; kind++)
            marks[i].of[kind] = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(low, set[kind])) |
                                (uint64_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(high, set[kind]))
                                    << 32;
    }
}
#elif defined(__aarch64__) && defined(__AARCH64EL__)
#include <arm_neon.h>

#define HAS_VECTORS true

/* NEON cannot gather a bit from each byte. So the block is loaded with every fourth byte in one
 * vector, and shifts then weave the four comparisons into half a byte for each four. */
static void sort_with_vectors(const char *bytes, size_t blocks, const char wanted[4],
                              struct block_marks *marks) {
    for (size_t i = 0; i < blocks; i++, bytes += MARK_BLOCK) {
        uint8x16x4_t block = vld4q_u8((const uint8_t *)bytes);
#pragma GCC unroll 4
        for (size_t kind = 0; kind < 4; kind++) {
            uint8x16_t byte = vdupq_n_u8((uint8_t)wanted[kind]);
            uint8x16_t low =
                vsriq_n_u8(vceqq_u8(block.val[1], byte), vceqq_u8(block.val[0], byte), 1);
            uint8x16_t high =
                vsriq_n_u8(vceqq_u8(block.val[3], byte), vceqq_u8(block.val[2], byte), 1);
            uint8x16_t four = vsriq_n_u8(high, low, 2);
            uint8x8_t packed = vshrn_n_u16(vreinterpretq_u16_u8(vsriq_n_u8(four, four, 4)), 4);
            marks[i].of[kind] = vget_lane_u64(vreinterpret_u64_u8(packed), 0);
        }
    }
}
#else
#define HAS_VECTORS false
#define sort_with_vectors sort_portably
#endif

bool marks_use_vectors(void) {
    return getenv("DECANT_PORTABLE") == NULL;
}

bool marks_are_quick(void) {
    return HAS_VECTORS && marks_use_vectors();
}

void marks_sort(const char *bytes, size_t size, const char wanted[4], struct block_marks *marks) {
    size_t blocks = mark_blocks(size);
    (marks_are_quick() ? sort_with_vectors : sort_portably)(bytes, blocks, wanted, marks);
    for (size_t kind = 0; size % MARK_BLOCK && kind < 4; kind++)
        marks[blocks - 1].of[kind] &= (UINT64_C(1) << size % MARK_BLOCK) - 1;
}

void marks_find(const char *bytes, size_t size, const char wanted[4], uint64_t *bits) {
    struct block_marks marks[MARKED_AT_ONCE / MARK_BLOCK];
    for (size_t done = 0; done < size; done += MARKED_AT_ONCE) {
        size_t span = size - done < MARKED_AT_ONCE ? size - done : MARKED_AT_ONCE;
        marks_sort(bytes + done, span, wanted, marks);
        for (size_t i = 0; i < mark_blocks(span); i++)
            *bits++ = marks[i].of[0] | marks[i].of[1] | marks[i].of[2] | marks[i].of[3];
    }
}

size_t marks_list(const uint64_t *bits, size_t blocks, uint32_t first, uint32_t *places) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("bmi"))
        return list_quickly(bits, blocks, first, places);
#endif
    return list_marks(bits, blocks, first, places);
}
