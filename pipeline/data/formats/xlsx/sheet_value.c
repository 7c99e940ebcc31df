#include "pipeline/data/formats/xlsx/sheet_value.h"

#include <stdlib.h>

#include "pipeline/base/memory.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/formats/xlsx/stored.h"
#include "pipeline/data/value/number_format.h"

enum {
    LONGEST_GENERAL = 10, /* beyond which General rounds, or turns to an exponent */
    MOST_FORMAT_PLACES = 30,
    MOST_DAYS = 2932897, /* from 1970 to the year 10000 */
    DAY_PLACES = 20,     /* more than a double has */
};

static double double_of(struct arena *arena, struct text decimals) {
    return strtod(arena_string(arena, decimals), NULL);
}

/* ---- Numbers, which are shown much as their cells spell them ---- */

struct digits_span {
    struct text before, digits, after;
};

static struct digits_span span_of(struct text cell) {
    size_t first = 0;
    size_t end = cell.size;
    while (first < end && !ascii_is_digit(cell.data[first]))
        first++;
    while (end > first && !ascii_is_digit(cell.data[end - 1]))
        end--;
    return (struct digits_span){text_slice(cell, 0, first), text_slice(cell, first, end),
                                text_after(cell, end)};
}

static size_t count_digits(struct text text) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += ascii_is_digit(text.data[i]);
    return count;
}

/* `shown` is the number without its sign, and times 100 for a percentage. */
static void add_slots(struct buffer *format, struct text typed, struct text shown, size_t width) {
    struct text decimals = shown;
    struct text whole;
    text_split(&decimals, TEXT("."), &whole);
    size_t places = decimals.size;
    size_t last = typed.size;
    while (last && ascii_is_digit(typed.data[last - 1]))
        last--;
    if (last && strchr(".,", typed.data[last - 1]) &&
        count_digits(text_slice(typed, 0, last)) == whole.size)
        places = MAX(places, typed.size - last);
    bool is_grouped = whole.size > 3 && typed.size - count_digits(typed) > (places > 0);
    buffer_add_string(format, is_grouped ? "#,##" : "");
    buffer_repeat(format, '0', MAX(width, (size_t)1));
    buffer_repeat(format, '.', places > 0);
    buffer_repeat(format, '0', MIN(places, (size_t)MOST_FORMAT_PLACES));
}

static struct text format_of_amount(struct arena *arena, const struct type *type, struct text cell,
                                    struct quantity amount) {
    struct digits_span span = span_of(cell);
    bool is_percentage = text_is(amount.unit, "%");
    struct number size = number_multiply(arena, number_magnitude(arena, amount.number),
                                         number_of(is_percentage ? 100 : 1));
    bool leads = amount.unit.size && !is_percentage && text_contains(span.before, amount.unit);
    struct buffer format = buffer_in(arena);
    if (leads)
        buffer_format(&format, "\"%.*s%s\"", TEXT_ARGS(amount.unit),
                      text_ends_with(span.before, TEXT(" ")) ? " " : "");
    add_slots(&format, span.digits, number_format(arena, size),
              code_width(arena, &type->notation, amount.number));
    if (amount.unit.size && !leads)
        buffer_format(&format, is_percentage ? "%.*s" : "\" %.*s\"", TEXT_ARGS(amount.unit));
    return buffer_text(&format);
}

static bool number_value_of(struct arena *arena, const struct type *type, struct text cell,
                            struct quantity amount, struct sheet_value *value) {
    struct text decimals;
    TRY(number_fits_sheet(arena, amount.number, &decimals));
    value->number = double_of(arena, decimals);
    value->width = MAX(cell.size, decimals.size) + amount.unit.size;
    if (!text_equal(cell, decimals) || decimals.size > LONGEST_GENERAL ||
        type->notation.pattern.size)
        value->format = format_of_amount(arena, type, cell, amount);
    return true;
}

/* ---- Dates and times ---- */

static const char *letters_for_code(struct text *pattern) {
    static const char *const codes[][2] = {
        {"%Y", "yyyy"}, {"%y", "yy"},  {"%m", "mm"},   {"%-m", "m"},  {"%d", "dd"},
        {"%-d", "d"},   {"%b", "mmm"}, {"%B", "mmmm"}, {"%a", "ddd"}, {"%A", "dddd"},
        {"/", "\\/"},   {"-", "\\-"},  {".", "\\."},   {",", "\\,"},  {" ", "\\ "}};
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        if (text_remove_prefix(pattern, text_of(codes[i][0])))
            return codes[i][1];
    return NULL;
}

/* As the column's pattern has it, if it has one. An order alone would leave 3/4 to be misread. */
static void add_date_format(struct buffer *format, struct text pattern) {
    for (const char *letters; pattern.size && (letters = letters_for_code(&pattern));)
        buffer_add_string(format, letters);
    format->size = pattern.size ? 0 : format->size;
    buffer_add_string(format, format->size ? "" : "yyyy-mm-dd");
}

/* A spreadsheet has no zones, so a timestamp is as the clocks of its column's zone show it. */
static bool moment_value_of(struct arena *arena, const struct type *type, struct text cell,
                            struct quantity moment, struct sheet_value *value) {
    struct number seconds =
        type->notation.zone ? type_local_time(arena, type, moment.number) : moment.number;
    bool is_dated = type_is_dated(type);
    TRY(number_compare(seconds, number_of(is_dated ? FIRST_SHEET_SECOND : 0)) >= 0 &&
        number_compare(seconds, number_of(MOST_DAYS * (int64_t)DAY_SECONDS)) < 0 &&
        number_is_whole(number_multiply(arena, seconds, number_of(1000))));
    struct number days = number_add(arena, number_divide(arena, seconds, number_of(DAY_SECONDS)),
                                    number_of(is_dated ? EPOCH_1900 : 0));
    value->number =
        double_of(arena, number_format(arena, number_round_to(arena, days, DAY_PLACES)));

    struct buffer format = buffer_in(arena);
    if (is_dated)
        add_date_format(&format, type->name == TYPE_DATE ? type->notation.pattern : NO_TEXT);
    if (type->name != TYPE_DATE || !number_is_whole(days))
        buffer_format(&format, "%s%s:mm:ss%s", is_dated ? " " : "",
                      type->name == TYPE_DURATION ? "[h]" : "hh",
                      number_is_whole(seconds) ? "" : ".000");
    if (type->name == TYPE_TIMESTAMP && !type->notation.zone && moment.unit.size &&
        !text_is(moment.unit, "local"))
        buffer_add_string(&format, "\" UTC\"");
    value->format = buffer_text(&format);
    value->width = MAX(cell.size, format.size);
    return true;
}

bool sheet_value_of(struct arena *arena, const struct type *type, struct text cell,
                    struct sheet_value *value) {
    struct quantity read;
    TRY(typed_cell_value(arena, type, cell, &read));
    *value = (struct sheet_value){number_sign(read.number), type->name == TYPE_BOOLEAN,
                                  .width = sizeof "FALSE"};
    if (type->name == TYPE_NUMBER || type->name == TYPE_ANGLE)
        return type_has_plain_numbers(type) && number_value_of(arena, type, cell, read, value);
    return value->is_truth || moment_value_of(arena, type, cell, read, value);
}
