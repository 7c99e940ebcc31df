/* Compiles an expression and evaluates it on one row, without a job or a file. All in the header,
 * so that the fuzzer can use it as well as the tests. */
#ifndef DECANT_TESTS_ONE_ROW_H
#define DECANT_TESTS_ONE_ROW_H

#include "pipeline/language/expr/expression.h"
#include "pipeline/language/stage/stage.h"
#include "pipeline/language/stage/workspace.h"

static const char *const one_row[][2] = {
    {"_row", "4"},         {"n", "7"},        {"padded", "007"},     {"zero", "0"},
    {"half", "0.5"},       {"word", "Crème"}, {"phrase", "TA?K TO"}, {"list", "3, 14 5"},
    {"blank", ""},         {"mark", "?"},     {"hash", "1e5"},       {"first name", "Ann \"B\""},
    {"doubtful", "1,234"}, {"flag", "true"},
};

/* The result, or else "job COLUMN: MESSAGE" for a mistake in it, "cell NAME: MESSAGE" for a bad
 * cell, or "row: MESSAGE". */
static inline struct text evaluate_on_one_row(struct arena *arena, struct text source) {
    struct text names[COUNT_OF(one_row)];
    struct batch batch = {0};
    batch_clear(&batch, COUNT_OF(one_row));
    for (size_t i = 0; i < COUNT_OF(one_row); i++) {
        names[i] = text_of(one_row[i][0]);
        batch_add_cell(&batch, text_of(one_row[i][1]));
    }
    batch_end_row(&batch);
    batch_seal(&batch);

    struct error error;
    struct shape shape = {.columns = {.names = names, .count = COUNT_OF(names)}};
    struct binding binding =
        binding_new(arena, &shape, (struct conventions){.unknown = TEXT("?")}, &error);
    const struct expression *expression;
    bool is_bound = bind_expression(&binding, &shape, source, place_at(1, 1), &expression);
    struct workspace workspace;
    workspace_open(&workspace, &binding, ON_ERROR_FAIL, &error);
    workspace.context.row = (struct row){&batch, 0};

    struct text result;
    if (!is_bound)
        result = text_of(arena_format(arena, "job %u: %s", error.place.column, error.message));
    else if (expression_text(&workspace.context, expression, &result))
        result = arena_text(arena, result);
    else if (workspace.fault.has_column)
        result = text_of(
            arena_format(arena, "cell %.*s: %s", TEXT_ARGS(workspace.fault.column), error.message));
    else
        result = text_of(arena_format(arena, "%s: %s", workspace.fault.has_row ? "row" : "nothing",
                                      error.message));
    workspace_close(&workspace);
    batch_free(&batch);
    return result;
}

#endif
