/* The formats JSON and JSON Lines. Any record may bring a new key, so a file is walked twice: for
 * its columns, and then for its rows. */
#include "pipeline/base/json.h"
#include "pipeline/base/text_set.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/formats/format.h"
#include "pipeline/data/formats/json/walk.h"

struct path_use {
    uint64_t last_record; /* counting from 1 */
    bool has_value;
    bool has_branch;
    unsigned classes; /* of its values */
    size_t column;    /* among the cells of a row, or NO_COLUMN */
};

struct json_reader {
    struct source source;
    struct arena *arena;
    struct feed feed;
    struct json_walk walk;
    diagnostic_list diagnostics;

    struct text_set *paths;
    LIST(struct path_use) uses;
    uint64_t records;

    struct text *cells;
    struct arena copies; /* of those */
    struct portion *portion;
    uint64_t last_number;
    struct line_noter line_noter;
};

/* ---- The columns ---- */

static bool survey_path(void *caller, struct text path, enum leaf leaf, struct text value,
                        struct error *error) {

    struct json_reader *reader = caller;
    size_t at = text_set_add(reader->paths, path);
    if (at >= LIMIT_COLUMNS || text_set_bytes(reader->paths) > LIMIT_RECORD_BYTES)
        return FAIL_HINT(error,
                         "If the rows lie within a value, give its path as the input's records.",
                         "with %s, the keys are past the limit of %d columns or %d MiB",
                         QUOTED(path), LIMIT_COLUMNS, LIMIT_RECORD_BYTES / MIB);
    struct path_use *use =
        at < reader->uses.count ? &reader->uses.items[at] : LIST_PUSH(reader->arena, reader->uses);
    if (use->last_record > reader->records)
        return FAIL_HINT(error, "Rename one of the keys.",
                         "this record has two values for the column %s", QUOTED(path));
    use->last_record = reader->records + 1;
    use->has_value |= leaf < LEAF_NOTHING;
    if (value.size)
        use->classes |= 1U << (leaf == LEAF_NUMBER  ? CLASS_NUMBER
                               : leaf == LEAF_TRUTH ? CLASS_TRUTH
                                                    : class_of_string(value));
    use->has_branch |= leaf == LEAF_BRANCH;
    return true;
}

static bool count_record(void *reader, size_t line, struct error *error) {
    (void)line, (void)error;
    ((struct json_reader *)reader)->records++;
    return true;
}

/* A key that is called `_row` is data here, like any other. */
static void name_columns(struct json_reader *reader, bool has_decimal_comma) {
    text_list names = {0};
    const struct type **types =
        ARENA_NEW(reader->arena, const struct type *, reader->uses.count + 1);
    for (size_t i = 0; i < reader->uses.count; i++) {
        struct path_use *use = &reader->uses.items[i];
        struct text path = reader->paths->keys[i];
        use->column = use->has_value || !use->has_branch ? names.count : NO_COLUMN;
        if (use->column == NO_COLUMN)
            continue;
        *LIST_PUSH(reader->arena, names) = text_is(path, ROW_COLUMN) ? TEXT(ROW_COLUMN "_") : path;
        types[names.count] = type_of_classes(reader->arena, use->classes, has_decimal_comma);
    }
    reader->source.columns = header_from_cells(reader->arena, names.items, names.count).columns;
    reader->source.columns.types = types;
    reader->cells = ARENA_NEW(reader->arena, struct text, names.count);
}

static bool survey_columns(struct json_reader *reader, const struct read_options *options,
                           struct error *error) {
    SCOPED(json_walk) walk = {reader->walk.is_lines, survey_path, count_record, .caller = reader};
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

    if (reader->records == 1 && walk.first_list.size && !options->records.data && !walk.is_lines &&
        !walk.levels[0].holds_records)
        diagnose(reader->arena, &reader->diagnostics, ABOUT_RECORDS,
                 "it is one object, and so one row")
            ->remedy = arena_format(reader->arena,
                                    "for a row for each item of its list, give the input's "
                                    "records: %s, and if not, records: '.'",
                                    buffer_string(&walk.first_list));
    if (reader->records == 1 && walk.is_lines && walk.levels[0].is_array &&
        text_starts_with(reader->paths->keys[0], TEXT("1.")))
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
    size_t at = text_set_find(reader->paths, path);
    if (at == NOT_IN_SET || reader->uses.items[at].column == NO_COLUMN)
        return FAIL_HINT(error, "Run the job again.", "the file changed while it was being read");
    reader->cells[reader->uses.items[at].column] = arena_text(&reader->copies, value);
    return true;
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
    return batch->bytes.size <= BATCH_MOST_BYTES ||
           FAIL(error, "the table is too large to hold whole: the limit is 3.75 GiB");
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

static struct source_summary sum_up_records(const struct source *source) {
    const struct json_reader *reader = (const struct json_reader *)source;
    return (struct source_summary){decoder_digest(&reader->walk.decoder),
                                   .diagnostics = reader->diagnostics};
}

static void release_reader(void *reader) {
    json_walk_free(&((struct json_reader *)reader)->walk);
    arena_free(&((struct json_reader *)reader)->copies);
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
        .paths = text_set_in(arena),
        .last_number = options->renumbers ? options->numbers_taken : 0,
    };
    arena_defer(arena, release_reader, reader);
    *source = &reader->source;
    return survey_columns(reader, options, error) &&
           json_walk_open(&reader->walk, &reader->feed, options, error);
}

static bool open_json(struct source **source, struct arena *arena, const struct feed *feed,
                      const struct read_options *options, struct error *error) {
    return open_records(source, arena, feed, options, false, error);
}

static bool open_lines(struct source **source, struct arena *arena, const struct feed *feed,
                       const struct read_options *options, struct error *error) {
    return open_records(source, arena, feed, options, true, error);
}

/* ---- Writing: an object for each row, in which every cell is a string ---- */

static void add_object(const struct sink *sink, struct row row, struct buffer *to) {
    struct json_writer json = {to, .layout = JSON_TIGHT};
    json_begin(&json, NULL, '{');
    for (size_t at = 1; at < sink->columns.count; at++) {
        json_put_key(&json, sink->columns.names[at]);
        json_put_text(&json, NULL, row_cell(row, at));
    }
    json_end(&json, '}');
}

static bool add_item(struct sink *sink, struct row row, struct buffer *to, struct error *error) {
    (void)error;
    buffer_add_string(to, sink->rows ? ",\n" : "[\n");
    add_object(sink, row, to);
    return true;
}

static bool end_array(struct sink *sink, struct buffer *to, struct error *error) {
    (void)error;
    buffer_add_string(to, sink->rows ? "\n]\n" : "[]\n");
    return true;
}

static bool add_line(struct sink *sink, struct row row, struct buffer *to, struct error *error) {
    (void)error;
    add_object(sink, row, to);
    buffer_add_byte(to, '\n');
    return true;
}

const struct format format_json = {
    .name = "json",
    .extensions = (const char *const[]){".json", NULL},
    .open = open_json,
    .writer = {.add_row = add_item, .finish = end_array},
};

const struct format format_jsonl = {
    .name = "jsonl",
    .extensions = (const char *const[]){".jsonl", ".ndjson", NULL},
    .open = open_lines,
    .writer = {.add_row = add_line},
};
