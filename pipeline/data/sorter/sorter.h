/* A stable sort of any number of rows by their keys, within a memory limit.
 *
 * The calls come in this order: sorter_new; sorter_add for each stretch of keyed rows, in the
 * table's order; sorter_finish, which makes the sorter a source of the rows in order.
 *
 * While the rows fit, they stay in large blocks and only small entries that point at them are
 * sorted (radix.c). When the next rows would not fit, what is held is sorted and written out as a
 * run (spill.c), and the blocks are used again. If that has happened, sorter_finish writes the rest
 * out too, and the rows come from a merge of the runs. The result is the same either way. */
#ifndef DECANT_SORTER_SORTER_H
#define DECANT_SORTER_SORTER_H

#include "pipeline/data/sorter/keyed.h"
#include "pipeline/data/table/source.h"

struct sorter;

/* `spill_folder` must outlive the sorter. */
struct sorter *sorter_new(size_t memory, size_t threads, const char *spill_folder);

/* Copies `count` keyed rows. */
bool sorter_add(struct sorter *sorter, struct text keyed, size_t count, struct error *error);

/* `columns` are those of the rows. The source lasts until sorter_free. */
bool sorter_finish(struct sorter *sorter, struct columns columns, struct source **source,
                   struct error *error);

/* In place of that, for what are not a table's rows: sorter_sort, and then sorter_next until it
 * gives NULL. Each lasts until the next. */
bool sorter_sort(struct sorter *sorter, struct error *error);
bool sorter_next(struct sorter *sorter, const char **keyed, struct error *error);

/* Takes NULL too. */
void sorter_free(struct sorter *sorter);

#endif
