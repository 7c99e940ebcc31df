#include "pipeline/ui/page/page_data.h"

#include "pipeline/data/runs/row_reader.h"

struct step_writer {
    struct json_writer *json;
    const struct sample *sample;
    const struct allowance *allowance;
    const struct step_record *record;
    const struct step_record *input; /* that saved the table which it read, or NULL */
    struct arena *arena;
    struct error *error;
};

/* ---- The table ---- */

/* Where not all fit, `_row` and the step's results go before the others. */
static column_places write_columns(const struct step_writer *writer, struct columns columns) {
    const struct step_record *record = writer->record;
    const struct text_set *results =
        text_set_of(writer->arena, record->results.items, record->results.count);
    struct columns before = writer->input ? writer->input->columns : columns;
    const struct text_set *old = text_set_of(writer->arena, before.names, before.count);
    struct columns typed = columns_typed_as(writer->arena, columns, record->columns);
    size_t most = writer->allowance->columns;
    size_t others = most - MIN(most, results->count + 1);

    column_places places = {0};
    json_begin(writer->json, "columns", '[');
    for (size_t i = 0; i < columns.count && places.count < most; i++) {
        bool is_result = text_set_has(results, columns.names[i]);
        if (i && !is_result && !others)
            continue;
        others -= i && !is_result;
        *LIST_PUSH(writer->arena, places) = i;
        json_begin(writer->json, NULL, '{');
        put_cut_text(writer->json, "name", columns.names[i], writer->allowance->cell_bytes);
        json_put_flag(writer->json, "isNew", !text_set_has(old, columns.names[i]));
        json_put_flag(writer->json, "isResult", is_result);
        const struct type *type = column_type(typed, i);
        if (type && type->name && (type->name == TYPE_TEXT || type_trusts_point(type, true)))
            json_put_string(writer->json, "type", type_word(type));
        json_end(writer->json, '}');
    }
    json_end(writer->json, ']');
    return places;
}

/* An edited table is read to its end, since its rows must be counted. */
static bool next_chosen(const struct step_writer *writer, struct row_reader *reader,
                        bool is_altered) {
    const struct row_set *chosen = walk_rows(writer->sample->chosen, writer->record);
    if (writer->allowance->rows == EVERY)
        return cursor_next(&reader->rows);
    return (is_altered || row_set_count(walk_rows(writer->sample->written, writer->record)) <
                              row_set_count(chosen)) &&
           reader_next_of(reader, chosen);
}

static bool write_table(const struct step_writer *writer) {
    struct json_writer *json = writer->json;
    const struct step_record *step = writer->record;
    const struct sample *sample = writer->sample;
    struct row_reader reader =
        reader_of_step(writer->arena, step, ROLE_TABLE, sample->cache, writer->error);
    const struct row_cursor *rows = &reader.rows;
    if (rows->has_failed)
        return false;
    bool is_altered = !step_file_is_intact(step, ROLE_TABLE);
    struct columns columns = rows->source->columns;
    json_begin(json, "table", '{');
    json_put_flag(json, "isAltered", is_altered);
    json_put_count(json, "width", columns.count);
    column_places places = write_columns(writer, columns);
    json_begin(json, "rows", '[');
    while (!is_too_large(json) && next_chosen(writer, &reader, is_altered)) {
        row_set_add(walk_rows(sample->written, step), row_number(rows->row));
        json_begin(json, NULL, '[');
        json_put_count(json, NULL, rows->count);
        put_cut_text(json, NULL, row_cell(rows->row, 0), DIGITS_MAX);
        for (size_t i = 1; i < places.count; i++)
            put_cell(json, sample, row_cell(rows->row, places.items[i]));
        json_end(json, ']');
    }
    json_end(json, ']');
    json_end(json, '}');
    json_put_count(json, "rows", is_altered ? rows->count : step->rows);
    return !rows->has_failed && link_data_write(json, sample, step, writer->error) &&
           picture_data_write(json, sample, step, columns, places, writer->error);
}

/* ---- What is kept under meta/ ---- */

const struct step_record *note_owner(const struct run_record *run, const struct step_record *step,
                                     enum note_kind kind) {
    return kind == NOTE_FAILED || kind == NOTE_FIXED ? step : step_input(run, step, 0);
}

static bool write_note(const struct step_writer *writer, enum note_kind kind) {
    struct json_writer *json = writer->json;
    const struct step_record *owner = note_owner(writer->sample->run, writer->record, kind);
    struct row_cursor notes = step_notes(writer->arena, writer->record, kind, writer->error);
    if (!notes.source)
        return !notes.has_failed;
    json_begin(json, note_forms[kind].role, '{');
    json_begin(json, "rows", '[');
    while (!is_too_large(json) && cursor_next(&notes)) {
        /* One may be of the whole table, or of a row that is gone. */
        bool is_early = owner == writer->record && notes.count <= writer->allowance->rows;
        if (writer->allowance->rows != EVERY && !is_early &&
            !sample_holds(writer->sample, owner, row_number(notes.row)))
            continue;
        json_begin(json, NULL, '[');
        put_cut_text(json, NULL, row_cell(notes.row, 0), DIGITS_MAX);
        for (size_t i = 1; i < note_forms[kind].width; i++)
            put_sortable(json, writer->sample, row_cell(notes.row, i));
        json_end(json, ']');
    }
    json_end(json, ']');
    json_put_count(json, "count", notes.count);
    json_end(json, '}');
    return !notes.has_failed;
}

static bool write_notes(const struct step_writer *writer) {
    return write_note(writer, NOTE_DROPPED) && write_note(writer, NOTE_BLANKED) &&
           write_note(writer, NOTE_FAILED) && write_note(writer, NOTE_FIXED);
}

/* ---- The rest ---- */

static void write_drawing(const struct step_writer *writer) {
    const char *path = step_path(writer->arena, writer->record, "svg");
    struct buffer drawing = buffer_in(writer->arena);
    struct error too_large;
    bool is_held =
        path && file_read_whole(path, writer->allowance->drawing_bytes, &drawing, &too_large);
    if (is_held)
        put_cut_text(writer->json, "svg", buffer_text(&drawing), EVERY);
    json_put_flag(writer->json, "lacksSvg", path && !is_held);
}

static void write_facts(const struct step_writer *writer) {
    struct json_writer *json = writer->json;
    const struct step_record *record = writer->record;
    const struct allowance *allowance = writer->allowance;
    json_put_count(json, "number", record->number);
    put_cut_string(json, "id", record->id, allowance->cell_bytes);
    put_cut_string(json, "stage", record->stage, allowance->cell_bytes);
    put_cut_string(json, "options", record->options, allowance->text_bytes);

    put_cut_string(json, "dropRule", record->drop_rule, allowance->cell_bytes);
    if (record->source)
        put_cut_text(json, "source", path_name(record->source), allowance->cell_bytes);
    json_put_flag(json, "isEdited", record->is_edited);

    /* The first step follows the input, though named inputs come between them. */
    const struct run_record *run = writer->sample->run;
    size_t earlier = step_index(run, record);
    while (earlier > 1 && run->steps.items[earlier - 1].number == 0)
        earlier--;
    if (record->inputs.count && earlier &&
        strcmp(record->inputs.items[0], run->steps.items[earlier - 1].id) != 0)
        put_cut_string(json, "from", record->inputs.items[0], allowance->cell_bytes);
    if (writer->input)
        json_put_count(json, "input", step_index(run, writer->input));

    json_put_count(json, "warningCount", diagnostics_count(record->diagnostics, LEVEL_WARNING));
    put_diagnostic_lines(json, "warnings", record->diagnostics, LEVEL_WARNING, allowance->items,
                         allowance->text_bytes);
    json_put_count(json, "doubtCount", diagnostics_count(record->diagnostics, LEVEL_DOUBT));
    put_diagnostic_lines(json, "doubts", record->diagnostics, LEVEL_DOUBT,
                         MAX(allowance->items, (size_t)1), allowance->text_bytes);
}

void put_diagnostic_lines(struct json_writer *json, const char *key, diagnostic_list diagnostics,
                          enum diagnostic_level level, size_t most, size_t bytes) {
    SCOPED(arena) arena = {0};
    json_begin(json, key, '[');
    FOR_EACH (one, diagnostics) {
        if (one->level != level || one->is_allowed || !most)
            continue;
        const char *line = diagnostic_line(&arena, one);
        put_cut_string(json, NULL,
                       level == LEVEL_DOUBT && one->id
                           ? arena_format(&arena, "doubt[%s]: %s", one->id, line)
                           : line,
                       bytes);
        most--;
    }
    json_end(json, ']');
}

static struct step_writer writer_of(struct json_writer *json, const struct sample *sample,
                                    const struct step_record *step, struct arena *arena,
                                    struct error *error) {
    return (struct step_writer){
        json, sample, &sample->allowance, step, step_input(sample->run, step, 0), arena, error};
}

bool step_data_write(struct json_writer *json, const struct sample *sample,
                     const struct step_record *step, struct error *error) {
    SCOPED(arena) arena = {0};
    const struct step_writer writer = writer_of(json, sample, step, &arena, error);
    json_begin(json, NULL, '{');
    write_facts(&writer);
    write_drawing(&writer);
    bool has_table = step_file(step, ROLE_TABLE) != NULL;
    if (!has_table)
        json_put_count(json, "rows", step->rows);
    bool ok = (!has_table || write_table(&writer)) && write_notes(&writer) &&
              message_data_write(json, sample, step, error) &&
              (sample->allowance.rows == EVERY || letter_data_write(json, sample, step, error));
    json_end(json, '}');
    return ok;
}

bool step_part_write(struct json_writer *json, const struct sample *sample,
                     const struct step_record *step, struct error *error) {
    SCOPED(arena) arena = {0};
    const struct step_writer writer = writer_of(json, sample, step, &arena, error);
    bool has_rows = row_set_count(walk_rows(sample->chosen, step)) && step_file(step, ROLE_TABLE);
    /* Only a path has the rows that a step was given and did not keep. */
    bool was_given_rows = sample->allowance.rows && writer.input &&
                          row_set_count(walk_rows(sample->chosen, writer.input));
    if (!has_rows && !was_given_rows)
        return true;
    json_begin(json, NULL, '{');
    json_put_count(json, "index", step_index(sample->run, step));
    bool ok = (!has_rows || write_table(&writer)) &&
              (was_given_rows ? write_notes(&writer) && letter_data_write(json, sample, step, error)
                              : write_note(&writer, NOTE_FIXED));
    json_end(json, '}');
    return ok;
}
