/* What a sudoku is, once its grid has been read: givens, and groups that hold each symbol once. */
#ifndef DECANT_STAGES_SUDOKU_RULES_H
#define DECANT_STAGES_SUDOKU_RULES_H

#include "stages/puzzles/solver.h"

enum {
    LARGEST_SUDOKU = 25,
    NO_SYMBOL = -1,
};

struct cell_group {
    const char *kind; /* "row", "3x3 box" */
    size_t count;
    size_t cells[LARGEST_SUDOKU]; /* by their place in reading order */
};

struct sudoku_rules {
    struct context *context;
    size_t size;
    LIST(struct cell_group) groups;
};

void rules_add_boxes(struct sudoku_rules *rules, size_t height, size_t width, const char *kind);
void rules_add_diagonals(struct sudoku_rules *rules);

/* Cells of `table` with the same label form a region, and an empty one is in none. A region of
 * fewer than `size` cells just repeats no symbol. */
bool rules_add_regions(struct sudoku_rules *rules, const struct table *table);

/* `symbols` has a number from 0, or NO_SYMBOL, for each cell of `grid`: the givens before, and
 * afterwards what all solutions agree on. Fails if there is none. */
bool rules_solve(const struct sudoku_rules *rules, struct solver *solver, const struct grid *grid,
                 int *symbols);

#endif
