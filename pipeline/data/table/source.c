#include "pipeline/data/table/source.h"

enum {
    CURSOR_BYTES = 128 * KIB
};

bool source_take(struct source *source, struct portion *portion, struct error *error) {
    batch_clear(portion->batch, source->columns.count);
    if (portion->unread)
        portion->unread->text.size = portion->unread->work.size = 0;
    return source->take(source, portion, error);
}

void source_gather(const struct source *source, const struct portion *portion) {
    if (source->gather)
        source->gather(source, portion);
}

struct source_summary source_sum_up(const struct source *source) {
    return source->sum_up ? source->sum_up(source) : (struct source_summary){0};
}

void note_line(struct line_noter *noter, struct buffer *lines, uint64_t number, size_t line) {
    if (lines && (number != noter->expected_number || line != noter->expected_line)) {
        buffer_add_count(lines, number);
        buffer_add_byte(lines, ',');
        buffer_add_count(lines, line);
        buffer_add_byte(lines, '\n');
    }
    *noter = (struct line_noter){number + 1, line + 1};
}

bool source_read(struct source *source, struct batch *batch, size_t bytes, struct error *error) {
    struct portion portion = {batch, .bytes = bytes};
    TRY(source_take(source, &portion, error));
    source_gather(source, &portion);
    return true;
}

bool source_load(struct source *source, struct arena *arena, struct table *table,
                 struct error *error) {
    struct batch *batch = batch_in(arena, source->columns.count);
    struct batch *rest = batch_in(arena, source->columns.count);
    if (source->bytes <= BATCH_MOST_BYTES) {
        batch->bytes.data = memory_large(source->bytes + BUFFER_SLACK, 1);
        batch->bytes.capacity = source->bytes;
        TRY(source_read(source, batch, BATCH_MOST_BYTES, error));
    }
    TRY(source_read(source, rest, 1, error));
    if (rest->rows)
        return FAIL(error, "%s is too large to hold whole: the limit is 3.75 GiB", source->name);
    batch_share(batch);
    *table = (struct table){source->columns, *batch};
    return true;
}

struct row_cursor cursor_over(struct source *source, struct arena *arena, struct error *error) {
    struct batch *batch = batch_in(arena, 1);
    return (struct row_cursor){
        source, {batch, 0}, .error = error, .batch = batch, .bytes = CURSOR_BYTES};
}

bool cursor_next(struct row_cursor *cursor) {
    if (!cursor->source || cursor->has_failed)
        return false;
    if (++cursor->row.index >= cursor->batch->rows) {
        cursor->row.index = 0;
        cursor->has_failed =
            !source_read(cursor->source, cursor->batch, cursor->bytes, cursor->error);
        if (cursor->has_failed || !cursor->batch->rows)
            return false;
    }
    cursor->count++;
    return true;
}
