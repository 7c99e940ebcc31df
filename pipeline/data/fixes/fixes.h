/* A job's corrections, and the file that holds them. docs/corrections.md defines that.
 * Everything here belongs to an arena. */
#ifndef DECANT_FIXES_FIXES_H
#define DECANT_FIXES_FIXES_H

#include "pipeline/base/diagnostic.h"
#include "pipeline/base/digest.h"
#include "pipeline/data/runs/record.h"
#include "pipeline/data/table/sink.h"
#include "pipeline/data/table/source.h"

enum fix_action {
    FIX_CHANGE,
    FIX_ADD,
    FIX_REMOVE,
    FIX_ACTIONS,
};

extern const char *const fix_action_names[FIX_ACTIONS];

/* Some cells of a row, written "id=7; name='Smith; J'". */
struct named_cell {
    struct text column;
    struct text value;
};

typedef LIST(struct named_cell) named_cells;

bool named_cells_read(struct arena *arena, struct text text, named_cells *cells,
                      struct error *error);
struct text named_cells_text(struct arena *arena, named_cells cells);

struct fix {
    size_t line; /* in the file */
    struct text step;
    enum fix_action action;
    named_cells key;   /* of the row, before any correction */
    named_cells old;   /* the cell that is changed, or more of a row that is removed */
    named_cells new;   /* that cell, or the rest of a row that is added */
    named_cells after; /* the key of the row that an added one follows; none for the end */
    bool is_at_start;  /* or else it comes first */
    struct text note;
};

struct fixes {
    const char *file;
    LIST(struct fix) all;
};

bool fixes_load(struct fixes *fixes, struct arena *arena, const char *file, struct error *error);

/* The file's text. */
struct text fixes_text(struct arena *arena, const struct fixes *fixes);

/* None if there are none. */
struct digest fixes_digest(const struct fixes *fixes);

/* ---- Applying them ---- */

struct fixing {
    struct arena *arena;
    struct fixes fixes; /* of one step */
    bool may_be_made;   /* the table is an edit of a corrected one */
    uint64_t
        last_number; /* the greatest `_row` that an added row must not have, beside the table's */

    /* What came of it. */
    uint64_t rows;
    struct buffer note;          /* the rows of NOTE_FIXED */
    diagnostic_list diagnostics; /* one for each correction that was not applied */
    string_list remarks;         /* and for each that is needless */
};

/* Writes the corrected table into a sink whose draft is open. `first` and `second` give the same
 * rows, since no correction is applied before every row has been seen. */
bool fixes_apply(struct fixing *fixing, struct source *first, struct source *second,
                 struct sink *sink, struct error *error);

/* ---- What a run applied ---- */

struct applied_fix {
    uint64_t row; /* its `_row` */
    enum fix_action action;
    struct text key, column, old, new, note; /* as the file spells them */
    size_t line;
    const struct step_record *step;
};

typedef LIST(struct applied_fix) applied_fixes;

/* With no row or step. */
struct applied_fix fix_as_spelt(struct arena *arena, const struct fix *fix);

/* Appends those of one step. */
bool applied_fixes_load(applied_fixes *applied, struct arena *arena, const struct step_record *step,
                        struct error *error);

/* Also those of earlier steps whose cells have reached this step's table as they were. */
bool applied_fixes_inherit(applied_fixes *applied, struct arena *arena,
                           const struct run_record *run, const struct step_record *step,
                           struct error *error);

/* Such as: clock=6: angle "-32.37754" → "-32.37728" (a misprint). */
const char *applied_fix_in_words(struct arena *arena, const struct applied_fix *fix);

#endif
