/* Grids as tables, for every stage that takes or gives one.
 *
 * A table is read as a grid in one of two ways. With several columns beside `_row`, each is a
 * column of the grid. With one, it holds lines, and each character is a cell; short lines are
 * padded with blanks. A grid is always written the first way, with the columns c1, c2 and so on. */
#ifndef DECANT_SHARED_GRID_TABLE_H
#define DECANT_SHARED_GRID_TABLE_H

#include "pipeline/language/stage/stage.h"

enum {
    LIMIT_GRID_CELLS = 25000000
};

/* Rows and columns count from 0 here, and from 1 for the user. */
struct grid {
    size_t height;
    size_t width;
    struct text *cells;        /* in reading order; in `context->arena`, for the stage to change */
    const struct table *table; /* whose row n is the grid's row n; may be NULL */
};

static inline struct text *grid_cell(const struct grid *grid, size_t row, size_t column) {
    return &grid->cells[row * grid->width + column];
}

enum {
    GRID_DIRECTIONS = 8
};

/* Clockwise from north. */
extern const struct grid_direction {
    const char *names[3]; /* the usual one first */
    int down;
    int right;
} grid_directions[GRID_DIRECTIONS];

/* A blank grid, if it fits in --memory. */
bool grid_new(struct context *context, size_t height, size_t width, struct grid *grid);

/* The results of a stage that gives a row for each cell. */
enum {
    CELL_ROW,
    CELL_COLUMN,
    CELL_VALUE,
    CELL_RESULTS,
};

/* `table` is the step's input or a second table, and the cells are views into it. */
bool grid_read(struct context *context, const struct table *table, struct grid *grid);

/* Says which cell of a grid from grid_read the error is about, and returns false. */
bool grid_blame(struct context *context, const struct grid *grid, size_t row, size_t column);

/* For the `bind` of a stage whose output is a grid. The step renumbers. */
void bind_grid(struct binding *binding);

/* Emits the whole grid, once. Its row n becomes `_row` n + 1, and has row n of `grid->table` as an
 * origin. Use note_origin for any others. */
bool emit_grid(struct context *context, const struct grid *grid, const struct type *type);

#endif
