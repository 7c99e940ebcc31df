/* assert: checks the table, and passes it on unchanged. */
#include "pipeline/base/unicode.h"
#include "pipeline/data/value/key.h"
#include "pipeline/language/stage/stage.h"
#include "stages/tables/golden.h"
#include "stages/tables/partners.h"

#include <inttypes.h>

struct condition_check {
    const char *rule;
    integer_list columns;
};

/* A foreign key. */
struct referral {
    const struct expression *value;
    struct partners partners;
    struct condition_check check;
};

struct assertion {
    expressions that;
    struct key unique;
    column_list required;
    int64_t rows;
    bool states_rows;
    struct golden golden;
    LIST(struct referral) references;
    struct text tolerance;
    struct number margin; /* which that is */

    struct columns columns;
    struct condition_check *checks; /* for each of `that`, and then for `unique` */
    uint64_t rows_seen;
    struct text_set *keys;
    LIST(struct first_with_key {
        uint64_t row;
        bool is_noted;
    })
    firsts;
};

static const struct option reference_options[] = {
    {OPTION(struct referral, value, EXPRESSION), .names_column = true, .help = "a column"},
    {.name = "table",
     .type = OPTION_TABLE,
     .offset = offsetof(struct referral, partners.with),
     .help = "a named input or an earlier step"},
    {0},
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
    {.name = "equals",
     .type = OPTION_TABLE,
     .offset = offsetof(struct assertion, golden.equals),
     .help = "a table that it must equal, cell for cell and in order: a named input or an earlier "
             "step"},
    {OPTION(struct assertion, references, PAIRS), .fields = reference_options,
     .size = sizeof(struct referral),
     .help = "foreign keys, as in {customer: customers}: every value but a blank must be in that "
             "table's column of the same name"},
    {OPTION(struct assertion, tolerance, TEXT),
     .help = "by how much two numbers may differ, in `equals` and in the `==`, `<=` and `>=` of "
             "`that`"},
    {0},
};

static bool bind_reference(struct referral *reference, const struct assertion *assertion,
                           struct binding *binding) {
    struct partners *partners = &reference->partners;
    *LIST_PUSH(binding->arena, partners->on.parts) = reference->value;
    partners->on.ignore = partners->other_key.ignore = assertion->unique.ignore;
    reference->check =
        (struct condition_check){arena_format(binding->arena, "references: {%.*s: %.*s}",
                                              TEXT_ARGS(expression_source(reference->value)),
                                              TEXT_ARGS(partners->with.name)),
                                 expressions_columns(&reference->value, 1, binding->arena)};
    return partners_bind_twin(partners, binding, reference->value, NULL,
                              "If it has another name there, rename it in an earlier step.",
                              LIST_PUSH(binding->arena, partners->other_key.parts)) &&
           keys_bind_pair(binding, &partners->on, &partners->other_key);
}

static bool bind_tolerance(struct assertion *assertion, struct binding *binding) {
    if (!assertion->that.count && !assertion->golden.equals.name.data)
        return FAIL(binding->error, "tolerance is for that and equals, and the step has neither");
    assertion->golden.tolerance = &assertion->margin;
    return (number_parse(binding->arena, assertion->tolerance, COMMA_UNSTATED,
                         &assertion->margin) == NUMBER_OK &&
            number_sign(assertion->margin) >= 0) ||
           FAIL(binding->error, "tolerance takes a number from 0, such as 0.01, not %s",
                QUOTED(assertion->tolerance));
}

static bool assert_bind(void *state, struct binding *binding) {
    struct assertion *assertion = state;
    struct arena *arena = binding->arena;
    if (!assertion->that.count && !assertion->unique.parts.count && !assertion->required.count &&
        !assertion->states_rows && !assertion->golden.equals.name.data &&
        !assertion->references.count)
        return FAIL_HINT(binding->error, "Give that, unique, required, rows, equals or references.",
                         "assert needs something to check");
    TRY(!assertion->tolerance.data || bind_tolerance(assertion, binding));
    FOR_EACH (reference, assertion->references)
        TRY(bind_reference(reference, assertion, binding));
    binding->is_divisible = assertion->references.count + !!assertion->unique.parts.count == 1 &&
                            !assertion->states_rows && !assertion->golden.equals.name.data;

    assertion->columns = assertion->golden.columns = binding->input->columns;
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

/* ---- Each row by itself ---- */

/* A cell that the condition cannot take does not meet it either. */
static void check_conditions(const struct assertion *assertion, struct context *context,
                             struct row row) {
    for (size_t i = 0; i < assertion->that.count; i++) {
        enum truth truth = TRUTH_FALSE;
        bool is_tested = assertion->tolerance.data
                             ? expression_test_within(context, assertion->that.items[i],
                                                      assertion->margin, &truth)
                             : expression_test(context, assertion->that.items[i], &truth);
        const char *remark = !is_tested               ? context->error->message
                             : truth == TRUTH_UNKNOWN ? "that is unknown"
                                                      : NULL;
        if (!is_tested || truth != TRUTH_TRUE)
            note_failure(context, row_number(row), assertion->checks[i].rule,
                         cells_in_words(context, assertion->columns, row,
                                        &assertion->checks[i].columns, remark));
    }
    FOR_EACH (column, assertion->required)
        if (is_gap(context, unicode_trim(row_cell(row, column->at))))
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
    if (is_nothing(context, key.typed))
        return true;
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

static bool check_reference(const struct assertion *assertion, const struct referral *reference,
                            struct context *context, struct row row) {
    const struct partners *partners = &reference->partners;
    struct row_key key;
    TRY(key_in(context, &partners->on, row, &key));
    if (!key.is_known)
        report_row(context, ABOUT_GAP_KEY, row);
    else if (!is_nothing(context, key.typed) && row_index_find(&partners->index, key) == NOT_IN_SET)
        note_failure(context, row_number(row), reference->check.rule,
                     cells_in_words(context, assertion->columns, row, &reference->check.columns,
                                    arena_format(context->scratch, "%.*s has no such row",
                                                 TEXT_ARGS(partners->with.name))));
    return true;
}

/* ---- The table ---- */

static bool assert_start(void *state, struct context *context) {
    struct assertion *assertion = state;
    FOR_EACH (reference, assertion->references)
        TRY(row_index_build(&reference->partners.index, context, reference->partners.with.table,
                            &reference->partners.other_key));
    return !assertion->golden.equals.table || golden_start(&assertion->golden, context);
}

static bool assert_part(const void *state, struct context *context, size_t input, struct row row,
                        struct text *key) {
    const struct assertion *assertion = state;
    if (assertion->references.count)
        return partners_part(&assertion->references.items[0].partners, context, input, row, key);
    struct row_key found;
    TRY(key_in(context, &assertion->unique, row, &found));
    *key = found.bytes;
    return true;
}

static bool assert_scan(void *state, struct context *context, struct row row) {
    struct assertion *assertion = state;
    TRY(!assertion->unique.parts.count || check_unique(assertion, context, row));
    check_conditions(assertion, context, row);
    FOR_EACH (reference, assertion->references)
        TRY(check_reference(assertion, reference, context, row));
    golden_check_row(&assertion->golden, context, row);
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
    if (assertion->golden.equals.table)
        golden_finish(&assertion->golden, context);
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
    .part = assert_part,
    .finish = assert_finish,
};
