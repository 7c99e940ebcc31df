#include "stages/shared/signs.h"

static void add_gap(struct context *context, text_list *signs) {
    if (signs->count && signs->items[signs->count - 1].size)
        signs_add(context, signs, TEXT(""));
}

static text_list split_at(struct context *context, struct text cell, struct text separator) {
    text_list signs = {0};
    for (struct text sign; text_split(&cell, separator, &sign);) {
        sign = unicode_trim(sign);
        if (sign.size && !text_is(sign, "/"))
            signs_add(context, &signs, sign);
        else if (cell.size)
            add_gap(context, &signs);
    }
    return signs;
}

/* A hyphen separates only after a digit or an unknown, so that a minus sign stays with its number.
 */
static bool is_mark(const struct context *context, int32_t next, struct text sign,
                    const char *marks) {
    if (next <= 0 || next >= 0x80 || !strchr(marks, next))
        return false;
    return next != '-' ||
           (sign.size && (ascii_is_digit(sign.data[sign.size - 1]) || is_gap(context, sign)));
}

text_list signs_split(struct context *context, struct text cell, struct text separator,
                      const char *marks) {
    if (separator.size)
        return split_at(context, cell, separator);
    text_list signs = {0};
    struct text sign = {cell.data, 0};
    for (bool is_last = false; !is_last;) {
        is_last = !cell.size;
        size_t before = cell.size;
        int32_t next = is_last ? ' ' : utf8_next(&cell);
        if (!unicode_is_space(next) && !is_mark(context, next, sign, marks)) {
            sign.size += before - cell.size;
            continue;
        }
        if (sign.size && !text_is(sign, "/"))
            signs_add(context, &signs, sign);
        if (next == '/' || text_is(sign, "/"))
            add_gap(context, &signs);
        sign = (struct text){cell.data, 0};
    }
    return signs;
}

text_list signs_split_numbers(struct context *context, struct text cell, struct text separator) {
    const struct type *type = context->field->type;
    struct number number;
    if (separator.size ||
        (!type_is_numeric(type) &&
         number_parse(context->scratch, cell, type->notation.comma, &number) == NUMBER_INVALID))
        return signs_split(context, cell, separator,
                           type->notation.comma == COMMA_UNSTATED ? ",;-" : ";-");
    text_list signs = {0};
    signs_add(context, &signs, cell);
    return signs;
}

text_list signs_of_characters(struct context *context, struct text text) {
    text_list signs = {0};
    while (text.size)
        signs_add(context, &signs,
                  take_unknown(context, &text) ? context->conventions.unknown
                                               : unicode_next_character(&text));
    return signs;
}

static struct text join(struct context *context, text_list signs, struct text separator,
                        struct text gap) {
    if (signs.count == 1 && signs.items[0].size)
        return signs.items[0];
    struct buffer joined = buffer_in(context->scratch);
    for (size_t i = 0; i < signs.count; i++) {
        if (i)
            buffer_add(&joined, separator);
        buffer_add(&joined, signs.items[i].size ? signs.items[i] : gap);
    }
    return buffer_text(&joined);
}

struct text signs_join(struct context *context, text_list signs, struct text separator) {
    separator = separator.data ? separator : TEXT(" ");
    bool shows_gaps = separator.size && !text_contains(separator, TEXT("/"));
    return join(context, signs, separator, shows_gaps ? TEXT("/") : TEXT(""));
}

struct text signs_spell(struct context *context, text_list signs) {
    return join(context, signs, TEXT(""), TEXT(" "));
}

bool signs_convert(const void *state, struct context *context, text_list signs,
                   sign_converter *convert) {
    for (size_t i = 0; i < signs.count; i++) {
        struct text sign = signs.items[i];
        if (has_unknown(context, sign)) {
            signs.items[i] = context->conventions.unknown;
        } else if (sign.size && !convert(state, context, sign, &signs.items[i])) {
            return signs.count > 1 && FAIL_WITHIN(context->error, "%s is ", QUOTED(sign));
        }
    }
    return true;
}

bool signs_map(const void *state, struct context *context, text_list signs, sign_converter *convert,
               struct text *result) {
    TRY(signs_convert(state, context, signs, convert));
    *result = signs_join(context, signs, TEXT(" "));
    return true;
}
