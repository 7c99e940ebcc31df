#include "stages/shared/grid_table.h"

const struct grid_direction grid_directions[GRID_DIRECTIONS] = {
    {{"N", "north", "up"}, -1, 0},  {{"NE", "northeast", "up-right"}, -1, 1},
    {{"E", "east", "right"}, 0, 1}, {{"SE", "southeast", "down-right"}, 1, 1},
    {{"S", "south", "down"}, 1, 0}, {{"SW", "southwest", "down-left"}, 1, -1},
    {{"W", "west", "left"}, 0, -1}, {{"NW", "northwest", "up-left"}, -1, -1},
};

bool grid_new(struct context *context, size_t height, size_t width, struct grid *grid) {
    if (width > LIMIT_COLUMNS || height > LIMIT_GRID_CELLS / MAX(width, (size_t)1))
        return FAIL(context->error,
                    "a grid of %zu row%s and %zu column%s is past the limit of %d columns and %d "
                    "cells",
                    height, plural(height), width, plural(width), LIMIT_COLUMNS, LIMIT_GRID_CELLS);
    TRY(check_memory(context, height * width * sizeof *grid->cells));
    *grid =
        (struct grid){height, width, ARENA_NEW(context->arena, struct text, height * width), NULL};
    return true;
}

static bool holds_lines(const struct table *table) {
    return table->columns.count == 2;
}

static size_t longest_line(const struct table *table) {
    size_t longest = 0;
    for (size_t row = 0; row < table_rows(table); row++) {
        size_t length = unicode_length(table_cell(table, row, 1));
        longest = MAX(longest, length);
    }
    return longest;
}

bool grid_read(struct context *context, const struct table *table, struct grid *grid) {
    size_t width = holds_lines(table) ? longest_line(table) : table->columns.count - 1;
    TRY(grid_new(context, table_rows(table), width, grid));
    grid->table = table;
    for (size_t row = 0; row < grid->height && width; row++) {
        struct text line = table_cell(table, row, 1);
        for (size_t column = 0; column < width; column++)
            *grid_cell(grid, row, column) = !holds_lines(table) ? table_cell(table, row, column + 1)
                                            : line.size         ? unicode_next_character(&line)
                                                                : TEXT("");
    }
    return true;
}

bool grid_blame(struct context *context, const struct grid *grid, size_t row, size_t column) {
    error_prefix(context->error, "row %zu, column %zu of the grid is %s: ", row + 1, column + 1,
                 QUOTED(*grid_cell(grid, row, column)));
    return blame_row(context, table_row(grid->table, row));
}

void bind_grid(struct binding *binding) {
    bind_new_table(binding);
    bind_open_columns(binding);
}

bool emit_grid(struct context *context, const struct grid *grid, const struct type *type) {
    size_t end = 0;
    for (size_t column = 1; column <= grid->width; column++)
        TRY(add_result_column(context, text_of(arena_format(context->scratch, "c%zu", column)),
                              type, &end));
    size_t first = end + 1 - grid->width;
    for (size_t row = 0; row < grid->height; row++) {
        for (size_t column = 0; column < grid->width; column++)
            context->results[first + column] = *grid_cell(grid, row, column);
        TRY(emit(context, grid->table ? table_row(grid->table, row) : NO_ROW));
    }
    return true;
}
