/* For a join that pairs rows off in order: which of a key's rows in the other table are worth
 * trying.
 *
 * A row that is taken is never tried again. Nor is one that has failed the condition with an
 * earlier row which had the same cells, as far as the condition reads them. So a reconciliation
 * within so many days tries each entry that is left over once for each day, and not once for each
 * row. */
#ifndef DECANT_TABLES_PAIRING_OFF_H
#define DECANT_TABLES_PAIRING_OFF_H

#include "stages/tables/row_index.h"

struct pairing_off {
    const struct row_index *index;
    uint32_t *jumps;          /* beside its `rows`: how far to the next that may be free, or 0 */
    integer_list columns;     /* that the condition reads */
    struct text_set *seekers; /* a key, and the cells in those columns */
    LIST(uint32_t) reached;   /* by each of them, among the key's rows */
};

/* `where` may be NULL. */
void pairing_off_start(struct pairing_off *pairing, struct context *context,
                       const struct row_index *index, const struct expression *where);

/* The place among a key's `rows` at which `context->row` starts its search. The caller keeps it
 * up to date, until the next call. It is `*own` if there are too few rows for that to matter. */
uint32_t *pairing_off_resume(struct pairing_off *pairing, struct context *context,
                             struct positions rows, uint32_t *own);

/* The first place from `from` on whose row is free, or else one past them all. */
size_t pairing_off_next(struct pairing_off *pairing, struct positions rows, size_t from);

void pairing_off_take(struct pairing_off *pairing, struct positions rows, size_t place);

#endif
