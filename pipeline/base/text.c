#include "pipeline/base/text.h"

#include "pipeline/base/memory.h"

int text_compare(struct text a, struct text b) {
    size_t shared = MIN(a.size, b.size);
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

bool text_is_ignoring_ascii_case(struct text text, const char *string) {
    for (size_t i = 0; i < text.size; i++)
        if (!string[i] || ascii_lower(text.data[i]) != ascii_lower(string[i]))
            return false;
    return !string[text.size];
}

bool text_starts_with(struct text text, struct text prefix) {
    return text.size >= prefix.size && text_equal(text_slice(text, 0, prefix.size), prefix);
}

bool text_ends_with(struct text text, struct text suffix) {
    return text.size >= suffix.size &&
           text_equal(text_after(text, text.size - suffix.size), suffix);
}

static const char *find(struct text text, struct text part) {
    if (text.size && part.size == 1)
        return memchr(text.data, part.data[0], text.size);
    return text.size && part.size ? memmem(text.data, text.size, part.data, part.size) : NULL;
}

bool text_contains(struct text text, struct text part) {
    return part.size == 0 || find(text, part);
}

bool text_remove_prefix(struct text *text, struct text prefix) {
    if (!text_starts_with(*text, prefix))
        return false;
    *text = text_after(*text, prefix.size);
    return true;
}

bool text_remove_suffix(struct text *text, struct text suffix) {
    if (!text_ends_with(*text, suffix))
        return false;
    text->size -= suffix.size;
    return true;
}

bool text_split(struct text *rest, struct text separator, struct text *part) {
    if (!rest->data)
        return false;
    const char *found = find(*rest, separator);
    *part = found ? text_slice(*rest, 0, (size_t)(found - rest->data)) : *rest;
    *rest = found ? text_after(*rest, part->size + separator.size) : NO_TEXT;
    return true;
}

const char digit_pairs[] = "00010203040506070809101112131415161718192021222324"
                           "25262728293031323334353637383940414243444546474849"
                           "50515253545556575859606162636465666768697071727374"
                           "75767778798081828384858687888990919293949596979899";

struct text digits_below_100(unsigned value) {
    return (struct text){digit_pairs + 2 * (size_t)value + (value < 10), 2 - (size_t)(value < 10)};
}

/* Eight digits at once, each in a byte of a word, by halving twice with multiplications. */
static inline uint64_t eight_digits(uint64_t value) {
    uint64_t fours = value / 10000 | value % 10000 << 32;
    uint64_t high = (fours * 10486 >> 20) & UINT64_C(0x0000007F0000007F);
    uint64_t twos = high | (fours - high * 100) << 16;
    high = (twos * 103 >> 10) & UINT64_C(0x000F000F000F000F);
    return high | (twos - high * 10) << 8;
}

static inline void store_digits(char *to, uint64_t digits) {
    word_put(to, digits | EACH_BYTE('0'));
}

static inline size_t write_few_digits(char *to, uint64_t value) {
    uint64_t digits = eight_digits(value);
    size_t zeros = (size_t)__builtin_ctzll(digits | UINT64_C(1) << 56) / 8;
    store_digits(to, digits >> 8 * zeros);
    return sizeof digits - zeros;
}

size_t digits_write(char *to, uint64_t value) {
    const uint64_t past_eight = 100000000;
    if (value < past_eight)
        return write_few_digits(to, value);
    size_t size = digits_write(to, value / past_eight);
    store_digits(to + size, eight_digits(value % past_eight));
    return size + 8;
}

bool text_is_among(struct text text, const char *const *names) {
    while (*names && !text_is(text, *names))
        names++;
    return *names != NULL;
}

size_t count_line_ends(struct text text) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += text.data[i] == '\r' || (text.data[i] == '\n' && (!i || text.data[i - 1] != '\r'));
    return count;
}
