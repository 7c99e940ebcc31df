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

/* --to, whose setting is 0 if it is not given. */
extern const char *const text_formats[];
/* clang-format off */
#define TO_FLAG(settings, field, words)                                                            \
    {FLAG("to", settings, field, CHOICE), .value = "FORMAT", .choices = text_formats, .least = 1,  \
     .help = words ": csv, tsv, json, jsonl, markdown, or paste for a spreadsheet"}
/* clang-format on */

/* The format's name, or NULL. */
static inline const char *output_format(int to) {
    return to ? text_formats[to - 1] : NULL;
}

/* Writes the rows without `_row` to a file, or to standard output for "-". */
bool output_rows(struct source *rows, const char *path, int to, struct error *error);

#endif
