/* runs: one row for each stretch of neighbouring rows that have the same key. */
#include "stages/tables/grouping.h"

static bool runs_bind(void *state, struct binding *binding) {
    struct grouping *runs = state;
    if (!runs->by.parts.count)
        return FAIL(binding->error, "runs needs the option \"by\"");
    runs->needs_neighbours = true;
    if (!column_is_given(&runs->count))
        runs->count.name = TEXT("count");
    return grouping_bind(runs, binding);
}

const struct stage stage_runs = {
    .name = "runs",
    .summary = "Gather each run of neighbouring rows that have the same key.",
    .details = "It works as `group` does, but a key that comes back starts a new group. The length "
               "of each run is always given: in the column `count`, unless that option names "
               "another.",
    OPTIONS_INTO(grouping_options, struct grouping),
    .example = {.step = "runs: {by: light}",
                .input = "light\non\non\noff\non\n",
                .output = "light,count\non,2\noff,1\non,1\n"},
    .bind = runs_bind,
    .by_key = &grouping_by_key,
};
