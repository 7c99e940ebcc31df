/* index: the letters, characters or words at given positions. */
#include "stages/words/positions.h"

struct index {
    struct cell_options cells;
    const struct expression *at;
    int unit;
    bool wrap;
};

static const struct option options[] = {
    CELL_OPTIONS("the text to index into"),
    {OPTION(struct index, at, EXPRESSION), .required = true,
     .help = "a position from 1, or from -1 at the end; or a list of them"},
    UNIT_BY_MODE_OPTION(struct index, "what to count"),
    {OPTION(struct index, wrap, FLAG),
     .help = "count round again past either end, so that 0 is the last"},
    {0},
};

static bool index_cell(const void *state, struct context *context, struct text cell,
                       struct text *result) {
    const struct index *index = state;
    enum unit unit = unit_for(context, index->unit, cell, false);
    text_list positions = {0};
    TRY(expression_list(context, index->at, &positions));
    struct buffer picked = buffer_in(context->scratch);
    TRY(positions_pick(context, unit, cell, positions, index->wrap, &picked));
    *result = buffer_text(&picked);
    return true;
}

const struct stage stage_index = {
    .name = "index",
    .summary = "Take the letter or word at a position, or at several.",
    .details = "`at: 1` gives first letters, `at: -1` last letters, `at: n` indexes by the column "
               "n, and `at: _row` reads the diagonal of the input. For the diagonal after a sort, "
               "`number` the rows first. Letters are letters and digits of any script, and the `?` "
               "in TA?K. Characters include spaces and punctuation. Words are what stands between "
               "spaces, so `unit: word` also takes an item from a list.",
    OPTIONS_INTO(options, struct index),
    .example = {.step = "index: {column: answer, at: n, into: letter}",
                .input = "answer,n\nNEW YORK,5\nO'HARE,2\nTA?K,3\nOSLO,1 -2\n",
                .output = "answer,n,letter\nNEW YORK,5,O\nO'HARE,2,H\nTA?K,3,?\nOSLO,1 -2,OL\n"},
    .cell = index_cell,
};
