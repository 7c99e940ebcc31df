/* Each operation tries machine integers, and hands over to GMP on overflow. Fractions are left
 * unreduced, since a greatest common divisor costs more than the rest of the work. */
#include "pipeline/base/number/big.h"

static bool both_small(struct number a, struct number b) {
    return !number_is_big(a) && !number_is_big(b);
}

static bool product_fits(int64_t a, int64_t b, int64_t *product) {
    return !__builtin_mul_overflow(a, b, product) && *product != INT64_MIN;
}

/* As C divides. */
static int64_t divided(int64_t a, int64_t b) {
    return (a | b) < 0 ? a / b : (int64_t)quotient_of((uint64_t)a, (uint64_t)b);
}

static bool sum_fits(int64_t a, int64_t b, int64_t *sum) {
    return !__builtin_add_overflow(a, b, sum) && *sum != INT64_MIN;
}

/* Rewrites both over one denominator, if that fits. */
static inline bool share_denominator(struct number *a, struct number *b) {
    if (!both_small(*a, *b))
        return false;
    if (a->denominator == b->denominator)
        return true;
    int64_t left;
    int64_t right;
    int64_t denominator;
    if (!product_fits(a->numerator, b->denominator, &left) ||
        !product_fits(b->numerator, a->denominator, &right) ||
        !product_fits(a->denominator, b->denominator, &denominator))
        return false;
    *a = number_ratio(left, denominator);
    *b = number_ratio(right, denominator);
    return true;
}

SELDOM static struct number in_gmp(struct arena *arena,
                                   void (*operation)(mpq_ptr, mpq_srcptr, mpq_srcptr),
                                   struct number a, struct number b) {
    mpq_t left;
    mpq_t right;
    mpq_inits(left, right, NULL);
    number_to_gmp(left, a);
    number_to_gmp(right, b);
    operation(left, left, right);
    struct number result = number_from_gmp(arena, left);
    mpq_clears(left, right, NULL);
    return result;
}

struct number number_add(struct arena *arena, struct number a, struct number b) {
    int64_t sum;
    /* The denominator of a long sum of decimals would otherwise grow with every term. */
    if (a.denominator != b.denominator && a.denominator != 1 && b.denominator != 1) {
        a = number_over(a, b.denominator);
        b = number_over(b, a.denominator);
    }
    if (share_denominator(&a, &b) && sum_fits(a.numerator, b.numerator, &sum))
        return number_ratio(sum, a.denominator);
    return in_gmp(arena, mpq_add, a, b);
}

struct number number_copy_big(struct arena *arena, struct number a) {
    return in_gmp(arena, mpq_add, a, number_of(0));
}

struct number number_negate(struct arena *arena, struct number a) {
    if (number_is_big(a))
        return in_gmp(arena, mpq_sub, number_of(0), a);
    return number_ratio(-a.numerator, a.denominator);
}

struct number number_subtract(struct arena *arena, struct number a, struct number b) {
    return number_add(arena, a, number_negate(arena, b));
}

struct number number_multiply(struct arena *arena, struct number a, struct number b) {
    int64_t numerator;
    int64_t denominator;
    if (both_small(a, b) && product_fits(a.numerator, b.numerator, &numerator) &&
        product_fits(a.denominator, b.denominator, &denominator))
        return number_ratio(numerator, denominator);
    return in_gmp(arena, mpq_mul, a, b);
}

struct number number_divide(struct arena *arena, struct number a, struct number b) {
    if (number_is_big(b))
        return in_gmp(arena, mpq_div, a, b);
    int64_t sign = b.numerator < 0 ? -1 : 1;
    return number_multiply(arena, a, number_ratio(sign * b.denominator, sign * b.numerator));
}

static void gmp_divide_down(mpq_ptr result, mpq_srcptr a, mpq_srcptr b) {
    mpq_div(result, a, b);
    mpz_fdiv_q(mpq_numref(result), mpq_numref(result), mpq_denref(result));
    mpz_set_ui(mpq_denref(result), 1);
}

struct number number_floor(struct arena *arena, struct number a, struct number *rest) {
    if (number_is_big(a)) {
        struct number whole = in_gmp(arena, gmp_divide_down, a, number_of(1));
        if (rest)
            *rest = number_subtract(arena, a, whole);
        return whole;
    }
    int64_t whole = divided(a.numerator, a.denominator);
    int64_t left = a.numerator - whole * a.denominator;
    if (rest)
        *rest = number_ratio(left < 0 ? left + a.denominator : left, a.denominator);
    return number_of(whole - (left < 0));
}

struct number number_modulo(struct arena *arena, struct number a, struct number b) {
    if (share_denominator(&a, &b)) {
        int64_t left = a.numerator - divided(a.numerator, b.numerator) * b.numerator;
        bool signs_differ = left != 0 && (left < 0) != (b.numerator < 0);
        return number_ratio(signs_differ ? left + b.numerator : left, a.denominator);
    }
    struct number times = in_gmp(arena, gmp_divide_down, a, b);
    return number_subtract(arena, a, number_multiply(arena, times, b));
}

int number_compare_unlike(struct number a, struct number b) {
    if (share_denominator(&a, &b))
        return (a.numerator > b.numerator) - (a.numerator < b.numerator);
    SCOPED(arena) arena = {0};
    return number_sign(in_gmp(&arena, mpq_sub, a, b));
}

bool number_to_integer(struct number a, int64_t *value) {
    if (number_is_big(a) || !number_is_whole(a))
        return false;
    *value = a.denominator == 1 ? a.numerator : a.numerator / a.denominator;
    return true;
}

struct number number_power(struct arena *arena, struct number base, int64_t exponent) {
    if (exponent < 0)
        base = number_divide(arena, number_of(1), base);
    struct number result = number_of(1);
    for (int64_t left = exponent < 0 ? -exponent : exponent; left; left /= 2) {
        if (number_is_too_large(base))
            return base;
        if (left % 2)
            result = number_multiply(arena, result, base);
        if (left > 1)
            base = number_multiply(arena, base, base);
    }
    return result;
}

struct number number_magnitude(struct arena *arena, struct number a) {
    return number_sign(a) < 0 ? number_negate(arena, a) : a;
}

struct number number_round(struct arena *arena, struct number a, struct number unit) {
    if (number_sign(a) < 0)
        unit = number_negate(arena, unit);
    struct number units = number_add(arena, number_divide(arena, a, unit), number_ratio(1, 2));
    return number_multiply(arena, number_floor(arena, units, NULL), unit);
}
