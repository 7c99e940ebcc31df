/* From a sheet's cells to CSV, so that its header is found and its rows are mended as any file's.
 */
#include <inttypes.h>

#include "pipeline/base/limits.h"
#include "pipeline/base/memory.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/formats/xlsx/contents.h"
#include "pipeline/data/formats/xlsx/merges.h"
#include "pipeline/data/table/batch.h"

enum {
    SPOOLED_AT_ONCE = 64 * KIB
};

enum sheet_doubt {
    DOUBT_HIDDEN,
    DOUBT_UNCOMPUTED,
    DOUBT_FOOTNOTE,
    SHEET_DOUBTS,
};

static const struct {
    enum diagnostic_id id;
    const char *words;
} doubt_kinds[SHEET_DOUBTS] = {
    [DOUBT_HIDDEN] = {ABOUT_HIDDEN, "in a hidden row or column, and read all the same"},
    [DOUBT_UNCOMPUTED] = {ABOUT_FORMULA,
                          "a formula whose result was not worked out when it was saved"},
    [DOUBT_FOOTNOTE] =
        {ABOUT_FOOTNOTE,
         "it ends in a raised mark, which may be an exponent, or has no note in the sheet"},
};

/* The columns from the first that holds anything to the last, counting from 1. */
struct extent {
    size_t first, last;
};

/* The width and the merged ranges are known only at the end, so a sheet may be read again. */
struct sheet_layout {
    struct extent extent;
    struct merges merges;
    bool is_known;
};

struct cell_tally {
    uint64_t cells;
    struct cell_address first;
};

struct sheet_reader {
    const struct contents *contents;
    const struct read_options *options;
    struct arena *arena;
    struct flat_sheet *flat;
    struct sheet_layout *layout;
    struct draft draft;
    struct buffer csv;
    size_t line;       /* of the CSV, on which the next row will start */
    size_t rows_given; /* or passed over */
    size_t full_rows_given;
    bool is_spoilt; /* by what has come to light since the first row was given */
    bool *hides_column;
    struct sheet_column *held; /* by column */
    struct cell_tally doubts[SHEET_DOUBTS];
    struct cell_tally marks[FOOTNOTE_MARKS];
    uint64_t explained_marks;

    struct arena scratch;
    struct cell_address at;
    bool hides_row;
    struct text *cells; /* by column */
    struct extent used;
    struct extent seen; /* without cells that have only spaces */

    size_t row_bytes;

    char type[sizeof "inlineStr"];
    uint64_t style;
    bool has_formula;
    bool has_value;
    struct rich_reader value;
};

static void count_cell_if(const struct sheet_reader *reader, struct cell_tally *tally,
                          bool applies) {
    if (applies && tally->cells++ == 0)
        tally->first = reader->at;
}

static uint64_t count_in(const struct xml_element *element, const char *name, uint64_t otherwise) {
    uint64_t count;
    return text_to_count(text_of(attribute_of(element, name)), &count) ? count : otherwise;
}

/* ---- Cells ---- */

static bool start_cell(struct sheet_reader *reader, const struct xml_element *element,
                       struct error *error) {
    struct text name = text_of(attribute_of(element, "r"));
    size_t column = take_cell_address(&name).column;
    column = column ? column : reader->at.column + 1;
    if (column <= reader->at.column || column > SHEET_COLUMNS)
        return package_refuse(reader->contents->package, error, "a cell of row %zu is out of place",
                              reader->at.row);
    reader->at.column = column;
    strncpy(reader->type, attribute_of(element, "t"), sizeof reader->type - 1);
    reader->style = count_in(element, "s", 0);
    reader->has_formula = reader->has_value = false;
    reader->value = (struct rich_reader){.text = reader->value.text};
    reader->value.text.size = 0;
    return true;
}

static struct classed_cell string_cell(struct sheet_reader *reader, struct rich_text rich) {
    if (rich.marks && reader->options->footnotes != FOOTNOTES_KEPT)
        rich.text.size = rich.body;
    for (size_t mark = 0; rich.marks && mark < FOOTNOTE_MARKS; mark++)
        count_cell_if(reader, &reader->marks[mark], rich.marks >> mark & 1);
    return (struct classed_cell){rich.text, class_of_string(rich.text)};
}

/* False if the value does not fit its type. */
static bool read_cell(struct sheet_reader *reader, struct rich_text value,
                      struct classed_cell *cell) {
    const struct contents *contents = reader->contents;
    const struct cell_style *style = reader->style < contents->styles.count
                                         ? contents->styles.items[reader->style]
                                         : contents->general;
    const struct stored_reading reading = {&reader->scratch, reader->options,
                                           contents->counts_from_1904};
    struct text type = text_of(reader->type);
    uint64_t index;
    if (!type.size || text_is(type, "n"))
        return read_stored_number(&reading, style, value.text, cell);
    if (text_is(type, "s")) {
        TRY(text_to_count(value.text, &index) && index < contents->texts.count);
        value = contents->texts.items[index];
    }
    bool is_false = text_is(value.text, "0") || text_is(value.text, "false");
    *cell = text_is(type, "b")
                ? (struct classed_cell){is_false ? TEXT("FALSE") : TEXT("TRUE"), CLASS_TRUTH}
            : text_is(type, "d") ? read_stored_moment(style, value.text)
            : text_is(type, "e") ? (struct classed_cell){value.text, CLASS_OTHER}
                                 : string_cell(reader, value);
    return true;
}

static bool is_left_out(const struct sheet_reader *reader, size_t column) {
    return reader->at.row <= reader->options->skip ||
           (reader->options->hidden == HIDDEN_DROPPED &&
            (reader->hides_row || reader->hides_column[column]));
}

static void put_cell(struct sheet_reader *reader, size_t column, struct classed_cell cell) {
    reader->cells[column] = cell.text;
    reader->held[column].last_rows[cell.class] = (uint32_t)reader->at.row;
    reader->row_bytes += cell.text.size;
}

/* The first cell of a range shows in the others even if its own row is left out. */
static bool end_cell(struct sheet_reader *reader, struct error *error) {
    struct cell_address at = reader->at;
    struct rich_text value = rich_take(&reader->value, &reader->scratch);
    struct merges *merges = &reader->layout->merges;
    struct merged_range *range = merged_range_at(merges, at);
    if (range ? range->first.row != at.row || range->first.column != at.column
              : is_left_out(reader, at.column))
        return true;
    struct classed_cell cell = {0};
    if (value.text.size && !read_cell(reader, value, &cell))
        return package_refuse(reader->contents->package, error,
                              "the cell %s holds %s, which does not fit its type",
                              cell_address_name(reader->arena, at), QUOTED(value.text));
    if (range)
        range->cell = (struct classed_cell){arena_text(merges->arena, cell.text), cell.class};
    if (is_left_out(reader, at.column))
        return true;
    bool has_result = value.text.size || (reader->has_value && strcmp(reader->type, "str") == 0);
    count_cell_if(reader, &reader->doubts[DOUBT_UNCOMPUTED],
                  reader->has_formula && (!has_result || reader->contents->has_stale_formulas));
    if (!cell.text.size)
        return true;
    count_cell_if(reader, &reader->doubts[DOUBT_HIDDEN],
                  (reader->hides_row || reader->hides_column[at.column]) &&
                      reader->options->hidden == HIDDEN_UNSTATED);
    reader->used = (struct extent){reader->used.last ? reader->used.first : at.column, at.column};
    if (unicode_trim(cell.text).size)
        reader->seen =
            (struct extent){reader->seen.last ? reader->seen.first : at.column, at.column};
    put_cell(reader, at.column, cell);
    return true;
}

/* ---- Rows ---- */

static bool start_row(struct sheet_reader *reader, const struct xml_element *element,
                      struct error *error) {
    uint64_t row = count_in(element, "r", reader->at.row + 1);
    if (row <= reader->at.row || row > SHEET_ROWS)
        return package_refuse(reader->contents->package, error, "row %" PRIu64 " is out of place",
                              row);
    reader->at = (struct cell_address){(size_t)row, 0};
    reader->row_bytes = 0;
    reader->hides_row = attribute_is_true(element, "hidden");
    merges_reach(&reader->layout->merges, reader->at.row, reader->layout->extent.last);
    return true;
}

static bool check_row_size(const struct sheet_reader *reader, struct error *error) {
    return reader->row_bytes + reader->value.text.size <= LIMIT_RECORD_BYTES ||
           FAIL(error, "%s:%zu: this row is past the limit of %d MiB", reader->contents->name,
                reader->at.row, LIMIT_RECORD_BYTES / MIB);
}

/* A header of several rows is always filled. A title or a note that is merely spread over its row
 * never is, so that it does not pass for a header or for values. */
static void fill_merged(struct sheet_reader *reader) {
    const struct read_options *options = reader->options;
    bool is_in_header = options->header_rows > 1 && reader->full_rows_given < options->header_rows;
    bool is_lone = reader->seen.first == reader->seen.last;
    for (struct cell_address at = {reader->at.row, reader->layout->extent.first};
         (is_in_header || options->fills_merged) && at.column <= reader->layout->extent.last;
         at.column++) {
        const struct merged_range *range = merged_range_at(&reader->layout->merges, at);
        if (range && range->cell.text.size && !reader->cells[at.column].size &&
            !is_left_out(reader, at.column) &&
            (is_in_header || !is_lone || range->first.column == at.column ||
             range->first.column != reader->seen.first))
            put_cell(reader, at.column, range->cell);
    }
}

static void give_empty_rows(struct sheet_reader *reader) {
    size_t count = reader->at.row - 1 - reader->rows_given;
    buffer_repeat(&reader->csv, '\n', count);
    reader->line += count;
    reader->rows_given = reader->at.row;
}

static void call_next_line_by_row(struct sheet_reader *reader) {
    *LIST_PUSH(reader->arena, reader->flat->csv.jumps) =
        (struct line_jump){reader->line, reader->at.row + 1};
}

/* A grid starts in column A, whatever is empty. */
static void widen_extent(struct sheet_reader *reader) {
    struct extent old = reader->layout->extent;
    size_t first = reader->options->keeps_empty_rows ? 1 : reader->used.first;
    reader->layout->extent =
        (struct extent){old.last ? MIN(old.first, first) : first, MAX(old.last, reader->used.last)};
    reader->is_spoilt |= old.last && (old.first != reader->layout->extent.first ||
                                      old.last != reader->layout->extent.last);
}

static void give_row(struct sheet_reader *reader) {
    give_empty_rows(reader);
    reader->full_rows_given++;
    struct buffer *csv = &reader->csv;
    size_t start = csv->size;
    for (size_t at = reader->layout->extent.first; at <= reader->layout->extent.last; at++) {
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
    return reader->is_spoilt || draft_append(&reader->draft, csv, error);
}

static bool end_row(struct sheet_reader *reader, struct error *error) {
    if (reader->used.last) {
        if (reader->seen.first == reader->seen.last &&
            reader->held[reader->seen.first].last_rows[CLASS_NUMBER] != reader->at.row)
            reader->explained_marks |= footnote_explained_by(reader->cells[reader->seen.first]);
        widen_extent(reader);
        fill_merged(reader);
        TRY(check_row_size(reader, error));
        give_row(reader);
    } else if (reader->hides_row && reader->options->hidden == HIDDEN_DROPPED &&
               reader->at.row > reader->options->skip) {
        give_empty_rows(reader);
        call_next_line_by_row(reader);
    }
    reader->used = reader->seen = (struct extent){0};
    arena_reset(&reader->scratch);
    return reader->csv.size < SPOOLED_AT_ONCE || spool(reader, error);
}

/* ---- The sheet ---- */

static bool add_merged_range(struct sheet_reader *reader, const struct xml_element *element,
                             struct error *error) {
    struct merges *merges = &reader->layout->merges;
    merges_add(merges, text_of(attribute_of(element, "ref")));
    reader->is_spoilt = true;
    return merges->arena->held <= LIMIT_WORKBOOK_BYTES ||
           FAIL_HINT(error, "Save the sheet as CSV.",
                     "the merged ranges of %s are past the limit of %d MiB", reader->contents->name,
                     LIMIT_WORKBOOK_BYTES / MIB);
}

static bool start_in_sheet(void *caller, const struct xml_element *element, struct error *error) {
    struct sheet_reader *reader = caller;
    if (element_is(element, "row", "c"))
        return start_cell(reader, element, error);
    if (element_is(element, "sheetData", "row"))
        return start_row(reader, element, error);
    if (element_is(element, "mergeCells", "mergeCell") && !reader->layout->is_known)
        return add_merged_range(reader, element, error);
    reader->has_formula |= element_is(element, "c", "f");
    reader->has_value |= element_is(element, "c", "v");
    if (element_is(element, "c", "is")) /* which outranks a copy of it in `v` */
        (void)rich_take(&reader->value, &reader->scratch);
    rich_start(&reader->value, element);
    if (element_is(element, "cols", "col") && attribute_is_true(element, "hidden") &&
        !reader->at.row)
        for (uint64_t at = count_in(element, "min", 1), last = count_in(element, "max", 0);
             at <= MIN(last, (uint64_t)SHEET_COLUMNS); at++)
            reader->hides_column[at] = true;
    return true;
}

static bool end_in_sheet(void *caller, const struct xml_element *element, struct text text,
                         struct error *error) {
    struct sheet_reader *reader = caller;
    if (!element_is(element, "c", "v") || !reader->value.text.size)
        rich_end(&reader->value, element, text);
    TRY(check_row_size(reader, error));
    return element_is(element, "row", "c")
               ? end_cell(reader, error)
               : !element_is(element, "sheetData", "row") || end_row(reader, error);
}

static bool read_sheet(struct sheet_reader *reader, const char *part, struct error *error) {
    size_t allowance = 4 * (size_t)MIB;
    SCOPED(arena) arena = {0};
    struct flat_sheet *flat = reader->flat;
    const struct extent *extent = &reader->layout->extent;
    reader->cells = ARENA_NEW(&arena, struct text, SHEET_COLUMNS + 1);
    reader->hides_column = ARENA_NEW(&arena, bool, SHEET_COLUMNS + 1);
    reader->held = ARENA_NEW(&arena, struct sheet_column, SHEET_COLUMNS + 1);
    reader->csv = reader->value.text = buffer_in(&arena);
    reader->line = 1;
    *flat = (struct flat_sheet){0};
    draft_hold(&reader->draft, &allowance);
    bool ok = package_walk(reader->contents->package, part,
                           (struct xml_visitor){start_in_sheet, end_in_sheet, reader}, error) &&
              spool(reader, error);
    if (ok && !reader->is_spoilt) {
        struct feed kept = *draft_keep(&reader->draft, reader->arena);
        kept.jumps = flat->csv.jumps;
        flat->csv = kept;
        for (size_t at = extent->first; at && at <= extent->last; at++)
            if (!reader->hides_column[at] || reader->options->hidden != HIDDEN_DROPPED)
                *LIST_PUSH(reader->arena, flat->columns) = reader->held[at];
    }
    draft_discard(&reader->draft);
    arena_free(&reader->scratch);
    return ok;
}

/* A mark is a footnote's if a note in the sheet starts with it. */
static void doubt_footnotes(struct sheet_reader *reader) {
    struct cell_tally *doubt = &reader->doubts[DOUBT_FOOTNOTE];
    for (size_t mark = 0; mark < FOOTNOTE_MARKS; mark++) {
        const struct cell_tally *tally = &reader->marks[mark];
        if (!tally->cells || (reader->explained_marks | FOOTNOTE_SIGN) >> mark & 1)
            continue;
        doubt->first =
            doubt->cells && doubt->first.row <= tally->first.row ? doubt->first : tally->first;
        doubt->cells += tally->cells;
    }
}

bool sheet_flatten(struct flat_sheet *flat, struct arena *arena, const struct contents *contents,
                   const struct sheet_entry *sheet, struct read_options *options,
                   struct error *error) {
    SCOPED(arena) ranges = {0};
    struct sheet_layout layout = {.merges.arena = &ranges};
    struct sheet_reader reader;
    do {
        reader = (struct sheet_reader){contents, options, arena, flat, .layout = &layout};
        merges_rewind(&layout.merges);
        TRY(read_sheet(&reader, sheet->part, error));
        layout.is_known = true;
    } while (reader.is_spoilt);
    FOR_EACH (range, layout.merges.ranges)
        if (range->cell.class == CLASS_NUMBER || range->cell.class == CLASS_DURATION)
            flat->last_merged_amount = range->first.row;
        else if (range->last.row > range->first.row && range->cell.text.size)
            flat->last_merged_down = range->first.row;
    if (options->footnotes == FOOTNOTES_UNSTATED)
        doubt_footnotes(&reader);
    for (size_t doubt = 0; doubt < SHEET_DOUBTS; doubt++) {
        struct cell_tally tally = reader.doubts[doubt];
        if (tally.cells)
            diagnose(arena, &options->diagnostics, doubt_kinds[doubt].id,
                     "%" PRIu64 " cell%s, %s%s: %s", tally.cells, plural(tally.cells),
                     tally.cells == 1 ? "" : "the first ", cell_address_name(arena, tally.first),
                     doubt_kinds[doubt].words);
    }
    return true;
}
