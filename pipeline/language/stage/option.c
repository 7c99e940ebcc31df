#include "pipeline/language/stage/option.h"

const struct option *option_named(const struct option *options, struct text name) {
    for (const struct option *option = options; option->name; option++)
        if (text_is(name, option->name))
            return option;
    return NULL;
}

text_list option_fallback_words(struct arena *arena, const struct option *option) {
    text_list words = {0};
    struct text rest = option->fallback ? text_of(option->fallback) : NO_TEXT;
    for (struct text word; text_split(&rest, TEXT(" "), &word);)
        *LIST_PUSH(arena, words) = arena_text(arena, word);
    return words;
}
