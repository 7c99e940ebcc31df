/* Text as the scorer sees it: a byte for each character, with case and accents gone. */
#ifndef DECANT_ENGLISH_SYMBOLS_H
#define DECANT_ENGLISH_SYMBOLS_H

#include "pipeline/base/buffer.h"

/* 0 to 25 are A to Z. */
enum {
    LETTERS = 26,
    SYMBOL_UNKNOWN = LETTERS, /* some letter */
    SYMBOL_BREAK,             /* a space, a digit or anything else that no word runs across */
    SYMBOLS,
};

/* How each is written. */
#define SYMBOL_SIGNS "ABCDEFGHIJKLMNOPQRSTUVWXYZ? "

struct symbols {
    const uint8_t *items;
    size_t count;
};

static inline struct symbols symbols_in(struct text bytes) {
    return (struct symbols){(const uint8_t *)bytes.data, bytes.size};
}

static inline struct text symbols_text(struct symbols symbols) {
    return (struct text){(const char *)symbols.items, symbols.count};
}

/* Removes the first character of `*rest`, and appends its symbols: none for an apostrophe, and two
 * for "ß". Both "?" and the mark `unknown`, which may be empty, are unknown letters. */
void symbols_add_next(struct buffer *to, struct text *rest, struct text unknown,
                      struct arena *scratch);

/* The symbols of a whole text. */
struct symbols symbols_of(struct arena *arena, struct text text, struct text unknown);

/* Only the letters of a text, as symbols. */
struct text symbols_of_letters(struct arena *arena, struct text text);

/* How many of them are letters. */
size_t symbols_known(struct symbols symbols);

#endif
