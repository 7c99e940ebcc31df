/* Takes a plan's steps in order. Each is carried over, reused, or run; neighbours that work by row
 * share one pass.
 *
 * Every step reads its input from a saved table, or from the batches that are being saved as that
 * table. That is why carrying on from a saved table gives the bytes of a full run. */
#ifndef DECANT_ENGINE_SCHEDULE_H
#define DECANT_ENGINE_SCHEDULE_H

#include "pipeline/engine/reuse.h"
#include "pipeline/engine/task.h"

struct schedule {
    struct arena *arena; /* the run's */
    struct plan *plan;
    struct history *history; /* NULL in a run that saves nothing */
    struct reuse reuse;
    size_t threads;
    size_t memory;
    size_t batch_bytes;
    size_t allowance; /* of memory, for the tables of such a run */

    struct task *tasks;           /* by the index of the job's steps */
    struct digest *input_digests; /* of the files to read, where reuse needs them first */
    const char *hidden_folder;    /* NULL until a step has something to write */
    struct run_record *record;    /* gains each step as it ends; a reused one's files stay put */
};

/* Returns the task that failed, or NULL. The caller releases every task. */
struct task *schedule_run(struct schedule *schedule);

/* Sorts rows that are no step's, by the `key` of the task's stage, which needs only its state. The
 * task then gives them, until it is released. */
bool schedule_sort(struct schedule *schedule, struct task *task, struct source *rows,
                   struct error *error);

/* Beside the tables, if they are saved. */
const char *schedule_spill_folder(const struct schedule *schedule);

/* Creates the hidden folder, unless it is there. */
bool schedule_need_folder(struct schedule *schedule, struct error *error);

/* The step that saved the table which is `task`'s input number `input`. */
const struct step_record *schedule_input_of(const struct schedule *schedule,
                                            const struct task *task, size_t input);

/* The engine's longer words to the user.
 * Adds to the plan's diagnostics what is odd about the newest run: that another job made it, or
 * that its tables were edited. */
void explain_history(const struct schedule *schedule);

/* Reports why a task failed: for a bad cell, with the input's file and line, the table to look at,
 * and the ways on. Call it while the steps' files are still where their records say. */
void explain_failure(const struct schedule *schedule, const struct task *task,
                     struct problems *problems);

#endif
