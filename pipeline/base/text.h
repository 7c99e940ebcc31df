/* A view of bytes that someone else owns. It is UTF-8 unless said otherwise, and has no NUL at
 * its end. A zeroed view is the empty text. */
#ifndef DECANT_BASE_TEXT_H
#define DECANT_BASE_TEXT_H

#include <inttypes.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

struct text {
    const char *data;
    size_t size;
};

/* For the general way beside a quick one, which would have to make room for it if it were inlined;
 * and for what few rows need at all. */
#define APART __attribute__((noinline))
#define SELDOM __attribute__((cold, noinline))

#define TEXT(literal) ((struct text){"" literal, sizeof(literal) - 1})

/* Empty too, but with NULL for data, which is how a text that is not there is told from one. */
#define NO_TEXT ((struct text){NULL, 0})

/* The arguments for a "%.*s" in a format. */
#define TEXT_ARGS(text) (int)(text).size, ((text).data ? (text).data : "")

static inline struct text text_of(const char *string) {
    return (struct text){string, strlen(string)};
}

/* Bytes `from` up to `to`, which must lie within the text. */
static inline struct text text_slice(struct text text, size_t from, size_t to) {
    return from == to ? TEXT("") : (struct text){text.data + from, to - from};
}

static inline struct text text_after(struct text text, size_t from) {
    return text_slice(text, from, text.size);
}

/* Eight bytes as a number, the first of them lowest. Compilers make one load or store of these,
 * whatever the processor's byte order. */
static inline uint64_t word_at(const char *bytes) {
    const uint8_t *b = (const uint8_t *)bytes;
    return b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

static inline void word_put(char *bytes, uint64_t word) {
#pragma GCC unroll 8
    for (size_t i = 0; i < sizeof word; i++)
        bytes[i] = (char)(word >> 8 * i & 0xFF);
}

#define EACH_BYTE(byte) (UINT64_MAX / 0xFF * (uint8_t)(byte))

/* Each is 0 unless the word has such a byte. Its lowest bit is then in the first of them. */
static inline uint64_t word_finds_below(uint64_t word, char bound) {
    return (word - EACH_BYTE(bound)) & ~word & EACH_BYTE(0x80);
}

static inline uint64_t word_finds(uint64_t word, char byte) {
    return word_finds_below(word ^ EACH_BYTE(byte), 1);
}

/* The first eight bytes, padded with zeros, as a number that orders as they do. It reads all eight,
 * so the text must have slack after it. */
static inline uint64_t text_prefix(struct text text) {
    uint64_t prefix = __builtin_bswap64(word_at(text.data));
    return text.size < sizeof prefix ? prefix & ~(UINT64_MAX >> 8 * text.size) : prefix;
}

static inline bool text_equal(struct text a, struct text b) {
    return a.size == b.size &&
           (a.size == 0 || (a.data[0] == b.data[0] && memcmp(a.data, b.data, a.size) == 0));
}

/* The same with no call, for keys, which are mostly short and mostly equal. */
static inline bool key_equal(struct text a, struct text b) {
    if (a.size != b.size || a.size > 2 * sizeof(uint64_t))
        return text_equal(a, b);
    size_t last = a.size - (a.size >= sizeof(uint64_t) ? sizeof(uint64_t) : sizeof(uint32_t));
    if (a.size >= sizeof(uint64_t))
        return word_at(a.data) == word_at(b.data) &&
               word_at(a.data + last) == word_at(b.data + last);
    if (a.size >= sizeof(uint32_t))
        return !memcmp(a.data, b.data, sizeof(uint32_t)) &&
               !memcmp(a.data + last, b.data + last, sizeof(uint32_t));
    return !a.size || (a.data[0] == b.data[0] && a.data[a.size / 2] == b.data[a.size / 2] &&
                       a.data[a.size - 1] == b.data[a.size - 1]);
}

static inline bool text_is(struct text text, const char *string) {
    return text_equal(text, text_of(string));
}

static inline bool ascii_is_digit(int c) {
    return c >= '0' && c <= '9';
}

static inline bool ascii_is_letter(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool ascii_is_printed(char c) {
    return (unsigned char)c > ' ' && (unsigned char)c < 0x7F;
}

static inline char ascii_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline char ascii_upper(char c) {
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

/* Negative, zero or positive, by bytes, which is also by code points. */
int text_compare(struct text a, struct text b);

/* A line ends in LF, CR or both. */
size_t count_line_ends(struct text text);
static inline bool text_is_letters(struct text text) {
    for (size_t i = 0; i < text.size; i++)
        if (!ascii_is_letter(text.data[i]))
            return false;
    return true;
}

static inline bool text_is_ascii(struct text text) {
    uint64_t bits = text.size >= sizeof bits ? word_at(text.data + text.size - sizeof bits) : 0;
    for (size_t at = 0; at + sizeof bits < text.size; at += sizeof bits)
        bits |= word_at(text.data + at);
    for (size_t at = 0; text.size < sizeof bits && at < text.size; at++)
        bits |= (unsigned char)text.data[at];
    return !(bits & EACH_BYTE(0x80));
}

bool text_is_ignoring_ascii_case(struct text text, const char *string);
bool text_starts_with(struct text text, struct text prefix);
bool text_ends_with(struct text text, struct text suffix);
bool text_contains(struct text text, struct text part);

/* `names` ends with NULL. */
bool text_is_among(struct text text, const char *const *names);

/* Shorten `*text` and return true if it has that start or end. */
bool text_remove_prefix(struct text *text, struct text prefix);
bool text_remove_suffix(struct text *text, struct text suffix);

/* Moves the part before the next `separator` from `*rest` to `*part`. Start with a text whose
 * data is not NULL. Returns false after the last part, so "a," gives "a" and "". */
bool text_split(struct text *rest, struct text separator, struct text *part);

/* Removes and returns the ASCII digits at the start of `*rest`, which may be none. */
static inline struct text text_take_digits(struct text *rest) {
    struct text digits = {rest->data, 0};
    while (digits.size < rest->size && ascii_is_digit(rest->data[digits.size]))
        digits.size++;
    if (digits.size)
        *rest = (struct text){rest->data + digits.size, rest->size - digits.size};
    return digits;
}

/* Reads 1 to 18 ASCII digits and nothing else. */
static inline bool text_to_count(struct text text, uint64_t *count) {
    if (text.size == 0 || text.size > 18)
        return false;
    uint64_t value = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (!ascii_is_digit(text.data[i]))
            return false;
        value = value * 10 + (uint64_t)(text.data[i] - '0');
    }
    *count = value;
    return true;
}

/* The same, and quicker, for a text that has slack after it. */
static inline __attribute__((always_inline)) bool digits_read(struct text text, uint64_t *count) {
    if (text.size - 1 >= sizeof(uint64_t))
        return text_to_count(text, count);
    uint64_t word = (word_at(text.data) ^ EACH_BYTE('0')) << (64 - 8 * text.size);
    if ((word | (word + EACH_BYTE(0x80 - 10))) & EACH_BYTE(0x80))
        return false;
    word = (word * 10 + (word >> 8)) & UINT64_C(0x00FF00FF00FF00FF);
    word = (word * 100 + (word >> 16)) & UINT64_C(0x0000FFFF0000FFFF);
    *count = (word * 10000 + (word >> 32)) & UINT32_MAX;
    return true;
}

enum {
    DIGITS_MAX = 20
};

/* Writes `value` in decimal, and returns in how many bytes. It needs room for DIGITS_MAX. */
size_t digits_write(char *to, uint64_t value);

/* From "00" to "99". */
extern const char digit_pairs[];

/* The digits of a small number, which need no room of their own. */
struct text digits_below_100(unsigned value);

/* "" for one and "s" for any other count. */
static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

#endif
