/* What a half-solved message may say. Beside its missing letters, that takes in the rows that a
 * step could not put in order: those with no sort key, the fragments of a chain, and a cycle. */
#ifndef DECANT_SUGGEST_GUESSES_H
#define DECANT_SUGGEST_GUESSES_H

#include "pipeline/base/number_map.h"
#include "pipeline/data/english/phrases.h"
#include "pipeline/data/runs/step_files.h"

struct loose_rows {
    struct number_map pieces; /* by `_row`; a row that is in its place has none */
    bool has_cycle;
};

bool loose_rows_read(struct loose_rows *loose, struct arena *arena, const struct step_record *step,
                     struct error *error);

/* Up to three, as words, for a message of the step, whose text must be loaded. It does not fail: if
 * the run's files cannot be read, the order is taken as it is. */
text_list message_guesses(struct arena *arena, const struct run_record *run,
                          const struct step_record *step, size_t message);

#endif
