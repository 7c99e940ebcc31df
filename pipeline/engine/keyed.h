/* The keyed operator, which runs every stage that works by key. language/stage/by_key.h has the
 * stage's side.
 *
 * A batch comes to it twice. First, on any thread, its rows are read. What may merge is then taken
 * into a table of that thread's own, its fold. Later, in the batch's turn, any new keys join the
 * step's table, and the rest is taken there. After the last row, the folds are merged into it. For
 * the sum and the first of n, by team:
 *
 *   thread  batch                   its fold           the step's table, after the turn
 *   A       red 3, blue 5, red 9    red 12, blue 5     red: first 3; blue: first 5
 *   B       pink 2, red 4           pink 2, red 4      the same, and pink: first 2
 *   A       blue 1                  red 12, blue 6     the same
 *                                   merged:            red: 16, 3; blue: 6, 5; pink: 2, 2
 *
 * Turns come in row order, so keys are numbered by their first rows, and whatever hangs on the
 * order of a key's rows is as if one thread had seen them all. A fold that has grown large takes no
 * more, since keys that seldom come back gain nothing by it.
 *
 * Rows that are put in order, and answers, go through sorters, which spill by themselves. If the
 * keys outgrow the memory, parts.h runs this operator on a part of them at a time. */
#ifndef DECANT_ENGINE_KEYED_H
#define DECANT_ENGINE_KEYED_H

#include "pipeline/data/sorter/sorter.h"
#include "pipeline/language/stage/stage.h"
#include "pipeline/language/stage/workspace.h"

struct keyed;
struct read_batch;

/* It is freed with the binding's arena. `state` is the stage's, and `workspace` that of the turns.
 */
struct keyed *keyed_new(const struct by_key *stage, void *state, struct workspace *workspace,
                        size_t threads, const char *spill_folder);

/* With the operator for `self`, these are a stage's `prepare`, `scan` and `finish`. */
void *keyed_read(const void *self, struct context *context, struct row row);
bool keyed_scan(void *self, struct context *context, struct row row);
bool keyed_finish(void *self, struct context *context);

/* The quicker way for most batches of some stages, in place of the first two. Reading gives NULL if
 * the rows must go one by one. A batch that has been folded must then be taken; `thread` counts
 * from 0. */
struct read_batch *keyed_read_all(const struct keyed *keyed, struct context *context,
                                  const struct batch *batch);
bool keyed_fold(const struct keyed *keyed, struct context *context, struct read_batch *read,
                size_t thread);
bool keyed_take_all(struct keyed *keyed, struct context *context, const struct read_batch *read);

/* Once it has finished: its keys, if each is to give a row; otherwise NULL. The source gives ranges
 * of them and no rows. Any thread may then emit a range's rows. */
struct source *keyed_keys(struct keyed *keyed);
bool keyed_give(const struct keyed *keyed, struct context *context, const struct portion *range);

#endif
