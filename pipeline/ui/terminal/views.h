/* Results laid out for the terminal, each by the file of its name. */
#ifndef DECANT_TERMINAL_VIEWS_H
#define DECANT_TERMINAL_VIEWS_H

#include "pipeline/data/fixes/fixes.h"
#include "pipeline/data/runs/history.h"
#include "pipeline/tools/suggest/suggest.h"
#include "pipeline/tools/trace/journey.h"
#include "pipeline/ui/terminal/terminal.h"

/* A step's messages, for a person or for a pipe.
 * Prints the messages of `count` steps. On a tty they are labelled, and English is split into
 * words; otherwise each is a line, as extracted. A failed `expect` is then reported on standard
 * error. Returns how many there were. */
size_t print_messages(const struct terminal *terminal, const struct run_record *run,
                      const struct step_record *steps, size_t count);

/* A line with the likely fillings of a message's gaps, if there are any. `to` is in an arena. */
void add_guesses(struct buffer *to, const struct terminal *terminal, text_list guesses,
                 size_t indent);

/* A line for each correction, up to `most`, after `mark`. `to` must live in an arena. */
void add_fixes(struct buffer *to, const struct terminal *terminal, applied_fixes fixes,
               const char *mark, size_t most);

/* For each check of the run that did not hold, the first rows that break it, or its diff. */
bool print_failed_checks(const struct terminal *terminal, const struct run_record *run,
                         struct error *error);

/* The runs of a job, a line for each.
 * Oldest first. It reads every saved file, to find those that were edited. */
void print_history(const struct terminal *terminal, struct history *history);

/* Such as "12 KiB", rounded up. */
const char *size_in_words(struct arena *arena, uint64_t bytes);

/* A row's way through a run, for a person.
 * A line for each event, under the number and id of its step. `to` must live in an arena. */
void add_journey(struct buffer *to, const struct terminal *terminal, const struct journey *journey);

/* Some letters of a message in brackets, with a few on either side: "ALPHA[B]ETISE". */
const char *letters_in_context(struct arena *arena, struct text message, struct letter_span span);

/* Suggestions for a person or for a program. */
void add_suggestions(struct buffer *to, const struct terminal *terminal, struct arena *arena,
                     const struct answer *answer);

/* `input` is from job_text_input. */
bool add_suggestions_json(struct buffer *to, struct arena *arena, const struct answer *answer,
                          struct error *error);

#endif
