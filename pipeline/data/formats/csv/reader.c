#include "pipeline/data/formats/csv/csv.h"

#include "pipeline/base/platform/marks.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/formats/csv/regular.h"

/* What text_to_count can read back. */
#define LARGEST_ROW_NUMBER UINT64_C(999999999999999999)

enum {
    QUICKLY_SURVEYED = 256 * KIB,
    RARE_ONE_IN = 20,
    CUT_AT_ONCE = MIB,
    LONGEST_PAUSE = 32,
};

/* What can be wrong with a row without stopping the reading. */
enum oddity {
    SHORT_ROW,
    EXTRA_DELIMITERS,
    OFF_BY_ONE, /* one of those two as well */
    REPEATED_HEADER,
    IDLE_QUOTES,
    QUOTED_ROWS,
    COMMA_IN_ONLY_COLUMN,
    EMPTY_GRID_ROW,
    EMPTY_SAVED_ROW,
    ODDITY_KINDS,
};

static const struct {
    enum diagnostic_id id;
    const char *words;
    const char *remedy; /* in place of the usual one */
} oddity_kinds[ODDITY_KINDS] = {
    [SHORT_ROW] = {ABOUT_RAGGED, .words = "fewer cells than the header, so padded with blanks"},
    [EXTRA_DELIMITERS] =
        {ABOUT_RAGGED,
         .words = "more cells than the header, but the extra ones are empty and were dropped"},
    [OFF_BY_ONE] =
        {ABOUT_SHIFTED,
         .words =
             "one cell fewer or more than the header, so its cells may be in the wrong columns"},
    [REPEATED_HEADER] = {ABOUT_REPEATED_HEADER,
                         .words = "the header is repeated, and was kept as data"},
    [IDLE_QUOTES] = {ABOUT_QUOTE, "a quote was kept as text, since it does not start its cell",
                     "check for a missing delimiter; if a space follows each comma, give the "
                     "input's delimiter: ', ', and if it is text, quote: '\"'"},
    [QUOTED_ROWS] = {ABOUT_QUOTE,
                     .words = "a cell in quotes runs over lines that could each be a row"},
    [COMMA_IN_ONLY_COLUMN] = {ABOUT_DELIMITER,
                              "a delimiter was kept as text, since the header has one column",
                              "give the input's delimiter (none, if this is right) or skip (for a "
                              "title above the header)"},
    [EMPTY_SAVED_ROW] = {ABOUT_BLANK_ROW, .words =
                                              "every cell is empty and there is no " ROW_COLUMN
                                              " to go by, so it was kept as a row of unknowns"},
    [EMPTY_GRID_ROW] = {ABOUT_EMPTY_ROW, .words = "every cell is empty, so it was dropped"},
};

struct csv_reader {
    struct source source;
    struct arena *arena;
    struct feed feed;
    struct read_options options;
    struct records records;

    struct header header;
    struct text *header_cells;    /* as the file spells them */
    const struct text *top_cells; /* those of its first row */

    size_t header_width; /* with any empty columns at the right */
    size_t width;        /* without them */

    struct record waiting; /* read but not yet delivered, if its count is not 0 */
    size_t blank_lines;    /* to deliver before it, in a file of one column */
    struct buffer blanks;  /* those lines, each with an end, since some may hold spaces */
    size_t blanks_given;   /* in bytes */
    uint64_t last_number;  /* the greatest `_row` given or taken */
    size_t rows_given;
    bool owes_survey;
    struct line_noter line_noter;

    struct regular_form regular; /* its width is 0 if no row can be regular */
    struct buffer cut_work;
    size_t pause, paused; /* rows to read one by one, after a cut that has found none */

    diagnostic_list diagnostics;
    struct {
        size_t rows;
        size_t first_line;
    } oddities[ODDITY_KINDS];
};

static bool is_empty(const struct record *record) {
    for (size_t i = 0; i < record->count; i++)
        if (record->cells[i].size)
            return false;
    return true;
}

static bool is_line_of_spaces(const struct record *record) {
    return record->count == 1 && record->spelling.size && !unicode_trim(record->spelling).size;
}

/* ---- The header ---- */

static void close_reader(void *reader) {
    records_close(&((struct csv_reader *)reader)->records);
    buffer_free(&((struct csv_reader *)reader)->cut_work);
}

/* Goes back to the top, and reads the header or, if there is none, the first row that has cells. */
static bool read_first_record(const struct csv_reader *reader, struct records *records,
                              struct record *record, struct error *error) {
    records_close(records);
    TRY(records_open(records, &reader->feed, &reader->options, error));
    do
        TRY(records_next(records, record, error));
    while (record->count &&
           (reader->options.has_no_header ? !record->spelling.size
                                          : is_empty(record) || is_line_of_spaces(record)));
    if (record->count)
        return true;
    return FAIL_HINT(error, "A table needs at least its header line.", "%s is empty%s",
                     reader->feed.name,
                     reader->options.states_skip ? " after the lines that skip leaves out" : "");
}

static bool read_lower_header_row(const struct csv_reader *reader, struct records *records,
                                  struct record *record, struct error *error) {
    return records_next(records, record, error) &&
           (record->count || FAIL_HINT(error, "Check the input's header_rows and skip.",
                                       "%s ends within its header of %zu rows", reader->feed.name,
                                       reader->options.header_rows));
}

/* Opens `records` at the first row. */
static bool open_at_rows(const struct csv_reader *reader, struct records *records,
                         struct error *error) {
    struct record header;
    if (reader->options.has_no_header) {
        records_close(records);
        return records_open(records, &reader->feed, &reader->options, error);
    }
    TRY(read_first_record(reader, records, &header, error));
    for (size_t row = 1; row < reader->options.header_rows; row++)
        TRY(read_lower_header_row(reader, records, &header, error));
    return true;
}

static bool survey_rows(struct csv_reader *reader, struct survey *survey, struct error *error) {
    struct records records = {0};
    bool ok =
        open_at_rows(reader, &records, error) &&
        csv_survey(&records, reader->options.renumbers ? NO_COLUMN : reader->header.row_column,
                   survey, error);
    records_close(&records);
    if (ok && reader->header.row_column != NO_COLUMN)
        reader->last_number = MAX(survey->last_number, reader->options.numbers_taken);
    reader->owes_survey = false;
    return ok;
}

static void report_new_names(struct csv_reader *reader) {
    const size_t most_listed = 6;
    string_list changes = reader->header.changes;
    struct buffer warning = buffer_in(reader->arena);
    buffer_add_string(&warning, "the header has repeated or empty names, so ");
    for (size_t i = 0; i < MIN(changes.count, most_listed); i++)
        buffer_format(&warning, "%s%s", i ? ", " : "", changes.items[i]);
    if (changes.count > most_listed)
        buffer_format(&warning, ", and %zu more are renamed", changes.count - most_listed);
    diagnose(reader->arena, &reader->diagnostics, ABOUT_RENAMED, "%s", buffer_string(&warning));
}

static void find_regular_form(struct csv_reader *reader) {
    struct text name = reader->options.has_no_header ? NO_TEXT : reader->header_cells[0];
    struct text delimiter = reader->options.dialect.delimiter;
    if (reader->records.may_hurry && marks_are_quick() && delimiter.size && reader->width > 1 &&
        !reader->feed.jumps.count && !reader->options.comments.count &&
        reader->options.header_rows <= 1 && reader->header.row_column == NO_COLUMN &&
        !text_contains(name, TEXT("\"")))
        reader->regular = (struct regular_form){delimiter.data[0], reader->width, name};
}

/* Makes one record of a header of several rows, the first of which has been read. */
static bool join_header_rows(struct csv_reader *reader, struct record *header,
                             struct error *error) {
    size_t count = reader->options.header_rows;
    struct text **rows = ARENA_NEW(reader->arena, struct text *, count);
    text_list *read = ARENA_NEW(reader->arena, text_list, count);
    size_t width = 0;
    for (size_t row = 0; row < count; row++) {
        TRY(!row || read_lower_header_row(reader, &reader->records, header, error));
        for (size_t i = 0; i < header->count; i++)
            *LIST_PUSH(reader->arena, read[row]) = arena_text(reader->arena, header->cells[i]);
        width = MAX(width, header->count);
    }
    for (size_t row = 0; row < count; row++) {
        while (read[row].count < width)
            *LIST_PUSH(reader->arena, read[row]) = TEXT("");
        rows[row] = read[row].items;
    }
    reader->top_cells = rows[0];
    header->cells =
        header_rows_joined(reader->arena, rows, count, width, reader->options.fills_merged);
    header->count = width;
    return true;
}

static bool read_header(struct csv_reader *reader, struct error *error) {
    const struct read_options *options = &reader->options;
    struct record first;
    TRY(read_first_record(reader, &reader->records, &first, error) &&
        (options->header_rows <= 1 || join_header_rows(reader, &first, error)));
    size_t count = options->name_count ? options->name_count : first.count;
    reader->header_width = reader->width = count;
    reader->header_cells = ARENA_NEW(reader->arena, struct text, count);
    for (size_t i = 0; i < count; i++)
        if (options->name_count || !options->has_no_header)
            reader->header_cells[i] =
                arena_text(reader->arena, options->name_count ? options->names[i] : first.cells[i]);

    reader->top_cells = reader->top_cells ? reader->top_cells : reader->header_cells;

    /* A grid keeps its empty columns as it keeps its empty rows. */
    bool keeps_width = options->name_count || (options->has_no_header && options->keeps_empty_rows);
    while (!keeps_width && reader->width > 1 && !first.cells[reader->width - 1].size)
        reader->width--;
    reader->header = header_from_cells(reader->arena, reader->header_cells, reader->width);

    bool checks_numbers = !options->reads_only_top || reader->feed.size <= QUICKLY_SURVEYED;
    reader->owes_survey = reader->header.row_column != NO_COLUMN && !options->renumbers;
    if (reader->width < count || (reader->owes_survey && checks_numbers)) {
        struct survey survey;
        TRY(survey_rows(reader, &survey, error));
        reader->width = MAX(reader->width, MIN(survey.used_width, count));
        reader->header = header_from_cells(reader->arena, reader->header_cells, reader->width);
    }
    if (reader->header.changes.count && !options->has_no_header)
        report_new_names(reader);
    TRY(open_at_rows(reader, &reader->records, error));
    find_regular_form(reader);
    return true;
}

/* ---- The rows ---- */

static void note(struct csv_reader *reader, enum oddity oddity, const struct record *record) {
    if (reader->oddities[oddity].rows++ == 0)
        reader->oddities[oddity].first_line = record->line;
}

static bool repeats_header(const struct csv_reader *reader, const struct record *record) {
    if (reader->options.has_no_header || record->count < reader->width)
        return false;
    /* Two exports that were joined end to end have a byte order mark before each header. */
    struct text first = record->cells[0];
    if (first.size > reader->top_cells[0].size && first.data[0] == '\xEF')
        text_remove_prefix(&first, TEXT(BYTE_ORDER_MARK));
    for (size_t i = 0; i < reader->width; i++)
        if (!text_equal(i ? record->cells[i] : first, reader->top_cells[i]))
            return false;
    return true;
}

/* Many programs that write tabs quote nothing, so a quote that starts a cell may be text. */
static bool could_be_several_rows(const struct csv_reader *reader, const struct record *record) {
    TRY(text_is(reader->options.dialect.delimiter, "\t") && count_line_ends(record->spelling));
    struct text rest = record->spelling;
    for (struct text line; text_split(&rest, TEXT("\n"), &line);) {
        size_t cells = 1;
        for (size_t i = 0; i < line.size; i++)
            cells += line.data[i] == '\t';
        TRY(cells == reader->header_width || !unicode_trim(line).size);
    }
    return true;
}

/* Signs that the dialect is not the file's own. A plain record can show none. */
static void note_doubtful_cells(struct csv_reader *reader, const struct record *record) {
    const struct read_options *options = &reader->options;
    struct text first = record->cells[0];
    if (!options->dialect.delimiter.size && !options->states_delimiter &&
        first.size == record->spelling.size &&
        ((!options->expects_tabs && memchr(first.data, ',', first.size)) ||
         memchr(first.data, '\t', first.size)))
        note(reader, COMMA_IN_ONLY_COLUMN, record);
    if (record->has_idle_quotes && !options->states_quote)
        note(reader, IDLE_QUOTES, record);
    if (!options->states_quote && could_be_several_rows(reader, record))
        note(reader, QUOTED_ROWS, record);
}

static bool check_record(struct csv_reader *reader, const struct record *record,
                         struct error *error) {
    for (size_t i = reader->width; i < record->count; i++) {
        if (!record->cells[i].size)
            continue;
        error_set(error, "%s:%zu: this row has %zu cells, but the %s has %zu", reader->feed.name,
                  record->line, record->count, reader->options.has_no_header ? "table" : "header",
                  reader->header_width);
        error_detail(error, "cell %zu is %s", i + 1, QUOTED(record->cells[i]));
        error_hint(error,
                   "Put a cell that holds the delimiter in double quotes, or name the column.");
        error_hint(error, "If the header or the delimiter is not the one meant, give the input's "
                          "skip or delimiter.");
        return false;
    }
    if (record->count > reader->header_width)
        note(reader, EXTRA_DELIMITERS, record);
    if (record->count < reader->width && record->spelling.size)
        note(reader, SHORT_ROW, record);
    if (record->spelling.size &&
        (record->count + 1 == reader->width || record->count == reader->header_width + 1))
        note(reader, OFF_BY_ONE, record);
    if (repeats_header(reader, record))
        note(reader, REPEATED_HEADER, record);
    if (!record->is_plain)
        note_doubtful_cells(reader, record);
    return true;
}

static void add_number(struct csv_reader *reader, const struct record *record, struct batch *batch,
                       struct buffer *lines) {
    size_t column = reader->header.row_column;
    uint64_t number;
    if (column >= record->count || reader->options.renumbers ||
        !row_number_parse(record->cells[column], &number))
        number = ++reader->last_number;
    batch_add_count(batch, number);
    note_line(&reader->line_noter, lines, number, record->line);
}

static void add_row(struct csv_reader *reader, const struct record *record, struct batch *batch,
                    struct buffer *lines) {
    add_number(reader, record, batch, lines);
    size_t row_column = reader->header.row_column;
    size_t first = row_column == 0;
    if (record->count >= reader->width && (first || row_column == NO_COLUMN)) {
        batch_add_cells(batch, record->cells + first, reader->width - first);
    } else {
        for (size_t i = 0; i < reader->width; i++)
            if (i != row_column)
                batch_add_cell(batch, i < record->count ? record->cells[i] : TEXT(""));
    }
    batch_end_row(batch);
}

/* A program that quotes every cell quotes its comments too. Beside another cell, or in a file of
 * one column, the quotes are there to show that it is none. */
static bool is_quoted_comment(const struct csv_reader *reader, const struct record *record) {
    return reader->width > 1 && starts_as_comment(record->cells[0], reader->options.comments) &&
           is_empty(&(struct record){record->cells + 1, .count = record->count - 1});
}

/* Reads on to the next record that is a row. In a file of one column, a line that is empty or
 * has only spaces is a cell, but only if a row follows it. */
static bool await_row(struct csv_reader *reader, struct error *error) {
    struct record *record = &reader->waiting;
    reader->blanks.size = reader->blanks_given = 0;
    for (;;) {
        TRY(records_next(&reader->records, record, error));
        if (!record->count) {
            reader->blank_lines = 0;
            return true;
        }
        if (is_quoted_comment(reader, record))
            continue;
        bool is_quoted_blank = reader->width == 1 && record->count == 1 && record->spelling.size;
        bool may_be_grid_line = reader->width == 1 && reader->options.has_no_header;
        bool is_row =
            is_line_of_spaces(record) ? may_be_grid_line : !is_empty(record) || is_quoted_blank;
        if (is_row || reader->options.keeps_empty_rows)
            return check_record(reader, record, error);
        if (reader->options.is_steps_table && reader->header.row_column == NO_COLUMN &&
            record->count > 1) {
            note(reader, EMPTY_SAVED_ROW, record);
            return check_record(reader, record, error);
        }
        if (reader->options.has_no_header && !reader->options.name_count &&
            !reader->options.states_empty_rows && record->count > 1)
            note(reader, EMPTY_GRID_ROW, record);
        if (reader->width == 1) {
            reader->blank_lines++;
            buffer_format(&reader->blanks, "%.*s\n", TEXT_ARGS(record->cells[0]));
        }
    }
}

/* A row that lacks its `_row` gets one that no other has, so a survey that was put off is due. */
static bool survey_if_due(struct csv_reader *reader, struct error *error) {
    const struct record *record = &reader->waiting;
    size_t column = reader->header.row_column;
    uint64_t number;
    if (!reader->blank_lines && column < record->count &&
        row_number_parse(record->cells[column], &number))
        return true;
    return survey_rows(reader, &(struct survey){0}, error);
}

/* Many are left for `gather`, and then end the portion. A few are copied at once. */
static bool take_regular(struct csv_reader *reader, struct portion *portion,
                         struct regular_cut *cut, struct error *error) {
    struct text text;
    size_t wanted = MIN(portion->bytes - portion->batch->bytes.size, (size_t)CUT_AT_ONCE);
    TRY(records_peek(&reader->records, wanted, &text, error));
    struct buffer *work = portion->unread ? &portion->unread->work : &reader->cut_work;
    *cut = regular_cut(&reader->regular, text, work);
    reader->pause = cut->rows ? 0 : MIN(2 * reader->pause + 1, (size_t)LONGEST_PAUSE);
    reader->paused = reader->pause / 2;
    if (!cut->rows)
        return true;
    size_t line = reader->records.line;
    portion->first = reader->last_number + 1;
    reader->last_number += cut->rows;
    note_line(&reader->line_noter, portion->lines, portion->first, line);
    note_line(&reader->line_noter, NULL, reader->last_number, line + cut->rows - 1);
    bool is_left = portion->unread && cut->size > wanted / 4 &&
                   cut->size > (reader->records.window.size - reader->records.position) / 8;
    if (!is_left)
        regular_copy(&reader->regular, text.data, work, portion->first, portion->batch);
    records_pass(&reader->records, cut->size, cut->rows, is_left ? &portion->unread->text : NULL);
    portion->count += is_left ? cut->rows : 0;
    return true;
}

static void gather(const struct source *source, const struct portion *portion) {
    const struct unread_rows *unread = portion->unread;
    if (!unread || !unread->text.size)
        return;
    regular_copy(&((const struct csv_reader *)source)->regular,
                 unread->text.data + unread->text.size - regular_size(&unread->work), &unread->work,
                 portion->first, portion->batch);
    batch_seal(portion->batch);
}

static bool take(struct source *source, struct portion *portion, struct error *error) {
    struct csv_reader *reader = (struct csv_reader *)source;
    struct batch *batch = portion->batch;
    struct buffer *lines = portion->lines;
    portion->count = 0;
    while (batch->bytes.size < MAX(portion->bytes, (size_t)1) && !portion->count) {
        struct regular_cut cut = {0};
        if (reader->paused)
            reader->paused--;
        else if (reader->regular.width)
            TRY(take_regular(reader, portion, &cut, error));
        if (portion->count || (cut.rows && !cut.is_stopped))
            continue;
        if (!reader->waiting.count)
            TRY(await_row(reader, error));
        if (!reader->waiting.count)
            break;
        TRY(!reader->owes_survey || survey_if_due(reader, error));
        if (reader->blank_lines) {
            struct text rest = text_after(buffer_text(&reader->blanks), reader->blanks_given);
            struct text cell;
            text_split(&rest, TEXT("\n"), &cell);
            reader->blanks_given += cell.size + 1;
            struct record blank = {
                .cells = &cell, .count = 1, .line = reader->waiting.line - reader->blank_lines--};
            add_row(reader, &blank, batch, lines);
        } else {
            add_row(reader, &reader->waiting, batch, lines);
            reader->waiting.count = 0;
        }
    }
    batch_seal(batch);
    portion->count += batch->rows;
    reader->rows_given += portion->count;
    source->progress = decoder_progress(&reader->records.decoder);
    return reader->last_number <= LARGEST_ROW_NUMBER ||
           FAIL_HINT(error, "Clear its largest " ROW_COLUMN ".",
                     "%s: there is no " ROW_COLUMN " left for the rows that lack one",
                     reader->feed.name);
}

/* ---- What the reader knows ---- */

static struct digest form_of(const struct csv_reader *reader) {
    const struct read_options *options = &reader->options;
    SCOPED(buffer) form = {0};
    buffer_format(&form, "%s %d %d %d %d %zu %d %d %d %d %zu %.*s\n",
                  options->encoding ? options->encoding : "", options->is_steps_table,
                  options->dialect.quote, options->dialect.escape, options->dialect.never_doubles,
                  options->skip, options->states_skip, options->states_delimiter,
                  options->has_no_header, options->keeps_empty_rows,
                  feed_line(&reader->feed, 1) - 1, TEXT_ARGS(options->dialect.delimiter));
    buffer_format(&form, "%d %d %d\n", options->states_quote, options->states_empty_rows,
                  options->mode);
    if (options->header_rows > 1)
        buffer_format(&form, "%zu\n", options->header_rows);
    FOR_EACH (comment, options->comments)
        buffer_format(&form, "%zu %.*s\n", comment->size, TEXT_ARGS(*comment));
    columns_add_header(&form, reader->header.columns);
    return digest_of(buffer_text(&form));
}

/* Whether rows may have lost or gained a delimiter. If all are alike, that is how the file is
 * written, and the typist of a puzzle leaves off what is not known yet. */
static bool may_be_shifted(const struct csv_reader *reader) {
    size_t rows = reader->oddities[OFF_BY_ONE].rows;
    enum mode mode = reader->options.mode;
    return mode == MODE_DATA ? rows < reader->rows_given
                             : mode == MODE_UNSTATED && rows * RARE_ONE_IN <= reader->rows_given;
}

/* A warning is left out if the doubt covers its rows. */
static bool is_told(const struct csv_reader *reader, size_t kind) {
    size_t ragged = reader->oddities[SHORT_ROW].rows + reader->oddities[EXTRA_DELIMITERS].rows;
    if (kind == OFF_BY_ONE)
        return may_be_shifted(reader);
    return oddity_kinds[kind].id != ABOUT_RAGGED || !may_be_shifted(reader) ||
           reader->oddities[OFF_BY_ONE].rows < ragged;
}

static struct source_summary sum_up(const struct source *source) {
    const struct csv_reader *reader = (const struct csv_reader *)source;
    struct arena *arena = reader->arena;
    diagnostic_list all = {0};
    diagnostics_add(arena, &all, reader->diagnostics, NULL);
    for (size_t kind = 0; kind < ODDITY_KINDS; kind++) {
        size_t rows = reader->oddities[kind].rows;
        if (!rows || !is_told(reader, kind))
            continue;
        struct diagnostic *odd =
            diagnose(arena, &all, oddity_kinds[kind].id, "%zu row%s, %s line %zu: %s", rows,
                     plural(rows), rows == 1 ? "on" : "the first on",
                     reader->oddities[kind].first_line, oddity_kinds[kind].words);
        odd->rows = rows;
        odd->remedy = oddity_kinds[kind].remedy ? oddity_kinds[kind].remedy : odd->remedy;
    }
    return (struct source_summary){decoder_digest(&reader->records.decoder), .diagnostics = all};
}

bool csv_open(struct source **source, struct arena *arena, const struct feed *feed,
              const struct read_options *options, struct error *error) {
    struct csv_reader *reader = ARENA_NEW(arena, struct csv_reader, 1);
    *reader = (struct csv_reader){.arena = arena,
                                  .feed = *feed,
                                  .options = *options,
                                  .blanks = buffer_in(arena),
                                  .last_number = options->renumbers ? options->numbers_taken : 0};
    diagnostics_add(arena, &reader->diagnostics, options->diagnostics, NULL);
    arena_defer(arena, close_reader, reader);
    TRY(csv_detect(feed, &reader->options, arena, &reader->diagnostics, error) &&
        read_header(reader, error));
    reader->source = (struct source){
        .name = feed->name,
        .columns = reader->header.columns,
        .first_line = feed_line(feed, reader->records.line),
        .has_row_numbers = reader->header.row_column != NO_COLUMN,
        .form = form_of(reader),
        .bytes = feed->size,
        .take = take,
        .gather = gather,
        .sum_up = sum_up,
    };
    *source = &reader->source;
    return true;
}
