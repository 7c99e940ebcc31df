/* clock: the exact time, from the hour and the angle between the hands. */
#include "pipeline/language/stage/stage.h"

struct clock {
    struct column hour;
    struct column angle;
    struct column meridiem;
    column_list into;
};

static const struct option options[] = {
    {OPTION(struct clock, hour, COLUMN), .required = true,
     .help = "the hour: 0 to 23, or I to XII, perhaps followed by AM or PM"},
    {OPTION(struct clock, angle, COLUMN), .required = true,
     .help = "clockwise from the hour hand to the minute hand, as in `12.5` or `12°30′`"},
    {OPTION(struct clock, meridiem, COLUMN), .help = "AM or PM, for hours from 1 to 12"},
    {OPTION(struct clock, into, NAME), .many = true, .fallback = "hours minutes",
     .help = "the columns for the hours and the minutes"},
    {0},
};

static bool clock_bind(void *state, struct binding *binding) {
    struct clock *clock = state;
    return bind_results_as(binding, clock->into, 2, "for the hours, and for the minutes",
                           type_computed(TYPE_NUMBER));
}

static bool read_meridiem(struct context *context, struct text cell, enum half *half) {
    if (cell.size == 2 && cell.data[1] == 'M' && (cell.data[0] == 'A' || cell.data[0] == 'P')) {
        *half = cell.data[0] == 'A' ? HALF_AM : HALF_PM;
        return true;
    }
    cell = unicode_trim(cell);
    *half = half_remove(&cell);
    return (*half != HALF_UNSTATED && !cell.size) || FAIL(context->error, "not AM or PM");
}

/* Dials write 4 as IIII or IV. Unicode has a character for each numeral, in either case. */
APART static bool read_roman(struct text cell, int64_t *hour) {
    static const char *const numerals[] = {
        "I",    "II",  "III", "IV",  "V",    "VI",    "VII", "VIII", "IX",  "X",    "XI",   "XII",
        "XIII", "XIV", "XV",  "XVI", "XVII", "XVIII", "XIX", "XX",   "XXI", "XXII", "XXIII"};
    cell = text_is_ignoring_ascii_case(cell, "IIII") ? TEXT("IV") : cell;
    for (*hour = 1; *hour <= (int64_t)COUNT_OF(numerals); ++*hour)
        if (text_is_ignoring_ascii_case(cell, numerals[*hour - 1]))
            return true;
    int32_t numeral = cell.size ? utf8_next(&cell) : 0;
    *hour = numeral % 16 + 1;
    return !cell.size && numeral >= 0x2160 && numeral < 0x2180 && *hour <= 12;
}

static bool read_hour(struct context *context, const struct field *field, struct text cell,
                      enum half half, int64_t *hours) {
    uint64_t plain;
    if (text_to_count(cell, &plain)) {
        *hours = (int64_t)plain;
    } else {
        cell = unicode_trim(cell);
        enum half own = half_remove(&cell);
        if (own != HALF_UNSTATED && half != HALF_UNSTATED && own != half)
            return FAIL(context->error, "at odds with the meridiem");
        half = own == HALF_UNSTATED ? half : own;
        if (!read_roman(cell, hours) && !read_integer(context, field, cell, hours))
            return FAIL(context->error, "not an hour, such as 7 or VII");
    }
    if (*hours < 0 || *hours > 23)
        return FAIL(context->error, "not an hour from 0 to 23");
    return half_apply(half, hours) ||
           FAIL(context->error, "not an hour that can be %s", half == HALF_AM ? "AM" : "PM");
}

/* The minute hand gains 11/2 degrees a minute on the hour hand, from 30 an hour behind. */
static bool read_minutes(struct context *context, const struct field *field, struct text cell,
                         int64_t hours, struct number *minutes) {
    struct arena *scratch = context->scratch;
    struct number angle;
    TRY(read_places(context, field, cell, &angle, &(bool){0}));
    struct number gained = number_modulo(
        scratch, number_add(scratch, angle, number_of(30 * (hours % 12))), number_of(360));
    *minutes = number_multiply(scratch, gained, number_ratio(2, 11));
    if (number_compare(*minutes, number_of(60)) < 0)
        return true;
    return FAIL_HINT(context->error,
                     "Check the hour, and the angle's sign: it runs clockwise from the hour hand "
                     "to the minute hand.",
                     "the hands never stand so in hour %d", (int)hours);
}

static bool clock_row(const void *state, struct context *context, struct row row) {
    const struct clock *clock = state;
    struct text hour = row_cell(row, clock->hour.at);
    struct text angle = row_cell(row, clock->angle.at);
    if (is_unknown(context, hour) || is_unknown(context, angle))
        return true;
    enum half half = HALF_UNSTATED;
    if (column_is_given(&clock->meridiem)) {
        struct text meridiem = row_cell(row, clock->meridiem.at);
        if (is_unknown(context, meridiem))
            return true;
        TRY(read_meridiem(context, meridiem, &half) ||
            blame_cell(context, row, clock->meridiem.at));
    }
    int64_t hours = 0;
    struct number minutes = number_of(0);
    TRY(read_hour(context, clock->hour.field, hour, half, &hours) ||
        blame_cell(context, row, clock->hour.at));
    TRY(read_minutes(context, clock->angle.field, angle, hours, &minutes) ||
        blame_cell(context, row, clock->angle.at));
    context->results[0] = number_format(context->scratch, number_of(hours));
    context->results[1] = number_format(context->scratch, minutes);
    return true;
}

const struct stage stage_clock = {
    .name = "clock",
    .summary = "Find the exact time from the hour and the angle between the hands.",
    .details = "The hours run from 0 to 23, so 12 AM is 0. The minutes are `2/11 * ((30 * (hours "
               "mod 12) + angle) mod 360)`. "
               "An angle that would give 60 or more never occurs in that hour, and is an error. If "
               "any of a row's cells is unknown, both results are blank.",
    OPTIONS_INTO(options, struct clock),
    .example = {.step = "clock: {hour: hour, meridiem: ampm, angle: angle}",
                .input = "hour,ampm,angle\n12,AM,6.6\nIII,p.m.,0°\n",
                .output =
                    "hour,ampm,angle,hours,minutes\n12,AM,6.6,0,1.2\nIII,p.m.,0°,15,16.(36)\n"},
    .picture = {"clock", .columns = "into"},

    .bind = clock_bind,
    .row = clock_row,
};
