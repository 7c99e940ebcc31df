/* The format xlsx: which sheets are read, and the one that is written. */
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
    FOR_EACH (sheet, contents->sheets)
        if (text_equal(sheet->name, wanted)) {
            *found = sheet;
            return true;
        }
    string_list names = {0};
    FOR_EACH (sheet, contents->sheets) {
        if (text_equal(column_loose_name(arena, sheet->name), column_loose_name(arena, wanted)))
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
static void type_columns(struct source *source, struct arena *arena, const struct flat_sheet *flat,
                         bool has_decimal_comma) {
    const struct type **types = ARENA_NEW(arena, const struct type *, source->columns.count);
    unsigned *classes = ARENA_NEW(arena, unsigned, source->columns.count);
    for (size_t at = 1; at < source->columns.count && at <= flat->columns.count; at++) {
        for (unsigned class = 0; class < CLASSES; class ++)
            classes[at] |=
                (unsigned)(flat->columns.items[at - 1].last_rows[class] >= source->first_line)
                << class;
        types[at] = type_of_classes(arena, classes[at], has_decimal_comma);
    }
    source->columns.types = types;
    source->classes = classes;
}

/* What all the sheets of a workbook share. */
struct open_workbook {
    struct contents contents;
    struct digest digest;
};

static bool read_workbook(struct open_workbook *book, struct arena *arena, const struct feed *feed,
                          struct error *error) {
    return contents_read(&book->contents, arena, feed, error) &&
           feed_digest(feed, &book->digest, error);
}

static void list_all_sheets(text_list *names, struct arena *arena, const struct contents *contents,
                            struct read_options *options) {
    FOR_EACH (sheet, contents->sheets)
        if (!sheet->is_hidden || options->hidden == HIDDEN_KEPT)
            *LIST_PUSH(arena, *names) = sheet->name;
        else if (options->hidden == HIDDEN_UNSTATED)
            diagnose(arena, &options->diagnostics, ABOUT_HIDDEN,
                     "the sheet %s is hidden, and was not read", QUOTED(sheet->name));
}

static bool list_sheets(struct sheet_list *sheets, struct arena *arena, const struct feed *feed,
                        struct read_options *options, struct error *error) {
    struct open_workbook *book = ARENA_NEW(arena, struct open_workbook, 1);
    TRY(read_workbook(book, arena, feed, error));
    *sheets = (struct sheet_list){
        .passes_over_empty = text_is(options->sheets.items[0], ALL_SHEETS), book};
    if (sheets->passes_over_empty) {
        list_all_sheets(&sheets->names, arena, &book->contents, options);
        return sheets->names.count || FAIL_HINT(error, "Give the input's hidden: keep.",
                                                "every sheet of %s is hidden", feed->name);
    }
    SCOPED(text_set) seen = {0};
    FOR_EACH (name, options->sheets) {
        const struct sheet_entry *sheet;
        TRY(find_sheet(&sheet, arena, &book->contents, *name, error));
        if (text_set_add(&seen, sheet->name) == sheets->names.count)
            *LIST_PUSH(arena, sheets->names) = sheet->name;
    }
    return true;
}

static bool refuse_empty(const struct contents *contents, const struct sheet_entry *sheet,
                         const struct read_options *options, struct error *error) {
    return FAIL_HINT(error,
                     contents->sheets.count > 1 ? "Choose another, with the input's sheet."
                                                : "A table needs at least its header.",
                     "the sheet %s of %s is empty%s", QUOTED(sheet->name), contents->name,
                     options->skip ? " after the rows that skip leaves out" : "");
}

static bool open_sheet(struct source **source, struct arena *arena, const struct feed *feed,
                       const struct read_options *stated, struct error *error) {
    struct read_options options = *stated;
    SCOPED(arena) reading = {0};
    struct open_workbook own = {0};
    const struct open_workbook *book = options.listed ? options.listed->shared : &own;
    const struct sheet_entry *sheet;
    struct flat_sheet flat;
    TRY(options.listed || read_workbook(&own, &reading, feed, error));
    if (options.sheet.data)
        TRY(find_sheet(&sheet, &reading, &book->contents, options.sheet, error));
    else
        sheet = first_visible_sheet(arena, &book->contents, &options.diagnostics);
    TRY(sheet_flatten(&flat, arena, &book->contents, sheet, &options, error));
    *source = NULL;
    if (!flat.columns.count)
        return (options.listed && options.listed->passes_over_empty) ||
               refuse_empty(&book->contents, sheet, &options, error);
    flat.csv.name = options.listed ? sheet_in_file(arena, feed->name, sheet->name) : feed->name;
    flat.csv.original = book->digest;
    options.encoding = "utf-8";
    options.dialect = (struct dialect){TEXT(","), .quote = '"'};
    options.states_delimiter = options.states_quote = true;
    options.fills_merged = false; /* which has been done, and by the ranges that there are */
    TRY(format_csv.open(source, arena, &flat.csv, &options, error));
    if (!(*source)->has_row_numbers)
        type_columns(*source, arena, &flat, options.has_decimal_comma);
    (*source)->sheet = arena_text(arena, sheet->name);
    (*source)->has_merged_rows = flat.last_merged_down >= (*source)->first_line;
    (*source)->has_merged_amounts = flat.last_merged_amount >= (*source)->first_line;
    return true;
}

/* ---- Writing ---- */

static bool refuse_excess(const char *what, int limit, struct error *error) {
    return FAIL_HINT(error, "Write it as CSV, which has room for any table.",
                     "a sheet cannot hold this table: it has room for %d %s", limit, what);
}

static bool put_text(struct sheet *sheet, size_t row, size_t column, struct text cell,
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
        TRY(put_text(sheet, 0, at - 1, sink->columns.names[at], error));
    return true;
}

static bool add_workbook_row(struct sink *sink, struct row row, struct buffer *to,
                             struct error *error) {
    (void)to;
    if (sink->rows + 1 == SHEET_ROWS)
        return refuse_excess("rows below the header", SHEET_ROWS - 1, error);
    SCOPED(arena) arena = {0};
    for (size_t at = 1, below = (size_t)sink->rows + 1; at < sink->columns.count; at++) {
        struct sheet_value value;
        struct text cell = row_cell(row, at);
        TRY(sheet_value_of(&arena, column_type(sink->columns, at), cell, &value)
                ? sheet_put_value(sink->state, below, at - 1, &value, error)
                : put_text(sink->state, below, at - 1, cell, error));
    }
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
    .open = open_sheet,
    .writer = {start_workbook, add_workbook_row, finish_workbook},
    .list = list_sheets,
};
