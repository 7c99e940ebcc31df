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

static bool is_among(const struct text_set *names, struct columns columns, size_t at) {
    return text_set_has(names, columns.names[at]);
}

static const struct text_set *results_of(const struct step_writer *writer) {
    return text_set_of(writer->arena, writer->record->results.items, writer->record->results.count);
}

/* Where not all fit, `_row` and the step's results go before the others. */
static column_places choose_columns(const struct step_writer *writer, struct columns columns) {
    const struct text_set *results = results_of(writer);
    size_t most = writer->allowance->columns;
    size_t others = most - MIN(most, results->count + 1);
    column_places places = {0};
    for (size_t i = 0; i < columns.count && places.count < most; i++) {
        bool is_other = i && !is_among(results, columns, i);
        if (is_other && !others)
            continue;
        others -= is_other;
        *LIST_PUSH(writer->arena, places) = i;
    }
    return places;
}

static void write_columns(const struct step_writer *writer, struct columns columns,
                          column_places places, struct text_set *const *cells) {
    const struct text_set *results = results_of(writer);
    struct columns before = writer->input ? writer->input->columns : columns;
    const struct text_set *old = text_set_of(writer->arena, before.names, before.count);
    struct columns typed = columns_typed_as(writer->arena, columns, writer->record->columns);
    json_begin(writer->json, "columns", '[');
    for (size_t i = 0; i < places.count; i++) {
        size_t at = places.items[i];
        json_begin(writer->json, NULL, '{');
        put_cut_text(writer->json, "name", columns.names[at], writer->allowance->cell_bytes);
        json_put_flag(writer->json, "isNew", !is_among(old, columns, at));
        json_put_flag(writer->json, "isResult", is_among(results, columns, at));
        const struct type *type = column_type(typed, at);
        if (type && type->name && (type->name == TYPE_TEXT || type_trusts_point(type, true)))
            json_put_string(writer->json, "type", type_word(type));
        if (at)
            column_order_write(writer->json, writer->sample, type, cells[i]);
        json_end(writer->json, '}');
    }
    json_end(writer->json, ']');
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

/* As stretches of rows that are neighbours in the table. */
static void write_rows(const struct step_writer *writer, struct row_reader *reader, bool is_altered,
                       column_places places, struct text_set *const *cells) {
    struct json_writer *json = writer->json;
    const struct row_cursor *rows = &reader->rows;
    json_begin(json, "stretches", '[');
    for (bool has_row = next_chosen(writer, reader, is_altered); has_row && !is_too_large(json);) {
        json_begin(json, NULL, '{');
        json_put_count(json, "place", rows->count);
        json_begin(json, "rows", '[');
        for (uint64_t place = rows->count; has_row && rows->count == place && !is_too_large(json);
             place++, has_row = next_chosen(writer, reader, is_altered)) {
            row_set_add(walk_rows(writer->sample->written, writer->record), row_number(rows->row));
            json_begin(json, NULL, '[');
            put_cut_text(json, NULL, row_cell(rows->row, 0), DIGITS_MAX);
            for (size_t i = 1; i < places.count; i++)
                put_cell(json, writer->sample, row_cell(rows->row, places.items[i]), cells[i]);
            json_end(json, ']');
        }
        json_end(json, ']');
        json_end(json, '}');
    }
    json_end(json, ']');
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
    column_places places = choose_columns(writer, columns);
    struct text_set **cells = cells_for_orders(writer->arena, sample, places.count);
    write_rows(writer, &reader, is_altered, places, cells);
    write_columns(writer, columns, places, cells);
    json_end(json, '}');
    json_put_count(json, "rowCount", is_altered ? rows->count : step->rows);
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
    struct text_set **cells =
        cells_for_orders(writer->arena, writer->sample, note_forms[kind].width);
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
            put_cut_cell(json, NULL, row_cell(notes.row, i), writer->allowance->cell_bytes,
                         cells[i]);
        json_end(json, ']');
    }
    json_end(json, ']');
    json_begin(json, "columns", '[');
    for (size_t i = 0; i < note_forms[kind].width; i++) {
        json_begin(json, NULL, '{');
        put_cut_text(json, "name", notes.source->columns.names[i], NAME_BYTES);
        if (i)
            column_order_write(json, writer->sample, NULL, cells[i]);
        json_end(json, '}');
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

static bool read_drawing(const struct step_writer *writer, const struct saved_file *file,
                         struct buffer *drawing) {
    size_t most = writer->allowance->drawing_bytes;
    struct error too_large;
    return file->held ? file->held->size <= most &&
                            feed_read(file->held, 0, file->held->size, drawing, &too_large)
                      : file_read_whole(step_path(writer->arena, writer->record, file->role), most,
                                        drawing, &too_large);
}

static void write_drawing(const struct step_writer *writer) {
    const struct saved_file *file = step_file(writer->record, "svg");
    struct buffer drawing = buffer_in(writer->arena);
    bool is_held = file && read_drawing(writer, file, &drawing);
    if (is_held)
        put_cut_text(writer->json, "svg", buffer_text(&drawing), EVERY);
    json_put_flag(writer->json, "lacksSvg", file && !is_held);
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

    diagnostic_data_write(json, writer->sample, record);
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
        json_put_count(json, "rowCount", step->rows);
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
    bool ok =
        (!has_rows || write_table(&writer)) &&
        (was_given_rows ? write_notes(&writer) && letter_data_write(json, sample, step, error)
                        : write_note(&writer, NOTE_FIXED) && write_note(&writer, NOTE_FAILED));
    json_end(json, '}');
    return ok;
}
