/* parse: the plain value of a cell as people write it. */
#include "stages/shared/notation.h"

extern const struct stage stage_parse_json;

struct parse {
    struct cell_options cells;
    struct notation notation;
    int negative;
};

static const struct option options[] = {
    CELL_OPTIONS("the values"),
    {KIND_OPTION(offsetof(struct parse, notation)),
     .choices = CHOICES("number", NAMES_OF_OTHER_KINDS, "json")},
    READING_OPTIONS(offsetof(struct parse, notation)),
    NEGATIVE_OPTION(struct parse),
    {0},
};

static bool parse_bind(void *state, struct binding *binding) {
    struct parse *parse = state;
    if (parse->notation.kind > KIND_TIMESTAMP)
        return FAIL_HINT(binding->error,
                         "Write it as a step, as in parse: {column: NAME, as: json}.",
                         "JSON is spread into columns, so it has no place in an expression");
    default_kind(&parse->notation, parse->cells.column, true);
    take_negative(&parse->notation, parse->negative);
    return bind_notation(binding, &parse->notation);
}

static const struct type *parse_gives(const void *state, struct binding *binding) {
    const struct parse *parse = state;
    const struct notation *zoned = zone_of_columns(&parse->notation, parse->cells.column);
    return zoned ? type_computed_in_zone(binding->arena, zoned)
                 : type_computed((enum type_name)(TYPE_NUMBER + parse->notation.kind));
}

static bool parse_cell(const void *state, struct context *context, struct text cell,
                       struct text *result) {
    const struct notation *notation = &((const struct parse *)state)->notation;
    struct quantity value;
    bool is_known;
    TRY(read_quantity(context, context->field, notation, cell, &value, &is_known));
    if (!is_known)
        return true;
    TRY(quantity_is_whole_date(&value, context->error));
    *result = quantity_plain(context->scratch, (enum kind)notation->kind, value.number);
    return true;
}

const struct stage stage_parse = {
    .name = "parse",
    .summary = "Read amounts, times, angles and dates as people write them.",
    .details = "The result is exact and plain. A `number` may have groups of thousands, a "
               "currency, brackets or a percent sign: `$1,200.50` is `1200.5`, `(30.00)` is `-30` "
               "and `45%` is `0.45`. "
               "A `duration`, and a `time` since midnight, become seconds; `8:30` needs a "
               "`format`, `H:MM` or `M:SS`. An `angle` becomes degrees, a `date` "
               "`2021-07-14`, and a `timestamp` `2021-07-14T09:05:00Z`. "
               "With `as: json`, each key of a cell's JSON becomes a column such as "
               "`payload.size.width`, and `into` gives those another first name. "
               "The manual's page on values lists every spelling, and `format` goes back.",
    OPTIONS_INTO(options, struct parse),
    .example = {.step = "parse: {column: lap, as: duration, into: seconds}",
                .input = "lap\n1:02.5\n75:00:00\n1h 30m\n",
                .output = "lap,seconds\n1:02.5,62.5\n75:00:00,270000\n1h 30m,5400\n"},
    .gives = parse_gives,
    .bind = parse_bind,
    .cell = parse_cell,
    .variant = {"as", "json", &stage_parse_json},
};
