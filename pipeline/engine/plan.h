/* A job checked against its inputs' headers, and where each step's table will come from.
 * Making a plan writes nothing. */
#ifndef DECANT_ENGINE_PLAN_H
#define DECANT_ENGINE_PLAN_H

#include "pipeline/data/fixes/fixes.h"
#include "pipeline/engine/bound_step.h"
#include "pipeline/engine/request.h"

enum action {
    ACTION_RUN,   /* run the stage, or reuse its result */
    ACTION_READ,  /* read an input, or a table that stands in for the step's */
    ACTION_CARRY, /* take it from the run that --after carries on from */
    ACTION_SKIP,  /* before --after, and not to be had */
};

struct planned_step {
    enum action action;
    const char *file;       /* to read; NULL for an input whose text is in the job */
    struct file_set files;  /* if it has patterns, it is read in place of that */
    bool is_edited;         /* `file` stands in for the step's table */
    struct fixes fixes;     /* its own */
    const bool *is_checked; /* by column: whether the cells that are read must prove their type */
    struct feed feed;
    struct source *source;           /* once it is open */
    const struct step_record *saved; /* its record in the run that is carried on from, or NULL */
};

struct plan {
    const struct job *job;
    const struct request *request;
    struct planned_step *steps; /* by the index of the job's steps */
    struct shape *shapes;
    size_t after;         /* NO_STEP for a run from the input */
    size_t end;           /* how many steps are to be done */
    string_list files;    /* every file that the job reads, also after a problem */
    string_list patterns; /* that a new file could fit, and so be read too */
    diagnostic_list diagnostics;
    struct fixes fixes;
    size_t memory; /* that a step may hold */
};

/* Whether another file stands in for an input's own, which the plan otherwise holds by pointer. */
static inline bool plan_overrides_input(const struct plan *plan, size_t index) {
    const struct input *input = plan->job->steps.items[index].input;
    return input && plan->steps[index].file != input->file;
}

/* The plan lives in `problems->arena`. True if there are no problems, counting the job's own. */
bool plan_make(struct plan *plan, const struct job *job, const struct request *request,
               struct problems *problems);

/* The part of planning that serves --after and --with.
 * Decides where each step up to `plan->after` gets its table, and reports any that a later step
 * needs and cannot have. */
bool plan_resume(struct plan *plan, struct problems *problems);

#endif
