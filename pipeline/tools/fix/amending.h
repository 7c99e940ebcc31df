/* Between amending.c, which applies a step's edits to its corrections, and rekeying.c, which then
 * gives each correction its keys. Until then, a correction knows its rows only by identity. */
#ifndef DECANT_FIX_AMENDING_H
#define DECANT_FIX_AMENDING_H

#include "pipeline/tools/fix/recorder.h"

struct amender {
    struct arena *arena;
    struct recorder *recorder;
    struct corrections *all;
    size_t step;
    const struct table *table; /* before any correction */
    struct row_keys keys;
    uint64_t *identities;     /* by place */
    struct number_map places; /* by identity, from 1 */
    named_cells when;

    /* Each of these gives a number in `own`, from 1. */
    LIST(struct correction *) own;
    struct number_map by_cell;     /* by a row and a column, or 0 for its removal */
    struct number_map by_identity; /* of the row that it adds */
    struct number_map first_at; /* by a place and a neighbour, the first row that is added there */
    struct correction *last_added;

    struct number_map unclaimed;    /* by content, the first of a chain through `next_alike` */
    struct number_map saved_places; /* by `_row` in the run, from 1 */
};

/* The one in force for a row's cell at that position, or for 0 the one that removes it; or NULL. */
struct correction *correction_at(const struct amender *amender, uint64_t row, size_t column);

bool rekey_corrections(struct amender *amender);

#endif
