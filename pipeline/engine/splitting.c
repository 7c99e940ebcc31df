/* An output that is split by columns. A first reading numbers the values. The engine then sorts the
 * rows by those numbers as it would for a step, so that one file is open at a time. */
#include "pipeline/engine/delivery.h"

#include "pipeline/data/value/key.h"

#define BLANK_NAME "(blank)"

enum {
    KEPT_NAME_BYTES = LIMIT_NAME_BYTES / 2,
    NAME_HASH_DIGITS = 16,
};

struct splitter {
    struct source source; /* the sorted rows of one file */
    LIST(size_t) by;
    struct text_set *values;
    string_list names; /* by the number of their values */
    struct row_cursor sorted;
    bool has_row;
    size_t file;
};

/* What could mean something in a path, on any system, is spelt %XX. The name depends on the cell
 * alone, so one that is cut ends in a hash of the whole. */
static void add_file_name_part(struct buffer *name, struct text cell) {
    struct text kept = utf8_cut(cell, KEPT_NAME_BYTES);
    buffer_add_string(name, cell.size ? "" : BLANK_NAME);
    for (struct text rest = kept; rest.size;) {
        struct text before = rest;
        int32_t code_point = utf8_next(&rest);
        bool is_at_end = before.size == kept.size || !rest.size;
        bool is_spelt = is_control(code_point) || is_layout_mark(code_point) ||
                        text_is(before, BLANK_NAME) ||
                        (code_point < 0x80 &&
                         strchr(is_at_end ? "/\\:*?\"<>|%~. " : "/\\:*?\"<>|%~", code_point));
        for (size_t i = 0; i < before.size - rest.size; i++)
            buffer_format(name, is_spelt ? "%%%02X" : "%c", (unsigned char)before.data[i]);
    }
    if (kept.size < cell.size)
        buffer_format(name, "~%.*s", NAME_HASH_DIGITS, digest_of(cell).hex);
}

static const char *name_for_row(struct arena *arena, const struct splitter *splitter,
                                const struct output *output, struct row row) {
    struct buffer name = buffer_in(arena);
    const size_t *at = splitter->by.items;
    for (struct text rest = output->name, before, column;
         output_name_next(&rest, &before, &column);) {
        buffer_add(&name, before);
        if (column.data && at)
            add_file_name_part(&name, value_key(arena, 0, row_cell(row, *at++)));
    }
    return buffer_string(&name);
}

static struct text value_of_row(struct arena *arena, const struct splitter *splitter,
                                struct row row) {
    struct text *cells = ARENA_NEW(arena, struct text, splitter->by.count);
    for (size_t i = 0; i < splitter->by.count; i++)
        cells[i] = row_cell(row, splitter->by.items[i]);
    return values_key(arena, 0, cells, splitter->by.count);
}

static bool name_files(struct splitter *splitter, struct arena *arena, const struct output *output,
                       struct source *source, struct error *error) {
    SCOPED(arena) reading = {0};
    SCOPED(arena) scratch = {0};
    struct row_cursor rows = cursor_over(source, &reading, error);
    for (; cursor_next(&rows); arena_reset(&scratch)) {
        if (text_set_add(splitter->values, value_of_row(&scratch, splitter, rows.row)) <
            splitter->names.count)
            continue;
        if (splitter->names.count == LIMIT_FILES_FROM_ONE_OUTPUT)
            return FAIL_HINT(error, "Split it by a column that has fewer values.",
                             "this output is past the limit of %d files",
                             LIMIT_FILES_FROM_ONE_OUTPUT);
        *LIST_PUSH(arena, splitter->names) = name_for_row(arena, splitter, output, rows.row);
    }
    return !rows.has_failed;
}

static bool give_file_number(const void *state, struct context *context, struct row row,
                             struct buffer *key) {
    const struct splitter *splitter = state;
    size_t file = text_set_find(splitter->values, value_of_row(context->scratch, splitter, row));
    buffer_add_byte(key, (char)(file >> 8));
    buffer_add_byte(key, (char)file);
    return true;
}

static bool take_from_file(struct source *source, struct portion *portion, struct error *error) {
    struct splitter *splitter = (struct splitter *)source;
    SCOPED(arena) scratch = {0};
    splitter->sorted.error = error;
    while (splitter->has_row && portion->batch->bytes.size < portion->bytes &&
           text_equal(value_of_row(&scratch, splitter, splitter->sorted.row),
                      splitter->values->keys[splitter->file])) {
        batch_copy_row(portion->batch, splitter->sorted.row);
        splitter->has_row = cursor_next(&splitter->sorted);
    }
    batch_seal(portion->batch);
    portion->count = portion->batch->rows;
    return !splitter->sorted.has_failed;
}

static bool write_files(struct splitter *splitter, struct delivery *delivery,
                        const struct output *output, struct source *sorted, struct error *error) {
    SCOPED(arena) reading = {0};
    splitter->sorted = cursor_over(sorted, &reading, error);
    splitter->has_row = cursor_next(&splitter->sorted);
    for (; splitter->file < splitter->names.count; splitter->file++)
        TRY(delivery_write(delivery, output, splitter->names.items[splitter->file],
                           &splitter->source, error));
    return true;
}

bool deliver_split(struct delivery *delivery, const struct output *output,
                   const struct step_record *step, struct source *rows, struct error *error) {
    struct arena *arena = delivery->arena;
    struct splitter splitter = {{.columns = rows->columns, .take = take_from_file},
                                .values = text_set_in(arena)};
    for (struct text rest = output->name, before, column;
         output_name_next(&rest, &before, &column);)
        TRY(!column.data ||
            columns_find(rows->columns, column, LIST_PUSH(arena, splitter.by), error));
    TRY(name_files(&splitter, arena, output, rows, error) &&
        delivered_rows(&rows, arena, step, delivery->schedule->plan->job->conventions.mode, NULL,
                       error));
    struct task sort = {
        .step = &(struct step){.id = step->id, .stage = &(struct stage){.key = give_file_number}},
        .bound.state = &splitter};
    bool ok = schedule_sort(delivery->schedule, &sort, rows, error) &&
              write_files(&splitter, delivery, output, sort.gives, error);
    task_release(&sort);
    return ok;
}
