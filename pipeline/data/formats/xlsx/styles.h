/* What a cell's number format says that its number is. A workbook has no other way to tell. */
#ifndef DECANT_XLSX_STYLES_H
#define DECANT_XLSX_STYLES_H

#include "pipeline/data/value/quantity.h"

struct cell_style {
    struct notation notation; /* its kind; and its pattern, if quantity_write can follow that */
    int64_t last_unit;        /* of a time or a duration as it is shown, in seconds */
};

/* Any code is taken. The style lives in `arena`. */
const struct cell_style *cell_style_of(struct arena *arena, struct text code);

/* The code of a format that a workbook names only by its number. */
const char *built_in_format(uint64_t number);

#endif
