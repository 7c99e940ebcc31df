/* extract: the part of a text that a regular expression matches. */
#include "stages/shared/regex_search.h"
#include "stages/shared/units.h"

enum extracted {
    TO_ONE_TEXT,
    TO_GROUP_COLUMNS,
};

typedef LIST(size_t) group_list;

struct extract {
    struct cell_options cells;
    struct regex match;
    bool all;
    struct text separator;
    choice_list ignore;
    int to;
    group_list groups; /* of a fixed pattern, for each of `into` */
};

static const struct option options[] = {
    CELL_OPTIONS("the text to look in"),
    {OPTION(struct extract, match, PATTERN), .required = true,
     .help = "a PCRE2 pattern; write it in single quotes"},
    {OPTION(struct extract, all, FLAG), .help = "take every match, not just the first"},
    {OPTION(struct extract, separator, TEXT), .fallback = " ", .help = "what goes between matches"},
    IGNORE_CASE_OPTION(struct extract),
    {OPTION(struct extract, to, CHOICE), .choices = CHOICES("text", "columns"), .fallback = "text",
     .help = "`columns` gives each named group, as in `(?<year>\\d+)`, a column of its name"},
    {0},
};

/* Those that get a column: the named groups if there are any, and else all of them. */
static group_list spread_groups(struct arena *arena, const struct pattern *pattern) {
    group_list groups = {0};
    for (size_t group = 1; group <= pattern_group_count(pattern); group++)
        if (pattern_group_name(pattern, group))
            *LIST_PUSH(arena, groups) = group;
    bool has_names = groups.count > 0;
    for (size_t group = 1; !has_names && group <= pattern_group_count(pattern); group++)
        *LIST_PUSH(arena, groups) = group;
    return groups;
}

static bool extract_spread(void *state, struct binding *binding) {
    struct extract *extract = state;
    struct cell_options *cells = &extract->cells;
    cells->is_spread =
        extract->to == TO_GROUP_COLUMNS || (cells->column.count == 1 && cells->into.count > 1);
    if (!cells->is_spread)
        return true;
    if (cells->column.count > 1 || extract->all)
        return FAIL(binding->error,
                    "to give several columns, extract takes one column and one match");
    const struct pattern *pattern = extract->match.fixed;
    if (!pattern)
        return cells->into.count ||
               FAIL_HINT(binding->error, "Give into, with a name for each group.",
                         "a pattern from the row cannot name the columns");
    extract->groups = spread_groups(binding->arena, pattern);
    column_list names = {0};
    FOR_EACH (group, extract->groups)
        if (pattern_group_name(pattern, *group))
            *LIST_PUSH(binding->arena, names) =
                (struct column){text_of(pattern_group_name(pattern, *group)),
                                .place = cells->column.items[0].place};
    cells->into = cells->into.count ? cells->into : names;
    if (!cells->into.count)
        return FAIL_HINT(binding->error, "Name the groups, as in (?<year>\\d+), or give into.",
                         "the columns have no names");
    return check_into(binding, cells->into, extract->groups.count,
                      "one for each group of the pattern");
}

static bool extract_bind(void *state, struct binding *binding) {
    struct extract *extract = state;
    if (extract->to == TO_GROUP_COLUMNS && !extract->cells.is_spread)
        return FAIL(binding->error, "only a step of its own can extract to columns");
    return search_bind(binding, &extract->match, extract->ignore);
}

static bool add_match(const struct extract *extract, struct context *context,
                      const struct regex_search *search, struct buffer *found) {
    size_t groups = pattern_group_count(search->pattern);
    bool owes_separator = found->size > 0;
    for (size_t group = groups ? 1 : 0; group <= groups; group++) {
        struct text piece = match_group(&search->match, group);
        if (piece.size && owes_separator) {
            buffer_add(found, extract->separator);
            owes_separator = false;
        }
        buffer_add(found, piece);
        TRY(check_result_size(context, found));
    }
    return true;
}

static bool give_groups(const struct extract *extract, struct context *context,
                        struct regex_search *search, struct text *results) {
    group_list groups =
        extract->match.fixed ? extract->groups : spread_groups(context->scratch, search->pattern);
    if (groups.count != extract->cells.into.count)
        return FAIL(context->error, "it has %zu group%s, but into has %zu name%s", groups.count,
                    plural(groups.count), extract->cells.into.count,
                    plural(extract->cells.into.count)) ||
               expression_refuse(context, extract->match.from_row, pattern_source(search->pattern));
    TRY(search_next(context, search));
    for (size_t i = 0; search->match.is_found && i < groups.count; i++)
        results[i] = match_group(&search->match, groups.items[i]);
    return true;
}

static bool extract_cell(const void *state, struct context *context, struct text cell,
                         struct text *result) {
    const struct extract *extract = state;
    struct regex_search search = {.subject = cell};
    TRY(search_pattern(context, &extract->match, &search.pattern));
    if (!search.pattern)
        return true;
    if (extract->cells.is_spread)
        return give_groups(extract, context, &search, result);
    struct buffer found = buffer_in(context->scratch);
    do {
        TRY(search_next(context, &search));
        if (search.match.is_found)
            TRY(add_match(extract, context, &search, &found));
    } while (extract->all && search.match.is_found);
    *result = buffer_text(&found);
    return true;
}

const struct stage stage_extract = {
    .name = "extract",
    .summary = "Take the part of each cell that a regular expression matches.",
    .details = "If the pattern has groups in ( ), the result is what they matched, joined; write "
               "`(?: )` for a group that is not wanted. With `to: columns`, or with several names "
               "in `into`, each group gets a column. With no match the result is blank, as it is "
               "for a row whose own pattern is unknown.",
    OPTIONS_INTO(options, struct extract),
    .example = {.step = "extract: {column: clue, match: '\\((\\d+)\\)', into: n}",
                .input = "clue\n2 of a kind (4)\nno number\n",
                .output = "clue,n\n2 of a kind (4),4\nno number,\n"},
    .spread = extract_spread,
    .bind = extract_bind,
    .cell = extract_cell,
};
