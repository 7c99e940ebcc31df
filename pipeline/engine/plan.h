/* A job checked against its inputs' headers, and where each step's table will come from.
 * Making a plan writes nothing. */
#ifndef DECANT_ENGINE_PLAN_H
#define DECANT_ENGINE_PLAN_H

#include "pipeline/data/fixes/fixes.h"
#include "pipeline/engine/bound_step.h"
#include "pipeline/engine/destination.h"
#include "pipeline/engine/request.h"

enum action {
    ACTION_RUN,      /* run the stage, or reuse its result */
    ACTION_READ,     /* read an input */
    ACTION_STAND_IN, /* read an edited table in place of the step's */
    ACTION_CORRECT,  /* after one of those three, if the step has corrections */
    ACTION_CARRY,    /* take it from the run that is carried on from */
    ACTION_SKIP,     /* before --after, and not to be had */
};

static inline bool action_reads(enum action action) {
    return action == ACTION_READ || action == ACTION_STAND_IN;
}

struct planned_step {
    enum action action;
    const char *file;             /* to read; NULL for an input whose text is in the job */
    struct file_set files;        /* if it has patterns, it is read in place of that */
    const struct feed *table;     /* or else a saved table; may be NULL */
    struct columns table_columns; /* whose types that has; may be none */
    struct fixes fixes;           /* its own, that are in reach */
    applied_fixes made;           /* that a table which stands in for it has had */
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
    struct fixes fixes; /* all that the file has */
    size_t fixes_out_of_reach;
    LIST(struct output) outputs; /* the job's, and last that of -o */
    struct inputs_guard guard;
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

static inline const char *plan_out(const struct plan *plan) {
    return plan->request->out ? plan->request->out : DEFAULT_OUT;
}

/* ---- The parts of planning ---- */

/* For --after and --with. Decides where each step up to `plan->after` gets its table, and reports
 * any that a later step needs and cannot have. */
bool plan_resume(struct plan *plan, struct problems *problems);

/* Likewise for a request that `remakes`. */
void plan_remake(struct plan *plan, struct problems *problems);

/* Gives each step its corrections. */
void plan_corrections(struct plan *plan, struct problems *problems);

/* Raises a doubt if one of them is for a cell from which its step has worked out others. */
void plan_check_corrections(struct plan *plan, size_t index, const struct binding *binding);

/* Lists the files to write, and checks what can be told of them before the run. */
void plan_outputs(struct plan *plan, struct problems *problems);

#endif
