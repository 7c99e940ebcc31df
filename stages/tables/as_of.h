/* For an as-of join: of a key's rows in the other table, those that are not past a row in some
 * order. */
#ifndef DECANT_TABLES_AS_OF_H
#define DECANT_TABLES_AS_OF_H

#include "stages/tables/partners.h"

struct as_of {
    const struct expression *order_by;
    struct column order_equals; /* an expression, which is compiled for the other table */

    struct key own, other;      /* each of one part */
    struct as_of_place *places; /* beside the `rows` of the index */
};

bool as_of_bind(struct as_of *as_of, const struct partners *partners, struct binding *binding);

/* Puts the rows of each key of the index in order, with ties as they were. */
bool as_of_start(struct as_of *as_of, struct partners *partners, struct context *context);

/* Cuts a key's rows down to those that are not past `row`. It may be called on many threads. */
bool as_of_narrow(const struct as_of *as_of, const struct partners *partners,
                  struct context *context, struct row row, struct positions *rows);

#endif
