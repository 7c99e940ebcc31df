/* A sheet's ranges of merged cells. Only the first cell of a range is seen, whatever the others
 * hold. */
#ifndef DECANT_XLSX_MERGES_H
#define DECANT_XLSX_MERGES_H

#include "pipeline/data/formats/xlsx/stored.h"

/* Rows and columns count from 1. */
struct cell_address {
    size_t row, column;
};

/* Takes a name such as "B12". A part that is not there is 0. */
struct cell_address take_cell_address(struct text *rest);

const char *cell_address_name(struct arena *arena, struct cell_address address);

struct merged_range {
    struct cell_address first, last;
    struct classed_cell cell; /* its first, once that has been read */
};

/* Add all the ranges, and then go down the sheet. Start with `arena` set. */
struct merges {
    struct arena *arena;
    LIST(struct merged_range) ranges;
    size_t reached;
    struct merged_range **over; /* by column, the last range that has begun there */
};

/* Passes over a name that is not that of a range, such as "B2:C3". */
void merges_add(struct merges *merges, struct text name);

void merges_rewind(struct merges *merges);

/* Moves down to a row, of which the columns up to `width` matter. */
void merges_reach(struct merges *merges, size_t row, size_t width);

/* The range that a cell of that row is in, or NULL. */
static inline struct merged_range *merged_range_at(const struct merges *merges,
                                                   struct cell_address at) {
    struct merged_range *range = merges->over ? merges->over[at.column] : NULL;
    return range && range->last.row >= at.row ? range : NULL;
}

#endif
