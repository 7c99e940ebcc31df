#ifndef DECANT_XLSX_CONTENTS_H
#define DECANT_XLSX_CONTENTS_H

/* What the sheets of a workbook draw on, and reading one of them. */
#include "pipeline/base/draft.h"
#include "pipeline/data/formats/format.h"
#include "pipeline/data/formats/read_options.h"
#include "pipeline/data/formats/xlsx/rich_text.h"
#include "pipeline/data/formats/xlsx/styles.h"

struct sheet_entry {
    struct text name;
    const char *part;
    bool is_hidden;
};

struct contents {
    const char *name; /* of the workbook, for messages */
    struct package *package;
    LIST(struct sheet_entry) sheets; /* those that have cells; there is at least one */
    LIST(struct rich_text) texts;    /* that cells share, by number */
    LIST(const struct cell_style *) styles;
    const struct cell_style *general;
    bool counts_from_1904;
    bool has_stale_formulas; /* it asks to have them all worked out when it is opened */
};

/* All of it lives in `arena`. */
bool contents_read(struct contents *contents, struct arena *arena, const struct feed *feed,
                   struct error *error);

/* One of the workbook's core properties, such as "subject"; empty if it lacks that. */
struct text contents_property(const struct contents *contents, struct arena *arena,
                              const char *name);

/* For each class of cell, the last row in which a column has one, or 0. */
struct sheet_column {
    uint32_t last_rows[CLASSES];
};

struct flat_sheet {
    struct feed csv;                   /* whose lines are called as the sheet's rows are */
    LIST(struct sheet_column) columns; /* none if the sheet is empty */
    size_t last_merged_down;   /* the last row in which a label is merged over several rows, or 0 */
    size_t last_merged_amount; /* the same for an amount, in either direction */
};

/* The sheet as plain CSV, in `arena`. Doubts are added to the options. */
bool sheet_flatten(struct flat_sheet *flat, struct arena *arena, const struct contents *contents,
                   const struct sheet_entry *sheet, struct read_options *options,
                   struct error *error);

#endif
