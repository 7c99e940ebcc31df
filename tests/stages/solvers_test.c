/* sudoku and light-up, held to a brute force that knows only the rules. */
#include "pipeline/base/memory.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(solvers);

enum {
    MOST_CELLS = 36
};

struct puzzle {
    int height;
    int width;
    char cells[MOST_CELLS + 1];
    int box_height; /* for a sudoku */
    bool has_diagonals;

    int solutions;
    char agreed[MOST_CELLS]; /* with a ? where they differ */
};

static void note_solution(struct puzzle *puzzle) {
    for (int at = 0; at < puzzle->height * puzzle->width; at++)
        if (!puzzle->solutions)
            puzzle->agreed[at] = puzzle->cells[at];
        else if (puzzle->agreed[at] != puzzle->cells[at])
            puzzle->agreed[at] = '?';
    puzzle->solutions++;
}

static const char *as_csv(const struct puzzle *puzzle, const char *cells) {
    struct buffer csv = buffer_in(&test_arena);
    for (int column = 1; column <= puzzle->width; column++)
        buffer_format(&csv, "c%d%c", column, column < puzzle->width ? ',' : '\n');
    for (int at = 0; at < puzzle->height * puzzle->width; at++)
        buffer_format(&csv, "%c%c", cells[at], (at + 1) % puzzle->width ? ',' : '\n');
    return buffer_string(&csv);
}

/* `seen` counts the puzzles with no solution, with one and with several. */
static void compare(const struct puzzle *puzzle, const char *stage, const char *options,
                    int seen[3]) {
    const char *csv = as_csv(puzzle, puzzle->cells);
    seen[MIN(puzzle->solutions, 2)]++;
    struct result result = run_steps(csv, FORMAT("- %s: {%s ambiguous: unknown}", stage, options));
    cr_assert(result.status == (puzzle->solutions ? 0 : 2), "%s%s", csv, result.err);
    if (puzzle->solutions)
        assert_text(result.out, as_csv(puzzle, puzzle->agreed));
    else
        assert_contains(result.err, "no solution");
    cr_assert(!!strstr(result.err, "several solutions") == (puzzle->solutions > 1), "%s", csv);
}

static bool repeats(const struct puzzle *puzzle, int at) {
    int size = puzzle->width;
    int high = puzzle->box_height;
    int wide = size / high;
    for (int other = 0; other < size * size; other++) {
        int rows[] = {at / size, other / size};
        int columns[] = {at % size, other % size};
        bool on_diagonal = (rows[0] == columns[0] && rows[1] == columns[1]) ||
                           (rows[0] + columns[0] == size - 1 && rows[1] + columns[1] == size - 1);
        if (other != at && puzzle->cells[other] == puzzle->cells[at] &&
            (rows[0] == rows[1] || columns[0] == columns[1] ||
             (puzzle->has_diagonals && on_diagonal) ||
             (rows[0] / high == rows[1] / high && columns[0] / wide == columns[1] / wide)))
            return true;
    }
    return false;
}

static void fill_sudoku(struct puzzle *puzzle, int at) {
    if (at == puzzle->width * puzzle->width) {
        note_solution(puzzle);
        return;
    }
    char given = puzzle->cells[at];
    for (int symbol = '1'; symbol < '1' + puzzle->width; symbol++) {
        puzzle->cells[at] = (char)symbol;
        if ((given == '.' || given == symbol) && !repeats(puzzle, at))
            fill_sudoku(puzzle, at + 1);
    }
    puzzle->cells[at] = given;
}

Test(solvers, sudoku_agrees_with_brute_force) {
    uint64_t seed = 9;
    int seen[3] = {0};
    for (int round = 0; round < 60; round++) {
        int size = round % 3 ? 4 : 6;
        struct puzzle puzzle = {size, size, .box_height = 2, .has_diagonals = round % 3 == 1};
        memset(puzzle.cells, '.', MOST_CELLS);
        for (int tries = size == 4 ? 5 : 16; tries; tries--) {
            int at = (int)random_below(&seed, (uint64_t)size * size);
            puzzle.cells[at] = (char)('1' + random_below(&seed, (uint64_t)size));
            if (repeats(&puzzle, at) && round % 10)
                puzzle.cells[at] = '.';
        }
        fill_sudoku(&puzzle, 0);
        compare(&puzzle, "sudoku", puzzle.has_diagonals ? "diagonals: true," : "", seen);
    }
    cr_assert(seen[0] && seen[1] && seen[2]);
}

/* The lamps that a cell can see within `reach` cells, apart from its own. */
static int lamps_in_sight(const struct puzzle *puzzle, int at, int reach) {
    static const int steps[][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    int lamps = 0;
    for (int side = 0; side < 4; side++)
        for (int far = 1; far <= reach; far++) {
            int row = at / puzzle->width + far * steps[side][0];
            int column = at % puzzle->width + far * steps[side][1];
            if (row < 0 || row >= puzzle->height || column < 0 || column >= puzzle->width ||
                !strchr(".*", puzzle->cells[row * puzzle->width + column]))
                break;
            lamps += puzzle->cells[row * puzzle->width + column] == '*';
        }
    return lamps;
}

static bool is_lit_up(const struct puzzle *puzzle) {
    for (int at = 0; at < puzzle->height * puzzle->width; at++) {
        char cell = puzzle->cells[at];
        int seen = lamps_in_sight(puzzle, at, ascii_is_digit(cell) ? 1 : MOST_CELLS);
        if (cell == '.' ? !seen : cell == '*' ? seen : cell != '#' && seen != cell - '0')
            return false;
    }
    return true;
}

static void place_lamps(struct puzzle *puzzle, int at) {
    if (at == puzzle->height * puzzle->width) {
        if (is_lit_up(puzzle))
            note_solution(puzzle);
        return;
    }
    place_lamps(puzzle, at + 1);
    if (puzzle->cells[at] == '.' && !lamps_in_sight(puzzle, at, MOST_CELLS)) {
        puzzle->cells[at] = '*';
        place_lamps(puzzle, at + 1);
        puzzle->cells[at] = '.';
    }
}

Test(solvers, light_up_agrees_with_brute_force) {
    static const char kinds[] = "........................##011223*";
    uint64_t seed = 9;
    int seen[3] = {0};
    for (int round = 0; round < 80; round++) {
        struct puzzle puzzle = {.height = 1 + (int)random_below(&seed, 4),
                                .width = 2 + (int)random_below(&seed, 4)};
        for (int at = 0; at < puzzle.height * puzzle.width; at++)
            puzzle.cells[at] = kinds[random_below(&seed, sizeof kinds - 1)];
        place_lamps(&puzzle, 0);
        compare(&puzzle, "light-up", "", seen);
    }
    cr_assert(seen[0] && seen[1] && seen[2]);
}

/* Bad guesses turn an open board into a pigeonhole problem, and use up any effort. */
Test(solvers, an_open_board_takes_little_effort) {
    struct buffer csv = buffer_in(&test_arena);
    buffer_add_string(&csv, "line\n");
    for (int at = 0; at < 30 * 30; at++)
        buffer_add_string(&csv, at % 30 == 29 ? ".\n" : ".");
    assert_contains(error_after(buffer_string(&csv), "- light-up: {effort: 10}"),
                    "900 cells in doubt");
}

Test(solvers, a_long_corridor_holds_one_lamp) {
    const char *corridor = "line\n.......................................*\n";
    assert_lacks(table_after(corridor, "- light-up: {}"), "*,");
    assert_contains(
        error_after("line\n*......................................*\n", "- light-up: {}"), "clash");
}

Test(solvers, the_sample_needs_both_shapes_of_box) {
    const char *sample = FORMAT("line\n%s", read_file(project_path("samples/pandora/sudoku.txt")));
    for (int i = 0; i < 2; i++) {
        const char *error = error_after(
            sample, FORMAT("- sudoku: {box: %s, symbols: '0123456789+-'}", i ? "3x4" : "4x3"));
        assert_contains(error, "several solutions");
        assert_contains(error, "ambiguous: unknown");
    }
}

Test(solvers, cells_in_doubt_are_shown) {
    const char *error = error_after("line\n..34\n3412\n..43\n4321\n", "- sudoku: {}");
    assert_contains(error, "4 cells in doubt");
    assert_contains(error, "? ? 3 4\n  3 4 1 2\n  ? ? 4 3\n");
}

Test(solvers, clashes_are_named) {
    assert_contains(error_after("line\n1...\n.1..\n....\n....\n", "- sudoku: {}"),
                    "twice in one 2x2 box, at row 1, column 1 and at row 2, column 2");
    const char *error = error_after("line\n0....\n.4...\n.....\n...1.\n", "- light-up: {}");
    assert_contains(error, "\"0\" at row 1, column 1");
    assert_contains(error, "\"4\" at row 2, column 2");
    assert_lacks(error, "\"1\" at");
}

Test(solvers, regions_and_symbols) {
    write_file("regions.csv", "line\naab\nabb\nccc\n");
    assert_text(table_after("line\nX.Y\n...\n...\n",
                            "- sudoku: {regions: r, symbols: XYZ}\ninputs: {r: regions.csv}"),
                "c1,c2,c3\nX,Z,Y\nY,X,Z\nZ,Y,X\n");
    assert_text(table_after("a,b\n1,0\n0,0\n", "- sudoku: {box: none}"), "c1,c2\n1,2\n2,1\n");
    assert_text(table_after("a,b\n1,0\n?,?\n", "- sudoku: {box: none}"), "c1,c2\n1,0\n0,1\n");
}

Test(solvers, bad_puzzles_are_explained) {
    assert_contains(error_after("line\n1...\n....\n....\n", "- sudoku: {}"), "header: false");
    assert_contains(error_after("line\n1..\n...\n...\n", "- sudoku: {}"), "box: none");
    assert_contains(error_after("line\n1.\n.x\n", "- sudoku: {box: 2x2}"), "has 4 cells");
    assert_contains(error_after("line\n1.\n.x\n", "- sudoku: {symbols: '12'}"), "row 2, column 2");
    assert_contains(error_after("line\n1.\n..\n", "- sudoku: {box: big}"), "not a shape");
    assert_contains(error_after("line\n.5\n", "- light-up: {}"), "row 1, column 2");
}

Test(solvers, effort_ends_a_hopeless_search) {
    struct buffer csv = buffer_in(&test_arena);
    struct buffer regions = buffer_in(&test_arena);
    buffer_add_string(&csv, "line\n");
    buffer_add_string(&regions, "line\n");
    /* This asks for a Latin square orthogonal to a cyclic one, which no even order has. */
    for (int at = 0; at < 12 * 12; at++) {
        buffer_add_string(&csv, at % 12 == 11 ? ".\n" : ".");
        buffer_format(&regions, "%c%s", 'a' + (at / 12 + at % 12) % 12, at % 12 == 11 ? "\n" : "");
    }
    write_file("regions.csv", buffer_string(&regions));
    assert_contains(error_after(buffer_string(&csv),
                                "- sudoku: {regions: r, effort: 1}\ninputs: {r: regions.csv}"),
                    "gave up after 1 million");
}
