#include "pipeline/language/job/job.h"

#include "pipeline/language/expr/function.h"

/* ---- `where` ---- */

/* Kept just after the stage's own state. */
struct condition {
    const struct expression *where;
    size_t result_count;
    /* For each result. A column that is replaced in some rows has cells of both types. */
    struct replacement {
        size_t column; /* or 0 */
        const struct type *kept, *made, *both;
    } * replaced;
};

static size_t condition_offset(const struct stage *stage) {
    size_t alignment = _Alignof(struct condition);
    return (stage->state_size + alignment - 1) / alignment * alignment;
}

void *stage_new_state(struct arena *arena, const struct stage *stage) {
    return arena_array(arena, 1, condition_offset(stage) + sizeof(struct condition));
}

const struct option *stage_options(struct arena *arena, const struct stage *stage) {
    LIST(struct option) all = {0};
    bool takes_where = stage_works_by_row(stage) && !stage->has_no_where;
    for (const struct option *option = stage->options; option->name; option++) {
        *LIST_PUSH(arena, all) = *option;
        takes_where &= strcmp(option->name, "where") != 0;
    }
    if (takes_where)
        *LIST_PUSH(arena, all) = (struct option){
            "where", OPTION_EXPRESSION, condition_offset(stage) + offsetof(struct condition, where),
            .help =
                "work only on the rows that meet this condition, and leave the rest as they are"};
    *LIST_PUSH(arena, all) = (struct option){0};
    return all.items;
}

static bool bind_condition(struct condition *condition, struct binding *binding) {
    if (!binding->result_count && !binding->drop_rule)
        return FAIL_AT_HINT(binding, expression_place(condition->where),
                            "To keep only some rows, add a filter step.",
                            "this step treats every row alike, so it takes no where");
    condition->replaced = ARENA_NEW(binding->arena, struct replacement, binding->result_count);
    FOR_EACH (column, binding->layout) {
        size_t at;
        if (column->source != FROM_RESULT ||
            !columns_find_exactly(binding->input->columns, column->name, &at))
            continue;
        const struct type *kept = bind_column_at(binding, binding->input, at).field->type;
        const struct type *made = result_type(binding, column->at);
        condition->replaced[column->at] =
            (struct replacement){at, kept, made, bind_merged(binding, kept, made)};
        bind_type(binding, column->at, condition->replaced[column->at].both);
    }
    return true;
}

static bool test_condition(const struct condition *condition, struct context *context,
                           struct row row, bool *is_met) {
    enum truth truth;
    if (!expression_test(context, condition->where, &truth)) {
        TRY(blank_instead(context));
        truth = TRUTH_FALSE;
    }
    if (truth == TRUTH_UNKNOWN)
        report_row(context, ABOUT_GAP_CONDITION, row);
    *is_met = truth == TRUTH_TRUE;
    return true;
}

static void merge_results(const struct condition *condition, struct context *context,
                          struct row row, bool is_met) {
    for (size_t i = 0; i < condition->result_count; i++) {
        const struct replacement *own = &condition->replaced[i];
        if (own->column)
            context->results[i] =
                type_carry(context->scratch, is_met ? own->made : own->kept, own->both,
                           is_met ? context->results[i] : row_cell(row, own->column));
        else if (!is_met)
            context->results[i] = TEXT("");
    }
}

/* ---- Binding and applying ---- */

/* Result n belongs to column n. */
static bool bind_cells(const struct cell_options *cells, struct binding *binding) {
    size_t count = cells->is_spread ? cells->into.count : cells->column.count;
    if (cells->into.count && cells->into.count != count)
        return FAIL_AT_HINT(binding, cells->into.items[0].place,
                            "Give one name for each column, or leave into out to replace them.",
                            "into has %zu name%s for %zu column%s", cells->into.count,
                            plural(cells->into.count), count, plural(count));
    return bind_results(binding, cells->into.count ? cells->into : cells->column, count, "");
}

bool stage_bind(const struct stage *stage, void *state, struct binding *binding) {
    if (stage->cell)
        TRY((!stage->spread || stage->spread(state, binding)) && bind_cells(state, binding));
    TRY(!stage->bind || stage->bind(state, binding));
    const struct cell_options *cells = state;
    const struct type *given = stage_gives(stage, state, binding);
    for (size_t i = 0; stage->cell && i < binding->result_count; i++)
        bind_type(
            binding, i,
            stage_result_type(stage, given, cells->column.items[cells->is_spread ? 0 : i].field));
    bind_usual_types(binding);
    struct condition *condition = (void *)((char *)state + condition_offset(stage));
    condition->result_count = binding->result_count;
    return !condition->where || bind_condition(condition, binding);
}

struct cell_work {
    const struct stage *stage;
    const void *state;
    struct text cell;
    const struct text *result;
};

static bool gives_same_cell(struct context *context, const void *argument) {
    const struct cell_work *work = argument;
    struct text result = TEXT("");
    return work->stage->cell(work->state, context, work->cell, &result) &&
           text_equal(result, *work->result);
}

APART static bool gives_nothing(const struct stage *stage, const void *state,
                                struct context *context, struct text cell, struct text *result) {
    if (!is_nothing(context, cell) && !options_have_nothing(context, stage_arguments(stage), state))
        return false;
    *result = nothing_mark(context);
    if (((const struct cell_options *)state)->is_spread)
        fill_results(context, *result);
    return true;
}

static bool apply_to_cell(const struct stage *stage, const void *state, struct context *context,
                          struct text cell, struct text *result) {
    *result = TEXT("");
    if (has_nothing_mark(context) && gives_nothing(stage, state, context, cell, result))
        return true;
    if (is_gap(context, cell)) {
        *result =
            stage->keeps_text && !((const struct cell_options *)state)->is_spread ? cell : *result;
        return !stage->passes_over || stage->passes_over(state, context, cell);
    }
    /* No other work is under way, so there is no watch to keep. */
    bool ok = stage->cell(state, context, cell, result);
    if (mode_must_compare(context)) {
        mode_compare(context, ok, gives_same_cell, &(struct cell_work){stage, state, cell, result});
        mode_end_watch(context, false);
    }
    return ok;
}

static bool apply_to_cells(const struct stage *stage, const void *state, struct context *context,
                           struct row row) {
    const struct cell_options *cells = state;
    if (cells->is_spread)
        blank_results(context);
    for (size_t i = 0; i < cells->column.count; i++) {
        size_t column = cells->column.items[i].at;
        context->field = cells->column.items[i].field;
        if (apply_to_cell(stage, state, context, row_cell(row, column), &context->results[i]))
            continue;
        hint_at_nothing(&context->conventions, row_cell(row, column), context->error);
        if (!is_blamed(context))
            blame_cell(context, row, column);
        TRY(blank_instead(context));
        context->results[i] = TEXT("");
    }
    return true;
}

/* A stage that sets no results, such as a filter, must see the row all the same. */
static bool apply_to_row(const struct stage *stage, const void *state, struct context *context,
                         struct row row, size_t result_count) {
    if (has_nothing_mark(context) && result_count &&
        options_have_nothing(context, stage->options, state)) {
        fill_results(context, nothing_mark(context));
        return true;
    }
    blank_results(context);
    return stage->row(state, context, row);
}

bool stage_apply(const struct stage *stage, const void *state, struct context *context,
                 struct row row) {
    const struct condition *condition =
        (const void *)((const char *)state + condition_offset(stage));
    bool is_met = true;
    TRY(!condition->where || test_condition(condition, context, row, &is_met));
    TRY(!is_met ||
        (stage->cell ? apply_to_cells(stage, state, context, row)
                     : apply_to_row(stage, state, context, row, condition->result_count)));
    if (condition->where)
        merge_results(condition, context, row, is_met);
    return true;
}
