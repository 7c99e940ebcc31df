#include "pipeline/base/digest.h"
#include "pipeline/base/number/big.h"
#include "pipeline/data/value/key.h"
#include "pipeline/language/expr/evaluate.h"
#include "pipeline/language/expr/function.h"

static struct number first_number(const struct call *call) {
    return call->arguments[0].number;
}

static bool give(const struct call *call, struct number number, struct value *result) {
    *result = number_value(number);
    return check_size(call->evaluation, call->term, number);
}

static bool expect_whole(const struct call *call, size_t index) {
    return number_is_whole(call->arguments[index].number) ||
           FAIL(call->context->error, "not a whole number") || refuse_argument(call, index);
}

/* ---- Of one number ---- */

static bool call_number(const struct call *call, struct value *result) {
    return give(call, first_number(call), result);
}

static bool call_is_number(const struct call *call, struct value *result) {
    struct number number;
    enum number_parsed parsed = number_parse(call->context->scratch, text_argument(call, 0),
                                             call->context->conventions.comma, &number);
    bool has_type = call->arguments[0].kind == VALUE_TEXT &&
                    value_type(call->arguments[0])->name == TYPE_NUMBER;
    *result = truth_value(has_type || parsed != NUMBER_INVALID);
    return true;
}

static bool call_abs(const struct call *call, struct value *result) {
    return give(call, number_magnitude(call->context->scratch, first_number(call)), result);
}

static bool call_sign(const struct call *call, struct value *result) {
    return give(call, number_of(number_sign(first_number(call))), result);
}

/* Rounding up is rounding down, with the sign turned before and after. */
static bool call_whole(const struct call *call, struct value *result) {
    struct arena *arena = call->context->scratch;
    struct number sign = number_of(call->term->function->variant);
    struct number whole =
        number_floor(arena, number_multiply(arena, first_number(call), sign), NULL);
    return give(call, number_multiply(arena, whole, sign), result);
}

static bool call_round(const struct call *call, struct value *result) {
    struct arena *arena = call->context->scratch;
    int64_t places = 0;
    TRY(call->count < 2 || integer_argument(call, 1, &places));
    if (places < -LIMIT_NUMBER_DIGITS || places > LIMIT_NUMBER_DIGITS)
        return explain_number(call->context, NUMBER_TOO_LARGE) || refuse_argument(call, 1);
    return give(call, number_round_to(arena, first_number(call), places), result);
}

static bool call_isqrt(const struct call *call, struct value *result) {
    struct arena *arena = call->context->scratch;
    if (number_sign(first_number(call)) < 0)
        return FAIL(call->context->error, "negative, so it has no square root") ||
               refuse_argument(call, 0);
    mpq_t root;
    mpq_init(root);
    number_to_gmp(root, number_floor(arena, first_number(call), NULL));
    mpz_sqrt(mpq_numref(root), mpq_numref(root));
    *result = number_value(number_from_gmp(arena, root));
    mpq_clear(root);
    return true;
}

/* An argument that may be left out, and must then be a whole number within the limit. */
static bool small_argument(const struct call *call, size_t index, int64_t least, unsigned *value) {
    int64_t given = *value;
    TRY(index >= call->count || integer_argument(call, index, &given));
    *value = (unsigned)given;
    return (given >= least && given <= LIMIT_ROUNDED_PLACES) ||
           FAIL(call->context->error, "not from %d to %d", (int)least, LIMIT_ROUNDED_PLACES) ||
           refuse_argument(call, index);
}

/* The variant is the degree, or 0 if that is an argument. */
static bool call_root(const struct call *call, struct value *result) {
    unsigned degree = (unsigned)call->term->function->variant;
    unsigned places = USUAL_PLACES;
    TRY(small_argument(call, degree ? 1 : 2, 0, &places) &&
        (degree || small_argument(call, 1, 1, &degree)));
    if (number_sign(first_number(call)) < 0 && degree % 2 == 0)
        return FAIL(call->context->error, "negative, so it has no such root") ||
               refuse_argument(call, 0);
    return give(call, number_root(call->context->scratch, first_number(call), degree, places),
                result);
}

/* The variant is whether it has a base. */
static bool call_logarithm(const struct call *call, struct value *result) {
    bool has_base = call->term->function->variant;
    struct number base = has_base && call->count > 1 ? call->arguments[1].number : number_of(10);
    unsigned places = USUAL_PLACES;
    TRY(small_argument(call, has_base ? 2 : 1, 0, &places));
    if (number_sign(first_number(call)) <= 0)
        return FAIL(call->context->error, "not positive, so it has no logarithm") ||
               refuse_argument(call, 0);
    if (number_sign(base) <= 0 || number_compare(base, number_of(1)) == 0)
        return FAIL(call->context->error, "no base for a logarithm") || refuse_argument(call, 1);
    return give(call,
                number_logarithm(call->context->scratch, first_number(call),
                                 has_base ? &base : NULL, places),
                result);
}

static bool call_exp(const struct call *call, struct value *result) {
    unsigned places = USUAL_PLACES;
    struct number power;
    return small_argument(call, 1, 0, &places) &&
           check_power(
               call->evaluation, call->term,
               number_exponential(call->context->scratch, first_number(call), places, &power)) &&
           give(call, power, result);
}

static bool call_power(const struct call *call, struct value *result) {
    unsigned places = USUAL_PLACES;
    struct number power;
    return small_argument(call, 2, 0, &places) &&
           check_power(call->evaluation, call->term,
                       number_real_power(call->context->scratch, first_number(call),
                                         call->arguments[1].number,
                                         call->count > 2 ? &places : NULL, &power)) &&
           give(call, power, result);
}

/* Jobs rely on these very numbers: XXH3 of "SEED:TEXT", in its last 18 digits. */
static bool call_random(const struct call *call, struct value *result) {
    struct text seed = call->count > 1 ? text_argument(call, 1) : TEXT("0");
    struct text text = value_key(call->context->scratch, 0, text_argument(call, 0));
    uint64_t hash = hash_quickly(text_of(
        arena_format(call->context->scratch, "%.*s:%.*s", TEXT_ARGS(seed), TEXT_ARGS(text))));
    return give(call, number_of((int64_t)(hash % UINT64_C(1000000000000000000))), result);
}

static bool call_direction(const struct call *call, struct value *result) {
    static const char *const points[3][3] = {
        {"NW", "N", "NE"}, {"W", NULL, "E"}, {"SW", "S", "SE"}};
    struct arena *arena = call->context->scratch;
    struct number down = call->arguments[0].number;
    struct number right = call->arguments[1].number;
    const char *point = points[number_sign(down) + 1][number_sign(right) + 1];
    if (!point ||
        (point[1] && number_compare(number_magnitude(arena, down), number_magnitude(arena, right))))
        return FAIL(call->context->error, "not a step along a row, a column or a diagonal") ||
               blame_term(call->evaluation, call->term);
    *result = text_value(call->term->field, text_of(point));
    return true;
}

/* ---- Of angles ---- */

enum ratio {
    SINE,
    COSINE,
    TANGENT,
};

static bool call_ratio(const struct call *call, struct value *result) {
    struct arena *arena = call->context->scratch;
    int ratio = call->term->function->variant;
    struct number number = first_number(call);
    unsigned places = USUAL_PLACES;
    TRY(small_argument(call, 1, 0, &places));
    if (ratio != TANGENT)
        number = (ratio == SINE ? number_sine : number_cosine)(arena, number, places);
    else if (!number_tangent(arena, number, places, &number))
        return FAIL(call->context->error, "an odd multiple of 90 degrees, so it has no tangent") ||
               refuse_argument(call, 0);
    return give(call, number, result);
}

static bool call_angle(const struct call *call, struct value *result) {
    struct arena *arena = call->context->scratch;
    int ratio = call->term->function->variant;
    struct number number = first_number(call);
    unsigned places = USUAL_PLACES;
    TRY(small_argument(call, 1, 0, &places));
    if (ratio == TANGENT)
        return give(call, number_arctangent(arena, number, number_of(1), places), result);
    if (number_compare(number_magnitude(arena, number), number_of(1)) > 0)
        return FAIL(call->context->error, "not from -1 to 1, so it is no %s",
                    ratio == SINE ? "sine" : "cosine") ||
               refuse_argument(call, 0);
    return give(call, (ratio == SINE ? number_arcsine : number_arccosine)(arena, number, places),
                result);
}

static bool call_atan2(const struct call *call, struct value *result) {
    struct number y = call->arguments[0].number;
    struct number x = call->arguments[1].number;
    unsigned places = USUAL_PLACES;
    TRY(small_argument(call, 2, 0, &places));
    if (!number_sign(y) && !number_sign(x))
        return FAIL(call->context->error, "both are 0, so there is no angle") ||
               blame_term(call->evaluation, call->term);
    return give(call, number_arctangent(call->context->scratch, y, x, places), result);
}

/* ---- Of many ---- */

static bool combine(const struct call *call, int64_t start,
                    struct number (*operation)(struct arena *, struct number, struct number),
                    struct value *result) {
    *result = number_value(number_of(start));
    for (size_t i = 0; i < call->count; i++)
        TRY(give(call, operation(call->context->scratch, result->number, call->arguments[i].number),
                 result));
    return true;
}

static bool combine_whole(const struct call *call, unsigned start,
                          void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr),
                          struct value *result) {
    for (size_t i = 0; i < call->count; i++)
        TRY(expect_whole(call, i));
    mpq_t total;
    mpq_t next;
    mpq_inits(total, next, NULL);
    mpq_set_ui(total, start, 1);
    *result = number_value(number_of(start));
    bool ok = true;
    for (size_t i = 0; ok && i < call->count; i++) {
        number_to_gmp(next, call->arguments[i].number);
        operation(mpq_numref(total), mpq_numref(total), mpq_numref(next));
        ok = give(call, number_from_gmp(call->context->scratch, total), result);
    }
    mpq_clears(total, next, NULL);
    return ok;
}

/* With no items the result stays unknown. */
static bool call_extreme(const struct call *call, struct value *result) {
    struct context *context = call->context;
    int direction = call->term->function->variant;
    struct ordinal *ordinals = ARENA_NEW(context->scratch, struct ordinal, call->count);
    size_t best = 0;
    for (size_t i = 0; i < call->count; i++) {
        TRY(value_ordinal(context, call->arguments[i], &ordinals[i]) || refuse_argument(call, i));
        if (form_measure(ordinals[i].form) != form_measure(ordinals[0].form))
            return FAIL(context->error, "not of the same kind as %s",
                        QUOTED(text_argument(call, 0))) ||
                   refuse_argument(call, i);
        best = ordinal_compare(context->scratch, ordinals[i], ordinals[best]) * direction > 0
                   ? i
                   : best;
        *result = call->arguments[best];
    }
    check_order_of(context, call->arguments, ordinals, call->count);
    return true;
}

static bool call_sum(const struct call *call, struct value *result) {
    return combine(call, 0, number_add, result);
}

/* With no items the result stays unknown. */
static bool call_mean(const struct call *call, struct value *result) {
    return !call->count ||
           (call_sum(call, result) && give(call,
                                           number_divide(call->context->scratch, result->number,
                                                         number_of((int64_t)call->count)),
                                           result));
}

static bool call_product(const struct call *call, struct value *result) {
    return combine(call, 1, number_multiply, result);
}

static bool call_gcd(const struct call *call, struct value *result) {
    return combine_whole(call, 0, mpz_gcd, result);
}

static bool call_lcm(const struct call *call, struct value *result) {
    return combine_whole(call, 1, mpz_lcm, result);
}

static bool call_xor(const struct call *call, struct value *result) {
    return combine_whole(call, 0, mpz_xor, result);
}

const struct function number_functions[] = {
    {"abs", "n", "The number without its sign.", "abs(3 - 10)", "7", .call = call_abs,
     .gives = GIVES_NUMBER, .takes_numbers = true},
    {"sign", "n", "-1, 0 or 1.", "sign(-0.2)", "-1", .call = call_sign, .gives = GIVES_NUMBER,
     .takes_numbers = true},
    {"floor", "n", "Rounds down.", "floor(-7 / 2)", "-4", .call = call_whole, .gives = GIVES_NUMBER,
     .variant = 1, .takes_numbers = true},
    {"ceil", "n", "Rounds up.", "ceil(7 / 2)", "4", .call = call_whole, .gives = GIVES_NUMBER,
     .variant = -1, .takes_numbers = true},
    {"round", "n, [places]", "Rounds to the nearest, and halves away from zero.", "round(2 / 3, 2)",
     "0.67", .call = call_round, .gives = GIVES_NUMBER, .takes_numbers = true},
    {"isqrt", "n", "The square root, rounded down.", "isqrt(50)", "7", .call = call_isqrt,
     .gives = GIVES_NUMBER, .takes_numbers = true},
    {"sqrt", "n, [places]", "The square root, rounded correctly: to 10 places, unless told.",
     "sqrt(2)", "1.4142135624", .call = call_root, .gives = GIVES_NUMBER, .variant = 2,
     .takes_numbers = true},
    {"root", "n, degree, [places]", "Any root, likewise.", "root(2, 12, 4)", "1.0595",
     .call = call_root, .gives = GIVES_NUMBER, .takes_numbers = true},
    {"log", "n, [base], [places]", "The logarithm, likewise. The usual base is 10.", "log(1024, 2)",
     "10", .call = call_logarithm, .gives = GIVES_NUMBER, .variant = 1, .takes_numbers = true},
    {"ln", "n, [places]", "The natural logarithm, likewise.", "ln(2, 6)", "0.693147",
     .call = call_logarithm, .gives = GIVES_NUMBER, .takes_numbers = true},
    {"exp", "n, [places]", "The number e to the power n, likewise.", "exp(1, 6)", "2.718282",
     .call = call_exp, .gives = GIVES_NUMBER, .takes_numbers = true},
    {"power", "n, exponent, [places]",
     "The same as n ^ exponent; or, with places, that rounded correctly.", "power(1.05, 1 / 12, 6)",
     "1.004074", .call = call_power, .gives = GIVES_NUMBER, .takes_numbers = true},
    {"sum", "numbers...", "Adds them up.", "sum(1..100)", "5050", .call = call_sum,
     .gives = GIVES_NUMBER, .takes_items = true, .takes_numbers = true},
    {"mean", "numbers...", "Their exact average.", "mean(1, 2, 6)", "3", .call = call_mean,
     .gives = GIVES_NUMBER, .takes_items = true, .takes_numbers = true},
    {"product", "numbers...", "Multiplies them.", "product(1..5)", "120", .call = call_product,
     .gives = GIVES_NUMBER, .takes_items = true, .takes_numbers = true},
    {"min", "numbers...", "The least number, time or date.", "min(10, 9, 11)", "9",
     .call = call_extreme, .gives = GIVES_EXTREME, .variant = -1, .takes_items = true,
     .takes_numbers = true},
    {"max", "numbers...", "The greatest number, time or date.", "max('3 14 5')", "14",
     .call = call_extreme, .gives = GIVES_EXTREME, .variant = 1, .takes_items = true,
     .takes_numbers = true},
    {"gcd", "numbers...", "The greatest common divisor.", "gcd(12, 18)", "6", .call = call_gcd,
     .gives = GIVES_NUMBER, .takes_items = true, .takes_numbers = true},
    {"lcm", "numbers...", "The least common multiple.", "lcm(4, 6)", "12", .call = call_lcm,
     .gives = GIVES_NUMBER, .takes_items = true, .takes_numbers = true},
    {"xor", "numbers...", "Exclusive or, bit by bit.", "xor(12, 10)", "6", .call = call_xor,
     .gives = GIVES_NUMBER, .takes_items = true, .takes_numbers = true},
    {"direction", "down, right", "The compass point of a step in a grid.", "direction(-3, 3)", "NE",
     .call = call_direction, .takes_numbers = true},
    {"number", "n", "The number in its usual spelling.", "number('007.50')", "7.5",
     .call = call_number, .gives = GIVES_NUMBER, .reads_text = true, .takes_numbers = true},
    {"random", "text, [seed]",
     "A number below 10^18 that looks random, but is always the same for a text and a seed. "
     "Sorting by random(_row, 7) shuffles.",
     "random('a', 7) = random('a', 8)", "false", .call = call_random, .gives = GIVES_NUMBER},
    {"is_number", "text", "Whether the text is a number.", "is_number('12a')", "false",
     .call = call_is_number, .gives = GIVES_TRUTH},
    {0},
};

const struct function angle_functions[] = {
    {"sin", "degrees, [places]",
     "The sine of an angle in degrees, rounded correctly: to 10 places, unless told.", "sin(30)",
     "0.5", .call = call_ratio, .variant = SINE, .gives = GIVES_NUMBER, .takes_numbers = true,
     .takes_angle = true},
    {"cos", "degrees, [places]", "The cosine, likewise.", "cos(45, 4)", "0.7071",
     .call = call_ratio, .variant = COSINE, .gives = GIVES_NUMBER, .takes_numbers = true,
     .takes_angle = true},
    {"tan", "degrees, [places]", "The tangent, likewise.", "tan(60)", "1.7320508076",
     .call = call_ratio, .variant = TANGENT, .gives = GIVES_NUMBER, .takes_numbers = true,
     .takes_angle = true},
    {"asin", "n, [places]", "The angle with that sine, from -90 to 90 degrees.", "asin(0.5)", "30",
     .call = call_angle, .variant = SINE, .gives = GIVES_ANGLE, .takes_numbers = true},
    {"acos", "n, [places]", "The angle with that cosine, from 0 to 180 degrees.", "acos(-1 / 3, 2)",
     "109.47", .call = call_angle, .variant = COSINE, .gives = GIVES_ANGLE, .takes_numbers = true},
    {"atan", "n, [places]", "The angle with that tangent, from -90 to 90 degrees.", "atan(1)", "45",
     .call = call_angle, .variant = TANGENT, .gives = GIVES_ANGLE, .takes_numbers = true},
    {"atan2", "y, x, [places]",
     "The angle from the x axis to a point, from -180 to 180 degrees. Spreadsheets put x first.",
     "atan2(1, -1)", "135", .call = call_atan2, .gives = GIVES_ANGLE, .takes_numbers = true},
    {0},
};
