/* How a view sorts a column. It is the order of `sort`, but a view need not stop where that would
 * be in doubt: if the cells settle the order of day and month, it goes by them. */
#ifndef DECANT_PAGE_VIEW_ORDER_H
#define DECANT_PAGE_VIEW_ORDER_H

#include "pipeline/data/table/columns.h"
#include "pipeline/data/value/conventions.h"

struct view_order {
    const struct type *type;
    const char *options; /* that tell `sort` of it, if the column does not; may be NULL */
    const char *doubt;   /* reads on from "the column has"; may be NULL */
};

/* `type` is the column's, and may be NULL. `cells` are some or all of its own. */
struct view_order view_order_of(struct arena *arena, const struct type *type,
                                const struct text_set *cells, struct conventions conventions);

#endif
