/* append: puts other tables' rows under this one's. */
#include "pipeline/language/stage/stage.h"

struct append {
    LIST(struct second_table) with;
    struct column number;
    size_t **results; /* for each table, the input first, the result that each column goes to */
    const struct type ***sources; /* likewise, its type */
    const struct type **types;    /* of the results */
    size_t number_result;
};

static const struct option options[] = {
    {OPTION(struct append, with, TABLE), .many = true, .required = true,
     .help = "the tables to add: named inputs or earlier steps"},
    {OPTION(struct append, number, NAME),
     .help = "a column for which table a row is from, this one being 1"},
    {0},
};

static bool append_bind(void *state, struct binding *binding) {
    struct append *append = state;
    struct column_union all = column_union_in(binding->arena);
    append->results = ARENA_NEW(binding->arena, size_t *, append->with.count + 1);
    append->sources = ARENA_NEW(binding->arena, const struct type **, append->with.count + 1);
    size_t most = binding->input->columns.count;
    FOR_EACH (other, append->with)
        most += other->shape->columns.count;
    const struct type **types = ARENA_NEW(binding->arena, const struct type *, most);
    for (size_t i = 0; i <= append->with.count; i++) {
        const struct shape *shape = i ? append->with.items[i - 1].shape : binding->input;
        append->results[i] = column_union_add(&all, shape->columns);
        append->sources[i] = ARENA_NEW(binding->arena, const struct type *, shape->columns.count);

        for (size_t at = 1; at < shape->columns.count; at++) {
            const struct type **merged = &types[append->results[i][at]];
            append->sources[i][at] = bind_column_at(binding, shape, at).field->type;
            *merged = bind_merged(binding, *merged, append->sources[i][at]);
        }
    }
    append->types = types;
    bind_new_table(binding);
    for (size_t i = 0; i < all.names->count; i++)
        TRY(bind_carried(binding, all.names->keys[i], types[i]));
    append->number_result = all.names->count;
    return bind_result_as(binding, &append->number, type_computed(TYPE_NUMBER));
}

static bool emit_from(const struct append *append, struct context *context, size_t table,
                      struct row row) {
    arena_reset(context->scratch);
    blank_results(context);
    for (size_t at = 1; at < row.batch->width; at++) {
        size_t result = append->results[table][at];
        context->results[result] = type_carry(context->scratch, append->sources[table][at],
                                              append->types[result], row_cell(row, at));
    }
    if (column_is_given(&append->number))
        context->results[append->number_result] = count_text(context, table + 1);
    return emit(context, row);
}

static bool append_scan(void *state, struct context *context, struct row row) {
    return emit_from(state, context, 0, row);
}

static bool append_finish(void *state, struct context *context) {
    const struct append *append = state;
    for (size_t i = 0; i < append->with.count; i++) {
        const struct table *table = append->with.items[i].table;
        for (size_t row = 0; row < table_rows(table); row++)
            TRY(emit_from(append, context, i + 1, table_row(table, row)));
    }
    return true;
}

const struct stage stage_append = {
    .name = "append",
    .summary = "Add the rows of other tables at the bottom.",
    .details =
        "Columns line up by name, ignoring case and outer spaces. Where a table lacks a column, "
        "its rows are blank there.",
    OPTIONS_INTO(options, struct append),
    .example = {.step = "append: {with: other}",
                .input = "word,n\nELK,1\n",
                .other = "note,word\nlate,OTTER\n",
                .output = "word,n,note\nELK,1,\nOTTER,,late\n"},
    .bind = append_bind,
    .scan = append_scan,
    .finish = append_finish,
};
