/* length: how many letters, characters or words. */
#include "stages/shared/units.h"

struct length {
    struct cell_options cells;
    int unit;
};

static const struct option options[] = {
    CELL_OPTIONS("the text"),
    UNIT_BY_MODE_OPTION(struct length, "what to count"),
    {0},
};

static bool length_cell(const void *state, struct context *context, struct text cell,
                        struct text *result) {
    const struct length *length = state;
    enum unit unit = unit_for(context, length->unit, cell, true);
    *result = count_text(context, units_count(context, unit, units_ready(context, unit, cell)));
    return true;
}

const struct stage stage_length = {
    .name = "length",
    .summary = "Count the letters, characters or words.",
    .details =
        "Letters are counted as `index` counts them. `unit: word` also counts the items of a "
        "list. The length of a blank cell is blank, not 0.",
    OPTIONS_INTO(options, struct length),
    .example = {.step = "length: {column: answer, unit: letter, into: n}",
                .input = "answer\nEULER'S LAW\nTA?K\n",
                .output = "answer,n\nEULER'S LAW,9\nTA?K,4\n"},
    .gives = gives_number,
    .cell = length_cell,
};
