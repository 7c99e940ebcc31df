#include "pipeline/data/runs/step_files.h"
#include "pipeline/engine/task.h"

/* Counts what a table will take against the step's memory before loading it. */
static bool load_table(struct task *task, const struct step_record *input, struct table *table) {
    struct workspace *workspace = &task->workspace;
    struct context *context = &workspace->context;
    TRY(check_memory(context,
                     step_file(input, ROLE_TABLE)->size +
                         input->rows * input->columns.count * sizeof *table->batch.bounds));
    TRY(step_load_table(table, &task->arena, input, context->error));
    size_t bytes = table->batch.bytes.size + table->batch.cells * sizeof *table->batch.bounds;
    TRY(check_memory(context, bytes));
    workspace->memory_left -= bytes;
    return true;
}

static bool start(struct task *task, const struct step_record *const *inputs) {
    struct workspace *workspace = &task->workspace;
    size_t count = task->bound.second_tables.count;
    workspace->context.rows = count ? inputs[0]->rows : 0;
    const struct table **loaded = ARENA_NEW(&task->arena, const struct table *, count);
    for (size_t i = 0; i < count; i++) {
        struct table *table = ARENA_NEW(&task->arena, struct table, 1);
        TRY(load_table(task, inputs[i + 1], table));
        loaded[i] = task->bound.second_tables.items[i]->table = table;
        task->bound.second_tables.items[i]->rows = table_rows(table);
    }
    workspace->second_tables = loaded;
    workspace->second_table_count = count;
    return !task->step->stage->start ||
           task->step->stage->start(task->bound.state, &workspace->context);
}

bool serial_save(void *owner) {
    struct task *task = owner;
    struct workspace *workspace = &task->workspace;
    struct context *context = &workspace->context;
    struct shipment shipment = {0};
    bool ok = task_claim(task, &workspace->output, workspace->notes, &shipment, context->error) &&
              task_ship(task, &shipment, context->error) && check_memory(context, 0);
    buffer_free(&shipment.room);
    workspace_clear(workspace);
    return ok;
}

void serial_open(struct task *task, struct means means) {
    workspace_open(&task->workspace, &task->bound.binding, task->on_error, &task->failure.error);
    task->workspace.memory_left = means.memory;
    if (task->step->stage->by_key)
        task->keyed = keyed_new(task->step->stage->by_key, task->bound.state, &task->workspace,
                                means.threads, means.spill_folder);
}

bool serial_start(struct task *task, const struct step_record *const *inputs, size_t flush_bytes) {
    task->workspace.flush = serial_save;
    task->workspace.flush_bytes = flush_bytes;
    task->workspace.owner = task;
    return start(task, inputs) || failure_from_stage(&task->failure, &task->workspace);
}

bool serial_row(struct task *task, struct row row) {
    const struct stage *stage = task->step->stage;
    struct context *context = &task->workspace.context;
    if (!row.index || context->scratch->held > SWOLLEN_BYTES / 4)
        arena_reset(context->scratch);
    context->row = row;
    return task->keyed   ? keyed_scan(task->keyed, context, row)
           : stage->scan ? stage->scan(task->bound.state, context, row) || drop_instead(context)
                         : task_apply(task, &task->workspace, row);
}

bool serial_end(struct task *task) {
    const struct stage *stage = task->step->stage;
    struct context *context = &task->workspace.context;
    context->row = NO_ROW;
    task->workspace.scans_again = false;
    return task->keyed ? keyed_finish(task->keyed, context)
                       : !stage->finish || stage->finish(task->bound.state, context);
}

bool serial_scan(struct task *task, const struct batch *batch, void *const *prepared,
                 const struct read_batch *read) {
    struct context *context = &task->workspace.context;
    context->prepared = prepared;
    arena_reset(context->scratch);
    bool ok = !read || keyed_take_all(task->keyed, context, read);
    for (struct row row = {batch, 0}; ok && !read && row.index < batch->rows; row.index++)
        ok = serial_row(task, row);
    context->prepared = NULL;
    task->record.rows += task->step->stage->gives_messages ? batch->rows : 0;
    return (ok && check_memory(context, 0)) || failure_from_stage(&task->failure, &task->workspace);
}

bool serial_finish(struct task *task) {
    return (serial_end(task) && serial_save(task)) ||
           failure_from_stage(&task->failure, &task->workspace);
}

static bool give_whole_table(struct task *task, const struct step_record *input) {
    struct table *table = ARENA_NEW(&task->arena, struct table, 1);
    TRY(load_table(task, input, table));
    if (task->step->stage->gives_messages)
        task->record.rows = table_rows(table);
    return task->step->stage->table(task->bound.state, &task->workspace.context, table);
}

bool serial_table(struct task *task, const struct step_record *input) {
    return give_whole_table(task, input) ? serial_finish(task)
                                         : failure_from_stage(&task->failure, &task->workspace);
}
