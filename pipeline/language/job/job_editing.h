/* Changes to a job's files. None is believed until the result has been read back as a job. */
#ifndef DECANT_JOB_JOB_EDITING_H
#define DECANT_JOB_JOB_EDITING_H

#include "pipeline/language/job/job.h"

/* The job as it is once one of its files has that text. It returns what job_parse does. */
bool job_reread(struct job *again, const struct job *job, struct job_file changed,
                struct problems *problems);

/* Each of the next two replaces `*job` with the changed one, in `arena`, and writes nothing. */

/* Names its file of corrections, which lies beside it. */
bool job_add_fixes(struct job *job, struct arena *arena, const char *name, struct error *error);

/* Gives a step that has no id one that starts with `stem`. In a repeat, or in a file that is
 * included twice, parameters follow that. */
bool job_pin_step(struct job *job, struct arena *arena, size_t index, const char *stem,
                  struct error *error);

/* Writes the files that have been changed, but not over what another program has saved since. */
bool job_save(const struct job *job, struct error *error);

#endif
