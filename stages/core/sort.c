/* sort: gives each row a key of bytes, with a part for each entry of `by`. The engine sorts. */
#include "pipeline/language/stage/stage.h"
#include "stages/shared/sort_keys.h"

static const struct option options[] = {
    {SORT_KEYS_OPTION(0, "by"), .required = true, .help = "what to sort by; later ones break ties"},
    UP_OR_DOWN_OPTION(0),
    {AS_OPTION(offsetof(struct sort_keys, manner.by)), .fallback = "auto",
     .help = "a kind is read as `parse` reads it, and refuses other text; `text` goes by code "
             "points, `natural` puts a2 before a10, and `length` counts characters"},
    {.name = "follow",
     .type = OPTION_TEXT,
     .offset = offsetof(struct sort_keys, manner.follow),
     .many = true,
     .help = "the order to follow, as in `[red, orange, yellow]`, or a built-in table such as "
             "`planets`, ignoring case and accents; any other cell is an error"},
    ORDER_READING_OPTIONS(offsetof(struct sort_keys, manner.by)),
    {0},
};

static bool sort_bind(void *state, struct binding *binding) {
    return sort_keys_bind(state, binding);
}

static bool sort_key(const void *state, struct context *context, struct row row,
                     struct buffer *key) {
    bool is_known = true;
    TRY(sort_keys_add(state, context, key, &is_known));
    if (!is_known)
        note_loose(context, row_number(row), row_number(row), false);
    return true;
}

const struct stage stage_sort = {
    .name = "sort",
    .summary = "Sort the rows, keeping the order of those that tie.",
    .details =
        "A column that has a type is sorted by its values. In any other, numbers, amounts, times "
        "and dates go by what they spell, and text ignores case and accents. Where that could be "
        "done in more than one way, a doubt names a cell and what settles it. Blanks and unknowns "
        "go last in either direction. Rows that do not fit in `--memory` are sorted on disk.",
    OPTIONS_INTO(options, struct sort_keys),
    .example = {.step = "sort: {by: [team, {column: score, order: desc}]}",
                .input = "team,score\nred,9\nBlue,2\nred,10\n",
                .output = "team,score\nBlue,2\nred,10\nred,9\n"},
    .picture = {"sort", .columns = "by"},
    .bind = sort_bind,
    .key = sort_key,
};
