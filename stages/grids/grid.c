/* grid: lays values out in a grid, by their rows and columns or in reading order. */
#include "pipeline/data/value/key.h"
#include "stages/shared/grid_table.h"
#include "stages/shared/keys.h"

struct layout {
    const struct expression *value;
    const struct expression *row;
    const struct expression *column;
    int64_t per_row;
    int64_t width;
    int64_t height;
    struct text fill;
    const struct type *type; /* of the cells */
};

static const struct option options[] = {
    {OPTION(struct layout, value, EXPRESSION), .fallback = "value", .help = "what a cell holds"},
    {OPTION(struct layout, row, EXPRESSION),
     .help = "its row, counted downward; by default the column `row`"},
    {OPTION(struct layout, column, EXPRESSION),
     .help = "its column; by default the column `column`"},
    {OPTION(struct layout, per_row, INTEGER), .least = 1, .most = LIMIT_COLUMNS,
     .help = "or else fill the grid in reading order, this many to a row"},
    {OPTION(struct layout, width, INTEGER), .least = 1, .most = LIMIT_COLUMNS,
     .help = "the least width of the grid"},
    {OPTION(struct layout, height, INTEGER), .least = 1, .most = LIMIT_GRID_CELLS,
     .help = "the least height of the grid"},
    {OPTION(struct layout, fill, TEXT), .help = "what goes where no row gives a value"},
    {0},
};

struct placement {
    int64_t row;
    int64_t column;
    bool is_placed;
};

static bool grid_bind(void *state, struct binding *binding) {
    struct layout *layout = state;
    if (layout->per_row && (layout->row || layout->column))
        return FAIL(binding->error, "grid takes either per_row, or row and column");
    bind_grid(binding);
    layout->type = bind_filled(binding, expression_field(layout->value)->type, layout->fill);
    bind_drop_rule(binding, "its row or column is unknown");
    if (layout->per_row || (default_to_column(binding, &layout->row, "row") &&
                            default_to_column(binding, &layout->column, "column")))
        return true;
    error_hint(binding->error,
               "To fill the grid in reading order, say how many go in a row, with per_row.");
    return false;
}

static bool read_coordinate(struct context *context, const struct expression *expression,
                            int64_t *coordinate, bool *is_known) {
    TRY(expression_integer(context, expression, coordinate, is_known));
    if (*coordinate >= -LIMIT_GRID_CELLS && *coordinate <= LIMIT_GRID_CELLS)
        return true;
    return FAIL(context->error, "too far out for a grid, whose limit is %d cells",
                LIMIT_GRID_CELLS) ||
           expression_blame(context, expression);
}

static bool find_spot(const struct layout *layout, struct context *context, struct row row,
                      struct placement *spot) {
    if (layout->per_row) {
        int64_t place = (int64_t)row.index;
        *spot = (struct placement){place / layout->per_row + 1, place % layout->per_row + 1, true};
        return true;
    }
    bool has_row;
    bool has_column;
    context->row = row;
    TRY(read_coordinate(context, layout->row, &spot->row, &has_row) &&
        read_coordinate(context, layout->column, &spot->column, &has_column));
    spot->is_placed = has_row && has_column;
    if (!spot->is_placed && !expression_is_nothing(context, layout->row) &&
        !expression_is_nothing(context, layout->column))
        report_row(context, ABOUT_GAP_PLACE, row);
    return spot->is_placed || drop_row(context, row);
}

/* Makes a grid that covers the spots and the cell at 1, 1, and counts the spots from its corner. */
static bool make_room(const struct layout *layout, struct context *context, struct placement *spots,
                      size_t count, struct grid *grid) {
    struct placement least = {1, 1, true};
    struct placement most = {INT64_MIN, INT64_MIN, true};
    for (const struct placement *spot = spots; spot < spots + count; spot++)
        if (spot->is_placed) {
            least = (struct placement){MIN(least.row, spot->row), MIN(least.column, spot->column),
                                       true};
            most =
                (struct placement){MAX(most.row, spot->row), MAX(most.column, spot->column), true};
        }
    for (struct placement *spot = spots; spot < spots + count; spot++)
        if (spot->is_placed) {
            spot->row -= least.row;
            spot->column -= least.column;
        }
    bool is_empty = most.row == INT64_MIN;
    int64_t height = is_empty ? 0 : most.row - least.row + 1;
    int64_t width = is_empty ? 0 : most.column - least.column + 1;
    return grid_new(context, (size_t)MAX(height, layout->height),
                    (size_t)MAX(MAX(width, layout->per_row), layout->width), grid);
}

/* A cell that no row has filled has NULL for data. */
static bool place_value(const struct layout *layout, struct context *context, struct row row,
                        struct placement spot, const struct grid *grid) {
    struct text *cell = grid_cell(grid, (size_t)spot.row, (size_t)spot.column);
    struct text value;
    TRY(value_or_nothing_in(context, layout->value, row, &value));
    value =
        type_carry(context->scratch, expression_field(layout->value)->type, layout->type, value);
    if (cell->size && value.size && !is_same_value(context->scratch, *cell, value)) {
        return FAIL_HINT(context->error, "Merge such rows first, with group.",
                         "an earlier row has put %s in the same cell", QUOTED(*cell)) ||
               expression_blame(context, layout->value);
    }
    if (!cell->size)
        *cell = arena_text(context->arena, value);
    note_origin(context, (uint64_t)spot.row + 1, row);
    return check_memory(context, 0);
}

static bool grid_table(void *state, struct context *context, const struct table *table) {
    const struct layout *layout = state;
    size_t count = table_rows(table);
    TRY(check_memory(context, count * sizeof(struct placement)));
    struct placement *spots = ARENA_NEW(context->arena, struct placement, count);
    for (size_t i = 0; i < count; i++) {
        arena_reset(context->scratch);
        TRY(find_spot(layout, context, table_row(table, i), &spots[i]) || drop_instead(context));
    }
    struct grid grid;
    TRY(make_room(layout, context, spots, count, &grid));
    for (size_t i = 0; i < count; i++) {
        arena_reset(context->scratch);
        TRY(!spots[i].is_placed ||
            place_value(layout, context, table_row(table, i), spots[i], &grid) ||
            drop_instead(context));
    }
    for (size_t i = 0; i < grid.height * grid.width; i++)
        if (!grid.cells[i].data)
            grid.cells[i] = layout->fill;
    return emit_grid(context, &grid, layout->type);
}

const struct stage stage_grid = {
    .name = "grid",
    .summary = "Lay values out in a grid, by row and column or in reading order.",
    .details = "This undoes `cells`, and the grid's columns are `c1`, `c2` and so on. The top left "
               "is row 1 and column 1, or lower if a value has a lower one. To transpose, swap "
               "`row` and `column`; to mirror, write `column: -column`. Two different values for "
               "one cell are an error, but a known value wins over an unknown.",
    OPTIONS_INTO(options, struct layout),
    .example = {.step = "grid: {value: letter, row: y, column: x, fill: .}",
                .input = "x,y,letter\n1,1,A\n3,1,B\n2,2,C\n",
                .output = "c1,c2,c3\nA,.,B\n.,C,.\n"},
    .picture = {.name = "grid"},
    .bind = grid_bind,
    .table = grid_table,
};
