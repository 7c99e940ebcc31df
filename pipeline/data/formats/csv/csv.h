/* What the files of this folder ask of each other, above the level of one record. */
#ifndef DECANT_CSV_CSV_H
#define DECANT_CSV_CSV_H

#include "pipeline/data/formats/csv/records.h"
#include "pipeline/data/formats/format.h"

/* Reads CSV as people really save it, into batches that have `_row`. docs/reading-csv.md lists
 * what is detected, mended and refused. */
bool csv_open(struct source **source, struct arena *arena, const struct feed *feed,
              const struct read_options *options, struct error *error);

/* Works out a file's delimiter, and which line its header is on.
 * Completes `options->dialect` and `options->skip` from the start of the file. What the user
 * should know of the choice is added to `diagnostics`, in `arena`. */
bool csv_detect(const struct feed *feed, struct read_options *options, struct arena *arena,
                diagnostic_list *diagnostics, struct error *error);

/* A first pass over a whole file, for the two things that its header cannot tell: how many
 * unnamed columns at the right hold anything, and which `_row` numbers are taken. */
struct survey {
    size_t used_width; /* up to the last cell that is not empty in some row */
    uint64_t last_number;
};

/* Reads the remaining records. Unless `row_column` is NO_COLUMN, its cells must be blank or
 * distinct whole numbers. */
bool csv_survey(struct records *records, size_t row_column, struct survey *survey,
                struct error *error);

/* Reads a `_row` cell, which a spreadsheet may have turned into " 7" or "7.0". */
bool row_number_parse(struct text cell, uint64_t *number);

#endif
