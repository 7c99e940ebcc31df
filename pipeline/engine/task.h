/* One step while it runs: its stage's state, and the files that it is writing. */
#ifndef DECANT_ENGINE_TASK_H
#define DECANT_ENGINE_TASK_H

#include "pipeline/base/limits.h"
#include "pipeline/data/runs/origins.h"
#include "pipeline/data/sorter/sorter.h"
#include "pipeline/data/table/sink.h"
#include "pipeline/engine/keyed.h"
#include "pipeline/engine/plan.h"
#include "pipeline/language/stage/workspace.h"

/* Why a step stopped. */
struct failure {
    struct error error;
    bool has_row;
    size_t input; /* which of the step's inputs has that row */
    uint64_t row;
    struct text column; /* data is NULL if it is the row as a whole */
};

struct task {
    const struct step *step;
    struct planned_step *planned;
    enum action action;        /* as planned, until it comes to the corrections */
    struct step_record record; /* its strings are in the run's arena */
    bool is_prepared;
    bool has_ended;

    struct arena arena; /* freed when the step ends */
    struct problems problems;
    struct bound_step bound;
    enum on_error on_error;
    column_list
        checked; /* of a table that it reads: the columns whose cells must prove their types */
    struct workspace
        workspace; /* for what the stage does on one thread, and for the tallies of all */
    struct failure failure;
    struct sorter *sorter; /* for a stage that gives keys */
    struct keyed *keyed;   /* for one that works by key */
    struct source
        *gives; /* the file that it reads, its sorter once that has every row, or its corrections */

    size_t *allowance; /* for draft_hold, in a run that saves nothing; otherwise NULL */
    struct sink table;
    struct draft uncorrected;
    struct draft notes[NOTE_KINDS];
    struct origins_packer origins;
};

static inline bool task_scans(const struct task *task) {
    return task->action == ACTION_RUN && stage_scans(task->step->stage);
}

static inline bool task_awaits_corrections(const struct task *task) {
    return task->action != ACTION_CORRECT && task->planned->fixes.all.count;
}

/* Output whose place in the task's files is settled, but which is not yet written. Start with a
 * zeroed one, and free `room` at the end. */
struct shipment {
    struct claim table;
    struct claim notes[NOTE_KINDS];
    struct buffer room;
};

/* Claims come one at a time in row order; shipments may then overlap. `rows` may be NULL.
 * Unless they are held, the files go into `record.folder`. */
bool task_claim(struct task *task, const struct batch *rows, const struct buffer notes[NOTE_KINDS],
                struct shipment *shipment, struct error *error);
bool task_ship(const struct task *task, const struct shipment *shipment, struct error *error);

/* Puts its columns, and what it has raised, into its record. Both of these take the run's arena. */
void task_sum_up(struct task *task, struct arena *arena);

/* Gives the files their names, and completes the record. */
bool task_publish(struct task *task, struct arena *arena, struct error *error);

/* For a task that has given all its rows: sets them aside, and makes it give them corrected. */
bool task_turn_to_corrections(struct task *task, struct arena *arena, struct error *error);

/* Frees all but the record, and discards what was not published. */
void task_release(struct task *task);

/* Adds the cell that the workspace blames to its error, which is `failure->error`. Returns false.
 */
bool failure_from_stage(struct failure *failure, const struct workspace *workspace);

/* Holding a table that is read to its columns' types. A cell that does not fit is only counted, so
 * that the table is still saved, and can be corrected.
 * Finds `task->checked`, and the digest of all that the check depends on. */
void type_check_prepare(struct task *task, const struct plan *plan);

/* Whether the rows are checked as they pass. Those that have corrections wait for them. */
static inline bool task_checks_types(const struct task *task) {
    return task->checked.count && !task_awaits_corrections(task);
}

void type_check_batch(const struct task *task, struct workspace *workspace,
                      const struct batch *batch);

/* Fails, into `task->failure`, for the first cell that did not fit. `arena` is the run's. */
bool type_check_verdict(struct task *task, struct arena *arena);

/* ---- The parts of a stage that need one thread. A failure goes into `task->failure`. ---- */

/* What a step may use. */
struct means {
    size_t memory;
    size_t threads;
    const char *spill_folder;
};

/* Readies the task's workspace, and its operator if it works by key. */
void serial_open(struct task *task, struct means means);

/* Loads the second tables and calls `start`. `inputs` has the step that saved each of the step's
 * inputs. From then on, what the stage emits is saved whenever it has grown to `flush_bytes`. */
bool serial_start(struct task *task, const struct step_record *const *inputs, size_t flush_bytes);

/* One row, or the end of the rows, for any stage but one that has `key` or `table`. These leave
 * `task->failure` to the caller. */
bool serial_row(struct task *task, struct row row);
bool serial_end(struct task *task);

/* Scans the rows of a batch. `prepared` and `read` may be NULL. */
bool serial_scan(struct task *task, const struct batch *batch, void *const *prepared,
                 const struct read_batch *read);

/* Saves what a task's workspace holds, and empties that. It suits the workspace's `flush`. */
bool serial_save(void *owner);

/* Calls `finish`, which may ask for another scan, and saves what is left. */
bool serial_finish(struct task *task);

/* All of the work of a stage that has `table`. */
bool serial_table(struct task *task, const struct step_record *input);

/* What a step may make of one batch, beyond a multiple of that, before it is given fewer rows. */
enum {
    SWOLLEN_BYTES = 2 * MIB
};

/* A pass takes a table's rows through a chain of steps, a batch at a time, on several threads. */
struct pass_plan {
    /* Neighbouring tasks. The first may be where the rows come from: a table to read, or a sort
     * that holds its rows. The last may be a sort that is to take them, or a stage that scans. The
     * rest work by row. */
    struct task *tasks;
    size_t count;
    struct source *source; /* what the first task gives, or else its input */
    size_t threads;
    size_t batch_bytes;
    const struct observer *observer;
};

/* One row of a stage that works by row, into the workspace's output. */
bool task_apply(const struct task *task, struct workspace *workspace, struct row row);

/* Returns how many of the tasks saw every row. If that is not all of them, the next one has the
 * failure that comes first in row order. */
size_t pass_run(const struct pass_plan *plan);

#endif
