/* The format xlsx: one sheet in, and one sheet of text out. */
#include <inttypes.h>

#include "pipeline/base/nearest.h"
#include "pipeline/data/formats/format.h"
#include "pipeline/data/formats/xlsx/contents.h"
#include "pipeline/data/formats/xlsx/sheet.h"

/* ---- Reading ---- */

static bool find_sheet(const struct sheet_entry **found, struct arena *arena,
                       const struct contents *contents, struct text wanted, struct error *error) {
    uint64_t number;
    *found = text_to_count(wanted, &number) && number - 1 < contents->sheets.count
                 ? &contents->sheets.items[number - 1]
                 : NULL;
    string_list names = {0};
    FOR_EACH (sheet, contents->sheets) {
        if (text_equal(column_loose_name(arena, sheet->name), column_loose_name(arena, wanted)) &&
            !(*found && text_equal((*found)->name, wanted)))
            *found = sheet;
        *LIST_PUSH(arena, names) = sheet->name.data;
    }
    if (*found)
        return true;
    error_set(error, "%s has no sheet %s", contents->name, QUOTED(wanted));
    nearest_explain(wanted, "its sheets", names, error);
    return false;
}

static const struct sheet_entry *first_visible_sheet(struct arena *arena,
                                                     const struct contents *contents,
                                                     diagnostic_list *diagnostics) {
    const struct sheet_entry *first = NULL;
    size_t visible = 0;
    FOR_EACH (sheet, contents->sheets)
        if (!sheet->is_hidden && visible++ == 0)
            first = sheet;
    if (visible > 1)
        diagnose(arena, diagnostics, ABOUT_SHEET, "of its %zu sheets only the first, %s, was read",
                 visible, QUOTED(first->name));
    return first ? first : contents->sheets.items;
}

/* By the cells below the header, which is found only once the sheet is CSV. */
static void type_columns(struct source *source, struct arena *arena, sheet_columns held,
                         bool has_decimal_comma) {
    const struct type **types = ARENA_NEW(arena, const struct type *, source->columns.count);
    for (size_t at = 1; at < source->columns.count && at <= held.count; at++) {
        unsigned classes = 0;
        for (unsigned class = 0; class < CLASSES; class ++)
            classes |= (unsigned)(held.items[at - 1].last_rows[class] >= source->first_line)
                       << class;
        types[at] = type_of_classes(arena, classes, has_decimal_comma);
    }
    source->columns.types = types;
}

static bool open_workbook(struct source **source, struct arena *arena, const struct feed *feed,
                          const struct read_options *stated, struct error *error) {
    struct read_options options = *stated;
    SCOPED(arena) reading = {0};
    struct contents contents;
    const struct sheet_entry *sheet;
    struct feed csv;
    TRY(contents_read(&contents, &reading, feed, error));
    if (options.sheet.data)
        TRY(find_sheet(&sheet, &reading, &contents, options.sheet, error));
    else
        sheet = first_visible_sheet(arena, &contents, &options.diagnostics);
    sheet_columns held = {0};
    TRY(sheet_as_csv(&csv, &held, arena, &contents, sheet, &options, error) &&
        feed_digest(feed, &csv.original, error));
    options.encoding = "utf-8";
    options.dialect = (struct dialect){TEXT(","), .quote = '"'};
    options.states_delimiter = options.states_quote = true;
    TRY(format_csv.open(source, arena, &csv, &options, error));
    if (!(*source)->has_row_numbers)
        type_columns(*source, arena, held, options.has_decimal_comma);
    return true;
}

/* ---- Writing ---- */

static bool refuse_excess(const char *what, int limit, struct error *error) {
    return FAIL_HINT(error, "Write it as CSV, which has room for any table.",
                     "a sheet cannot hold this table: it has room for %d %s", limit, what);
}

static bool put_whole(struct sheet *sheet, size_t row, size_t column, struct text cell,
                      struct error *error) {
    TRY(!cell.size || sheet_put(sheet, row, column, cell, row ? LOOK_PLAIN : LOOK_HEADER, error));
    return !sheet->cells_cut || refuse_excess("characters in a cell", SHEET_CELL_LENGTH, error);
}

static bool start_workbook(struct sink *sink, struct buffer *to, struct error *error) {
    (void)to;
    if (sink->columns.count - 1 > SHEET_COLUMNS)
        return refuse_excess("columns", SHEET_COLUMNS, error);
    struct sheet *sheet = sink->state = ARENA_NEW(sink->arena, struct sheet, 1);
    struct book *book;
    TRY(book_open(&book, sink->arena, &sink->draft, TEXT(""), error) &&
        sheet_open(sheet, book, sink->arena, "Sheet1", sink->columns.count - 1, error));
    for (size_t at = 1; at < sink->columns.count; at++)
        TRY(put_whole(sheet, 0, at - 1, sink->columns.names[at], error));
    return true;
}

static bool add_workbook_row(struct sink *sink, struct row row, struct buffer *to,
                             struct error *error) {
    (void)to;
    if (sink->rows + 1 == SHEET_ROWS)
        return refuse_excess("rows below the header", SHEET_ROWS - 1, error);
    for (size_t at = 1; at < sink->columns.count; at++)
        TRY(put_whole(sink->state, (size_t)sink->rows + 1, at - 1, row_cell(row, at), error));
    return true;
}

static bool finish_workbook(struct sink *sink, struct buffer *to, struct error *error) {
    (void)to;
    struct sheet *sheet = sink->state;
    return sheet_finish(sheet, error) && book_close(sheet->book, error);
}

const struct format format_xlsx = {
    .name = "xlsx",
    .extensions = (const char *const[]){".xlsx", NULL},
    .is_binary = true,
    .open = open_workbook,
    .writer = {start_workbook, add_workbook_row, finish_workbook},
};
