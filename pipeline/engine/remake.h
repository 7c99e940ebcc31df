/* Making a saved run's tables again, from the tables that it holds and without saving anything. */
#ifndef DECANT_ENGINE_REMAKE_H
#define DECANT_ENGINE_REMAKE_H

#include "pipeline/data/fixes/fixes.h"
#include "pipeline/data/runs/history.h"
#include "pipeline/language/job/job.h"

#define KEPT_AS_SAVED "saved" /* for step_kept_path */

struct remaker {
    struct arena *arena; /* for all that is made */
    struct history *history;
    struct job job; /* as the run had it */
    bool allow_commands;
};

/* `job` is where the job now is. */
bool remaker_open(struct remaker *remaker, struct history *history, const struct run_record *run,
                  const char *job, bool allow_commands, struct error *error);

/* What `run` would have been with other corrections, up to the step `until`. It has no message
 * steps, and bad cells give blanks. After a failure it has the steps that ended. */
bool remake_run(struct run_record *made, const struct remaker *remaker,
                const struct run_record *run, const struct fixes *fixes, const char *until,
                struct error *error);

/* A copy of the step's record that holds its table as it was saved, and for an input also as it was
 * before its corrections. An edit in place leaves no such table, so it is taken from another run or
 * made again, and is believed only if it has the saved hash. */
bool remake_as_saved(struct step_record *copy, const struct remaker *remaker,
                     const struct run_record *run, const struct step_record *step,
                     struct error *error);

#endif
