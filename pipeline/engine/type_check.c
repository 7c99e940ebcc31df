#include "pipeline/base/unicode.h"

#include "pipeline/engine/task.h"

#include <inttypes.h>

void type_check_prepare(struct task *task, const struct plan *plan) {
    const struct conventions *conventions = &plan->job->conventions;
    struct shape *shape = ARENA_NEW(&task->arena, struct shape, 1);
    shape->columns = task->planned->source->columns;
    struct binding *binding = &task->bound.binding;
    *binding = binding_new(&task->arena, shape, *conventions, &task->failure.error);
    struct buffer facts = buffer_in(&task->arena);
    for (size_t at = 1; at < shape->columns.count; at++)
        if (task->planned->is_checked[at]) {
            *LIST_PUSH(&task->arena, task->checked) = bind_column_at(binding, shape, at);
            buffer_format(&facts, "%zu ", at);
        }
    columns_add_types(&facts, shape->columns);
    if (task->checked.count) {
        buffer_format(&facts, "%d %.*s\n", plan->request->keep_going,
                      TEXT_ARGS(conventions->unknown));
        buffer_add_row(&facts, conventions->other_marks.items, conventions->other_marks.count);
        if (conventions->nothing.count)
            buffer_add_row(&facts, conventions->nothing.items, conventions->nothing.count);
    }
    task->bound.binding_digest = digest_of(buffer_text(&facts));
}

static void check_row(const struct task *task, struct context *context, struct row row) {
    context->row = row;
    FOR_EACH (column, task->checked) {
        struct text cell = row_cell(row, column->at);
        if (!is_unknown(context, cell) && !check_typed_cell(context, column->field, cell))
            report_cell(context, ABOUT_COLUMN_TYPE, column->field, cell);
    }
}

void type_check_batch(const struct task *task, struct workspace *workspace,
                      const struct batch *batch) {
    workspace_clear_tallies(workspace);
    arena_reset(&workspace->scratch);
    for (struct row row = {batch, 0}; row.index < batch->rows; row.index++)
        check_row(task, &workspace->context, row);
}

/* The tally has only the start of the cell and of its column's name, so the cell is read again. */
bool type_check_verdict(struct task *task, struct arena *arena) {
    const struct tally *tally = &task->workspace.tallies[ABOUT_COLUMN_TYPE];
    if (!tally->rows)
        return true;
    const struct column *column = task->checked.items;
    while (!text_is(utf8_cut(column->name, QUOTED_SIZE - 1), tally->column))
        column++;
    struct failure *failure = &task->failure;
    struct text cell = text_of(tally->first.cell);
    task->workspace.context.row = NO_ROW;
    if (check_typed_cell(&task->workspace.context, column->field, cell))
        error_set(&failure->error, "not %s", type_in_words(column->field->type));
    error_prefix(&failure->error, "column %s is %s: ", QUOTED(column->name), QUOTED(cell));
    error_detail(&failure->error,
                 "the column's type is %s, and %" PRIu64 " row%s a cell that does not fit",
                 type_word(column->field->type), tally->rows, tally->rows == 1 ? " has" : "s have");
    failure->has_row = true;
    failure->row = tally->first.row;
    failure->column = arena_text(arena, column->name);
    return false;
}
