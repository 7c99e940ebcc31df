#include "pipeline/language/expr/value.h"

#include "pipeline/base/number/big.h"

size_t value_size(struct value value) {
    size_t size = 0;
    for (size_t i = 0; value.kind == VALUE_LIST && i < value.list.count; i++)
        size += value_size(value.list.items[i]) + 1;
    if (value.kind != VALUE_NUMBER || !number_is_big(value.number))
        return value_is_text(value) ? value.text.size : size;
    mpq_t big;
    mpq_init(big);
    number_to_gmp(big, value.number);
    size_t digits = mpz_sizeinbase(mpq_numref(big), 10) + mpz_sizeinbase(mpq_denref(big), 10);
    mpq_clear(big);
    return digits;
}

/* ---- One kind as another ---- */

struct text value_text(struct arena *arena, struct value value, struct text mark) {
    if (value_is_text(value))
        return value.text;
    if (value.kind == VALUE_NUMBER)
        return number_format(arena, value.number);
    if (value.kind == VALUE_TRUTH)
        return value.is_true ? TEXT("true") : TEXT("false");
    if (value.kind == VALUE_UNKNOWN)
        return value.is_nothing ? TEXT("") : mark;
    struct buffer text = buffer_in(arena);
    for (size_t i = 0, shown = 0; i < value.list.count; i++) {
        if (!value_is_nothing(value.list.items[i]) && shown++)
            buffer_add_byte(&text, ' ');
        buffer_add(&text, value_text(arena, value.list.items[i], mark));
    }
    return buffer_text(&text);
}

struct text value_joined(struct context *context, struct value value) {
    struct value_list items =
        value.kind == VALUE_LIST ? value.list : (struct value_list){&value, 1};
    FOR_EACH (item, items)
        if (item->kind == VALUE_UNKNOWN && !item->is_nothing)
            (void)mode_chooses_data(context, item->field,
                                    item->text); /* the mark follows from the mode */
    return value_text(context->scratch, value, context->conventions.unknown);
}

struct value_list value_items(struct context *context, struct value value) {
    if (value.kind == VALUE_LIST)
        return value.list;
    struct value_list items = {0};
    if (value.kind == VALUE_NUMBER || value.kind == VALUE_TRUTH) {
        *LIST_PUSH(context->scratch, items) = value;
        return items;
    }
    struct text rest = value.kind == VALUE_UNKNOWN ? TEXT("") : value.text;
    while (rest.size) {
        struct text start = rest;
        struct text item = {rest.data, 0};
        while (rest.size) {
            int32_t code_point = utf8_next(&rest);
            if (code_point == ',' || unicode_is_space(code_point))
                break;
            item.size = start.size - rest.size;
        }
        if (item.size)
            *LIST_PUSH(context->scratch, items) = made_value(context, value.field->pieces, item);
    }
    return items;
}

bool value_amount(struct context *context, struct value value, struct ordinal *amount) {
    if (value.kind == VALUE_NUMBER) {
        *amount = ordinal_of_number(value.number);
        return true;
    }
    if (value.kind == VALUE_LIST)
        return FAIL_HINT(context->error, "To work on each item, write: x + 1 for x in LIST.",
                         "a list, where one number is needed");

    /* A truth counts as 1 or 0, also after it has been saved in a cell. */
    struct text text =
        value_is_text(value) ? value.text : value_text(context->scratch, value, TEXT(""));
    bool is_true = text_is_ignoring_ascii_case(text, "true");
    *amount = ordinal_of_number(number_of(is_true));
    return is_true || text_is_ignoring_ascii_case(text, "false") ||
           read_amount(context, value.field, text, amount);
}

bool value_number(struct context *context, struct value value, struct number *number) {
    struct ordinal amount;
    TRY(value_amount(context, value, &amount));
    *number = amount.number;
    return true;
}

bool value_integer(struct context *context, struct value value, int64_t *integer) {
    struct number number;
    return value_number(context, value, &number) && as_integer(context, number, integer);
}

enum truth truth_in(struct context *context, struct value value) {
    bool is_true = value.kind == VALUE_TRUTH && value.is_true;
    if (value.kind != VALUE_TRUTH &&
        !text_to_truth(value_text(context->scratch, value, TEXT("")), &is_true))
        return TRUTH_UNKNOWN;
    return is_true ? TRUTH_TRUE : TRUTH_FALSE;
}

bool value_truth(struct context *context, struct value value, enum truth *truth) {
    *truth = truth_in(context, value);
    if (value_is_blank(value) && mode_chooses_data(context, value.field, value.text))
        *truth = TRUTH_FALSE;
    return *truth != TRUTH_UNKNOWN || value_is_blank(value) ||
           FAIL_HINT(context->error,
                     "Compare it with something, as in n > 0, or write: not is_unknown(NAME).",
                     "neither true nor false");
}

struct value value_copy(struct arena *arena, struct value value) {
    if (value.kind == VALUE_LIST) {
        struct value *items = ARENA_NEW(arena, struct value, value.list.count);
        for (size_t i = 0; i < value.list.count; i++)
            items[i] = value_copy(arena, value.list.items[i]);
        value.list.items = items;
    } else if (value.kind == VALUE_NUMBER && number_is_big(value.number)) {
        value.number = number_copy(arena, value.number);
    } else if (value.kind == VALUE_UNKNOWN || value_is_text(value)) {
        value.text = arena_text(arena, value.text);
    }
    return value;
}
