/* Settling a doubt of a run, by the change to the job that its remedy describes. */
#ifndef DECANT_JOB_SETTLING_H
#define DECANT_JOB_SETTLING_H

#include "pipeline/language/job/step_editing.h"

struct raised_doubt {
    const struct run_record *run;
    const struct step_record *step; /* NULL if it is about no one step */
    const struct diagnostic *doubt;
};

typedef LIST(const struct settlement *) settlements;

/* The ways of its kind that fit its cell and its step. The last accepts the result as it is. */
settlements ways_to_settle(struct arena *arena, struct raised_doubt raised);

/* `way` is one of those, and the job is as the run had it. */
bool job_settle(struct job_change *change, struct raised_doubt raised, const struct settlement *way,
                struct error *error);

#endif
