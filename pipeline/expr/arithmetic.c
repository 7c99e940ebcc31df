/* + - * / // % and ^, all exact. */
#include "pipeline/expr/evaluate.h"

bool evaluate_number(struct evaluation *evaluation, const struct term *term, struct value *value) {
    TRY(evaluate(evaluation, term, value));
    if (value->kind == VALUE_NUMBER)
        return true;
    uint64_t count;
    struct number number;
    if (value->kind == VALUE_TEXT && text_to_count(value->text, &count))
        *value = number_value(number_of((int64_t)count));
    else if (value_is_blank(*value))
        *value = unknown_value();
    else if (value_number(evaluation->context, *value, &number))
        *value = number_value(number);
    else
        return blame_value(evaluation, term, *value);
    return true;
}

bool check_size(struct evaluation *evaluation, const struct term *term, struct number number) {
    if (!number_is_big(number))
        return true;
    if (!number_is_too_large(number))
        return spend(evaluation, term, 0, value_size(number_value(number)));
    explain_number(evaluation->context, NUMBER_TOO_LARGE);
    return blame_term(evaluation, term);
}

struct number exact_power(struct arena *arena, struct number base, int64_t exponent) {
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

static bool refuse_zero(struct evaluation *evaluation, const struct term *term, struct value zero) {
    error_set(evaluation->context->error, "division by zero");
    return term->kind == TERM_COLUMN ? blame_term(evaluation, term)
                                     : blame_value(evaluation, term, zero);
}

bool evaluate_arithmetic(struct evaluation *evaluation, const struct term *term,
                         struct value *value) {
    struct context *context = evaluation->context;
    struct term *const *parts = term->parts.items;
    struct value a;
    struct value b;
    TRY(evaluate_number(evaluation, parts[0], &a) && evaluate_number(evaluation, parts[1], &b));
    if (a.kind == VALUE_UNKNOWN || b.kind == VALUE_UNKNOWN) {
        *value = unknown_value();
        return true;
    }
    if (term->kind == TERM_POWER) {
        int64_t exponent;
        if (!value_integer(context, b, &exponent)) {
            error_hint(context->error, "A power takes a whole exponent. For a root, see isqrt.");
            return blame_value(evaluation, parts[1], b);
        }
        if (exponent < 0 && number_sign(a.number) == 0)
            return refuse_zero(evaluation, parts[0], a);
        *value = number_value(exact_power(context->scratch, a.number, exponent));
    } else if (term->kind >= TERM_DIVIDE && number_sign(b.number) == 0) {
        return refuse_zero(evaluation, parts[1], b);
    } else {
        *value = number_value(operate(context->scratch, term->kind, a.number, b.number));
    }
    return check_size(evaluation, term, value->number);
}
