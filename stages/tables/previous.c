/* previous: copies cells from the row above. */
#include "stages/tables/neighbour.h"

static bool previous_bind(void *state, struct binding *binding) {
    struct neighbour *previous = state;
    previous->looks_back = true;
    return neighbour_bind(previous, binding);
}

const struct stage stage_previous = {
    .name = "previous",
    .summary = "Copy cells from the row above.",
    .details = "The first row gets blanks, unless `wrap` gives it the last row's cells.",
    .options = neighbour_options,
    .example = {.step = "previous: {column: n, into: before}",
                .input = "n\n3\n5\n9\n",
                .output = "n,before\n3,\n5,3\n9,5\n"},
    .state_size = sizeof(struct neighbour),
    .bind = previous_bind,
    .table = neighbour_table,
};
