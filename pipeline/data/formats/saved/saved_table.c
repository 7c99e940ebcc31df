#include "pipeline/data/formats/saved/saved_table.h"

enum {
    HEADER_GUESS = KIB
};

struct saved_table {
    struct source source;
    struct feed feed;
    uint64_t offset; /* of the next row */
};

static bool start_saved(struct sink *sink, struct buffer *to, struct error *error) {
    (void)error;
    columns_add_header(to, sink->columns);
    return true;
}

const struct table_writer saved_table_writer = {.start = start_saved};

static bool fail_damaged(const struct saved_table *table, struct error *error) {
    return FAIL_HINT(error, "Run the job again with --force to write it afresh.",
                     "%s is not as decant saved it", table->feed.name);
}

static bool take(struct source *source, struct portion *portion, struct error *error) {
    struct saved_table *table = (struct saved_table *)source;
    struct batch *batch = portion->batch;
    uint64_t left = table->feed.size - table->offset;
    for (size_t size = MAX(portion->bytes, (size_t)1); left && !batch->rows; size *= 2) {
        batch->bytes.size = 0;
        TRY(feed_read(&table->feed, table->offset, MIN(size, left), &batch->bytes, error));
        bool is_last_try = size >= left || size > BATCH_MOST_BYTES / 2;
        if (!batch_index(batch) || (is_last_try && !batch->rows))
            return fail_damaged(table, error);
    }
    batch->bytes.size = batch_end(batch);
    table->offset += batch->bytes.size;
    source->progress = (double)table->offset / (double)table->feed.size;
    portion->count = batch->rows;
    return true;
}

/* The number of cells in the first row, or 0 if it does not end within `bytes`. */
static size_t first_row_width(struct text bytes) {
    bool in_quotes = false;
    size_t width = 1;
    for (size_t i = 0; i < bytes.size; i++) {
        in_quotes ^= bytes.data[i] == '"';
        width += !in_quotes && bytes.data[i] == ',';
        if (!in_quotes && bytes.data[i] == '\n')
            return width;
    }
    return 0;
}

static bool read_header(struct saved_table *table, struct arena *arena, struct batch *batch,
                        struct error *error) {
    size_t width = 0;
    for (size_t size = HEADER_GUESS; !width; size *= 2) {
        batch->bytes.size = 0;
        TRY(feed_read(&table->feed, 0, size, &batch->bytes, error));
        width = first_row_width(buffer_text(&batch->bytes));
        if (!width && (size >= table->feed.size || size > 2 * (size_t)LIMIT_RECORD_BYTES))
            return fail_damaged(table, error);
    }
    struct text *names = ARENA_NEW(arena, struct text, width);
    table->source.columns = (struct columns){names, .count = width};
    TRY(source_read(&table->source, batch, batch->bytes.size, error));
    struct row header = {batch, 0};
    for (size_t i = 0; i < width; i++)
        names[i] = arena_text(arena, row_cell(header, i));
    table->offset = row_saved(header).size;
    return true;
}

bool saved_table_open(struct source **source, struct arena *arena, const struct feed *feed,
                      struct error *error) {
    struct saved_table *table = ARENA_NEW(arena, struct saved_table, 1);
    table->source =
        (struct source){feed->name, .has_row_numbers = true, .bytes = feed->size, .take = take};
    table->feed = *feed;
    *source = &table->source;
    SCOPED(batch) batch = {0};
    return read_header(table, arena, &batch, error);
}

uint64_t saved_table_offset(const struct source *source) {
    return ((const struct saved_table *)source)->offset;
}

void saved_table_seek(struct source *source, uint64_t offset) {
    struct saved_table *table = (struct saved_table *)source;
    table->offset = MIN(offset, table->feed.size);
}
