/* From a cell of a typed column to the number that a workbook stores, and a format that shows it.
 */
#ifndef DECANT_XLSX_SHEET_VALUE_H
#define DECANT_XLSX_SHEET_VALUE_H

#include "pipeline/data/value/type.h"

struct sheet_value {
    double number;
    bool is_truth;
    struct text format; /* empty for General */
    size_t width;       /* that it needs, in characters */
};

/* False for a cell that must stay text: it has no value, or a spreadsheet would not keep that.
 * `type` may be NULL. */
bool sheet_value_of(struct arena *arena, const struct type *type, struct text cell,
                    struct sheet_value *value);

#endif
