/* Rows in memory.
 *
 * A batch holds its rows exactly as a saved table spells them, with the offset of every cell
 * beside the bytes. So saving a batch is one write, a cell is a view into the bytes, and a step
 * passes on the cells that it leaves alone without looking at them.
 *
 * In that spelling a cell is in quotes if and only if it holds a comma, a quote, CR or LF, and
 * every row ends in LF. Column 0 is always `_row`.
 *
 * To fill a batch: batch_clear, then cells and batch_end_row for each row, then batch_seal. Or put
 * saved bytes into `bytes` and call batch_index. A zeroed batch may be cleared or freed. */
#ifndef DECANT_TABLE_BATCH_H
#define DECANT_TABLE_BATCH_H

#include "pipeline/base/buffer.h"

/* Offsets have 32 bits. Whoever fills a batch stops before this. */
#define BATCH_MOST_BYTES ((size_t)UINT32_MAX - (256U << 20))

/* Offsets past the reserved ones that may be read or scribbled on. */
enum {
    BOUNDS_SLACK = 8
};

struct batch {
    size_t width;
    size_t rows;
    struct buffer bytes;

    /* Cell n, counting across the rows, starts at bounds[n]. Its comma or LF is just before
     * bounds[n + 1]. */
    uint32_t *bounds;
    size_t cells;
    size_t bounds_capacity;

    /* A cell with quotes inside is spelt out here, at its own offset, when it is asked for. */
    struct buffer unquoted;
    bool is_shared;
};

struct row {
    const struct batch *batch;
    size_t index;
};

static inline const uint32_t *row_bounds(struct row row) {
    return row.batch->bounds + row.index * row.batch->width;
}

/* `count` cells from `column` as they are saved, with the comma or LF after the last. */
static inline struct text row_saved_cells(struct row row, size_t column, size_t count) {
    const uint32_t *bounds = row_bounds(row) + column;
    return (struct text){row.batch->bytes.data + bounds[0], bounds[count] - bounds[0]};
}

static inline struct text row_saved(struct row row) {
    return row_saved_cells(row, 0, row.batch->width);
}

struct text batch_unquote(const struct batch *batch, struct text saved) APART;

/* The text of a cell, valid until the batch is cleared. */
static inline struct text row_cell(struct row row, size_t column) {
    struct text saved = row_saved_cells(row, column, 1);
    saved.size--;
    return saved.data[0] == '"' ? batch_unquote(row.batch, saved) : saved;
}

/* The texts of all its cells, in `arena`. */
const struct text *row_copy(struct arena *arena, struct row row);

/* The row's `_row`. */
static inline __attribute__((always_inline)) uint64_t row_number(struct row row) {
    struct text cell = row_saved_cells(row, 0, 1);
    uint64_t number;
    return digits_read((struct text){cell.data, cell.size - 1}, &number) ? number : 0;
}

void batch_clear(struct batch *batch, size_t width);
void batch_grow_bounds(struct batch *batch, size_t more) SELDOM;

/* Makes room for `more` cells, and returns where the end of the first one goes. */
static inline uint32_t *batch_reserve_cells(struct batch *batch, size_t more) {
    if (batch->bounds_capacity - batch->cells <= more)
        batch_grow_bounds(batch, more);
    return batch->bounds + batch->cells + 1;
}

/* ---- Adding cells ----
 * A pen holds the batch's end while it writes, so that this stays in registers. */

struct pen {
    struct batch *batch;
    char *start;
    char *end;
    char *limit;
    uint32_t *bound;
};

/* For at most `cells` cells. Nothing else may touch the batch until pen_close. */
static inline struct pen pen_open(struct batch *batch, size_t cells) {
    char *end = buffer_reserve(&batch->bytes, 0);
    char *start = batch->bytes.data;
    return (struct pen){batch, start, end, start + batch->bytes.capacity,
                        batch_reserve_cells(batch, cells)};
}

static inline void pen_close(const struct pen *pen) {
    pen->batch->bytes.size = (size_t)(pen->end - pen->start);
    pen->batch->cells = (size_t)(pen->bound - pen->batch->bounds) - 1;
}

static inline void pen_reserve(struct pen *pen, size_t bytes) {
    if (__builtin_expect((size_t)(pen->limit - pen->end) >= bytes, true))
        return;
    struct buffer *buffer = &pen->batch->bytes;
    buffer->size = (size_t)(pen->end - pen->start);
    pen->end = buffer_reserve(buffer, bytes);
    pen->start = buffer->data;
    pen->limit = buffer->data + buffer->capacity;
}

static inline void pen_end_cell(struct pen *pen, char *end) {
    *end = ',';
    pen->end = end + 1;
    *pen->bound++ = (uint32_t)(pen->end - pen->start);
}

/* The room that a cell can take, with its comma. */
static inline size_t spelt_room(struct text cell) {
    return 2 * cell.size + 3;
}

/* Each returns where the cell ends. Most are short and plain, so the last copies while it looks.
 */
char *spell_quoted(char *start, struct text cell);
char *spell_long_cell(char *start, struct text cell); /* of a word or more */
static inline char *spell_cell(char *start, struct text cell) {
    if (cell.size >= sizeof(uint64_t))
        return spell_long_cell(start, cell);
    for (size_t i = 0; i < cell.size; i++) {
        char byte = start[i] = cell.data[i];
        if (__builtin_expect((unsigned char)byte <= ',', false) &&
            (byte == ',' || byte == '"' || byte == '\r' || byte == '\n'))
            return spell_quoted(start, cell);
    }
    return start + cell.size;
}

static inline void pen_add_cell(struct pen *pen, struct text cell) {
    pen_reserve(pen, spelt_room(cell));
    pen_end_cell(pen, spell_cell(pen->end, cell));
}

static inline void pen_add_count(struct pen *pen, uint64_t count) {
    pen_reserve(pen, DIGITS_MAX + 1);
    pen_end_cell(pen, pen->end + digits_write(pen->end, count));
}

/* Counting up from some number, at less cost than spelling each. Start with `next` alone. */
struct counter {
    uint64_t next;
    char hundreds[DIGITS_MAX + 4]; /* its digits but for the last two, unless `size` is 0 */
    size_t size;
};

static inline void pen_add_next(struct pen *pen, struct counter *counter) {
    uint64_t count = counter->next++;
    if (count < 100) {
        pen_add_count(pen, count);
        return;
    }
    if (!counter->size || count % 100 == 0)
        counter->size = digits_write(counter->hundreds, count / 100);
    pen_reserve(pen, sizeof counter->hundreds);
    memcpy(pen->end, counter->hundreds, sizeof counter->hundreds);
    memcpy(pen->end + counter->size, digit_pairs + count % 100 * 2, 2);
    pen_end_cell(pen, pen->end + counter->size + 2);
}

/* Adds cells that are spelt as they are saved, with any byte after the last. Their bounds are
 * `ends`, where that of their start is `origin`. Both loops go in whole vectors, into the slack on
 * either side: for a row's worth that beats an exact copy. */
static inline void pen_add_spelt(struct pen *pen, struct text spelt, const uint32_t *ends,
                                 uint32_t origin, size_t count) {
    pen_reserve(pen, spelt.size);
    uint32_t shift = (uint32_t)(pen->end - pen->start) - origin;
    for (size_t i = 0; i < count; i += BOUNDS_SLACK) {
        uint32_t some __attribute__((vector_size(BOUNDS_SLACK / 2 * sizeof(uint32_t))));
#pragma GCC unroll 2
        for (size_t half = 0; half < BOUNDS_SLACK; half += BOUNDS_SLACK / 2) {
            memcpy(&some, ends + i + half, sizeof some);
            some += shift;
            memcpy(pen->bound + i + half, &some, sizeof some);
        }
    }
    for (size_t i = 0; i < spelt.size; i += BUFFER_SLACK)
        memcpy(pen->end + i, spelt.data + i, BUFFER_SLACK);
    pen->bound += count;
    pen->end += spelt.size;
    pen->end[-1] = ',';
}

/* Copies `count` cells of a row of another batch, from `column` on. */
static inline void pen_copy_cells(struct pen *pen, struct row row, size_t column, size_t count) {
    const uint32_t *from = row_bounds(row) + column;
    pen_add_spelt(pen, row_saved_cells(row, column, count), from + 1, from[0], count);
}

/* The same without a pen. */
void batch_add_cell(struct batch *batch, struct text cell);
void batch_add_cells(struct batch *batch, const struct text *cells, size_t count);
void batch_add_count(struct batch *batch, uint64_t count);
void batch_copy_cells(struct batch *batch, struct row row, size_t column, size_t count);

static inline void batch_end_row(struct batch *batch) {
    batch->bytes.data[batch->bytes.size - 1] = '\n';
    batch->rows++;
}

static inline void batch_copy_row(struct batch *batch, struct row row) {
    batch_copy_cells(batch, row, 0, batch->width);
    batch_end_row(batch);
}

/* Readies the batch for row_cell. */
void batch_seal(struct batch *batch);

/* Finds the cells of the whole rows in `bytes`, and seals the batch. Bytes after the last whole row
 * are left there. False if a row is not `width` cells wide. */
bool batch_index(struct batch *batch);

/* Where the last whole row ends. */
static inline size_t batch_end(const struct batch *batch) {
    return batch->bounds[batch->cells];
}

/* Lets several threads read a sealed batch at once. */
void batch_share(struct batch *batch);

void batch_free(struct batch *batch);

/* A cleared batch that is freed with `arena`. */
struct batch *batch_in(struct arena *arena, size_t width);

/* Append a cell, or a whole row, as a saved table spells it. */
void buffer_add_cell(struct buffer *buffer, struct text cell);
void buffer_add_row(struct buffer *buffer, const struct text *cells, size_t count);

#endif
