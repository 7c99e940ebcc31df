/* Holds a processor's vector path to a plain loop, and to the portable path. It needs only the C
 * library, so that it can be built for another processor and run under qemu. */
#include <stdio.h>
#include <stdlib.h>

#include "pipeline/base/platform/marks.h"

enum {
    MOST_BYTES = 3 * MARKED_AT_ONCE,
    BLOCKS = MOST_BYTES / MARK_BLOCK + 1,
    ROUNDS = 3000,
};

static uint32_t next_random(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 33);
}

static bool is_right(const char *bytes, size_t size, const char wanted[4]) {
    static struct block_marks marks[BLOCKS];
    static uint64_t bits[BLOCKS];
    static uint32_t places[MOST_BYTES + MARKS_SLACK];
    marks_sort(bytes, size, wanted, marks);
    marks_find(bytes, size, wanted, bits);
    size_t count = marks_list(bits, mark_blocks(size), 7, places);
    size_t listed = 0;
    for (size_t i = 0; i < mark_blocks(size) * MARK_BLOCK; i++) {
        bool is_any = false;
        for (size_t kind = 0; kind < 4; kind++) {
            bool is_wanted = i < size && bytes[i] == wanted[kind];
            if ((marks[i / MARK_BLOCK].of[kind] >> i % MARK_BLOCK & 1) != is_wanted)
                return false;
            is_any |= is_wanted;
        }
        if (is_any && (listed == count || places[listed++] != 7 + i))
            return false;
    }
    return listed == count;
}

int main(void) {
    static char bytes[MOST_BYTES + 2 * MARK_BLOCK];
    for (size_t round = 0; round < ROUNDS; round++) {
        const char wanted[4] = {(char)next_random(), '\n', '\r', '"'};
        size_t start = round % MARK_BLOCK;
        size_t size = round % 50 ? round % 300 : next_random() % MOST_BYTES;
        uint32_t one_in = 1 + next_random() % 20;
        for (size_t i = 0; i < start + size + MARK_BLOCK; i++)
            bytes[i] =
                (char)(next_random() % one_in ? next_random() : (uint8_t)wanted[next_random() % 4]);
        for (int is_portable = 0; is_portable < 2; is_portable++)
            if ((is_portable ? setenv("DECANT_PORTABLE", "1", 1) : unsetenv("DECANT_PORTABLE")) !=
                    0 ||
                marks_are_quick() == is_portable || !is_right(bytes + start, size, wanted)) {
                printf("The %s path is wrong or absent, in round %zu.\n",
                       is_portable ? "portable" : "vector", round);
                return 1;
            }
    }
    puts("The vector path agrees with the portable one.");
    return 0;
}
