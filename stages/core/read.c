/* read: columns, top to bottom, as messages.
 *
 * Without `by` all rows are one group. Group g has the messages from g * columns on. */
#include "stages/core/places.h"
#include "stages/shared/keys.h"

struct read {
    LIST(const struct expression *) column;
    struct text separator;
    text_list expect;
    struct key by;
    const struct expression *where;
    const struct expression *at;

    struct placing placing;
    struct text *cells; /* of the row at hand, for `column` and then `by` */
    struct text_set *groups;
    LIST(bool) has_begun; /* for each message */
};

static const struct option options[] = {
    {OPTION(struct read, column, EXPRESSION), .many = true, .required = true, .names_column = true,
     .help = "the column to read; several give a message each"},
    {OPTION(struct read, separator, TEXT), .help = "what to put between the cells"},
    {OPTION(struct read, expect, TEXT), .many = true,
     .help = "what each message should be, ignoring case and spaces"},
    {KEY_OPTION(struct read, by, "by"),
     .help = "read each group of rows that agree in this, in the order in which the groups first "
             "come"},
    {OPTION(struct read, where, EXPRESSION), .help = "read only the rows that meet this condition"},
    {IGNORE_OPTION(struct read, by)},
    {OPTION(struct read, at, EXPRESSION),
     .help = "each row's place in the message, from 1; a place that no row has reads as `?`"},
    {0},
};

static bool read_bind(void *state, struct binding *binding) {
    struct read *read = state;
    size_t expected = read->expect.count;
    if (expected && !read->by.parts.count && expected != read->column.count)
        return FAIL_HINT(binding->error,
                         "Give one for each column. Within { }, text with a comma goes in quotes.",
                         "expect has %zu message%s for %zu column%s", expected, plural(expected),
                         read->column.count, plural(read->column.count));
    read->cells = ARENA_NEW(binding->arena, struct text, read->column.count + read->by.parts.count);
    read->groups = text_set_in(binding->arena);
    read->placing = (struct placing){read->column.count, .separator = read->separator};
    return true;
}

/* A message beyond those that are expected is expected to be empty, so that it is reported. */
static void start_message(const struct read *read, struct context *context, struct text label) {
    size_t number = message_count(context);
    message_start(context, label,
                  number < read->expect.count ? read->expect.items[number]
                  : read->expect.count        ? TEXT("")
                                              : NO_TEXT);
}

static void start_group(const struct read *read, struct context *context) {
    FOR_EACH (column, read->column) {
        struct buffer label = buffer_in(context->scratch);
        buffer_add(&label, expression_source(*column));
        for (size_t j = 0; j < read->by.parts.count; j++)
            buffer_format(&label, ", %.*s %.*s",
                          TEXT_ARGS(expression_source(read->by.parts.items[j])),
                          TEXT_ARGS(read->cells[read->column.count + j]));
        start_message(read, context, buffer_text(&label));
    }
}

static bool read_start(void *state, struct context *context) {
    const struct read *read = state;
    if (!read->by.parts.count)
        start_group(read, context);
    return true;
}

static bool find_group(struct read *read, struct context *context, size_t *group) {
    struct row_key key = key_of(context, &read->by, read->cells + read->column.count);
    size_t count = read->groups->count;
    *group = text_set_add(read->groups, key.bytes);
    if (*group == count)
        start_group(read, context);
    return check_memory(context, text_set_bytes(read->groups));
}

static bool take_cells(struct read *read, struct context *context) {
    for (size_t i = 0; i < read->column.count + read->by.parts.count; i++) {
        const struct expression *expression = i < read->column.count
                                                  ? read->column.items[i]
                                                  : read->by.parts.items[i - read->column.count];
        struct text cell = TEXT("");
        TRY(expression_text(context, expression, &cell) || blank_instead(context));
        read->cells[i] = cell_or_mark(context, cell);
    }
    return true;
}

static bool read_scan(void *state, struct context *context, struct row row) {
    struct read *read = state;
    enum truth is_read = TRUTH_TRUE;
    if (read->where && !expression_test(context, read->where, &is_read))
        return blank_instead(context);
    if (is_read == TRUTH_UNKNOWN)
        report_row(context, ABOUT_GAP_CONDITION, row);
    if (is_read != TRUTH_TRUE)
        return true;

    size_t group = 0;
    TRY(take_cells(read, context));
    TRY(!read->by.parts.count || find_group(read, context, &group));
    if (read->at)
        return placing_add(&read->placing, context, read->at, group, read->cells);
    while (read->has_begun.count < message_count(context))
        *LIST_PUSH(context->arena, read->has_begun) = false;
    for (size_t i = 0; i < read->column.count; i++) {
        size_t message = group * read->column.count + i;
        if (is_nothing(context, read->cells[i]))
            continue;
        if (read->has_begun.items[message])
            message_add(context, message, read->separator, NO_ROW);
        read->has_begun.items[message] = true;
        message_add(context, message, read->cells[i], row);
    }
    return true;
}

/* A message that is expected, but has no group, is empty. */
static bool read_finish(void *state, struct context *context) {
    struct read *read = state;
    TRY(placing_finish(&read->placing, context));
    check_lookalikes(context, read->groups);
    while (message_count(context) < read->expect.count)
        start_message(read, context, TEXT("(no such group)"));
    return true;
}

const struct stage stage_read = {
    .name = "read",
    .summary = "Print a column, top to bottom, as a message.",
    .details =
        "The table passes on unchanged. A blank cell reads as `?`, and a mark of `nothing` is left "
        "out. In place of a column it "
        "takes an expression, such as `upper(letter)`. When `expect` fails, the message is "
        "still printed and the run goes on, to end with status 1. With `at`, a warning names "
        "the rows whose place is unknown, and guesses which gaps they go into.",
    OPTIONS_INTO(options, struct read),
    .example = {.step = "read: {column: letter, by: word}",
                .input = "word,letter\n1,H\n2,O\n1,\n2,N\n1,T\n",
                .output = "H?T\nON\n"},
    .gives_messages = true,
    .bind = read_bind,
    .start = read_start,
    .scan = read_scan,
    .finish = read_finish,
};
