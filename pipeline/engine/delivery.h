/* Writing a plan's outputs: all of them or none, and nowhere that docs/jobs.md rules out.
 *
 *   1. Each file is written in the run's hidden folder, which the next run clears     delivery.c
 *      if this one is killed. An output with a {COLUMN} is many files.               splitting.c
 *   2. The receipts say which of the files that are there may be replaced. The new    receipts.c
 *      ones are added to them, so that a kill from here on disowns no file.
 *   3. The files get their names, those of values that are gone are removed, and the receipts
 *      lose what no longer holds. */
#ifndef DECANT_ENGINE_DELIVERY_H
#define DECANT_ENGINE_DELIVERY_H

#include "pipeline/engine/run.h"
#include "pipeline/engine/schedule.h"

/* For a run that has been saved, under its lock. An error has the place of its output. */
bool deliver(struct schedule *schedule, struct outcome *outcome, struct error *error);

/* ---- Between the files that deliver ---- */

/* That of -o has no step of its own, and its name is a path from the current folder. */
static inline bool output_is_flag(const struct output *output) {
    return output->step == NO_STEP;
}

static inline bool output_is_split(const struct output *output) {
    return !output_is_flag(output) && text_contains(output->name, TEXT("{"));
}

/* For a file of one of the job's outputs, by its name from the job's folder. */
bool output_may_be_at(const struct plan *plan, const char *name, struct error *error);

/* A file that is written under a temporary name. */
struct output_file {
    const struct output *output;
    const char *name; /* from the job's folder */
    const char *path;
    struct sink *sink;
    struct digest digest;
    bool is_own; /* it is to have a receipt */
};

struct delivery {
    struct arena *arena;
    struct schedule *schedule;
    struct outcome *outcome;
    LIST(struct output_file) files;
    struct text_set *names; /* of those, as the file system tells them apart */
    bool ignores_case;
    struct text_set *cleared; /* folders, of what a killed run left there */
};

/* The number of a name among the files, or NOT_IN_SET. */
size_t delivery_find(const struct delivery *delivery, const char *name);

/* Writes rows into a file of that name, until `rows` ends. */
bool delivery_write(struct delivery *delivery, const struct output *output, const char *name,
                    struct source *rows, struct error *error);

/* A file for each value of the columns that the output's name has. */
bool deliver_split(struct delivery *delivery, const struct output *output,
                   const struct step_record *step, struct source *rows, struct error *error);

/* That decant wrote a file of these bytes. */
struct receipt {
    struct digest digest;
    struct digest origin; /* of the parameters and inputs that it was for; may be none */
    const char *output;   /* its name in the job */
    const char *name;
    bool is_void;
};

struct receipts {
    const char *path;
    struct text saved;    /* as that file has them */
    struct digest origin; /* of this run */
    LIST(struct receipt) all;
    size_t earlier; /* how many are from before this run */
};

/* Steps 2 and 3 above. The first discards the files that are there already, byte for byte. */
bool receipts_claim(struct receipts *receipts, struct delivery *delivery, struct error *error);
bool receipts_settle(struct receipts *receipts, struct delivery *delivery, struct error *error);

/* A temporary name from which a file can be moved to `path`. */
bool delivery_temporary(struct delivery *delivery, const char *path, const char **temporary,
                        struct error *error);

#endif
