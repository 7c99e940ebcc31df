/* A binary heap in an array, with the greatest item first. The functions are inlined for each kind
 * of item. */
#ifndef DECANT_BASE_HEAP_H
#define DECANT_BASE_HEAP_H

#include <stdbool.h>
#include <string.h>

struct heap_kind {
    size_t size;
    bool (*is_less)(const void *a, const void *b);
};

/* Adds an item to `count` others. There must be room for it. */
static inline void heap_add(struct heap_kind kind, void *items, size_t count, const void *item) {
    char *heap = items;
    size_t at = count;
    for (; at && kind.is_less(heap + (at - 1) / 2 * kind.size, item); at = (at - 1) / 2)
        memcpy(heap + at * kind.size, heap + (at - 1) / 2 * kind.size, kind.size);
    memcpy(heap + at * kind.size, item, kind.size);
}

/* Puts an item in place of the greatest of `count`. To remove that, give it the item after them. */
static inline void heap_replace_top(struct heap_kind kind, void *items, size_t count,
                                    const void *item) {
    char *heap = items;
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count &&
                 kind.is_less(heap + child * kind.size, heap + (child + 1) * kind.size);
        if (!kind.is_less(item, heap + child * kind.size))
            break;
        memcpy(heap + at * kind.size, heap + child * kind.size, kind.size);
    }
    memmove(heap + at * kind.size, item, kind.size);
}

#endif
