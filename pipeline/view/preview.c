#include "pipeline/view/preview.h"

#include "pipeline/table/saved_table.h"
#include "pipeline/view/aligned.h"

#include <inttypes.h>

enum {
    PREVIEW_ROWS = 20
};

static bool add_rows(struct aligned *view, struct saved_table *table, struct error *error) {
    struct batch batch = {0};
    bool ok = true;
    while (ok && view->rows.count <= PREVIEW_ROWS && table->offset < table->size) {
        ok = saved_table_read(table, &batch, 1, error);
        for (struct row row = {&batch, 0};
             ok && row.index < batch.rows && view->rows.count <= PREVIEW_ROWS; row.index++) {
            aligned_start_row(view);
            for (size_t i = 0; i < batch.width; i++)
                aligned_add(view, row_cell(row, i), i ? STYLE_NONE : STYLE_DIM)->to_right = i == 0;
        }
    }
    batch_free(&batch);
    return ok;
}

static bool add_preview(struct buffer *text, const struct terminal *terminal,
                        const struct step_record *step, struct error *error) {
    struct saved_table table;
    TRY(saved_table_open(&table, text->arena, step_path(text->arena, step, ROLE_TABLE), error));
    struct aligned view = {.arena = text->arena};
    aligned_start_row(&view);
    for (size_t i = 0; i < table.columns.count; i++)
        aligned_add(&view, table.columns.names[i], STYLE_BOLD);
    bool ok = add_rows(&view, &table, error);
    saved_table_close(&table);
    TRY(ok);

    buffer_add_byte(text, '\n');
    size_t columns_left = aligned_write(&view, terminal, text);
    uint64_t rows_left = step->rows - (view.rows.count - 1);
    if (rows_left || columns_left) {
        add_styled_format(text, terminal, STYLE_DIM, "(%" PRIu64 " more row%s, %zu more column%s)",
                          rows_left, plural(rows_left), columns_left, plural(columns_left));
        buffer_add_byte(text, '\n');
    }
    return true;
}

bool print_preview(const struct terminal *terminal, const struct step_record *step,
                   struct error *error) {
    struct arena arena = {0};
    struct buffer text = buffer_in(&arena);
    bool ok = add_preview(&text, terminal, step, error);
    terminal_put(terminal, &text);
    arena_free(&arena);
    return ok;
}
