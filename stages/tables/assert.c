/* assert: checks the table, and passes it on unchanged. */
#include "pipeline/base/unicode.h"
#include "pipeline/data/value/key.h"
#include "pipeline/language/stage/stage.h"
#include "stages/shared/keys.h"

#include <inttypes.h>

struct condition_check {
    const char *rule;
    integer_list columns;
};

struct assertion {
    expressions that;
    struct key unique;
    column_list required;
    int64_t rows;
    bool states_rows;
    struct second_table equals;

    struct columns columns;
    struct condition_check *checks; /* for each of `that`, and then for `unique` */
    uint64_t rows_seen;
    struct text_set *keys;
    LIST(struct first_with_key {
        uint64_t row;
        bool is_noted;
    })
    firsts;

    struct text_set *golden;    /* its rows; NULL unless the two tables have the same columns */
    LIST(uint64_t) golden_left; /* how many of each the input has yet to have */
    LIST(size_t) golden_order;
    uint64_t first_misplaced; /* a `_row`, or 0 */
    bool has_other_rows;
};

static const struct option options[] = {
    {OPTION(struct assertion, that, EXPRESSION), .many = true,
     .help = "conditions that every row must meet; in a puzzle, an unknown meets none"},
    {KEY_OPTION(struct assertion, unique, "unique"),
     .help = "columns in which, taken together, no two rows may agree"},
    {IGNORE_OPTION(struct assertion, unique)},
    {OPTION(struct assertion, required, COLUMN), .many = true,
     .help = "columns in which no cell may be unknown, or only spaces"},
    {OPTION(struct assertion, rows, INTEGER), .most = INT64_MAX,
     .stated = offsetof(struct assertion, states_rows), .help = "how many rows there must be"},
    {OPTION(struct assertion, equals, TABLE),
     .help = "a table that it must equal, cell for cell and in order: a named input or an earlier "
             "step"},
    {0},
};

static bool assert_bind(void *state, struct binding *binding) {
    struct assertion *assertion = state;
    struct arena *arena = binding->arena;
    if (!assertion->that.count && !assertion->unique.parts.count && !assertion->required.count &&
        !assertion->states_rows && !assertion->equals.name.data)
        return FAIL_HINT(binding->error, "Give that, unique, required, rows or equals.",
                         "assert needs something to check");

    assertion->columns = binding->input->columns;
    assertion->keys = text_set_in(arena);
    struct condition_check *check = assertion->checks =
        ARENA_NEW(arena, struct condition_check, assertion->that.count + 1);
    FOR_EACH (condition, assertion->that) {
        check->rule = arena_string(arena, expression_source(*condition));
        check++->columns = expressions_columns(condition, 1, arena);
    }
    struct buffer rule = buffer_in(arena);
    FOR_EACH (part, assertion->unique.parts)
        buffer_format(&rule, "%s%.*s",
                      rule.size ? ", " : "unique: ", TEXT_ARGS(expression_source(*part)));
    check->columns =
        expressions_columns(assertion->unique.parts.items, assertion->unique.parts.count, arena);
    check->rule = buffer_string(&rule);
    return true;
}

/* Those of `columns`, or for NULL all; and then `remark`, unless that is NULL. */
static struct text cells_in_words(struct context *context, struct columns names, struct row row,
                                  const integer_list *columns, const char *remark) {
    struct buffer words = buffer_in(context->scratch);
    for (size_t i = 0; i < (columns ? columns->count : names.count - 1); i++) {
        size_t at = columns ? (size_t)columns->items[i] : i + 1;
        struct text cell = row_cell(row, at);
        buffer_format(&words, "%s%.*s is %s", i ? ", " : "", TEXT_ARGS(names.names[at]),
                      cell.size ? QUOTED(cell) : "blank");
    }
    if (remark)
        buffer_format(&words, "%s%s", words.size ? "; " : "", remark);
    return buffer_text(&words);
}

/* ---- Each row by itself ---- */

/* A cell that the condition cannot take does not meet it either. */
static void check_conditions(const struct assertion *assertion, struct context *context,
                             struct row row) {
    for (size_t i = 0; i < assertion->that.count; i++) {
        enum truth truth = TRUTH_FALSE;
        bool is_tested = expression_test(context, assertion->that.items[i], &truth);
        const char *remark = !is_tested               ? context->error->message
                             : truth == TRUTH_UNKNOWN ? "that is unknown"
                                                      : NULL;
        if (!is_tested || truth != TRUTH_TRUE)
            note_failure(context, row_number(row), assertion->checks[i].rule,
                         cells_in_words(context, assertion->columns, row,
                                        &assertion->checks[i].columns, remark));
    }
    FOR_EACH (column, assertion->required)
        if (is_unknown(context, unicode_trim(row_cell(row, column->at))))
            note_failure(context, row_number(row),
                         arena_format(context->scratch, "required: %.*s", TEXT_ARGS(column->name)),
                         cells_in_words(context, assertion->columns, row,
                                        &(integer_list){&(int64_t){(int64_t)column->at}, 1}, NULL));
}

static bool check_unique(struct assertion *assertion, struct context *context, struct row row) {
    const struct condition_check *check = &assertion->checks[assertion->that.count];
    struct row_key key;
    TRY(key_in(context, &assertion->unique, row, &key));
    if (!key.is_known)
        report_row(context, ABOUT_GAP_KEY, row);
    /* In data, a key of which some part is there can repeat like any other. */
    if (!key.is_known &&
        (!blank_is_nothing(context) || key.bytes.size <= assertion->unique.parts.count))
        return true;
    size_t at = text_set_add(assertion->keys, key.bytes);
    if (at == assertion->firsts.count) {
        LIST_PUSH(context->arena, assertion->firsts)->row = row_number(row);
        return check_memory(context, text_set_bytes(assertion->keys));
    }
    struct first_with_key *first = &assertion->firsts.items[at];
    const uint64_t pair[] = {first->row, row_number(row)};
    for (size_t i = first->is_noted; i < COUNT_OF(pair); i++)
        note_failure(
            context, pair[i], check->rule,
            cells_in_words(context, assertion->columns, row, &check->columns,
                           arena_format(context->scratch, "as in row %" PRIu64, pair[!i])));
    first->is_noted = true;
    return true;
}

/* ---- Beside a golden table ---- */

static const char *equals_rule(const struct assertion *assertion, struct context *context) {
    return arena_format(context->scratch, "equals: %.*s", TEXT_ARGS(assertion->equals.name));
}

static struct text content_of(struct row row) {
    return row_saved_cells(row, 1, row.batch->width - 1);
}

static bool has_same_columns(struct columns a, struct columns b) {
    bool is_same = a.count == b.count;
    for (size_t i = 0; is_same && i < a.count; i++)
        is_same = text_equal(a.names[i], b.names[i]);
    return is_same;
}

static bool assert_start(void *state, struct context *context) {
    struct assertion *assertion = state;
    const struct table *golden = assertion->equals.table;
    if (!golden || !has_same_columns(assertion->columns, golden->columns))
        return true;
    assertion->golden = text_set_in(context->arena);
    for (size_t i = 0; i < table_rows(golden); i++) {
        size_t at = text_set_add(assertion->golden, content_of(table_row(golden, i)));
        if (at == assertion->golden_left.count)
            (void)LIST_PUSH(context->arena, assertion->golden_left);
        assertion->golden_left.items[at]++;
        *LIST_PUSH(context->arena, assertion->golden_order) = at;
    }
    return check_memory(context, text_set_bytes(assertion->golden));
}

/* By content and not by place, or one row too many would make all that follow it wrong. */
static void check_golden_row(struct assertion *assertion, struct context *context, struct row row) {
    size_t at = text_set_find(assertion->golden, content_of(row));
    if (at == NOT_IN_SET || !assertion->golden_left.items[at]) {
        assertion->has_other_rows = true;
        note_failure(context, row_number(row), equals_rule(assertion, context),
                     cells_in_words(context, assertion->columns, row, NULL, "it has no such row"));
        return;
    }
    assertion->golden_left.items[at]--;
    size_t place = assertion->rows_seen;
    if (!assertion->first_misplaced &&
        (place >= assertion->golden_order.count || assertion->golden_order.items[place] != at))
        assertion->first_misplaced = row_number(row);
}

static void finish_golden(struct assertion *assertion, struct context *context) {
    const struct table *golden = assertion->equals.table;
    for (size_t i = assertion->golden_order.count; i-- > 0;) {
        uint64_t *left = &assertion->golden_left.items[assertion->golden_order.items[i]];
        if (!*left)
            continue;
        --*left;
        assertion->has_other_rows = true;
        arena_reset(context->scratch);
        note_failure(context, 0, equals_rule(assertion, context),
                     cells_in_words(context, golden->columns, table_row(golden, i), NULL,
                                    "that row is missing"));
    }
    if (!assertion->golden)
        note_failure(context, 0, equals_rule(assertion, context),
                     TEXT("its columns are others, or in another order"));
    else if (!assertion->has_other_rows && assertion->first_misplaced)
        note_failure(context, assertion->first_misplaced, equals_rule(assertion, context),
                     TEXT("the rows are in another order, from this one on"));
    if (!assertion->golden || assertion->has_other_rows || assertion->first_misplaced)
        note_difference(context);
}

/* ---- The table ---- */

static bool assert_scan(void *state, struct context *context, struct row row) {
    struct assertion *assertion = state;
    TRY(!assertion->unique.parts.count || check_unique(assertion, context, row));
    check_conditions(assertion, context, row);
    if (assertion->golden)
        check_golden_row(assertion, context, row);
    assertion->rows_seen++;
    return emit(context, row);
}

static bool assert_finish(void *state, struct context *context) {
    struct assertion *assertion = state;
    check_lookalikes(context, assertion->keys);
    if (assertion->states_rows && assertion->rows_seen != (uint64_t)assertion->rows)
        note_failure(context, 0, arena_format(context->scratch, "rows: %" PRId64, assertion->rows),
                     text_of(arena_format(context->scratch, "the table has %" PRIu64,
                                          assertion->rows_seen)));
    if (assertion->equals.table)
        finish_golden(assertion, context);
    return true;
}

const struct stage stage_assert = {
    .name = "assert",
    .summary = "Check the table, and fail the run if a rule does not hold.",
    .details =
        "The table passes on unchanged, and the later steps run. But each row that breaks a rule "
        "is "
        "listed with its cells, the run ends with status 1, and `-o` is not written. A cell that "
        "a condition cannot take does not meet it.",
    OPTIONS_INTO(options, struct assertion),
    .example = {.step = "assert: {that: amount > 0, unique: id, rows: 2}",
                .input = "id,amount\nA1,5\nA2,12\n",
                .output = "id,amount\nA1,5\nA2,12\n"},
    .is_check = true,
    .bind = assert_bind,
    .start = assert_start,
    .scan = assert_scan,
    .finish = assert_finish,
};
