/* Rows that the page does not hold. It gets them in the form that it has the others in: as parts of
 * a sample, which here is chosen by the question. page/web/table/lines.js has the forms. */
#include "pipeline/base/unicode.h"
#include "pipeline/ui/page/page_data.h"
#include "pipeline/ui/server/view.h"

enum {
    MOST_ROWS_A_PAGE = 1000,
    ROWS_FOR_A_PATH = 250, /* as an allowance, from which the links are shared out */
    SERVED_CELL_BYTES = 20000,
    SERVED_MESSAGES = 200,
    PASTE_BYTES = 16 * MIB,
    FIND_FOLDS = FOLD_CASE | FOLD_ACCENTS,
};

/* It must have the columns that the page has. */
static struct sample sample_for(const struct query *query, const struct run_record *run,
                                size_t rows) {
    size_t columns = query_count(query, "columns");
    struct sample sample = sample_new(run, query->site->cache, query->arena);
    sample_restart(&sample, (struct allowance){rows, columns ? columns : EVERY, SERVED_CELL_BYTES,
                                               .items = SERVED_MESSAGES, .steps = EVERY});
    return sample;
}

/* Ends the answer with the parts, whose cells are cut shorter until they fit. */
static bool end_with_parts(struct query *query, struct sample *sample, struct error *error) {
    const struct json_writer start = query->json;
    size_t size = start.to->size;
    for (; sample->allowance.cell_bytes && !sample->is_too_large;
         sample->allowance.cell_bytes /= 10) {
        query->json = start;
        start.to->size = size;
        walk_clear(sample->written);
        json_begin(&query->json, "parts", '[');
        FOR_EACH (step, sample->run->steps)
            TRY(step_part_write(&query->json, sample, step, error));
        json_end(&query->json, ']');
        json_end(&query->json, '}');
        if (!is_too_large(&query->json))
            return true;
    }
    return FAIL_HINT(error, "Use decant show or decant trace.", "that is too much for a page");
}

/* ---- A page of rows ---- */

/* A row of a table is named by its `_row` alone. It comes with the row that it was before. */
static void put_line(struct json_writer *json, const struct table_view *view, struct row row,
                     struct sample *sample) {
    uint64_t number = row_number(row);
    json_begin(json, NULL, '[');
    put_row_number(json, NULL, number);
    for (size_t at = 1; view->note && at < view->note->width; at++)
        put_cut_text(json, NULL, row_cell(row, at), DATA_BYTES / MOST_ROWS_A_PAGE / 4);
    json_end(json, ']');
    if (view->note) {
        enum note_kind kind = (enum note_kind)(view->note - note_forms);
        sample_add(sample, note_owner(&view->run, view->step, kind), number);
    } else {
        sample_add(sample, view->step, number);
        sample_add(sample, step_same_rows(&view->run, view->step), number);
    }
}

bool answer_rows(struct query *query, struct error *error) {
    struct table_view view;
    TRY(view_open(&view, query, error));
    struct sample sample = sample_for(query, &view.run, 0);
    struct row_reader reader = view_rows(&view, error);
    struct json_writer *json = &query->json;
    json_begin(json, NULL, '{');
    json_begin(json, "lines", '[');
    reader_skip(&reader, query_count(query, "start"));
    for (size_t left = MIN(query_count(query, "size"), (uint64_t)MOST_ROWS_A_PAGE);
         left && cursor_next(&reader.rows); left--)
        put_line(json, &view, reader.rows.row, &sample);
    json_end(json, ']');
    reader_skip(&reader, UINT64_MAX);
    json_put_count(json, "total", reader.rows.count);
    json_put_raw(json, "outcome", view.outcome);
    return !reader.rows.has_failed && end_with_parts(query, &sample, error);
}

/* ---- Finding one ---- */

/* The row as it is saved rules most out at one look, unless quotes were doubled there. */
static bool row_has_text(struct arena *scratch, struct row row, struct text folded) {
    arena_reset(scratch);
    if (!memchr(folded.data, '"', folded.size) &&
        !text_contains(unicode_fold(scratch, row_saved(row), FIND_FOLDS), folded))
        return false;
    for (size_t at = 1; at < row.batch->width; at++)
        if (text_contains(unicode_fold(scratch, row_cell(row, at), FIND_FOLDS), folded))
            return true;
    return false;
}

/* Looks at the rows after `start`, up to `end`. `*place` is left alone if none has the text. */
static bool find_text(const struct table_view *view, struct text text, uint64_t start, uint64_t end,
                      uint64_t *place, struct error *error) {
    SCOPED(arena) scratch = {0};
    struct text folded = unicode_fold(view->query->arena, text, FIND_FOLDS);
    struct row_reader reader = view_rows(view, error);
    reader_skip(&reader, start);
    while (!*place && reader.rows.count < end && cursor_next(&reader.rows))
        if (row_has_text(&scratch, reader.rows.row, folded))
            *place = reader.rows.count;
    return !reader.rows.has_failed;
}

static bool find_number(const struct table_view *view, uint64_t number, uint64_t *place,
                        struct error *error) {
    struct row_set wanted = {0};
    row_set_add(&wanted, number);
    struct row_reader reader = view_rows(view, error);
    *place = reader_next_of(&reader, &wanted) ? reader.rows.count : 0;
    row_set_clear(&wanted);
    return !reader.rows.has_failed;
}

/* The place, from 1, of the row with a `_row` or of the next that has a text; 0 for none. */
bool answer_place(struct query *query, struct error *error) {
    struct table_view view;
    struct text text = text_of(query_string(query, "text"));
    uint64_t after = query_count(query, "after");
    uint64_t place = 0;
    TRY(view_open(&view, query, error) &&
        (text.size ? find_text(&view, text, after, UINT64_MAX, &place, error) &&
                         (place || find_text(&view, text, 0, after, &place, error))
                   : find_number(&view, query_count(query, "number"), &place, error)));
    json_put_count(&query->json, NULL, place);
    return true;
}

/* ---- The rest ---- */

/* A format leaves `_row` out, but a note says nothing without it. */
static struct table with_numbers_twice(struct arena *arena, const struct table *table) {
    size_t width = table->columns.count;
    struct text *names = ARENA_NEW(arena, struct text, width + 1);
    const struct type **types = ARENA_NEW(arena, const struct type *, width + 1);
    for (size_t at = 0; at <= width; at++) {
        names[at] = table->columns.names[at - (at > 0)];
        types[at] = column_type(table->columns, at - (at > 0));
    }
    struct batch *batch = batch_in(arena, width + 1);
    for (size_t i = 0; i < table_rows(table); i++) {
        batch_copy_cells(batch, table_row(table, i), 0, 1);
        batch_copy_cells(batch, table_row(table, i), 0, width);
        batch_end_row(batch);
    }
    batch_seal(batch);
    return (struct table){{names, width + 1, .types = types}, *batch};
}

bool answer_paste(struct query *query, struct error *error) {
    struct table_view view;
    struct writing writing;
    TRY(view_open(&view, query, error) && writing_for(&writing, "-", "paste", error));
    struct row_reader reader = view_rows(&view, error);
    TRY(!reader.rows.has_failed &&
        source_read(reader.rows.source, reader.rows.batch, PASTE_BYTES, error));
    struct table table = {reader.rows.source->columns, *reader.rows.batch};
    table.columns = columns_typed_as(query->arena, table.columns, view.columns);
    if (view.note)
        table = with_numbers_twice(query->arena, &table);
    json_begin(&query->json, NULL, '{');
    json_put_text(&query->json, "text", table_spelt(query->arena, &table, &writing.format->writer));
    json_put_count(&query->json, "rows", table_rows(&table));
    json_end(&query->json, '}');
    return true;
}

bool answer_path(struct query *query, struct error *error) {
    struct run_record run;
    const struct step_record *step;
    TRY(query_step(query, &run, &step, error));
    struct sample sample = sample_for(query, &run, ROWS_FOR_A_PATH);
    sample_add(&sample, step, query_count(query, "number"));
    TRY(sample_add_paths(&sample, error));
    json_begin(&query->json, NULL, '{');
    json_put_flag(&query->json, "isThinned", sample.is_thinned);
    return end_with_parts(query, &sample, error);
}
