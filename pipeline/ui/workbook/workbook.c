#include "pipeline/ui/workbook/workbook.h"

#include "pipeline/data/formats/xlsx/sheet.h"
#include "pipeline/data/runs/step_files.h"

struct book_writer {
    struct book *book;
    struct arena *arena;
    diagnostic_list *diagnostics;
    struct error *error;
};

static void add_warning(const struct book_writer *writer, const struct sheet *sheet,
                        const char *what) {
    diagnose(writer->arena, writer->diagnostics, ABOUT_LEFT_OUT, "sheet %s: %s", sheet->name, what);
}

/* Says what a sheet lacks, in the cell where the rest would have begun. */
static bool put_remark(const struct book_writer *writer, struct sheet *sheet, size_t row,
                       size_t column, uint64_t left_out, const char *noun) {
    const char *remark =
        arena_format(writer->arena, "%" PRIu64 " more %ss do not fit; they are in the run's CSV",
                     left_out, noun);
    add_warning(writer, sheet, remark);
    return sheet_put(sheet, row, column, text_of(remark), LOOK_REMARK, writer->error);
}

static bool put_texts(const struct book_writer *writer, struct sheet *sheet, size_t row,
                      const struct text *texts, size_t count, enum look look) {
    for (size_t i = 0; i < count; i++)
        TRY(sheet_put(sheet, row, i, texts[i], look, writer->error));
    return true;
}

static bool put_header(const struct book_writer *writer, struct sheet *sheet,
                       const struct step_record *step, struct columns columns, size_t width) {
    const struct text_set *results =
        text_set_of(writer->arena, step->results.items, step->results.count);
    for (size_t i = 0; i < width; i++) {
        bool is_result = text_set_has(results, columns.names[i]);
        TRY(sheet_put(sheet, 0, i, columns.names[i], is_result ? LOOK_RESULT_HEADER : LOOK_HEADER,
                      writer->error));
    }
    return width == columns.count ||
           put_remark(writer, sheet, 0, width, columns.count - width, "column");
}

static bool put_row(const struct book_writer *writer, struct sheet *sheet, size_t at,
                    struct row row, size_t width) {
    for (size_t i = 0; i < width; i++) {
        struct text cell = row_cell(row, i);
        TRY(!cell.size || sheet_put(sheet, at, i, cell, LOOK_PLAIN, writer->error));
    }
    return true;
}

/* The sheet's last row holds the table's last row, or else a remark. Which of them is known only
 * once the table has ended, so that row is kept aside. */
static bool put_table(const struct book_writer *writer, struct sheet *sheet,
                      const struct step_record *step, struct row_cursor *rows) {
    const size_t last = SHEET_ROWS - 1;
    size_t width = rows->source->columns.count > SHEET_COLUMNS ? SHEET_COLUMNS - 1
                                                               : rows->source->columns.count;
    TRY(put_header(writer, sheet, step, rows->source->columns, width));
    const struct text *aside = NULL;
    while (cursor_next(rows)) {
        if (rows->count < last)
            TRY(put_row(writer, sheet, rows->count, rows->row, width));
        if (rows->count == last)
            aside = row_copy(writer->arena, rows->row);
    }
    if (rows->count > last)
        return put_remark(writer, sheet, last, 0, rows->count - last + 1, "row");
    return !aside || put_texts(writer, sheet, last, aside, width, LOOK_PLAIN);
}

static bool add_table(const struct book_writer *writer, struct sheet *sheet, const char *name,
                      const struct step_record *step) {
    SCOPED(arena) reading = {0};
    struct row_cursor rows = step_rows(&reading, step, ROLE_TABLE, writer->error);
    bool ok = !rows.has_failed &&
              sheet_open(sheet, writer->book, writer->arena, name,
                         MIN(rows.source->columns.count, (size_t)SHEET_COLUMNS), writer->error) &&
              put_table(writer, sheet, step, &rows) && !rows.has_failed;
    if (ok && !step_file_is_intact(step, ROLE_TABLE))
        add_warning(writer, sheet, "its table was edited after the run, and is as it is now");
    return ok;
}

static bool add_messages(const struct book_writer *writer, struct sheet *sheet, const char *name,
                         const struct step_record *step) {
    const struct text header[] = {TEXT("label"), TEXT("message"), TEXT("expected")};
    TRY(sheet_open(sheet, writer->book, writer->arena, name, COUNT_OF(header), writer->error));
    TRY(put_texts(writer, sheet, 0, header, COUNT_OF(header), LOOK_HEADER));
    size_t count = step->messages.count < SHEET_ROWS ? step->messages.count : SHEET_ROWS - 2;
    for (size_t i = 0; i < count; i++) {
        const struct message *message = &step->messages.items[i];
        const struct text cells[] = {message->label, message->text, message->expect};
        TRY(put_texts(writer, sheet, i + 1, cells, COUNT_OF(cells), LOOK_PLAIN));
    }
    return count == step->messages.count ||
           put_remark(writer, sheet, count + 1, 0, step->messages.count - count, "message");
}

static bool add_step(const struct book_writer *writer, const struct step_record *step) {
    const char *name = step_label(writer->arena, step);
    struct sheet sheet;
    TRY(step_file(step, ROLE_TABLE) ? add_table(writer, &sheet, name, step)
                                    : add_messages(writer, &sheet, name, step));
    if (sheet.cells_cut)
        add_warning(writer, &sheet,
                    arena_format(writer->arena, "%" PRIu64 " cell%s cut to %d characters",
                                 sheet.cells_cut, sheet.cells_cut == 1 ? " was" : "s were",
                                 SHEET_CELL_LENGTH));
    return sheet_finish(&sheet, writer->error);
}

static bool add_failure(const struct book_writer *writer, const struct run_record *run) {
    const struct text header[] = {TEXT("failed step"), TEXT("error")};
    const struct text cells[] = {text_of(run->failed_step ? run->failed_step : ""),
                                 text_of(run->failure ? run->failure : "")};
    struct sheet sheet;
    return sheet_open(&sheet, writer->book, writer->arena, "failed", COUNT_OF(header),
                      writer->error) &&
           put_texts(writer, &sheet, 0, header, COUNT_OF(header), LOOK_HEADER) &&
           put_texts(writer, &sheet, 1, cells, COUNT_OF(cells), LOOK_PLAIN) &&
           sheet_finish(&sheet, writer->error);
}

bool workbook_save(const struct run_record *run, const char *path, struct arena *arena,
                   diagnostic_list *diagnostics, struct error *error) {
    struct draft draft;
    TRY(draft_open(&draft, path, error));
    struct book_writer writer = {.arena = arena, .diagnostics = diagnostics, .error = error};
    bool ok = book_open(&writer.book, arena, &draft, run_subject(arena, run, true), error);
    for (size_t i = 0; ok && i < run->steps.count; i++)
        ok = add_step(&writer, &run->steps.items[i]);
    ok = ok && (run->status != RUN_FAILED || add_failure(&writer, run)) &&
         book_close(writer.book, error) && draft_publish(&draft, NULL, error);
    draft_discard(&draft);
    return ok;
}
