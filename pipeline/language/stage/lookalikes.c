#include "pipeline/language/stage/lookalikes.h"

#include "pipeline/data/value/key.h"

struct text key_in_words(struct arena *arena, struct text key) {
    struct buffer words = buffer_in(arena);
    text_remove_suffix(&key, (struct text){"", 1});
    for (size_t i = 0; i < key.size; i++)
        buffer_add_byte(&words, key.data[i] ? key.data[i] : ',');
    return buffer_text(&words);
}

void check_lookalikes(struct context *context, const struct text_set *keys) {
    SCOPED(text_set) seen = {0};
    LIST(size_t) firsts = {0};
    for (size_t i = 0; keys && i < keys->count; i++) {
        if (key_is_as_seen(keys->keys[i]))
            continue;
        arena_reset(context->scratch);
        struct text look = key_as_seen(context->scratch, keys->keys[i]);
        if (look.size == keys->keys[i].size || !look.size)
            continue;
        size_t at = text_set_add(&seen, look);
        size_t other = at < firsts.count ? firsts.items[at] : text_set_find(keys, look);
        if (other != NOT_IN_SET) {
            report(context, ABOUT_LOOKALIKE,
                   "the keys %s and %s look the same, but were kept apart",
                   QUOTED(key_in_words(context->scratch, keys->keys[other])),
                   QUOTED(key_in_words(context->scratch, keys->keys[i])));
            return;
        }
        *LIST_PUSH(context->arena, firsts) = i;
    }
}

void check_neighbouring_key(struct context *context, struct text key, struct text neighbour) {
    if (text_equal(key_as_seen(context->scratch, key), key_as_seen(context->scratch, neighbour)))
        report_cell(context, ABOUT_LOOKALIKE, NULL, key_in_words(context->scratch, key));
}

void add_lookalikes(struct context *context, const struct text_set *keys, struct text_set *seen) {
    for (size_t i = 0; i < keys->count; i++) {
        if (key_is_as_seen(keys->keys[i]))
            continue;
        arena_reset(context->scratch);
        struct text look = key_as_seen(context->scratch, keys->keys[i]);
        if (look.size && look.size < keys->keys[i].size)
            text_set_add(seen, look);
    }
}

bool check_lookalike(struct context *context, struct text key, const struct text_set *keys,
                     const struct text_set *seen) {
    struct text look = key_as_seen(context->scratch, key);
    bool is_alike = (look.size && look.size < key.size && text_set_has(keys, look)) ||
                    (seen->count && text_set_has(seen, look));
    if (is_alike)
        report_cell(context, ABOUT_LOOKALIKE, NULL, key_in_words(context->scratch, key));
    return is_alike;
}
