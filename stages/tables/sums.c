/* The aggregates that add or multiply. Each is exact until its one rounding.
 *
 * A sum is its `number` plus its held text. The first takes the terms in machine integers, and is
 * carried into the second when it would overflow. So even a huge sum seldom needs GMP. */
#include "stages/tables/total.h"

enum {
    LONGEST_EXACT = 1000, /* in digits, of a sum that is to be rounded in the end */
    SPARE_PLACES = 100,   /* that it then keeps; its size may use up 30, and its terms' errors 20 */
    SURE_PLACES = 20,
    PART_BITS = 60, /* of a wide integer, as it becomes a number */
};

static bool is_rounded(const struct total *total) {
    return total->held && total->held->is_rounded;
}

/* A big number lived in the scratch arena, so it is read again from its text. */
static struct number held_number(struct context *context, const struct total *total) {
    struct number number = number_of(0);
    if (held_text(total).size)
        (void)number_parse(context->scratch, held_text(total), COMMA_UNSTATED, &number);
    return number;
}

static struct number sum_of(struct context *context, const struct total *total) {
    struct number small = number_is_big(total->number) ? number_of(0) : total->number;
    return total->held ? number_add(context->scratch, held_number(context, total), small) : small;
}

static bool hold_number(struct context *context, struct total *total, struct number number,
                        bool may_round) {
    total->number = (struct number){0};
    if (!number_is_too_large(number))
        return hold_text(context, total, number_format(context->scratch, number));
    explain_number(context, NUMBER_TOO_LARGE);
    if (!may_round && !number_is_whole(number))
        error_hint(context->error, "To round the total, give places.");
    return false;
}

static bool is_huge(struct arena *arena, struct number sum) {
    return number_compare(number_magnitude(arena, sum), number_power(arena, number_of(10), 30)) >=
           0;
}

static bool is_too_long(struct arena *arena, struct number sum, struct text spelt, int64_t places) {
    return places >= 0 && spelt.size > LONGEST_EXACT && !is_huge(arena, sum);
}

/* Thousands of different fractions have a common denominator past any limit. `places` is negative
 * unless the result is to be rounded to that many. */
APART static bool add_unlike(struct context *context, struct total *total, int64_t places,
                             struct number number) {
    struct arena *arena = context->scratch;
    number = number_is_big(total->number) ? number : number_add(arena, total->number, number);
    if (!number_is_big(number)) {
        total->number = number;
        return true;
    }
    number = number_add(arena, held_number(context, total), number);
    if (is_too_long(arena, number, held_text(total), places) ||
        (is_rounded(total) && !is_huge(arena, number))) {
        number = number_round_to(arena, number, places + SPARE_PLACES);
        total->held->is_rounded = true;
    }
    return hold_number(context, total, number, places >= 0);
}

/* Most sums are of small numbers with as many decimals as each other. */
static inline bool add_alike(struct total *total, struct number number) {
    int64_t sum;
    TRY(number.denominator == total->number.denominator &&
        !__builtin_add_overflow(total->number.numerator, number.numerator, &sum) &&
        sum != INT64_MIN);
    total->number.numerator = sum;
    return true;
}

static bool add_number(struct context *context, struct total *total, int64_t places,
                       struct number number) {
    return (!number_is_big(number) && add_alike(total, number)) ||
           add_unlike(context, total, places, number);
}

/* Raises a doubt if `near`, which is all but exact, is too near a half to be rounded to `places`.
 */
static void check_rounding(struct context *context, struct number near, int64_t places) {
    struct arena *arena = context->scratch;
    struct number margin = number_power(arena, number_of(10), -places - SURE_PLACES);
    if (number_compare(number_round_to(arena, number_add(arena, near, margin), places),
                       number_round_to(arena, number_subtract(arena, near, margin), places)))
        report(context, ABOUT_ROUNDING,
               "a total of about %.*s is too near to a half to be rounded with certainty",
               TEXT_ARGS(number_format(arena, number_round_to(arena, near, places + 1))));
}

static struct text rounded_text(struct context *context, struct number number, int64_t places,
                                bool is_inexact) {
    if (is_inexact)
        check_rounding(context, number, places);
    return number_format(context->scratch,
                         places < 0 ? number : number_round_to(context->scratch, number, places));
}

/* ---- The sum, the mean and the share ---- */

static bool add_sum(struct context *context, struct total *total, const struct total_rule *rule,
                    const struct contribution *term) {
    return add_number(context, total, rule->aggregate == &aggregate_share ? -1 : rule->places,
                      term->value.number);
}

static bool remove_from_sum(struct context *context, struct total *total,
                            const struct total_rule *rule, const struct contribution *term) {
    struct number negated = number_negate(context->scratch, term->value.number);
    return add_sum(context, total, rule,
                   &(struct contribution){.value = ordinal_of_number(negated)});
}

static size_t sum_usual(const struct column_of_terms *terms, size_t from) {
    return add_each(terms, from, add_alike);
}

static bool merge_sum(struct context *context, struct total *total, const struct total_rule *rule,
                      const struct total *other) {
    return add_sum(context, total, rule,
                   &(struct contribution){.value = ordinal_of_number(sum_of(context, other))});
}

/* It goes by the whole sum, since where the carries fell hangs on the threads. */
static struct text finish_sum(struct context *context, const struct total *total,
                              const struct total_rule *rule) {
    struct number sum = sum_of(context, total);
    struct text exact = total->terms ? number_format(context->scratch, sum) : TEXT("");
    bool must_round =
        is_rounded(total) || (rule->aggregate == &aggregate_sum &&
                              is_too_long(context->scratch, sum, exact, rule->places));
    return must_round ? rounded_text(context, sum, rule->places, is_rounded(total)) : exact;
}

static struct text finish_mean(struct context *context, const struct total *total,
                               const struct total_rule *rule) {
    return total->terms ? rounded_text(context,
                                       number_divide(context->scratch, sum_of(context, total),
                                                     number_of(total->terms)),
                                       rule->places, is_rounded(total))
                        : TEXT("");
}

static struct text finish_share(struct context *context, const struct total *total,
                                const struct total_rule *rule, const struct contribution *term) {
    struct number sum = sum_of(context, total);
    return term->text.size && number_sign(sum)
               ? rounded_text(context, number_divide(context->scratch, term->value.number, sum),
                              rule->places, false)
               : TEXT("");
}

const struct aggregate aggregate_sum = {
    READS_AMOUNT, .yields = YIELDS_SUM,     .add = add_sum, merge_sum, finish_sum,
    sum_usual,    .remove = remove_from_sum};
const struct aggregate aggregate_mean = {
    READS_AMOUNT, .yields = YIELDS_AVERAGE, .add = add_sum, merge_sum, finish_mean,
    sum_usual,    .remove = remove_from_sum};
const struct aggregate aggregate_share = {READS_AMOUNT, .add = add_sum,
                                          merge_sum,    .add_usual = sum_usual,
                                          finish_share, .remove = remove_from_sum};

/* ---- The product. It has no `merge`, since a later 0 must not hide that it passed the limit. ----
 */

static bool add_product(struct context *context, struct total *total, const struct total_rule *rule,
                        const struct contribution *term) {
    struct number product = term->value.number;
    if (total->terms)
        product = number_multiply(context->scratch, sum_of(context, total), product);
    total->number = product;
    return number_is_big(product) ? hold_number(context, total, product, rule->places >= 0)
                                  : hold_text(context, total, TEXT(""));
}

const struct aggregate aggregate_product = {READS_AMOUNT, .add = add_product, .finish = finish_sum};

/* ---- The variance ---- */

__extension__ typedef unsigned __int128 wide_count;

/* Squares overflow a word within a few terms, so most of them wait in a wider one. */
struct moments {
    wide_count waiting;
    int64_t denominator; /* of the terms whose squares wait */
    struct total sum, squares;
};

static int64_t places_of(const struct total_rule *rule) {
    return rule->aggregate == &aggregate_stddev && rule->places < 0 ? USUAL_PLACES : rule->places;
}

static struct number waiting_squares(struct arena *arena, const struct moments *moments) {
    struct number whole = number_of(0);
    for (int shift = 2 * PART_BITS; shift >= 0; shift -= PART_BITS)
        whole = number_add(
            arena, number_multiply(arena, whole, number_of(INT64_C(1) << PART_BITS)),
            number_of((int64_t)(moments->waiting >> shift & ((UINT64_C(1) << PART_BITS) - 1))));
    struct number unit = number_ratio(1, moments->denominator);
    return number_multiply(arena, number_multiply(arena, whole, unit), unit);
}

static struct moments *moments_of(struct context *context, struct total *total) {
    if (!total->moments) {
        total->moments = ARENA_NEW(context->arena, struct moments, 1);
        total->moments->denominator = 1;
    }
    return total->moments;
}

/* Adds `squares`, which are of terms with that denominator. */
static bool add_squares(struct context *context, struct moments *moments, int64_t places,
                        wide_count squares, int64_t denominator) {
    wide_count sum;
    if (denominator != moments->denominator ||
        __builtin_add_overflow(moments->waiting, squares, &sum)) {
        TRY(!moments->waiting || add_number(context, &moments->squares, places,
                                            waiting_squares(context->scratch, moments)));
        sum = squares;
    }
    moments->waiting = sum;
    moments->denominator = denominator;
    return true;
}

static bool add_moments(struct context *context, struct total *total, const struct total_rule *rule,
                        const struct contribution *term) {
    struct moments *moments = moments_of(context, total);
    struct number number = number_over(term->value.number, moments->denominator);
    TRY(add_number(context, &moments->sum, places_of(rule), number));
    if (number_is_big(number))
        return add_number(context, &moments->squares, places_of(rule),
                          number_multiply(context->scratch, number, number));
    wide_count size = (uint64_t)(number.numerator < 0 ? -number.numerator : number.numerator);
    return add_squares(context, moments, places_of(rule), size * size, number.denominator);
}

static bool remove_moments(struct context *context, struct total *total,
                           const struct total_rule *rule, const struct contribution *term) {
    struct number negated = number_negate(context->scratch, term->value.number);
    return add_number(context, &total->moments->sum, places_of(rule), negated) &&
           add_number(context, &total->moments->squares, places_of(rule),
                      number_multiply(context->scratch, negated, term->value.number));
}

static inline bool add_small_square(struct total *total, struct number number) {
    struct moments *moments = total->moments;
    wide_count size = (uint64_t)(number.numerator < 0 ? -number.numerator : number.numerator);
    wide_count squares;
    TRY(number.denominator == moments->denominator &&
        !__builtin_add_overflow(moments->waiting, size * size, &squares) &&
        add_alike(&moments->sum, number));
    moments->waiting = squares;
    return true;
}

static size_t moments_usual(const struct column_of_terms *terms, size_t from) {
    return add_each(terms, from, add_small_square);
}

static bool merge_moments(struct context *context, struct total *total,
                          const struct total_rule *rule, const struct total *other) {
    struct moments *moments = moments_of(context, total);
    return add_number(context, &moments->sum, places_of(rule),
                      sum_of(context, &other->moments->sum)) &&
           add_number(context, &moments->squares, places_of(rule),
                      sum_of(context, &other->moments->squares)) &&
           add_squares(context, moments, places_of(rule), other->moments->waiting,
                       other->moments->denominator);
}

static struct text finish_moments(struct context *context, const struct total *total,
                                  const struct total_rule *rule) {
    struct arena *arena = context->scratch;
    const struct moments *moments = total->moments;
    int64_t freedom = (int64_t)total->terms - !rule->is_population;
    if (!total->terms || !freedom)
        return TEXT("");
    struct number sum = sum_of(context, &moments->sum);
    struct number squares =
        number_add(arena, sum_of(context, &moments->squares), waiting_squares(arena, moments));
    struct number at_mean =
        number_divide(arena, number_multiply(arena, sum, sum), number_of(total->terms));
    struct number variance = number_magnitude(
        arena, number_divide(arena, number_subtract(arena, squares, at_mean), number_of(freedom)));
    bool is_inexact = is_rounded(&moments->sum) || is_rounded(&moments->squares);
    if (rule->aggregate == &aggregate_variance)
        return rounded_text(context, variance, rule->places, is_inexact);
    unsigned places = (unsigned)places_of(rule);
    if (is_inexact)
        check_rounding(context, number_root(arena, variance, 2, places + 3 * USUAL_PLACES), places);
    return number_format(arena, number_root(arena, variance, 2, places));
}

const struct aggregate aggregate_variance = {READS_AMOUNT,  .add = add_moments,
                                             merge_moments, finish_moments,
                                             moments_usual, .remove = remove_moments};
const struct aggregate aggregate_stddev = {
    READS_AMOUNT,   .yields = YIELDS_SUM, .add = add_moments,      merge_moments,
    finish_moments, moments_usual,        .remove = remove_moments};
