/* sexagesimal: a number's whole part and its base-60 digits, each in a column. */
#include "pipeline/stage/stage.h"

struct sexagesimal {
    struct column column;
    column_list into;
};

static const struct option options[] = {
    {OPTION(struct sexagesimal, column, COLUMN), .required = true, .help = "the numbers"},
    {OPTION(struct sexagesimal, into, NAME), .many = true,
     .help = "a column for the whole part, then one for each digit; without it, the whole part "
             "replaces the source"},
    {0},
};

static bool sexagesimal_bind(void *state, struct binding *binding) {
    struct sexagesimal *sexagesimal = state;
    if (!sexagesimal->into.count)
        sexagesimal->into = (column_list){&sexagesimal->column, 1};
    for (size_t i = 0, result; i < sexagesimal->into.count; i++)
        TRY(bind_result(binding, &sexagesimal->into.items[i], &result));
    return true;
}

static bool sexagesimal_row(const void *state, struct context *context, struct row row) {
    const struct sexagesimal *sexagesimal = state;
    struct arena *scratch = context->scratch;
    struct text cell = row_cell(row, sexagesimal->column.at);
    if (is_unknown(context, cell))
        return true;
    struct number rest;
    if (!read_number(context, cell, &rest))
        return blame_cell(context, row, sexagesimal->column.at);
    if (number_sign(rest) < 0) {
        error_set(context->error, "negative, so it has no base-60 digits");
        return blame_cell(context, row, sexagesimal->column.at);
    }
    for (size_t i = 0; i < sexagesimal->into.count; i++) {
        context->results[i] = number_format(scratch, number_floor(scratch, rest, &rest));
        rest = number_multiply(scratch, rest, number_of(60));
    }
    return true;
}

const struct stage stage_sexagesimal = {
    .name = "sexagesimal",
    .summary = "Split a number into its whole part and base-60 digits.",
    .details = "Each digit is rounded down. A negative number is an error.",
    .options = options,
    .example = {.step = "sexagesimal: {column: time, into: [minutes, seconds, thirds]}",
                .input = "time\n1.2\n16.(36)\n",
                .output = "time,minutes,seconds,thirds\n1.2,1,12,0\n16.(36),16,21,49\n"},
    .state_size = sizeof(struct sexagesimal),
    .bind = sexagesimal_bind,
    .row = sexagesimal_row,
};
