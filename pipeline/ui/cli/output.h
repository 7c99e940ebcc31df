/* Where a command's -o goes. */
#ifndef DECANT_CLI_OUTPUT_H
#define DECANT_CLI_OUTPUT_H

#include "pipeline/data/formats/format.h"
#include "pipeline/data/runs/record.h"
#include "pipeline/data/value/conventions.h"

/* "-" for another name of standard output, such as /dev/stdout; otherwise `path`, which may be
 * NULL. */
const char *output_path(const char *path);

/* Whether a file with something in it is there. */
bool output_would_replace(const char *path);

/* Refuses a path that is one of the files `read`, lies in a run folder, or cannot be made. */
bool output_check(const char *path, string_list read, struct error *error);

/* Two of those checks. `folder` has its links resolved. */
bool output_is_read(const char *path, string_list read);
bool output_is_in_run(struct arena *arena, const char *folder);

/* A step's rows as they are to be delivered. In data, a number whose digits never end gets 15 of
 * them. Elsewhere it stays exact, with a note unless `is_quiet`. */
bool output_open(struct source **rows, struct arena *arena, const struct step_record *step,
                 enum mode mode, bool is_quiet, struct error *error);

/* --to, whose setting is 0 if it is not given. */
extern const char *const text_formats[];
/* clang-format off */
#define TO_FLAG(settings, field, words)                                                            \
    {FLAG("to", settings, field, CHOICE), .value = "FORMAT", .choices = text_formats, .least = 1,  \
     .help = words ": csv, tsv, json, jsonl or markdown"}
/* clang-format on */

/* As writing_for. */
bool output_writing(struct writing *writing, const char *path, int to, struct error *error);

/* Writes the rows without `_row` to a file, or to standard output for "-". */
bool output_rows(struct source *rows, const char *path, int to, struct error *error);

#endif
