#include "pipeline/language/expr/expression.h"

#include "pipeline/language/expr/evaluate.h"
#include "pipeline/language/expr/function.h"
#include "pipeline/language/stage/stage.h"
#include "pipeline/language/stage/workspace.h"

/* The evaluation under way. A stage that is called as a function comes back through this file for
 * its options, which may use that evaluation's variables and its other row. */
static _Thread_local struct evaluation *outer;

/* The scratch arena lasts for a whole batch, so long lists are worked out in one of their own,
 * which starts on the stack. Only the result is kept. */
static bool evaluate_in_own_room(struct evaluation *evaluation, const struct term *root,
                                 struct value *value) {
    _Alignas(max_align_t) char room[8 * KIB];
    struct value variables[LIMIT_EXPRESSION_LOOPS];
    struct arena arena = {.next = room, .left = sizeof room};
    struct context *context = evaluation->context;
    struct arena *scratch = context->scratch;
    struct evaluation own = {.context = context,
                             .other = evaluation->other,
                             .variables = variables,
                             .is_condition = evaluation->is_condition};
    context->scratch = &arena;
    outer = &own;
    bool ok = evaluate(&own, root, value);
    if (ok)
        *value = value_copy(scratch, *value);
    outer = NULL;
    context->scratch = scratch;
    arena_free(&arena);
    return ok;
}

static struct evaluation begin(struct context *context, struct row other) {
    return (struct evaluation){.context = context,
                               .other = outer ? outer->other : other,
                               .held_at_start = context->scratch->held};
}

static bool work_out(struct evaluation *evaluation, const struct expression *expression,
                     struct value *value) {
    return (expression->needs_room ? evaluate_in_own_room : evaluate)(evaluation, expression->root,
                                                                      value);
}

/* ---- A job with no mode ---- */

struct expression_work {
    const struct expression *expression;
    struct row other;
    const struct value *value;
    bool is_condition; /* which an unknown fails, as a false one does */
};

static struct text outcome_of(struct context *context, struct value value, bool is_condition) {
    if (is_condition)
        return truth_in(context, value) == TRUTH_TRUE ? TEXT("true") : TEXT("");
    return value.kind == VALUE_UNKNOWN ? value.text
                                       : value_text(context->scratch, value, TEXT(USUAL_UNKNOWN));
}

static bool gives_same_value(struct context *context, const void *argument) {
    const struct expression_work *work = argument;
    struct evaluation evaluation = begin(context, work->other);
    evaluation.is_condition = work->is_condition;
    struct value value;
    return work_out(&evaluation, work->expression, &value) &&
           text_equal(outcome_of(context, value, work->is_condition),
                      outcome_of(context, *work->value, work->is_condition));
}

static bool run_as(struct evaluation *evaluation, const struct expression *expression,
                   bool is_condition, struct value *value) {
    if (outer) {
        TRY(evaluate(outer, expression->root, value));
        outer->gave_unknown |= value->kind == VALUE_UNKNOWN;
        return true;
    }
    bool watch = mode_watch(evaluation->context);
    evaluation->is_condition = is_condition;
    bool ok = work_out(evaluation, expression, value);
    if (mode_must_compare(evaluation->context))
        mode_compare(evaluation->context, ok, gives_same_value,
                     &(struct expression_work){expression, evaluation->other, value, is_condition});
    mode_end_watch(evaluation->context, watch);
    return ok;
}

static bool run(struct evaluation *evaluation, const struct expression *expression,
                struct value *value) {
    return run_as(evaluation, expression, false, value);
}

/* ---- Results ---- */

static struct text as_cell(struct context *context, struct value value) {
    if (value.kind == VALUE_UNKNOWN)
        return value.is_nothing ? value.text : TEXT("");
    return value_text(context->scratch, value, context->conventions.unknown);
}

/* One branch of an `if` may be spelt in another way than the whole is. */
static struct text as_cell_of(struct context *context, const struct type *type,
                              struct value value) {
    struct text cell = as_cell(context, value);
    if (value.kind == VALUE_UNKNOWN || value.kind == VALUE_LIST ||
        (value.kind == VALUE_NUMBER && type->author == BY_STEPS))
        return cell;
    bool has_unit = value.kind == VALUE_NUMBER && type->name > TYPE_NUMBER;
    return type_carry(context->scratch, has_unit ? type_computed(type->name) : value_type(value),
                      type, cell);
}

static bool give_cell(struct context *context, const struct expression *expression, bool keeps_mark,
                      struct text *text) {
    if (expression->constant.data) {
        *text = expression->constant;
        return true;
    }
    struct evaluation evaluation = begin(context, NO_ROW);
    struct value value;
    TRY(run(&evaluation, expression, &value));
    *text = keeps_mark && value.kind == VALUE_UNKNOWN && value.field
                ? value.text
                : as_cell_of(context, expression->root->field->type, value);
    return true;
}

bool expression_text(struct context *context, const struct expression *expression,
                     struct text *text) {
    return give_cell(context, expression, false, text);
}

bool expression_cell(struct context *context, const struct expression *expression,
                     struct text *text) {
    if (expression->root->kind != TERM_COLUMN)
        return give_cell(context, expression, true, text);
    *text = row_cell(context->row, expression->root->at);
    return true;
}

bool expression_cell_or_number(struct context *context, const struct expression *expression,
                               struct text *text, struct number *number) {
    const struct type *type = expression->root->field->type;
    if (expression->root->kind < TERM_ADD || expression->constant.data ||
        type->name != TYPE_NUMBER || type->author != BY_STEPS) {
        TRY(expression_cell(context, expression, text));
        *text = text->data ? *text : TEXT("");
        return true;
    }
    struct evaluation evaluation = begin(context, NO_ROW);
    struct value value;
    TRY(run(&evaluation, expression, &value));
    bool is_small =
        value.kind == VALUE_NUMBER && !number_is_big(value.number) &&
        !(states_marks(&context->conventions) && has_numeric_mark(&context->conventions));
    *number = value.number;
    *text = is_small ? NO_TEXT : as_cell(context, value);
    return true;
}

bool expression_integer(struct context *context, const struct expression *expression,
                        int64_t *integer, bool *is_known) {
    struct evaluation evaluation = begin(context, NO_ROW);
    struct value value;
    TRY(run(&evaluation, expression, &value));
    *integer = 0;
    *is_known = !value_is_blank(value);
    return !*is_known || value_integer(context, value, integer) ||
           blame_value(&evaluation, expression->root, value);
}

bool expression_list(struct context *context, const struct expression *expression,
                     text_list *items) {
    struct evaluation evaluation = begin(context, NO_ROW);
    struct value value;
    TRY(run(&evaluation, expression, &value));
    struct number number;
    if (value.kind == VALUE_TEXT && value.field->type->name == TYPE_NUMBER &&
        value_number(context, value, &number))
        value = number_value(number);
    struct value_list list = value_items(context, value);
    *items = (text_list){ARENA_NEW(context->scratch, struct text, list.count), 0};
    FOR_EACH (item, list)
        if (!value_is_nothing(*item))
            items->items[items->count++] = as_cell(context, *item);
    return true;
}

static inline bool test_condition(struct context *context, const struct expression *expression,
                                  struct row other, const struct number *tolerance,
                                  enum truth *truth) {
    struct evaluation evaluation = begin(context, other);
    evaluation.tolerance = tolerance;
    struct value value;
    TRY(run_as(&evaluation, expression, true, &value));
    if (value_is_blank(value) && !outer) {
        *truth = blank_is_nothing(context) || value_is_nothing(value) ? TRUTH_FALSE : TRUTH_UNKNOWN;
        return true;
    }
    return value_truth(context, value, truth) || blame_value(&evaluation, expression->root, value);
}

bool expression_test_pair(struct context *context, const struct expression *expression,
                          struct row other, enum truth *truth) {
    return test_condition(context, expression, other, NULL, truth);
}

bool expression_test_within(struct context *context, const struct expression *expression,
                            struct number tolerance, enum truth *truth) {
    return test_condition(context, expression, NO_ROW, &tolerance, truth);
}

bool expression_test(struct context *context, const struct expression *expression,
                     enum truth *truth) {
    return expression_test_pair(context, expression, NO_ROW, truth);
}

/* ---- Nothing ---- */

/* This is only a look ahead, so what it would report is left for the stage's own evaluation. */
bool expression_is_nothing(struct context *context, const struct expression *expression) {
    if (!has_nothing_mark(context) || expression->constant.data)
        return false;
    struct workspace *workspace = workspace_of(context);
    struct fault fault = workspace->fault;
    bool was_muted = workspace->is_muted;
    bool watch = context->has_met_choice;
    struct error *error = context->error;
    struct error unheard = {0};
    workspace->is_muted = true;
    context->error = &unheard;

    struct evaluation evaluation = begin(context, NO_ROW);
    struct value value;
    bool ok = outer ? evaluate(outer, expression->root, &value)
                    : work_out(&evaluation, expression, &value);

    context->error = error;
    mode_end_watch(context, watch);
    workspace->is_muted = was_muted;
    workspace->fault = fault;
    return ok && value_is_nothing(value);
}

static bool columns_have_nothing(struct context *context, const struct option *option,
                                 const void *field) {
    LIST(const struct column) columns = {field, 1};
    if (option->many)
        memcpy(&columns, field, sizeof columns);
    FOR_EACH (column, columns)
        if (column->at && is_nothing(context, row_cell(context->row, column->at)))
            return true;
    return false;
}

static bool expressions_have_nothing(struct context *context, const struct option *option,
                                     const void *field) {
    LIST(const struct expression *const) expressions = {field, 1};
    if (option->many)
        memcpy(&expressions, field, sizeof expressions);
    FOR_EACH (expression, expressions)
        if (*expression && expression_is_nothing(context, *expression))
            return true;
    return false;
}

bool options_have_nothing(struct context *context, const struct option *options,
                          const void *state) {
    for (const struct option *option = options; option->name; option++) {
        const void *field = (const char *)state + option->offset;
        if (option->of || option->is_last_resort)
            continue;
        if (option->type == OPTION_COLUMN && columns_have_nothing(context, option, field))
            return true;
        if ((option->type == OPTION_EXPRESSION || option->type == OPTION_VALUE) &&
            expressions_have_nothing(context, option, field))
            return true;
    }
    return false;
}

/* ---- Blame, and what is known before any row ---- */

bool expression_blame(struct context *context, const struct expression *expression) {
    struct evaluation evaluation = begin(context, NO_ROW);
    return blame_term(&evaluation, expression->root);
}

bool expression_refuse(struct context *context, const struct expression *expression,
                       struct text result) {
    struct evaluation evaluation = begin(context, NO_ROW);
    return blame_value(&evaluation, expression->root, text_value(context->untyped, result));
}

struct text expression_source(const struct expression *expression) {
    return expression->root->source;
}

struct place expression_place(const struct expression *expression) {
    return expression->place;
}

bool expression_is_column(const struct expression *expression, size_t *at) {
    *at = expression->root->at;
    return expression->root->kind == TERM_COLUMN;
}

const struct field *expression_field(const struct expression *expression) {
    return expression->root->field;
}

static void add_columns(const struct term *term, struct arena *arena, struct text_set *seen,
                        integer_list *columns) {
    if (term->kind == TERM_COLUMN &&
        text_set_add(seen, (struct text){(const char *)&term->at, sizeof term->at}) ==
            columns->count)
        *LIST_PUSH(arena, *columns) = (int64_t)term->at;
    FOR_EACH (part, term->parts)
        add_columns(*part, arena, seen, columns);
}

integer_list expressions_columns(const struct expression *const *all, size_t count,
                                 struct arena *arena) {
    SCOPED(text_set) seen = {0};
    integer_list columns = {0};
    for (size_t i = 0; i < count; i++)
        add_columns(all[i]->root, arena, &seen, &columns);
    return columns;
}

bool expression_is_constant(const struct expression *expression, struct text *text) {
    *text = expression->constant;
    return text->data != NULL;
}
