/* What a job settles about reading any cell, and so what counts as an unknown, or as nothing. */
#ifndef DECANT_VALUE_CONVENTIONS_H
#define DECANT_VALUE_CONVENTIONS_H

#include "pipeline/base/number/number.h"

#define USUAL_UNKNOWN "?"

/* Puzzles and ledgers want opposite things of a blank. language/stage/mode.h has the differences.
 */
enum mode {
    MODE_UNSTATED, /* runs as a puzzle, in doubt wherever data would differ */
    MODE_PUZZLE,
    MODE_DATA,
};

#define MODE_NAMES "puzzle", "data"

struct conventions {
    enum mode mode;
    struct text unknown;   /* the mark that is printed for a blank; may be empty */
    text_list other_marks; /* that are read as it is */
    bool states_unknown;
    enum comma comma;
    text_list nothing; /* the marks of a cell that is empty on purpose; the first is written */
};

/* The same for data, in which only the marks that the job lists count, and as whole blanks. */
struct conventions conventions_for_data(struct arena *arena, struct conventions conventions);

/* The same for a puzzle, as any table is to `suggest`. */
static inline struct conventions conventions_for_puzzle(struct conventions conventions) {
    conventions.unknown = conventions.mode == MODE_DATA ? TEXT(USUAL_UNKNOWN) : conventions.unknown;
    conventions.mode = MODE_PUZZLE;
    return conventions;
}

bool is_other_mark(const struct conventions *conventions, struct text cell);

/* Whether some mark could be taken for a number, as -999 could. */
bool has_numeric_mark(const struct conventions *conventions);

/* Whether the job names any mark of its own. */
static inline bool states_marks(const struct conventions *conventions) {
    return conventions->states_unknown || conventions->nothing.count;
}

/* Such a mark stands only for a whole cell, and is never also one for an unknown. */
static inline bool is_nothing_mark(const struct conventions *conventions, struct text cell) {
    for (size_t i = 0; i < conventions->nothing.count; i++)
        if (text_equal(cell, conventions->nothing.items[i]))
            return true;
    return false;
}

static inline bool is_blank_or_unknown(const struct conventions *conventions, struct text cell) {
    return !cell.size || text_equal(cell, conventions->unknown) ||
           (conventions->other_marks.count && is_other_mark(conventions, cell));
}

/* Whether a cell has no value to read: it is blank, or has a mark of either kind. */
static inline bool is_blank_or_mark(const struct conventions *conventions, struct text cell) {
    return is_blank_or_unknown(conventions, cell) || is_nothing_mark(conventions, cell);
}

/* Within a cell, a mark stands for one letter or sign, unless it could be part of what is known:
 * a mark such as NA, and of the other marks any letter, digit or hyphen, stand only for whole
 * cells. Among signs, so does a point. */
bool mark_is_letter(const struct conventions *conventions, struct text character);

/* Removes such a sign from the start of `*rest`, if it is there. */
bool mark_take(const struct conventions *conventions, struct text *rest);
bool mark_is_within(const struct conventions *conventions, struct text text);

/* What people and programs write for an unknown, whatever the job's marks are. */
bool is_spreadsheet_error(struct text cell);
bool is_word_for_missing(struct text cell);

/* For an error about `cell`: if that is a lone dash in a puzzle, adds a hint about `nothing`. */
void hint_at_nothing(const struct conventions *conventions, struct text cell, struct error *error);

#define MISSING_HINT "If it stands for an unknown, list it in the job, as in unknown: ['?', NA]."

#endif
