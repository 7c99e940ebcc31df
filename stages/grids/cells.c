/* cells: a grid as one row for each cell. */
#include "stages/shared/grid_table.h"

struct cells {
    column_list column;
    column_list into;
    bool skip_blank;
    uint64_t rows_seen;
    const struct type *type; /* of the values */
};

static const struct option options[] = {
    {OPTION(struct cells, column, COLUMN), .many = true,
     .help = "the columns that hold the grid, if not all; the others are kept"},
    {OPTION(struct cells, into, NAME), .many = true, .fallback = "row column value",
     .help = "the three columns of the result"},
    {OPTION(struct cells, skip_blank, FLAG), .help = "leave out cells that are empty or a space"},
    {0},
};

static bool cells_bind(void *state, struct binding *binding) {
    struct cells *cells = state;
    bind_remove(binding, cells->column);
    if (!cells->column.count) {
        bind_remove_all(binding);
        for (size_t at = 1; at < binding->input->columns.count; at++)
            *LIST_PUSH(binding->arena, cells->column) = bind_column_at(binding, binding->input, at);
    }
    bind_renumber(binding);
    bind_drop_rule(binding, "it has no cells");
    TRY(bind_results_as(binding, cells->into, CELL_RESULTS, "for the row, the column and the value",
                        type_computed(TYPE_NUMBER)));
    FOR_EACH (column, cells->column)
        cells->type =
            bind_merged(binding, cells->type,
                        (cells->column.count > 1 ? column->field : column->field->pieces)->type);
    bind_type(binding, CELL_VALUE, cells->type);
    return true;
}

static bool emit_cell(const struct cells *cells, struct context *context, size_t column,
                      struct text value) {
    if (cells->skip_blank && !unicode_trim(value).size)
        return true;
    context->results[CELL_COLUMN] = count_text(context, column + 1);
    context->results[CELL_VALUE] = value;
    return emit(context, context->row);
}

static bool cells_scan(void *state, struct context *context, struct row row) {
    struct cells *cells = state;
    uint64_t first = next_row_number(context);
    context->results[CELL_ROW] = count_text(context, ++cells->rows_seen);
    if (cells->column.count == 1) {
        struct text line = row_cell(row, cells->column.items[0].at);
        TRY(check_rows_from_one(context, row, unicode_length(line)));
        for (size_t i = 0; line.size; i++)
            TRY(emit_cell(cells, context, i, unicode_next_character(&line)));
    } else {
        for (size_t i = 0; i < cells->column.count; i++)
            TRY(emit_cell(cells, context, i,
                          type_carry(context->scratch, cells->column.items[i].field->type,
                                     cells->type, row_cell(row, cells->column.items[i].at))));
    }
    return next_row_number(context) > first || drop_row(context, row);
}

const struct stage stage_cells = {
    .name = "cells",
    .summary = "Turn a grid into one row for each cell.",
    .details = "A grid is a table with a column for each of its own, or one column of lines in "
               "which each character is a cell. Read a text file of lines with `{file: grid.txt, "
               "header: false, delimiter: none, quote: none}`. Cells come in reading order, and "
               "rows and columns count from 1 at the top left.",
    OPTIONS_INTO(options, struct cells),
    .example = {.step = "cells: {}",
                .input = "line\nAB\nCD\n",
                .output = "row,column,value\n1,1,A\n1,2,B\n2,1,C\n2,2,D\n"},
    .picture = {"cells", .columns = "into"},
    .bind = cells_bind,
    .scan = cells_scan,
};
