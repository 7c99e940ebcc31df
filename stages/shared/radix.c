#include "stages/shared/radix.h"

static const char usual_digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

static bool spells_values(const struct radix *radix) {
    return !radix->symbols.count && (radix->separator.size || radix->base >= sizeof usual_digits);
}

bool radix_has_spaces(const struct radix *radix) {
    if (radix->separator.size)
        return text_contains(radix->separator, TEXT(" "));
    return radix->symbols.count ? text_set_has(radix->symbols.set, TEXT(" "))
                                : spells_values(radix);
}

bool radix_set_base(struct radix *radix, int64_t base, struct error *error) {
    if (base < 2 || base > LARGEST_BASE)
        return FAIL(error, "a base is from 2 to %d, not %" PRId64, LARGEST_BASE, base);
    if (radix->symbols.count && radix->symbols.count < (size_t)base)
        return FAIL(error, "base %" PRId64 " needs as many digits, and there are %zu", base,
                    radix->symbols.count);
    radix->base = (uint32_t)base;
    return true;
}

bool numbering_bind(struct numbering *numbering, struct binding *binding, int64_t largest) {
    struct radix *radix = &numbering->radix;
    TRY(symbols_bind(&radix->symbols, binding, "digits", numbering->digits));
    int64_t implied = radix->symbols.count ? (int64_t)radix->symbols.count : 10;
    TRY(radix_set_base(radix, numbering->base ? numbering->base : implied, binding->error));
    radix->width = (size_t)numbering->width;
    if (!numbering->width && !radix_is_decimal(radix))
        for (; largest; largest /= radix->base)
            radix->width++;
    return true;
}

/* ---- Reading ---- */

static bool take_value(struct text *rest, size_t *digit) {
    size_t size = 0;
    while (size < rest->size && ascii_is_digit(rest->data[size]))
        size++;
    uint64_t value;
    if (!text_to_count(text_slice(*rest, 0, size), &value))
        return false;
    *digit = value;
    *rest = text_after(*rest, size);
    return true;
}

static bool take_usual(struct text *rest, size_t *digit) {
    const char *found = memchr(usual_digits, ascii_upper(rest->data[0]), sizeof usual_digits - 1);
    if (!found)
        return false;
    *digit = (size_t)(found - usual_digits);
    *rest = text_after(*rest, 1);
    return true;
}

static bool take_digit(const struct radix *radix, struct context *context, struct text *rest,
                       size_t *digit) {
    struct text after = *rest;
    if (!after.size)
        return false;
    bool is_taken = radix->symbols.count   ? symbols_take(&radix->symbols, context, &after, digit)
                    : spells_values(radix) ? take_value(&after, digit)
                                           : take_usual(&after, digit);
    if (!is_taken || *digit >= radix->base)
        return false;
    *rest = after;
    return true;
}

static bool take_separator(const struct radix *radix, struct text *rest) {
    if (radix->separator.size && text_remove_prefix(rest, radix->separator))
        return true;
    return spells_values(radix) &&
           (text_remove_prefix(rest, TEXT(" ")) || text_remove_prefix(rest, TEXT(":")));
}

static digit_list take_digits(const struct radix *radix, struct context *context,
                              struct text *rest) {
    digit_list digits = {0};
    for (size_t digit;;)
        if (take_digit(radix, context, rest, &digit))
            *LIST_PUSH(context->scratch, digits) = (uint32_t)digit;
        else if (!take_separator(radix, rest))
            return digits;
}

static void take_prefix(const struct radix *radix, struct text *rest) {
    int letter = radix->base == 16 ? 'x' : radix->base == 8 ? 'o' : radix->base == 2 ? 'b' : 0;
    if (letter && !radix->symbols.count && rest->size > 2 && rest->data[0] == '0' &&
        ascii_lower(rest->data[1]) == letter)
        *rest = text_after(*rest, 2);
}

static bool not_a_number(const struct radix *radix, struct context *context, struct text rest) {
    error_set(context->error, "not a number in base %" PRIu32, radix->base);
    if (rest.size)
        error_detail(context->error, "It goes wrong at %s.", QUOTED(rest));
    if (!radix->symbols.count && radix->base == 60)
        error_hint(context->error,
                   "For a time or an angle use parse, with as: duration or as: angle.");
    else if (!radix->symbols.count)
        error_hint(context->error, "If it has symbols of its own, list them as digits.");
    return false;
}

static bool take_unsigned(const struct radix *radix, struct context *context, struct text *rest,
                          struct number *number) {
    take_prefix(radix, rest);
    struct expansion digits = {.whole = take_digits(radix, context, rest)};
    if (text_remove_prefix(rest, TEXT("."))) {
        digits.fixed = take_digits(radix, context, rest);
        if (text_remove_prefix(rest, TEXT("("))) {
            digits.repeating = take_digits(radix, context, rest);
            if (!digits.repeating.count || !text_remove_prefix(rest, TEXT(")")))
                return not_a_number(radix, context, *rest);
        }
    }
    if (!digits.whole.count && !digits.fixed.count && !digits.repeating.count)
        return not_a_number(radix, context, *rest);
    return digits_evaluate(context->scratch, &digits, radix->base, number) ||
           explain_number(context, NUMBER_TOO_LARGE);
}

static bool is_digit(const struct radix *radix, struct context *context, struct text start) {
    size_t digit;
    return take_digit(radix, context, &start, &digit);
}

/* decant writes 62.5 as "1 2.30", and a stopwatch as "1:02.5". */
static void check_sixtieths(struct context *context, struct text sign) {
    struct text decimals = sign;
    struct text whole;
    text_split(&decimals, TEXT("."), &whole);
    struct text digits = decimals.data ? text_take_digits(&decimals) : NO_TEXT;
    uint64_t value = 1;
    text_to_count(digits, &value);
    if (digits.size && value && !decimals.size &&
        (text_contains(whole, TEXT(":")) || text_contains(whole, TEXT(" 0"))))
        report_cell(context, ABOUT_SIXTIETHS, context->field, sign);
}

bool radix_read(const struct radix *radix, struct context *context, struct text sign,
                struct number *number) {
    if (radix_is_decimal(radix))
        return read_number(context, context->field, sign, number);
    if (radix->base == 60 && spells_values(radix) && !radix->separator.size)
        check_sixtieths(context, sign);
    bool has_plus = !is_digit(radix, context, sign) && text_remove_prefix(&sign, TEXT("+"));
    bool is_negative =
        !has_plus && !is_digit(radix, context, sign) &&
        (text_remove_prefix(&sign, TEXT("-")) || text_remove_prefix(&sign, TEXT("−")));
    TRY(take_unsigned(radix, context, &sign, number));
    if (text_remove_prefix(&sign, TEXT("/"))) {
        struct number divisor;
        TRY(take_unsigned(radix, context, &sign, &divisor));
        TRY(number_sign(divisor) || not_a_number(radix, context, sign));
        *number = number_divide(context->scratch, *number, divisor);
    }
    if (is_negative)
        *number = number_negate(context->scratch, *number);
    return !sign.size || not_a_number(radix, context, sign);
}

/* ---- Finding the numbers of a cell ---- */

/* Adds each digit or unknown of a sign. False if it holds anything else. */
static bool add_single_digits(const struct radix *radix, struct context *context, struct text sign,
                              text_list *digits) {
    for (size_t digit; sign.size;) {
        struct text before = sign;
        TRY(take_digit(radix, context, &sign, &digit) || take_unknown(context, &sign));
        signs_add(context, digits, text_slice(before, 0, before.size - sign.size));
    }
    return true;
}

static bool cut_to_width(const struct radix *radix, struct context *context, text_list *signs) {
    text_list digits = {0};
    for (size_t i = 0; i < signs->count; i++)
        if (!add_single_digits(radix, context, signs->items[i], &digits) ||
            (signs->count > 1 && digits.count != i + 1))
            return true;
    /* In a larger base, single digits are likelier to be numbers of their own. */
    if (digits.count < radix->width || (signs->count > 1 && radix->base > 3))
        return true;
    if (digits.count % radix->width)
        return FAIL_HINT(context->error, "Set width, or put spaces between the numbers.",
                         "%zu digits long, which is no multiple of %zu", digits.count,
                         radix->width);
    *signs = (text_list){0};
    for (size_t i = 0; i < digits.count; i += radix->width)
        signs_add(context, signs,
                  signs_spell(context, (text_list){digits.items + i, radix->width}));
    return true;
}

/* "true false" is 10, and so is "#." or "●○", where that cannot be a number with a point. */
static struct text lights_as_bits(struct context *context, struct text cell) {
    static const struct symbol_set usual = {0};
    if (memchr(cell.data, '0', cell.size) || memchr(cell.data, '1', cell.size))
        return cell;
    struct text folded = unicode_fold(context->scratch, cell, FOLD_CASE);
    bool is_truth_list =
        text_contains(folded, TEXT("true")) || text_contains(folded, TEXT("false"));
    struct buffer bits = buffer_in(context->scratch);
    for (size_t light; cell.size;) {
        if (symbols_take_light(&usual, context, &cell, &light))
            buffer_add_byte(&bits, light ? '1' : '0');
        else if (!is_truth_list || !text_remove_prefix(&cell, TEXT(" ")))
            buffer_add(&bits, unicode_next_character(&cell));
    }
    return buffer_text(&bits);
}

bool radix_split(const struct radix *radix, struct context *context, struct text cell,
                 struct text separator, text_list *signs) {
    *signs = (text_list){0};
    if (radix->base == 2 && !radix->symbols.count)
        cell = lights_as_bits(context, cell);
    if (radix_is_decimal(radix))
        *signs = signs_split_numbers(context, cell, separator);
    else if (radix_has_spaces(radix))
        signs_add(context, signs, cell);
    else
        *signs = signs_split(context, cell, separator, radix->symbols.count ? "" : ",;");
    return !radix->width || spells_values(radix) || cut_to_width(radix, context, signs);
}

/* ---- Writing ---- */

static void add_digits(const struct radix *radix, struct buffer *sign, digit_list digits,
                       size_t width) {
    size_t zeros = width > digits.count ? width - digits.count : 0;
    for (size_t i = 0; i < zeros + digits.count; i++) {
        uint32_t digit = i < zeros ? 0 : digits.items[i - zeros];
        if (i)
            buffer_add(sign, spells_values(radix) && !radix->separator.size ? TEXT(" ")
                                                                            : radix->separator);
        if (radix->symbols.count)
            buffer_add(sign, symbol_at(&radix->symbols, digit));
        else if (spells_values(radix))
            buffer_add_count(sign, digit);
        else
            buffer_add_byte(sign, usual_digits[digit]);
    }
}

static bool add_mark(const struct radix *radix, struct context *context, struct buffer *sign,
                     const char *mark) {
    if (is_digit(radix, context, text_of(mark)))
        return FAIL(context->error, "in need of \"%s\", which is one of the digits", mark);
    buffer_add_string(sign, mark);
    return true;
}

static bool add_unsigned(const struct radix *radix, struct context *context, struct buffer *sign,
                         struct number number) {
    struct expansion digits;
    if (!digits_expand(context->scratch, number, radix->base, &digits)) {
        struct number divisor;
        number_split_ratio(context->scratch, number, &number, &divisor);
        return add_unsigned(radix, context, sign, number) && add_mark(radix, context, sign, "/") &&
               add_unsigned(radix, context, sign, divisor);
    }
    add_digits(radix, sign, digits.whole, radix->width);
    if (digits.fixed.count || digits.repeating.count)
        TRY(add_mark(radix, context, sign, "."));
    add_digits(radix, sign, digits.fixed, 0);
    if (!digits.repeating.count)
        return true;
    TRY(add_mark(radix, context, sign, "("));
    add_digits(radix, sign, digits.repeating, 0);
    return add_mark(radix, context, sign, ")");
}

bool radix_write(const struct radix *radix, struct context *context, struct number number,
                 struct text *sign) {
    if (radix_is_decimal(radix) && !radix->width) {
        *sign = number_format(context->scratch, number);
        return true;
    }
    struct buffer text = buffer_in(context->scratch);
    if (number_sign(number) < 0) {
        TRY(add_mark(radix, context, &text, "-"));
        number = number_negate(context->scratch, number);
    }
    TRY(add_unsigned(radix, context, &text, number));
    *sign = buffer_text(&text);
    return true;
}
