/* Where a command's -o goes. */
#ifndef DECANT_CLI_OUTPUT_H
#define DECANT_CLI_OUTPUT_H

#include "pipeline/base/error.h"

/* Refuses a path that is one of the files `read`, lies in a run folder, or cannot be made. */
bool output_check(const char *path, string_list read, struct error *error);

/* Writes a saved table without `_row` to a file, or to standard output for "-". */
bool output_table(const char *table, const char *path, struct error *error);

#endif
