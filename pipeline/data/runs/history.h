/* The runs of one job: the numbered folders in OUT/NAME. */
#ifndef DECANT_RUNS_HISTORY_H
#define DECANT_RUNS_HISTORY_H

#include "pipeline/data/runs/record.h"

#define LATEST_LINK "latest"

struct history_entry {
    size_t number;
    const char *folder;
    bool was_read;
    const struct run_record
        *record; /* NULL until read, if it cannot be, or if it is another job's */
};

struct history {
    struct arena *arena;
    const char *folder;
    const char *job;       /* its file; NULL to take every run there */
    const char *other_job; /* once a run has been read that another job of that name made */
    LIST(struct history_entry) entries; /* newest first */
};

/* Lists the runs. A job that has never run has none. */
bool history_open(struct history *history, struct arena *arena, const char *out, const char *name,
                  const char *job, struct error *error);

/* The record of entry `index`, or NULL if there is no such entry or it holds no run of the job. */
const struct run_record *history_run(struct history *history, size_t index);

/* The newest run that can be read, failed or not, or NULL. */
const struct run_record *history_newest(struct history *history);

/* As run_record_hold, for entry `index`. NULL as for history_run, or if it has just been removed.
 */
const struct run_record *history_hold(struct history *history, size_t index);

/* The last table that a step itself gave, from entry `index` on, and not one that stood in for it.
 * NULL if there is none; or else `*run` is held. */
const struct step_record *history_find_given(struct history *history, size_t index, const char *id,
                                             const struct run_record **run);

/* Creates the job's folder, where git passes over it, and keeps other processes from changing it
 * until `arena` is freed. If it must wait for one, it first calls `waiting`, which may be NULL.
 * Then it clears what killed runs left, and lists the runs again. */
bool history_lock(struct history *history, struct arena *arena, void (*waiting)(const char *folder),
                  struct error *error);

/* ---- Adding a run, under the lock ----
 * It is built in a hidden folder, and appears under its number all at once. */

/* The folder that the next run will have. */
const char *history_next_folder(const struct history *history);

bool history_begin_run(const struct history *history, const char **hidden, struct error *error);
bool history_publish_run(const struct history *history, const char *hidden, struct error *error);

/* Points `latest` at a run's folder, unless it does already. Where there are no links, it is a file
 * with the run's name. */
bool history_set_latest(const struct history *history, const char *run_folder, struct error *error);

bool history_is_latest(const struct history *history, const struct run_record *run);

/* A copy that follows links makes `latest` a folder. This is its run if that has been edited since,
 * and so is never replaced; or else NULL. */
const struct run_record *history_edited_latest(const struct history *history);

/* ---- Removing runs, and nothing else that may lie in their folders ---- */

/* The first step whose saved files were changed since the run, or NULL. A missing file is no edit.
 */
const struct step_record *run_edited_in_place(const struct run_record *run);

/* The first step whose table the run took from an edited file, or NULL. */
const struct step_record *run_started_from_edit(const struct run_record *run);

/* Deletes the files that the record lists and the run's own, and then the folder unless more is in
 * it. It follows no link. If it leaves the run alone, `*reason` says why. */
bool run_remove(const struct run_record *run, const char **reason, struct error *error);

struct pruning {
    size_t keep; /* of the newest */
    bool removes_edited;
    bool is_dry;

    /* May be NULL. Is told of each older run, with the reason to keep it or NULL. */
    void (*tell)(void *caller, const struct run_record *run, const char *reason);
    void *caller;

    size_t runs;
    size_t removed;
    uint64_t bytes;
};

/* Call it under the history's lock, unless it is dry. It sets the last three members. */
bool history_prune(struct history *history, struct pruning *pruning, struct error *error);

#endif
