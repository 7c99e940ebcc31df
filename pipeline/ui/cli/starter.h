/* A first job for a table: it reads that as `reading` says, and has no steps yet. */
#ifndef DECANT_CLI_STARTER_H
#define DECANT_CLI_STARTER_H

#include "pipeline/base/buffer.h"
#include "pipeline/base/error.h"
#include "pipeline/tools/stats/stats.h"

/* In the current folder, and named after the table. */
const char *starter_path(struct arena *arena, const char *table);

/* Appends the job that would be saved at `path`, or "-". The buffer must be in an arena. */
bool starter_compose(struct buffer *job, const char *table, string_list reading, const char *path,
                     struct error *error);

/* It never overwrites. */
bool starter_save(const char *table, string_list reading, const char *path, struct error *error);

/* Adds the flags that the table's layout seems to need, and prints a note for each. Says whether
 * the table is then several sheets. */
bool add_layout_flags(struct arena *arena, const char *path, string_list *flags);

/* Appends the job for a table of which `stats` tell, read with these flags and their conventions.
 */
void add_starter_text(struct buffer *job, const struct table_stats *stats,
                      struct conventions conventions, string_list flags, const char *file);

#endif
