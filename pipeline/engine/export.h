/* The last table of a run, for use outside it. */
#ifndef DECANT_ENGINE_EXPORT_H
#define DECANT_ENGINE_EXPORT_H

#include "pipeline/base/error.h"

/* Passes a saved table to `write` in pieces, as CSV without its `_row` column. */
bool export_table(const char *path, bool (*write)(void *to, struct text bytes, struct error *error),
                  void *to, struct error *error);

#endif
