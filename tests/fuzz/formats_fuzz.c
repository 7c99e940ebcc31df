/* Any bytes as JSON, a workbook or a packed file: the table must be text, and the same at any
 * buffer size. It is then written in each format, and the bytes are spread as a cell's JSON. The
 * first byte picks the options. */
#include <stdlib.h>

#include "pipeline/base/json_tree.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/formats/format.h"
#include "pipeline/data/formats/json/spread.h"
#include "pipeline/data/formats/xlsx/sheet_value.h"

static struct text rows_of(struct arena *arena, struct text bytes, struct read_options options,
                           size_t at_once) {
    struct source *source;
    struct error error;
    struct buffer rows = buffer_in(arena);
    struct batch *batch = batch_in(arena, 1);
    bool ok = format_open(&source, arena, feed_of_text("t", bytes), options, &error);
    while (ok && (ok = source_read(source, batch, at_once, &error)) && batch->rows)
        buffer_add(&rows, buffer_text(&batch->bytes));
    return ok ? buffer_text(&rows) : TEXT("error");
}

/* Columns that have no type are given some, so that any cell meets any type. */
static void write_as_each_type(struct arena *arena, struct text bytes,
                               struct read_options options) {
    static const char *const formats[] = {"json", "paste", "markdown"};
    struct source *source;
    struct table table;
    struct error error;
    if (!format_open(&source, arena, feed_of_text("t", bytes), options, &error) ||
        !source_load(source, arena, &table, &error))
        return;
    const struct type **types = ARENA_NEW(arena, const struct type *, table.columns.count);
    for (size_t at = 1; at < table.columns.count; at++) {
        const struct type *own = column_type(table.columns, at);
        types[at] =
            own ? own
                : type_typed(arena, (at + bytes.size) % (TYPE_TIMESTAMP + 1), bytes.size / 9 % 4);
        for (size_t row = 0; row < table_rows(&table); row++)
            sheet_value_of(arena, types[at], table_cell(&table, row, at), &(struct sheet_value){0});
    }
    table.columns.types = types;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        struct writing writing;
        if (!writing_for(&writing, "-", formats[i], &error))
            abort();
        struct text written = table_spelt(arena, &table, &writing.format->writer);
        if (!utf8_is_valid(written) || (i == 0 && !json_parse(arena, written)))
            abort();
    }
}

static void spread_as_cell(struct arena *arena, struct text cell) {
    struct json_spread *spread = json_spread_new(arena, TEXT("c"), cell.size % 2);
    struct error error;
    json_spread_survey(spread, arena, cell);
    size_t count = json_spread_columns(spread).count;
    struct text *cells = ARENA_NEW(arena, struct text, count + 1);
    if (json_spread_cell(spread, arena, cell, cells, &error))
        for (size_t i = 0; i < count; i++)
            if (!utf8_is_valid(cells[i]))
                abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const formats[] = {"json", "jsonl", "xlsx", "csv"};
    if (!size)
        return 0;
    struct text bytes = {(const char *)data + 1, size - 1};
    struct read_options options = {formats[data[0] % COUNT_OF(formats)],
                                   .records = data[0] & 4 ? TEXT("a") : NO_TEXT};
    struct arena arena = {0};
    struct text rows = rows_of(&arena, bytes, options, 1);
    if (!utf8_is_valid(rows) || !text_equal(rows, rows_of(&arena, bytes, options, 4096)))
        abort();
    write_as_each_type(&arena, bytes, options);
    if (utf8_is_valid(bytes))
        spread_as_cell(&arena, bytes);
    arena_free(&arena);
    return 0;
}
