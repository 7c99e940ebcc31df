/* Between the files that read and write the kinds of value.
 *
 * A reader takes from the start of `rest`. If it fails, `rest` is anywhere, and `fault` may say why
 * in better words than the kind's usual ones. */
#ifndef DECANT_VALUE_SPELLING_H
#define DECANT_VALUE_SPELLING_H

#include "pipeline/data/value/calendar.h"
#include "pipeline/data/value/quantity.h"

struct value_reader {
    struct arena *arena;
    const struct notation *notation;
    bool is_asked; /* the job names the kind, so the cell need not prove to be of it */
    struct text rest;
    bool has_fixed_spaces; /* no-break ones, which nobody puts between two numbers */
    bool has_leap_second;  /* its 60 seconds have been carried into the next minute */
    struct quantity value;
    const char *fault;
    const char *hint;
};

/* Its text is the cell in plain signs: ASCII for each width of digit, dash, prime and space. */
struct value_reader reader_of(struct arena *arena, const struct notation *notation,
                              struct text cell);

#define DOUBTFUL_MARK "ambiguous, since its mark could be for decimals or for thousands"
#define DOUBTFUL_MARK_HINT                                                                         \
    "Say which is the decimal mark, with the input's decimal: ',' or decimal: '.'."

/* Returns false. `hint` may be NULL. */
bool reader_refuse(struct value_reader *reader, const char *fault, const char *hint);

static inline bool starts_with_digit(struct text text) {
    return text.size && ascii_is_digit(text.data[0]);
}

/* Each removes something from the start of `*rest`, and says whether it was there. Case is ignored.
 */
static inline bool take_text(struct text *rest, const char *text) {
    size_t size = 0;
    for (; text[size]; size++)
        TRY(size < rest->size && ascii_lower(rest->data[size]) == ascii_lower(text[size]));
    *rest = text_after(*rest, size);
    return true;
}

static inline bool take_spaces(struct text *rest) {
    size_t before = rest->size;
    while (rest->size && (rest->data[0] == ' ' || rest->data[0] == '\t'))
        *rest = text_after(*rest, 1);
    return rest->size < before;
}

struct text take_letters(struct text *rest);

/* Up to `most` digits, and at least one. */
static inline bool take_count(struct text *rest, size_t most, int *count) {
    size_t size = 0;
    for (*count = 0; size < MIN(most, rest->size) && ascii_is_digit(rest->data[size]); size++)
        *count = *count * 10 + rest->data[size] - '0';
    *rest = text_after(*rest, size);
    return size > 0;
}

/* From 1 for Monday to 7. */
static inline bool take_weekday_number(struct text *rest, int *weekday) {
    return take_count(rest, 1, weekday) && *weekday >= 1 && *weekday <= 7;
}

/* A plus or a minus, of which the value then has one. */
bool take_sign(struct value_reader *reader);

/* Digits, and any decimals after a point or a comma. If the number `may_be_large`, the comma is
 * read as the job says. */
bool take_decimal(struct value_reader *reader, bool may_be_large, struct number *number);

/* ---- The kinds. Each reads all of `rest`. ---- */

bool read_amount_spelling(struct value_reader *reader);
bool read_duration(struct value_reader *reader);
bool read_time(struct value_reader *reader);
bool read_angle(struct value_reader *reader);

/* A date or a timestamp; or, by a pattern, a time too. */
bool read_date(struct value_reader *reader);

/* Whether a word is the code or short name of a currency. */
bool is_currency_word(struct text word, bool is_asked);

/* The place, from 1, of the name that a word stands for; or 0. Unless `is_asked`, the word must be
 * all of it, or its usual short form. */
int find_name(struct text word, const char *const *names, int count, bool is_asked);

/* Leave what follows. The time is in `*seconds`. */
bool take_time(struct value_reader *reader, struct number *seconds);
/* Refuses a time with 60 seconds, unless they end a day. */
bool check_leap_second(struct value_reader *reader, struct number seconds);
enum half take_half(struct text *rest, bool may_be_one_letter);

/* "Z", "+02:00", "-0500" or "UTC+2". */
bool take_offset(struct text *rest, int *offset);

/* ---- Dates, on their way in ---- */

struct date_parts {
    struct day day;
    int weekday;      /* from 1, if it is named */
    int day_of_year;  /* if it is given in place of a month and a day */
    struct week week; /* likewise, by a pattern */
    bool has_time;
    struct number seconds;
    bool has_offset;
    int offset;
    struct text zone; /* a name, or an abbreviation */
};

int year_of_two_digits(const struct notation *notation, int digits);
void take_zone(struct text *rest, struct date_parts *parts);
bool take_by_pattern(struct value_reader *reader, struct date_parts *parts);

/* ---- Patterns, and writing ---- */

struct value_writer {
    const struct notation *notation;
    struct buffer text; /* in an arena */
    bool is_decimal;
    struct error *error;
};

/* Each checks `notation->pattern`, and may rewrite it. */
bool prepare_amount_pattern(struct notation *notation, struct error *error);
bool prepare_places_pattern(struct notation *notation, struct error *error);
bool prepare_date_pattern(struct notation *notation, struct arena *arena, struct error *error);

/* The seconds in a duration's first place, by its pattern; or 0 if it has none. */
int64_t first_place_seconds(const struct notation *notation);

bool write_amount(struct value_writer *writer, struct number number);
bool write_places(struct value_writer *writer, struct number number);
bool write_date(struct value_writer *writer, struct number seconds);

/* Rounds so that a last place, of which `scale` make 1, has the notation's decimals if it has any.
 */
struct number rounded_to_places(const struct value_writer *writer, struct number number,
                                int64_t scale);

/* Appends the decimals of a fraction that is less than 1, after `mark` if there are any. They are
 * filled up with zeros to `least`. Fails if they neither end nor soon repeat. */
bool write_decimals(struct value_writer *writer, struct number fraction, size_t least,
                    const char *mark);

#endif
