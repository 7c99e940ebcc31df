/* + - * / // % and ^, all exact but for a power that is irrational. */
#include "pipeline/language/expr/evaluate.h"

bool check_size(struct evaluation *evaluation, const struct term *term, struct number number) {
    if (!number_is_big(number))
        return true;
    if (!number_is_too_large(number))
        return spend(evaluation, term, 0, value_size(number_value(number)));
    explain_number(evaluation->context, NUMBER_TOO_LARGE);
    return blame_term(evaluation, term);
}

bool operand_number(struct evaluation *evaluation, struct value value, struct number *number) {
    struct ordinal amount;
    TRY(value_amount(evaluation->context, value, &amount));
    *number = amount.number;
    if (amount.unit && evaluation->currency && amount.unit != evaluation->currency)
        report_cell(evaluation->context, ABOUT_UNITS, value.field, value.text);
    evaluation->currency = evaluation->currency ? evaluation->currency : amount.unit;
    return true;
}

static struct number operate(struct arena *arena, enum term_kind kind, struct number a,
                             struct number b) {
    switch (kind) {
    case TERM_ADD:
        return number_add(arena, a, b);
    case TERM_SUBTRACT:
        return number_subtract(arena, a, b);
    case TERM_MULTIPLY:
        return number_multiply(arena, a, b);
    case TERM_DIVIDE:
        return number_divide(arena, a, b);
    case TERM_DIVIDE_DOWN:
        return number_floor(arena, number_divide(arena, a, b), NULL);
    default:
        return number_modulo(arena, a, b);
    }
}

static bool refuse_zero(struct evaluation *evaluation, const struct term *term) {
    error_set(evaluation->context->error, "division by zero");
    return term->kind == TERM_COLUMN ? blame_term(evaluation, term)
                                     : blame_value(evaluation, term, number_value(number_of(0)));
}

bool check_power(struct evaluation *evaluation, const struct term *term, enum power power) {
    struct error *error = evaluation->context->error;
    if (power == POWER_OK)
        return true;
    if (power == POWER_DIVIDES_BY_ZERO)
        return refuse_zero(evaluation, term->parts.items[0]);
    if (power == POWER_TOO_LARGE)
        return FAIL(error, "past the limit of %d digits before the point of a rounded power",
                    LIMIT_ROUNDED_PLACES) ||
               blame_term(evaluation, term);
    return FAIL_HINT(
               error,
               "A negative number takes only an exponent with an odd denominator, such as 1/3.",
               "an even root of a negative number") ||
           blame_term(evaluation, term);
}

SELDOM static bool raise_to(struct evaluation *evaluation, const struct term *term,
                            struct number base, struct number exponent, struct number *result) {
    struct arena *arena = evaluation->context->scratch;
    int64_t whole;
    if (!number_sign(base) || !number_to_integer(exponent, &whole))
        return check_power(evaluation, term,
                           number_real_power(arena, base, exponent, NULL, result));
    *result = number_power(arena, base, whole);
    return true;
}

/* These pass bare numbers, which travel in registers, and clear `*is_known` at an unknown. */

static bool calculate(struct evaluation *evaluation, const struct term *term, struct number *result,
                      bool *is_known);

/* As 3? is, and a mark in quotes. */
static bool is_partly_unknown(const struct context *context, struct value value) {
    TRY(value_is_text(value));
    struct text rest = value.text;
    while (take_unknown(context, &rest) || text_take_digits(&rest).size) {
    }
    return is_gap(context, value.text) || (!rest.size && has_unknown(context, value.text));
}

APART static bool take_any_operand(struct evaluation *evaluation, const struct term *term,
                                   struct number *number, bool *is_known) {
    struct value value;
    TRY(evaluate(evaluation, term, &value));
    *number = number_of(0);
    *is_known &= !value_is_blank(value);
    if (value_is_blank(value) || operand_number(evaluation, value, number))
        return true;
    *is_known = false;
    return is_partly_unknown(evaluation->context, value) || blame_value(evaluation, term, value);
}

static inline __attribute__((always_inline)) bool take_operand(struct evaluation *evaluation,
                                                               const struct term *term,
                                                               struct number *number,
                                                               bool *is_known) {
    if (term->kind >= TERM_ADD)
        return calculate(evaluation, term, number, is_known);
    if (term->kind == TERM_CONSTANT && term->value.kind == VALUE_NUMBER) {
        *number = term->value.number;
        return true;
    }
    if (term->kind == TERM_COLUMN) {
        struct text cell = row_cell(evaluation->context->row, term->at);
        if (!is_unknown(evaluation->context, cell) &&
            type_read_usual(term->field->type, cell, number))
            return true;
    }
    return take_any_operand(evaluation, term, number, is_known);
}

static bool calculate(struct evaluation *evaluation, const struct term *term, struct number *result,
                      bool *is_known) {
    struct term *const *parts = term->parts.items;
    struct number a;
    struct number b;
    bool are_known = true;
    evaluation->steps++;
    TRY(take_operand(evaluation, parts[0], &a, &are_known) &&
        take_operand(evaluation, parts[1], &b, &are_known));
    *result = a;
    *is_known &= are_known;
    if (!are_known)
        return true;
    if (term->kind == TERM_POWER)
        TRY(raise_to(evaluation, term, a, b, result));
    else if (term->kind >= TERM_DIVIDE && number_sign(b) == 0)
        return refuse_zero(evaluation, parts[1]);
    else
        *result = operate(evaluation->context->scratch, term->kind, a, b);
    return !number_is_big(*result) || check_size(evaluation, term, *result);
}

bool evaluate_arithmetic(struct evaluation *evaluation, const struct term *term,
                         struct value *value) {
    bool is_known = true;
    value->kind = VALUE_NUMBER;
    TRY(calculate(evaluation, term, &value->number, &is_known));
    if (!is_known)
        *value = unknown_value();
    return true;
}
