/* What is asked of a run, beside its job. Zeroed members mean the defaults. */
#ifndef DECANT_ENGINE_REQUEST_H
#define DECANT_ENGINE_REQUEST_H

#include "pipeline/base/platform/system.h"
#include "pipeline/data/fixes/fixes.h"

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
    const char *output;        /* a file for the last table; may be NULL */
    const char *output_format; /* if its name need not say */
    bool overwrites;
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

    /* For remake.h. */
    const struct run_record *remakes;
    const struct fixes *fixes; /* in place of the job's, and all in reach */
    bool remakes_as_saved;

    struct observer observer;
};

static inline size_t request_memory(const struct request *request) {
    return request->memory ? request->memory : machine_memory() / 2;
}

#endif
