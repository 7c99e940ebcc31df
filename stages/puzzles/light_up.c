/* light-up: places lamps so that every open cell is lit and no lamp shines on another. */
#include "stages/puzzles/solver.h"

enum {
    NEIGHBOURS = 4,
    MOST_CELLS = 250000,
    MOST_CLUES_LISTED = 12,
};

/* A wall with a number is that number, from 0 to SIDES. */
enum square {
    PLAIN_WALL = NEIGHBOURS + 1,
    OPEN,
    GIVEN_LAMP,
};

struct light_up {
    struct solver_options solving;
};

static const struct option options[] = {
    SOLVER_OPTIONS,
    {0},
};

struct board {
    struct grid grid;
    enum square *squares; /* in reading order, and square n has a lamp if variable n + 1 is true */
    size_t count;
};

static bool light_up_bind(void *state, struct binding *binding) {
    TRY(solver_is_there(binding));
    (void)state;
    bind_grid(binding);
    return true;
}

static bool read_square(const struct context *context, struct text cell, enum square *square) {
    cell = unicode_trim(cell);
    if (!cell.size || text_is(cell, ".") || text_is(cell, "_"))
        *square = OPEN;
    else if (text_is(cell, "*"))
        *square = GIVEN_LAMP;
    else if (text_is(cell, "#") || text_is_ignoring_ascii_case(cell, "X") ||
             is_unknown(context, cell))
        *square = PLAIN_WALL;
    else if (cell.size == 1 && cell.data[0] >= '0' && cell.data[0] <= '0' + NEIGHBOURS)
        *square = (enum square)(cell.data[0] - '0');
    else
        return false;
    return true;
}

static bool read_board(struct context *context, const struct table *table, struct board *board) {
    TRY(grid_read(context, table, &board->grid));
    size_t width = board->grid.width;
    board->count = board->grid.height * width;
    if (board->count > MOST_CELLS)
        return FAIL(context->error, "the grid has %zu cells, past the limit of %d", board->count,
                    MOST_CELLS);
    board->squares = ARENA_NEW(context->arena, enum square, board->count);
    for (size_t at = 0; at < board->count; at++)
        if (!read_square(context, board->grid.cells[at], &board->squares[at]))
            return FAIL(context->error,
                        "not an open cell (.), a wall (# or 0 to 4) or a lamp (*)") ||
                   grid_blame(context, &board->grid, at / width, at % width);
    return true;
}

static int lamp_at(size_t at) {
    return (int)at + 1;
}

/* For each stretch of open squares along one line: it has at most one lamp, and is lit only if it
 * has one. `lit` gets that stretch's variable for each of its squares. */
static void add_line(const struct board *board, struct solver *solver, size_t start, size_t stride,
                     size_t length, int *lit) {
    literal_list lamps = {0};
    for (size_t i = 0; i <= length; i++) {
        size_t at = start + i * stride;
        if (i < length && board->squares[at] >= OPEN) {
            *LIST_PUSH(solver->context->scratch, lamps) = lamp_at(at);
        } else if (lamps.count) {
            int stretch = solver_variable(solver);
            FOR_EACH (lamp, lamps) {
                lit[*lamp - 1] = stretch;
                SOLVER_ANY(solver, -*lamp, stretch);
            }
            solver_at_most_one(solver, lamps.items, lamps.count);
            *LIST_PUSH(solver->context->scratch, lamps) = -stretch;
            solver_any(solver, lamps.items, lamps.count);
            lamps = (literal_list){0};
        }
    }
}

static size_t open_neighbours(const struct board *board, size_t at, int lamps[NEIGHBOURS]) {
    size_t width = board->grid.width;
    size_t column = width ? at % width : 0;
    const bool exists[NEIGHBOURS] = {at >= width, column > 0, column + 1 < width,
                                     at + width < board->count};
    const size_t neighbours[NEIGHBOURS] = {at - width, at - 1, at + 1, at + width};
    size_t count = 0;
    for (size_t side = 0; side < NEIGHBOURS; side++)
        if (exists[side] && board->squares[neighbours[side]] >= OPEN)
            lamps[count++] = lamp_at(neighbours[side]);
    return count;
}

/* A clue holds if the variable `clue` is true. A number forbids each wrong way to fill its sides.
 */
static void add_clue(const struct board *board, struct solver *solver, size_t at, int clue) {
    if (board->squares[at] == GIVEN_LAMP) {
        SOLVER_ANY(solver, -clue, lamp_at(at));
        return;
    }
    int lamps[NEIGHBOURS];
    size_t count = open_neighbours(board, at, lamps);
    for (unsigned way = 0; way < 1U << count; way++) {
        int clause[NEIGHBOURS + 1] = {-clue};
        for (size_t i = 0; i < count; i++)
            clause[i + 1] = way >> i & 1 ? -lamps[i] : lamps[i];
        if (__builtin_popcount(way) != (int)board->squares[at])
            solver_any(solver, clause, count + 1);
    }
}

/* The clue of square n holds if variable `board->count` + n + 1 does. Those are listed in `clues`.
 */
static struct solver state_rules(const struct light_up *light_up, struct context *context,
                                 const struct board *board, literal_list *clues) {
    struct solver solver = solver_new(context, &light_up->solving, (int)board->count);
    solver.variables += (int)board->count;
    size_t width = board->grid.width;
    int *across = ARENA_NEW(context->arena, int, board->count);
    int *down = ARENA_NEW(context->arena, int, board->count);
    for (size_t row = 0; row < board->grid.height; row++)
        add_line(board, &solver, row * width, 1, width, across);
    for (size_t column = 0; column < width; column++)
        add_line(board, &solver, column, width, board->grid.height, down);
    *clues = (literal_list){0};
    for (size_t at = 0; at < board->count; at++) {
        if (board->squares[at] >= OPEN)
            SOLVER_ANY(&solver, across[at], down[at]);
        else
            SOLVER_ANY(&solver, -lamp_at(at));
        if (board->squares[at] == OPEN || board->squares[at] == PLAIN_WALL)
            continue;
        *LIST_PUSH(context->arena, *clues) = lamp_at(board->count + at);
        add_clue(board, &solver, at, lamp_at(board->count + at));
    }
    return solver;
}

static bool explain_clash(const struct light_up *light_up, struct context *context,
                          const struct board *board) {
    literal_list clues;
    struct solver solver = state_rules(light_up, context, board, &clues);
    solver_find_clash(&solver, &clues);
    if (clues.count > MOST_CLUES_LISTED)
        return FAIL_HINT(context->error, "Check the walls and their numbers.",
                         "no solution, though no few clues were found to clash");
    error_set(context->error, "no solution: %s",
              clues.count == 1 ? "this clue cannot be met" : "these clues clash");
    FOR_EACH (clue, clues) {
        size_t at = (size_t)*clue - 1 - board->count;
        error_detail(context->error, "%s at row %zu, column %zu", QUOTED(board->grid.cells[at]),
                     at / board->grid.width + 1, at % board->grid.width + 1);
    }
    return false;
}

static bool light_up_table(void *state, struct context *context, const struct table *table) {
    const struct light_up *light_up = state;
    struct board board;
    TRY(read_board(context, table, &board));
    literal_list clues;
    struct solver solver = state_rules(light_up, context, &board, &clues);
    FOR_EACH (clue, clues)
        SOLVER_ANY(&solver, *clue);
    enum verdict verdict;
    TRY(solver_solve(&solver, &verdict));
    if (verdict == NO_SOLUTION)
        return explain_clash(light_up, context, &board);
    for (size_t at = 0; at < board.count; at++)
        if (board.squares[at] >= PLAIN_WALL)
            board.grid.cells[at] = text_of(board.squares[at] == PLAIN_WALL   ? "#"
                                           : solver.is_in_doubt[lamp_at(at)] ? ""
                                           : solver.is_true[lamp_at(at)]     ? "*"
                                                                             : ".");
    return solver_emit(&solver, &board.grid, "Look for a missing wall or number.");
}

const struct stage stage_light_up = {
    .name = "light-up",
    .summary = "Solve a Light Up (Akari), and prove that the solution is unique.",
    .details =
        "The input is a grid, as for `cells`. An open cell is blank or `.`, a wall is `#` or "
        "`X`, a digit is a wall with so many lamps beside it, and `*` is a given lamp. A "
        "`?` is a wall whose number is unknown. The result has `*` for each lamp. If a CSV file "
        "may have a row of blanks alone, set `keep_empty_rows: true` on its input.",
    OPTIONS_INTO(options, struct light_up),
    .example = {.step = "light-up: {}",
                .input = "line\n...\n.4.\n...\n",
                .output = "c1,c2,c3\n.,*,.\n*,4,*\n.,*,.\n"},
    .picture = {.name = "grid"},
    .bind = light_up_bind,
    .table = light_up_table,
};
