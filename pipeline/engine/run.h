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
};

/* False if the run failed, with the reason in `problems`; the steps before the failure are still
 * saved if they can be. A failed `expect` is no failure here: see the record's status.
 * A plan can be run once. */
bool run_plan(struct plan *plan, struct outcome *outcome, struct problems *problems);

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
