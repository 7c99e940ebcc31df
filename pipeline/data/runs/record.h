/* What run.json says about a run. docs/run-folder.md is the format's definition.
 * Everything that a record points to belongs to an arena. */
#ifndef DECANT_RUNS_RECORD_H
#define DECANT_RUNS_RECORD_H

#include "pipeline/base/feed.h"
#include "pipeline/data/runs/notes.h"
#include "pipeline/data/table/columns.h"
#include "pipeline/data/table/source.h"

#define RUN_FORMAT 2
#define RECORD_FILE "run.json"
#define JOB_FILE "job.yaml"
#define EXPANDED_FILE "expanded.yaml"
#define FIXES_FILE "fixes.csv"
#define SEAL_KEY "seal" /* the last in RECORD_FILE: the hash of all the bytes before it */
#define META_FOLDER "meta"

/* What `decant fix` keeps of the edits that it has recorded. */
#define EDITS_FOLDER "edits"
#define KEPT_ENDING ".kept"

/* A file's role is one of these, one in notes.h, or the extension of what a stage attached. */
#define ROLE_TABLE "table"
#define ROLE_UNCORRECTED "uncorrected" /* the table of a step that has corrections, before them */
#define ROLE_MESSAGES "messages"

enum file_state {
    FILE_UNCHECKED,
    FILE_INTACT,
    FILE_ALTERED, /* or missing */
};

struct saved_file {
    const char *role;
    const char *name; /* within the run folder */
    struct digest hash;
    uint64_t size;

    /* Not saved. */
    enum file_state state;
    const struct feed *held; /* its bytes, in a run that saves nothing */
};

struct message {
    struct text label;
    struct text text;   /* only its size is set until step_load_messages */
    struct text expect; /* data is NULL if there is none */
    bool is_unexpected;
};

struct step_record {
    size_t number;
    const char *id;
    bool has_own_id;
    const char *stage;      /* "input" for an input */
    const char *options;    /* a JSON object */
    const char *picture;    /* may be NULL */
    string_list inputs;     /* ids: the step it read, then its second tables */
    const char *source;     /* the file that the table was read from, or NULL */
    bool is_edited;         /* the table came from `source`, not from running the step */
    part_list parts;        /* if `source` is a pattern or a list */
    string_list parameters; /* of the job, that went into it: each NAME=VALUE */

    struct digest recipe;   /* of the stage, options and their files; if edited, of `source` */
    struct digest key;      /* of that, the build and the inputs' content; none if not reusable */
    struct digest content;  /* of an input's file, as it was read */
    struct digest fixes;    /* of its corrections; none if it has none */
    const char *fixes_file; /* that has them */
    struct digest recorded; /* of its table, edited, when `decant fix` recorded that */
    bool is_reused;
    const char *reason; /* why it was run, or where it was reused from */
    double seconds;

    uint64_t rows;
    struct columns columns; /* with no `types` at all if it was saved without them */
    text_list results;      /* the columns that the step added or changed */
    bool renumbers;
    const char *drop_rule; /* the reason for a dropped row that has none of its own; may be NULL */
    diagnostic_list diagnostics;
    string_list remarks; /* worth a word, but no warning */
    bool is_check;
    bool differs; /* from its second table, which it was to equal */
    uint64_t failures;
    LIST(struct message) messages;
    LIST(struct saved_file) files;

    const char *folder; /* where its files are now; not saved */
};

enum run_status {
    RUN_COMPLETE,
    RUN_UNEXPECTED,
    RUN_FAILED,
};

/* What a run failed on. */
struct bad_cell {
    const char *step; /* whose table has it; NULL if no row is to blame */
    uint64_t row;
    const char *column; /* NULL if it is the row as a whole */
};

struct run_record {
    enum run_status status;
    const char *name;
    const char *job;        /* the job's file, from the folder that holds the runs */
    string_list flags;      /* that stood in for keys of the job, each as KEY=VALUE */
    string_list nothing;    /* the job's marks for that */
    string_list parameters; /* each NAME=VALUE */
    bool is_expanded;       /* so the folder has EXPANDED_FILE */
    const char *started;
    const char *version;
    const char *build;
    const char *libraries; /* their versions, and that of tzdata */
    double seconds;
    const char *after;       /* the step it carried on from, or NULL */
    const char *until;       /* the step it stopped at before the job's end, or NULL */
    const char *failed_step; /* NULL unless it failed */
    const char *failure;
    const char *failure_detail, *failure_hint; /* each may be NULL */
    struct bad_cell bad_cell;
    diagnostic_list diagnostics;    /* that are about no one step */
    LIST(struct step_record) steps; /* those that ended */

    const char *folder; /* not saved */
    bool is_sealed;     /* its file is known to be as decant wrote it; not saved */
    bool is_altered;    /* or known not to be */
};

const char *run_status_name(enum run_status status);

/* Reads FOLDER/run.json, which may come from anywhere: no name in it can lead out of the folder. */
bool run_record_load(struct run_record *run, struct arena *arena, const char *folder,
                     struct error *error);

/* The same, and no other process removes the run until `arena` is freed. */
bool run_record_hold(struct run_record *run, struct arena *arena, const char *folder,
                     struct error *error);

/* Only the second half of that. */
void run_hold(struct arena *arena, const char *folder);

bool run_record_save(const struct run_record *run, const char *folder, struct error *error);

/* By id, or else by number. NULL if the run has no such step. */
const struct step_record *run_find_step(const struct run_record *run, const char *name);

/* The step that saved the table which `step` read as its input number `index`, or NULL if the run
 * does not hold it. Here and below, `step` is one of the run's own. */
const struct step_record *step_input(const struct run_record *run, const struct step_record *step,
                                     size_t index);

/* The step that saved the table after `step`: itself, unless it only gives messages. NULL if the
 * run does not hold that table, or `step` is NULL. */
const struct step_record *run_table_step(const struct run_record *run,
                                         const struct step_record *step);

static inline size_t step_index(const struct run_record *run, const struct step_record *step) {
    return (size_t)(step - run->steps.items);
}

/* Whether a folder, with its links resolved, is a run's or lies in one. */
bool folder_is_in_run(struct arena *arena, const char *folder);

/* Whether a step of it is a check that did not hold. */
bool run_fails_check(const struct run_record *run);

/* How many doubts it has that the job does not allow. */
size_t run_doubts(const struct run_record *run);

/* The size of the files that the run saved. */
uint64_t run_bytes(const struct run_record *run);

/* NULL if the step has no file in that role. */
const struct saved_file *step_file(const struct step_record *step, const char *role);
const char *step_path(struct arena *arena, const struct step_record *step, const char *role);

/* Such as "02-sort". */
const char *step_label(struct arena *arena, const struct step_record *step);

/* The subject of the run's workbook, by which its edits find their way back. With its edition, it
 * also differs from that of one which was written before some edits were recorded. */
#define RUN_SUBJECT "decant run "
struct text run_subject(struct arena *arena, const struct run_record *run, bool with_edition);

/* The path of what is kept about a step's edits under that name. */
const char *step_kept_path(struct arena *arena, const struct step_record *step, const char *name);

/* What a file in that role is called, given the step's number and id. */
const char *step_file_name(struct arena *arena, const struct step_record *step, const char *role);

/* The same for a file that an earlier run saved, whose format stays as it is. */
const char *step_file_renamed(struct arena *arena, const struct step_record *step,
                              const struct saved_file *file);

#endif
