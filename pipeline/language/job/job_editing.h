/* Changes to a job's files. None is believed until the result has been read back as a job. */
#ifndef DECANT_JOB_JOB_EDITING_H
#define DECANT_JOB_JOB_EDITING_H

#include "pipeline/language/job/job.h"

/* Each of the next three replaces `*job` with the changed one, in `arena`, and writes nothing. */

/* Appends `steps`, a YAML list. The first of them reads the table of the step `from`. */
bool job_add_steps(struct job *job, struct arena *arena, struct text steps, size_t from,
                   struct error *error);

/* Names its file of corrections, which lies beside it. */
bool job_add_fixes(struct job *job, struct arena *arena, const char *name, struct error *error);

/* Gives a step that has no id one that starts with `stem`. In a repeat, or in a file that is
 * included twice, parameters follow that. */
bool job_pin_step(struct job *job, struct arena *arena, size_t index, const char *stem,
                  struct error *error);

/* Writes the files that have been changed. */
bool job_save(const struct job *job, struct error *error);

#endif
