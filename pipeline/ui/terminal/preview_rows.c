#include "pipeline/data/runs/step_files.h"
#include "pipeline/language/job/flags.h"
#include "pipeline/ui/terminal/preview.h"

struct chosen_rows {
    struct source source;
    struct row_cursor all;
    LIST(size_t) columns;
    uint64_t skip;
    uint64_t count;
};

static bool take_chosen(struct source *source, struct portion *portion, struct error *error) {
    struct chosen_rows *chosen = (struct chosen_rows *)source;
    struct batch *batch = portion->batch;
    chosen->all.error = error;
    while (chosen->count && batch->bytes.size <= portion->bytes && cursor_next(&chosen->all)) {
        if (chosen->all.count <= chosen->skip)
            continue;
        FOR_EACH (at, chosen->columns)
            batch_copy_cells(batch, chosen->all.row, *at, 1);
        batch_end_row(batch);
        chosen->count--;
    }
    batch_seal(batch);
    portion->count = batch->rows;
    return !chosen->all.has_failed;
}

static struct source_summary sum_up_chosen(const struct source *source) {
    return source_sum_up(((const struct chosen_rows *)source)->all.source);
}

static bool open_all_rows(struct source **all, struct arena *arena, const struct preview *preview,
                          struct error *error) {
    struct table_reading reading;
    if (preview->file)
        return flags_read(&reading, arena, preview->reading, error) &&
               table_open(all, NULL, arena, preview->file, reading.options, error);
    const struct step_record *saver = run_table_step(preview->run, preview->step);
    if (!saver)
        return FAIL(error, "%s does not hold the table after %s", preview->run->folder,
                    preview->step->id);
    TRY(step_open(all, arena, saver, ROLE_TABLE, error));
    (*all)->columns = columns_typed_as(arena, (*all)->columns, saver->columns);
    return true;
}

bool preview_rows(struct source **rows, struct arena *arena, const struct preview *preview,
                  struct error *error) {
    struct source *all;
    TRY(open_all_rows(&all, arena, preview, error));
    struct chosen_rows *chosen = ARENA_NEW(arena, struct chosen_rows, 1);
    *chosen = (struct chosen_rows){
        .all = cursor_over(all, arena, error), .skip = preview->skip, .count = preview->rows};
    for (size_t at = 0; at < (preview->columns.count ? 1 : all->columns.count); at++)
        *LIST_PUSH(arena, chosen->columns) = at;
    text_list names = columns_named(arena, all->columns, preview->columns);
    FOR_EACH (name, names)
        TRY(columns_find(all->columns, *name, LIST_PUSH(arena, chosen->columns), error));
    names = (text_list){0};
    const struct type **types = ARENA_NEW(arena, const struct type *, chosen->columns.count);
    FOR_EACH (at, chosen->columns) {
        types[names.count] = column_type(all->columns, *at);
        *LIST_PUSH(arena, names) = all->columns.names[*at];
    }
    chosen->source = (struct source){all->name,
                                     {names.items, names.count, .types = types},
                                     .take = take_chosen,
                                     .sum_up = sum_up_chosen};
    *rows = &chosen->source;
    return true;
}
