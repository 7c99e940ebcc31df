#include "pipeline/language/expr/expression.h"
#include "pipeline/language/job/flags.h"
#include "pipeline/language/stage/workspace.h"
#include "pipeline/ui/cli/command.h"
#include "pipeline/ui/terminal/diagnostics.h"

/* On a row that has only its number. */
static bool add_value(struct invocation *call, struct binding *binding,
                      const struct expression *expression, struct error *error) {
    struct batch *batch = batch_in(call->arena, 1);
    batch_add_count(batch, 1);
    batch_end_row(batch);
    batch_seal(batch);

    struct workspace workspace;
    workspace_open(&workspace, binding, ON_ERROR_FAIL, error);
    workspace.context.row = (struct row){batch, 0};
    struct text value;
    bool ok = expression_text(&workspace.context, expression, &value);
    diagnostic_list diagnostics = {0};
    workspace_diagnose(&workspace, call->arena, &diagnostics);
    diagnostics_allow(diagnostics, flags_allowed(call->arena, call->reading));
    print_diagnostics(diagnostics, NULL);
    call->status = diagnostics_count(diagnostics, LEVEL_DOUBT) ? EXIT_DIFFERENT : EXIT_DONE;
    if (ok && (call->status == EXIT_DONE || call->terminal.is_tty)) {
        (call->terminal.is_tty ? add_visible_lines
                               : buffer_add)(&call->text, cell_or_mark(&workspace.context, value));
        buffer_add_byte(&call->text, '\n');
    }
    workspace_close(&workspace);
    return ok;
}

static bool evaluate_operand(struct invocation *call, struct error *error) {
    struct text source = text_of(call->operands.items[0]);
    if (!utf8_is_valid(source))
        return FAIL(error, "the expression is not UTF-8");
    const struct shape shape = {.columns = {&TEXT(ROW_COLUMN), .count = 1}};
    struct table_reading reading;
    TRY(flags_read(&reading, call->arena, call->reading, error));
    struct binding binding = binding_new(call->arena, &shape, reading.conventions, error);
    const struct expression *expression;
    if (bind_expression(&binding, &shape, source, place_at(1, 1), &expression))
        return add_value(call, &binding, expression, error);

    struct problems problems = {.arena = call->arena};
    problems_add(&problems, error, NOWHERE);
    print_problems(&(struct job){.path = "expression", .source = source}, &problems);
    call->status = EXIT_ERROR;
    return true;
}

const struct command command_eval = {
    .name = "eval",
    .operands = "EXPRESSION",
    .summary = "Print the value of an expression, with no table.",
    .details = "Every stage that works on a cell is a function, as in \"morse('.... ..')\". An "
               "unknown is printed as ?. Put -- before an expression that starts with a minus.",
    .takes_mode = true,
    .run = evaluate_operand,
};
