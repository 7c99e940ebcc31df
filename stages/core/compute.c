/* compute: sets columns from expressions. */
#include "pipeline/language/expr/expression.h"
#include "pipeline/language/stage/stage.h"

struct formula {
    struct column name;
    const struct expression *expression;
};

struct compute {
    LIST(struct formula) columns;
};

static const struct option formula_options[] = {
    {OPTION(struct formula, name, NAME), .help = "a column to add, or to replace"},
    {OPTION(struct formula, expression, EXPRESSION),
     .help = "what to put in it; it may use the columns set before it"},
    {0},
};

static const struct option options[] = {
    {OPTION(struct compute, columns, PAIRS), .required = true, .sets_results = true,
     .fields = formula_options, .size = sizeof(struct formula),
     .help = "the columns to set, in order; they may stand directly under `compute`"},
    {0},
};

static bool compute_bind(void *state, struct binding *binding) {
    const struct compute *compute = state;
    FOR_EACH (formula, compute->columns)
        TRY(bind_result_as(binding, &formula->name,
                           formula->expression ? expression_field(formula->expression)->type
                                               : NULL));
    return true;
}

static bool compute_row(const void *state, struct context *context, struct row row) {
    (void)row;
    const struct compute *compute = state;
    for (size_t i = 0; i < compute->columns.count; i++)
        TRY(expression_cell(context, compute->columns.items[i].expression, &context->results[i]) ||
            blank_instead(context));
    return true;
}

const struct stage stage_compute = {
    .name = "compute",
    .summary = "Set columns from expressions, with exact arithmetic.",
    .details = "An expression may use the columns set before it. Within `{ }`, one with a comma or "
               "a square bracket in it goes in double "
               "quotes. For the language, run `decant help expressions`.",
    OPTIONS_INTO(options, struct compute),
    .example = {.step = "compute: {n: (a + b) % 26, letter: a1z26(n)}",
                .input = "a,b\n20,14\n4,5\n7,?\n",
                .output = "a,b,n,letter\n20,14,8,H\n4,5,9,I\n7,?,,\n"},
    .bind = compute_bind,
    .row = compute_row,
};
