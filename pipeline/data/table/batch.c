#include "pipeline/data/table/batch.h"

#include "pipeline/base/platform/marks.h"

struct text batch_unquote(const struct batch *batch, struct text saved) {
    struct text inner = text_slice(saved, 1, MAX(saved.size - 1, (size_t)1));
    if (!memchr(inner.data, '"', inner.size))
        return inner;
    char *plain = batch->unquoted.data + (saved.data - batch->bytes.data);
    size_t size = 0;
    for (size_t i = 0; i < inner.size; i += inner.data[i] == '"' ? 2 : 1, size++)
        if (!batch->is_shared)
            plain[size] = inner.data[i];
    return (struct text){plain, size};
}

const struct text *row_copy(struct arena *arena, struct row row) {
    struct text *cells = ARENA_NEW(arena, struct text, row.batch->width);
    for (size_t i = 0; i < row.batch->width; i++)
        cells[i] = arena_text(arena, row_cell(row, i));
    return cells;
}

void batch_grow_bounds(struct batch *batch, size_t more) {
    batch->bounds_capacity = MAX(2 * batch->bounds_capacity, batch->cells + more + 1);
    batch->bounds =
        memory_resize(batch->bounds, batch->bounds_capacity + BOUNDS_SLACK, sizeof *batch->bounds);
}

void batch_clear(struct batch *batch, size_t width) {
    batch->width = width;
    batch->rows = batch->cells = batch->bytes.size = 0;
    batch->is_shared = false;
    batch_reserve_cells(batch, width);
    batch->bounds[0] = 0;
}

char *spell_long_cell(char *start, struct text cell) {
    uint64_t quotes = 0;
    uint64_t others = 0;
    for (size_t next = 0; next < cell.size; next += sizeof(uint64_t)) {
        size_t at = MIN(next, cell.size - sizeof(uint64_t));
        uint64_t word = word_at(cell.data + at);
        word_put(start + at, word);
        quotes |= word_finds(word, '"');
        others |= word_finds(word, ',') | word_finds(word, '\n') | word_finds(word, '\r');
    }
    if (quotes || !others)
        return quotes ? spell_quoted(start, cell) : start + cell.size;
    start[0] = start[cell.size + 1] = '"';
    memcpy(start + 1, cell.data, cell.size);
    return start + cell.size + 2;
}

char *spell_quoted(char *start, struct text cell) {
    char *end = start;
    *end++ = '"';
    for (size_t i = 0; i < cell.size; i++) {
        if (cell.data[i] == '"')
            *end++ = '"';
        *end++ = cell.data[i];
    }
    *end++ = '"';
    return end;
}

void buffer_add_cell(struct buffer *buffer, struct text cell) {
    char *end = spell_cell(buffer_reserve(buffer, spelt_room(cell)), cell);
    buffer->size = (size_t)(end - buffer->data);
}

void buffer_add_row(struct buffer *buffer, const struct text *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer_add_cell(buffer, cells[i]);
        buffer_add_byte(buffer, i + 1 < count ? ',' : '\n');
    }
}

void batch_add_cells(struct batch *batch, const struct text *cells, size_t count) {
    struct pen pen = pen_open(batch, count);
    for (size_t i = 0; i < count; i++)
        pen_add_cell(&pen, cells[i]);
    pen_close(&pen);
}

void batch_add_count(struct batch *batch, uint64_t count) {
    struct pen pen = pen_open(batch, 1);
    pen_add_count(&pen, count);
    pen_close(&pen);
}

void batch_copy_cells(struct batch *batch, struct row row, size_t column, size_t count) {
    struct pen pen = pen_open(batch, count);
    pen_copy_cells(&pen, row, column, count);
    pen_close(&pen);
}

void batch_add_cell(struct batch *batch, struct text cell) {
    batch_add_cells(batch, &cell, 1);
}

void batch_seal(struct batch *batch) {
    buffer_reserve(&batch->unquoted, batch->bytes.size);
}

_Static_assert((int)BUFFER_SLACK >= (int)MARK_BLOCK, "marks_sort reads the last block whole");

/* Adds a cell for each comma and LF outside quotes in a span of the bytes. */
static void index_span(struct batch *batch, size_t start, size_t size, uint64_t *in_quotes) {
    struct block_marks marks[MARKED_AT_ONCE / MARK_BLOCK];
    uint64_t ends[COUNT_OF(marks)];
    marks_sort(batch->bytes.data + start, size, ",\n\"\"", marks);
    for (size_t i = 0; i < mark_blocks(size); i++)
        ends[i] = (marks[i].of[0] | marks[i].of[1]) & ~marks_within(marks[i].of[2], in_quotes);
    uint32_t *bounds = batch_reserve_cells(batch, size + MARKS_SLACK);
    batch->cells += marks_list(ends, mark_blocks(size), (uint32_t)start + 1, bounds);
}

bool batch_index(struct batch *batch) {
    const size_t span = MARKED_AT_ONCE;
    uint64_t in_quotes = 0;
    batch->cells = 0;
    for (size_t start = 0; start < batch->bytes.size; start += span)
        index_span(batch, start, MIN(span, batch->bytes.size - start), &in_quotes);
    batch->rows = batch->cells / batch->width;
    batch->cells = batch->rows * batch->width;
    batch_seal(batch);
    for (size_t end = batch->width; end <= batch->cells; end += batch->width)
        if (batch->bytes.data[batch->bounds[end] - 1] != '\n')
            return false;
    return true;
}

void batch_share(struct batch *batch) {
    if (batch->bytes.size && memchr(batch->bytes.data, '"', batch->bytes.size))
        for (size_t index = 0; index < batch->rows; index++)
            for (size_t column = 0; column < batch->width; column++)
                (void)row_cell((struct row){batch, index}, column);
    batch->is_shared = true;
}

void batch_free(struct batch *batch) {
    buffer_free(&batch->bytes);
    buffer_free(&batch->unquoted);
    free(batch->bounds);
    *batch = (struct batch){0};
}

static void release_batch(void *batch) {
    batch_free(batch);
}

struct batch *batch_in(struct arena *arena, size_t width) {
    struct batch *batch = ARENA_NEW(arena, struct batch, 1);
    arena_defer(arena, release_batch, batch);
    batch_clear(batch, width);
    return batch;
}
