/* Exact rational numbers: machine integers while they fit, GMP beyond.
 *
 * A number is a value to copy freely. A large one points into the arena that the call was given,
 * and lasts as long as that. Arithmetic cannot fail; code that repeats it without bound checks
 * number_is_too_large. */
#ifndef DECANT_NUMBER_NUMBER_H
#define DECANT_NUMBER_NUMBER_H

#include "pipeline/base/buffer.h"
#include "pipeline/base/error.h"

/* Two words, so that it travels in registers. */
struct number {
    union {
        int64_t numerator;            /* never INT64_MIN, and not always in lowest terms */
        const struct big_number *big; /* if the denominator is 0 */
    };
    int64_t denominator; /* positive */
};

/* `value` must not be INT64_MIN. */
static inline struct number number_of(int64_t value) {
    return (struct number){.numerator = value, .denominator = 1};
}

/* `denominator` must be positive. */
static inline struct number number_ratio(int64_t numerator, int64_t denominator) {
    return (struct number){.numerator = numerator, .denominator = denominator};
}

static inline bool number_is_big(struct number a) {
    return a.denominator == 0;
}

/* Many processors take three times as long to divide in 64 bits as in 32. */
static inline uint64_t quotient_of(uint64_t dividend, uint64_t divisor) {
    return (dividend | divisor) >> 32 ? dividend / divisor : (uint32_t)dividend / (uint32_t)divisor;
}

/* One that lasts as long as `arena`. */
struct number number_copy_big(struct arena *arena, struct number a);
static inline struct number number_copy(struct arena *arena, struct number a) {
    return number_is_big(a) ? number_copy_big(arena, a) : a;
}

/* The same number with that denominator, if it is a multiple of its own and the result fits; or
 * else as it is. */
static inline struct number number_over(struct number a, int64_t denominator) {
    if (number_is_big(a) || a.denominator >= denominator)
        return a;
    int64_t times = (int64_t)quotient_of((uint64_t)denominator, (uint64_t)a.denominator);
    int64_t numerator;
    return times * a.denominator == denominator &&
                   !__builtin_mul_overflow(a.numerator, times, &numerator) && numerator != INT64_MIN
               ? number_ratio(numerator, denominator)
               : a;
}

struct number number_add(struct arena *arena, struct number a, struct number b);
struct number number_subtract(struct arena *arena, struct number a, struct number b);
struct number number_multiply(struct arena *arena, struct number a, struct number b);
struct number number_negate(struct arena *arena, struct number a);

/* `b` must not be zero. The modulo has the sign of `b`. */
struct number number_divide(struct arena *arena, struct number a, struct number b);
struct number number_modulo(struct arena *arena, struct number a, struct number b);

/* Rounds down. If `rest` is not NULL, it gets what was cut off: at least 0 and less than 1. */
struct number number_floor(struct arena *arena, struct number a, struct number *rest);

/* To the nearest multiple of `unit`, which is positive, and halves away from zero. */
struct number number_round(struct arena *arena, struct number a, struct number unit);

/* Stops early, with a result that is too large, once the true one must be. */
struct number number_power(struct arena *arena, struct number base, int64_t exponent);

struct number number_magnitude(struct arena *arena, struct number a);

/* Rounded correctly to `places` decimals, with halves away from zero. For an even `degree`, `a`
 * must not be negative. */
struct number number_root(struct arena *arena, struct number a, unsigned degree, unsigned places);
/* Likewise. `a` and `base` must be positive, and `base` not 1. NULL for `base` means e. */
struct number number_logarithm(struct arena *arena, struct number a, const struct number *base,
                               unsigned places);

enum power {
    POWER_OK,
    POWER_DIVIDES_BY_ZERO,
    POWER_NOT_REAL,  /* of a negative base, by an exponent whose denominator is even */
    POWER_TOO_LARGE, /* a rounded one, with more than LIMIT_ROUNDED_PLACES digits before its point
                      */
};

/* Likewise. With NULL for `places`, a result that is a fraction is as number_power gives it, and
 * any other has USUAL_PLACES. */
enum power number_real_power(struct arena *arena, struct number base, struct number exponent,
                             const unsigned *places, struct number *result);
enum power number_exponential(struct arena *arena, struct number a, unsigned places,
                              struct number *result);

/* Likewise, with angles in degrees. The tangent is false at an odd multiple of 90. */
struct number number_sine(struct arena *arena, struct number degrees, unsigned places);
struct number number_cosine(struct arena *arena, struct number degrees, unsigned places);
bool number_tangent(struct arena *arena, struct number degrees, unsigned places,
                    struct number *result);
/* `a` must be from -1 to 1. */
struct number number_arcsine(struct arena *arena, struct number a, unsigned places);
struct number number_arccosine(struct arena *arena, struct number a, unsigned places);
/* The angle of a point other than the origin, from -180 to 180. */
struct number number_arctangent(struct arena *arena, struct number y, struct number x,
                                unsigned places);

/* As number_round, to that many decimals. */
static inline struct number number_round_to(struct arena *arena, struct number a, int64_t places) {
    return number_round(arena, a, number_power(arena, number_of(10), -places));
}
enum {
    USUAL_PLACES = 10
};

/* Negative, zero or positive. */
int number_compare_unlike(struct number a, struct number b);
static inline int number_compare(struct number a, struct number b) {
    return a.denominator != b.denominator || number_is_big(a)
               ? number_compare_unlike(a, b)
               : (a.numerator > b.numerator) - (a.numerator < b.numerator);
}
int number_sign(struct number a);

static inline bool number_is_within(struct arena *arena, struct number a, struct number b,
                                    struct number tolerance) {
    return number_compare(number_magnitude(arena, number_subtract(arena, a, b)), tolerance) <= 0;
}

bool number_is_whole(struct number a);

/* False unless the number is whole and fits. */
bool number_to_integer(struct number a, int64_t *value);

/* Whether the number would be written with more digits than number_parse reads. */
bool number_is_too_large(struct number a);

/* What a comma in a plain number means. A point there is always a decimal point. */
enum comma {
    COMMA_UNSTATED, /* whichever fits; "1,234" fits both and is ambiguous */
    COMMA_GROUPS_THOUSANDS,
    COMMA_IS_DECIMAL, /* so people may have grouped thousands by points */
    COMMA_OR_POINT_IS_DECIMAL,
};

enum number_parsed {
    NUMBER_OK,
    NUMBER_INVALID,
    NUMBER_AMBIGUOUS,
    NUMBER_TOO_LARGE,
};

/* In one pass, a short number as number_format writes it, which nearly every one is. */
bool number_parse_usual(struct text text, struct number *number);

/* The same with no loop, for a text that has slack after it: a sign, and up to seven digits on each
 * side of a point. */
static inline bool number_read_short(struct text text, struct number *number) {
    static const int32_t tens[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000};
    uint64_t whole;
    if (text.size <= sizeof(uint64_t) && digits_read(text, &whole)) {
        *number = number_of((int64_t)whole);
        return true;
    }
    bool is_negative = text.data[0] == '-';
    text = (struct text){text.data + is_negative, text.size - is_negative};
    size_t point =
        (size_t)__builtin_ctzll(word_finds(word_at(text.data), '.') | UINT64_C(1) << 63) / 8;
    point = MIN(point, text.size);
    size_t places = point < text.size ? text.size - point - 1 : 0;
    uint64_t decimals = 0;
    TRY(digits_read((struct text){text.data, point}, &whole) && places < COUNT_OF(tens) &&
        (point == text.size ||
         (text.data[point] == '.' &&
          digits_read((struct text){text.data + point + 1, places}, &decimals))));
    int64_t size = (int64_t)whole * tens[places] + (int64_t)decimals;
    *number = number_ratio(is_negative ? -size : size, tens[places]);
    return true;
}

enum number_parsed number_parse_in_full(struct arena *arena, struct text text, enum comma comma,
                                        struct number *number);

/* Reads what number_format writes, and also outer spaces, "+", the minus sign U+2212, leading
 * zeros, an exponent and commas. */
static inline enum number_parsed number_parse(struct arena *arena, struct text text,
                                              enum comma comma, struct number *number) {
    uint64_t count;
    if (!text_to_count(text, &count))
        return number_parse_in_full(arena, text, comma, number);
    *number = number_of((int64_t)count);
    return NUMBER_OK;
}

/* The words for what number_parse refused. Returns false. */
bool number_explain(enum number_parsed parsed, struct error *error);

enum {
    LONGEST_PERIOD = 20
};

struct text number_format_in_full(struct arena *arena, struct number a);

/* An integer, a decimal, a repeating decimal in its shortest form such as "0.1(6)" or, where more
 * than LONGEST_PERIOD digits would repeat, a fraction in lowest terms. */
static inline struct text number_format(struct arena *arena, struct number a) {
    bool is_tiny = a.denominator == 1 && a.numerator >= 0 && a.numerator < 100;
    return is_tiny ? digits_below_100((unsigned)a.numerator) : number_format_in_full(arena, a);
}

/* Appends bytes that memcmp orders as the numbers are ordered. Equal numbers give equal bytes, and
 * no number's bytes are the start of another's. */
void number_add_key(struct buffer *key, struct arena *arena, struct number a);

#endif
