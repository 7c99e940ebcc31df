/* filter: keeps the rows that pass every test given. */
#include "stages/shared/keys.h"
#include "stages/shared/regex_search.h"

struct filter {
    const struct expression *where;
    const struct expression *column;
    column_list any;
    choice_list ignore;
    struct regex match;
    text_list equals;
    struct second_table in;
    struct column in_column;
    struct text in_file;
    bool invert;

    const struct field *field;   /* of what is tested */
    const struct type *as;       /* by which that and the list are matched; may be NULL */
    struct text_set *words;      /* NULL without equals, in or in_file */
    struct text_set *lookalikes; /* of those */
};

static const struct option options[] = {
    {OPTION(struct filter, where, EXPRESSION), .help = "a condition that a row must meet"},
    {OPTION(struct filter, column, EXPRESSION), .names_column = true,
     .help = "the column to test with `match`, `equals`, `in` or `in_file`"},
    {OPTION(struct filter, any, COLUMN), .many = true,
     .help = "or else several columns, of which one must pass; `'*'` is all of them"},
    {OPTION(struct filter, ignore, CHOICE), .many = true, .choices = IGNORE_CHOICES,
     .help = "differences that do not count in those four; `match` can ignore only case"},
    {OPTION(struct filter, match, PATTERN),
     .help = "a PCRE2 pattern, found anywhere in the cell; write it in single quotes"},
    {OPTION(struct filter, equals, TEXT), .many = true,
     .help = "what the cell may be; unless its column has a type, 007 is not 7"},
    {OPTION(struct filter, in, TABLE), .help = "a table of what the cell may be"},
    {OPTION(struct filter, in_column, COLUMN), .of = "in",
     .help = "the column of that table; without it, the first"},
    {OPTION(struct filter, in_file, FILE), .held_for_a_byte = 8,
     .help = "a word list, with one entry on each line"},
    {OPTION(struct filter, invert, FLAG), .help = "keep the other rows"},
    {0},
};

/* ---- Before the rows ---- */

static bool has_list(const struct filter *filter) {
    return filter->equals.count || filter->in.name.data || filter->in_file.data;
}

static bool check_tests(const struct filter *filter, struct error *error) {
    bool tests_cell = regex_is_given(&filter->match) || has_list(filter);
    if (filter->column && filter->any.count)
        return FAIL(error, "filter takes either column or any");
    if ((filter->column || filter->any.count) && !tests_cell)
        return FAIL_HINT(error, "Add match, equals, in or in_file.",
                         "filter has a column, but no test for it");
    if (tests_cell && !filter->column && !filter->any.count)
        return FAIL(error, "filter needs the option \"column\"");
    if (!tests_cell && !filter->where)
        return FAIL_HINT(error, "Write {where: n > 3}, or {column: word, match: '^A'}.",
                         "filter needs a test");
    if (regex_is_given(&filter->match) && ignored_folds(filter->ignore) & ~(unsigned)FOLD_CASE)
        return FAIL_HINT(error, "Test a plainer form of the cell, as in column: normalize(word).",
                         "match can ignore only case");
    if (column_is_given(&filter->in_column) && !filter->in.name.data)
        return FAIL(error, "in_column needs the option \"in\", to name its table");
    return true;
}

static void state_rule(const struct filter *filter, struct binding *binding) {
    struct buffer rule = buffer_in(binding->arena);
    const char *joint = filter->invert ? " and " : " or ";
    struct text column = filter->column   ? expression_source(filter->column)
                         : filter->invert ? TEXT("some column")
                                          : TEXT("each column");
    struct text regex = filter->match.fixed      ? pattern_source(filter->match.fixed)
                        : filter->match.from_row ? expression_source(filter->match.from_row)
                                                 : NO_TEXT;
    if (filter->where)
        buffer_format(&rule, "%.*s is %s", TEXT_ARGS(expression_source(filter->where)),
                      filter->invert ? "not false" : "not true");
    if (regex_is_given(&filter->match))
        buffer_format(&rule, "%s%.*s %s %.*s", rule.size ? joint : "", TEXT_ARGS(column),
                      filter->invert ? "matches" : "does not match", TEXT_ARGS(regex));
    if (has_list(filter))
        buffer_format(&rule, "%s%.*s is %s%s", rule.size ? joint : "", TEXT_ARGS(column),
                      filter->invert ? "" : "not ",
                      filter->equals.count == 1 && !filter->in.name.data && !filter->in_file.data
                          ? QUOTED(filter->equals.items[0])
                          : "in the list");
    bind_drop_rule(binding, "%s", buffer_string(&rule));
}

static void add_word(struct filter *filter, struct context *context, const struct field *field,
                     struct text word) {
    text_set_add(filter->words,
                 key_text(context, field, filter->as, ignored_folds(filter->ignore), word));
    arena_reset(context->scratch);
}

/* A cell that has a value is in the list if that value is, however either is spelt. */
static bool bind_list(struct filter *filter, struct binding *binding) {
    const struct shape *other = filter->in.shape;
    if (other && !column_is_given(&filter->in_column) && other->columns.count > 1)
        filter->in_column = bind_column_at(binding, other, 1);
    filter->field = filter->column ? expression_field(filter->column) : binding->untyped;
    const struct type *own = filter->field->type;
    const struct type *listed =
        filter->in_column.field && filter->column ? filter->in_column.field->type : own;
    filter->as = own->name ? own : listed;
    if (!types_can_match(own, listed))
        return FAIL_HINT(binding->error, TYPES_DIFFER_HINT, "%s is %s, but each in the list is %s",
                         QUOTED(filter->field->name), type_in_words(own), type_in_words(listed));
    FOR_EACH (value, filter->equals)
        if (own->name == TYPE_TIMESTAMP && is_iso_date(*value))
            return FAIL_HINT(
                binding->error,
                "For the whole day write column: date(NAME), and for its start add 00:00.",
                "%s is a timestamp, but %s is a date", QUOTED(filter->field->name), QUOTED(*value));

    return true;
}

static bool filter_bind(void *state, struct binding *binding) {
    struct filter *filter = state;
    TRY(check_tests(filter, binding->error));
    TRY(search_bind(binding, &filter->match, filter->ignore));
    state_rule(filter, binding);
    if (has_list(filter))
        filter->words = text_set_in(binding->arena);
    filter->lookalikes = text_set_in(binding->arena);
    return bind_list(filter, binding);
}

/* The job may spell a value as its column does, or in any way that needs no format. */
static const struct field *field_of_value(const struct filter *filter, struct context *context,
                                          struct text value) {
    return read_key(context, filter->field, NULL, value, &(struct text){0}) ? filter->field
                                                                            : context->untyped;
}

static bool filter_start(void *state, struct context *context) {
    struct filter *filter = state;
    FOR_EACH (value, filter->equals)
        add_word(filter, context, field_of_value(filter, context, *value), *value);
    for (struct text rest = filter->in_file, line; text_split(&rest, TEXT("\n"), &line);)
        if (unicode_trim(line).size)
            add_word(filter, context, context->untyped, unicode_trim(line));
    const struct table *table = filter->in.table;
    if (!table)
        return true;
    for (size_t i = 0; filter->in_column.field && i < table_rows(table); i++) {
        context->row = table_row(table, i);
        struct text cell = row_cell(context->row, filter->in_column.at);
        if (!is_gap(context, cell))
            add_word(filter, context, filter->column ? filter->in_column.field : context->untyped,
                     cell);
    }
    context->row = NO_ROW;
    add_lookalikes(context, filter->words, filter->lookalikes);
    return check_memory(context, text_set_bytes(filter->words));
}

/* ---- For each row ---- */

/* A row whose own pattern is unknown is like one whose condition is. */
static bool take_pattern(const struct filter *filter, struct context *context,
                         const struct pattern **pattern, enum truth *truth) {
    TRY(search_pattern(context, &filter->match, pattern) || blank_instead(context));
    if (filter->match.from_row && !*pattern)
        *truth = TRUTH_UNKNOWN;
    return true;
}

static bool test_text(const struct filter *filter, struct context *context,
                      const struct pattern *pattern, struct text cell, bool *passes) {
    struct text word = filter->words ? key_text(context, filter->field, filter->as,
                                                ignored_folds(filter->ignore), cell)
                                     : cell;
    *passes = !filter->words || text_set_has(filter->words, word);
    if (!*passes)
        check_lookalike(context, word, filter->words, filter->lookalikes);
    struct match match = {.is_found = *passes};
    TRY(!*passes || !pattern || pattern_find(context, pattern, cell, &match));
    *passes = match.is_found;
    if (!*passes)
        mode_note_partly_unknown(context, ABOUT_GAP_CONDITION, cell);
    return true;
}

static bool test_cell(const struct filter *filter, struct context *context, struct row row,
                      enum truth *truth, bool *passes) {
    struct text cell = TEXT("");
    TRY(expression_cell(context, filter->column, &cell) || blank_instead(context));
    if (is_gap(context, cell))
        report_row(context, ABOUT_GAP_CONDITION, row);
    const struct pattern *pattern;
    TRY(take_pattern(filter, context, &pattern, truth));
    if (test_text(filter, context, pattern, cell, passes))
        return true;
    TRY(expression_blame(context, filter->column) || blank_instead(context));
    return test_text(filter, context, pattern, TEXT(""), passes);
}

static bool test_any(const struct filter *filter, struct context *context, struct row row,
                     enum truth *truth, bool *passes) {
    const struct pattern *pattern;
    TRY(take_pattern(filter, context, &pattern, truth));
    *passes = false;
    for (size_t i = 0; !*passes && i < filter->any.count; i++)
        TRY(test_text(filter, context, pattern, row_cell(row, filter->any.items[i].at), passes) ||
            blame_cell(context, row, filter->any.items[i].at));
    return true;
}

static bool filter_row(const void *state, struct context *context, struct row row) {
    const struct filter *filter = state;
    enum truth truth = TRUTH_TRUE;
    if (filter->where && !expression_test(context, filter->where, &truth)) {
        TRY(blank_instead(context));
        truth = TRUTH_UNKNOWN;
    }
    bool passes = truth != TRUTH_FALSE;
    TRY(!passes || !filter->column || test_cell(filter, context, row, &truth, &passes));
    TRY(!passes || !filter->any.count || test_any(filter, context, row, &truth, &passes));
    if (passes && truth == TRUTH_UNKNOWN) {
        if (filter->invert)
            (void)mode_insists_on_data(context, NULL, TEXT("")); /* which would keep the row */
        report_row(context, ABOUT_GAP_CONDITION, row);
        return drop_row(context, row);
    }
    return passes != filter->invert || drop_row(context, row);
}

const struct stage stage_filter = {
    .name = "filter",
    .summary = "Keep the rows that meet a condition, match, or are in a list.",
    .details = "A row must pass every test given; `equals`, `in` and `in_file` make one list. "
               "Patterns know Unicode: `.` is one character, and `\\w` takes accented letters. An "
               "unknown cell is tested as it stands, and a row whose `where` is unknown is "
               "dropped, with `invert` too. In a puzzle, both draw a warning.",
    OPTIONS_INTO(options, struct filter),
    .example = {.step = "filter: {column: word, match: '^[a-m].*ing$', where: n > 1}",
                .input = "word,n\nhiking,2\nsailing,3\ngolf,4\ndiving,1\n",
                .output = "word,n\nhiking,2\n"},
    .has_no_where = true,
    .bind = filter_bind,
    .start = filter_start,
    .row = filter_row,
};
