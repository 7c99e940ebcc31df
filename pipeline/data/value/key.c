#include "pipeline/data/value/key.h"

/* No cell holds a NUL, so that can end each part. */
struct text values_joined(struct arena *arena, const struct text *values, size_t count) {
    if (count == 1)
        return values[0];
    size_t size = count;
    for (size_t i = 0; i < count; i++)
        size += values[i].size;
    char *end = arena_bytes(arena, size);
    for (size_t i = 0; i < count; i++) {
        for (size_t at = 0; at < values[i].size; at++)
            *end++ = values[i].data[at];
        *end++ = '\0';
    }
    return (struct text){end - size, size};
}

void values_parted(struct text joined, struct text *values, size_t count) {
    values[0] = joined;
    for (size_t i = 0, at = 0; count > 1 && i < count; at += values[i++].size + 1)
        values[i] = text_of(joined.data + at);
}

struct text values_key_in_full(struct arena *arena, unsigned folds, const struct text *values,
                               size_t count) {
    struct text joined = values_joined(arena, values, count);
    if (!folds && text_is_ascii(joined))
        return joined;
    struct text *keys = ARENA_NEW(arena, struct text, count);
    for (size_t i = 0; i < count; i++)
        keys[i] = value_key(arena, folds, values[i]);
    return values_joined(arena, keys, count);
}

/* Only a word with a space, a control or a byte past ASCII needs a look at each of its bytes. */
bool key_is_as_seen(struct text key) {
    for (size_t i = 0; i < key.size; i++) {
        uint64_t word = i + sizeof word <= key.size ? word_at(key.data + i) : UINT64_MAX;
        uint64_t above_space = word + EACH_BYTE(0x7F - ' ');
        uint64_t above_nul = word + EACH_BYTE(0x7F);
        uint8_t byte = (uint8_t)key.data[i];
        if (!((word | (above_nul & ~above_space)) & EACH_BYTE(0x80)))
            i += sizeof word - 1;
        else if (byte == ' ' ? !i || i + 1 == key.size || !key.data[i - 1] || !key.data[i + 1]
                             : byte > 0x7F || (byte && byte < ' '))
            return false;
    }
    return true;
}

struct text key_as_seen(struct arena *arena, struct text key) {
    if (key_is_as_seen(key))
        return key;
    const struct text end = {"", 1};
    if (!text_ends_with(key, end))
        return unicode_as_seen(arena, key);
    struct buffer bytes = buffer_in(arena);
    for (struct text rest = key, part; rest.size && text_split(&rest, end, &part);) {
        buffer_add(&bytes, unicode_as_seen(arena, part));
        buffer_add(&bytes, end);
    }
    return buffer_text(&bytes);
}
