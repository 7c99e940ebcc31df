/* Bytes that grow at their end.
 *
 * A zeroed buffer is empty, lives on the heap and needs buffer_free. One made by buffer_in lives
 * in that arena and needs nothing. Growing moves the bytes, so take views last. */
#ifndef DECANT_BASE_BUFFER_H
#define DECANT_BASE_BUFFER_H

#include "pipeline/base/arena.h"

/* Bytes past the reserved room that may be read or scribbled on, so that loops can work in whole
 * vectors. */
enum {
    BUFFER_SLACK = 64
};

struct buffer {
    char *data;
    size_t size;
    size_t capacity;
    struct arena *arena;
};

static inline struct buffer buffer_in(struct arena *arena) {
    return (struct buffer){.arena = arena};
}

void buffer_grow(struct buffer *buffer, size_t more) APART;

/* Makes room for `more` bytes and returns where they go. The caller then adds to `size`. */
static inline char *buffer_reserve(struct buffer *buffer, size_t more) {
    if (!buffer->data || buffer->capacity - buffer->size < more)
        buffer_grow(buffer, more);
    return buffer->data + buffer->size;
}

static inline void buffer_add(struct buffer *buffer, struct text text) {
    if (text.size)
        memcpy(buffer_reserve(buffer, text.size), text.data, text.size);
    buffer->size += text.size;
}

static inline void buffer_add_byte(struct buffer *buffer, int byte) {
    *buffer_reserve(buffer, 1) = (char)byte;
    buffer->size++;
}

/* The lowest `size` bytes of a number, so that memcmp orders them. */
static inline void buffer_add_big_endian(struct buffer *buffer, uint64_t value, size_t size) {
    word_put(buffer_reserve(buffer, size), size ? __builtin_bswap64(value << (64 - 8 * size)) : 0);
    buffer->size += size;
}

static inline void buffer_add_string(struct buffer *buffer, const char *string) {
    buffer_add(buffer, text_of(string));
}

static inline struct text buffer_text(const struct buffer *buffer) {
    return (struct text){buffer->data ? buffer->data : "", buffer->size};
}

void buffer_add_count(struct buffer *buffer, uint64_t count);
void buffer_repeat(struct buffer *buffer, int byte, size_t times);
void buffer_format(struct buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void buffer_vformat(struct buffer *buffer, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* The contents with a NUL after them, valid until the buffer changes. */
const char *buffer_string(struct buffer *buffer);

/* Removes the first `count` bytes. */
void buffer_consume(struct buffer *buffer, size_t count);

void buffer_free(struct buffer *buffer);

#endif
