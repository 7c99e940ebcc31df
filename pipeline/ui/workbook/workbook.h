/* A run as an .xlsx workbook: one sheet for each step, and every cell text. */
#ifndef DECANT_WORKBOOK_WORKBOOK_H
#define DECANT_WORKBOOK_WORKBOOK_H

#include "pipeline/data/runs/record.h"

/* The file appears whole or not at all. The steps' messages must have been loaded. Whatever a sheet
 * could not hold is said in the sheet, and in `diagnostics`, which belongs to `arena`. */
bool workbook_save(const struct run_record *run, const char *path, struct arena *arena,
                   diagnostic_list *diagnostics, struct error *error);

#endif
