/* Where words lie in a grid, and finding the English ones with no list. */
#ifndef DECANT_GRIDS_GRID_WORDS_H
#define DECANT_GRIDS_GRID_WORDS_H

#include "stages/shared/grid_table.h"

struct word_place {
    size_t row;
    size_t column;
    const struct grid_direction *direction;
};

/* The cell so many steps on, in reading order; SIZE_MAX beyond the edge. */
static inline size_t cell_along(const struct grid *grid, struct word_place place, size_t steps) {
    size_t row = place.row + steps * (size_t)place.direction->down;
    size_t column = place.column + steps * (size_t)place.direction->right;
    return row < grid->height && column < grid->width ? row * grid->width + column : SIZE_MAX;
}

struct grid_word {
    struct word_place place;
    size_t length;
    int64_t score; /* the evidence that it was put there, in tenths of a bit */
};

typedef LIST(struct grid_word) grid_word_list;

/* The dictionary's words of at least `min_length` letters, in `context->arena`: the highest score
 * first, and then in reading order. Those likely to be chance count only for `all`. Of two words of
 * which one lies within the other, the shorter is left out unless it scores more, and then the
 * longer is. A palindrome is given once. `keys` has the unit_key of each cell; a word takes only
 * those from a to z. Time is linear in the cells. */
bool grid_words_find(struct context *context, const struct grid *grid, const struct text *keys,
                     size_t min_length, bool all, grid_word_list *words);

#endif
