/* filter: keeps the rows in which a pattern is found. */
#include "pipeline/stage/stage.h"

struct filter {
    struct column column;
    bool ignore_case;
    const struct pattern *match;
    bool invert;
};

static const struct option options[] = {
    {OPTION(struct filter, column, COLUMN), .required = true, .help = "the column to look in"},
    {OPTION(struct filter, ignore_case, FLAG),
     .help = "let capitals and small letters match each other"},
    {OPTION(struct filter, match, PATTERN), .required = true,
     .help = "a PCRE2 pattern, found anywhere in the cell; write it in single quotes"},
    {OPTION(struct filter, invert, FLAG), .help = "keep the other rows"},
    {0},
};

static bool filter_bind(void *state, struct binding *binding) {
    const struct filter *filter = state;
    bind_drop_rule(binding, "%.*s %s %.*s", TEXT_ARGS(filter->column.name),
                   filter->invert ? "matches" : "does not match",
                   TEXT_ARGS(pattern_source(filter->match)));
    return true;
}

static bool filter_row(const void *state, struct context *context, struct row row) {
    const struct filter *filter = state;
    struct text cell = row_cell(row, filter->column.at);
    if (is_unknown(context, cell))
        warn_row(context, row, "an unknown to filter by, which may shift the message");
    struct match match;
    if (!pattern_find(context, filter->match, cell, 0, &match)) {
        TRY(blame_cell(context, row, filter->column.at) || blank_instead(context));
        TRY(pattern_find(context, filter->match, TEXT(""), 0, &match));
    }
    return match.is_found != filter->invert || drop_row(context, row);
}

const struct stage stage_filter = {
    .name = "filter",
    .summary = "Keep the rows in which a regular expression is found.",
    .details = "Patterns know Unicode: `.` is one character, and `\\w` takes accented letters. An "
               "unknown cell is tested as it stands, with a warning.",
    .options = options,
    .example = {.step = "filter: {column: word, match: '^[a-m].*ing$'}",
                .input = "word\nhiking\nsailing\ngolf\n",
                .output = "word\nhiking\n"},
    .state_size = sizeof(struct filter),
    .bind = filter_bind,
    .row = filter_row,
};
