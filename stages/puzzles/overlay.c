/* overlay: lays one grid on another, and keeps the cells under its marks. */
#include "pipeline/data/value/key.h"
#include "stages/puzzles/orientation.h"

enum {
    CELL_MARK = CELL_RESULTS,
    OVERLAY_RESULTS,
};

struct overlay {
    struct orientation orientation;
    struct second_table with;
    text_list marks;
    int64_t down;
    int64_t right;
    column_list into;
};

static const struct option options[] = {
    {OPTION(struct overlay, with, TABLE), .required = true, .help = "the grid to lay on top"},
    {OPTION(struct overlay, marks, TEXT), .many = true,
     .help = "what counts as a mark; without it, all but blanks, `.`, `0` and `false`"},
    {OPTION(struct overlay, down, INTEGER), .least = -LIMIT_GRID_CELLS, .most = LIMIT_GRID_CELLS,
     .help = "how many rows down to move it"},
    {OPTION(struct overlay, right, INTEGER), .least = -LIMIT_GRID_CELLS, .most = LIMIT_GRID_CELLS,
     .help = "how many columns to the right to move it"},
    ORIENTATION_OPTIONS("the top grid"),
    {OPTION(struct overlay, into, NAME), .many = true, .fallback = "row column value mark",
     .help = "the four columns of the result"},
    {0},
};

static bool overlay_bind(void *state, struct binding *binding) {
    const struct overlay *overlay = state;
    bind_new_table(binding);
    return bind_results(binding, overlay->into, OVERLAY_RESULTS,
                        "for the row, the column, the value and the mark");
}

static bool is_mark(const struct overlay *overlay, struct context *context, struct text cell) {
    FOR_EACH (mark, overlay->marks)
        if (is_same_value(context->scratch, cell, *mark))
            return true;
    return !overlay->marks.count && !is_background(cell) && !text_is(cell, "0");
}

/* `*doubts` counts the cells that may or may not be marks. */
static bool look_under(const struct overlay *overlay, struct context *context,
                       const struct grid *under, const struct grid *top, struct spot spot,
                       size_t *doubts) {
    struct spot source = oriented_source(overlay->orientation, top, spot);
    struct text mark = *grid_cell(top, source.row, source.column);
    bool is_in_doubt = mark.size && is_gap(context, mark);
    if (!is_in_doubt && !is_mark(overlay, context, mark))
        return true;
    int64_t row = (int64_t)spot.row + overlay->down;
    int64_t column = (int64_t)spot.column + overlay->right;
    if (row < 0 || row >= (int64_t)under->height || column < 0 || column >= (int64_t)under->width) {
        if (is_in_doubt)
            return true;
        return FAIL_HINT(context->error, "Check down, right and turn.",
                         "it comes to row %" PRId64 ", column %" PRId64
                         ", off the %zu by %zu grid below",
                         row + 1, column + 1, under->height, under->width) ||
               grid_blame(context, top, source.row, source.column) || drop_instead(context);
    }
    *doubts += is_in_doubt;
    arena_reset(context->scratch);
    context->results[CELL_ROW] = count_text(context, (uint64_t)row + 1);
    context->results[CELL_COLUMN] = count_text(context, (uint64_t)column + 1);
    context->results[CELL_VALUE] =
        is_in_doubt ? TEXT("") : *grid_cell(under, (size_t)row, (size_t)column);
    context->results[CELL_MARK] = mark;
    return emit_pair(context, table_row(under->table, (size_t)row),
                     table_row(top->table, source.row));
}

static bool overlay_table(void *state, struct context *context, const struct table *table) {
    const struct overlay *overlay = state;
    struct grid under;
    struct grid top;
    TRY(grid_read(context, table, &under) && grid_read(context, overlay->with.table, &top));
    struct spot size = oriented_size(overlay->orientation, &top);
    if (under.height && under.width)
        note_square(context, under.height - 1, under.width - 1, TEXT(""), false);
    size_t doubts = 0;
    for (struct spot spot = {0}; spot.row < size.row; spot.row++)
        for (spot.column = 0; spot.column < size.column; spot.column++)
            TRY(look_under(overlay, context, &under, &top, spot, &doubts));
    if (doubts)
        report(
            context, ABOUT_GAP_PLACE,
            "the top grid has %zu unknown cell%s; each gives a blank, and shifts the message if it "
            "is no mark",
            doubts, plural(doubts));
    if (next_row_number(context) == 1)
        report(context, ABOUT_NOTHING_FOUND, "the top grid has no marks");
    return true;
}

const struct stage stage_overlay = {
    .name = "overlay",
    .summary = "Lay a grid on this one, and keep the cells under its marks.",
    .details =
        "Both are grids as for `cells`. The top one is mirrored, turned, set on the top left "
        "corner and then moved. The result has a row for each mark, in reading order, with "
        "its place on the lower grid. A mark that falls off that grid is an error.",
    OPTIONS_INTO(options, struct overlay),
    .example = {.step = "overlay: {with: other, right: 1}",
                .input = "line\nTHE\nAXI\n",
                .other = "line\n#.\n.#\n",
                .output = "row,column,value,mark\n1,2,H,#\n2,3,I,#\n"},
    .picture = {"cells", .columns = "into"},
    .bind = overlay_bind,
    .table = overlay_table,
};
