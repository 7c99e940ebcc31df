/* The differences between two tables, as data. docs/diff.md says how rows are paired.
 *
 * To read one, visit `diff->rows` with pairing_next, and ask description.h about each row. */
#ifndef DECANT_DIFF_TABLE_DIFF_H
#define DECANT_DIFF_TABLE_DIFF_H

#include "pipeline/data/table/table.h"
#include "pipeline/data/value/conventions.h"
#include "pipeline/tools/diff/pairing.h"
#include "pipeline/tools/diff/thinning.h"

/* Zeroed, these are the defaults. */
struct diff_options {
    text_list key;    /* columns by which rows pair; both tables must have them */
    text_list ignore; /* columns to leave out; a table need not have them */
    bool ignores_order;
    bool ignores_column_order;
    struct thinning thinning; /* for whoever loads the tables */
    struct gaps gaps;         /* which that then left */

    /* Differences between cells that do not count. */
    unsigned folds; /* a set of `enum fold` */
    bool has_tolerance;
    struct number tolerance;
    struct conventions conventions; /* if it states its marks, all unknowns are equal */
};

/* What the caller knows of the rows, in place of a key: those with the same mark are kin. */
struct kinship {
    const uint64_t *marks[SIDES]; /* by place; NULL if nothing is known */
    bool is_weak;                 /* content decides first, and kinship only pairs what is left */
};

/* A row may be both changed and moved. */
struct diff_counts {
    size_t added, removed, changed, moved;
    size_t columns_added, columns_removed, columns_moved, columns_renamed;
};

struct diff_column {
    struct text name;
    struct text old_name; /* data is NULL unless it was renamed */
    uint32_t at[SIDES];   /* UNPAIRED in a table that lacks it */
    bool is_moved;
};

struct table_diff {
    const struct table *tables[SIDES];
    struct diff_options options;
    LIST(struct diff_column) key; /* the options', with their places */
    struct diff_counts counts;
    LIST(struct diff_column) columns; /* of both, in the new order; no `_row`, and none ignored */
    struct pairing rows;
    bool *is_changed; /* by new place */
};

/* The diff lives in `arena`, and the tables must last as long. It fails only for a missing key. */
bool table_diff_make(struct table_diff *diff, struct arena *arena, const struct table *old,
                     const struct table *new, const struct diff_options *options,
                     struct kinship kinship, struct error *error);

bool diff_counts_any(struct diff_counts counts);

enum change {
    CHANGE_NONE = 0,
    CHANGE_ADDED = 1,
    CHANGE_REMOVED = 2,
    CHANGE_IN_CELLS = 4,
    CHANGE_MOVED = 8,
    CHANGE_RENAMED = 16,
};

/* The set of `enum change` for the places that pairing_next gave. */
unsigned row_change(const struct table_diff *diff, const uint32_t row[SIDES]);

static inline bool is_on_both_sides(const uint32_t at[SIDES]) {
    return at[OLD] != UNPAIRED && at[NEW] != UNPAIRED;
}

/* ---- cells.c ---- */

static inline bool is_lenient(const struct diff_options *options) {
    return options->folds || options->has_tolerance || options->conventions.states_unknown;
}

/* The same for cells that match, unless it is only within the tolerance that they do. */
struct text cell_as_compared(const struct diff_options *options, struct arena *arena,
                             struct text cell);

bool cells_match_leniently(const struct diff_options *options, struct text old, struct text new);

static inline bool cells_match(const struct diff_options *options, struct text old,
                               struct text new) {
    return text_equal(old, new) ||
           (is_lenient(options) && cells_match_leniently(options, old, new));
}

/* For each column of the new table, the place of the old one that it is under another name, or 0.
 * It goes by a diff in which such columns are still one removed and one added. */
const uint32_t *find_renamed(const struct table_diff *diff, struct arena *arena);

/* Pairing the rows that have no equal in the other table with the ones most like them.
 * Adds to `diff->rows`. If `kinship` has marks, only kin are paired, however unlike they are.
 * Old rows with equal `old_contents` can stand in for each other. */
void pair_alike_rows(struct table_diff *diff, struct kinship kinship, const uint64_t *old_contents);

#endif
