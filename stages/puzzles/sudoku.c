/* sudoku: fills a grid so that no row, column or box repeats a symbol. */
#include "pipeline/data/value/key.h"
#include "stages/puzzles/sudoku_rules.h"
#include "stages/shared/symbol_set.h"

struct box {
    uint64_t height;
    uint64_t width;
};

struct sudoku {
    struct solver_options solving;
    text_list box;
    text_list symbols;
    bool diagonals;
    struct second_table regions;
    LIST(struct box) boxes;
    struct symbol_set alphabet;
};

static const struct option options[] = {
    {OPTION(struct sudoku, box, TEXT), .many = true,
     .help = "each shape of box, as rows by columns such as `2x3`, or `none`"},
    {OPTION(struct sudoku, symbols, TEXT), .many = true,
     .help = "all the symbols, as one text or a list"},
    {OPTION(struct sudoku, diagonals, FLAG), .help = "the two long diagonals repeat no symbol"},
    {OPTION(struct sudoku, regions, TABLE),
     .help = "a grid in which the cells with one label repeat no symbol"},
    SOLVER_OPTIONS,
    {0},
};

static bool read_box(struct text shape, struct box *box) {
    struct text height;
    return text_split(&shape, text_of(text_contains(shape, TEXT("×")) ? "×" : "x"), &height) &&
           text_to_count(unicode_trim(height), &box->height) &&
           text_to_count(unicode_trim(shape), &box->width) && box->height <= LARGEST_SUDOKU &&
           box->width <= LARGEST_SUDOKU;
}

static bool sudoku_bind(void *state, struct binding *binding) {
    TRY(solver_is_there(binding));
    struct sudoku *sudoku = state;
    bind_grid(binding);
    FOR_EACH (item, sudoku->box)
        if (!text_is(*item, "none") && !read_box(*item, LIST_PUSH(binding->arena, sudoku->boxes)))
            return FAIL_HINT(binding->error, "Write rows by columns, as in box: 2x3.",
                             "%s is not a shape of box", QUOTED(*item));
    return symbols_bind(&sudoku->alphabet, binding, "symbols", sudoku->symbols);
}

/* The squarest box that tiles the grid, wider than high. */
static bool add_usual_box(struct sudoku *sudoku, struct context *context, size_t size) {
    size_t height = 1;
    for (size_t next = 2; next * next <= size; next++)
        height = size % next ? height : next;
    *LIST_PUSH(context->arena, sudoku->boxes) = (struct box){height, size / height};
    return height > 1 ||
           FAIL_HINT(context->error, "Give regions, or set box: none for a Latin square.",
                     "no boxes fit a grid of %zu by %zu", size, size);
}

static bool add_groups(struct sudoku *sudoku, struct sudoku_rules *rules) {
    struct context *context = rules->context;
    rules_add_boxes(rules, 1, rules->size, "row");
    rules_add_boxes(rules, rules->size, 1, "column");
    if (!sudoku->box.count && !sudoku->regions.table)
        TRY(add_usual_box(sudoku, context, rules->size));
    FOR_EACH (box, sudoku->boxes) {
        size_t height = box->height;
        size_t width = box->width;
        if (height * width != rules->size)
            return FAIL(context->error, "a %zux%zu box has %zu cells, but a row has %zu", height,
                        width, height * width, rules->size);
        rules_add_boxes(rules, height, width,
                        arena_format(context->arena, "%zux%zu box", height, width));
    }
    if (sudoku->diagonals)
        rules_add_diagonals(rules);
    return !sudoku->regions.table || rules_add_regions(rules, sudoku->regions.table);
}

static bool is_empty(const struct context *context, struct text cell) {
    return is_unknown(context, cell) || text_is(cell, ".") || text_is(cell, "_");
}

/* Zeros stand for the empty cells, if nothing else does and 0 is not listed as a symbol. */
static void clear_zeros(const struct sudoku *sudoku, struct context *context, struct grid *grid) {
    size_t cells = grid->height * grid->width;
    if (sudoku->alphabet.count && text_set_has(sudoku->alphabet.set, TEXT("0")))
        return;
    for (size_t at = 0; at < cells; at++)
        if (is_empty(context, grid->cells[at]))
            return;
    for (size_t at = 0; at < cells; at++)
        if (text_is(grid->cells[at], "0"))
            grid->cells[at] = TEXT("");
}

/* The givens themselves, if there are just enough kinds of them; or else the numbers from 1. */
static const struct text_set *guess_symbols(struct context *context, const struct grid *grid) {
    struct text_set *givens = text_set_in(context->arena);
    for (size_t at = 0; at < grid->height * grid->width; at++)
        if (!is_empty(context, grid->cells[at]))
            text_set_add(givens, grid->cells[at]);
    struct text_set *numbers = text_set_in(context->arena);
    for (size_t number = 1; number <= grid->width; number++)
        text_set_add(numbers, count_text(context, number));
    return givens->count == grid->width ? givens : numbers;
}

static bool read_givens(struct context *context, const struct grid *grid,
                        const struct text_set *alphabet, int *symbols) {
    for (size_t at = 0; at < grid->height * grid->width; at++) {
        size_t symbol = text_set_find(alphabet, grid->cells[at]);
        symbols[at] = symbol == NOT_IN_SET ? NO_SYMBOL : (int)symbol;
        if (symbol == NOT_IN_SET && !is_empty(context, grid->cells[at])) {
            error_set(context->error, "not one of the symbols");
            error_hint(context->error, "List all %zu under symbols.", grid->width);
            return grid_blame(context, grid, at / grid->width, at % grid->width);
        }
    }
    return true;
}

static bool check_size(const struct sudoku *sudoku, struct context *context,
                       const struct grid *grid) {
    if (grid->height != grid->width || !grid->height)
        return FAIL_HINT(
            context->error,
            "If rows are missing, set header: false and keep_empty_rows: true on the input.",
            "a sudoku is square, but this grid has %zu row%s and %zu column%s", grid->height,
            plural(grid->height), grid->width, plural(grid->width));
    if (grid->width > LARGEST_SUDOKU)
        return FAIL(context->error, "a sudoku has at most %d rows, not %zu", LARGEST_SUDOKU,
                    grid->width);
    return !sudoku->alphabet.count || sudoku->alphabet.count == grid->width ||
           FAIL(context->error, "there are %zu symbols, but a row has %zu cells",
                sudoku->alphabet.count, grid->width);
}

/* The picture has room for one set of lines: those of the first box, or else of the regions. */
static bool note_squares(const struct sudoku *sudoku, struct context *context, size_t size,
                         const int *givens) {
    const struct box *box = sudoku->boxes.count ? sudoku->boxes.items : NULL;
    struct grid regions = {0};
    TRY(box || !sudoku->regions.table || grid_read(context, sudoku->regions.table, &regions));
    for (size_t at = 0; at < size * size; at++) {
        size_t row = at / size;
        size_t column = at % size;
        struct text region =
            box ? count_text(context, row / box->height * box->height + column / box->width + 1)
            : regions.cells ? regions.cells[at]
                            : TEXT("");
        note_square(context, row, column, region, givens[at] != NO_SYMBOL);
    }
    return true;
}

static bool sudoku_table(void *state, struct context *context, const struct table *table) {
    struct sudoku *sudoku = state;
    struct grid grid;
    TRY(grid_read(context, table, &grid) && check_size(sudoku, context, &grid));
    size_t cells = grid.height * grid.width;
    for (size_t at = 0; at < cells; at++)
        grid.cells[at] = value_key(context->arena, 0, unicode_trim(grid.cells[at]));
    clear_zeros(sudoku, context, &grid);
    const struct text_set *alphabet =
        sudoku->alphabet.count ? sudoku->alphabet.set : guess_symbols(context, &grid);
    int *symbols = ARENA_NEW(context->arena, int, cells);
    TRY(read_givens(context, &grid, alphabet, symbols));

    struct sudoku_rules rules = {.context = context, .size = grid.width};
    TRY(add_groups(sudoku, &rules) && note_squares(sudoku, context, grid.width, symbols));
    struct solver solver = solver_new(context, &sudoku->solving, (int)(cells * grid.width));
    TRY(rules_solve(&rules, &solver, &grid, symbols));
    for (size_t at = 0; at < cells; at++)
        grid.cells[at] = symbols[at] == NO_SYMBOL ? TEXT("") : alphabet->keys[symbols[at]];
    return solver_emit(&solver, &grid,
                       "Look for a missing given or rule: another box, diagonals or regions.");
}

const struct stage stage_sudoku = {
    .name = "sudoku",
    .summary = "Solve a sudoku, and prove that the solution is the only one.",
    .details =
        "The input is a square grid of up to 25 rows, as for `cells`. An empty cell is blank, "
        "`.`, `_` or unknown, or else all are `0`. Without `symbols`, they are the givens if every "
        "one occurs, and otherwise the numbers from 1. Without `box` or `regions`, the boxes are "
        "the squarest that fit, such as `3x3` or `2x3`. In `regions` an empty cell is in no "
        "region, and a region may be smaller than a row.",
    OPTIONS_INTO(options, struct sudoku),
    .example = {.step = "sudoku: {box: 2x2}",
                .input = "line\n1...\n..2.\n.3..\n...4\n",
                .output = "c1,c2,c3,c4\n1,2,4,3\n3,4,2,1\n4,3,1,2\n2,1,3,4\n"},
    .picture = {.name = "grid"},
    .bind = sudoku_bind,
    .table = sudoku_table,
};
