/* Quantities in places of sixty: durations, times of day and angles. */
#include "pipeline/data/value/spelling.h"

#include "pipeline/base/unicode.h"

enum {
    MOST_PLACES = 100
};

/* Places as they are read, from the left. */
struct places {
    struct number total; /* in units of the first */
    struct number unit;  /* of the last */
    size_t count;
    bool has_decimals; /* in the last, so that no other can follow */
    bool may_leap;     /* a clock may show 60 seconds */
};

static struct places no_places(void) {
    return (struct places){number_of(0), .unit = number_of(60)};
}

static void skip_place(struct value_reader *reader, struct places *places) {
    places->unit = number_divide(reader->arena, places->unit, number_of(60));
    places->count++;
}

/* A place after the first is less than 60. Unless the job asks, it must also have two digits. */
static bool add_place(struct value_reader *reader, struct places *places, struct number number,
                      bool is_first) {
    TRY(!places->has_decimals && places->count < MOST_PLACES);
    reader->has_leap_second =
        places->may_leap && places->count == 2 &&
        number_compare(number_floor(reader->arena, number, NULL), number_of(60)) == 0;
    if (!is_first && !reader->has_leap_second && number_compare(number, number_of(60)) >= 0) {
        reader->value.form = FORM_BROKEN;
        const char *shown = arena_string(reader->arena, number_format(reader->arena, number));
        return reader_refuse(
            reader,
            arena_format(reader->arena,
                         "no clock shows %s, since minutes and their parts run from 0 to 59",
                         QUOTED(text_of(shown))),
            NULL);
    }
    skip_place(reader, places);
    places->total = number_add(reader->arena, places->total,
                               number_multiply(reader->arena, number, places->unit));
    places->has_decimals = !number_is_whole(number);
    return true;
}

/* "1:02:03.5". A colon that no digit follows is left. */
static bool take_places(struct value_reader *reader, struct places *places) {
    for (bool more = true; more;) {
        struct text digits = reader->rest;
        struct number number;
        if (!reader->is_asked && places->count && text_take_digits(&digits).size != 2) {
            reader->value.form =
                !digits.size && reader->rest.size == 1 ? FORM_MAYBE_TIME : reader->value.form;
            return false;
        }
        TRY(take_decimal(reader, !places->count, &number) &&
            add_place(reader, places, number, !places->count));
        struct text after = reader->rest;
        more = take_text(&after, ":") && starts_with_digit(after);
        reader->rest = more ? after : reader->rest;
    }
    return true;
}

static bool finish(struct value_reader *reader, struct number number, int64_t scale) {
    reader->value.number = number_multiply(reader->arena, number,
                                           number_of(reader->value.is_negative ? -scale : scale));
    return !reader->rest.size;
}

/* ---- Durations ---- */

static bool take_unit(struct text *rest, int64_t *seconds) {
    static const struct {
        const char *names[5];
        int64_t seconds;
    } units[] = {
        {{"w", "wk", "wks", "week", "weeks"}, 7L * DAY_SECONDS},
        {{"d", "day", "days"}, DAY_SECONDS},
        {{"h", "hr", "hrs", "hour", "hours"}, 3600},
        {{"m", "min", "mins", "minute", "minutes"}, 60},
        {{"s", "sec", "secs", "second", "seconds"}, 1},
    };
    *seconds = take_text(rest, "\"") || take_text(rest, "''") ? 1 : take_text(rest, "'") ? 60 : 0;
    struct text word = *seconds ? NO_TEXT : take_letters(rest);
    if (word.size == 2 && word.data[1] == 'T') /* ISO 8601 has one after the days */
        word.size--;
    for (size_t i = 0; i < COUNT_OF(units); i++)
        for (size_t j = 0; j < COUNT_OF(units[i].names) && units[i].names[j]; j++)
            if (text_is_ignoring_ascii_case(word, units[i].names[j]))
                *seconds = units[i].seconds;
    return *seconds > 0;
}

/* "1h 30m", "1h30", "PT1H30M" or "2 days, 3:04:05". The units must fall. */
static bool read_in_units(struct value_reader *reader) {
    struct text *rest = &reader->rest;
    struct number total = number_of(0);
    /* Before its T, ISO's M is a month, which has no fixed length. */
    bool is_iso = take_text(rest, "P");
    if (is_iso && !take_text(rest, "T") && text_contains(*rest, TEXT("M")))
        TRY(text_contains(*rest, TEXT("DT")));
    int64_t last = INT64_MAX;
    do {
        struct places places = no_places();
        int64_t unit = last == DAY_SECONDS ? 3600 : last / 60;
        TRY(take_places(reader, &places));
        take_spaces(rest);
        if (places.count > 1)
            TRY(last == DAY_SECONDS && places.count <= 3 && !reader->value.is_negative &&
                !rest->size);
        else if (last > 0 && take_text(rest, "ms"))
            unit = 0;
        else if (rest->size)
            TRY(take_unit(rest, &unit) && unit < last);
        else
            TRY(last == 3600 || last == 60);
        reader->value.form = last < INT64_MAX || is_iso ? FORM_IN_UNITS : FORM_MAYBE_TIME;
        total = number_add(reader->arena, total,
                           number_multiply(reader->arena, places.total,
                                           unit ? number_of(unit) : number_ratio(1, 1000)));
        last = unit;
        (void)(take_text(rest, ",") || take_text(rest, "."));
        take_spaces(rest);
        take_text(rest, "and ");
    } while (rest->size);
    return finish(reader, total, 1);
}

bool read_duration(struct value_reader *reader) {
    int64_t stated = first_place_seconds(reader->notation);
    take_sign(reader);
    struct text start = reader->rest;
    struct number number;
    if (reader->is_asked && starts_with_digit(start) &&
        number_parse(reader->arena, start, reader->notation->comma, &number) == NUMBER_OK) {
        reader->rest = NO_TEXT;
        return finish(reader, number, stated ? stated : 1);
    }
    struct places places = no_places();
    bool has_colons = take_places(reader, &places) && places.count > 1;
    if (!has_colons) {
        reader->rest = start;
        enum form form = reader->value.form;
        if (!reader->fault && read_in_units(reader))
            return true;
        reader->value.form = form;
        return false;
    }
    /* "1:30 h" names its first place. */
    take_spaces(&reader->rest);
    TRY(!reader->rest.size || (reader->is_asked && take_unit(&reader->rest, &stated) &&
                               (stated == 3600 || (stated == 60 && places.count == 2))));
    if (places.count > 3)
        return reader_refuse(reader, "not a duration, since its first place could be days or hours",
                             "Write days as in 2d 3:04:05.");
    reader->value.has_unnamed_places = places.count == 2 && !stated &&
                                       !text_contains(start, TEXT(".")) &&
                                       !text_contains(start, TEXT(","));
    reader->value.form = places.count == 2 ? FORM_TWO_PLACES : FORM_THREE_PLACES;
    return finish(reader, places.total,
                  places.count == 3 || !reader->is_asked ? 3600
                  : stated                               ? stated
                                                         : 60);
}

/* ---- Times of day ---- */

enum half take_half(struct text *rest, bool may_be_one_letter) {
    struct text after = *rest;
    take_spaces(&after);
    enum half half = take_text(&after, "a")   ? HALF_AM
                     : take_text(&after, "p") ? HALF_PM
                                              : HALF_UNSTATED;
    struct text short_end = after;
    take_text(&after, ".");
    take_spaces(&after);
    if (take_text(&after, "m"))
        take_text(&after, ".");
    else if (may_be_one_letter)
        after = short_end;
    else
        return HALF_UNSTATED;
    if (!half || (after.size && ascii_is_letter(after.data[0])))
        return HALF_UNSTATED;
    *rest = after;
    return half;
}

enum half half_remove(struct text *text) {
    size_t at = 0;
    while (at < text->size && !strchr("aApP", text->data[at]))
        at++;
    struct text end = text_after(*text, at);
    enum half half = take_half(&end, false);
    if (unicode_trim(end).size)
        return HALF_UNSTATED;
    *text = unicode_trim(text_slice(*text, 0, at));
    return half;
}

bool half_apply(enum half half, int64_t *hour) {
    if (half == HALF_AM ? *hour > 12 : half == HALF_PM && (*hour == 0 || *hour > 23))
        return false;
    if (half)
        *hour = *hour % 12 + (half == HALF_PM ? 12 : 0);
    return true;
}

/* "0905", "090530.5", "21h05" and "9.05". `*needs_half` is set for what is a time only with one. */
static bool take_without_colons(struct value_reader *reader, struct places *places,
                                bool *needs_half) {
    struct text *rest = &reader->rest;
    struct text after = *rest;
    size_t digits = text_take_digits(&after).size;
    int count;
    TRY(digits != 5 && digits <= 6 && take_count(rest, 2 - digits % 2, &count) &&
        add_place(reader, places, number_of(count), true));
    bool has_letter = digits <= 2 && take_text(rest, "h");
    after = *rest;
    if (digits <= 2 && !has_letter && take_text(&after, ".") && starts_with_digit(after))
        *rest = after;
    *needs_half = !reader->is_asked || (digits < 4 && !has_letter);
    TRY(reader->is_asked || (digits <= 2 && !has_letter));
    after = *rest;
    digits = text_take_digits(&after).size;
    TRY(digits == 0 || digits == 2 || (digits == 4 && !*needs_half));
    struct number seconds;
    return (!digits ||
            (take_count(rest, 2, &count) && add_place(reader, places, number_of(count), false))) &&
           (digits < 4 ||
            (take_decimal(reader, false, &seconds) && add_place(reader, places, seconds, false)));
}

bool take_time(struct value_reader *reader, struct number *seconds) {
    struct text *rest = &reader->rest;
    struct text after = *rest;
    (void)(take_text(&after, "12 ") || take_text(&after, "12:00 "));
    bool is_noon = take_text(&after, "noon") || take_text(&after, "midday");
    if (is_noon || take_text(&after, "midnight")) {
        *rest = after;
        *seconds = number_of(is_noon ? DAY_SECONDS / 2 : 0);
        return true;
    }
    after = *rest;
    struct places places = no_places();
    places.may_leap = true;
    bool needs_half = false;
    bool has_colon = text_take_digits(&after).size <= 2 && take_text(&after, ":");
    TRY(has_colon ? take_places(reader, &places) && places.count > 1 && places.count <= 3
                  : take_without_colons(reader, &places, &needs_half));
    enum half half = take_half(rest, reader->is_asked);
    TRY(half || !needs_half);
    reader->value.form = half ? FORM_TIME : places.count == 2 ? FORM_TWO_PLACES : FORM_THREE_PLACES;
    struct number fraction;
    int64_t hour = number_floor(reader->arena, places.total, &fraction).numerator;
    if (!half_apply(half, &hour) || hour > 24 ||
        (hour == 24 && number_sign(fraction) && !reader->has_leap_second)) {
        reader->value.form = FORM_BROKEN;
        return reader_refuse(reader,
                             half ? "no time of day, since that half of the day has no such hour"
                                  : "no time of day, since the hours run from 0 to 23",
                             half ? NULL : "For a length of time, give as: duration.");
    }
    *seconds = number_multiply(reader->arena, number_add(reader->arena, fraction, number_of(hour)),
                               number_of(3600));
    return true;
}

/* As in POSIX, a leap second has the value of the second after it. */
bool check_leap_second(struct value_reader *reader, struct number seconds) {
    if (!reader->has_leap_second ||
        number_floor(reader->arena, seconds, NULL).numerator % DAY_SECONDS == 0)
        return true;
    reader->value.form = FORM_BROKEN;
    return reader_refuse(
        reader, "no time of day, since only a leap second, at 23:59 in UTC, shows 60", NULL);
}

bool read_time(struct value_reader *reader) {
    TRY(take_time(reader, &reader->value.number) &&
        check_leap_second(reader, reader->value.number));
    take_spaces(&reader->rest);
    int64_t unit;
    return !reader->rest.size ||
           (reader->is_asked &&
            (take_text(&reader->rest, "Uhr") || take_text(&reader->rest, "Z") ||
             (take_unit(&reader->rest, &unit) && unit == 3600)) &&
            !reader->rest.size);
}

/* ---- Angles ---- */

/* Removes a word or a capital from either end, or a small letter that cannot be the s of seconds.
 */
static char take_compass_letter(struct text *rest) {
    static const char *const words[] = {"North", "South", "East", "West"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        size_t size = rest->size - MIN(rest->size, strlen(words[i]));
        bool is_last = text_is_ignoring_ascii_case(text_after(*rest, size), words[i]);
        if (is_last || take_text(rest, words[i])) {
            *rest = unicode_trim(is_last ? text_slice(*rest, 0, size) : *rest);
            return words[i][0];
        }
    }
    if (rest->size < 2)
        return '\0';
    char last = rest->data[rest->size - 1];
    bool is_first = strchr("NSEWnsew", rest->data[0]);
    bool is_seconds =
        last == 's' && (text_contains(*rest, TEXT("d")) || text_contains(*rest, TEXT("m")));
    if (!is_first &&
        (!strchr("NSEWnsew", last) || (is_seconds && rest->data[rest->size - 2] != 's')))
        return '\0';
    char letter = ascii_upper(rest->data[is_first ? 0 : rest->size - 1]);
    *rest = unicode_trim(is_first ? text_after(*rest, 1) : text_slice(*rest, 0, rest->size - 1));
    return letter;
}

/* The place, from 0 for degrees, that a mark names; or -1. */
static int take_mark(struct value_reader *reader) {
    static const struct {
        const char *mark;
        int place;
    } marks[] = {{"°", 0}, {"''", 2},  {"'", 1}, {"\"", 2},  {"degrees", 0}, {"deg", 0},
                 {"d", 0}, {"min", 1}, {"m", 1}, {"sec", 2}, {"s", 2}};
    for (size_t i = 0;
         i < COUNT_OF(marks) && (reader->is_asked || !ascii_is_letter(marks[i].mark[0])); i++)
        if (take_text(&reader->rest, marks[i].mark))
            return marks[i].place;
    return -1;
}

/* As the minutes of 3:180/11, which is how `clock` may give them. */
static bool take_last_fraction(struct value_reader *reader, struct number *number) {
    if (!reader->is_asked || !starts_with_digit(reader->rest) ||
        !text_contains(reader->rest, TEXT("/")) ||
        number_parse(reader->arena, reader->rest, COMMA_UNSTATED, number) != NUMBER_OK)
        return false;
    reader->rest = NO_TEXT;
    return true;
}

static bool take_degrees(struct value_reader *reader, struct number *degrees) {
    struct text plain = reader->rest;
    text_remove_suffix(&plain, TEXT("°"));
    enum number_parsed parsed =
        plain.size && !strchr("+-", plain.data[0])
            ? number_parse(reader->arena, plain, reader->notation->comma, degrees)
            : NUMBER_INVALID;
    reader->value.form = parsed == NUMBER_AMBIGUOUS ? FORM_DOUBTFUL_PRICE : FORM_PRICE;
    reader->value.unit = TEXT("°");
    if (parsed != NUMBER_INVALID) {
        reader->rest = NO_TEXT;
        return parsed != NUMBER_TOO_LARGE;
    }
    struct places places = no_places();
    for (bool is_first = true; is_first || reader->rest.size; is_first = false) {
        struct number number;
        TRY((!is_first && take_last_fraction(reader, &number)) ||
            take_decimal(reader, false, &number));
        take_spaces(&reader->rest);
        int place = take_mark(reader);
        TRY(place < 0 || (size_t)place >= places.count);
        while ((int)places.count < place)
            skip_place(reader, &places);
        TRY(add_place(reader, &places, number, is_first));
        TRY(!take_text(&reader->rest, ":") || reader->rest.size);
        take_spaces(&reader->rest);
    }
    *degrees = places.total;
    return true;
}

bool read_angle(struct value_reader *reader) {
    struct text rest = reader->rest;
    if (text_remove_suffix(&rest, TEXT("s")) && rest.size &&
        ascii_is_digit(rest.data[rest.size - 1]) && !text_contains(rest, TEXT("m")) &&
        !text_contains(rest, TEXT("d")) &&
        (text_contains(rest, TEXT(" ")) || text_contains(rest, TEXT(":"))))
        return reader_refuse(reader, "an angle whose s could be seconds or south",
                             "Write ″ for seconds, or S for south.");
    rest = reader->rest;
    if (text_take_digits(&rest).size && rest.size == 1 && rest.data[0] >= 'a')
        return false; /* 1e and 5s are slips, or seconds, sooner than bearings */
    char letter = take_compass_letter(&reader->rest);
    if (take_sign(reader) && letter)
        return reader_refuse(reader, "not an angle, since it has both a sign and a compass letter",
                             NULL);
    reader->value.is_negative |= letter == 'S' || letter == 'W';
    struct number degrees = number_of(0);
    TRY(take_degrees(reader, &degrees));
    if (letter)
        reader->value.unit = strchr("NS", letter) ? TEXT("°N") : TEXT("°E");
    if (letter && number_compare(degrees, number_of(strchr("NS", letter) ? 90 : 360)) > 0)
        return reader_refuse(reader, "too large an angle for its compass letter", NULL);
    return finish(reader, degrees, 1);
}
