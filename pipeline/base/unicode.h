/* Characters, case and accents, over utf8proc. */
#ifndef DECANT_BASE_UNICODE_H
#define DECANT_BASE_UNICODE_H

#include "pipeline/base/buffer.h"

/* What utf8_next gives for a byte that starts no valid sequence. Cells never hold one; file names
 * and arguments may. */
enum {
    UTF8_INVALID = -1
};

enum {
    REPLACEMENT_CHARACTER = 0xFFFD
};

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* What could steer a terminal or spoil a file's name. UTF8_INVALID counts too. */
static inline bool is_control(int32_t c) {
    return c < ' ' || (c >= 0x7F && c < 0xA0);
}

/* What breaks a line or turns the direction of the text around it. */
static inline bool is_layout_mark(int32_t c) {
    return (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

/* Removes the first code point from `*rest`, which must not be empty, and returns it. */
int32_t utf8_next_long(struct text *rest);
static inline int32_t utf8_next(struct text *rest) {
    const uint8_t *bytes = (const uint8_t *)rest->data;
    bool is_pair =
        bytes[0] >= 0xC2 && bytes[0] < 0xE0 && rest->size > 1 && (bytes[1] & 0xC0) == 0x80;
    if (bytes[0] >= 0x80 && !is_pair)
        return utf8_next_long(rest);
    *rest = (struct text){rest->data + 1 + is_pair, rest->size - 1 - is_pair};
    return is_pair ? (bytes[0] & 0x1F) << 6 | (bytes[1] & 0x3F) : bytes[0];
}

void utf8_add(struct buffer *buffer, int32_t code_point);
bool utf8_is_valid(struct text text);

/* The longest start of `text` within `size` bytes that splits no code point. */
struct text utf8_cut(struct text text, size_t size);

/* Removes and returns the first character as a reader sees one: a letter with its accents, or a
 * whole emoji. `*rest` must not be empty. */
struct text unicode_next_character(struct text *rest);
size_t unicode_length(struct text text);

bool unicode_is_space(int32_t code_point);

/* Whether it has no width and belongs to no letter, as a zero-width space or a soft hyphen. */
bool unicode_is_invisible(int32_t code_point);

/* Without white space or invisible characters at either end, no-break spaces included. */
struct text unicode_trim(struct text text);

/* As it looks: trimmed, and with no invisible character within. The result is in `arena`, or is
 * part of `text`. */
struct text unicode_as_seen(struct arena *arena, struct text text);

/* Appends text for a message: line breaks, unusual spaces and invisible characters are spelt out,
 * as \n and \u00A0. */
void add_revealed(struct buffer *buffer, struct text text);

/* The columns that one of unicode_next_character's takes up in a terminal. */
size_t unicode_width(struct text character);

/* With each ligature, such as "ﬁ", as its letters. The result is in `arena`, or is `text`. */
struct text unicode_without_ligatures(struct arena *arena, struct text text);

enum fold {
    FOLD_CASE = 1,        /* to lower case, and "ß" to "ss" */
    FOLD_ACCENTS = 2,     /* "é" to "e", and "ø" to "o" */
    FOLD_SPACES = 4,      /* removes them, and invisible characters */
    FOLD_PUNCTUATION = 8, /* likewise */
};

/* A form of `text` for comparing: in one Unicode form, and without the differences that `folds`
 * names. The result is in `arena`, or is `text` itself. */
struct text unicode_fold(struct arena *arena, struct text text, unsigned folds);

/* Whether it has only characters of the common scripts that composing leaves as they are. */
bool unicode_is_surely_composed(struct text text);

/* Letters and their case, in every script.
 * `character` is one that unicode_next_character gave. */
bool is_letter_or_digit(struct text character);

/* Each appends `text`, which must be valid UTF-8, in one case. */
void add_in_capitals(struct buffer *buffer, struct text text);
void add_in_small_letters(struct buffer *buffer, struct text text);

#endif
