/* Turns edits of a job's saved tables into corrections. recorder.h says how. All goes into the
 * request's arena. */
#ifndef DECANT_FIX_FIX_H
#define DECANT_FIX_FIX_H

#include "pipeline/data/fixes/fixes.h"
#include "pipeline/data/runs/history.h"
#include "pipeline/language/job/job.h"

struct fix_request {
    struct arena *arena;
    const char *job;
    struct history *history;
    size_t run;    /* 0 for all */
    text_list key; /* in place of the job's; may be none */
    struct text note;
    struct text by;    /* empty for the user's name */
    text_list allowed; /* ids of doubts; a spreadsheet's changes are then left out */
    bool is_always;    /* under any parameters */
    bool is_exact;     /* also takes what a spreadsheet seems to have done, and what was recorded */

    bool allow_commands;
    bool spares_read_only; /* it fails if a file that it must change is read-only */
    bool is_dry;
};

/* A table that may have edits: a CSV file, or a sheet of a workbook. */
struct edited_table {
    const char *step; /* its id in the run */
    const char *file;
    struct text sheet;                /* data is NULL for CSV */
    const struct step_record *holder; /* whose file it is, in that run or a later one; or NULL */
    const char *kept;                 /* the file for the edits of it that have been recorded */
    const char *kept_before;          /* to go by until there is such a one; may be NULL */
};

/* The run whose tables were edited. */
struct edited_run {
    const struct run_record *run;
    LIST(struct edited_table) tables;
    bool is_recent; /* it or its edit is in one of the newest two runs */
};

typedef LIST(struct edited_run) edited_runs;

/* Those with edits that have not been recorded, the oldest first. */
bool edited_runs_find(edited_runs *runs, const struct fix_request *request, struct error *error);

/* The one that `report` wrote as this workbook. */
bool edited_run_of_workbook(struct edited_run *run, const struct fix_request *request,
                            const char *file, diagnostic_list *diagnostics, struct error *error);

/* Once its edits are recorded, another may be written over it. */
bool workbook_note_recorded(const struct fix_request *request, const char *file,
                            struct error *error);

/* Whether it is a workbook of a run, and has been saved by another program, but not recorded since.
 * `run` is any run of that job. */
bool workbook_may_have_edits(const char *file, const struct run_record *run);

enum edit_kind {
    EDIT_SET,       /* a cell */
    EDIT_REMOVE,    /* a row */
    EDIT_ADD,       /* a row, below `row` or else at the top */
    EDIT_TAKE_BACK, /* an EDIT_ADD */
    EDIT_PUT_BACK,  /* what an EDIT_REMOVE took */
    EDIT_CLEAR,     /* a cell's correction, which an earlier step now gets */
};

struct edit {
    enum edit_kind kind;
    uint64_t row; /* its `_row` in the run */
    struct named_cell cell;
    named_cells cells; /* of a row that is added, but for blanks */
    bool follows_new;  /* it comes right below the row that the edit before it adds */
    uint64_t identity; /* of a row that is added again; or 0 */
    bool is_undo;
    size_t first_step; /* in whose table it was made */
};

typedef LIST(struct edit) edit_list;

/* What has changed in the corrections of one step. */
struct step_news {
    size_t number;
    const char *id;
    applied_fixes made;
    size_t withdrawn;
};

struct recording {
    LIST(struct step_news) steps; /* none if the edits held nothing new */
    string_list notes;            /* sentences: where an edit went, and what will not follow it */
    diagnostic_list diagnostics;  /* with a doubt among them, nothing is recorded */
    const char *file;
    struct text when; /* of the new corrections */
};

/* Changes the file of corrections and, where it must, the job. After a kill at any point, the same
 * call finishes the work. */
bool record_run(struct recording *recording, const struct fix_request *request,
                const struct edited_run *edited, struct error *error);

/* The same for edits of a step's table that are in no file. `all` are those that it has, of the
 * first three kinds, and `recorded` those that it had when this was last called for that run. */
bool record_edits(struct recording *recording, const struct fix_request *request,
                  const struct run_record *run, const struct step_record *step, edit_list recorded,
                  edit_list all, struct error *error);

/* The job's corrections; or none yet, with the name of the file that they would have. */
bool job_open_fixes(struct fixes *fixes, struct arena *arena, const struct job *job,
                    struct error *error);

#endif
