/* blocks: a grid cut into rectangles, each read as one text. */
#include "stages/shared/grid_table.h"

enum block_reading {
    READ_ACROSS,
    READ_DOWN,
};

struct blocks {
    int64_t width;
    int64_t height;
    int read;
    int64_t gap;
    struct text separator;
    struct text fill;
    column_list into;
};

static const struct option options[] = {
    {OPTION(struct blocks, width, INTEGER), .least = 1, .most = LIMIT_COLUMNS,
     .help = "a block's width; without it, the grid's"},
    {OPTION(struct blocks, height, INTEGER), .least = 1, .most = LIMIT_ROWS_FROM_ONE_ROW,
     .help = "a block's height; without it, the grid's"},
    {OPTION(struct blocks, read, CHOICE), .choices = CHOICES("across", "down"),
     .fallback = "across",
     .help = "read each block row by row, or column by column as Braille dots are numbered"},
    {OPTION(struct blocks, gap, INTEGER), .least = 0, .most = LIMIT_COLUMNS,
     .help = "how many rows and columns lie between blocks"},
    {OPTION(struct blocks, separator, TEXT), .help = "what to put between the cells"},
    {OPTION(struct blocks, fill, TEXT), .help = "what a blank cell reads as, in place of `?`"},
    {OPTION(struct blocks, into, NAME), .many = true, .fallback = "row column value",
     .help = "the three columns of the result"},
    {0},
};

/* The cells of the grid that one block covers, or would if the grid were large enough. */
struct area {
    size_t top;
    size_t left;
    size_t height;
    size_t width;
};

static bool blocks_bind(void *state, struct binding *binding) {
    const struct blocks *blocks = state;
    if (!blocks->width && !blocks->height)
        return FAIL_HINT(binding->error, "For Braille, write blocks: {width: 2, height: 3}.",
                         "blocks needs a width or a height");
    bind_new_table(binding);
    return bind_results(binding, blocks->into, CELL_RESULTS,
                        "for the row, the column and the value");
}

static struct text read_block(const struct blocks *blocks, struct context *context,
                              const struct grid *grid, struct area area) {
    struct buffer text = buffer_in(context->scratch);
    struct text blank = blocks->fill.data ? blocks->fill : context->conventions.unknown;
    for (size_t i = 0; i < area.height * area.width && text.size <= LIMIT_RECORD_BYTES * 2UL; i++) {
        size_t row = area.top + (blocks->read == READ_DOWN ? i % area.height : i / area.width);
        size_t column = area.left + (blocks->read == READ_DOWN ? i / area.height : i % area.width);
        struct text cell =
            row < grid->height && column < grid->width ? *grid_cell(grid, row, column) : TEXT("");
        if (i)
            buffer_add(&text, blocks->separator);
        buffer_add(&text, cell.size ? cell : blank);
    }
    return buffer_text(&text);
}

static bool emit_block(const struct blocks *blocks, struct context *context,
                       const struct grid *grid, struct area area) {
    arena_reset(context->scratch);
    size_t gap = (size_t)blocks->gap;
    context->results[CELL_ROW] = count_text(context, area.top / (area.height + gap) + 1);
    context->results[CELL_COLUMN] = count_text(context, area.left / (area.width + gap) + 1);
    context->results[CELL_VALUE] = read_block(blocks, context, grid, area);
    for (size_t row = area.top; row < MIN(area.top + area.height, grid->height); row++)
        note_origin(context, next_row_number(context), table_row(grid->table, row));
    return emit(context, NO_ROW);
}

/* Whether the last block along a side would stick out. */
static bool overhangs(size_t side, size_t block, size_t gap) {
    return (side - 1) % (block + gap) + 1 < block;
}

static bool blocks_table(void *state, struct context *context, const struct table *table) {
    const struct blocks *blocks = state;
    struct grid grid;
    TRY(grid_read(context, table, &grid));
    if (!grid.height || !grid.width)
        return true;
    size_t gap = (size_t)blocks->gap;
    struct area area = {.height = blocks->height ? (size_t)blocks->height : grid.height,
                        .width = blocks->width ? (size_t)blocks->width : grid.width};
    if (area.height * area.width > LIMIT_GRID_CELLS)
        return FAIL(context->error, "a block is past the limit of %d cells", LIMIT_GRID_CELLS);
    if (overhangs(grid.height, area.height, gap) || overhangs(grid.width, area.width, gap))
        report(context, ABOUT_OVERHANG,
               "the grid is %zu wide and %zu high, so blocks %zu wide and %zu high run past its "
               "edge and are padded with blanks",
               grid.width, grid.height, area.width, area.height);
    for (area.top = 0; area.top < grid.height; area.top += area.height + gap)
        for (area.left = 0; area.left < grid.width; area.left += area.width + gap)
            TRY(emit_block(blocks, context, &grid, area));
    return true;
}

const struct stage stage_blocks = {
    .name = "blocks",
    .summary = "Cut a grid into blocks, and read each as one text.",
    .details = "It gives one row for each block, in reading order, with the block's row and column "
               "among the blocks. `width: 1` reads the grid's columns, and `height: 1` its rows.",
    OPTIONS_INTO(options, struct blocks),
    .example = {.step = "blocks: {width: 2, height: 3, read: down}",
                .input = "line\n1001\n1110\n0010\n",
                .output = "row,column,value\n1,1,110010\n1,2,011100\n"},
    .picture = {"cells", .columns = "into"},
    .bind = blocks_bind,
    .table = blocks_table,
};
