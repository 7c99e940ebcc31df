/* date: weekdays, parts of dates, and days between them, in the Gregorian calendar. */
#include "pipeline/data/value/calendar.h"
#include "stages/shared/notation.h"

enum date_property {
    GET_DATE,
    GET_DAYS,
    GET_WEEKDAY,
    GET_WEEKDAY_NUMBER,
    GET_YEAR,
    GET_MONTH,
    GET_MONTH_NAME,
    GET_DAY,
    GET_DAY_OF_YEAR,
    GET_SECONDS,
    GET_WEEK,
    GET_QUARTER,
    GET_MONTH_END,
};

struct date {
    struct cell_options cells;
    int get;
    struct notation notation;
    bool counts_days;
};

static const struct option options[] = {
    CELL_OPTIONS("dates such as `2022-11-06`, `6 Nov 2022` or `November 6th, 2022`"),
    {OPTION(struct date, get, CHOICE),
     .choices = CHOICES("date", "days", "weekday", "weekday-number", "year", "month", "month-name",
                        "day", "day-of-year", "seconds", "week", "quarter", "month_end"),
     .fallback = "date", .help = "what to give"},
    FORMAT_OPTION(
        offsetof(struct date, notation),
        "`ymd`, `dmy` or `mdy` for a date in numbers, a pattern, or `days` for a count of them"),
    FIRST_YEAR_OPTION(offsetof(struct date, notation)),
    ZONE_OPTION(offsetof(struct date, notation),
                "for `seconds`, of timestamps that name none; without it, UTC"),
    {0},
};

static bool date_bind(void *state, struct binding *binding) {
    struct date *date = state;
    date->counts_days = text_is_ignoring_ascii_case(date->notation.format, "days");
    date->notation.kind = date->get == GET_SECONDS ? KIND_TIMESTAMP : KIND_DATE;
    return date->counts_days || bind_notation(binding, &date->notation);
}

static const struct type *date_gives(const void *state, struct binding *binding) {
    (void)binding;
    int get = ((const struct date *)state)->get;
    bool is_text = get == GET_WEEKDAY || get == GET_MONTH_NAME || get == GET_WEEK;
    return type_computed(get == GET_DATE || get == GET_MONTH_END ? TYPE_DATE
                         : is_text                               ? TYPE_TEXT
                                                                 : TYPE_NUMBER);
}

static bool read_seconds(const struct date *date, struct context *context, struct text cell,
                         struct number *seconds) {
    if (date->counts_days) {
        int64_t days;
        TRY(read_integer(context, context->field, cell, &days));
        *seconds = number_multiply(context->scratch, number_of(days), number_of(DAY_SECONDS));
        return true;
    }
    struct quantity value;
    TRY(read_quantity(context, context->field, &date->notation, cell, &value, &(bool){0}));
    *seconds = value.number;
    return quantity_is_whole_date(&value, context->error);
}

static struct text week_text(struct arena *arena, struct week week) {
    return text_of(arena_format(arena, "%04d-W%02d", week.year, week.number));
}

static bool date_cell(const void *state, struct context *context, struct text cell,
                      struct text *result) {
    const struct date *date = state;
    if (has_unknown(context, cell))
        return true;
    struct number seconds;
    struct moment moment;
    TRY(read_seconds(date, context, cell, &seconds));
    if (!moment_of(context->scratch, seconds, &moment))
        return FAIL(context->error, "outside the years 1 to %d", LAST_YEAR);
    int weekday = weekday_of_count(moment.days);
    const int64_t numbers[] = {
        [GET_DAYS] = moment.days,
        [GET_WEEKDAY_NUMBER] = weekday + 1,
        [GET_YEAR] = moment.day.year,
        [GET_MONTH] = moment.day.month,
        [GET_DAY] = moment.day.day,
        [GET_DAY_OF_YEAR] = day_of_year(moment.day),
        [GET_QUARTER] = (moment.day.month + 2) / 3,
    };
    if (date->get == GET_DATE || date->get == GET_SECONDS)
        *result = quantity_plain(context->scratch, date->get == GET_DATE ? KIND_DATE : KIND_NUMBER,
                                 seconds);
    else if (date->get == GET_MONTH_END)
        *result = quantity_plain(
            context->scratch, KIND_DATE,
            number_of((moment.days + month_end(moment.day).day - moment.day.day) * DAY_SECONDS));
    else if (date->get == GET_WEEK)
        *result = week_text(context->scratch, week_of_count(moment.days));
    else if (date->get == GET_WEEKDAY || date->get == GET_MONTH_NAME)
        *result = text_of(date->get == GET_WEEKDAY ? weekday_names[weekday]
                                                   : month_names[moment.day.month - 1]);
    else
        *result = number_format(context->scratch, number_of(numbers[date->get]));
    return true;
}

const struct stage stage_date = {
    .name = "date",
    .summary = "Find a date's weekday, its parts, or its number among the days.",
    .details = "`days` counts from 1970-01-01, so that subtracting two gives the days between, and "
               "`format: days` turns such a count back into a date. `weekday-number` is 1 for "
               "Monday and 7 for Sunday. `week` is the ISO week with its year, as in `2020-W53`. "
               "`quarter` is a number from 1 to 4, and `month_end` the date of the month's last "
               "day. The calendar is the Gregorian, for all years from 1 to "
               "9999. A time of day after the date is ignored, except by `seconds`, which counts a "
               "timestamp's from the start of 1970 in UTC.",
    OPTIONS_INTO(options, struct date),
    .example = {.step = "date: {column: when, get: weekday, into: weekday}",
                .input = "when\n2022-11-06\n20 July 1969\n",
                .output = "when,weekday\n2022-11-06,Sunday\n20 July 1969,Sunday\n"},
    .bind = date_bind,
    .gives = date_gives,
    .cell = date_cell,
};
