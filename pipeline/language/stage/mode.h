/* All that differs between a puzzle and data, so that no stage tests the job's mode by itself.
 *
 * Some of it is settled when the job is read: in data `?` is text, and the mark that a blank joins
 * as is empty (conventions.h). Words about gaps are dropped where they are reported. The rest are
 * the choices below.
 *
 * A job with no mode takes the puzzle's side of each, and notes that it met one. The cell or the
 * expression at hand is then worked out once more, as data. If that gives something else, it is the
 * doubt `mode`. So `n > 3` on a blank is no doubt in a filter, which drops the row either way, but
 * is one in `if(n > 3, 1, 0)`. */
#ifndef DECANT_STAGE_MODE_H
#define DECANT_STAGE_MODE_H

#include "pipeline/language/stage/context.h"

/* Whether a blank is simply nothing, and so a value like any other, rather than not known yet. */
static inline bool blank_is_nothing(const struct context *context) {
    return context->conventions.mode == MODE_DATA;
}

/* The same, for work that is done within mode_watch, and whose result may hang on the answer.
 * `field` may be NULL. */
bool mode_chooses_data(struct context *context, const struct field *field, struct text cell);

/* The same for a caller that knows the results to differ. */
bool mode_insists_on_data(struct context *context, const struct field *field, struct text cell);

/* Whether `slice`, `length` and `index` count this cell's characters, and not its letters. Unless
 * `may_doubt`, a job with no mode counts letters in silence. */
bool mode_counts_characters(struct context *context, struct text cell, bool may_doubt);

/* For work that counts the letters of a cell in either mode, in which a sign may be one. */
void mode_note_signs(struct context *context, struct text cell);

/* Reports a gap for a word that has unknown letters, such as T?AM, and was taken as it stands. */
void mode_note_partly_unknown(struct context *context, enum diagnostic_id gap, struct text cell);

/* ---- Around the work on a cell or an expression ---- */

/* Does the work again, and says whether it gives what it gave. */
typedef bool is_same_again(struct context *context, const void *work);

void mode_compare(struct context *context, bool has_succeeded, is_same_again *again,
                  const void *work) SELDOM;

/* Before the work. It gives what mode_end_watch needs. */
static inline bool mode_watch(struct context *context) {
    bool had_met_choice = context->has_met_choice;
    context->has_met_choice = false;
    return had_met_choice;
}

/* After it: whether to call mode_compare. */
static inline bool mode_must_compare(const struct context *context) {
    return context->has_met_choice;
}

/* And last. */
static inline void mode_end_watch(struct context *context, bool watch) {
    context->has_met_choice = watch;
}

#endif
