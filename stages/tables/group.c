/* group: one row for the rows that have the same key. */
#include "stages/tables/grouping.h"

const struct stage stage_group = {
    .name = "group",
    .summary = "Gather the rows that have the same key, and sum each group up.",
    .details =
        "Groups come in the order of their first rows, and without `by` the whole table is one. "
        "Each result is written `{NAME: VALUE}`, where the value is a column or an expression; a "
        "column alone keeps its name, as in `min: [row, column]`. In data, a total passes over a "
        "blank. In a puzzle, an unknown value shows as `?` in `concatenate`, `list` and "
        "`distinct`, and makes any other result but `first` and `last` unknown. `skip_unknown` "
        "chooses either way.",
    OPTIONS_INTO(grouping_options, struct grouping),
    .example = {.step = "group: {by: team, concatenate: {word: letter}, count: n, sum: points, "
                        "skip_unknown: false}",
                .input = "team,letter,points\nred,H,1\nblue,N,2\nred,,0.5\nblue,O,3\nred,T,4\n",
                .output = "team,word,n,points\nred,H?T,3,5.5\nblue,NO,2,5\n"},
    .bind = grouping_bind,
    .by_key = &grouping_by_key,
};
