/* Reading what a step saved: its table, its notes and its messages. All goes into the arena. */
#ifndef DECANT_RUNS_STEP_FILES_H
#define DECANT_RUNS_STEP_FILES_H

#include "pipeline/data/formats/format.h"
#include "pipeline/data/runs/record.h"

/* Whether a file is still as it was saved; true if the step has none in that role. It reads all of
 * it, since times and sizes can lie, but only the first time. One thread asks about a step. */
bool step_file_is_intact(const struct step_record *step, const char *role);
bool step_is_intact(const struct step_record *step);

/* Finds one answer by way of a cache, which spares the reading until the file is next written. */
void step_check_with_cache(const struct step_record *step, const char *role, const char *cache);

/* Finds those answers for all of its files, on every core, for a caller that will need them. */
void run_check_files(const struct run_record *run);

/* Whether its table is an edit, made in place or taken by the run, that `decant fix` has not
 * recorded. To put a recorded one back as it was is such an edit too. */
bool step_has_new_edit(const struct step_record *step);

/* The one way to the rows of a step's file. A table that has been edited is read as any outside
 * file is; an edited note is an error. `*source` is NULL if the step has no such file. */
bool step_open(struct source **source, struct arena *arena, const struct step_record *step,
               const char *role, struct error *error);

/* The same, row by row. If it cannot be opened, the cursor has failed from the start. */
struct row_cursor step_rows(struct arena *arena, const struct step_record *step, const char *role,
                            struct error *error);

static inline struct row_cursor step_notes(struct arena *arena, const struct step_record *step,
                                           enum note_kind kind, struct error *error) {
    return step_rows(arena, step, note_forms[kind].role, error);
}

/* The step must have a table. */
bool step_load_table(struct table *table, struct arena *arena, const struct step_record *step,
                     struct error *error);

/* For a look at the top of a step's table, in a time that does not grow with its size. The rows are
 * those of step_open, but a very large table counts as edited only if its size has changed. */
bool step_glance(struct source **source, struct arena *arena, const struct step_record *step,
                 bool *is_edited, struct error *error);

/* The step whose table the file is, or NULL. `*run` is then its run. */
const struct step_record *step_of_file(struct run_record *run, struct arena *arena,
                                       const char *path);

/* Opens a file that the user names, or standard input for "-", in the format that its name says.
 * If it is some step's table, it is read as that. Unless NULL, `feed` is set once the file is open.
 */
bool table_open(struct source **source, struct feed *feed, struct arena *arena, const char *path,
                struct read_options options, struct error *error);

/* The same for the whole table at once. `diagnostics` gets what reading it raised. */
bool table_load(struct table *table, struct arena *arena, const char *path,
                struct read_options options, diagnostic_list *diagnostics, struct error *error);

#define ALTERED_MESSAGES "was edited or damaged after the run, and is shown as it now is"

/* Fills in the text of the step's messages, from its file. The second does that in a copy. */
bool step_load_messages(struct step_record *step, struct arena *arena, struct error *error);
bool step_with_messages(struct step_record *copy, struct arena *arena,
                        const struct step_record *step, struct error *error);

/* Loads every message, for a run that is to be shown to others. The folder may have come from
 * anyone, so this fails unless each of its files is a plain one that lies inside it. A note
 * that was edited is left out, with a warning on its step. */
bool run_load_safely(struct run_record *run, struct arena *arena, struct error *error);

#endif
