/* A file's records, one at a time, in a known dialect. */
#ifndef DECANT_CSV_RECORDS_H
#define DECANT_CSV_RECORDS_H

#include "pipeline/data/formats/decoder.h"
#include "pipeline/data/formats/read_options.h"

/* Valid until the next record is read. */
struct record {
    const struct text *cells;
    size_t count; /* 0 after the last record */
    size_t line;
    struct text spelling; /* as in the file, without the line end */
    bool is_plain;        /* no quotes and no delimiter but commas: cells lie within `spelling` */
    bool has_idle_quotes; /* see scanner.h */
};

struct records {
    struct decoder decoder;
    struct dialect dialect;
    size_t read_bytes;
    text_list comments;
    bool may_hurry; /* the dialect suits the quick way */

    struct buffer window; /* decoded text, of which the first `position` bytes are used up */
    uint64_t *marks;
    bool is_marked;
    size_t position;

    size_t line;

    struct text *cells;
    size_t cell_room;
    struct arena copies; /* the cells that are no part of the window */
};

/* Starts after `skip` lines. Call records_close whether or not this succeeds. */
bool records_open(struct records *records, const struct feed *feed,
                  const struct read_options *options, struct error *error);

bool records_next(struct records *records, struct record *record, struct error *error);

/* For a caller that reads records by itself, in a dialect that `may_hurry`. This gives the text
 * that is next: about `bytes` of it, unless the file ends or has a fault. */
bool records_peek(struct records *records, size_t bytes, struct text *text, struct error *error);

/* Passes over whole lines of that text. With `taken`, the caller gets the window that holds them,
 * in exchange for that buffer. */
void records_pass(struct records *records, size_t bytes, size_t lines, struct buffer *taken);

bool starts_as_comment(struct text text, text_list comments);

/* Takes zeroed records too. */
void records_close(struct records *records);

#endif
