/* A job's corrections, and the file that holds them. docs/corrections.md defines that.
 * Everything here belongs to an arena. */
#ifndef DECANT_FIXES_FIXES_H
#define DECANT_FIXES_FIXES_H

#include "pipeline/base/diagnostic.h"
#include "pipeline/base/digest.h"
#include "pipeline/data/runs/record.h"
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

/* What a row is known by. Where several rows have those cells it also says which, as in
 * "word=; index=3; 2 of 2". */
struct fix_key {
    named_cells cells;
    uint64_t copy, copies; /* both 0 if it does not say */
};

bool fix_key_read(struct arena *arena, struct text text, struct fix_key *key, struct error *error);
struct text fix_key_text(struct arena *arena, struct fix_key key);

enum fix_place {
    PLACE_END,
    PLACE_START,
    PLACE_AFTER,
    PLACE_BEFORE,
};

/* Its keys and old values are those of the table before any correction, so it stands by itself. */
struct fix {
    size_t line; /* in the file */
    struct text step;
    enum fix_action action;
    struct fix_key key;
    named_cells old;          /* the cell that is changed, or more of a row that is removed */
    named_cells new;          /* that cell, or the rest of a row that is added */
    enum fix_place place;     /* of a row that is added */
    struct fix_key neighbour; /* that it comes after or before */
    named_cells when;         /* parameters, with their values */
    struct text note, by, date;
    const struct text *others; /* for each of the file's other columns; may be NULL */
};

struct fixes {
    const char *file;
    text_list other_columns;
    LIST(struct fix) all;
};

bool fixes_load(struct fixes *fixes, struct arena *arena, const char *file, struct error *error);

/* The file's text. */
struct text fixes_text(struct arena *arena, const struct fixes *fixes);

/* None if there are none. */
struct digest fixes_digest(const struct fixes *fixes);

/* Whether it holds under these parameters, each NAME=VALUE. Fails if it names another. */
bool fix_is_in_reach(const struct fix *fix, string_list parameters, bool *is_in_reach,
                     struct error *error);

/* ---- What a run applied ---- */

struct applied_fix {
    uint64_t row; /* its `_row` */
    enum fix_action action;
    struct text key, column, old, new, note, by, date; /* as the file spells them */
    size_t line;
    const struct step_record *step;
};

typedef LIST(struct applied_fix) applied_fixes;

/* With no row or step. */
struct applied_fix fix_as_spelt(struct arena *arena, const struct fix *fix);

/* Equal for corrections that do the same, whoever made them and why. */
struct text applied_fix_effect(struct arena *arena, const struct applied_fix *fix);

/* Appends a row of NOTE_FIXED. */
void applied_fix_add_note(struct buffer *note, const struct applied_fix *fix);

/* Appends those of one step. */
bool applied_fixes_load(applied_fixes *applied, struct arena *arena, const struct step_record *step,
                        struct error *error);

/* Also those of earlier steps whose cells have reached this step's table as they were. */
bool applied_fixes_inherit(applied_fixes *applied, struct arena *arena,
                           const struct run_record *run, const struct step_record *step,
                           struct error *error);

/* Such as: clock=6: angle "-32.37754" → "-32.37728" (a misprint). */
const char *applied_fix_in_words(struct arena *arena, const struct applied_fix *fix);

/* The same, with who recorded it and when. */
const char *applied_fix_signed(struct arena *arena, const struct applied_fix *fix);

/* ---- Finding their rows ---- */

enum fix_verdict {
    FIX_HOLDS,
    FIX_IS_MADE, /* the table is already so */
    FIX_FAILS,
};

struct fix_match {
    enum fix_verdict verdict;
    const char *fault; /* reads on from "since" */

    /* Each is a `_row`, or 0 where there is none. A row may be found for one that fails. */
    uint64_t row;
    uint64_t neighbour;
};

struct fix_matches {
    struct fix_match *all; /* one for each correction */
    uint64_t last_number;  /* the table's greatest `_row` */
};

/* Reads the table through. `may_be_made` is for one that may have been corrected before, where a
 * row that is missing is taken to have been removed. */
bool fixes_match(struct fix_matches *matches, struct arena *arena, const struct fixes *fixes,
                 struct source *rows, bool may_be_made, struct error *error);

/* ---- Applying them ---- */

struct fixing {
    struct fixes fixes;   /* of one step */
    bool may_be_made;     /* as for fixes_match */
    applied_fixes made;   /* that the table is known to have had, however it now looks */
    uint64_t last_number; /* a `_row` that added rows must be above, beside the table's */

    /* What came of it. */
    struct buffer note;          /* the rows of NOTE_FIXED */
    diagnostic_list diagnostics; /* of the corrections that do not hold */
    string_list remarks;         /* and of those that are needless */
};

/* The corrected table, as a source. `first` and `second` give the same rows, since no correction is
 * made before every row has been seen. */
bool fixes_apply(struct source **corrected, struct arena *arena, struct fixing *fixing,
                 struct source *first, struct source *second, struct error *error);

#endif
