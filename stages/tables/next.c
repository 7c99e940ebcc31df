/* next: copies cells from the row below. */
#include "stages/tables/neighbour.h"

const struct stage stage_next = {
    .name = "next",
    .summary = "Copy cells from the row below.",
    .details = "The last row gets blanks, unless `wrap` gives it the first row's cells.",
    .options = neighbour_options,
    .example = {.step = "next: {column: n, into: after, wrap: true}",
                .input = "n\n3\n5\n9\n",
                .output = "n,after\n3,5\n5,9\n9,3\n"},
    .state_size = sizeof(struct neighbour),
    .bind = neighbour_bind,
    .table = neighbour_table,
};
