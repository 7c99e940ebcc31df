/* Two ways lead through a record. The quick one jumps between the delimiters, quotes and line ends
 * that a vector scan has marked, and gives up at anything unusual. The careful one, in scanner.c,
 * takes the rest, and is the only one that reports faults. */
#include "pipeline/data/formats/csv/records.h"

#include "pipeline/base/platform/marks.h"
#include "pipeline/data/formats/csv/scanner.h"

enum {
    USUAL_READ_BYTES = 64 * KIB,
    LONGEST_ERROR = sizeof "#DIV/0!" /* with what ends its cell */
};

static struct text unread(const struct records *records) {
    return text_after(buffer_text(&records->window), records->position);
}

static bool has_read_all(const struct records *records) {
    return records->decoder.has_ended && !decoder_has_fault(&records->decoder);
}

/* The line of the byte `offset` bytes into what is unread. */
static size_t line_at(const struct records *records, size_t offset) {
    return records->line + count_line_ends(text_slice(unread(records), 0, offset));
}

static bool fail_at(const struct records *records, size_t offset, struct error *error) {
    return FAIL_WITHIN(error, "%s:%zu: ", records->decoder.feed->name,
                       feed_line(records->decoder.feed, line_at(records, offset)));
}

static void mark_window(struct records *records) {
    struct text window = buffer_text(&records->window);
    char wanted[4] = {'"', '\r', '\n', '\n'};
    if (records->dialect.delimiter.size)
        wanted[3] = records->dialect.delimiter.data[0];
    records->marks = memory_resize(records->marks, mark_blocks(window.size), sizeof(uint64_t));
    marks_find(window.data, window.size, wanted, records->marks);
    records->is_marked = true;
}

/* Reads at least as much as is waiting, so that a long record is scanned only a few times. */
static bool refill(struct records *records, struct error *error) {
    if (decoder_has_fault(&records->decoder)) {
        error_set(error, "this line has %s", records->decoder.fault);
        error_hint(error, "%s", records->decoder.fault_hint);
        return fail_at(records, unread(records).size, error);
    }
    struct buffer *window = &records->window;
    buffer_consume(window, records->position);
    records->position = 0;
    records->is_marked = false;
    size_t more = MAX(records->read_bytes, MIN(window->size, (size_t)LIMIT_RECORD_BYTES / 4));
    return decoder_read(&records->decoder, more, window, error);
}

bool records_peek(struct records *records, size_t bytes, struct text *text, struct error *error) {
    if (unread(records).size < bytes / 2 && !records->decoder.has_ended &&
        !decoder_has_fault(&records->decoder)) {
        buffer_consume(&records->window, records->position);
        records->position = 0;
        records->is_marked = false;
        TRY(decoder_read(&records->decoder, bytes - records->window.size, &records->window, error));
    }
    *text = text_slice(unread(records), 0, MIN(bytes, unread(records).size));
    return true;
}

void records_pass(struct records *records, size_t bytes, size_t lines, struct buffer *taken) {
    records->position += bytes;
    records->line += lines;
    if (!taken)
        return;
    struct buffer rest = *taken;
    rest.size = 0;
    buffer_add(&rest, unread(records));
    *taken = records->window;
    taken->size = records->position;
    records->window = rest;
    records->position = 0;
    records->is_marked = false;
}

static void reserve_cells(struct records *records, size_t count) {
    if (count > records->cell_room) {
        records->cell_room = 2 * count;
        records->cells = memory_resize(records->cells, records->cell_room, sizeof *records->cells);
    }
}

/* ---- The quick way ---- */

struct hurry {
    struct text window;
    struct mark_cursor cursor;
    size_t inner_lines;
};

static struct text undouble_quotes(struct arena *arena, struct text cell) {
    char *plain = arena_bytes(arena, cell.size);
    size_t size = 0;
    for (size_t i = 0; i < cell.size; i += cell.data[i] == '"' ? 2 : 1)
        plain[size++] = cell.data[i];
    return (struct text){plain, size};
}

/* Takes the cell whose quote opens at `start`. Returns the mark that ends it, or NO_MARK. */
static inline size_t take_quoted(struct hurry *hurry, size_t start, struct arena *copies,
                                 struct text *cell) {
    const char *bytes = hurry->window.data;
    bool has_quotes = false;
    size_t after_cr = NO_MARK;
    for (size_t mark; (mark = marks_next(&hurry->cursor)) != NO_MARK;) {
        if (bytes[mark] != '"') {
            hurry->inner_lines += bytes[mark] == '\r' || (bytes[mark] == '\n' && mark != after_cr);
            after_cr = bytes[mark] == '\r' ? mark + 1 : NO_MARK;
            continue;
        }
        size_t after = marks_next(&hurry->cursor);
        if (after == NO_MARK || after != mark + 1)
            return NO_MARK;
        if (bytes[after] != '"') {
            *cell = (struct text){bytes + start + 1, mark - start - 1};
            if (has_quotes)
                *cell = undouble_quotes(copies, *cell);
            return after;
        }
        has_quotes = true;
    }
    return NO_MARK;
}

static bool give_up(const struct hurry *hurry, bool *has_run_out) {
    *has_run_out = hurry->cursor.block >= hurry->cursor.blocks;
    return false;
}

/* Sets `*has_run_out` if it gave up only because the record goes on past the window. */
static bool next_quickly(struct records *records, struct record *record, bool *has_run_out) {
    struct hurry hurry = {buffer_text(&records->window),
                          marks_from(records->marks, records->window.size, records->position), 0};
    const char *bytes = hurry.window.data;
    bool has_quotes = false;
    size_t count = 0;
    size_t end = records->position - 1;
    do {
        size_t start = end + 1;
        end = marks_next(&hurry.cursor);
        if (end == NO_MARK || count == records->cell_room)
            return give_up(&hurry, has_run_out);
        struct text *cell = &records->cells[count++];
        *cell = (struct text){bytes + start, end - start};
        if (bytes[end] == '"') {
            has_quotes = true;
            end = end == start ? take_quoted(&hurry, start, &records->copies, cell) : NO_MARK;
            if (end == NO_MARK)
                return give_up(&hurry, has_run_out);
        }
    } while (bytes[end] != '\n' && bytes[end] != '\r');

    struct text spelling = {bytes + records->position, end - records->position};
    bool is_cr = bytes[end] == '\r';
    if ((is_cr && end + 1 == hurry.window.size) || spelling.size > LIMIT_RECORD_BYTES ||
        count > LIMIT_COLUMNS)
        return false;
    bool has_commas = text_equal(records->dialect.delimiter, TEXT(","));
    *record = (struct record){
        records->cells, count, records->line, spelling, has_commas && !has_quotes, false};
    records->position = end + 1 + (is_cr && bytes[end + 1] == '\n');
    records->line += 1 + hurry.inner_lines;
    return true;
}

/* ---- The careful way ---- */

static bool refuse_quote(const struct records *records, struct scan scan, struct error *error) {
    if (scan.result == SCAN_STRAY_QUOTE) {
        error_set(error, "the quoted cell that opens here goes on after its closing quote");
        struct text before = text_slice(unread(records), scan.open_quote, scan.size + 1);
        error_detail(error, "that quote is on line %zu, and ends %s",
                     feed_line(records->decoder.feed, line_at(records, scan.size)),
                     QUOTED(text_after(before, 1)));
        error_hint(error, "Write a quote inside a quoted cell twice, or add the missing one.");
    } else {
        error_set(error, "the quote that opens here never closes");
        error_hint(error, "Add the closing quote, or remove this one.");
    }
    error_hint(error, "If the file quotes in another way, give the input's escape (such as '\\') "
                      "or quote (such as none). If this is a title, give its skip.");
    return fail_at(records, scan.open_quote, error);
}

static bool check_limits(const struct records *records, struct scan scan, struct error *error) {
    if (scan.cells > LIMIT_COLUMNS) {
        return FAIL_HINT(error,
                         "Check that the file has line ends, and that its delimiter is right.",
                         "this row has more than the limit of %d columns", LIMIT_COLUMNS) ||
               fail_at(records, 0, error);
    }
    if (scan.size <= LIMIT_RECORD_BYTES)
        return true;
    bool in_quotes = scan.open_quote != NO_QUOTE;
    error_set(error, "%s the limit of %d MiB for one row",
              in_quotes ? "the quote that opens here does not close within" : "this row is past",
              LIMIT_RECORD_BYTES / MIB);
    error_hint(error, in_quotes ? "Add the closing quote, or remove this one."
                                : "Check that the file is CSV and has line ends.");
    return fail_at(records, in_quotes ? scan.open_quote : 0, error);
}

static struct scan scan_next(const struct records *records) {
    struct scan scan =
        scan_record(unread(records), &records->dialect,
                    records->decoder.has_ended || decoder_has_fault(&records->decoder));
    /* Bytes that are not text are reported in their turn, after every record that ends before them.
     */
    bool is_cut_short = scan.result == SCAN_UNCLOSED_QUOTE ||
                        (scan.result == SCAN_RECORD && scan.next == scan.size);
    if (decoder_has_fault(&records->decoder) && is_cut_short)
        scan.result = SCAN_NEEDS_MORE;
    return scan;
}

static bool next_carefully(struct records *records, struct record *record, struct error *error) {
    struct scan scan;
    for (;;) {
        if (has_read_all(records) && !unread(records).size) {
            *record = (struct record){.line = records->line};
            return true;
        }
        scan = scan_next(records);
        TRY(check_limits(records, scan, error));
        if (scan.result != SCAN_NEEDS_MORE)
            break;
        TRY(refill(records, error));
    }
    if (scan.result != SCAN_RECORD)
        return refuse_quote(records, scan, error);

    struct text spelling = text_slice(unread(records), 0, scan.size);
    reserve_cells(records, scan.cells);
    split_record(spelling, &records->dialect, &records->copies, records->cells, scan.cells);
    *record =
        (struct record){records->cells, scan.cells, records->line,
                        spelling,       false,      has_idle_quotes(spelling, &records->dialect)};
    records->line = line_at(records, scan.next);
    records->position += scan.next;
    return true;
}

static bool next_record(struct records *records, struct record *record, struct error *error) {
    if (records->copies.block)
        arena_reset(&records->copies);
    while (records->may_hurry) {
        bool has_run_out = false;
        if (!records->is_marked)
            mark_window(records);
        if (next_quickly(records, record, &has_run_out))
            return true;
        if (!has_run_out || records->decoder.has_ended || decoder_has_fault(&records->decoder) ||
            unread(records).size > LIMIT_RECORD_BYTES)
            break;
        TRY(refill(records, error));
    }
    return next_carefully(records, record, error);
}

/* A row that starts with an error such as #N/A is no comment. */
bool starts_as_comment(struct text text, text_list comments) {
    FOR_EACH (comment, comments) {
        if (!text_starts_with(text, *comment))
            continue;
        size_t size = 0;
        while (size < MIN(text.size, (size_t)LONGEST_ERROR) &&
               !strchr(",;|\t\r\n", text.data[size]))
            size++;
        return !is_spreadsheet_error(text_slice(text, 0, size));
    }
    return false;
}

/* A comment is read as one cell, whatever quotes it holds. */
static bool pass_comments(struct records *records, struct error *error) {
    for (;;) {
        FOR_EACH (comment, records->comments)
            while (unread(records).size < MAX(comment->size, (size_t)LONGEST_ERROR) &&
                   !records->decoder.has_ended && !decoder_has_fault(&records->decoder))
                TRY(refill(records, error));
        if (!starts_as_comment(unread(records), records->comments))
            return true;
        struct dialect dialect = records->dialect;
        struct record comment;
        records->dialect = (struct dialect){0};
        bool ok = next_carefully(records, &comment, error);
        records->dialect = dialect;
        TRY(ok);
    }
}

bool records_next(struct records *records, struct record *record, struct error *error) {
    TRY((!records->comments.count || pass_comments(records, error)) &&
        next_record(records, record, error));
    if (records->decoder.feed->jumps.count)
        record->line = feed_line(records->decoder.feed, record->line);
    return true;
}

bool records_open(struct records *records, const struct feed *feed,
                  const struct read_options *options, struct error *error) {
    /* A skipped line is read as one cell, whatever quotes it holds. */
    *records = (struct records){
        .read_bytes = options->read_bytes ? options->read_bytes : USUAL_READ_BYTES,
        .line = 1,
    };
    TRY(decoder_open(&records->decoder, feed, options->encoding, error));
    struct record skipped = {.count = 1};
    for (size_t i = 0; i < options->skip && skipped.count; i++)
        TRY(records_next(records, &skipped, error));

    const struct dialect *dialect = &options->dialect;
    records->dialect = *dialect;
    records->comments = options->comments;
    records->may_hurry = dialect->delimiter.size <= 1 && dialect->quote == '"' &&
                         !dialect->never_doubles && marks_use_vectors();
    return true;
}

void records_close(struct records *records) {
    decoder_close(&records->decoder);
    buffer_free(&records->window);
    free(records->marks);
    free(records->cells);
    arena_free(&records->copies);
    *records = (struct records){0};
}
