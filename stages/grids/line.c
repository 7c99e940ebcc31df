/* line: reads a grid along a row, a column or a diagonal. */
#include "stages/shared/grid_table.h"
#include "stages/shared/keys.h"
#include "stages/shared/units.h"

#define IN_SEVERAL_CELLS SIZE_MAX

/* A cell, counted from 0, or a step from one to the next. */
struct line_point {
    int64_t row;
    int64_t column;
};

/* The cells to read. */
struct line_of_cells {
    struct line_point first;
    struct line_point step;
    int64_t length;
    bool is_known;
};

struct line {
    struct second_table with;
    expressions start;
    expressions end;
    const struct expression *direction;
    const struct expression *length;
    bool between;
    bool skip_blank;
    struct text separator;
    struct column into;

    struct grid grid;
    struct text_set *values;
    LIST(size_t) cell_of_value; /* in reading order, by the value's number */
};

static const struct option options[] = {
    {OPTION(struct line, with, TABLE), .required = true,
     .help = "the grid: a named input or an earlier step"},
    {OPTION(struct line, start, EXPRESSION), .many = true, .required = true,
     .help = "the first cell: its row and column, or one value to find in the grid"},
    {OPTION(struct line, end, EXPRESSION), .many = true, .help = "the last cell, in the same way"},
    {OPTION(struct line, direction, VALUE),
     .help = "or else which way to go: N, NE, E and so on, or up, down, left or right"},
    {OPTION(struct line, length, EXPRESSION),
     .help = "how many cells to go that way, if not to the edge"},
    {OPTION(struct line, between, FLAG), .help = "leave out the first cell and the last"},
    {OPTION(struct line, skip_blank, FLAG),
     .help = "pass over cells that are empty or a space, rather than read `?`"},
    {OPTION(struct line, separator, TEXT), .help = "what to put between the cells"},
    {OPTION(struct line, into, NAME), .fallback = "line", .help = "the column for what is read"},
    {0},
};

static bool read_direction(struct text name, struct line_point *step, struct error *error) {
    for (const struct grid_direction *way = grid_directions;
         way < grid_directions + GRID_DIRECTIONS; way++)
        for (size_t i = 0; i < COUNT_OF(way->names); i++)
            if (text_is_ignoring_ascii_case(unicode_trim(name), way->names[i])) {
                *step = (struct line_point){way->down, way->right};
                return true;
            }
    return FAIL_HINT(
        error, "Write N, NE, E, SE, S, SW, W or NW, or {column: NAME} to take it from the row.",
        "not a direction");
}

static bool line_bind(void *state, struct binding *binding) {
    const struct line *line = state;
    if (line->start.count > 2 || line->end.count > 2)
        return FAIL(binding->error, "start and end each take a row and a column, or one value");
    if (!line->end.count == !line->direction || (line->end.count && line->length))
        return FAIL(binding->error, "line takes either an end, or a direction and any length");
    struct text name;
    if (line->direction && expression_is_constant(line->direction, &name) &&
        !read_direction(name, &(struct line_point){0}, binding->error))
        return bind_failed_at(binding, expression_place(line->direction));
    return bind_result(binding, &line->into);
}

static bool line_start(void *state, struct context *context) {
    struct line *line = state;
    TRY(grid_read(context, line->with.table, &line->grid));
    if (line->start.count != 1 && line->end.count != 1)
        return true;
    line->values = text_set_in(context->arena);
    for (size_t i = 0; i < line->grid.height * line->grid.width; i++) {
        arena_reset(context->scratch);
        size_t value = text_set_add(line->values,
                                    unicode_fold(context->scratch, line->grid.cells[i], FOLD_CASE));
        if (value < line->cell_of_value.count)
            line->cell_of_value.items[value] = IN_SEVERAL_CELLS;
        else
            *LIST_PUSH(context->arena, line->cell_of_value) = i;
        TRY(check_memory(context, text_set_bytes(line->values)));
    }
    return true;
}

/* ---- Where the line lies ---- */

static bool find_value(const struct line *line, struct context *context,
                       const struct expression *wanted, struct line_point *point, bool *is_known) {
    struct text text;
    TRY(value_in(context, wanted, context->row, &text));
    *is_known = text.size;
    if (!*is_known)
        return true;
    size_t value = text_set_find(line->values, unicode_fold(context->scratch, text, FOLD_CASE));
    if (value == NOT_IN_SET || line->cell_of_value.items[value] == IN_SEVERAL_CELLS) {
        return FAIL(context->error, "%s is in %s cell of the grid", QUOTED(text),
                    value == NOT_IN_SET ? "no" : "more than one") ||
               expression_blame(context, wanted);
    }
    size_t cell = line->cell_of_value.items[value];
    *point =
        (struct line_point){(int64_t)(cell / line->grid.width), (int64_t)(cell % line->grid.width)};
    return true;
}

static bool read_place(struct context *context, const struct expression *expression, size_t count,
                       const char *what, int64_t *place, bool *is_known) {
    TRY(expression_integer(context, expression, place, is_known));
    if (!*is_known || (*place >= 1 && (uint64_t)*place <= count)) {
        --*place;
        return true;
    }
    return FAIL(context->error, "the grid has no %s %" PRId64 ": they run from 1 to %zu", what,
                *place, count) ||
           expression_blame(context, expression);
}

static bool find_point(const struct line *line, struct context *context, expressions given,
                       struct line_point *point, bool *is_known) {
    if (given.count == 1)
        return find_value(line, context, given.items[0], point, is_known);
    bool has_row;
    TRY(read_place(context, given.items[0], line->grid.height, "row", &point->row, &has_row) &&
        read_place(context, given.items[1], line->grid.width, "column", &point->column, is_known));
    *is_known &= has_row;
    return true;
}

static bool aim_at_end(const struct line *line, struct context *context,
                       struct line_of_cells *stretch) {
    struct line_point end = {0};
    TRY(find_point(line, context, line->end, &end, &stretch->is_known));
    if (!stretch->is_known)
        return true;
    int64_t down = end.row - stretch->first.row;
    int64_t across = end.column - stretch->first.column;
    if (down && across && llabs(down) != llabs(across))
        return FAIL(context->error,
                    "no row, column or diagonal joins row %" PRId64 ", column %" PRId64
                    " to row %" PRId64 ", column %" PRId64,
                    stretch->first.row + 1, stretch->first.column + 1, end.row + 1, end.column + 1);
    stretch->step = (struct line_point){(down > 0) - (down < 0), (across > 0) - (across < 0)};
    stretch->length = MAX(llabs(down), llabs(across)) + 1;
    return true;
}

static int64_t room_to_edge(int64_t place, int64_t step, size_t side) {
    return step > 0 ? (int64_t)side - place : step < 0 ? place + 1 : INT64_MAX;
}

static bool aim_in_direction(const struct line *line, struct context *context,
                             struct line_of_cells *stretch) {
    struct text name;
    TRY(value_in(context, line->direction, context->row, &name));
    stretch->is_known = name.size;
    if (!stretch->is_known)
        return true;
    TRY(read_direction(name, &stretch->step, context->error) ||
        expression_blame(context, line->direction));
    int64_t room = MIN(room_to_edge(stretch->first.row, stretch->step.row, line->grid.height),
                       room_to_edge(stretch->first.column, stretch->step.column, line->grid.width));
    stretch->length = room;
    if (line->length)
        TRY(expression_integer(context, line->length, &stretch->length, &stretch->is_known));
    if (!stretch->is_known || (stretch->length >= 1 && stretch->length <= room))
        return true;
    return FAIL(context->error, "the length must be from 1 to %" PRId64 ", where the grid ends",
                room) ||
           expression_blame(context, line->length);
}

/* ---- Reading it ---- */

static bool line_row(const void *state, struct context *context, struct row row) {
    const struct line *line = state;
    struct line_of_cells stretch = {0};
    TRY(find_point(line, context, line->start, &stretch.first, &stretch.is_known));
    if (stretch.is_known)
        TRY((line->end.count ? aim_at_end : aim_in_direction)(line, context, &stretch));

    struct buffer text = buffer_in(context->scratch);
    int64_t last_noted = -1;
    for (int64_t i = line->between; stretch.is_known && i < stretch.length - line->between; i++) {
        struct line_point at = {stretch.first.row + i * stretch.step.row,
                                stretch.first.column + i * stretch.step.column};
        struct text cell = *grid_cell(&line->grid, (size_t)at.row, (size_t)at.column);
        if ((line->skip_blank && !unicode_trim(cell).size) || is_nothing(context, cell))
            continue;
        if (last_noted >= 0)
            buffer_add(&text, line->separator);
        buffer_add(&text, cell_or_mark(context, cell));
        TRY(check_result_size(context, &text));
        if (at.row != last_noted)
            note_origin(context, row_number(row), table_row(line->with.table, (size_t)at.row));
        last_noted = at.row;
    }
    context->results[0] = buffer_text(&text);
    return true;
}

const struct stage stage_line = {
    .name = "line",
    .summary = "For each row, read a grid along a straight line.",
    .details = "The line runs along a row, a column or a diagonal, and these count from 1 at the "
               "top left. An end that is given as one value must be in exactly one cell, in either "
               "case. To read a single cell, give it as both `start` and `end`.",
    OPTIONS_INTO(options, struct line),
    .example = {.step = "line: {with: other, start: [row, column], end: last}",
                .input = "row,column,last\n1,1,G\n3,1,C\n",
                .other = "lines\nDEC\nXOY\nTUG\n",
                .output = "row,column,last,line\n1,1,G,DOG\n3,1,C,TOC\n"},
    .bind = line_bind,
    .start = line_start,
    .row = line_row,
};
