#include "pipeline/engine/parts.h"

#include "pipeline/base/threads.h"
#include "pipeline/data/runs/step_files.h"
#include "pipeline/data/value/key.h"

enum {
    MOST_PARTS = 4096,
    LEAST_PART_BYTES = 2 * MIB, /* whatever --memory is */
    HELD_FOR_A_BYTE = 6,        /* a first guess at what a stage makes of its input */
};

/* Keys that look alike stay together, so that they are still found. */
static bool key_of_row(const struct task *task, struct context *context, size_t input,
                       struct row row, struct text *key) {
    context->row = row;
    const struct entry *entry = task->keyed ? keyed_read(task->keyed, context, row) : NULL;
    TRY(task->keyed ? entry != NULL
                    : task->step->stage->part(task->bound.state, context, input, row, key));
    *key = key_as_seen(context->scratch, entry ? entry->key.bytes : *key);
    return true;
}

/* A row whose key fails goes to the first part, where it fails again and in earnest. */
static bool deal_rows(struct division *division, size_t input, struct row_cursor *rows,
                      struct dealer *dealer) {
    const struct task *task = division->task;
    struct workspace workspace;
    struct error ignored;
    workspace_open(&workspace, &division->task->bound.binding, task->on_error, &ignored);
    /* The rows of the second table must be known for that. */
    struct table other = {rows->source->columns, .batch = {0}};
    const struct table *second = &other;
    workspace.second_tables = &second;
    workspace.second_table_count = input;
    rows->batch = &other.batch;
    rows->row.batch = rows->batch;
    bool ok = true;
    while (ok && cursor_next(rows)) {
        struct text key;
        bool has_key = key_of_row(task, &workspace.context, input, rows->row, &key);
        /* The low bits are for the stage's own hash table. */
        ok = dealer_add(dealer, has_key ? (hash_quickly(key) >> 32) % division->parts : 0,
                        rows->count, row_saved(rows->row), rows->error);
        if (!rows->row.index || workspace.scratch.held > SWOLLEN_BYTES) {
            arena_reset(&workspace.scratch);
            workspace_clear(&workspace);
        }
    }
    batch_free(&other.batch);
    workspace_close(&workspace);
    return ok && !rows->has_failed;
}

static void deal_input(void *argument, size_t input) {
    struct division *division = argument;
    SCOPED(arena) reading = {0};
    SCOPED(dealer) dealer = {0};
    struct error error;
    struct row_cursor rows = step_rows(
        &reading, schedule_input_of(division->schedule, division->task, input), ROLE_TABLE, &error);
    if (rows.has_failed ||
        !dealer_open(&dealer, &division->inputs[input], schedule_spill_folder(division->schedule),
                     division->parts, division->memory, &error) ||
        !deal_rows(division, input, &rows, &dealer) || !dealer_finish(&dealer, &error))
        division_fail(division, &error);
}

void division_fail(struct division *division, const struct error *error) {
    pthread_mutex_lock(&division->lock);
    division->task->failure.error = *error;
    division->has_failed = true;
    pthread_mutex_unlock(&division->lock);
}

/* False with `needs_more_parts` if a part did not fit. Nothing has then been written. */
static bool try_division(struct division *division, size_t threads) {
    struct task *task = division->task;
    parallel_for(threads, task->bound.inputs.count, deal_input, division);
    bool ok = !division->has_failed &&
              spill_add_runs(&division->records, schedule_spill_folder(division->schedule),
                             division->parts, &task->failure.error);
    if (ok)
        parallel_for(threads, division->parts, run_part, division);
    for (size_t input = 0; input < MOST_PARTED_INPUTS; input++)
        spill_free(&division->inputs[input]);
    ok = ok && !division->has_failed && !division->needs_more_parts && replay_records(division);
    spill_free(&division->records);
    return ok;
}

/* The stage's state is bound afresh, which frees all that it held. */
static void start_over(struct schedule *schedule, struct task *task) {
    task_release(task);
    task->failure = (struct failure){0};
    task->record.rows = 0;
    task->table = (struct sink){0};
    bind_step(&task->bound, schedule->plan, (size_t)(task - schedule->tasks),
              schedule->plan->shapes, &task->problems);
    serial_open(task, (struct means){.memory = SIZE_MAX});
    for (size_t i = 0; i < task->bound.second_tables.count; i++)
        task->bound.second_tables.items[i]->rows = schedule_input_of(schedule, task, i + 1)->rows;
}

bool run_in_parts(struct schedule *schedule, struct task *task) {
    start_over(schedule, task);
    size_t threads =
        MAX(MIN(schedule->threads, schedule->memory / LEAST_PART_BYTES / 2), (size_t)1);
    size_t memory = MAX(schedule->memory / threads / 2, (size_t)LEAST_PART_BYTES);
    uint64_t bytes = 0;
    for (size_t i = 0; i < task->bound.inputs.count; i++)
        bytes += step_file(schedule_input_of(schedule, task, i), ROLE_TABLE)->size;
    for (size_t parts = bytes * HELD_FOR_A_BYTE / memory / MAX(task->bound.inputs.count, 1) + 1;;
         parts *= 8) {
        struct division division = {schedule, task, MIN(parts, (size_t)MOST_PARTS), memory,
                                    .lock = PTHREAD_MUTEX_INITIALIZER};
        bool ok = try_division(&division, threads);
        if (!division.needs_more_parts || division.has_failed)
            return ok;
        if (parts >= MOST_PARTS)
            return FAIL_HINT(
                &task->failure.error, "Give a higher --memory.",
                "even a few keys at a time, this step needs more than --memory allows");
    }
}
