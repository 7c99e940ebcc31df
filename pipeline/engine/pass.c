/* Each thread is a lane, and repeats four things:
 *
 *   1. take the next batch and a ticket          one lane at a time
 *   2. work it through every step of the chain   all at once, while it is in the core's cache
 *   3. scan, claim room in each file, and hash   one at a time, in the order of the tickets
 *   4. write                                     all at once
 *
 * Only what happens in ticket order is shared, so the files and the first error are the same for
 * any number of lanes. When a step fails, the chain is cut before it and the earlier steps go on.
 */
#include "pipeline/engine/task.h"

#include "pipeline/base/threads.h"

#include <pthread.h>
#include <stdatomic.h>

/* A lane's turn usually comes sooner than a sleeping thread could be woken. */
enum {
    SPINS_BEFORE_SLEEP = 20000
};

struct pass {
    const struct pass_plan *plan;

    pthread_mutex_t source_lock;
    size_t next_ticket;
    bool has_ended;

    pthread_mutex_t turn_lock;
    pthread_cond_t turn_changed;
    atomic_size_t turn;
    atomic_size_t live; /* how many tasks have not failed; changes under turn_lock */
};

/* What a lane holds for one task. */
struct station {
    struct workspace workspace;
    struct buffer keyed;
    size_t keyed_count;
    const struct batch *rows; /* to be saved, or scanned */
    void **prepared;
    struct read_batch *read;
    size_t lane;
    struct shipment shipment;
    double seconds;
};

struct lane {
    struct pass *pass;
    struct station *stations;
    struct batch batch;
    struct portion portion;
    struct unread_rows unread;
    double progress;
    size_t ticket;
    bool has_swollen; /* a step has made too much of the batch, and was stopped */
    struct failure failure;
};

/* ---- 1. Taking a batch ---- */

enum taken {
    TOOK_ROWS,
    TOOK_FAILURE,
    TOOK_NOTHING,
};

static enum taken take_rows(struct lane *lane) {
    const struct pass_plan *plan = lane->pass->plan;
    struct buffer *lines = &lane->stations[0].workspace.notes[NOTE_LINES];
    lines->size = 0;
    lane->portion =
        (struct portion){&lane->batch, plan->batch_bytes, lines, .unread = &lane->unread};
    if (!source_take(plan->source, &lane->portion, &lane->failure.error))
        return TOOK_FAILURE;
    lane->progress = plan->source->progress;
    return lane->portion.count ? TOOK_ROWS : TOOK_NOTHING;
}

static enum taken take(struct lane *lane) {
    struct pass *pass = lane->pass;
    pthread_mutex_lock(&pass->source_lock);
    double start = seconds_now();
    enum taken taken =
        pass->has_ended || !atomic_load(&pass->live) ? TOOK_NOTHING : take_rows(lane);
    pass->has_ended = taken != TOOK_ROWS;
    if (taken != TOOK_NOTHING)
        lane->ticket = pass->next_ticket++;
    pthread_mutex_unlock(&pass->source_lock);
    if (taken == TOOK_ROWS)
        source_gather(pass->plan->source, &lane->portion);
    lane->stations[0].seconds += seconds_now() - start;
    return taken;
}

/* ---- 2. Working it through the chain ---- */

/* What `on_error` makes of a row that the stage refused. */
static bool recover(struct workspace *workspace, struct row row) {
    struct context *context = &workspace->context;
    if (!workspace->fault.has_row)
        blame_row(context, row);
    if (workspace->binding->result_count && blank_instead(context)) {
        blank_results(context);
        return true;
    }
    workspace->drops_row = true;
    return drop_instead(context);
}

bool task_apply(const struct task *task, struct workspace *workspace, struct row row) {
    struct context *context = &workspace->context;
    context->row = row;
    workspace->drops_row = false;
    return (stage_apply(task->step->stage, task->bound.state, context, row) ||
            recover(workspace, row)) &&
           (workspace->drops_row || emit(context, row) || blame_row(context, row));
}

static bool is_swollen(const struct station *station, const struct batch *batch) {
    const struct workspace *workspace = &station->workspace;
    return workspace->output.bytes.size + workspace->scratch.held + station->keyed.size >
           SWOLLEN_BYTES + 16 * batch->bytes.size;
}

/* Each of the next three stops early if the station swells. */
static bool apply_to_rows(const struct task *task, struct station *station,
                          const struct batch *batch) {
    struct workspace *workspace = &station->workspace;
    for (struct row row = {batch, 0};
         row.index < batch->rows && (!row.index || !is_swollen(station, batch)); row.index++) {
        TRY(task_apply(task, workspace, row));
    }
    batch_seal(&workspace->output);
    station->rows = &workspace->output;
    return true;
}

static bool give_keys(const struct task *task, struct station *station, const struct batch *batch) {
    struct workspace *workspace = &station->workspace;
    struct context *context = &workspace->context;
    station->keyed.size = station->keyed_count = 0;
    for (struct row row = {batch, 0};
         row.index < batch->rows && (!row.index || !is_swollen(station, batch)); row.index++) {
        size_t start = keyed_begin(&station->keyed);
        context->row = row;
        if (task->step->stage->key(task->bound.state, context, row, &station->keyed)) {
            keyed_end(&station->keyed, start, row_saved(row));
            station->keyed_count++;
        } else {
            station->keyed.size = start;
            TRY(recover(workspace, row));
        }
    }
    return true;
}

/* What fails, or has anything to report, is left for `scan` to meet again, in its turn. */
static bool prepare_rows(const struct task *task, struct station *station,
                         const struct batch *batch) {
    struct workspace *workspace = &station->workspace;
    void *(*prepare)(const void *, struct context *, struct row) =
        task->keyed ? keyed_read : task->step->stage->prepare;
    const void *state = task->keyed ? task->keyed : task->bound.state;
    station->rows = batch;
    size_t witnesses = workspace->witnesses;
    station->read = task->keyed ? keyed_read_all(task->keyed, &workspace->context, batch) : NULL;
    if (workspace->kinds_tallied || workspace->witnesses != witnesses)
        station->read = NULL;
    workspace_clear_tallies(workspace);
    prepare = station->read || workspace->witnesses != witnesses ? NULL : prepare;
    station->prepared = prepare ? ARENA_NEW(&workspace->scratch, void *, batch->rows) : NULL;
    for (struct row row = {batch, 0};
         prepare && row.index < batch->rows && !is_swollen(station, batch); row.index++) {
        workspace->context.row = row;
        witnesses = workspace->witnesses;
        void *prepared = prepare(state, &workspace->context, row);
        station->prepared[row.index] =
            workspace->kinds_tallied || workspace->witnesses != witnesses ? NULL : prepared;
        workspace_clear_tallies(workspace);
    }
    return !station->read ||
           keyed_fold(task->keyed, &workspace->context, station->read, station->lane);
}

static bool work_on(const struct task *task, struct station *station, const struct batch *batch,
                    const struct portion *portion) {
    const struct stage *stage = task->step->stage;
    if (!keyed_keys(task->keyed))
        return (stage_scans(stage) ? prepare_rows
                : stage->key       ? give_keys
                                   : apply_to_rows)(task, station, batch);
    station->rows = &station->workspace.output;
    return keyed_give(task->keyed, &station->workspace.context, portion);
}

/* Returns how many tasks took the batch without failing, of the first `count`. */
static size_t work(struct lane *lane, const struct batch *batch, size_t count) {
    lane->has_swollen = false;
    for (size_t i = 0; i < count && !lane->has_swollen; i++) {
        const struct task *task = &lane->pass->plan->tasks[i];
        struct station *station = &lane->stations[i];
        double start = seconds_now();
        if (task->gives) {
            station->rows = batch;
            if (task_checks_types(task))
                type_check_batch(task, &station->workspace, batch);
        } else {
            workspace_clear(&station->workspace);
            workspace_clear_tallies(&station->workspace);
            arena_reset(&station->workspace.scratch);
            if (station->workspace.scratch.held > SWOLLEN_BYTES / 2)
                arena_free(&station->workspace.scratch);
            if (!work_on(task, station, batch, &lane->portion)) {
                failure_from_stage(&lane->failure, &station->workspace);
                return i;
            }
            lane->has_swollen = batch->rows > 1 && !station->read && is_swollen(station, batch);
        }
        batch = station->rows;
        station->seconds += seconds_now() - start;
    }
    return count;
}

/* ---- 3 and 4. Claiming and writing ---- */

static void cut_chain(struct lane *lane, size_t failed) {
    struct pass *pass = lane->pass;
    pthread_mutex_lock(&pass->turn_lock);
    if (failed < atomic_load(&pass->live)) {
        pass->plan->tasks[failed].failure = lane->failure;
        atomic_store(&pass->live, failed);
    }
    pthread_mutex_unlock(&pass->turn_lock);
    lane->failure.has_row = false;
}

static void await_turn(struct pass *pass, size_t ticket) {
    for (size_t spins = 0; spins < SPINS_BEFORE_SLEEP; spins++)
        if (atomic_load(&pass->turn) == ticket)
            return;
    pthread_mutex_lock(&pass->turn_lock);
    while (atomic_load(&pass->turn) != ticket)
        pthread_cond_wait(&pass->turn_changed, &pass->turn_lock);
    pthread_mutex_unlock(&pass->turn_lock);
}

static void end_turn(struct pass *pass) {
    pthread_mutex_lock(&pass->turn_lock);
    atomic_fetch_add(&pass->turn, 1);
    pthread_cond_broadcast(&pass->turn_changed);
    pthread_mutex_unlock(&pass->turn_lock);
}

/* The station takes what the stage has given, so that it can be written out of turn. */
static bool scan_in_turn(struct task *task, struct station *station, struct failure *failure) {
    if (!serial_scan(task, station->rows, station->prepared, station->read)) {
        *failure = task->failure;
        return false;
    }
    workspace_swap_output(&station->workspace, &task->workspace);
    workspace_clear(&task->workspace);
    station->rows = &station->workspace.output;
    return true;
}

static bool claim(struct task *task, struct station *station, struct failure *failure) {
    double start = seconds_now();
    if (task_scans(task) && !keyed_keys(task->keyed))
        TRY(scan_in_turn(task, station, failure));
    else
        workspace_take_findings(&task->workspace, &station->workspace);
    TRY(task_claim(task, station->rows, station->workspace.notes, &station->shipment,
                   &failure->error));
    if (!station->rows)
        TRY(sorter_add(task->sorter, buffer_text(&station->keyed), station->keyed_count,
                       &failure->error));
    task->record.seconds += station->seconds + (seconds_now() - start);
    station->seconds = 0;
    return true;
}

/* Returns how many tasks have a shipment waiting. */
static size_t claim_all(struct lane *lane, size_t worked, bool has_failed) {
    if (has_failed)
        cut_chain(lane, worked);
    size_t claimed = 0;
    while (claimed < atomic_load(&lane->pass->live))
        if (claim(&lane->pass->plan->tasks[claimed], &lane->stations[claimed], &lane->failure))
            claimed++;
        else
            cut_chain(lane, claimed);
    return claimed;
}

static void ship_all(struct lane *lane, size_t claimed) {
    for (size_t i = 0; i < claimed; i++) {
        double start = seconds_now();
        if (!task_ship(&lane->pass->plan->tasks[i], &lane->stations[i].shipment,
                       &lane->failure.error))
            cut_chain(lane, i);
        lane->stations[i].seconds += seconds_now() - start;
    }
}

/* A batch of which a step makes very much is done again within the lane's turn, a few rows at once.
 */
static void work_in_slices(struct lane *lane) {
    SCOPED(batch) slice = {0};
    size_t most = lane->batch.rows / 2;
    for (size_t done = 0, live;
         done < lane->batch.rows && (live = atomic_load(&lane->pass->live));) {
        batch_clear(&slice, lane->batch.width);
        while (slice.rows < MIN(most, lane->batch.rows - done))
            batch_copy_row(&slice, (struct row){&lane->batch, done + slice.rows});
        batch_seal(&slice);
        size_t worked = work(lane, &slice, live);
        if (lane->has_swollen) {
            most = slice.rows / 2;
            continue;
        }
        ship_all(lane, claim_all(lane, worked, worked < live));
        lane->stations[0].workspace.notes[NOTE_LINES].size = 0;
        done += slice.rows;
    }
}

static void run_batches(struct lane *lane) {
    const struct pass_plan *plan = lane->pass->plan;
    for (enum taken taken; (taken = take(lane)) != TOOK_NOTHING;) {
        size_t live = atomic_load(&lane->pass->live);
        size_t worked = work(lane, &lane->batch, taken == TOOK_ROWS ? live : 0);
        await_turn(lane->pass, lane->ticket);
        size_t claimed = lane->has_swollen ? 0 : claim_all(lane, worked, worked < live);
        if (lane->has_swollen)
            work_in_slices(lane);
        if (plan->observer->progress)
            plan->observer->progress(plan->observer->self, plan->tasks[plan->count - 1].step->id,
                                     lane->progress);
        end_turn(lane->pass);
        ship_all(lane, claimed);
    }
}

static void run_lane(void *argument, size_t index) {
    struct pass *pass = argument;
    const struct pass_plan *plan = pass->plan;
    struct lane lane = {.pass = pass,
                        .stations = memory_zeroed(plan->count, sizeof *lane.stations)};
    for (size_t i = plan->tasks[0].gives && !task_checks_types(plan->tasks); i < plan->count; i++) {
        struct task *task = &plan->tasks[i];
        struct workspace *workspace = &lane.stations[i].workspace;
        workspace_open(workspace, &task->bound.binding,
                       task_scans(task) ? ON_ERROR_FAIL : task->on_error, &lane.failure.error);
        workspace->context.arena = NULL;
        lane.stations[i].lane = index;
        workspace->second_tables = task->workspace.second_tables;
        workspace->second_table_count = task->workspace.second_table_count;
    }
    run_batches(&lane);
    for (size_t i = 0; i < plan->count; i++) {
        workspace_close(&lane.stations[i].workspace);
        buffer_free(&lane.stations[i].keyed);
        buffer_free(&lane.stations[i].shipment.room);
    }
    batch_free(&lane.batch);
    buffer_free(&lane.unread.text);
    buffer_free(&lane.unread.work);
    free(lane.stations);
}

/* The lanes time their own work. This turns those sums into shares of the time that passed. */
static void share_out_time(const struct pass_plan *plan, double earlier, double elapsed) {
    double total = 0;
    for (size_t i = 0; i < plan->count; i++)
        total += plan->tasks[i].record.seconds;
    for (size_t i = 0; i < plan->count && total > 0; i++)
        plan->tasks[i].record.seconds *= elapsed / total;
    plan->tasks[0].record.seconds += earlier;
}

size_t pass_run(const struct pass_plan *plan) {
    struct task *first = plan->tasks;
    struct pass pass = {
        .plan = plan,

        .source_lock = PTHREAD_MUTEX_INITIALIZER,
        .turn_lock = PTHREAD_MUTEX_INITIALIZER,
        .turn_changed = PTHREAD_COND_INITIALIZER,
        .live = plan->count,
    };

    /* A table of one batch is not worth a second thread. */
    size_t lanes = MIN(plan->threads, plan->source->bytes / plan->batch_bytes + 1);
    double earlier = first->record.seconds;
    double start = seconds_now();
    first->record.seconds = 0;
    parallel_for(lanes, lanes, run_lane, &pass);
    share_out_time(plan, earlier, seconds_now() - start);

    return atomic_load(&pass.live);
}
