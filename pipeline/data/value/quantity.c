#include "pipeline/data/value/quantity.h"

#include "pipeline/base/unicode.h"
#include "pipeline/data/value/conventions.h"
#include "pipeline/data/value/spelling.h"

enum {
    LONGEST_RECOGNISED = 100 /* in bytes; a longer cell is text, unless the job asks */
};

/* ---- Notations ---- */

static bool prepare_zone(struct notation *notation, struct error *error) {
    struct text rest = notation->zone_name;
    int offset;
    if (notation->kind != KIND_TIMESTAMP)
        return FAIL_HINT(error, "Give as: timestamp.", "only a timestamp has a zone");
    notation->zone = take_offset(&rest, &offset) && !rest.size ? zone_of_offset(offset)
                                                               : zone_named(notation->zone_name);
    if (text_is(notation->zone_name, "UTC")) /* whose abbreviation is then its name */
        notation->zone = NULL;
    else if (!notation->zone)
        return FAIL_HINT(
            error, "Give a name from tzdata, such as Europe/Oslo, or an offset such as +02:00.",
            "there is no time zone %s on this system", QUOTED(notation->zone_name));
    return true;
}

/* A spreadsheet's ss.00, ss.ff and ss.SSS say what `places` does, and its [h] is h. */
static void take_decimals_of_seconds(struct notation *notation, struct arena *arena) {
    struct buffer kept = buffer_in(arena);
    struct text rest = notation->pattern;
    for (bool has_codes = text_contains(rest, TEXT("%")); rest.size;) {
        size_t run = 0;
        bool is_at_point = !has_codes && kept.size &&
                           ascii_upper(kept.data[kept.size - 1]) == 'S' && rest.data[0] == '.';
        while (is_at_point && run + 1 < rest.size && strchr("0fFS", rest.data[run + 1]))
            run++;
        if (run && !notation->has_places)
            notation->places = (int64_t)run;
        notation->has_places |= run > 0;
        buffer_repeat(&kept, rest.data[0],
                      !run && !(notation->kind == KIND_DURATION && strchr("[]", rest.data[0])));
        rest = text_after(rest, run + 1);
    }
    notation->pattern = buffer_text(&kept);
}

bool notation_prepare(struct notation *notation, struct arena *arena, enum comma comma,
                      struct error *error) {
    static const char *const orders[] = {
        [DATES_YMD] = "ymd", [DATES_DMY] = "dmy", [DATES_MDY] = "mdy"};
    notation->comma = comma;
    TRY(!notation->zone_name.data || prepare_zone(notation, error));
    if (notation->negative && notation->kind != KIND_NUMBER)
        return FAIL(error, "only a number is a debit or a credit");
    if (notation->places < 0 && notation->kind != KIND_NUMBER)
        return FAIL(error, "only a number can be rounded to fewer than 0 places");
    for (enum date_order order = DATES_YMD; notation->kind >= KIND_DATE && order <= DATES_MDY;
         order++)
        if (text_is_ignoring_ascii_case(notation->format, orders[order]))
            notation->order = order;
    if (!notation->format.size || notation->order)
        return true;
    notation->pattern = notation->format;
    if (notation->kind == KIND_NUMBER)
        return prepare_amount_pattern(notation, error);
    take_decimals_of_seconds(notation, arena);
    if (notation->kind == KIND_DURATION || notation->kind == KIND_ANGLE)
        return prepare_places_pattern(notation, error);
    return prepare_date_pattern(notation, arena, error);
}

/* ---- Reading ---- */

bool quantity_read(struct arena *arena, const struct notation *notation, struct text cell,
                   struct quantity *quantity, struct error *error) {
    static const struct {
        bool (*read)(struct value_reader *reader);
        const char *fault;
    } kinds[] = {
        [KIND_NUMBER] = {read_amount_spelling, "not a number"},
        [KIND_DURATION] = {read_duration, "not a duration, such as 1:02:03 or 1h 30m"},
        [KIND_TIME] = {read_time, "not a time, such as 3:15"},
        [KIND_ANGLE] = {read_angle, "not an angle, such as 12.5 or 12°30′"},
        [KIND_DATE] = {read_date, "not a date, such as 2022-11-06"},
        [KIND_TIMESTAMP] = {read_date, "not a timestamp, such as 2022-11-06 09:05"},
    };
    if (notation->kind == KIND_NUMBER && amount_read_usual(notation->comma, cell, quantity))
        return true;
    struct number plain;
    enum number_parsed parsed = notation->kind >= KIND_DATE
                                    ? NUMBER_INVALID
                                    : number_parse(arena, cell, notation->comma, &plain);
    if (parsed == NUMBER_TOO_LARGE || cell.size > 2 * (size_t)LIMIT_NUMBER_DIGITS)
        return parsed == NUMBER_TOO_LARGE ? number_explain(parsed, error)
                                          : FAIL(error, "%s", kinds[notation->kind].fault);
    if (parsed == NUMBER_OK && notation->kind == KIND_NUMBER &&
        notation->comma != COMMA_IS_DECIMAL) {
        *quantity = (struct quantity){plain, FORM_NUMBER, .is_negative = number_sign(plain) < 0};
        return true;
    }
    struct value_reader reader = reader_of(arena, notation, cell);
    reader.is_asked = true;
    bool has_pattern = notation->kind == KIND_TIME && notation->pattern.size;
    if (!(has_pattern ? read_date : kinds[notation->kind].read)(&reader)) {
        error_set(error, "%s", reader.fault ? reader.fault : kinds[notation->kind].fault);
        if (reader.hint)
            error_hint(error, "%s", reader.hint);
        if (is_word_for_missing(unicode_trim(cell)))
            error_hint(error, MISSING_HINT);
        return false;
    }
    *quantity = reader.value;
    return quantity->form != FORM_DOUBTFUL_PRICE ||
           FAIL_HINT(error, DOUBTFUL_MARK_HINT, DOUBTFUL_MARK);
}

bool quantity_is_whole_date(const struct quantity *quantity, struct error *error) {
    if (quantity->form == FORM_MONTH)
        return FAIL_HINT(error,
                         "For the first of the month, give a format such as '%Y/%m' or '%b %Y'.",
                         "not a date, since it has no day");
    return quantity->form != FORM_DAY ||
           FAIL_HINT(error, "Add one first, as in compute: {day: day & ' 2021'}.",
                     "not a date, since it has no year");
}

/* Most text is ruled out by its first word, which only a few can be that start a value. */
static bool may_be_value(struct text cell) {
    struct text word = take_letters(&cell);
    /* Latin letters with accents start with this byte, and no currency or month has one. */
    if (cell.size && cell.data[0] == '\xC3')
        return false;
    struct text foreign = {cell.data, 0}; /* in Greek or Cyrillic letters */
    while (!word.size && foreign.size + 1 < cell.size &&
           (uint8_t)(cell.data[foreign.size] - '\xCE') <= '\xD3' - '\xCE')
        foreign.size += 2;
    if (foreign.size)
        return is_currency_word(foreign, true);
    bool has_digit = false; /* or what may be a fraction, a wide digit or an odd space */
    for (size_t i = 0; i < cell.size && !has_digit; i++)
        has_digit = ascii_is_digit(cell.data[i]) || cell.data[i] == '\xC2' ||
                    cell.data[i] == '\xE2' || cell.data[i] == '\xEF';
    if (!word.size || !has_digit)
        return has_digit;
    bool has_sign = word.size <= 3 && (cell.data[0] == '$' || (unsigned char)cell.data[0] > 0x7F ||
                                       (word.size == 1 && strchr("NSEW", word.data[0])));
    return has_sign || (word.size >= 2 && word.size <= 3 && is_currency_word(word, true)) ||
           text_is(word, "PT") || find_name(word, month_names, 12, false) ||
           find_name(word, weekday_names, 7, false);
}

enum form form_of_word(struct text word) {
    if (word.size > sizeof "midnight" - 1)
        return FORM_TEXT;
    return text_is_ignoring_ascii_case(word, "noon") ||
                   text_is_ignoring_ascii_case(word, "midnight")
               ? FORM_MAYBE_TIME
           : is_word_for_missing(word) ? FORM_MISSING
                                       : FORM_TEXT;
}

/* As laboratories write: <5, or ≥100. */
static bool is_bound(struct arena *arena, struct text cell) {
    static const char *const signs[] = {"<=", ">=", "<", ">", "≤", "≥", "~", "≈"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (take_text(&cell, signs[i]))
            return number_parse(arena, cell, COMMA_UNSTATED, &(struct number){0}) != NUMBER_INVALID;
    return false;
}

struct quantity quantity_recognise(struct arena *arena, enum comma comma, struct text cell) {
    struct quantity found = {.form = FORM_TEXT};
    if (cell.size > LONGEST_RECOGNISED)
        return found;
    if (!may_be_value(cell)) {
        found.form = cell.size <= sizeof "#DIV/0!" ? form_of_word(unicode_trim(cell)) : FORM_TEXT;
        return found;
    }
    const struct notation notation = {.kind = KIND_TIMESTAMP, .comma = comma};
    const struct value_reader start = reader_of(arena, &notation, cell);
    bool (*const readers[])(struct value_reader *) = {
        read_date, read_duration, read_time, read_amount_spelling,
        text_contains(start.rest, TEXT("°")) ? read_angle : NULL};
    for (size_t i = 0; i < COUNT_OF(readers) && readers[i]; i++) {
        struct value_reader reader = start;
        if (readers[i](&reader))
            return reader.value;
        if (reader.value.form < FORM_NUMBER)
            found.form = MAX(found.form, reader.value.form);
    }
    found.form = found.form                    ? found.form
                 : is_bound(arena, start.rest) ? FORM_BROKEN
                                               : form_of_word(unicode_trim(cell));
    return found;
}

/* ---- Writing ---- */

bool quantity_write(struct arena *arena, const struct notation *notation, struct number number,
                    struct text *text, bool *is_decimal, struct error *error) {
    struct value_writer writer = {notation, buffer_in(arena), true, error};
    bool has_places = notation->kind == KIND_DURATION || notation->kind == KIND_ANGLE;
    TRY((notation->kind == KIND_NUMBER ? write_amount
         : has_places                  ? write_places
                                       : write_date)(&writer, number));
    *text = buffer_text(&writer.text);
    *is_decimal = writer.is_decimal;
    return true;
}

struct text quantity_plain(struct arena *arena, enum kind kind, struct number number) {
    struct text text;
    struct error endless; /* a cell can spell such seconds, and then their count has to do */
    bool is_written =
        kind >= KIND_DATE && quantity_write(arena, &(struct notation){.kind = (int)kind}, number,
                                            &text, &(bool){0}, &endless);
    return is_written ? text : number_format(arena, number);
}
