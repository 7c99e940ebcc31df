/* What a run can say about its result, beside an error that stops it. Each kind stands once, in
 * diagnostic_table.c, from which `decant help` and docs/diagnostics.md are made too.
 *
 * A warning says that the result is right, but that something was done which is worth knowing. A
 * doubt says that the result may be wrong, so none is delivered. There is no third sort: where the
 * result can be made right, make it so and say nothing. */
#ifndef DECANT_BASE_DIAGNOSTIC_H
#define DECANT_BASE_DIAGNOSTIC_H

#include "pipeline/base/arena.h"
#include "pipeline/base/error.h"

enum diagnostic_level {
    LEVEL_WARNING,
    LEVEL_DOUBT,
    LEVEL_ERROR,
};

extern const char *const level_names[LEVEL_ERROR + 1];

enum diagnostic_id {
    /* Values and steps */
    ABOUT_COLUMN_TYPE,
    ABOUT_MODE,
    ABOUT_DATE_ORDER,
    ABOUT_DECIMAL,
    ABOUT_AMBIGUOUS,
    ABOUT_MIXED_TYPES,
    ABOUT_DURATION_PLACES,
    ABOUT_UNITS,
    ABOUT_ZONE,
    ABOUT_TIME_OF_DAY,
    ABOUT_WEEKDAY,
    ABOUT_LIST_OR_NUMBER,
    ABOUT_DATE_OR_SECONDS,
    ABOUT_SIXTIETHS,
    ABOUT_ROUNDING,
    ABOUT_LOOKALIKE,
    ABOUT_NEAR_MISS,
    ABOUT_NO_MATCH,
    ABOUT_UNKNOWN_MATCH,
    ABOUT_SPREADSHEET_ERROR,
    ABOUT_BACKSLASH,
    ABOUT_ZIP_LENGTH,
    ABOUT_SEVERAL_ANSWERS,
    ABOUT_UNSURE_READING,
    ABOUT_SEARCH_CUT,
    ABOUT_NOT_FOUND,
    ABOUT_UNPAIRED,
    ABOUT_SEVERAL_SOLUTIONS,
    ABOUT_NOTHING_FOUND,
    ABOUT_OVERHANG,
    ABOUT_ONE_SIDED_LINK,
    ABOUT_OTHER_SCRIPT,
    ABOUT_ENDLESS_DECIMALS,
    ABOUT_BLANKED,
    ABOUT_DROPPED,
    ABOUT_PROGRAM_OUTPUT,

    /* Gaps in a puzzle */
    ABOUT_GAP_ORDER,
    ABOUT_GAP_CONDITION,
    ABOUT_GAP_KEY,
    ABOUT_GAP_LETTERS,
    ABOUT_GAP_PLACE,

    /* Reading files */
    ABOUT_DELIMITER,
    ABOUT_QUOTE,
    ABOUT_REPEATED_HEADER,
    ABOUT_SHIFTED,
    ABOUT_EMPTY_ROW,
    ABOUT_RECORDS,
    ABOUT_SHEET,
    ABOUT_HIDDEN,
    ABOUT_FOOTNOTE,
    ABOUT_FORMULA,
    ABOUT_DRIFT,
    ABOUT_FILE_CASE,
    ABOUT_EMPTY_FILE,
    ABOUT_HEADERS_DIFFER,
    ABOUT_TITLE,
    ABOUT_RENAMED,
    ABOUT_RAGGED,
    ABOUT_BLANK_ROW,

    /* Jobs and runs */
    ABOUT_PARAMETER,
    ABOUT_CORRECTION,
    ABOUT_SPREADSHEET,
    ABOUT_STALE,
    ABOUT_UNUSED_INPUT,
    ABOUT_EDITED,
    ABOUT_HISTORY,
    ABOUT_UNEXPECTED,
    ABOUT_LEFT_OUT,

    DIAGNOSTICS,
    ABOUT_NOTHING = DIAGNOSTICS,
};

/* Where a job says what settles a doubt. */
enum settled_in {
    IN_JOB,
    IN_INPUT,
    IN_COLUMN, /* its declaration */
    IN_OPTIONS,
    IN_UNKNOWN, /* which gains the cell */
    IN_FIXES,   /* which names the file that is the cell */
    IN_ALLOW,
};

/* One way to settle a doubt, for a button. language/job/settling.h makes the change. */
struct settlement {
    const char *label;
    enum settled_in place;
    const char *keys; /* in YAML, as within braces; NULL where the place says it all */
};

struct diagnostic_kind {
    const char *id;
    enum diagnostic_level level;
    bool is_gap;        /* and so is never said of data */
    const char *what;   /* reads on from "3 rows have"; NULL if whoever raises it has the words */
    const char *remedy; /* what settles it, with <column> for the column's name; may be NULL */
    const char *help;   /* plain sentences, with `code` in backticks */
    const struct settlement *ways; /* ends with a zeroed one; may be NULL */
};

extern const struct diagnostic_kind diagnostic_kinds[DIAGNOSTICS];

/* NULL if there is none. */
const struct diagnostic_kind *diagnostic_kind_named(struct text id);

/* One that was raised. Its strings belong to an arena, and any but `message` may be NULL. */
struct diagnostic {
    const char *id; /* NULL in a run that was saved without ids */
    enum diagnostic_level level;
    const char *message;
    const char *remedy;
    uint64_t rows; /* that it is about, of which the next three are the first; or 0 */
    uint64_t row;
    const char *column;
    const char *cell;
    bool is_allowed; /* by the job, so it is not shown and has no effect */
};

typedef LIST(struct diagnostic) diagnostic_list;

/* Appends one, with the remedy of its kind. The caller may fill in the rest. */
struct diagnostic *diagnose(struct arena *arena, diagnostic_list *list, enum diagnostic_id id,
                            const char *format, ...) __attribute__((format(printf, 4, 5)));
struct diagnostic *vdiagnose(struct arena *arena, diagnostic_list *list, enum diagnostic_id id,
                             const char *format, va_list arguments)
    __attribute__((format(printf, 4, 0)));

/* The remedy of a kind, for a column as a job would spell it. NULL if it has none. */
const char *remedy_for(struct arena *arena, const struct diagnostic_kind *kind, const char *column);

/* Appends copies. Unless `where` is NULL, it goes before each message. */
void diagnostics_add(struct arena *arena, diagnostic_list *list, diagnostic_list more,
                     const char *where);

/* Marks those whose ids are given. */
void diagnostics_allow(diagnostic_list list, text_list ids);

/* How many of that level are not allowed. */
size_t diagnostics_count(diagnostic_list list, enum diagnostic_level level);

/* The message and the remedy, as one line. */
const char *diagnostic_line(struct arena *arena, const struct diagnostic *diagnostic);

/* For --strict: fails with the first warning that is not allowed, and the rest as details. */
bool diagnostics_pass_strict(diagnostic_list list, struct error *error);

#endif
