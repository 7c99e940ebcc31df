/* A job as its file states it. Columns and stages' options are checked later, by engine/plan.h,
 * since that takes the inputs' headers. */
#ifndef DECANT_JOB_JOB_H
#define DECANT_JOB_JOB_H

#include "pipeline/data/formats/file_set.h"
#include "pipeline/data/formats/format.h"
#include "pipeline/data/formats/read_options.h"
#include "pipeline/data/runs/record.h"
#include "pipeline/language/stage/stage.h"
#include "pipeline/language/yaml/document.h"

#define NO_STEP SIZE_MAX
#define INPUT_ID "input"
#define FIXES_ENDING ".fixes.csv"

/* An entry of an input's `columns`. */
struct declaration {
    struct column column; /* or a pattern for several */
    const struct type *type;
};

struct input {
    const char *file;      /* relative to the current folder; NULL if there is none */
    struct text text;      /* data is NULL if there is none */
    struct file_set files; /* if it has patterns, `file` is only its name */
    size_t lines_before_text;
    struct read_options options;
    enum comma comma; /* its own, if it states one */
    LIST(struct declaration) declarations;
    column_list key;     /* that identifies a row; not looked up */
    text_list allowed;   /* ids of diagnostics */
    uint64_t parameters; /* as for a step */
};

/* An input, or a stage with its options. */
struct step {
    size_t number; /* 0 for every input */
    const char *id;
    bool has_own_id;
    const char *default_id; /* by which it is found too; NULL for an input */
    column_list key;        /* that identifies a row; not looked up */
    struct place place;
    uint64_t parameters; /* a bit for each of the job's that went into it */

    const struct input *input; /* NULL for a stage */

    const struct stage *stage; /* NULL for an input, or if the job names none that exists */
    const struct node *entry;  /* the whole step, as written */
    const struct node *options;
    size_t from; /* an earlier step, or NO_STEP if the job names none that exists */
    bool states_on_error;
    enum on_error on_error;
    text_list allowed; /* ids of diagnostics */
};

struct history_settings {
    int64_t keep; /* 0 for all runs */
    bool share;
};

extern const struct option history_options[];

/* An entry of `outputs`. */
struct output {
    struct text name; /* from the job's folder, with any {COLUMN} still in it */
    struct place place;
    size_t step;
    struct writing writing;
};

/* The job's own, or one that it includes. */
struct job_file {
    const char *path;
    struct text text;
    struct text on_disk; /* for one that has been changed and not saved */
};

typedef LIST(struct job_file) job_files;

/* Where a step was written, and the parameters with text in them that it can name there. */
struct written_step {
    struct job_file file;
    const struct node *entry;
    size_t item; /* of the job's own `stages`, from 0: that entry, or an each or an include */
    string_list round_names;
    string_list file_names; /* of an included file */
};

struct job {
    const char *path;
    const char *folder;
    struct text source;
    const char *name;
    string_list flags; /* see flags.h */
    struct conventions conventions;
    const char *fixes; /* the file of corrections, relative to the current folder; or NULL */
    struct place fixes_place;
    struct history_settings history;
    LIST(struct step) steps; /* the input, the named inputs, then the stages */
    LIST(struct output) outputs;
    text_list allowed; /* ids of diagnostics */
    diagnostic_list diagnostics;

    const struct node *root;       /* as expanded; NULL if the file is no job at all */
    bool is_expanded;              /* it has `params`, `each` or `include` */
    const struct node *parameters; /* a map of their values */
    string_list included;          /* files, relative to the current folder */

    /* For job_editing.h. */
    const struct node *written;
    LIST(struct written_step) written_steps; /* by number, from 1 */
    job_files unsaved;
};

/* Everything goes into `problems->arena`. These fail if there is nothing to check further; after
 * success there may still be problems. `job->path` and `job->source` are set either way. */
bool job_load(struct job *job, const char *path, string_list flags, struct problems *problems);
bool job_parse(struct job *job, const char *path, struct text source, string_list flags,
               struct problems *problems);

/* The same, with these texts in place of any of the files that it includes. */
bool job_parse_unsaved(struct job *job, const char *path, struct text source, string_list flags,
                       job_files unsaved, struct problems *problems);

/* The file of corrections that it names, or else the one that `decant fix` would give it. */
const char *job_fixes_file(struct arena *arena, const struct job *job);

/* The job as a run had it, but reading files as one at `path` would. */
bool job_of_run(struct job *job, const struct run_record *run, const char *path,
                struct problems *problems);

/* What that job settled about its cells; or the defaults, if the run has lost it. */
struct conventions conventions_of_run(struct arena *arena, const struct run_record *run);

/* The same job with no parameter, repeat or inclusion, as YAML. */
struct text job_as_expanded(struct arena *arena, const struct job *job);

/* Whether a --set was given. */
bool flags_set_parameters(string_list flags);

/* "NAME=VALUE" for each parameter that has its bit in `which`. */
string_list job_parameters(struct arena *arena, const struct job *job, uint64_t which);

/* A job that is only a YAML list of steps. It reads standard input, unless one of `inputs` says
 * otherwise; each of those is an input_argument. */
bool job_of_steps(struct job *job, const char *name, struct text steps, string_list inputs,
                  string_list flags, struct problems *problems);

/* FILE or NAME=FILE, as a command line gives an input. The data of `name` is NULL for the first. */
struct input_argument {
    struct text name;
    const char *file;
};

struct input_argument input_argument(const char *argument);

/* Reports two that are for one input. */
void check_input_arguments(string_list arguments, struct problems *problems);

/* Finds a step among the first `count`, by its id, its default id or its number. */
bool job_find_step(const struct job *job, struct text name, size_t count, size_t *index,
                   struct error *error);

/* The step whose saved table is the table after `index`: a message step saves none. */
size_t job_table_step(const struct job *job, size_t index);

/* The step whose table a correction for the step `name` is made in. A check must see it. */
bool job_find_corrected(const struct job *job, struct text name, size_t *index,
                        struct error *error);

/* The options of `input`, and of each of `inputs`. The first say where the table is and what it
 * holds. The rest say how to read it, and are flags too. */
enum {
    INPUT_SOURCE_OPTIONS = 8
};
extern const struct option input_options[];

/* Reads an entry of `input` or `inputs`.
 * `node` may be NULL. The first `decimal` that is stated goes into the job's conventions, for the
 * inputs that state none. NULL after a problem. */
const struct input *input_read(struct job *job, const struct node *node, struct problems *problems);

/* Reads `outputs`, which may be NULL, once the job has its steps. */
void outputs_read(struct job *job, const struct node *node, struct problems *problems);

/* Moves the text up to an output's next {COLUMN} into `*before`, and that name into `*column`,
 * whose data is NULL if there is none. False at the end. */
bool output_name_next(struct text *rest, struct text *before, struct text *column);

/* Whether a path leads down from its folder, and to nothing hidden. */
bool output_name_stays_within(struct text name);

/* A source's columns, with the types that the input declares. Those that it declares are
 * set in `is_declared`, which may be NULL. `comma` is the job's. It reports a name that is no
 * column's. */
struct columns input_typed(const struct input *input, enum comma comma, const struct source *source,
                           bool *is_declared, struct problems *problems);

/* Reads the `mode`, `unknown` and `allow` of a job, or else of its flags.
 */
void conventions_read(struct job *job, const struct node *root, struct problems *problems);

/* Reads an `allow`, which may be NULL, and appends its ids. */
void allowed_read(text_list *ids, const struct node *node, struct problems *problems);

/* Marks those that the job or, unless it is NULL, the step has asked for. */
void job_allow(const struct job *job, const struct step *step, diagnostic_list diagnostics);

/* A stage as a step applies it. The stage knows one cell or one row; this adds what any step of its
 * kind may ask for: lists of columns, `into`, unknowns, and a condition.
 *
 * A row that does not meet the condition, `where`, keeps its cells and is blank in any new column.

 * All the options that a step may have: the stage's own, then `where` if it takes that. */
const struct option *stage_options(struct arena *arena, const struct stage *stage);

/* A zeroed state, with room for all those. */
void *stage_new_state(struct arena *arena, const struct stage *stage);

/* What the engine calls in place of `bind`, and of `cell` or `row`. */
bool stage_bind(const struct stage *stage, void *state, struct binding *binding);
bool stage_apply(const struct stage *stage, const void *state, struct context *context,
                 struct row row);

#endif
