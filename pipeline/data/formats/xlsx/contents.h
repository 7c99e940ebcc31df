#ifndef DECANT_XLSX_CONTENTS_H
#define DECANT_XLSX_CONTENTS_H

/* What the sheets of a workbook draw on, and reading one of them. */
#include "pipeline/base/draft.h"
#include "pipeline/data/formats/format.h"
#include "pipeline/data/formats/read_options.h"
#include "pipeline/data/formats/xlsx/package.h"
#include "pipeline/data/formats/xlsx/shown.h"

struct sheet_entry {
    struct text name;
    const char *part;
    bool is_hidden;
};

struct contents {
    const char *name; /* of the workbook, for messages */
    struct package *package;
    LIST(struct sheet_entry) sheets; /* those that have cells; there is at least one */
    text_list texts;                 /* that cells share, by number */
    LIST(const struct cell_format *) styles;
    const struct cell_format *general;
    bool counts_from_1904;
};

/* All of it lives in `arena`. */
bool contents_read(struct contents *contents, struct arena *arena, const struct feed *feed,
                   struct error *error);

/* One of the workbook's core properties, such as "subject"; empty if it lacks that. */
struct text contents_property(const struct contents *contents, struct arena *arena,
                              const char *name);

/* Appends an element's text if it is part of a cell's, with the escapes such as _x000D_ undone. */
void add_cell_text(struct buffer *to, const struct xml_element *element, struct text text);

/* What a column of a sheet holds. */
struct sheet_column {
    uint32_t last_rows[CLASSES]; /* that have a cell of each class, or 0 */
    uint32_t unit;               /* of its first amount that has one */
};

typedef LIST(struct sheet_column) sheet_columns;

/* The sheet as plain CSV, in `arena`, whose lines are called as its rows are. Warnings are added to
 * the options. */
bool sheet_as_csv(struct feed *csv, sheet_columns *columns, struct arena *arena,
                  const struct contents *contents, const struct sheet_entry *sheet,
                  struct read_options *options, struct error *error);

#endif
