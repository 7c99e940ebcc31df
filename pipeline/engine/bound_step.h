/* A step whose options have been checked against its inputs' columns. */
#ifndef DECANT_ENGINE_BOUND_STEP_H
#define DECANT_ENGINE_BOUND_STEP_H

#include "pipeline/base/digest.h"
#include "pipeline/job/job.h"

struct bound_step {
    void *state; /* the stage's */
    struct binding binding;
    struct shape output;

    LIST(size_t) inputs; /* steps of the job: the one it reads, then its second tables */
    LIST(struct second_table *) second_tables;
    string_list files;            /* that its options name */
    const char *options;          /* as JSON */
    struct digest options_digest; /* of the options and the contents of those files */
};

/* Binds step `index`, given the shapes of those before it. All goes into `problems->arena`. After a
 * mistake, `output` is still a fair guess, so that later steps can be checked too. */
void bind_step(struct bound_step *bound, const struct job *job, size_t index,
               const struct shape *shapes, struct problems *problems);

/* A table of which only `_row` is known. */
struct shape open_shape(void);

#endif
