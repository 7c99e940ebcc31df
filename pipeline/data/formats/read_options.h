/* What a job may state about a file. Whatever is left zeroed is detected. */
#ifndef DECANT_FORMATS_READ_OPTIONS_H
#define DECANT_FORMATS_READ_OPTIONS_H

#include "pipeline/base/arena.h"
#include "pipeline/base/diagnostic.h"
#include "pipeline/data/table/columns.h"
#include "pipeline/data/value/conventions.h"

/* How cells are set apart and quoted. */
struct dialect {
    struct text delimiter; /* empty: every line is one cell */
    char quote;            /* 0: nothing is quoted */
    char escape;           /* 0: there is none */

    /* Quotes within quotes are not doubled. So a quote closes its cell only if the cell ends there.
     */
    bool never_doubles;
};

enum sheet_numbers {
    NUMBERS_UNSTATED,
    NUMBERS_SHOWN,
    NUMBERS_STORED,
};

enum hidden_cells {
    HIDDEN_UNSTATED,
    HIDDEN_KEPT,
    HIDDEN_DROPPED,
};

enum footnotes {
    FOOTNOTES_UNSTATED,
    FOOTNOTES_DROPPED,
    FOOTNOTES_KEPT,
};

#define ALL_SHEETS "*"

/* A format passes over those that are another's. */
struct read_options {
    const char *format;   /* its name; NULL to go by the file's */
    const char *encoding; /* a name that decoder_knows */
    struct dialect dialect;
    bool states_delimiter;
    bool states_quote;
    bool states_skip;
    size_t skip;        /* lines above the header */
    size_t header_rows; /* 0 is as 1 */
    text_list comments; /* with which the lines start that are passed over */
    bool has_no_header;
    const struct text *names; /* for a file with no header; may be none */
    size_t name_count;
    bool keeps_empty_rows;
    bool states_empty_rows;
    bool is_steps_table; /* or stands for one; there a row of blanks is a row */
    bool reads_only_top; /* so a large file is not checked as a whole first */

    bool expects_tabs;

    struct text records; /* the path to the rows in JSON; data is NULL if there is none */
    struct text sheet;   /* likewise */
    text_list sheets;    /* in its place, for a file_set: several names, or ALL_SHEETS */
    const struct sheet_list *listed; /* may be NULL, or else is what the format's `list` gave */
    enum sheet_numbers numbers;
    bool fills_merged;
    enum footnotes footnotes;
    bool has_decimal_comma;
    enum hidden_cells hidden;
    enum mode mode; /* the job's, which says whether a row may lack its last cells */

    uint64_t numbers_taken;      /* a row whose `_row` is blank gets a greater one */
    bool renumbers;              /* and so does every other */
    diagnostic_list diagnostics; /* that opening the file has raised so far */

    /* How many of the columns that the caller needs would be missing under this header. The first
     * row that lacks none is the header. May be NULL. */
    size_t (*count_missing)(void *caller, struct columns columns);
    void *caller;

    size_t read_bytes; /* how much to read at once; 0 for the usual */
    size_t threads;    /* for a first look at a whole file; 0 for one on each core */
};

#endif
