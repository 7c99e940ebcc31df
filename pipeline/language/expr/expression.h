/* What a stage does with an OPTION_EXPRESSION or an OPTION_VALUE. docs/expressions.md has the
 * language.
 *
 * An expression was checked and compiled with the job, and many threads may evaluate it at once.
 * Each call works on `context->row`, so a `table` stage sets that first. Results are in
 * `context->scratch` or in the row. On failure `context->error` is set and the row, or the cell at
 * fault, has been blamed. */
#ifndef DECANT_EXPR_EXPRESSION_H
#define DECANT_EXPR_EXPRESSION_H

#include "pipeline/language/stage/context.h"

struct expression;

enum truth {
    TRUTH_FALSE,
    TRUTH_TRUE,
    TRUTH_UNKNOWN,
};

/* For `bind`: compiles `source` against the columns of any table, on whose rows it is then to be
 * evaluated. `place` is where it starts in the job. Fails as bind_column does. */
bool bind_expression(struct binding *binding, const struct shape *shape, struct text source,
                     struct place place, const struct expression **expression);

/* The result as a cell would hold it. An unknown is blank, and nothing is its mark. */
bool expression_text(struct context *context, const struct expression *expression,
                     struct text *text);

/* The same, but a cell that is only passed on stays as it is, even the mark for an unknown. */
bool expression_cell(struct context *context, const struct expression *expression,
                     struct text *text);

/* The same, but a small plain number that it has worked out is not spelt. It is then in `*number`,
 * and
 * `*text` has NULL for data. */
bool expression_cell_or_number(struct context *context, const struct expression *expression,
                               struct text *text, struct number *number);

/* An unknown, or nothing, gives 0, with `*is_known` false. */
bool expression_integer(struct context *context, const struct expression *expression,
                        int64_t *integer, bool *is_known);

/* Text that is no list is split at spaces and commas. An unknown item is blank, and an unknown
 * gives no items. Items that are nothing are left out. The list is not for LIST_PUSH. */
bool expression_list(struct context *context, const struct expression *expression,
                     text_list *items);

/* A condition is never nothing: it is false instead. */
bool expression_test(struct context *context, const struct expression *expression,
                     enum truth *truth);

/* The same, but numbers that differ by no more than `tolerance` meet ==, <= and >=. */
bool expression_test_within(struct context *context, const struct expression *expression,
                            struct number tolerance, enum truth *truth);

/* For an option with `of`: `other.NAME` is a column of the row `other`. */
bool expression_test_pair(struct context *context, const struct expression *expression,
                          struct row other, enum truth *truth);

/* Whether it gives nothing. It neither fails nor reports, and does no work if the job has no mark
 * for that. */
bool expression_is_nothing(struct context *context, const struct expression *expression);

/* Whether any column or expression does that these options, in a stage's `state`, take from the
 * row. If so, the stage is not called, and its results are nothing too. */
bool options_have_nothing(struct context *context, const struct option *options, const void *state);

/* For a stage that refuses a result, with the error set: blames the cell that it came from, or
 * else the row. Returns false. */
bool expression_blame(struct context *context, const struct expression *expression);

/* The same, but the error also shows the `result`, unless that is the cell itself. */
bool expression_refuse(struct context *context, const struct expression *expression,
                       struct text result);

/* As the job has it. */
struct text expression_source(const struct expression *expression);
struct place expression_place(const struct expression *expression);

/* Whether it is just a column of the input, and which. */
bool expression_is_column(const struct expression *expression, size_t *at);

/* Of what it gives, as a cell. */
const struct field *expression_field(const struct expression *expression);

/* The position of each of the input's columns that they read, once. */
integer_list expressions_columns(const struct expression *const *all, size_t count,
                                 struct arena *arena);

/* Whether it is written out, as 3, 'A' or [1, 2] are. If so, gives it as a cell would hold it, so
 * that `bind` can check it or prepare for it. */
bool expression_is_constant(const struct expression *expression, struct text *text);

#endif
