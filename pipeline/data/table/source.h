/* A source of rows: whatever gives a table's rows in order, a batch at a time.
 *
 * Behind it may be a file in any format, a table that a step saved or holds in memory, or the
 * sorter. Each keeps its state in a struct that starts with a `struct source`. A source belongs to
 * the arena that it was opened in, and needs no closing. */
#ifndef DECANT_TABLE_SOURCE_H
#define DECANT_TABLE_SOURCE_H

#include "pipeline/base/diagnostic.h"
#include "pipeline/base/digest.h"
#include "pipeline/data/table/table.h"

/* Room in which a source may leave a thread's rows unread, for `gather`. Start with a zeroed one.
 */
struct unread_rows {
    struct buffer text;
    struct buffer work;
};

/* Some consecutive rows, on their way into a batch. The caller sets the first four members. */
struct portion {
    struct batch *batch;
    size_t bytes; /* about how many are wanted */

    /* Unless this is NULL, a source that has lines appends "_row,line" for each row that does not
     * follow the one before it in both its number and its line. */
    struct buffer *lines;

    struct unread_rows *unread; /* without it, a file's rows are all in the batch after `take` */

    size_t count; /* at least 1, until the rows end */
    size_t first; /* for the source's own use */
};

/* For a source that has lines. Start with a zeroed one, and tell it of every row. */
struct line_noter {
    uint64_t expected_number;
    size_t expected_line;
};

void note_line(struct line_noter *noter, struct buffer *lines, uint64_t number, size_t line);

/* One of the files or sheets of a source that has many. Their rows are numbered in turn. */
struct part {
    const char *file;
    uint64_t rows;
    struct text sheet; /* empty unless it is one of several */
};

typedef LIST(struct part) part_list;

/* What a source knows once its rows have ended. */
struct source_summary {
    struct digest content; /* of the bytes that were read; none for what decant itself wrote */
    diagnostic_list diagnostics; /* one for each kind of thing that was mended or looked wrong */
    part_list parts;
};

struct source {
    const char *name; /* for messages */
    struct columns columns;
    size_t first_line;       /* of its rows, if it has lines */
    bool has_row_numbers;    /* of its own; otherwise `_row` counts the rows */
    const unsigned *classes; /* by column, if its format has types: a bit for each enum cell_class
                                that is there */
    struct text sheet;       /* of a workbook */
    bool has_merged_rows;    /* for a label, below its header */
    bool has_merged_amounts; /* which filling would repeat */
    struct digest form;      /* of the choices that shape the table, detected or stated */
    uint64_t bytes;          /* about how many it has in all */
    double progress;         /* the share that has been taken, from 0 to 1 */

    /* Reading in two halves: threads take one at a time, into a cleared batch, and may then gather
     * at once. `gather` and `sum_up` may be NULL. */
    bool (*take)(struct source *source, struct portion *portion, struct error *error);
    void (*gather)(const struct source *source, const struct portion *portion);
    struct source_summary (*sum_up)(const struct source *source);
};

bool source_take(struct source *source, struct portion *portion, struct error *error);
void source_gather(const struct source *source, const struct portion *portion);
struct source_summary source_sum_up(const struct source *source);

/* Both halves: refills `batch` with about `bytes` of the next rows, or with none at the end. */
bool source_read(struct source *source, struct batch *batch, size_t bytes, struct error *error);

/* All the rows at once, as a table that is freed with `arena`. */
bool source_load(struct source *source, struct arena *arena, struct table *table,
                 struct error *error);

/* A source's rows one at a time: `while (cursor_next(&cursor))`, then look at `has_failed`. */
struct row_cursor {
    struct source *source; /* NULL for one that has no rows */
    struct row row;        /* valid until the next */
    uint64_t count;        /* so far, with `row` */
    bool has_failed;
    struct error *error;
    struct batch *batch;
    size_t bytes; /* that it reads at once; 1 reads no further than `row` */
};

/* The cursor's memory belongs to `arena`. */
struct row_cursor cursor_over(struct source *source, struct arena *arena, struct error *error);
bool cursor_next(struct row_cursor *cursor);

#endif
