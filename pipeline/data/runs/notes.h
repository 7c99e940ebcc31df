/* A step's notes: the tables under meta/ that say what it did with rows. The first column of each
 * is a `_row`. docs/run-folder.md defines the rest. */
#ifndef DECANT_RUNS_NOTES_H
#define DECANT_RUNS_NOTES_H

#include "pipeline/data/table/batch.h"

enum note_kind {
    NOTE_DROPPED,
    NOTE_BLANKED,
    NOTE_ORIGINS,
    NOTE_LETTERS,
    NOTE_LINES,
    NOTE_FAILED,
    NOTE_FIXED,
    NOTE_SQUARES,
    NOTE_LOOSE,
    NOTE_KINDS,
};

enum note_column {
    DROPPED_REASON = 1,

    BLANKED_COLUMN = 1,
    BLANKED_VALUE,
    BLANKED_REASON,

    ORIGIN_INPUT = 1,
    ORIGIN_ROW,

    LETTERS_MESSAGE = 1,
    LETTERS_FIRST,
    LETTERS_COUNT,

    LINES_LINE = 1,

    FAILED_RULE = 1,
    FAILED_CELLS,

    FIXED_ACTION = 1,
    FIXED_KEY,
    FIXED_COLUMN,
    FIXED_OLD,
    FIXED_NEW,
    FIXED_NOTE,
    FIXED_LINE,
    FIXED_BY, /* a run may lack these two */
    FIXED_DATE,

    SQUARE_COLUMN = 1,
    SQUARE_REGION,
    SQUARE_GIVEN,

    LOOSE_PIECE = 1,
    LOOSE_CYCLE,
};

extern const struct note_form {
    const char *role;
    const char *header;
    size_t width;
} note_forms[NOTE_KINDS];

/* NULL if the role is no note's. */
const struct note_form *note_form_of(const char *role);

/* 0 if the cell is no number. */
static inline uint64_t note_number(struct row note, enum note_column column) {
    uint64_t number;
    return text_to_count(row_cell(note, column), &number) ? number : 0;
}

#endif
