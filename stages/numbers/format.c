/* format: plain values as people write them. */
#include "stages/shared/notation.h"

struct formatting {
    struct cell_options cells;
    struct notation notation;
    struct notation typed; /* for cells that are no plain numbers */
};

#define NOTATION offsetof(struct formatting, notation)

static const struct option options[] = {
    CELL_OPTIONS("values as `parse` gives them"),
    {KIND_OPTION(NOTATION), .choices = CHOICES("number", NAMES_OF_OTHER_KINDS)},
    {NOTATION_OPTION(NOTATION, "places", places, INTEGER), .least = -1000, .most = 1000,
     .stated = NOTATION + offsetof(struct notation, has_places),
     .help = "round to this many decimals, of the number or of the last place"},
    FORMAT_OPTION(NOTATION,
                  "a pattern such as `$#,##0.00`, `H:MM` or `%d %b %Y`; or `dmy` or `mdy`"),
    ZONE_OPTION(
        NOTATION,
        "in which to write timestamps, such as `Europe/Oslo`; without it, the column's, or UTC"),
    {0},
};

static bool suits_number(struct notation notation, struct binding *binding) {
    notation.kind = KIND_NUMBER;
    return (notation.has_places || notation.format.size) &&
           notation_prepare(&notation, binding->arena, binding->conventions.comma,
                            &(struct error){0});
}

static bool format_bind(void *state, struct binding *binding) {
    struct formatting *formatting = state;
    default_kind(&formatting->notation, formatting->cells.column,
                 suits_number(formatting->notation, binding));
    const struct notation *zoned = zone_of_columns(&formatting->notation, formatting->cells.column);
    if (zoned)
        formatting->notation.zone_name = zoned->zone_name;
    TRY(bind_notation(binding, &formatting->notation));
    const struct notation *notation = &formatting->notation;
    formatting->typed = (struct notation){
        .kind = notation->kind, .zone = notation->zone, .comma = binding->conventions.comma};
    if (notation->kind == KIND_DURATION)
        formatting->typed.pattern = notation->pattern;
    return true;
}

/* Whether what is written for a value, which needs no rounding, is read back as that by the type.
 */
static bool reads_back(struct arena *arena, const struct notation *written, const struct type *type,
                       struct number number) {
    struct text text;
    struct quantity value;
    struct error unread;
    return quantity_write(arena, written, number, &text, &(bool){0}, &unread) &&
           type_read(arena, type, text, &value, &unread) && !value.has_unnamed_places &&
           number_compare(value.number, number) == 0;
}

/* The result keeps its type unless the pattern leaves out a part, as '%b' does, or adds words. */
static const struct type *format_gives(const void *state, struct binding *binding) {
    static const int64_t samples[][2] = {
        [KIND_NUMBER] = {1234000, -5000},
        [KIND_DURATION] = {30L * 3600, 3600},
        [KIND_TIME] = {21L * 3600, 3600},
        [KIND_ANGLE] = {47, -3},
        [KIND_DATE] = {-9000L * DAY_SECONDS, 18822L * DAY_SECONDS},
        [KIND_TIMESTAMP] = {-9000L * DAY_SECONDS, 18822L * DAY_SECONDS + 21L * 3600}};
    const struct notation *written = &((const struct formatting *)state)->notation;
    struct notation notation = *written;
    if (notation.kind == KIND_NUMBER && !notation.pattern.size)
        return notation.comma < COMMA_IS_DECIMAL
                   ? type_computed(TYPE_NUMBER)
                   : type_typed(binding->arena, TYPE_NUMBER, COMMA_OR_POINT_IS_DECIMAL);
    for (notation.comma = COMMA_GROUPS_THOUSANDS; notation.comma <= COMMA_IS_DECIMAL;
         notation.comma++) {
        const struct type *type = type_in(binding->arena, &notation);
        if (reads_back(binding->arena, written, type, number_of(samples[notation.kind][0])) &&
            reads_back(binding->arena, written, type, number_of(samples[notation.kind][1])))
            return type;
    }
    return NULL;
}

/* As 0930 is, which parse never gives. */
static bool is_padded(struct text cell) {
    return cell.size > 1 && cell.data[0] == '0' && ascii_is_digit(cell.data[1]);
}

static bool read_value(const struct notation *typed, struct context *context, struct text cell,
                       struct number *number, bool *is_known) {
    const struct field *field = context->field;
    struct quantity value = {.number = number_of(0)};
    struct error no_date;
    *is_known = true;
    if (type_is_numeric(field->type) && typed->kind != KIND_DATE)
        return read_number(context, field, cell, number);
    bool is_number =
        number_parse(context->scratch, cell, field->type->notation.comma, number) == NUMBER_OK &&
        !type_is_dated(field->type);
    if (is_number && typed->kind == KIND_TIMESTAMP && cell.size == sizeof "20210714" - 1 &&
        (cell.data[0] == '1' || cell.data[0] == '2') &&
        quantity_read(context->scratch, typed, cell, &value, &no_date))
        report_cell(context, ABOUT_DATE_OR_SECONDS, field, cell);
    if (is_number && typed->kind != KIND_DATE && !(typed->kind == KIND_TIME && is_padded(cell)))
        return read_number(context, field, cell, number);
    TRY(read_quantity(context, field, typed, cell, &value, is_known));
    *number = value.number;
    return quantity_is_whole_date(&value, context->error);
}

static bool format_cell(const void *state, struct context *context, struct text cell,
                        struct text *result) {
    const struct formatting *formatting = state;
    struct number number;
    bool is_known;
    bool is_decimal = true;
    TRY(read_value(&formatting->typed, context, cell, &number, &is_known));
    TRY(!is_known || quantity_write(context->scratch, &formatting->notation, number, result,
                                    &is_decimal, context->error));
    if (!is_decimal)
        report_cell(context, ABOUT_ENDLESS_DECIMALS, context->field, cell);
    return true;
}

const struct stage stage_format = {
    .name = "format",
    .summary = "Write numbers, times, angles and dates for people and other tools.",
    .details =
        "It undoes `parse`. Rounding is exact, takes halves away from zero, and carries, so no "
        "place ever shows 60. Without `places` or a pattern, nothing is rounded. "
        "A `duration` is written as `8:05:09`, a `time` as `08:05:09`, an `angle` as `12°30′00″`, "
        "and a `timestamp` in ISO form, which may also be given as seconds since 1970. "
        "The manual's page on values explains the patterns.",
    OPTIONS_INTO(options, struct formatting),
    .example = {.step = "format: {column: mean, places: 2, into: shown}",
                .input = "mean\n86165/577\n14500\n0.(6)\n",
                .output = "mean,shown\n86165/577,149.33\n14500,14500.00\n0.(6),0.67\n"},
    .bind = format_bind,
    .gives = format_gives,
    .cell = format_cell,
};
