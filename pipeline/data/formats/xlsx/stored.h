/* From the number that a workbook stores to a cell of the table. docs/formats.md has the rules. */
#ifndef DECANT_XLSX_STORED_H
#define DECANT_XLSX_STORED_H

#include "pipeline/data/formats/format.h"
#include "pipeline/data/formats/xlsx/styles.h"

/* A date is a count of days, and these are the counts of 1970-01-01. The system of 1900 has a day
 * 60, 1900-02-29, that never was, so the days before it count from one later. */
enum {
    EPOCH_1900 = 25569,
    EPOCH_1904 = 24107,
    FALSE_LEAP_DAY = 60,
};

struct stored_reading {
    struct arena *arena;
    const struct read_options *options;
    bool counts_from_1904;
};

struct classed_cell {
    struct text text;
    enum cell_class class;
};

/* False if `stored` is no number. */
bool read_stored_number(const struct stored_reading *reading, const struct cell_style *style,
                        struct text stored, struct classed_cell *cell);

/* For the few programs that store a date or a time in ISO form. */
struct classed_cell read_stored_moment(const struct cell_style *style, struct text stored);

#endif
