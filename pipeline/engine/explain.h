/* The engine's longer words to the user. */
#ifndef DECANT_ENGINE_EXPLAIN_H
#define DECANT_ENGINE_EXPLAIN_H

#include "pipeline/engine/schedule.h"

/* Adds to the plan's warnings what is odd about the newest run: that another job made it, or that
 * its tables were edited. */
void explain_history(const struct schedule *schedule);

/* Reports why a task failed: for a bad cell, with the input's file and line, the table to look at,
 * and the ways on. Call it while the steps' files are still where their records say. */
void explain_failure(const struct schedule *schedule, const struct task *task,
                     struct problems *problems);

/* `word` as a shell must be given it. */
const char *shell_word(struct arena *arena, const char *word);

#endif
