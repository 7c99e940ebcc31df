/* Runs a plan, into a run folder or into memory. */
#ifndef DECANT_ENGINE_RUN_H
#define DECANT_ENGINE_RUN_H

#include "pipeline/data/runs/step_files.h"
#include "pipeline/engine/plan.h"

struct outcome {
    struct run_record record; /* its folder is NULL if no run holds the result */
    bool is_new;              /* false if nothing had changed since the newest run */
    size_t runs_kept;
    uint64_t bytes_kept; /* an estimate: as if every run were the size of this one */

    /* Of the outputs: what was written, and what the user must hear of even when asking for quiet.
     */
    string_list written, notes;
    diagnostic_list diagnostics;
};

/* False if the run failed, with the reason in `problems`; the steps before the failure are still
 * saved if they can be. A failed `expect` is no failure here: see the record's status.
 * The plan's outputs are written before the lock on
 * the job's runs is given up, if nothing withholds them. A plan can be run once. */
bool run_plan(struct plan *plan, struct outcome *outcome, struct problems *problems);

/* Why no table may be delivered, such as "a check failed"; or NULL. */
const char *run_withheld_since(const struct run_record *run);

/* The step that saved the last table of a run that came to its end. NULL if it holds none. */
const struct step_record *run_last_table(const struct plan *plan, const struct run_record *run);

/* A step's rows as they are to be delivered. In data, a number whose digits never end gets 15 of
 * them. Elsewhere it stays exact, and unless `notes` is NULL that gains a line in `arena`. */
bool delivered_rows(struct source **rows, struct arena *arena, const struct step_record *step,
                    enum mode mode, string_list *notes, struct error *error);

/* Trying a few steps on a table, for the tools that ask the stages what they would give. It
 * is an ordinary run that saves nothing, with `on_error: blank`. */
struct trial {
    struct text table; /* as saved_table_writer spells one */
    string_list steps; /* each as on a job's line, without the dash */
    struct conventions conventions;

    /* May stand in for `table`, at any size. The steps then use every core, within `memory`. */
    const struct feed *file;
    struct columns columns; /* whose types those of the table have; may be none */
    size_t memory;
};

/* The run lives in `arena`; step_files.h reads its tables. Its steps are the input and then the
 * trial's. Fails if one is mistaken, or meets an error that no blank can mend. */
bool trial_run(struct run_record *run, struct arena *arena, struct trial trial,
               struct error *error);

static inline const struct step_record *run_last_step(const struct run_record *run) {
    return &run->steps.items[run->steps.count - 1];
}

#endif
