/* slice: the letters from one position to another. */
#include "stages/shared/units.h"

struct slice {
    struct cell_options cells;
    const struct expression *start;
    const struct expression *end;
    const struct expression *every;
    int unit;
};

static const struct option options[] = {
    CELL_OPTIONS("the text"),
    {OPTION(struct slice, start, EXPRESSION), .fallback = "1",
     .help = "the first position to take: from 1, or from -1 at the end"},
    {OPTION(struct slice, end, EXPRESSION), .fallback = "-1", .help = "the last position to take"},
    {OPTION(struct slice, every, EXPRESSION), .fallback = "1",
     .help = "2 takes every second one, beginning with `start`"},
    UNIT_BY_MODE_OPTION(struct slice, "what to count and take"),
    {0},
};

static bool slice_cell(const void *state, struct context *context, struct text cell,
                       struct text *result) {
    const struct slice *slice = state;
    enum unit unit = unit_for(context, slice->unit, cell, true);
    int64_t start, end, every;
    bool has_start, has_end, has_every;
    TRY(expression_integer(context, slice->start, &start, &has_start));
    TRY(expression_integer(context, slice->end, &end, &has_end));
    TRY(expression_integer(context, slice->every, &every, &has_every));
    if (!has_start || !has_end || !has_every)
        return true;
    if (start == 0)
        return FAIL_HINT(context->error, "Positions count from 1, and from -1 at the end.",
                         "start is 0");
    if (every < 1)
        return FAIL_HINT(context->error, "To go backwards, use reverse.", "every is less than 1");

    cell = units_ready(context, unit, cell);
    int64_t count = (int64_t)units_count(context, unit, cell);
    start = start < -count ? 1 : start < 0 ? count + 1 + start : start;
    end = end < 0 ? count + 1 + end : end;
    struct buffer taken = buffer_in(context->scratch);
    struct text piece;
    for (int64_t at = 1; at <= end && unit_next(context, unit, &cell, &piece); at++)
        if (at >= start && (at - start) % every == 0)
            unit_add(&taken, unit, piece);
    *result = buffer_text(&taken);
    return true;
}

const struct stage stage_slice = {
    .name = "slice",
    .summary = "Take the letters from one position to another, or every nth.",
    .details = "Both ends are included. A slice that reaches outside the text stops at its edge, "
               "and one that ends before it starts is blank.",
    OPTIONS_INTO(options, struct slice),
    .example = {.step = "slice: {column: word, start: 2, end: -2, unit: letter, into: inside}",
                .input = "word\nPLANET\nTO GO ON\n",
                .output = "word,inside\nPLANET,LANE\nTO GO ON,OGOO\n"},
    .cell = slice_cell,
};
