/* Numbers as bytes that sort.
 *
 * A key is the whole part, then the billionths, then whatever is left as a continued fraction.
 * The last part is what makes the order exact for numbers such as 1/3; ordinary decimals end
 * before it. */
#include "pipeline/base/number/big.h"

enum {
    BILLION = 1000000000,
    NOTHING_LEFT = 0x00,
    /* An integer's first byte is SHORT_INTEGER plus its length, or LONG_INTEGER and then a length.
     */
    SHORT_INTEGER = 0x80,
    LONG_INTEGER = 0x90,
    INFINITE = 0xFF,
};

static void invert_from(struct buffer *key, size_t start) {
    for (size_t i = start; i < key->size; i++)
        key->data[i] = (char)~key->data[i];
}

static void add_big_magnitude(struct buffer *key, struct number whole) {
    mpq_t value;
    mpq_init(value);
    number_to_gmp(value, whole);
    size_t size = (mpz_sizeinbase(mpq_numref(value), 2) + 7) / 8;
    buffer_add_byte(key, LONG_INTEGER);
    buffer_add_big_endian(key, size, 4);
    mpz_export(buffer_reserve(key, size), NULL, 1, 1, 1, 0, mpq_numref(value));
    key->size += size;
    mpq_clear(value);
}

static void add_integer(struct buffer *key, struct number whole) {
    size_t start = key->size;
    if (number_is_big(whole)) {
        add_big_magnitude(key, whole);
    } else {
        uint64_t magnitude = (uint64_t)(whole.numerator < 0 ? -whole.numerator : whole.numerator);
        size_t size = magnitude ? 8 - (size_t)__builtin_clzll(magnitude) / 8 : 0;
        buffer_add_byte(key, SHORT_INTEGER + (int)size);
        buffer_add_big_endian(key, magnitude, size);
    }
    if (number_sign(whole) < 0)
        invert_from(key, start);
}

/* For 0 <= rest < 1. A greater first term means a smaller number, a greater second term a greater
 * one, and so on; the end counts as an infinite term. */
static void add_continued_fraction(struct buffer *key, struct arena *arena, struct number rest) {
    mpq_t left;
    mpq_t term;
    mpq_inits(left, term, NULL);
    number_to_gmp(left, rest);
    for (bool inverted = true, more = true; more; inverted = !inverted) {
        size_t start = key->size;
        more = mpq_sgn(left) != 0;
        if (more) {
            mpq_inv(left, left);
            mpz_fdiv_qr(mpq_numref(term), mpq_numref(left), mpq_numref(left), mpq_denref(left));
            add_integer(key, number_from_gmp(arena, term));
        } else {
            buffer_add_byte(key, INFINITE);
        }
        if (inverted)
            invert_from(key, start);
    }
    mpq_clears(left, term, NULL);
}

void number_add_key(struct buffer *key, struct arena *arena, struct number a) {
    struct number rest;
    add_integer(key, number_floor(arena, a, &rest));
    if (number_sign(rest) != 0) {
        struct number scaled = number_multiply(arena, rest, number_of(BILLION));
        /* The offset keeps the first byte above NOTHING_LEFT. */
        buffer_add_big_endian(
            key, (uint64_t)number_floor(arena, scaled, &rest).numerator + (1U << 24), 4);
    }
    if (number_sign(rest) == 0)
        buffer_add_byte(key, NOTHING_LEFT);
    else
        add_continued_fraction(key, arena, rest);
}
