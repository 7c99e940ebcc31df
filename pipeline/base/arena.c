#include "pipeline/base/arena.h"

#include "pipeline/base/buffer.h"

#include <stdalign.h>

enum {
    SMALLEST_BLOCK = 4 * KIB,
    LARGEST_BLOCK = MIB,
    LARGE_ARENA = 32 * MIB, /* from here on, it is worth huge pages */
    ALIGNMENT = alignof(max_align_t),
};

struct arena_block {
    struct arena_block *older;
    size_t size;
    char bytes[];
};

struct arena_release {
    struct arena_release *older;
    void (*release)(void *);
    void *object;
};

char *arena_bytes_in_new_block(struct arena *arena, size_t size) {
    if (size > SIZE_MAX / 2)
        memory_exhausted();
    size_t room = size + MIN(MAX(arena->held, (size_t)SMALLEST_BLOCK), (size_t)LARGEST_BLOCK);
    struct arena_block *block;
    room = arena->held < LARGE_ARENA ? room : size + LARGE_ARENA / 4 - sizeof *block;
    block = arena->held < LARGE_ARENA ? memory_resize(NULL, sizeof *block + room, 1)
                                      : memory_large(sizeof *block + room, 1);
    *block = (struct arena_block){arena->block, room};
    arena->block = block;
    arena->next = block->bytes + size;
    arena->left = room - size;
    arena->held += room;
    return block->bytes;
}

void *arena_array(struct arena *arena, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 2)
        memory_exhausted();
    char *bytes = arena_bytes(arena, total + ALIGNMENT - 1);
    return memset(bytes + (-(uintptr_t)bytes & (ALIGNMENT - 1)), 0, total);
}

void *arena_grow(struct arena *arena, void *items, size_t count, size_t size) {
    /* The capacity is the next power of two, so it needs no field. */
    if (count & (count - 1)) {
        memset((char *)items + count * size, 0, size);
        return items;
    }
    void *grown = arena_array(arena, count ? 2 * count : 1, size);
    return count ? memcpy(grown, items, count * size) : grown;
}

const char *arena_string(struct arena *arena, struct text text) {
    char *copy = arena_bytes(arena, text.size + 1);
    if (text.size)
        memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    return copy;
}

struct text arena_text(struct arena *arena, struct text text) {
    return (struct text){arena_string(arena, text), text.size};
}

const char *arena_vformat(struct arena *arena, const char *format, va_list arguments) {
    struct buffer text = buffer_in(arena);
    buffer_vformat(&text, format, arguments);
    return text.data;
}

const char *arena_format(struct arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *string = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return string;
}

void arena_defer(struct arena *arena, void (*release)(void *), void *object) {
    struct arena_release *entry = ARENA_NEW(arena, struct arena_release, 1);
    *entry = (struct arena_release){arena->releases, release, object};
    arena->releases = entry;
}

void arena_reset(struct arena *arena) {
    for (; arena->releases; arena->releases = arena->releases->older)
        arena->releases->release(arena->releases->object);
    struct arena_block *kept = arena->block;
    if (!kept)
        return;
    while (kept->older) {
        struct arena_block *block = kept->older;
        kept->older = block->older;
        free(block);
    }
    arena->next = kept->bytes;
    arena->left = arena->held = kept->size;
}

void arena_free(struct arena *arena) {
    arena_reset(arena);
    free(arena->block);
    *arena = (struct arena){0};
}

bool strings_equal(string_list a, string_list b) {
    bool is_same = a.count == b.count;
    for (size_t i = 0; is_same && i < a.count; i++)
        is_same = strcmp(a.items[i], b.items[i]) == 0;
    return is_same;
}
