/* The formats JSON and JSON Lines. Any record may bring a new key, so a file is walked twice: for
 * its columns, and then for its rows. */
#include "pipeline/base/platform/marks.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/formats/format.h"
#include "pipeline/data/formats/json/line.h"
#include "pipeline/data/formats/json/paths.h"
#include "pipeline/data/formats/json/writing.h"

struct json_reader {
    struct source source;
    struct arena *arena;
    struct feed feed;
    struct json_walk walk;
    diagnostic_list diagnostics;

    struct json_paths found;

    bool is_quick;
    bool has_decimal_comma;
    struct line_cutter cutter;
    struct buffer piece;
    size_t used; /* of that */
    size_t line;

    struct text *cells;
    struct arena copies; /* of those */
    struct portion *portion;
    uint64_t last_number;
    struct line_noter line_noter;
};

/* ---- The columns ---- */

/* A key that is called `_row` is data here, like any other. */
static void name_columns(struct json_reader *reader, bool has_decimal_comma) {
    struct columns found = json_paths_columns(&reader->found, reader->arena, has_decimal_comma);
    struct text *names = ARENA_NEW(reader->arena, struct text, found.count);
    const struct type **types = ARENA_NEW(reader->arena, const struct type *, found.count + 1);
    for (size_t i = 0; i < found.count; i++) {
        names[i] = text_is(found.names[i], ROW_COLUMN) ? TEXT(ROW_COLUMN "_") : found.names[i];
        types[i + 1] = found.types[i];
    }
    reader->source.columns = header_from_cells(reader->arena, names, found.count).columns;
    reader->source.columns.types = types;
    unsigned *classes = ARENA_NEW(reader->arena, unsigned, found.count + 1);
    FOR_EACH (use, reader->found.uses)
        if (use->column != NO_COLUMN)
            classes[use->column + 1] = use->classes;
    reader->source.classes = classes;
    reader->cells = ARENA_NEW(reader->arena, struct text, found.count);
}

static bool survey_columns(struct json_reader *reader, const struct read_options *options,
                           struct error *error) {
    SCOPED(json_walk) walk = {reader->walk.is_lines, json_paths_add, json_paths_count,
                              .caller = &reader->found};
    TRY(json_walk_open(&walk, &reader->feed, options, error));
    while (!walk.has_ended)
        TRY(json_walk_on(&walk, 64 * (size_t)KIB, error));
    name_columns(reader, options->has_decimal_comma);
    if (!walk.has_found_path && walk.wanted.size)
        return FAIL_HINT(
            error, "Write the keys that lead to the rows with dots between them, as in data.items.",
            "%s has nothing at the path %s", reader->feed.name, QUOTED(options->records));
    if (reader->source.columns.count == 1)
        return FAIL_HINT(error, "A table needs a record with a key.",
                         "%s is empty, so it has no columns", reader->feed.name);
    if (walk.line_without_path)
        diagnose(reader->arena, &reader->diagnostics, ABOUT_RECORDS,
                 "the value that ends on line %zu has nothing at the path %s, and gives no rows",
                 walk.line_without_path, QUOTED(options->records))
            ->remedy = "if that is right, give the input's allow: [records]";

    if (reader->found.records == 1 && walk.first_list.size && !options->records.data &&
        !walk.is_lines && !walk.levels[0].holds_records)
        diagnose(reader->arena, &reader->diagnostics, ABOUT_RECORDS,
                 "it is one object, and so one row")
            ->remedy = arena_format(reader->arena,
                                    "for a row for each item of its list, give the input's "
                                    "records: %s, and if not, records: '.'",
                                    buffer_string(&walk.first_list));
    if (reader->found.records == 1 && walk.is_lines && walk.levels[0].is_array &&
        text_starts_with(reader->found.paths.keys[0], TEXT("1.")))
        diagnose(reader->arena, &reader->diagnostics, ABOUT_RECORDS,
                 "it is one array, and so one row")
            ->remedy = "for a row for each item, give the input's format: json";
    return true;
}

/* ---- The rows ---- */

static bool take_cell(void *caller, struct text path, enum leaf leaf, struct text value,
                      struct error *error) {
    struct json_reader *reader = caller;
    if (leaf >= LEAF_NOTHING)
        return true;
    size_t at = json_paths_find(&reader->found, path, &reader->found.expected);
    if (at == NOT_IN_SET || reader->found.uses.items[at].column == NO_COLUMN)
        return FAIL_HINT(error, "Run the job again.", "the file changed while it was being read");
    reader->cells[reader->found.uses.items[at].column] = arena_text(&reader->copies, value);
    return true;
}

static bool check_batch_size(const struct batch *batch, struct error *error) {
    return batch->bytes.size <= BATCH_MOST_BYTES ||
           FAIL(error, "the table is too large to hold whole: the limit is 3.75 GiB");
}

static bool take_record(void *caller, size_t line, struct error *error) {
    struct json_reader *reader = caller;
    struct batch *batch = reader->portion->batch;
    batch_add_count(batch, ++reader->last_number);
    batch_add_cells(batch, reader->cells, batch->width - 1);
    batch_end_row(batch);
    note_line(&reader->line_noter, reader->portion->lines, reader->last_number, line);
    memset(reader->cells, 0, (batch->width - 1) * sizeof *reader->cells);
    arena_reset(&reader->copies);
    return check_batch_size(batch, error);
}

/* Two bytes may be a whole row of blanks, so a wide table is read in small steps. */
static bool take_records(struct source *source, struct portion *portion, struct error *error) {
    struct json_reader *reader = (struct json_reader *)source;
    size_t step = MAX(MIN(portion->bytes, MIB / source->columns.count), (size_t)1);
    reader->portion = portion;
    while (!reader->walk.has_ended && portion->batch->bytes.size < MAX(portion->bytes, (size_t)1))
        TRY(json_walk_on(&reader->walk, step, error));
    batch_seal(portion->batch);
    portion->count = portion->batch->rows;
    source->progress = decoder_progress(&reader->walk.decoder);
    return true;
}

/* ---- The rows, by the quick way. They are only counted one thread at a time. ---- */

struct line_row {
    const struct json_paths *found;
    struct text *cells;
    size_t expected;
};

static bool place_cell(void *caller, struct text path, enum leaf leaf, struct text value,
                       struct error *error) {
    (void)error;
    struct line_row *row = caller;
    size_t at = json_paths_find(row->found, path, &row->expected);
    if (at != NOT_IN_SET && leaf < LEAF_NOTHING && row->found->uses.items[at].column != NO_COLUMN)
        row->cells[row->found->uses.items[at].column] = value;
    return true;
}

/* The survey has walked these lines, and a file that has changed since is refused as it is read. */
static void add_lines(const struct json_reader *reader, struct text lines, uint64_t number,
                      struct batch *batch) {
    size_t count = batch->width - 1;
    struct line_row row = {&reader->found, .cells = memory_zeroed(count, sizeof *row.cells)};
    SCOPED(json_line) walk = {place_cell, &row, .has_decimal_comma = reader->has_decimal_comma};
    struct counter counter = {.next = number};
    for (const char *line = lines.data; line < lines.data + lines.size;) {
        bool is_record = !json_line_is_blank(line);
        if (!json_line_walk(&walk, &line))
            break;
        if (!is_record)
            continue;
        struct pen pen = pen_open(batch, batch->width);
        pen_add_next(&pen, &counter);
        for (size_t i = 0; i < count; row.cells[i++].size = 0)
            pen_add_cell(&pen, row.cells[i]);
        pen_close(&pen);
        batch_end_row(batch);
    }
    free(row.cells);
}

/* Gives the next lines, and counts their rows into the portion. */
static struct text count_lines(struct json_reader *reader, struct portion *portion, size_t most) {
    struct text rest = text_after(buffer_text(&reader->piece), reader->used);
    size_t size = 0;
    while (size < rest.size &&
           (!size || size + portion->count * reader->source.columns.count < most)) {
        const char *line = rest.data + size;
        size = (size_t)((const char *)memchr(line, '\n', rest.size - size) - rest.data) + 1;
        reader->line++;
        if (!json_line_is_blank(line)) {
            note_line(&reader->line_noter, portion->lines, ++reader->last_number, reader->line);
            portion->count++;
        }
    }
    reader->used += size;
    return text_slice(rest, 0, size);
}

static bool take_lines(struct source *source, struct portion *portion, struct error *error) {
    struct json_reader *reader = (struct json_reader *)source;
    portion->count = 0;
    while (portion->unread ? !portion->count
                           : portion->batch->bytes.size < MAX(portion->bytes, (size_t)1)) {
        if (reader->used == reader->piece.size) {
            TRY(line_cutter_next(&reader->cutter,
                                 MIN(MAX(portion->bytes, (size_t)KIB), (size_t)MIB),
                                 LIMIT_RECORD_BYTES, &reader->piece, error));
            reader->used = 0;
        }
        if (!reader->piece.size)
            break;
        portion->first = reader->last_number + 1;
        struct text lines = count_lines(reader, portion, 2 * MIN(portion->bytes, (size_t)MIB));
        if (portion->unread && portion->count)
            buffer_add(&portion->unread->text, lines);
        else
            add_lines(reader, lines, portion->first, portion->batch);
        TRY(check_batch_size(portion->batch, error));
    }
    batch_seal(portion->batch);
    source->progress = decoder_progress(&reader->cutter.decoder);
    return true;
}

static void gather_lines(const struct source *source, const struct portion *portion) {
    if (portion->unread)
        add_lines((const struct json_reader *)source, buffer_text(&portion->unread->text),
                  portion->first, portion->batch);
    batch_seal(portion->batch);
}

/* ---- Either way ---- */

static struct source_summary sum_up_records(const struct source *source) {
    const struct json_reader *reader = (const struct json_reader *)source;
    return (struct source_summary){
        decoder_digest(reader->is_quick ? &reader->cutter.decoder : &reader->walk.decoder),
        .diagnostics = reader->diagnostics};
}

static void release_reader(void *reader) {
    json_walk_free(&((struct json_reader *)reader)->walk);
    arena_free(&((struct json_reader *)reader)->copies);
    json_paths_free(&((struct json_reader *)reader)->found);
    line_cutter_free(&((struct json_reader *)reader)->cutter);
    buffer_free(&((struct json_reader *)reader)->piece);
}

static bool open_records(struct source **source, struct arena *arena, const struct feed *feed,
                         const struct read_options *options, bool is_lines, struct error *error) {
    struct json_reader *reader = ARENA_NEW(arena, struct json_reader, 1);
    *reader = (struct json_reader){
        {feed->name, .form = digest_of(text_of(options->encoding ? options->encoding : "")),
         .bytes = feed->size, .take = take_records, .sum_up = sum_up_records},
        arena,
        *feed,
        {is_lines, take_cell, take_record, .caller = reader},
        .last_number = options->renumbers ? options->numbers_taken : 0,
    };
    arena_defer(arena, release_reader, reader);
    *source = &reader->source;
    reader->is_quick = is_lines && !options->records.data && marks_use_vectors() &&
                       json_paths_of_lines(&reader->found, feed, options);
    if (!reader->is_quick)
        return survey_columns(reader, options, error) &&
               json_walk_open(&reader->walk, &reader->feed, options, error);
    name_columns(reader, options->has_decimal_comma);
    reader->has_decimal_comma = options->has_decimal_comma;
    reader->source.take = take_lines;
    reader->source.gather = gather_lines;
    return decoder_open(&reader->cutter.decoder, &reader->feed, options->encoding, error);
}

static bool open_json(struct source **source, struct arena *arena, const struct feed *feed,
                      const struct read_options *options, struct error *error) {
    return open_records(source, arena, feed, options, false, error);
}

static bool open_lines(struct source **source, struct arena *arena, const struct feed *feed,
                       const struct read_options *options, struct error *error) {
    return open_records(source, arena, feed, options, true, error);
}

const struct format format_json = {
    .name = "json",
    .extensions = (const char *const[]){".json", NULL},
    .open = open_json,
    .writer = {.add_row = json_add_item, .finish = json_end_array},
};

const struct format format_jsonl = {
    .name = "jsonl",
    .extensions = (const char *const[]){".jsonl", ".ndjson", NULL},
    .open = open_lines,
    .writer = {.add_row = json_add_line},
};
