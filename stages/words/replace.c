/* replace: rewrites a text, or what a regular expression matches.
 *
 * The replacement is parsed here and not by PCRE2, which would notice a mistake in it only when
 * some cell first matched. */
#include "pipeline/base/search.h"
#include "stages/shared/regex_search.h"
#include "stages/shared/units.h"

#include <utf8proc.h>

#define ONLY_TEXT SIZE_MAX

/* Some fixed text, then what a group matched. */
struct insertion {
    struct text text;
    size_t group;
};

struct replace {
    struct cell_options cells;
    struct regex match;
    const struct expression *new;
    bool first;
    choice_list ignore;
    const struct expression *old;
    bool varies; /* `new` comes from the row, and so has no insertions */
    bool has_backslash_group;
    size_t last_group; /* the highest that `new` uses */
    LIST(struct insertion) insertions;
};

static const struct option options[] = {
    CELL_OPTIONS("the text to change"),
    {OPTION(struct replace, match, PATTERN), .help = "a PCRE2 pattern; write it in single quotes"},
    {OPTION(struct replace, new, VALUE),
     .help = "the text to put in its place; without it, the match is removed"},
    {OPTION(struct replace, first, FLAG), .help = "replace the first match only"},
    IGNORE_CASE_OPTION(struct replace),
    {OPTION(struct replace, old, VALUE), .help = "in place of `match`: plain text to look for"},
    {0},
};

/* Reads the 1 or {1} that follows a $. */
static bool read_group(struct text *rest, size_t *group, struct error *error) {
    bool has_brace = text_remove_prefix(rest, TEXT("{"));
    size_t digits = 0;
    while (digits < rest->size && ascii_is_digit(rest->data[digits]))
        digits++;
    uint64_t number;
    bool is_number = text_to_count(text_slice(*rest, 0, digits), &number);
    *rest = text_after(*rest, digits);
    if (!is_number || (has_brace && !text_remove_prefix(rest, TEXT("}"))))
        return FAIL_HINT(error, "Write $1 or ${1} for a group, and $$ for a dollar sign.",
                         "the new text has a $ that names no group");
    *group = (size_t)number;
    return true;
}

static bool read_insertions(struct replace *replace, struct binding *binding, struct text rest) {
    while (rest.size) {
        const char *dollar = memchr(rest.data, '$', rest.size);
        size_t size = dollar ? (size_t)(dollar - rest.data) : rest.size;
        struct insertion insertion = {{rest.data, size}, ONLY_TEXT};
        rest = text_after(rest, dollar ? size + 1 : size);
        if (text_remove_prefix(&rest, TEXT("$")))
            insertion.text.size++;
        else if (dollar)
            TRY(read_group(&rest, &insertion.group, binding->error));
        if (insertion.group != ONLY_TEXT)
            replace->last_group = MAX(replace->last_group, insertion.group);
        *LIST_PUSH(binding->arena, replace->insertions) = insertion;
    }
    return true;
}

/* `pattern` is NULL for plain text. */
static bool check_groups(const struct replace *replace, const struct pattern *pattern,
                         struct error *error) {
    size_t groups = pattern ? pattern_group_count(pattern) : 0;
    return replace->last_group <= groups ||
           FAIL_HINT(error, "A group is a part of match in ( ). $0 is the whole match.",
                     "the new text uses $%zu, but match has %zu group%s", replace->last_group,
                     groups, plural(groups));
}

/* In other tools \1 is a group. */
static bool has_backslash_group(struct text written) {
    for (size_t i = 1; i < written.size; i++)
        if (written.data[i - 1] == '\\' && (ascii_is_digit(written.data[i]) ||
                                            text_starts_with(text_after(written, i), TEXT("g<"))))
            return true;
    return false;
}

static bool replace_bind(void *state, struct binding *binding) {
    struct replace *replace = state;
    if (regex_is_given(&replace->match) == !!replace->old)
        return FAIL(binding->error, "replace needs one of the options match and old");
    struct text written = {0};
    replace->varies = replace->new && !expression_is_constant(replace->new, &written);
    replace->has_backslash_group = has_backslash_group(written);
    if (!read_insertions(replace, binding, written) ||
        !(replace->match.from_row || check_groups(replace, replace->match.fixed, binding->error)))
        return bind_failed_at(binding, expression_place(replace->new));
    return search_bind(binding, &replace->match, replace->ignore);
}

static bool add_replacement(const struct replace *replace, struct context *context,
                            const struct match *match, struct buffer *text) {
    FOR_EACH (insertion, replace->insertions) {
        buffer_add(text, insertion->text);
        if (insertion->group != ONLY_TEXT)
            buffer_add(text, match_group(match, insertion->group));
        TRY(check_result_size(context, text));
    }
    return check_result_size(context, text);
}

/* For a row with a blank to look for. In a puzzle, the result is not known yet. */
static bool replace_nothing(struct context *context, struct text cell, struct text *result) {
    if (blank_is_nothing(context))
        *result = cell;
    return true;
}

static bool replace_cell(const void *state, struct context *context, struct text cell,
                         struct text *result) {
    const struct replace *replace = state;
    struct regex_search search = {.subject = cell};
    struct buffer text = buffer_in(context->scratch);
    struct text from_row = {0};
    if (replace->varies) {
        TRY(expression_text(context, replace->new, &from_row));
        from_row = cell_or_mark(context, from_row);
    }
    struct text_search plain = {0};
    if (replace->old) {
        struct text wanted;
        TRY(expression_text(context, replace->old, &wanted));
        if (!wanted.size)
            return replace_nothing(context, cell, result);
        plain = text_search_for(context->scratch, cell, wanted, replace->ignore.count);
    }
    TRY(search_pattern(context, &replace->match, &search.pattern));
    if (!replace->old && !search.pattern)
        return replace_nothing(context, cell, result);
    if (replace->match.from_row && !check_groups(replace, search.pattern, context->error))
        return expression_refuse(context, replace->match.from_row, pattern_source(search.pattern));
    size_t copied = 0;
    do {
        if (replace->old)
            search.match = (struct match){text_search_next(&plain), cell, .offsets = plain.offsets};
        else
            TRY(search_next(context, &search));
        if (!search.match.is_found)
            break;
        buffer_add(&text, text_slice(cell, copied, search.match.offsets[0]));
        buffer_add(&text, from_row);
        if (replace->has_backslash_group && search.pattern && pattern_group_count(search.pattern))
            report_cell(context, ABOUT_BACKSLASH, context->field, cell);
        TRY(add_replacement(replace, context, &search.match, &text));
        copied = search.match.offsets[1];
    } while (!replace->first);
    buffer_add(&text, text_after(cell, copied));
    *result = buffer_text(&text);
    return true;
}

/* A pattern that any cell matches, such as ^, is not there for the unknown ones. */
static bool replace_passes_over(const void *state, struct context *context, struct text cell) {
    const struct replace *replace = state;
    struct text constant;
    if (!replace->new ||
        (expression_is_constant(replace->new, &constant) && is_unknown(context, constant)))
        return true;
    bool is_meant = replace->old && cell.size && expression_is_constant(replace->old, &constant) &&
                    text_equal(constant, cell);
    const struct text tried[] = {cell, TEXT("x"), TEXT("1"), TEXT("%")};
    const struct pattern *pattern;
    TRY(search_pattern(context, &replace->match, &pattern));
    for (size_t i = 0; pattern && i < COUNT_OF(tried) && (is_meant || !i); i++) {
        struct match match;
        TRY(pattern_find(context, pattern, tried[i], &match));
        is_meant = match.is_found == !i;
    }
    if (is_meant)
        report_cell(context, ABOUT_UNKNOWN_MATCH, context->field, cell);
    return true;
}

const struct stage stage_replace = {
    .name = "replace",
    .summary = "Replace or remove a text, or what a regular expression matches.",
    .details = "In `new`, `$1` or `${1}` is what the first group in ( ) matched, `$0` is the whole "
               "match, and `$$` is a dollar sign. Everything else stands for itself, as does all "
               "of a `new` that comes from a column. If a row's own `match` or `old` is blank, its "
               "result is unknown in a puzzle, and unchanged in data.",
    OPTIONS_INTO(options, struct replace),
    .example = {.step = "replace: {column: name, match: '(\\w+) (\\w+)', new: '$2 $1'}",
                .input = "name\nAda Lovelace\nEuclid\n",
                .output = "name\nLovelace Ada\nEuclid\n"},
    .bind = replace_bind,
    .keeps_text = true,
    .cell = replace_cell,
    .passes_over = replace_passes_over,
};
