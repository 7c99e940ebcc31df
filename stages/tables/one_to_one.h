/* Giving each row a partner of its own, and telling which pairs some such way has, or choosing
 * one way by a seed. */
#ifndef DECANT_TABLES_ONE_TO_ONE_H
#define DECANT_TABLES_ONE_TO_ONE_H

#include "stages/tables/row_index.h"

/* A zeroed one has no rows. It lives in `context->arena`. */
struct one_to_one {
    int64_t seed;
    bool has_seed;

    LIST(struct suitor {
        struct positions partners;
        uint32_t chosen;
        uint64_t number; /* its `_row` */
    })
    rows;
    size_t *holders;   /* for each row of the other table, 1 + the row that has it, or 0 */
    uint64_t *visited; /* likewise, the last attempt that looked at it */
    uint64_t attempt;
    uint64_t work;
};

/* Adds the next row, with the partners that it could have among `others` rows; without a seed it
 * may have none. Fails, blaming the row and naming its rivals, if the rows that have some can no
 * longer each get their own. */
bool one_to_one_add(struct one_to_one *pairing, struct context *context, struct positions partners,
                    size_t others);

/* Whether this is the row that was added as `index`. One that failed was not added. */
bool one_to_one_has(const struct one_to_one *pairing, size_t index, struct row row);

/* Once all are added: the partners that row `index` has in some complete matching, to last for
 * this row. With a seed, only the one that it has in the chosen matching. */
bool one_to_one_possible(struct one_to_one *pairing, struct context *context, size_t index,
                         struct positions *possible);

#endif
