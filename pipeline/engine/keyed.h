/* The keyed operator, which runs every stage that works by key. language/stage/by_key.h has the
 * stage's side.
 *
 * A batch comes to it twice. First, on any thread, its rows are read. If they have few keys, the
 * thread also takes them into a table of its own, which is a fold. Then, in the batch's turn, the
 * fold is merged into the step's table; or else each row is taken there. For a sum of n by team:
 *
 *   batch 1   red 3, blue 5, red 9    fold: red 12, blue 5    table: red 12, blue 5
 *   batch 2   blue 1, pink 2, red 4   too many keys           table: red 16, blue 6, pink 2
 *
 * Turns come in row order, so keys are numbered by their first rows, and whatever hangs on the
 * order of a key's rows is as if one thread had seen them all.
 *
 * Rows that are put in order, and answers, go through sorters, which spill by themselves. If the
 * keys outgrow the memory, parts.h runs this operator on a part of them at a time. */
#ifndef DECANT_ENGINE_KEYED_H
#define DECANT_ENGINE_KEYED_H

#include "pipeline/data/sorter/sorter.h"
#include "pipeline/language/stage/stage.h"
#include "pipeline/language/stage/workspace.h"

struct keyed;
struct folded;

/* It is freed with the binding's arena. `state` is the stage's, and `workspace` that of the turns.
 */
struct keyed *keyed_new(const struct by_key *stage, void *state, struct workspace *workspace,
                        size_t threads, const char *spill_folder);

/* With the operator for `self`, these are a stage's `prepare`, `scan` and `finish`. */
void *keyed_read(const void *self, struct context *context, struct row row);
bool keyed_scan(void *self, struct context *context, struct row row);
bool keyed_finish(void *self, struct context *context);

/* Makes a fold, in the scratch arena, of what keyed_read gave for each of a batch's rows; or NULL.
 * Merging it takes the place of scanning them. */
struct folded *keyed_fold(const struct keyed *keyed, struct context *context,
                          const struct batch *batch, void *const *entries);
bool keyed_merge(struct keyed *keyed, struct context *context, const struct folded *fold);

/* Once it has finished: its keys, if each is to give a row; otherwise NULL. The source gives ranges
 * of them and no rows. Any thread may then emit a range's rows. */
struct source *keyed_keys(struct keyed *keyed);
bool keyed_give(const struct keyed *keyed, struct context *context, const struct portion *range);

#endif
