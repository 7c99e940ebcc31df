/* Adding, changing, moving and removing a job's steps, in its text.
 *
 * A default id such as `sort-2`, a step's number and the table that a step reads unless it says
 * otherwise all depend on the order of the steps. So every change ends by rewriting whatever would
 * now lead to another step than it did. A repeat or an inclusion is moved or removed as a whole. */
#ifndef DECANT_JOB_STEP_EDITING_H
#define DECANT_JOB_STEP_EDITING_H

#include "pipeline/data/fixes/fixes.h"
#include "pipeline/language/job/job.h"
#include "pipeline/language/yaml/editing.h"

/* Start with the first three members. Nothing is written: job_editing.h saves the job. */
struct job_change {
    struct arena *arena;
    struct job job;     /* which has no mistake, before or after */
    struct fixes fixes; /* its corrections, which follow their steps, or go with them */
    bool changes_fixes;
    size_t step; /* afterwards, the last one that was added, changed or moved; or the one before */
};

/* Here a step is known by its index in the job, and an entry is a map, as in `stages`. */

/* Puts a list of entries after a step. They read its table, and a step that followed it
 * then follows them. */
bool job_insert_after(struct job_change *change, size_t step, const struct node *entries,
                      struct error *error);

/* Puts them between a step and the table that it reads. */
bool job_insert_before(struct job_change *change, size_t step, const struct node *entries,
                       struct error *error);

/* Puts them at the end. The first reads the table of the step `from`. */
bool job_append_steps(struct job_change *change, size_t from, const struct node *entries,
                      struct error *error);

/* `entry` has the same stage, with its options in full. */
bool job_replace_step(struct job_change *change, size_t step, const struct node *entry,
                      struct error *error);

/* Whatever read its table then reads the one that it read. */
bool job_remove_step(struct job_change *change, size_t step, struct error *error);

bool job_move_step(struct job_change *change, size_t step, bool is_up, struct error *error);

/* Whether the step is written once, in the job's own `stages`, as job_replace_step needs. */
bool job_step_is_plain(const struct job *job, size_t step);

/* A step's entry as it is written, but as a map and with its options in full. */
const struct node *job_step_entry(struct arena *arena, const struct job *job, size_t step);

/* ---- For other changes of the text ---- */

struct document job_document(const struct job_change *change);

/* The way to the item of `stages` that a step comes from. */
yaml_path job_path_of_step(const struct job_change *change, size_t step);

/* Takes the text, unless an edit of it has failed or the job then has a mistake. */
bool job_take_document(struct job_change *change, const struct document *document, bool is_edited,
                       struct error *error);

#endif
