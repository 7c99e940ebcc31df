/* From a sheet's cells to CSV, so that its header is found and its rows are mended as any file's.
 */
#include <inttypes.h>

#include "pipeline/base/limits.h"
#include "pipeline/base/memory.h"
#include "pipeline/data/formats/xlsx/contents.h"
#include "pipeline/data/table/batch.h"
#include "pipeline/data/value/census.h"

enum {
    SPOOLED_AT_ONCE = 64 * KIB
};

enum sheet_doubt {
    DOUBT_HIDDEN,
    DOUBT_UNCOMPUTED,
    DOUBT_ROUNDED,
    SHEET_DOUBTS,
};

static const struct {
    enum diagnostic_id id;
    const char *words;
} doubt_kinds[SHEET_DOUBTS] = {
    [DOUBT_HIDDEN] = {ABOUT_HIDDEN, "in a hidden row or column, and read all the same"},
    [DOUBT_UNCOMPUTED] = {ABOUT_FORMULA, "a formula whose result was never saved, so it is blank"},
    [DOUBT_ROUNDED] = {ABOUT_HIDDEN_DIGITS,
                       "read as shown, though the workbook holds more of the value"},
};

/* The columns from the first that holds anything to the last, counting from 1. */
struct extent {
    size_t first, last;
};

struct sheet_reader {
    const struct contents *contents;
    const struct read_options *options;
    struct arena *arena;
    struct draft draft;
    struct buffer csv;
    struct feed *feed;
    size_t line;       /* of the CSV, on which the next row will start */
    size_t rows_given; /* or passed over */
    struct extent extent;
    bool is_ragged; /* the extent has grown since the first row was given */
    bool *hides_column;
    struct sheet_column *held; /* by column */
    sheet_columns *columns;    /* those of the CSV, at the end */
    struct {
        uint64_t cells;
        const char *first;
    } doubts[SHEET_DOUBTS];

    struct arena scratch;
    size_t row;
    bool hides_row;
    struct text *cells; /* by column */
    struct extent used;
    size_t row_bytes;

    size_t column;
    char type[sizeof "inlineStr"];
    uint64_t style;
    bool has_formula;
    struct buffer value;
};

static const char *cell_name(struct sheet_reader *reader) {
    char letters[sizeof "XFD"] = "";
    size_t start = sizeof letters - 1;
    for (size_t rest = reader->column; rest && start; rest = (rest - 1) / 26)
        letters[--start] = (char)('A' + (rest - 1) % 26);
    return arena_format(reader->arena, "%s%zu", letters + start, reader->row);
}

static void doubt_if(struct sheet_reader *reader, enum sheet_doubt doubt, bool applies) {
    if (applies && reader->doubts[doubt].cells++ == 0)
        reader->doubts[doubt].first = cell_name(reader);
}

static uint64_t count_in(const struct xml_element *element, const char *name, uint64_t otherwise) {
    uint64_t count;
    return text_to_count(text_of(attribute_of(element, name)), &count) ? count : otherwise;
}

/* ---- Cells ---- */

static bool start_cell(struct sheet_reader *reader, const struct xml_element *element,
                       struct error *error) {
    size_t column = 0;
    for (const char *letter = attribute_of(element, "r");
         ascii_is_letter(*letter) && column <= SHEET_COLUMNS; letter++)
        column = column * 26 + (size_t)(ascii_upper(*letter) - 'A' + 1);
    column = column ? column : reader->column + 1;
    if (column <= reader->column || column > SHEET_COLUMNS)
        return package_refuse(reader->contents->package, error, "a cell of row %zu is out of place",
                              reader->row);
    reader->column = column;
    strncpy(reader->type, attribute_of(element, "t"), sizeof reader->type - 1);
    reader->style = count_in(element, "s", 0);
    reader->has_formula = false;
    reader->value.size = 0;
    return true;
}

/* False if the value does not fit its type. */
static bool text_of_cell(struct sheet_reader *reader, struct text *text) {
    const struct contents *contents = reader->contents;
    const struct read_options *options = reader->options;
    struct text value = buffer_text(&reader->value);
    struct text type = text_of(reader->type);
    uint64_t index;
    if (text_is(type, "s")) {
        TRY(text_to_count(value, &index) && index < contents->texts.count);
        *text = contents->texts.items[index];
    } else if (text_is(type, "b")) {
        *text = text_is(value, "0") || text_is(value, "false") ? TEXT("FALSE") : TEXT("TRUE");
    } else if (type.size && !text_is(type, "n")) {
        *text = arena_text(&reader->scratch, value);
    } else {
        struct showing showing = {&reader->scratch, contents->counts_from_1904,
                                  options->has_decimal_comma,
                                  .is_stored = options->numbers == NUMBERS_STORED};
        struct buffer shown = buffer_in(&reader->scratch);
        TRY(show_number(&showing,
                        reader->style < contents->styles.count
                            ? contents->styles.items[reader->style]
                            : contents->general,
                        value, &shown));
        doubt_if(reader, DOUBT_ROUNDED,
                 showing.hides_digits && options->numbers == NUMBERS_UNSTATED);
        *text = buffer_text(&shown);
    }
    return true;
}

/* A number counts as one if it is shown so, and not as a code, a time, or in a second currency. */
static enum cell_class class_of_cell(struct sheet_reader *reader, struct text shown) {
    struct sheet_column *column = &reader->held[reader->column];
    struct ordinal value;
    if (reader->type[0] && strcmp(reader->type, "n") != 0)
        return strcmp(reader->type, "b") == 0   ? CLASS_TRUTH
               : strcmp(reader->type, "e") == 0 ? CLASS_OTHER
                                                : class_of_string(shown);
    if (is_iso_date(shown))
        return CLASS_DATE;
    if (class_of_string(shown) == CLASS_CODE ||
        ordinal_recognise(&reader->scratch,
                          reader->options->has_decimal_comma ? COMMA_IS_DECIMAL
                                                             : COMMA_GROUPS_THOUSANDS,
                          shown, &value) != NUMBER_OK ||
        form_measure(value.form) != OF_AMOUNT || text_contains(shown, TEXT("°")))
        return CLASS_OTHER;
    column->unit = column->unit ? column->unit : value.unit;
    return !value.unit || value.unit == column->unit ? CLASS_NUMBER : CLASS_OTHER;
}

static bool end_cell(struct sheet_reader *reader, struct error *error) {
    bool is_hidden = reader->hides_row || reader->hides_column[reader->column];
    if (reader->row <= reader->options->skip ||
        (is_hidden && reader->options->hidden == HIDDEN_DROPPED))
        return true;
    doubt_if(reader, DOUBT_UNCOMPUTED,
             reader->has_formula && !reader->value.size && strcmp(reader->type, "str") != 0);
    struct text *cell = &reader->cells[reader->column];
    if (reader->value.size && !text_of_cell(reader, cell))
        return package_refuse(reader->contents->package, error,
                              "the cell %s holds %s, which does not fit its type",
                              cell_name(reader), QUOTED(buffer_text(&reader->value)));
    doubt_if(reader, DOUBT_HIDDEN,
             cell->size && is_hidden && reader->options->hidden == HIDDEN_UNSTATED);
    if (cell->size)
        reader->used = (struct extent){reader->used.last ? reader->used.first : reader->column,
                                       reader->column};
    if (cell->size)
        reader->held[reader->column].last_rows[class_of_cell(reader, *cell)] =
            (uint32_t)reader->row;
    reader->row_bytes += cell->size;
    return true;
}

/* ---- Rows ---- */

static bool start_row(struct sheet_reader *reader, const struct xml_element *element,
                      struct error *error) {
    uint64_t row = count_in(element, "r", reader->row + 1);
    if (row <= reader->row || row > SHEET_ROWS)
        return package_refuse(reader->contents->package, error, "row %" PRIu64 " is out of place",
                              row);
    reader->row = (size_t)row;
    reader->column = reader->row_bytes = 0;
    reader->hides_row = attribute_is_true(element, "hidden");
    return true;
}

static void give_empty_rows(struct sheet_reader *reader) {
    size_t count = reader->row - 1 - reader->rows_given;
    buffer_repeat(&reader->csv, '\n', count);
    reader->line += count;
    reader->rows_given = reader->row;
}

static void call_next_line_by_row(struct sheet_reader *reader) {
    *LIST_PUSH(reader->arena, reader->feed->jumps) =
        (struct line_jump){reader->line, reader->row + 1};
}

/* A grid starts in column A, whatever is empty. */
static void widen_extent(struct sheet_reader *reader) {
    struct extent old = reader->extent;
    size_t first = reader->options->keeps_empty_rows ? 1 : reader->used.first;
    reader->extent =
        (struct extent){old.last ? MIN(old.first, first) : first, MAX(old.last, reader->used.last)};
    reader->is_ragged |=
        old.last && (old.first != reader->extent.first || old.last != reader->extent.last);
}

static void give_row(struct sheet_reader *reader) {
    give_empty_rows(reader);
    widen_extent(reader);
    struct buffer *csv = &reader->csv;
    size_t start = csv->size;
    for (size_t at = reader->extent.first; at <= reader->extent.last; at++) {
        if (reader->hides_column[at] && reader->options->hidden == HIDDEN_DROPPED)
            continue;
        buffer_add_cell(csv, reader->cells[at]);
        buffer_add_byte(csv, ',');
        reader->cells[at] = NO_TEXT;
    }
    csv->data[csv->size - 1] = '\n';
    size_t lines = count_line_ends(text_after(buffer_text(csv), start));
    reader->line += lines;
    if (lines > 1)
        call_next_line_by_row(reader);
}

static bool spool(struct sheet_reader *reader, struct error *error) {
    struct text csv = buffer_text(&reader->csv);
    reader->csv.size = 0;
    return reader->is_ragged || draft_append(&reader->draft, csv, error);
}

static bool end_row(struct sheet_reader *reader, struct error *error) {
    if (reader->used.last) {
        give_row(reader);
    } else if (reader->hides_row && reader->options->hidden == HIDDEN_DROPPED &&
               reader->row > reader->options->skip) {
        give_empty_rows(reader);
        call_next_line_by_row(reader);
    }
    reader->used = (struct extent){0};
    arena_reset(&reader->scratch);
    return reader->csv.size < SPOOLED_AT_ONCE || spool(reader, error);
}

/* ---- The sheet ---- */

static bool start_in_sheet(void *caller, const struct xml_element *element, struct error *error) {
    struct sheet_reader *reader = caller;
    if (element_is(element, "row", "c"))
        return start_cell(reader, element, error);
    if (element_is(element, "sheetData", "row"))
        return start_row(reader, element, error);
    reader->has_formula |= element_is(element, "c", "f");
    if (element_is(element, "cols", "col") && attribute_is_true(element, "hidden") && !reader->row)
        for (uint64_t at = count_in(element, "min", 1), last = count_in(element, "max", 0);
             at <= MIN(last, (uint64_t)SHEET_COLUMNS); at++)
            reader->hides_column[at] = true;
    return true;
}

static bool end_in_sheet(void *caller, const struct xml_element *element, struct text text,
                         struct error *error) {
    struct sheet_reader *reader = caller;
    add_cell_text(&reader->value, element, text);
    if (reader->row_bytes + reader->value.size > LIMIT_RECORD_BYTES)
        return FAIL(error, "%s:%zu: this row is past the limit of %d MiB", reader->contents->name,
                    reader->row, LIMIT_RECORD_BYTES / MIB);
    return element_is(element, "row", "c")
               ? end_cell(reader, error)
               : !element_is(element, "sheetData", "row") || end_row(reader, error);
}

/* The width is known only at the end. If it has grown on the way, this is to be done again. */
static bool read_sheet(struct sheet_reader *reader, const char *part, struct error *error) {
    size_t allowance = 4 * (size_t)MIB;
    SCOPED(arena) arena = {0};
    reader->cells = ARENA_NEW(&arena, struct text, SHEET_COLUMNS + 1);
    reader->hides_column = ARENA_NEW(&arena, bool, SHEET_COLUMNS + 1);
    reader->held = ARENA_NEW(&arena, struct sheet_column, SHEET_COLUMNS + 1);
    reader->csv = reader->value = buffer_in(&arena);
    reader->line = 1;
    *reader->feed = (struct feed){0};
    draft_hold(&reader->draft, &allowance);
    bool ok = package_walk(reader->contents->package, part,
                           (struct xml_visitor){start_in_sheet, end_in_sheet, reader}, error) &&
              spool(reader, error);
    if (ok && !reader->is_ragged) {
        struct feed kept = *draft_keep(&reader->draft, reader->arena);
        kept.name = reader->contents->name;
        kept.jumps = reader->feed->jumps;
        *reader->feed = kept;
        for (size_t at = reader->extent.first; at <= reader->extent.last; at++)
            if (!reader->hides_column[at] || reader->options->hidden != HIDDEN_DROPPED)
                *LIST_PUSH(reader->arena, *reader->columns) = reader->held[at];
    }
    draft_discard(&reader->draft);
    arena_free(&reader->scratch);
    return ok;
}

bool sheet_as_csv(struct feed *csv, sheet_columns *columns, struct arena *arena,
                  const struct contents *contents, const struct sheet_entry *sheet,
                  struct read_options *options, struct error *error) {
    struct sheet_reader reader = {0};
    do {
        reader = (struct sheet_reader){
            contents, options, arena, .feed = csv, .columns = columns, .extent = reader.extent};
        TRY(read_sheet(&reader, sheet->part, error));
    } while (reader.is_ragged);
    if (!reader.extent.last)
        return FAIL_HINT(error,
                         contents->sheets.count > 1 ? "Choose another, with the input's sheet."
                                                    : "A table needs at least its header.",
                         "the sheet %s of %s is empty%s", QUOTED(sheet->name), contents->name,
                         options->skip ? " after the rows that skip leaves out" : "");
    for (size_t doubt = 0; doubt < SHEET_DOUBTS; doubt++) {
        uint64_t cells = reader.doubts[doubt].cells;
        if (cells)
            diagnose(arena, &options->diagnostics, doubt_kinds[doubt].id,
                     "%" PRIu64 " cell%s, %s%s: %s", cells, plural(cells),
                     cells == 1 ? "" : "the first ", reader.doubts[doubt].first,
                     doubt_kinds[doubt].words);
    }
    return true;
}
