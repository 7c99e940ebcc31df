/* How an edit becomes a correction. Say that a run went input, compute, sort, and that someone
 * changed Bob's `qty` from 2 to 3 in the table of `sort`.
 *
 *   1. The edited table is compared with the one that was saved. Edits of it that were    edits.c
 *      recorded before are left out, and those that are gone are undone.
 *   2. Each edit is traced back. `sort` and `compute` only passed `qty` on, so it         tracing.c
 *      goes to the input.
 *   3. Step by step, from the first, the edits change the job's corrections. amending.c The input
 * gains "name=Bob; qty=2: qty 2 to 3".                                     row_keys.c
 *   4. Steps with corrections get ids, and the files are written. job_fixes.c
 *
 * The job's corrections may have changed since the run, and those of step 3 change every later
 * table: a correction at `compute` that knew Bob's row by qty=2 needs a new key. So step 3 works on
 * snapshots, which are the run made again with the corrections as they then are. A row keeps its
 * identity from one snapshot to the next, since that comes from its lineage and not its cells. */
#ifndef DECANT_FIX_RECORDER_H
#define DECANT_FIX_RECORDER_H

#include "pipeline/base/number_map.h"
#include "pipeline/data/runs/lineage.h"
#include "pipeline/engine/bound_step.h"
#include "pipeline/engine/remake.h"
#include "pipeline/tools/fix/fix.h"

/* Here a step is known by its index in the job as the run had it. */

/* ---- snapshot.c ---- */

struct snapshot {
    struct arena *arena;
    const struct job *job;
    struct run_record run;
    const struct number_map
        *added; /* identities by the lines that add them; NULL for the run itself */
    struct snapshot_step {
        const struct step_record *record; /* NULL if the run lacks it, or it gives messages */
        bool is_ready;
        applied_fixes applied;
        struct number_map added;       /* identities by `_row` */
        LIST(uint64_t) renumbered;     /* by `_row`, from 1 */
        const struct table *tables[2]; /* after its corrections, and before */
    } * steps;
};

struct snapshot *snapshot_of(struct arena *arena, const struct job *job, struct run_record run,
                             const struct number_map *added);

/* The step that saved the table which is a step's input of that number. */
size_t snapshot_input(const struct snapshot *snapshot, size_t step, size_t input);

/* Loads the step's `applied`, and what row_identity needs. */
bool snapshot_ready(struct snapshot *snapshot, size_t step, struct error *error);

/* Whether the step keeps nothing of the rows of its one input, as a group does. */
static inline bool step_sums_up(const struct step_record *step) {
    return step->renumbers && step->inputs.count == 1 &&
           step->results.count + 1 == step->columns.count;
}

/* Never 0. */
uint64_t row_identity(const struct snapshot *snapshot, size_t step, uint64_t row);

bool snapshot_table(const struct table **table, struct snapshot *snapshot, size_t step,
                    bool is_uncorrected, struct error *error);

/* ---- edits.c ---- */

struct table_edits {
    edit_list all;      /* that the table has, less any that are left out */
    edit_list recorded; /* that it had before */
    edit_list news;     /* that lead from those to these */
};

struct recorder {
    struct arena *arena;
    const struct fix_request *request;
    struct recording *recording;
    struct error *error;
    struct remaker remaker;
    struct snapshot *saved;   /* the run, with its tables as they were saved */
    struct bound_step *bound; /* by step, once it has been asked for */
    struct job job;           /* as it now is */
    size_t *in_job;           /* by step, its index there; or NO_STEP */
    struct fixes fixes;       /* as the file has them */
};

bool edits_read(struct table_edits *edits, struct recorder *recorder, size_t step,
                const struct edited_table *table);

/* The same for edits that are given, as `all` and `recorded`. */
bool edits_take(struct table_edits *edits, struct recorder *recorder, size_t step);

/* Notes in the run that they are recorded, so that none is warned of or recorded again. */
bool edits_keep(const struct table_edits *edits, struct recorder *recorder, size_t step,
                const struct edited_table *table);

named_cells cells_of_row(struct arena *arena, struct columns columns, struct row row);

/* ---- tracing.c ---- */

/* Moves each edit to the step that it is for. There is a list for each step. `notes` may be NULL.
 */
bool edits_trace(edit_list *edits, struct recorder *recorder, string_list *notes);

/* The columns that the job says identify a row of the step's table. There may be none. */
bool stated_key(text_list *key, struct recorder *recorder, size_t step);

/* The parameters that chose the inputs which the step's table comes from. */
bool parameters_of_inputs(named_cells *when, const struct recorder *recorder, size_t step);

/* ---- row_keys.c ---- */

/* The keys of a table's rows. Start with the first two members. */
struct row_keys {
    struct arena *arena;
    const struct table *table;
    struct text_set *names;
    LIST(struct key_index *) indexes;
};

/* The key of the row at that place by these columns; or by all, if there are none or it takes more
 * to tell it from the others. */
struct fix_key key_of_row(struct row_keys *keys, size_t place, text_list columns);

/* How many rows have these cells, all of whose columns the table must have. Unless it is NULL,
 * `*place` is set to that of the first. */
uint64_t count_rows_with(struct row_keys *keys, named_cells cells, size_t *place);

/* ---- amending.c ---- */

/* A line of the file of corrections, while that is being changed. */
struct correction {
    struct fix fix;
    struct correction *previous, *next; /* in a ring, through one that is no correction */
    size_t step;   /* NO_STEP if it is out of reach, or the run lacks its step */
    size_t in_job; /* NO_STEP if it is out of reach */

    named_cells cells;       /* of a row that it adds */
    uint64_t row, neighbour; /* identities; 0 where there is none, or it was not found */
    bool held;               /* before the edits */
    bool is_claimed;         /* a row that it adds is one of the run's, or an edit's */
    uint64_t next_alike;
    bool is_new, is_changed, is_withdrawn;
};

struct corrections {
    struct correction ring;
    size_t last_line;
    struct number_map added; /* as for a snapshot */
};

/* Of a row that the line adds, and that the run does not have. */
static inline uint64_t line_identity(size_t line) {
    return hash_pair(NO_STEP, line) | 1;
}

/* Applies one step's edits, and renews its keys, for the table that `now` has there. */
bool amend_step(struct corrections *all, struct recorder *recorder, struct snapshot *now,
                size_t step, edit_list edits);

/* Equal for rows with the same cells, in any order. */
uint64_t content_of_cells(named_cells cells);

/* The same cells, with that one set. */
named_cells with_cell(struct arena *arena, named_cells cells, struct named_cell cell);

/* Those of a step that are not withdrawn, under the run's id for it; or of all, for NO_STEP. */
struct fixes corrections_in_force(const struct corrections *all, const struct recorder *recorder,
                                  size_t step);

/* ---- job_fixes.c ---- */

/* Sets the recorder's last three members. */
bool recorder_load_job(struct recorder *recorder, const struct run_record *run);

/* Completes the recording, and writes the job and its corrections unless the request is dry. */
bool corrections_save(struct corrections *all, struct recorder *recorder);

#endif
