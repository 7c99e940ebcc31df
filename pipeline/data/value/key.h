/* The one notion of "the same value", for whatever groups, matches or drops repeats.
 *
 * A key is text, so 007 is not 7. Two spellings of one letter in Unicode are the same, and so are
 * texts that differ only in what `folds`, a set of `enum fold`, names. */
#ifndef DECANT_VALUE_KEY_H
#define DECANT_VALUE_KEY_H

#include "pipeline/base/unicode.h"

/* Bytes that are equal for equal keys; not for showing. They are in `arena`, or are a value's. */
struct text values_key_in_full(struct arena *arena, unsigned folds, const struct text *values,
                               size_t count);
static inline struct text values_key(struct arena *arena, unsigned folds, const struct text *values,
                                     size_t count) {
    return count == 1 && !folds && text_is_ascii(values[0])
               ? values[0]
               : values_key_in_full(arena, folds, values, count);
}

/* Several texts as one, in the form of a key but just as they are; and back. */
struct text values_joined(struct arena *arena, const struct text *values, size_t count);
void values_parted(struct text joined, struct text *values, size_t count);

/* The key that looks the same as this one, but has no space at an end of a part, and no invisible
 * character. It is shorter, unless it is `key` itself. */
struct text key_as_seen(struct arena *arena, struct text key);

/* True for most keys that look as they are spelt, and for no other. It is quicker. */
bool key_is_as_seen(struct text key);

static inline struct text value_key(struct arena *arena, unsigned folds, struct text value) {
    return !folds && text_is_ascii(value) ? value : unicode_fold(arena, value, folds);
}

static inline bool is_same_value(struct arena *arena, struct text a, struct text b) {
    return text_equal(a, b) || text_equal(value_key(arena, 0, a), value_key(arena, 0, b));
}

#endif
