/* sexagesimal: a number's whole part and its base-60 digits, each in a column. */
#include "pipeline/language/stage/stage.h"
#include "stages/shared/digits.h"

struct sexagesimal {
    struct column column;
    column_list into;
    struct column sign;
};

static const struct option options[] = {
    {OPTION(struct sexagesimal, column, COLUMN), .required = true,
     .help = "numbers, or values such as `1:18:05`, `12°30′ S` or `3:15 PM`"},
    {OPTION(struct sexagesimal, into, NAME), .many = true,
     .help = "a column for the whole part, then one for each digit; without it, the whole part "
             "replaces the source"},
    {OPTION(struct sexagesimal, sign, NAME),
     .help = "a column for `+` or `-`; with it, negative numbers are taken"},
    {0},
};

static bool sexagesimal_bind(void *state, struct binding *binding) {
    struct sexagesimal *sexagesimal = state;
    if (!sexagesimal->into.count)
        sexagesimal->into = (column_list){&sexagesimal->column, 1};
    return bind_results_as(binding, sexagesimal->into, sexagesimal->into.count, "",
                           type_computed(TYPE_NUMBER)) &&
           bind_result(binding, &sexagesimal->sign);
}

/* A time with AM or PM counts its hours from midnight. */
static bool read_cell(struct context *context, const struct field *field, struct text cell,
                      struct number *number, bool *is_negative) {
    struct text without_half = cell;
    struct quantity time;
    if (ascii_is_digit(cell.data[cell.size - 1]) || cell.data[cell.size - 1] == ')' ||
        !half_remove(&without_half))
        return read_places(context, field, cell, number, is_negative);
    TRY(quantity_read(context->scratch, &(struct notation){.kind = KIND_TIME}, cell, &time,
                      context->error));
    *number = number_divide(context->scratch, time.number, number_of(3600));
    return true;
}

static bool sexagesimal_row(const void *state, struct context *context, struct row row) {
    const struct sexagesimal *sexagesimal = state;
    struct arena *scratch = context->scratch;
    struct text cell = row_cell(row, sexagesimal->column.at);
    if (is_unknown(context, cell))
        return true;
    struct number rest = number_of(0);
    bool is_negative = false;
    TRY(read_cell(context, sexagesimal->column.field, cell, &rest, &is_negative) ||
        blame_cell(context, row, sexagesimal->column.at));
    if (column_is_given(&sexagesimal->sign)) {
        context->results[sexagesimal->into.count] = is_negative ? TEXT("-") : TEXT("+");
        rest = number_magnitude(scratch, rest);
    } else if (is_negative && number_sign(rest)) {
        return FAIL_HINT(context->error, "Name a column for its sign, with sign.",
                         "negative, so it has no base-60 digits") ||
               blame_cell(context, row, sexagesimal->column.at);
    }
    size_t count = sexagesimal->into.count - 1;
    uint32_t *digits = ARENA_NEW(scratch, uint32_t, count);
    context->results[0] = number_format(scratch, number_floor(scratch, rest, &rest));
    digits_of_fraction(rest, 60, count, digits);
    for (size_t i = 0; i < count; i++)
        context->results[i + 1] = number_format(scratch, number_of(digits[i]));
    return true;
}

const struct stage stage_sexagesimal = {
    .name = "sexagesimal",
    .summary = "Split a number into its whole part and base-60 digits.",
    .details = "Each digit is rounded down. A negative number is an error, unless there is a "
               "column for its `sign`, which also tells -0°30′ from 0°30′.",
    OPTIONS_INTO(options, struct sexagesimal),
    .example = {.step = "sexagesimal: {column: time, into: [minutes, seconds, thirds]}",
                .input = "time\n1.2\n16.(36)\n",
                .output = "time,minutes,seconds,thirds\n1.2,1,12,0\n16.(36),16,21,49\n"},

    .bind = sexagesimal_bind,
    .row = sexagesimal_row,
};
