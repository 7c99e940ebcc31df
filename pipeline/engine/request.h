/* What is asked of a run, beside its job. Zeroed members mean the defaults. */
#ifndef DECANT_ENGINE_REQUEST_H
#define DECANT_ENGINE_REQUEST_H

#include "pipeline/base/platform/system.h"
#include "pipeline/data/runs/record.h"

#define DEFAULT_OUT "out"

/* Told what happens as it does, on one thread at a time. Any function may be NULL. */
struct observer {
    void (*waiting)(const char *folder);
    void (*diagnostics)(void *self, diagnostic_list of_run);
    void (*note)(void *self, const char *words);
    void (*progress)(void *self, const char *step, double share);
    void (*step_ended)(void *self, const struct step_record *step);
    void *self;
};

struct request {
    string_list inputs; /* each FILE or NAME=FILE */
    const char *out;
    const char *after;
    const char *with;
    const char *until;
    bool force;
    bool keep_going;
    bool strict;
    bool allow_commands;
    size_t threads;
    size_t memory;
    size_t batch_bytes;

    /* The tables are then held for as long as the run's arena, in memory or in scratch files. No
     * earlier run is looked at. */
    bool saves_nothing;
    const struct feed *table;     /* a saved table that is read in place of the job's input */
    struct columns table_columns; /* whose types its columns have; may be none */

    /* To make one of this run's tables again: the step of `until` is run, and any earlier one whose
     * files are no longer as they were saved. */
    const struct run_record *remakes;

    struct observer observer;
};

static inline size_t request_memory(const struct request *request) {
    return request->memory ? request->memory : machine_memory() / 2;
}

#endif
