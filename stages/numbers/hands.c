/* hands: the angles of a clock's hands at a time. The inverse of `clock`. */
#include "pipeline/language/stage/stage.h"

enum hand {
    GET_ANGLE,
    GET_HOUR,
    GET_MINUTE,
    GET_SECOND,
};

struct hands {
    struct cell_options cells;
    int get;
    bool is_signed;
};

static const struct option options[] = {
    CELL_OPTIONS("times such as `3:15`, `15:15:30.5` or `3:15 PM`"),
    {OPTION(struct hands, get, CHOICE), .choices = CHOICES("angle", "hour", "minute", "second"),
     .fallback = "angle",
     .help = "the angle from the hour hand to the minute hand, or one hand's from 12"},
    {.name = "signed",
     .type = OPTION_FLAG,
     .offset = offsetof(struct hands, is_signed),
     .help = "give an angle past 180 as a negative one"},
    {0},
};

/* A time of day; or else hours with any number of places after them, which are spelt as an angle's
 * are. A dial looks the same in both halves of the day. */
static bool read_hours(struct context *context, struct text cell, struct number *hours) {
    const struct type *type = context->field->type;
    struct notation notation = {KIND_TIME, .comma = type->notation.comma};
    struct quantity value;
    if (type->name == TYPE_TIME
            ? type_read(context->scratch, type, cell, &value, context->error)
            : quantity_read(context->scratch, &notation, cell, &value, context->error)) {
        *hours = number_divide(context->scratch, value.number, number_of(3600));
        return true;
    }
    struct error as_places;
    half_remove(&cell);
    for (size_t i = 0; i < cell.size; i++)
        TRY(!ascii_is_letter(cell.data[i]) && !strchr("'\"", cell.data[i]));
    TRY(!text_contains(cell, TEXT("°")));
    notation.kind = KIND_ANGLE;
    TRY(quantity_read(context->scratch, &notation, cell, &value, &as_places));
    *hours = value.number;
    return (!value.is_negative && number_compare(*hours, number_of(24)) < 0) ||
           FAIL(context->error, "no clock shows %s, since the hours run from 0 to 23",
                QUOTED(
                    number_format(context->scratch, number_floor(context->scratch, *hours, NULL))));
}

static bool hands_cell(const void *state, struct context *context, struct text cell,
                       struct text *result) {
    static const int64_t degrees_an_hour[] = {
        [GET_ANGLE] = 360 - 30, [GET_HOUR] = 30, [GET_MINUTE] = 360, [GET_SECOND] = 360L * 60};
    const struct hands *hands = state;
    struct arena *scratch = context->scratch;
    if (has_unknown(context, cell))
        return true;
    struct number hours;
    TRY(read_hours(context, cell, &hours));
    struct number angle = number_modulo(
        scratch, number_multiply(scratch, hours, number_of(degrees_an_hour[hands->get])),
        number_of(360));
    if (hands->is_signed && number_compare(angle, number_of(180)) > 0)
        angle = number_subtract(scratch, angle, number_of(360));
    *result = number_format(scratch, angle);
    return true;
}

const struct stage stage_hands = {
    .name = "hands",
    .summary = "Find the exact angle between a clock's hands at a time.",
    .details = "Angles are in degrees, clockwise, from 0 up to 360. A time is the hours and any "
               "number of base-60 digits, with colons or spaces between them; the last may have a "
               "fraction. `clock` goes the other way.",
    OPTIONS_INTO(options, struct hands),
    .example = {.step = "hands: {column: time, into: angle}",
                .input = "time\n3:00\n12:01:12 AM\n",
                .output = "time,angle\n3:00,270\n12:01:12 AM,6.6\n"},
    .gives = gives_number,
    .cell = hands_cell,
};
