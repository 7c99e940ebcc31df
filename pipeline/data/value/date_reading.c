/* Dates and timestamps. A cell is first taken apart into numbers, names and a time, in whatever
 * order they come. Then the numbers are given their parts, and last the clock its zone. */
#include "pipeline/data/value/spelling.h"

enum {
    USUAL_FIRST_YEAR = 1969, /* as POSIX has it */
    ANY_LEAP_YEAR = 2000,
    MOST_NUMBERS = 3,
};

struct date_words {
    struct date_parts parts;
    int numbers[MOST_NUMBERS];
    size_t sizes[MOST_NUMBERS]; /* in digits */
    size_t count;
    size_t month_at; /* how many numbers come before the month's name */
    char mark;       /* the first between two parts */
    bool is_padded;  /* a number starts with 0 */
};

int year_of_two_digits(const struct notation *notation, int digits) {
    int first = notation->first_year ? (int)notation->first_year : USUAL_FIRST_YEAR;
    return first + (digits + 100 - first % 100) % 100;
}

/* ---- Zones ---- */

bool take_offset(struct text *rest, int *offset) {
    struct text after = *rest;
    bool has_name = take_text(&after, "UTC") || take_text(&after, "GMT") || take_text(&after, "Z");
    int sign = take_text(&after, "+") ? 1 : take_text(&after, "-") ? -1 : 0;
    struct text digits = after;
    int places[3] = {0};
    TRY(sign ? take_count(&after, text_take_digits(&digits).size == 3 ? 1 : 2, &places[0])
             : has_name);
    for (size_t i = 1; sign && i < COUNT_OF(places); i++) {
        digits = after;
        take_text(&digits, ":");
        if (take_count(&digits, 2, &places[i]))
            after = digits;
    }
    TRY(places[0] < 24 && places[1] < 60 && places[2] < 60 && !starts_with_digit(after) &&
        !(after.size && ascii_is_letter(after.data[0])));
    *offset = sign * (places[0] * 3600 + places[1] * 60 + places[2]);
    *rest = after;
    return true;
}

static bool is_in_capitals(struct text name) {
    for (size_t i = 0; i < name.size; i++)
        if (name.data[i] < 'A' || name.data[i] > 'Z')
            return false;
    return true;
}

/* An offset, a name such as Europe/Oslo or CEST, or both, the name perhaps in brackets. */
void take_zone(struct text *rest, struct date_parts *parts) {
    struct text after = *rest;
    take_spaces(&after);
    parts->has_offset = take_offset(&after, &parts->offset);
    *rest = parts->has_offset ? after : *rest;
    take_spaces(&after);
    const char *close = take_text(&after, "[") ? "]" : take_text(&after, "(") ? ")" : "";
    struct text name = {after.data, 0};
    while (name.size < after.size &&
           (ascii_is_letter(name.data[name.size]) ||
            (name.size &&
             strchr(close[0] ? "/_+-0123456789 " : "/_+-0123456789", name.data[name.size]))))
        name.size++;
    after = text_after(after, name.size);
    bool is_abbreviation = name.size >= 2 && name.size <= 5 &&
                           (name.data[name.size - 1] == 'T' || is_in_capitals(name)) &&
                           !text_is(name, "AM") && !text_is(name, "PM") &&
                           !find_name(name, month_names, 12, true) &&
                           !find_name(name, weekday_names, 7, true);
    if (take_text(&after, close) &&
        (is_abbreviation || text_contains(name, TEXT("/")) || (close[0] && parts->has_offset))) {
        parts->zone = name;
        *rest = after;
    }
}

static bool refuse_local_time(struct value_reader *reader, size_t count) {
    reader->value.form = FORM_BROKEN;
    return reader_refuse(reader, local_time_fault(count),
                         "Mend the cell, or write its offset after it, as in 02:30+01:00.");
}

/* An abbreviation means nothing alone, since IST is three zones. Within a zone it is exact. */
static bool find_offset(struct value_reader *reader, struct date_parts *parts, int64_t local) {
    const struct zone *zone = reader->notation->zone;
    bool is_name = text_contains(parts->zone, TEXT("/"));
    reader->value.unit = parts->has_offset || is_name ? TEXT("Z")
                         : parts->zone.size           ? parts->zone
                                                      : TEXT("local");
    if (parts->has_offset || (!reader->is_asked && !is_name) || (!zone && !parts->zone.size))
        return true;
    if (is_name && !(zone = zone_named(parts->zone)))
        return reader_refuse(reader, "in a time zone that this system does not know",
                             "Check its name, and that tzdata is installed.");
    int offsets[2];
    size_t count = zone_offsets_at(zone, local, offsets);
    if (is_name || !parts->zone.size) {
        parts->offset = count ? offsets[0] : 0;
        return count == 1 || refuse_local_time(reader, count);
    }
    size_t fitting = 0;
    for (size_t i = 0; i < count; i++) {
        struct zone_time time = zone_time_at(zone, local - offsets[i]);
        if (text_is(parts->zone, time.abbreviation)) {
            parts->offset = offsets[i];
            fitting++;
        }
    }
    if (!fitting && count)
        return reader_refuse(
            reader,
            "in a zone whose letters could mean several, or are not the zone's at that time",
            "Give the zone that they stand for, as in zone: America/New_York.");
    return fitting == 1 || refuse_local_time(reader, count);
}

/* ---- Taking the cell apart ---- */

static bool is_complete(const struct date_words *words) {
    return words->parts.day_of_year || words->count + !!words->parts.day.month == MOST_NUMBERS;
}

static bool take_clock(struct value_reader *reader, struct date_words *words) {
    TRY(!words->parts.has_time && take_time(reader, &words->parts.seconds));
    words->parts.has_time = true;
    take_zone(&reader->rest, &words->parts);
    return true;
}

static void add_number(struct date_words *words, struct text *digits, size_t size) {
    words->is_padded |= digits->data[0] == '0';
    words->sizes[words->count] = size;
    take_count(digits, size, &words->numbers[words->count++]);
}

/* "20210714", or "14072021" and "140721" where the order is stated. */
static bool add_run(const struct value_reader *reader, struct date_words *words,
                    struct text digits) {
    enum date_order order = reader->notation->order;
    TRY(reader->is_asked && !words->count && !words->parts.day.month &&
        (digits.size == 8 || (digits.size == 6 && order)));
    /* What could end in a month and a day does not end in a year. */
    if (digits.size == 8 && text_compare(text_after(digits, 4), TEXT("1231")) <= 0)
        order = DATES_YMD;
    size_t year_size = digits.size - 4;
    for (size_t i = 0; i < MOST_NUMBERS; i++)
        add_number(words, &digits, i == (order > DATES_YMD ? 2 : 0) ? year_size : 2);
    return true;
}

static bool take_number(struct value_reader *reader, struct date_words *words) {
    struct text after = reader->rest;
    struct text digits = text_take_digits(&after);
    struct text half = after;
    bool is_exif = words->count == 1 && words->sizes[0] == 4 && !words->mark &&
                   !words->parts.day.month; /* 2021:07:14 */
    if (is_complete(words) || (digits.size <= 2 && !(is_exif && reader->is_asked) &&
                               (text_starts_with(after, TEXT(":")) || take_half(&half, false))))
        return take_clock(reader, words);
    if (digits.size == 12 || digits.size == 14) /* the time follows with no mark */
        digits.size = 8;
    reader->rest = text_after(reader->rest, digits.size);
    if (reader->is_asked && digits.size == 3 && words->count == 1 && words->sizes[0] == 4 &&
        words->mark == '-' && !words->parts.day.month) /* 2021-195 */
        return take_count(&digits, 3, &words->parts.day_of_year) && words->parts.day_of_year;
    if (digits.size > 4)
        return add_run(reader, words, digits);
    add_number(words, &digits, digits.size);
    (void)(take_text(&reader->rest, "st") || take_text(&reader->rest, "nd") ||
           take_text(&reader->rest, "rd") || take_text(&reader->rest, "th") ||
           take_text(&reader->rest, ":"));
    return true;
}

/* "2021-W28-3" */
static bool take_week(struct value_reader *reader, struct date_words *words) {
    struct week week = {words->numbers[0], 0};
    int weekday;
    struct day day;
    TRY(reader->is_asked && words->count == 1 && !words->parts.day.month &&
        take_count(&reader->rest, 2, &week.number));
    take_text(&reader->rest, "-");
    TRY(take_weekday_number(&reader->rest, &weekday) && week_to_day(week, weekday - 1, &day));
    *words = (struct date_words){
        words->parts, {day.year, day.month, day.day}, {4, 2, 2}, .count = MOST_NUMBERS};
    return true;
}

static bool take_word(struct value_reader *reader, struct date_words *words) {
    static const char *const fillers[] = {"of", "the", "at", "on", "T"};
    struct text start = reader->rest;
    struct text word = take_letters(&reader->rest);
    int month = words->parts.day.month || is_complete(words)
                    ? 0
                    : find_name(word, month_names, 12, reader->is_asked);
    if (month) {
        words->parts.day.month = month;
        words->month_at = words->count;
        return true;
    }
    if (!words->parts.weekday &&
        (words->parts.weekday = find_name(word, weekday_names, 7, reader->is_asked)))
        return true;
    if (text_is(word, "W"))
        return take_week(reader, words);
    for (size_t i = 0; i < COUNT_OF(fillers); i++)
        if (text_is_ignoring_ascii_case(word, fillers[i]))
            return true;
    reader->rest = start;
    return word.size && take_clock(reader, words);
}

/* A hyphen that joins nothing to a number is its sign, as of a year before the first. */
static bool is_at_minus(struct text cell, struct text rest) {
    return rest.data[0] == '-' && starts_with_digit(text_after(rest, 1)) &&
           (rest.size == cell.size || strchr(" ,[", rest.data[-1]));
}

static bool take_words(struct value_reader *reader, struct date_words *words) {
    const struct text cell = reader->rest;
    struct text *rest = &reader->rest;
    while (rest->size) {
        char next = rest->data[0];
        struct date_parts *parts = &words->parts;
        /* git puts the year between the time and its offset. */
        if (parts->has_time && !parts->has_offset && is_complete(words) && strchr("+-", next)) {
            TRY(parts->has_offset = take_offset(rest, &parts->offset));
        } else if (is_at_minus(cell, *rest)) {
            return reader_refuse(reader, "not a date, since it has a negative number", NULL);
        } else if (strchr(reader->is_asked ? " \t,;./-[]" : " \t,;./-", next)) {
            words->mark = (char)(words->mark ? words->mark : next);
            *rest = text_after(*rest, 1);
        } else if (!take_text(rest, "年") && !take_text(rest, "月") && !take_text(rest, "日") &&
                   !take_text(rest, "'")) {
            TRY((ascii_is_digit(next) ? take_number : take_word)(reader, words));
        }
    }
    return true;
}

/* ---- Giving the numbers their parts ---- */

/* Three digits are a slip sooner than a year. */
static bool is_year_at(const struct date_words *words, size_t at) {
    return words->sizes[at] == 2 || words->sizes[at] == 4;
}

static int year_at(const struct value_reader *reader, const struct date_words *words, size_t at) {
    return words->sizes[at] > 2 ? words->numbers[at]
                                : year_of_two_digits(reader->notation, words->numbers[at]);
}

static bool place_beside_name(struct value_reader *reader, struct date_words *words) {
    struct day *day = &words->parts.day;
    if (words->count == 2) {
        size_t year = !(words->sizes[0] > 2 ||
                        (words->sizes[1] <= 2 && reader->notation->order == DATES_YMD));
        *day = (struct day){year_at(reader, words, year), day->month, words->numbers[!year]};
        return is_year_at(words, year) && words->sizes[!year] <= 2;
    }
    /* MARCH1 and SEPT2 are genes. */
    TRY(words->count == 1 && words->sizes[0] != 3 && (reader->is_asked || words->mark));
    bool is_year = words->sizes[0] == 4;
    *day = (struct day){is_year ? words->numbers[0] : ANY_LEAP_YEAR, day->month,
                        is_year ? 1 : words->numbers[0]};
    reader->value.form = is_year ? FORM_MONTH : FORM_DAY;
    if (is_year || words->month_at || words->mark != '-' || words->sizes[0] != 2)
        return true;
    reader->value.form = FORM_NUMERIC_DATE; /* spreadsheets write May 2021 as May-21 */
    return reader_refuse(reader, "a month with a number that could be its day or its year",
                         "Give format: '%b-%y' for a year.");
}

/* Versions and lists are spelt with points and hyphens too, but have no year and no zeros. */
static bool refuse_order(struct value_reader *reader, const struct date_words *words) {
    const int *numbers = words->numbers;
    bool is_spelt_so = words->mark == '/' || (words->mark && strchr(".-", words->mark) &&
                                              (words->is_padded || words->sizes[2] == 4));
    bool could_be = numbers[0] && numbers[1] && MIN(numbers[0], numbers[1]) <= 12 &&
                    MAX(numbers[0], numbers[1]) <= 31;
    reader->value.form =
        is_spelt_so && could_be && words->sizes[2] % 2 == 0 ? FORM_NUMERIC_DATE : FORM_TEXT;
    return reader_refuse(reader, "not a date without the order of its numbers",
                         numbers[1] > 12
                             ? "format: mdy reads the month first, and format: dmy the day."
                             : "format: dmy reads the day first, and format: mdy the month.");
}

static bool place_numbers(struct value_reader *reader, struct date_words *words) {
    const int *numbers = words->numbers;
    enum date_order order = reader->notation->order;
    struct day *day = &words->parts.day;
    if (words->parts.day_of_year) {
        *day = (struct day){numbers[0], 1, 1};
        return true;
    }
    if (words->count == 2) {
        size_t year = words->sizes[1] == 4;
        *day = (struct day){numbers[year], numbers[!year], 1};
        reader->value.form = FORM_MONTH;
        return words->sizes[year] == 4 && words->sizes[!year] <= 2 && day->month >= 1 &&
               day->month <= 12 &&
               (reader->is_asked || (!year && words->mark == '-' && words->sizes[1] == 2));
    }
    TRY(words->count == MOST_NUMBERS && words->sizes[1] <= 2);
    if (words->sizes[0] > 2 || (order == DATES_YMD && words->sizes[2] <= 2)) {
        *day = (struct day){year_at(reader, words, 0), numbers[1], numbers[2]};
        return is_year_at(words, 0) && words->sizes[2] <= 2 &&
               (reader->is_asked ||
                (words->sizes[0] == 4 && !strchr(" ,;", words->mark ? words->mark : '-')));
    }
    TRY(order > DATES_YMD || refuse_order(reader, words));
    *day = (struct day){year_at(reader, words, 2), numbers[order == DATES_DMY],
                        numbers[order != DATES_DMY]};
    return is_year_at(words, 2);
}

/* ---- The whole ---- */

/* The quick way to take apart the start of most cells: three numbers with one mark between them. */
static void take_usual_numbers(struct value_reader *reader, struct date_words *words) {
    struct text rest = reader->rest;
    struct text digits[MOST_NUMBERS];
    char mark = 0;
    for (size_t i = 0; i < MOST_NUMBERS; i++) {
        digits[i] = text_take_digits(&rest);
        char next = (char)(rest.size ? rest.data[0] : '\0');
        mark = (char)(i ? mark : next);
        bool has_clock = (next == ' ' || next == 'T') && rest.size > 3 &&
                         ascii_is_digit(rest.data[1]) && rest.data[3] == ':';
        bool goes_on = i + 1 < MOST_NUMBERS
                           ? next == mark && (next == '-' || next == '/' || next == '.')
                           : !next || has_clock;
        if (!digits[i].size || digits[i].size == 3 || digits[i].size > 4 || !goes_on)
            return;
        rest = text_after(rest, rest.size > 0);
    }
    for (size_t i = 0; i < MOST_NUMBERS; i++)
        add_number(words, &digits[i], digits[i].size);
    words->mark = mark;
    reader->rest = rest;
}

/* And then the rest, if that is a time such as 09:05 or 09:05:33, and perhaps a Z. */
static void take_usual_clock(struct value_reader *reader, struct date_words *words) {
    struct text rest = reader->rest;
    int places[3] = {0};
    bool has_offset = text_remove_suffix(&rest, TEXT("Z"));
    bool has_seconds = rest.size == sizeof "00:00:00" - 1;
    if (!is_complete(words) || (!has_seconds && rest.size != sizeof "00:00" - 1))
        return;
    for (size_t i = 0, before = rest.size; i < 2U + has_seconds; i++, before = rest.size)
        if ((i && !take_text(&rest, ":")) || !take_count(&rest, 2, &places[i]) ||
            before - rest.size != 2U + !!i || places[i] >= (i ? 60 : 24))
            return;
    words->parts.has_time = true;
    words->parts.has_offset = has_offset;
    words->parts.seconds = number_of(places[0] * 3600 + places[1] * 60 + places[2]);
    reader->rest = rest;
}

static bool take_freely(struct value_reader *reader, struct date_parts *parts) {
    struct date_words words = {*parts, .count = 0};
    take_usual_numbers(reader, &words);
    take_usual_clock(reader, &words);
    if (!take_words(reader, &words)) {
        reader->value.form = is_complete(&words) ? reader->value.form : FORM_TEXT;
        return false;
    }
    reader->fault = NULL;
    reader->value.form = words.parts.has_time ? FORM_TIMESTAMP : FORM_DATE;
    if (!(words.parts.day.month ? place_beside_name : place_numbers)(reader, &words)) {
        reader->value.form =
            reader->value.form == FORM_NUMERIC_DATE ? FORM_NUMERIC_DATE : FORM_TEXT;
        return false;
    }
    *parts = words.parts;
    return true;
}

bool read_date(struct value_reader *reader) {
    struct quantity *value = &reader->value;
    struct date_parts parts = {.seconds = number_of(0)};
    TRY((reader->notation->pattern.size ? take_by_pattern : take_freely)(reader, &parts));
    value->number = parts.seconds;
    if (reader->notation->kind == KIND_TIME) {
        value->form = FORM_TIME;
        return check_leap_second(reader, value->number);
    }
    int64_t days;
    struct day day = parts.day;
    if (!day_to_count(day, &days) ||
        (parts.day_of_year &&
         (!day_of_count(days += parts.day_of_year - 1, &day) || day.year != parts.day.year))) {
        value->form = value->form == FORM_DAY ? FORM_TEXT : FORM_BROKEN;
        return reader_refuse(
            reader,
            arena_format(reader->arena, "no day of the calendar: year %d, month %d, day %d",
                         parts.day.year, parts.day.month, MAX(parts.day.day, parts.day_of_year)),
            NULL);
    }
    value->has_wrong_weekday =
        parts.weekday && value->form >= FORM_DATE && parts.weekday - 1 != weekday_of_count(days);
    int64_t local = days * DAY_SECONDS +
                    number_floor(reader->arena, parts.seconds, NULL).numerator -
                    reader->has_leap_second;
    bool needs_offset =
        reader->is_asked ? reader->notation->kind == KIND_TIMESTAMP : value->form == FORM_TIMESTAMP;
    TRY(!needs_offset || find_offset(reader, &parts, local));
    /* 24:00 ends its day, and so belongs to it. */
    if (!needs_offset && number_compare(parts.seconds, number_of(DAY_SECONDS)) >= 0)
        parts.seconds = number_of(DAY_SECONDS - 1);
    value->number = number_add(reader->arena, parts.seconds,
                               number_of(days * DAY_SECONDS - (needs_offset ? parts.offset : 0)));
    TRY(!needs_offset || check_leap_second(reader, value->number));
    struct moment moment;
    return (day.year > 1 && day.year < LAST_YEAR) ||
           moment_of(reader->arena, value->number, &moment) ||
           reader_refuse(reader, "outside the years 1 to 9999", NULL);
}
