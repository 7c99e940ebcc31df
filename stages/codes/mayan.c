/* mayan: figures of dots and bars, stacked in base 20. */
#include "stages/shared/digits.h"
#include "stages/shared/signs.h"

enum {
    BASE = 20,
    BAR = 5,
    UNICODE_ZERO = 0x1D2E0,
};

struct mayan {
    struct cell_options cells;
    int to;
};

static const struct option options[] = {
    CELL_OPTIONS("numerals, or whole numbers"),
    NUMERAL_OPTION(struct mayan),
    {0},
};

static bool read_figure(struct context *context, struct text figure, uint32_t *value) {
    *value = 0;
    for (struct text rest = figure; rest.size && *value < BASE;) {
        struct text mark = unicode_next_character(&rest);
        bool is_alone = mark.size == figure.size;
        if (text_contains(TEXT(".·•●*"), mark)) {
            *value += 1;
        } else if (text_contains(TEXT("|-_–—"), mark)) {
            *value += BAR;
        } else if (!is_alone || !text_contains(TEXT("0@"), mark)) {
            *value = (uint32_t)(utf8_next(&mark) - UNICODE_ZERO);
            if (!is_alone || *value >= BASE)
                return FAIL_HINT(context->error, "To write a number as one, set to: code.",
                                 "%s is not a figure of dots and bars", QUOTED(figure));
        }
    }
    return *value < BASE || FAIL_HINT(context->error, "Put a space between stacked figures.",
                                      "the figure %s is past 19", QUOTED(figure));
}

static bool is_unicode_figure(struct text figure) {
    int32_t first = utf8_next(&figure);
    return first >= UNICODE_ZERO && first < UNICODE_ZERO + BASE;
}

static bool to_number(struct context *context, struct text cell, struct text *result) {
    text_list figures = signs_split(context, cell, NO_TEXT, "/,");
    struct expansion digits = {0};
    for (size_t i = 0; i < figures.count; i++)
        for (struct text rest = figures.items[i]; rest.size;) {
            struct text figure = rest;
            if (is_unicode_figure(rest))
                figure = unicode_next_character(&rest);
            else
                rest = TEXT("");
            TRY(read_figure(context, figure, LIST_PUSH(context->scratch, digits.whole)));
        }
    struct number number;
    if (!digits_evaluate(context->scratch, &digits, BASE, &number))
        return explain_number(context, NUMBER_TOO_LARGE);
    *result = digits.whole.count ? number_format(context->scratch, number) : TEXT("");
    return true;
}

static bool to_numeral(struct context *context, struct text cell, struct text *result) {
    struct number number;
    struct expansion digits;
    TRY(read_number(context, context->field, cell, &number));
    if (number_sign(number) < 0 || !number_is_whole(number) ||
        !digits_expand(context->scratch, number, BASE, &digits))
        return FAIL(context->error, "not a whole number from 0 up");
    struct buffer numeral = buffer_in(context->scratch);
    for (size_t i = 0; i < digits.whole.count; i++) {
        uint32_t digit = digits.whole.items[i];
        buffer_repeat(&numeral, ' ', i > 0);
        buffer_repeat(&numeral, '0', !digit);
        buffer_repeat(&numeral, '.', digit % BAR);
        buffer_repeat(&numeral, '|', digit / BAR);
    }
    *result = buffer_text(&numeral);
    return true;
}

static bool mayan_cell(const void *state, struct context *context, struct text cell,
                       struct text *result) {
    const struct mayan *mayan = state;
    return has_unknown(context, cell) ||
           (mayan->to == TO_CODE ? to_numeral : to_number)(context, cell, result);
}

const struct stage stage_mayan = {
    .name = "mayan",
    .summary = "Read or write Mayan numerals.",
    .details =
        "A dot (`.`) is 1, a bar (`|` or `-`) is 5, and the shell (`0` or `@`) is 0. Figures "
        "with a space or a `/` between them are stacked, top first, and each counts 20 "
        "times the next; the calendar's third place of 360 is not used. Unicode's figures "
        "are read too.",
    OPTIONS_INTO(options, struct mayan),
    .example = {.step = "mayan: {column: numeral, into: n}",
                .input = "numeral\n...|\n.. ...||\n",
                .output = "numeral,n\n...|,8\n.. ...||,53\n"},
    .cell = mayan_cell,
};
