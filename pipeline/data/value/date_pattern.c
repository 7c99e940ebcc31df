/* Dates and times by a pattern, in strftime's % codes or a spreadsheet's letters.
 *
 * strptime would take 21 for a %Y and has no %f, and its %z differs from system to system. */
#include "pipeline/data/value/spelling.h"

enum {
    MICROSECOND_PLACES = 6
};

static const char known_codes[] = "YymdejGVuHIMSfpbBaAzZ%";

/* ---- The pattern ---- */

/* As in a spreadsheet, MM is the minutes after the hours or before the seconds. */
static const char *code_for_letters(struct text run, struct text after, bool follows_hours,
                                    bool has_half) {
    char letter = ascii_upper(run.data[0]);
    bool is_minutes = follows_hours || (after.size > 1 && ascii_upper(after.data[1]) == 'S');
    if (letter == 'Y')
        return run.size == 4 ? "%Y" : run.size == 2 ? "%y" : NULL;
    if (run.size > 2)
        return run.size > 4    ? NULL
               : letter == 'M' ? (run.size == 3 ? "%b" : "%B")
               : letter == 'D' ? (run.size == 3 ? "%a" : "%A")
                               : NULL;
    static const char *const codes[][2] = {{"%-d", "%d"}, {"%-m", "%m"}, {"%-H", "%H"},
                                           {"%-S", "%S"}, {"%-M", "%M"}, {"%-I", "%I"}};
    const char *found = strchr("DMHS", letter);
    size_t at = letter == 'M' && is_minutes ? 4
                : letter == 'H' && has_half ? 5
                : letter == 'D'             ? 0
                : letter == 'M'             ? 1
                : letter == 'H'             ? 2
                                            : 3;
    return found ? codes[at][run.size - 1] : NULL;
}

static bool translate_letters(struct text rest, struct buffer *codes) {
    bool has_half = text_contains(rest, TEXT("AM/PM")) || text_contains(rest, TEXT("am/pm"));
    for (bool follows_hours = false; rest.size;) {
        bool is_offset = text_is(rest, "Z");
        if (take_text(&rest, is_offset ? "Z" : "AM/PM")) {
            buffer_add_string(codes, is_offset ? "%K" : "%p");
            continue;
        }
        struct text run = {rest.data, 1};
        bool is_code = ascii_is_letter(run.data[0]) && run.data[0] != 'T';
        while (is_code && run.size < rest.size && rest.data[run.size] == run.data[0])
            run.size++;
        rest = text_after(rest, run.size);
        const char *code = is_code ? code_for_letters(run, rest, follows_hours, has_half) : "";
        TRY(code);
        buffer_add(codes, is_code ? text_of(code) : run);
        follows_hours = is_code ? ascii_upper(run.data[0]) == 'H' : follows_hours;
    }
    return true;
}

/* Gives the letter of the next code, or 0 for a byte that stands for itself. */
static inline char take_code(struct text *pattern, char *byte, bool *is_padded) {
    const char *at = pattern->data;
    const char *end = at + pattern->size;
    bool is_code = *at == '%';
    at += is_code;
    *is_padded = !(is_code && at < end && *at == '-');
    at += !*is_padded;
    *byte = (char)(at < end ? *at++ : '?');
    *pattern = (struct text){at, (size_t)(end - at)};
    return (char)(is_code ? *byte : '\0');
}

static size_t count_codes(struct text pattern, const char *codes) {
    size_t count = 0;
    char byte;
    for (bool is_padded; pattern.size;)
        count += take_code(&pattern, &byte, &is_padded) && strchr(codes, byte);
    return count;
}

static bool has_code(struct text pattern, const char *codes) {
    return count_codes(pattern, codes) > 0;
}

static bool expand_codes(struct text rest, struct buffer *codes) {
    char byte;
    for (bool is_padded; rest.size;) {
        struct text start = rest;
        char code = take_code(&rest, &byte, &is_padded);
        const char *longer = code == 'F'   ? "%Y-%m-%d"
                             : code == 'T' ? "%H:%M:%S"
                             : code == 'R' ? "%H:%M"
                             : code == 'D' ? "%m/%d/%y"
                                           : NULL;
        TRY(longer || !code || strchr(known_codes, code));
        buffer_add(codes, longer ? text_of(longer) : text_slice(start, 0, start.size - rest.size));
    }
    return true;
}

/* Codes that are taken for one another. The years differ only for a few days around 1 January, so a
 * trial would seldom show the mistake. */
static bool check_mistaken_codes(const struct notation *notation, struct error *error) {
    struct text pattern = notation->pattern;
    bool has_day_or_month = has_code(pattern, "dejmbB");
    if (has_code(pattern, "V") && has_code(pattern, "Yy") && !has_code(pattern, "G") &&
        !has_day_or_month)
        return FAIL_HINT(error, "Write %G for the year that the week is of, as in '%G-W%V'.",
                         "%s has a week with the calendar's year, which is wrong around 1 January",
                         QUOTED(notation->format));
    if (has_code(pattern, "G") && !has_code(pattern, "VYy") && has_day_or_month)
        return FAIL_HINT(error, "Write %Y for the calendar's year.",
                         "%s has a date with its week's year, which is wrong around 1 January",
                         QUOTED(notation->format));
    if (has_code(pattern, "M") && has_code(pattern, "Yyde") && !has_code(pattern, "HImbBjV"))
        return FAIL_HINT(error, "Write %m for the month.", "%s has minutes in place of a month",
                         QUOTED(notation->format));
    return true;
}

/* Why reading by the pattern would make up a part of the value, or drop one; or NULL. */
static const char *fault_in_reading(struct text pattern) {
    if (has_code(pattern, "I") && !has_code(pattern, "p"))
        return "%I but no %p";
    if (has_code(pattern, "GV") && has_code(pattern, "YymdejbB"))
        return "%G or %V beside the calendar's year, month or day";
    if (has_code(pattern, "G") != has_code(pattern, "V"))
        return "only one of %G and %V";
    if (has_code(pattern, "j") && has_code(pattern, "mdebB"))
        return "%j beside a month or its day";
    if (has_code(pattern, "de") && has_code(pattern, "Yy") && !has_code(pattern, "mbB"))
        return "a year and a day but no month";
    if (count_codes(pattern, "m") > 1 || count_codes(pattern, "M") > 1)
        return "the month (%m) or the minutes (%M) twice";
    return NULL;
}

bool prepare_date_pattern(struct notation *notation, struct arena *arena, struct error *error) {
    struct buffer codes = buffer_in(arena);
    bool is_time = notation->kind == KIND_TIME;
    bool has_codes = text_contains(notation->pattern, TEXT("%"));
    bool is_sound = (has_codes ? expand_codes : translate_letters)(notation->pattern, &codes) &&
                    text_contains(buffer_text(&codes), TEXT("%"));
    notation->pattern = buffer_text(&codes);
    notation->has_year = has_code(notation->pattern, "YyG");
    notation->unreadable = fault_in_reading(notation->pattern);
    if (!is_sound || (is_time && has_code(notation->pattern, "YymdejGVubBaAzZK")))
        return FAIL_HINT(
            error,
            is_time ? "Write it as in '%H.%M' or '%-I:%M %p'."
                    : "Give ymd, dmy or mdy, or a pattern such as '%d %b %Y' or DD/MM/YYYY.",
            "%s is no format for a %s", QUOTED(notation->format), is_time ? "time" : "date");
    return check_mistaken_codes(notation, error);
}

/* ---- Reading ---- */

struct clock_parts {
    int places[3];
    struct number fraction;
    enum half half;
};

static bool take_fixed(struct text *rest, size_t size, int *count) {
    size_t before = rest->size;
    return take_count(rest, size, count) && before - rest->size == size;
}

static bool take_fraction(struct value_reader *reader, struct number *fraction) {
    struct text digits = text_take_digits(&reader->rest);
    return digits.size &&
           number_parse(reader->arena,
                        text_of(arena_format(reader->arena, "0.%.*s", TEXT_ARGS(digits))),
                        COMMA_UNSTATED, fraction) == NUMBER_OK;
}

static bool take_part(struct value_reader *reader, char code, struct date_parts *parts,
                      struct clock_parts *clock) {
    struct text *rest = &reader->rest;
    int digits;
    switch (code) {
    case 'Y':
        return take_fixed(rest, 4, &parts->day.year);
    case 'y':
        TRY(take_fixed(rest, 2, &digits));
        parts->day.year = year_of_two_digits(reader->notation, digits);
        return true;
    case 'm':
        return take_count(rest, 2, &parts->day.month);
    case 'e':
    case 'd':
        take_spaces(rest);
        return take_count(rest, 2, &parts->day.day);
    case 'j':
        return take_count(rest, 3, &parts->day_of_year) && parts->day_of_year;
    case 'G':
        return take_fixed(rest, 4, &parts->week.year);
    case 'V':
        return take_count(rest, 2, &parts->week.number) && parts->week.number;
    case 'u':
        return take_weekday_number(rest, &parts->weekday);
    case 'H':
    case 'I':
        return take_count(rest, 2, &clock->places[0]) && clock->places[0] < (code == 'H' ? 24 : 13);
    case 'M':
        return take_count(rest, 2, &clock->places[1]) && clock->places[1] < 60;
    case 'S':
        TRY(take_count(rest, 2, &clock->places[2]) && clock->places[2] <= 60);
        reader->has_leap_second = clock->places[2] == 60;
        return (!reader->notation->places || !(take_text(rest, ".") || take_text(rest, ",")) ||
                take_fraction(reader, &clock->fraction));
    case 'f':
        return take_fraction(reader, &clock->fraction);
    case 'p':
        return (clock->half = take_half(rest, true));
    case 'b':
    case 'B':
        return (parts->day.month = find_name(take_letters(rest), month_names, 12, true));
    case 'a':
    case 'A':
        return (parts->weekday = find_name(take_letters(rest), weekday_names, 7, true));
    case '%':
        return take_text(rest, "%");
    default:
        take_zone(rest, parts);
        return parts->has_offset || parts->zone.size;
    }
}

bool take_by_pattern(struct value_reader *reader, struct date_parts *parts) {
    struct text pattern =
        reader_of(reader->arena, reader->notation, reader->notation->pattern).rest;
    struct clock_parts clock = {.fraction = number_of(0)};
    parts->day = (struct day){2000, 1, 1};
    reader->value.form = reader->notation->has_year ? FORM_TIMESTAMP : FORM_DAY;
    if (reader->notation->unreadable)
        return reader_refuse(reader,
                             arena_format(reader->arena, "not to be read by a format that has %s",
                                          reader->notation->unreadable),
                             NULL);
    bool fits = true;
    char byte;
    for (bool is_padded; fits && pattern.size;) {
        char code = take_code(&pattern, &byte, &is_padded);
        if (!code && byte == ' ')
            take_spaces(&reader->rest);
        else
            fits = code ? take_part(reader, code, parts, &clock)
                        : take_text(&reader->rest, (char[]){byte, '\0'});
    }
    int64_t hour = clock.places[0];
    if (!fits || reader->rest.size || !half_apply(clock.half, &hour))
        return reader_refuse(
            reader,
            arena_format(reader->arena, "not in the format %s", QUOTED(reader->notation->format)),
            NULL);
    parts->seconds = number_add(reader->arena, clock.fraction,
                                number_of(hour * 3600 + clock.places[1] * 60L + clock.places[2]));
    /* A week with no weekday stands for its Monday, as a month does for its first day. */
    return !parts->week.number ||
           week_to_day(parts->week, MAX(parts->weekday, 1) - 1, &parts->day) ||
           reader_refuse(reader,
                         arena_format(reader->arena, "no day of the calendar: year %d, week %d",
                                      parts->week.year, parts->week.number),
                         NULL);
}

/* ---- Writing ---- */

struct local_time {
    struct moment moment;
    int offset;
    const char *abbreviation;
    bool has_own_pattern;
};

/* %z is as strftime has it, and %K, which no job can write, as ISO 8601 does. */
static void write_offset(struct buffer *text, const struct local_time *local, bool is_iso) {
    int size = abs(local->offset);
    const char *colon = is_iso ? ":" : "";
    if (!size && is_iso)
        buffer_add_byte(text, 'Z');
    else
        buffer_format(text, "%c%02d%s%02d", local->offset < 0 ? '-' : '+', size / 3600, colon,
                      size / 60 % 60);
    if (size % 60)
        buffer_format(text, "%s%02d", colon, size % 60);
}

static bool write_number_part(struct buffer *text, char code, bool is_padded,
                              const struct moment *moment) {
    int hour = moment->seconds / 3600;
    struct week week = code == 'G' || code == 'V' ? week_of_count(moment->days) : (struct week){0};
    const struct {
        char code;
        int width;
        int number;
    } parts[] = {
        {'Y', 4, moment->day.year},
        {'y', 2, moment->day.year % 100},
        {'m', 2, moment->day.month},
        {'d', 2, moment->day.day},
        {'e', 2, moment->day.day},
        {'j', 3, code == 'j' ? day_of_year(moment->day) : 0},
        {'H', 2, hour},
        {'I', 2, (hour + 11) % 12 + 1},
        {'M', 2, moment->seconds / 60 % 60},
        {'S', 2, moment->seconds % 60},
        {'G', 4, week.year},
        {'V', 2, week.number},
        {'u', 1, code == 'u' ? weekday_of_count(moment->days) + 1 : 0},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i].code == code) {
            struct text digits = number_format(text->arena, number_of(parts[i].number));
            buffer_repeat(text, code == 'e' ? ' ' : '0',
                          is_padded ? (size_t)parts[i].width - digits.size : 0);
            buffer_add(text, digits);
            return true;
        }
    return false;
}

static void write_name_part(struct buffer *text, char code, const struct local_time *local) {
    const struct moment *moment = &local->moment;
    struct text name =
        text_of(ascii_lower(code) == 'b' ? month_names[moment->day.month - 1]
                                         : weekday_names[weekday_of_count(moment->days)]);
    if (code == 'z' || code == 'K')
        write_offset(text, local, code == 'K');
    else if (strchr("aAbB", code))
        buffer_add(text, code >= 'a' ? text_slice(name, 0, 3) : name);
    else
        buffer_add_string(text, code == '%'                         ? "%"
                                : code == 'Z'                       ? local->abbreviation
                                : moment->seconds < DAY_SECONDS / 2 ? "AM"
                                                                    : "PM");
}

/* A pattern leaves out what it does not name, as strftime does, unless places are asked for. */
static bool write_by_pattern(struct value_writer *writer, struct text pattern,
                             const struct local_time *local) {
    const struct notation *notation = writer->notation;
    struct arena *arena = writer->text.arena;
    struct number fraction = local->moment.fraction;
    bool seconds_have_decimals =
        !has_code(pattern, "f") && (notation->has_places || !local->has_own_pattern);
    char byte;
    for (bool is_padded; pattern.size;) {
        char code = take_code(&pattern, &byte, &is_padded);
        if (!code) {
            buffer_add_byte(&writer->text, byte);
        } else if (code == 'f') {
            int64_t places = notation->has_places ? notation->places : MICROSECOND_PLACES;
            struct number lost =
                number_modulo(arena, fraction, number_power(arena, number_of(10), -places));
            TRY(write_decimals(writer, number_subtract(arena, fraction, lost), (size_t)places, ""));
        } else if (!write_number_part(&writer->text, code, is_padded, &local->moment)) {
            write_name_part(&writer->text, code, local);
        } else if (code == 'S' && seconds_have_decimals) {
            TRY(write_decimals(writer, fraction, (size_t)notation->places, "."));
        }
    }
    return true;
}

static struct text usual_pattern(const struct notation *notation) {
    static const char *const patterns[][2] = {{"%Y-%m-%d", "%Y-%m-%dT%H:%M:%S%K"},
                                              {"%Y-%m-%d", "%Y-%m-%dT%H:%M:%S%K"},
                                              {"%d/%m/%Y", "%d/%m/%Y %H:%M:%S%K"},
                                              {"%m/%d/%Y", "%m/%d/%Y %H:%M:%S%K"}};
    return text_of(notation->kind == KIND_TIME
                       ? "%H:%M:%S"
                       : patterns[notation->order][notation->kind == KIND_TIMESTAMP]);
}

/* The quick way, for ISO dates, and whole seconds in UTC. */
static bool write_usual_date(struct value_writer *writer, struct number seconds) {
    const struct notation *notation = writer->notation;
    struct moment moment;
    TRY(notation->kind >= KIND_DATE && !notation->pattern.size && notation->order <= DATES_YMD &&
        !notation->zone && !notation->has_places && seconds.denominator == 1 &&
        moment_of(writer->text.arena, seconds, &moment));
    const int pairs[] = {moment.day.year / 100, moment.day.year % 100, moment.day.month,
                         moment.day.day,        moment.seconds / 3600, moment.seconds / 60 % 60,
                         moment.seconds % 60};
    static const char usual[] = "0000-00-00T00:00:00Z";
    char *start = memcpy(buffer_reserve(&writer->text, sizeof usual), usual, sizeof usual);
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        memcpy(start + (i ? 3 * i - 1 : 0), digit_pairs + 2 * (size_t)pairs[i], 2);
    writer->text.size += notation->kind == KIND_DATE ? sizeof "0000-00-00" - 1 : sizeof usual - 1;
    return true;
}

bool write_date(struct value_writer *writer, struct number seconds) {
    if (write_usual_date(writer, seconds))
        return true;
    const struct notation *notation = writer->notation;
    struct arena *arena = writer->text.arena;
    int past_end = number_compare(seconds, number_of(DAY_SECONDS));
    if (notation->kind == KIND_TIME && (number_sign(seconds) < 0 || past_end > 0))
        return FAIL_HINT(writer->error,
                         "For the time that a clock would show, take it % 86400 first. For a "
                         "length of time, give as: duration.",
                         "not from 0 to %d, the seconds of a day", DAY_SECONDS);
    struct local_time local = {.has_own_pattern = notation->pattern.size > 0};
    if (notation->has_places && has_code(notation->pattern, "M") &&
        !has_code(notation->pattern, "S"))
        seconds = number_round(arena, seconds, number_of(60));
    if (notation->kind != KIND_DATE && moment_of(arena, seconds, &local.moment))
        seconds = number_add(arena, number_subtract(arena, seconds, local.moment.fraction),
                             rounded_to_places(writer, local.moment.fraction, 1));
    bool is_in_range = moment_of(arena, seconds, &local.moment);
    int64_t utc = is_in_range ? local.moment.days * DAY_SECONDS + local.moment.seconds : 0;
    struct zone_time shown = zone_time_at(notation->zone, utc);
    local.offset = shown.offset;
    local.abbreviation = shown.abbreviation;
    if (!is_in_range ||
        !moment_of(arena, number_add(arena, seconds, number_of(local.offset)), &local.moment))
        return FAIL(writer->error, "outside the years 1 to %d", LAST_YEAR);
    if (notation->kind == KIND_TIME && !past_end && !local.has_own_pattern)
        local.moment.seconds = DAY_SECONDS; /* 24:00:00, as it was read */
    return write_by_pattern(
        writer, local.has_own_pattern ? notation->pattern : usual_pattern(notation), &local);
}
