/* read: a column's cells, top to bottom, as a message. */
#include "pipeline/stage/stage.h"

struct read {
    struct column column;
    struct text separator;
    struct text expect;
    bool has_begun;
};

static const struct option options[] = {
    {OPTION(struct read, column, COLUMN), .required = true, .help = "the column to read"},
    {OPTION(struct read, separator, TEXT), .help = "what to put between the cells"},
    {OPTION(struct read, expect, TEXT),
     .help = "what the message should be, ignoring case and spaces"},
    {0},
};

static bool read_start(void *state, struct context *context) {
    const struct read *read = state;
    message_start(context, read->column.name, read->expect);
    return true;
}

static bool read_scan(void *state, struct context *context, struct row row) {
    struct read *read = state;
    if (read->has_begun)
        message_add(context, 0, read->separator, NO_ROW);
    read->has_begun = true;
    struct text cell = row_cell(row, read->column.at);
    message_add(context, 0, cell.size ? cell : context->conventions.unknown, row);
    return true;
}

const struct stage stage_read = {
    .name = "read",
    .summary = "Print a column, top to bottom, as a message.",
    .details = "The table passes on unchanged. A blank cell reads as `?`. When `expect` fails, the "
               "message is still printed and the run goes on, to end with status 1.",
    .options = options,
    .example = {.step = "read: {column: letter}",
                .input = "n,letter\n1,H\n2,\n3,T\n",
                .output = "H?T\n"},
    .state_size = sizeof(struct read),
    .gives_messages = true,
    .start = read_start,
    .scan = read_scan,
};
