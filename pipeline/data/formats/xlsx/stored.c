#include "pipeline/data/formats/xlsx/stored.h"

#include <math.h>
#include <stdlib.h>

#include "pipeline/base/memory.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/value/calendar.h"
#include "pipeline/data/value/number_format.h"

enum {
    BINARY_DIGITS = 17,       /* which tell any two doubles apart */
    MOST_TYPED_DECIMALS = 6,  /* of a number that has more than 15 digits */
    SECOND_PLACES = 3,        /* a count of days holds little more */
    LONGEST_DURATION = 10000, /* in days; more is a date of which only the time is shown */
};

/* ---- Numbers ---- */

static bool read_digits(struct arena *arena, double held, int digits, struct number *number) {
    const char *text = arena_format(arena, "%.*e", digits - 1, held);
    return number_parse(arena, text_of(text), COMMA_UNSTATED, number) == NUMBER_OK &&
           strtod(text, NULL) == held;
}

/* A spreadsheet holds a binary fraction, and writes 2.3 as 2.2999999999999998. The number is the
 * shortest that gives that fraction. What binary arithmetic has left beyond a short number, as in
 * 0.30000000000000004, is dropped. A whole number is spared, since it may be an id. */
static bool read_stored(struct arena *arena, struct text stored, struct number *number) {
    const char *text = arena_string(arena, stored);
    TRY(strspn(text, "0123456789+-.eE") == stored.size &&
        number_parse(arena, stored, COMMA_UNSTATED, number) == NUMBER_OK);
    if (stored.size <= SHEET_DIGITS || !strpbrk(text, ".eE"))
        return true;
    double held = strtod(text, NULL);
    TRY(isfinite(held));
    int digits = SHEET_DIGITS;
    while (!read_digits(arena, held, digits, number) && digits < BINARY_DIGITS)
        digits++;
    if (digits > SHEET_DIGITS &&
        strstr(arena_format(arena, "%.*e", SHEET_DIGITS - 1, held), "000e") &&
        number_compare(*number, number_round_to(arena, *number, MOST_TYPED_DECIMALS)))
        (void)read_digits(arena, held, SHEET_DIGITS, number);
    return true;
}

static struct text written(struct arena *arena, const struct notation *notation,
                           struct number number) {
    struct text text;
    struct error unwritten;
    return quantity_write(arena, notation, number, &text, &(bool){0}, &unwritten) ? text : NO_TEXT;
}

static struct classed_cell number_cell(const struct stored_reading *reading,
                                       const struct cell_style *style, struct number number) {
    struct arena *arena = reading->arena;
    const struct read_options *options = reading->options;
    struct notation notation =
        style->notation.kind == KIND_NUMBER ? style->notation : (struct notation){0};
    notation.comma = options->has_decimal_comma ? COMMA_IS_DECIMAL : COMMA_GROUPS_THOUSANDS;
    if (options->numbers == NUMBERS_SHOWN) {
        struct text shown = unicode_trim(written(arena, &notation, number));
        return (struct classed_cell){shown, class_of_string(shown) == CLASS_CODE ? CLASS_CODE
                                                                                 : CLASS_OTHER};
    }
    size_t width = options->numbers == NUMBERS_STORED ? 0 : code_width(arena, &notation, number);
    notation.pattern = NO_TEXT;
    struct text plain = options->has_decimal_comma ? written(arena, &notation, number)
                                                   : number_format(arena, number);
    if (plain.size >= width)
        return (struct classed_cell){plain, width ? CLASS_OTHER : CLASS_NUMBER};
    struct buffer padded = buffer_in(arena);
    buffer_repeat(&padded, '0', width - plain.size);
    buffer_add(&padded, plain);
    return (struct classed_cell){buffer_text(&padded), CLASS_CODE};
}

/* ---- Dates and times ---- */

/* Its text has NULL for data if there is no such day, and a spreadsheet would show ####. */
static struct classed_cell date_cell(const struct stored_reading *reading,
                                     const struct cell_style *style, struct number seconds) {
    struct arena *arena = reading->arena;
    struct number time;
    int64_t days;
    struct day day = {1900, 2, 29};
    struct number count =
        number_floor(arena, number_divide(arena, seconds, number_of(DAY_SECONDS)), &time);
    if (!number_to_integer(count, &days) || days < !reading->counts_from_1904)
        return (struct classed_cell){0};
    bool is_false = !reading->counts_from_1904 && days == FALSE_LEAP_DAY;
    days -= reading->counts_from_1904 ? EPOCH_1904 : EPOCH_1900 - (days < FALSE_LEAP_DAY);
    if (!is_false && !day_of_count(days, &day))
        return (struct classed_cell){0};
    struct buffer text = buffer_in(arena);
    buffer_format(&text, "%04d-%02d-%02d", day.year, day.month, day.day);
    bool has_time = style->notation.kind != KIND_DATE ||
                    (number_sign(time) && reading->options->numbers != NUMBERS_SHOWN);
    if (has_time) {
        buffer_add_byte(&text, ' ');
        buffer_add(&text, written(arena, &(struct notation){.kind = KIND_TIME},
                                  number_multiply(arena, time, number_of(DAY_SECONDS))));
    }
    return (struct classed_cell){buffer_text(&text), is_false   ? CLASS_OTHER
                                                     : has_time ? CLASS_TIMESTAMP
                                                                : CLASS_DATE};
}

/* A spreadsheet rounds the seconds, but leaves out the places that its format lacks. */
static struct text time_as_shown(struct arena *arena, const struct cell_style *style,
                                 struct number seconds) {
    struct number size =
        number_round_to(arena, number_magnitude(arena, seconds), style->notation.places);
    if (style->last_unit > 1)
        size =
            number_subtract(arena, size, number_modulo(arena, size, number_of(style->last_unit)));
    if (style->notation.kind == KIND_TIME)
        size = number_modulo(arena, size, number_of(DAY_SECONDS));
    bool is_negative = number_sign(seconds) < 0 && number_sign(size);
    struct text text = written(arena, &style->notation, size);
    return is_negative ? text_of(arena_format(arena, "-%.*s", TEXT_ARGS(text))) : text;
}

static struct classed_cell moment_cell(const struct stored_reading *reading,
                                       const struct cell_style *style, struct number days) {
    struct arena *arena = reading->arena;
    int kind = style->notation.kind;
    struct number seconds =
        number_round_to(arena, number_multiply(arena, days, number_of(DAY_SECONDS)), SECOND_PLACES);
    bool is_in_day =
        number_sign(seconds) >= 0 && number_compare(seconds, number_of(DAY_SECONDS)) < 0;
    if (kind < KIND_DATE && reading->options->numbers == NUMBERS_SHOWN)
        return (struct classed_cell){time_as_shown(arena, style, seconds), CLASS_OTHER};
    bool is_bare_time = is_in_day && number_sign(seconds) && !reading->counts_from_1904;
    if ((kind >= KIND_DATE && !is_bare_time) ||
        (kind == KIND_TIME && number_compare(days, number_of(LONGEST_DURATION)) > 0))
        return date_cell(reading, style, seconds);
    bool is_time = is_in_day && kind != KIND_DURATION;
    const struct notation usual = {.kind = is_time ? KIND_TIME : KIND_DURATION};
    return (struct classed_cell){written(arena, &usual, seconds),
                                 is_time ? CLASS_TIME : CLASS_DURATION};
}

bool read_stored_number(const struct stored_reading *reading, const struct cell_style *style,
                        struct text stored, struct classed_cell *cell) {
    struct number number;
    TRY(read_stored(reading->arena, stored, &number));
    bool is_number = style->notation.kind == KIND_NUMBER;
    if (!is_number)
        *cell = moment_cell(reading, style, number);
    if (is_number || !cell->text.data)
        *cell = number_cell(reading, style, number);
    return true;
}

struct classed_cell read_stored_moment(const struct cell_style *style, struct text stored) {
    if (style->notation.kind == KIND_DATE)
        text_remove_suffix(&stored, TEXT("T00:00:00"));
    return (struct classed_cell){stored, is_iso_date(stored)        ? CLASS_DATE
                                         : is_iso_timestamp(stored) ? CLASS_TIMESTAMP
                                                                    : CLASS_OTHER};
}
