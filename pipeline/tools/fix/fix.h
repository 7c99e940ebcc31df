/* Turns the edits in a job's saved tables into corrections. All goes into the request's arena. */
#ifndef DECANT_FIX_FIX_H
#define DECANT_FIX_FIX_H

#include "pipeline/data/fixes/fixes.h"
#include "pipeline/data/runs/history.h"
#include "pipeline/data/table/table.h"
#include "pipeline/language/job/job.h"

struct fix_request {
    struct arena *arena;
    const struct job *job;
    struct history *history;
    size_t run;    /* 0 for the newest that has edits, of the last two */
    text_list key; /* none to have it chosen */
    struct text note;
    bool is_exact; /* also takes what a spreadsheet seems to have done, and edits that were recorded
                    */
    bool allow_commands;
};

/* ---- edits.c ---- */

/* A step's table as someone has left it, and as the step had given it. */
struct edited_table {
    const struct run_record *run;
    const struct step_record *step;
    const struct run_record *base_run; /* in which the step was last run */
    const struct step_record *base;
    struct table before;
    struct table after;
    bool has_row_numbers; /* `after` has kept its own */
};

typedef LIST(struct edited_table) edited_tables;

bool edits_find(edited_tables *edits, const struct fix_request *request, struct error *error);

/* An edit of one cell that is in no file. The table must be as it was saved. */
bool edit_of_cell(struct edited_table *edit, struct arena *arena, const struct run_record *run,
                  const struct step_record *step, uint64_t row, struct named_cell cell,
                  struct error *error);

/* Notes in the runs that these edits are corrections now, so that none is warned of again. */
bool edits_mark_recorded(edited_tables edits, const struct fix_request *request,
                         struct error *error);

/* ---- recording.c ---- */

struct recording {
    const struct step_record
        *step;          /* that has the corrections: for a check, the one that it reads */
    applied_fixes made; /* the corrections that are new, or changed */
    size_t withdrawn;   /* those that the edit has undone */

    diagnostic_list diagnostics; /* of what the edit has that no correction can */
};

/* Adds one table's edits to `fixes`, or changes those that they build on. */
bool record_edits(struct recording *recording, struct fixes *fixes, const struct edited_table *edit,
                  const struct fix_request *request, struct error *error);

/* ---- row_keys.c ---- */

/* The rows among which a key must tell some apart. */
struct key_question {
    struct columns columns;
    LIST(const struct text *) rows;
    const bool *needs_key;  /* by row */
    const bool *is_edited;  /* by column */
    const bool *is_derived; /* by column: a step worked it out */
    text_list stated;       /* by --key, or by the input */
    text_list used;         /* by the step's other corrections */
};

/* Gives the positions of the columns. */
bool choose_key(integer_list *key, struct arena *arena, const struct key_question *question,
                struct error *error);

/* ---- respelling.c ---- */

/* Whether a spreadsheet would do this to a cell unasked, as 007 to 7. */
bool is_respelling(struct text old, struct text new);

/* ---- job_fixes.c ---- */

/* The job's corrections; or none yet, with the name of the file that they would have. */
bool job_open_fixes(struct fixes *fixes, struct arena *arena, const struct job *job,
                    struct error *error);

/* Saves them, and has the job name their file if it does not. */
bool job_save_fixes(const struct job *job, const struct fixes *fixes, struct error *error);

#endif
