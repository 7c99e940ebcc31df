/* transpose: makes each column a row, and each row a column. */
#include "pipeline/language/stage/stage.h"

struct transpose {
    struct column label;
    struct column into;
    bool numbered;
    const struct field **fields; /* of the old columns */
    const struct type *type;     /* of the new ones */
};

static const struct option options[] = {
    {OPTION(struct transpose, label, COLUMN),
     .help = "the column whose cells name the new columns; without it, the first"},
    {OPTION(struct transpose, into, NAME),
     .help = "the column for the old names; without it, that of `label`"},
    {OPTION(struct transpose, numbered, FLAG),
     .help = "name the new columns `column_1` and so on, and keep every old one as a row"},
    {0},
};

static bool transpose_bind(void *state, struct binding *binding) {
    struct transpose *transpose = state;
    struct columns input = binding->input->columns;
    if (transpose->numbered && column_is_given(&transpose->label))
        return FAIL(binding->error, "transpose takes either label or numbered");
    if (!transpose->numbered && !column_is_given(&transpose->label))
        transpose->label.at = input.count > 1;
    if (!column_is_given(&transpose->into))
        transpose->into.name =
            transpose->label.at ? input.names[transpose->label.at] : TEXT("label");
    transpose->fields = ARENA_NEW(binding->arena, const struct field *, input.count);
    for (size_t at = 1; at < input.count; at++) {
        transpose->fields[at] = bind_column_at(binding, binding->input, at).field;
        if (at != transpose->label.at)
            transpose->type = bind_merged(binding, transpose->type, transpose->fields[at]->type);
    }
    bind_new_table(binding);
    bind_open_columns(binding);
    return bind_result_as(binding, &transpose->into, binding->untyped->type);
}

static bool name_column(const struct transpose *transpose, struct context *context,
                        struct row row) {
    struct text name = transpose->numbered
                           ? text_of(arena_format(context->scratch, "column_%zu", row.index + 1))
                           : row_cell(row, transpose->label.at);
    if (add_result_column(context, name, transpose->type, &(size_t){0}))
        return true;
    context->error->hint[0] = '\0';
    error_hint(context->error,
               "Give label a column whose cells all differ, or give numbered: true.");
    return blame_cell(context, row, transpose->label.at);
}

static bool transpose_table(void *state, struct context *context, const struct table *table) {
    const struct transpose *transpose = state;
    for (size_t i = 0; i < table_rows(table); i++)
        TRY(name_column(transpose, context, table_row(table, i)));
    for (size_t at = 1; at < table->columns.count; at++) {
        if (at == transpose->label.at)
            continue;
        context->results[0] = table->columns.names[at];
        for (size_t i = 0; i < table_rows(table); i++) {
            context->results[i + 1] = type_carry(context->scratch, transpose->fields[at]->type,
                                                 transpose->type, table_cell(table, i, at));
            note_origin(context, next_row_number(context), table_row(table, i));
        }
        TRY(emit(context, NO_ROW));
    }
    return true;
}

const struct stage stage_transpose = {
    .name = "transpose",
    .summary = "Make each column a row, and each row a column.",
    .details = "The header becomes the first column, and the first column the header, so doing it "
               "twice gives the table back.",
    OPTIONS_INTO(options, struct transpose),
    .example = {.step = "transpose: {}",
                .input = "team,won,lost\nred,3,1\nblue,0,4\n",
                .output = "team,red,blue\nwon,3,0\nlost,1,4\n"},
    .bind = transpose_bind,
    .table = transpose_table,
};
