/* Results that no fraction can hold, each rounded once, from its true value.
 *
 * All but roots are caught between two fractions, which MPFR gives by rounding every operation to
 * one side. The bounds are narrowed until both round alike. That would never happen if the true
 * value were a half of the last place, so each function first rules that out. */
#include "pipeline/base/number/big.h"

#include <mpfr.h>

enum {
    GUARD_BITS = 32,
    /* e to this power is past the limit for a rounded power, and its inverse rounds to 0. */
    LARGEST_EXPONENT = (LIMIT_ROUNDED_PLACES + 1) * 7 / 3,
    RIGHT_ANGLE = 90,
};

static struct number negated_if(struct arena *arena, bool is_negative, struct number a) {
    return is_negative ? number_negate(arena, a) : a;
}

/* With u the last place, the result is floor((floor(2 root / u) + 1) / 2) of those, and the inner
 * floor is the integer root of an integer. */
struct number number_root(struct arena *arena, struct number a, unsigned degree, unsigned places) {
    mpq_t value;
    mpz_t scaled;
    mpq_init(value);
    mpz_init(scaled);
    number_to_gmp(value, number_magnitude(arena, a));
    mpz_ui_pow_ui(scaled, 10, places);
    mpz_mul_2exp(scaled, scaled, 1);
    mpz_pow_ui(scaled, scaled, degree);
    mpz_mul(scaled, scaled, mpq_numref(value));
    mpz_fdiv_q(scaled, scaled, mpq_denref(value));
    mpz_root(scaled, scaled, degree);
    mpz_cdiv_q_2exp(mpq_numref(value), scaled, 1);
    mpz_ui_pow_ui(mpq_denref(value), 10, places);
    mpq_canonicalize(value);
    struct number root = number_from_gmp(arena, value);
    mpq_clear(value);
    mpz_clear(scaled);
    return negated_if(arena, number_sign(a) < 0, root);
}

/* ---- Bounds ---- */

typedef int rising_function(mpfr_ptr result, mpfr_srcptr argument, mpfr_rnd_t side);

/* How a bound is worked out: the side of the true value that it is on, and how closely. */
struct precision {
    mpfr_prec_t bits;
    mpfr_rnd_t side;
};

static struct precision opposite(struct precision precision) {
    return (struct precision){precision.bits, precision.side == MPFR_RNDD ? MPFR_RNDU : MPFR_RNDD};
}

static struct number bound_of(struct arena *arena, rising_function *function, struct number a,
                              struct precision precision) {
    mpq_t value;
    mpfr_t bound;
    mpq_init(value);
    mpfr_init2(bound, precision.bits);
    number_to_gmp(value, a);
    mpfr_set_q(bound, value, precision.side);
    function(bound, bound, precision.side);
    mpfr_get_q(value, bound);
    a = number_from_gmp(arena, value);
    mpq_clear(value);
    mpfr_clear(bound);
    return a;
}

/* A value that is to be rounded. Each `bound` says what it takes the other fields for. */
struct true_value {
    struct number (*bound)(struct arena *arena, const struct true_value *sought,
                           struct precision precision);
    /* NULL if it is never a half of the last place. */
    bool (*is_exactly)(const struct true_value *sought, struct number guess);
    rising_function *function;
    struct number a;
    const struct number *b;
};

static struct number narrow(struct arena *arena, struct true_value sought, unsigned places) {
    struct number rounded;
    for (struct precision down = {4 * (mpfr_prec_t)places + GUARD_BITS, MPFR_RNDD};;
         down.bits *= 2) {
        rounded = number_round_to(arena, sought.bound(arena, &sought, down), places);
        struct number other =
            number_round_to(arena, sought.bound(arena, &sought, opposite(down)), places);
        if (number_compare(rounded, other) == 0)
            break;
        struct number half = number_divide(arena, number_add(arena, rounded, other), number_of(2));
        if (sought.is_exactly && sought.is_exactly(&sought, half)) {
            rounded = number_round_to(arena, half, places);
            break;
        }
    }
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); /* or it would outlive the thread */
    return rounded;
}

/* ---- Logarithms ---- */

/* Of a positive value. False unless the root is a fraction. */
static bool take_exact_root(mpq_t value, mpz_srcptr degree) {
    size_t bits = MAX(mpz_sizeinbase(mpq_numref(value), 2), mpz_sizeinbase(mpq_denref(value), 2));
    return bits == 1 || (mpz_cmp_ui(degree, bits) <= 0 &&
                         mpz_root(mpq_numref(value), mpq_numref(value), mpz_get_ui(degree)) &&
                         mpz_root(mpq_denref(value), mpq_denref(value), mpz_get_ui(degree)));
}

/* If base to the power p/q is `a`, then `a` is a p-th power and `base` a q-th, of one fraction. */
static bool is_exact_logarithm(const struct true_value *sought, struct number guess) {
    mpq_t power;
    mpq_t of;
    mpq_t exponent;
    mpq_inits(power, of, exponent, NULL);
    number_to_gmp(power, sought->a);
    number_to_gmp(of, *sought->b);
    number_to_gmp(exponent, guess);
    bool is_exact = take_exact_root(power, mpq_numref(exponent)) &&
                    take_exact_root(of, mpq_denref(exponent)) && mpq_equal(power, of);
    mpq_clears(power, of, exponent, NULL);
    return is_exact;
}

/* `a` is at least 1. Taking 1 from it first keeps the digits of one that is close to that. */
static struct number bound_of_ln(struct arena *arena, struct number a, struct precision precision) {
    return bound_of(arena, mpfr_log1p, number_subtract(arena, a, number_of(1)), precision);
}

/* The logarithm of `a` to the base `b`, or e. */
static struct number bound_of_logarithm(struct arena *arena, const struct true_value *sought,
                                        struct precision precision) {
    struct number bound = bound_of_ln(arena, sought->a, precision);
    return sought->b
               ? number_divide(arena, bound, bound_of_ln(arena, *sought->b, opposite(precision)))
               : bound;
}

static struct number above_one(struct arena *arena, struct number a, bool *is_negative) {
    bool is_below = number_compare(a, number_of(1)) < 0;
    *is_negative ^= is_below;
    return is_below ? number_divide(arena, number_of(1), a) : a;
}

struct number number_logarithm(struct arena *arena, struct number a, const struct number *base,
                               unsigned places) {
    bool is_negative = false;
    struct number large_base = base ? above_one(arena, *base, &is_negative) : a;
    struct true_value sought = {bound_of_logarithm, base ? is_exact_logarithm : NULL,
                                .a = above_one(arena, a, &is_negative),
                                .b = base ? &large_base : NULL};
    return negated_if(arena, is_negative, narrow(arena, sought, places));
}

/* ---- Powers ---- */

/* `b`, which is at least 1, or else e, to the power `a`. */
static struct number bound_of_power(struct arena *arena, const struct true_value *sought,
                                    struct precision precision) {
    struct number exponent = sought->a;
    int sign = number_sign(exponent);
    if (sought->b)
        exponent = number_multiply(
            arena, exponent,
            bound_of_ln(arena, *sought->b, sign < 0 ? opposite(precision) : precision));
    if (number_compare(number_magnitude(arena, exponent), number_of(LARGEST_EXPONENT)) > 0)
        exponent = number_of((int64_t)sign * LARGEST_EXPONENT);
    return bound_of(arena, mpfr_exp, exponent, precision);
}

static enum power check_rounded_power(struct arena *arena, struct number power) {
    return number_is_big(power) &&
                   number_compare(number_magnitude(arena, power),
                                  number_power(arena, number_of(10), LIMIT_ROUNDED_PLACES)) >= 0
               ? POWER_TOO_LARGE
               : POWER_OK;
}

enum power number_exponential(struct arena *arena, struct number a, unsigned places,
                              struct number *result) {
    *result = narrow(arena, (struct true_value){bound_of_power, .a = a}, places);
    return check_rounded_power(arena, *result);
}

/* Of a positive base. False if the power is irrational. The result may be too large. */
static bool find_exact_power(struct arena *arena, struct number base, mpq_srcptr exponent,
                             struct number *result) {
    mpq_t root;
    mpq_init(root);
    number_to_gmp(root, base);
    bool is_exact = take_exact_root(root, mpq_denref(exponent));
    /* Any power past this one is as surely too large, unless the root is 1. */
    int64_t times = mpz_cmpabs_ui(mpq_numref(exponent), INT32_MAX) <= 0
                        ? mpz_get_si(mpq_numref(exponent))
                        : INT32_MAX;
    if (is_exact)
        *result = number_power(arena, number_from_gmp(arena, root), times);
    mpq_clear(root);
    return is_exact;
}

/* A fraction that is too long to be written is rounded as an irrational one is. It is no half of
 * the last place, unless it is far past LARGEST_EXPONENT, where both bounds are the same. */
static enum power power_of_positive(struct arena *arena, struct number base, mpq_srcptr exponent,
                                    const unsigned *places, struct number *result) {
    bool is_exact = find_exact_power(arena, base, exponent, result);
    if (is_exact && !places)
        return POWER_OK;
    if (is_exact && !number_is_too_large(*result)) {
        *result = number_round_to(arena, *result, *places);
    } else {
        bool is_inverted = false;
        base = above_one(arena, base, &is_inverted);
        struct number a = negated_if(arena, is_inverted, number_from_gmp(arena, exponent));
        *result = narrow(arena, (struct true_value){bound_of_power, .a = a, .b = &base},
                         places ? *places : USUAL_PLACES);
    }
    return check_rounded_power(arena, *result);
}

enum power number_real_power(struct arena *arena, struct number base, struct number exponent,
                             const unsigned *places, struct number *result) {
    *result = number_of(!number_sign(exponent));
    if (!number_sign(base))
        return number_sign(exponent) < 0 ? POWER_DIVIDES_BY_ZERO : POWER_OK;
    mpq_t ratio;
    mpq_init(ratio);
    number_to_gmp(ratio, exponent);
    bool is_negative = number_sign(base) < 0;
    enum power outcome =
        is_negative && mpz_even_p(mpq_denref(ratio))
            ? POWER_NOT_REAL
            : power_of_positive(arena, number_magnitude(arena, base), ratio, places, result);
    *result = negated_if(arena, is_negative && mpz_odd_p(mpq_numref(ratio)), *result);
    mpq_clear(ratio);
    return outcome;
}

/* ---- Trigonometry ----
 *
 * Angles are brought into the first quadrant exactly, where each function rises. By Niven's theorem
 * the only fractions that they give for a fraction of degrees are 0, 1/2 and 1, and their inverses
 * give only whole degrees or irrational ones. So the one half to rule out is the sine of 30. */

/* Of a positive value. */
static int times_pi(mpfr_ptr result, mpfr_srcptr a, mpfr_rnd_t side) {
    mpfr_t pi;
    mpfr_init2(pi, mpfr_get_prec(result));
    mpfr_const_pi(pi, side);
    int inexact = mpfr_mul(result, a, pi, side);
    mpfr_clear(pi);
    return inexact;
}

/* `function` of `a` degrees. An upper bound of the angle may pass 90 by a few last bits. The sine
 * there still rounds up to 1, and the tangent is negative, so that the narrowing goes on. */
static struct number bound_of_ratio(struct arena *arena, const struct true_value *sought,
                                    struct precision precision) {
    struct number half_turns = number_divide(arena, sought->a, number_of(2L * RIGHT_ANGLE));
    return bound_of(arena, sought->function, bound_of(arena, times_pi, half_turns, precision),
                    precision);
}

/* `b` degrees, plus the angle that `function` gives for `a`. If `a` is negative, the bound is on
 * the other side, which does no harm, since both sides are taken. */
static struct number bound_of_angle(struct arena *arena, const struct true_value *sought,
                                    struct precision precision) {
    struct number radians =
        bound_of(arena, sought->function, number_magnitude(arena, sought->a), precision);
    struct number degree =
        bound_of(arena, times_pi, number_ratio(1, 2L * RIGHT_ANGLE), opposite(precision));
    return number_add(
        arena, *sought->b,
        negated_if(arena, number_sign(sought->a) < 0, number_divide(arena, radians, degree)));
}

/* The angle from 0 to 90 that `degrees` makes with the horizontal, and its quadrant from 0 to 3. */
static struct number acute_angle(struct arena *arena, struct number degrees, int64_t *quadrant) {
    struct number rest;
    struct number right_angles =
        number_floor(arena, number_divide(arena, degrees, number_of(RIGHT_ANGLE)), &rest);
    number_to_integer(number_modulo(arena, right_angles, number_of(4)), quadrant);
    return number_multiply(arena, *quadrant % 2 ? number_subtract(arena, number_of(1), rest) : rest,
                           number_of(RIGHT_ANGLE));
}

struct number number_sine(struct arena *arena, struct number degrees, unsigned places) {
    int64_t quadrant;
    struct true_value sought = {bound_of_ratio, .function = mpfr_sin,
                                .a = acute_angle(arena, degrees, &quadrant)};
    struct number sine = number_compare(sought.a, number_of(30)) == 0
                             ? number_round_to(arena, number_ratio(1, 2), places)
                             : narrow(arena, sought, places);
    return negated_if(arena, quadrant >= 2, sine);
}

struct number number_cosine(struct arena *arena, struct number degrees, unsigned places) {
    return number_sine(arena, number_add(arena, degrees, number_of(RIGHT_ANGLE)), places);
}

bool number_tangent(struct arena *arena, struct number degrees, unsigned places,
                    struct number *result) {
    int64_t quadrant;
    struct true_value sought = {bound_of_ratio, .function = mpfr_tan,
                                .a = acute_angle(arena, degrees, &quadrant)};
    TRY(number_compare(sought.a, number_of(RIGHT_ANGLE)) != 0);
    *result = negated_if(arena, quadrant % 2, narrow(arena, sought, places));
    return true;
}

static struct number angle_from(struct arena *arena, int64_t start, rising_function *inverse,
                                struct number a, unsigned places) {
    struct number degrees = number_of(start);
    return narrow(arena,
                  (struct true_value){bound_of_angle, .function = inverse, .a = a, .b = &degrees},
                  places);
}

struct number number_arcsine(struct arena *arena, struct number a, unsigned places) {
    return angle_from(arena, 0, mpfr_asin, a, places);
}

struct number number_arccosine(struct arena *arena, struct number a, unsigned places) {
    return angle_from(arena, RIGHT_ANGLE, mpfr_asin, number_negate(arena, a), places);
}

struct number number_arctangent(struct arena *arena, struct number y, struct number x,
                                unsigned places) {
    int64_t upright = number_sign(y) < 0 ? -RIGHT_ANGLE : RIGHT_ANGLE;
    return number_sign(x) ? angle_from(arena, number_sign(x) < 0 ? 2 * upright : 0, mpfr_atan,
                                       number_divide(arena, y, x), places)
                          : number_of(upright);
}
