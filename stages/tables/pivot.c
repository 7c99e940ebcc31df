/* pivot: spreads rows out into columns that the data names. */
#include "pipeline/data/value/key.h"
#include "stages/tables/row_index.h"

#define NO_LABEL UINT32_MAX

struct pivot {
    struct key by;
    const struct expression *label;
    expressions value;
    struct text fill;

    struct text *names;        /* of each of `value` */
    const struct type **types; /* of the columns for each of `value` */
    struct row_index index;
    uint32_t *label_of_row; /* the labels' results follow those of the key */
    struct row *givers;     /* by label, the row that has filled it for the key at hand */
};

static const struct option options[] = {
    {KEY_OPTION(struct pivot, by, "by"), .help = "the key: the result has one row for each"},
    {IGNORE_OPTION(struct pivot, by)},
    {OPTION(struct pivot, label, EXPRESSION), .required = true,
     .help = "what names the column for a row's value"},
    {OPTION(struct pivot, value, EXPRESSION), .required = true, .many = true,
     .help =
         "what goes in that column; for several, each label gets a column LABEL_VALUE for each"},
    {OPTION(struct pivot, fill, TEXT), .help = "what goes where no row gives a value"},
    {0},
};

static bool pivot_bind(void *state, struct binding *binding) {
    struct pivot *pivot = state;
    bind_new_table(binding);
    bind_open_columns(binding);
    pivot->names = ARENA_NEW(binding->arena, struct text, pivot->value.count);
    for (size_t i = 0; i < pivot->value.count; i++)
        pivot->names[i] = name_for(binding, pivot->value.items[i]).name;
    bind_drop_rule(binding, "its label is unknown");
    FOR_EACH (part, pivot->by.parts) {
        struct column name = name_for(binding, *part);
        TRY(bind_result_as(binding, &name, name.field->type));
    }
    pivot->types = ARENA_NEW(binding->arena, const struct type *, pivot->value.count);
    for (size_t i = 0; i < pivot->value.count; i++)
        pivot->types[i] =
            bind_filled(binding, expression_field(pivot->value.items[i])->type, pivot->fill);
    return true;
}

static bool add_columns(const struct pivot *pivot, struct context *context, struct text label) {
    for (size_t i = 0, result; i < pivot->value.count; i++) {
        struct text name =
            pivot->value.count == 1
                ? label
                : text_of(arena_format(context->scratch, "%.*s_%.*s", TEXT_ARGS(label),
                                       TEXT_ARGS(pivot->names[i])));
        TRY(add_result_column(context, name, pivot->types[i], &result));
    }
    return true;
}

static bool label_row(struct pivot *pivot, struct context *context, struct text_set *labels,
                      struct row row) {
    const struct field *field = expression_field(pivot->label);
    struct text label;
    TRY(value_in(context, pivot->label, row, &label));
    if (!label.size && expression_is_nothing(context, pivot->label))
        return drop_row(context, row);
    if (!label.size && !mode_insists_on_data(context, field, label)) {
        report_row(context, ABOUT_GAP_PLACE, row);
        return drop_row(context, row);
    }
    struct text key = key_text(context, field, NULL, 0, label);
    if (!text_set_has(labels, key) &&
        !add_columns(pivot, context, label.size ? label : TEXT("(blank)")))
        return expression_blame(context, pivot->label);
    pivot->label_of_row[row.index] = (uint32_t)text_set_add(labels, key);
    return true;
}

/* Two equal amounts may be two payments, while a word or a date that is said twice is said once. */
static bool could_be_added(struct context *context, const struct expression *value,
                           struct text cell) {
    const struct type *type = expression_field(value)->type;
    struct ordinal ordinal;
    struct error unread;
    return cell.size && (!type_ordinal(context->scratch, type, cell, &ordinal, &unread) ||
                         ordinal.ordering == ORDER_NUMBER ||
                         (ordinal.form >= FORM_MAYBE_NUMBER && ordinal.form <= FORM_IN_UNITS));
}

static bool place_values(struct pivot *pivot, struct context *context, struct row row) {
    uint32_t label = pivot->label_of_row[row.index];
    if (label == NO_LABEL)
        return true;
    struct text *cells = &context->results[pivot->by.parts.count + label * pivot->value.count];
    struct text *values = ARENA_NEW(context->scratch, struct text, pivot->value.count);
    for (size_t i = 0; i < pivot->value.count; i++) {
        const struct expression *value = pivot->value.items[i];
        TRY(value_or_nothing_in(context, value, row, &values[i]));
        values[i] =
            type_carry(context->scratch, expression_field(value)->type, pivot->types[i], values[i]);
        if (pivot->givers[label].batch && (!is_same_value(context->scratch, values[i], cells[i]) ||
                                           could_be_added(context, value, values[i])))
            return FAIL_HINT(context->error,
                             "Add such rows up first with group, or drop repeats with distinct.",
                             "row %.*s has the same key and label, and gives %s",
                             TEXT_ARGS(row_cell(pivot->givers[label], 0)), QUOTED(cells[i])) ||
                   expression_blame(context, value);
    }
    memcpy(cells, values, pivot->value.count * sizeof *values);
    pivot->givers[label] = row;
    note_origin(context, next_row_number(context), row);
    return true;
}

static bool emit_key(struct pivot *pivot, struct context *context, const struct table *table,
                     struct positions rows, size_t labels) {
    size_t parts = pivot->by.parts.count;
    arena_reset(context->scratch);
    for (size_t i = 0; i < parts; i++)
        TRY(value_or_nothing_in(context, pivot->by.parts.items[i], table_row(table, rows.items[0]),
                                &context->results[i]));
    for (size_t i = 0; i < labels * pivot->value.count; i++)
        context->results[parts + i] = pivot->fill;
    for (size_t label = 0; label < labels; label++)
        pivot->givers[label] = NO_ROW;
    FOR_EACH (row, rows)
        TRY(place_values(pivot, context, table_row(table, *row)) || drop_instead(context));
    return emit(context, NO_ROW);
}

static bool pivot_table(void *state, struct context *context, const struct table *table) {
    struct pivot *pivot = state;
    TRY(row_index_build(&pivot->index, context, table, &pivot->by));
    struct text_set *labels = text_set_in(context->arena);
    pivot->label_of_row = ARENA_NEW(context->arena, uint32_t, table_rows(table));
    for (size_t row = 0; row < table_rows(table); row++) {
        arena_reset(context->scratch);
        pivot->label_of_row[row] = NO_LABEL;
        if (pivot->index.key_of_row[row] != DROPPED_ROW)
            TRY(label_row(pivot, context, labels, table_row(table, row)) || drop_instead(context));
    }
    row_index_check(&pivot->index, context);
    check_lookalikes(context, labels);
    pivot->givers = ARENA_NEW(context->arena, struct row, labels->count);
    for (size_t key = 0; key < pivot->index.keys->count; key++)
        TRY(emit_key(pivot, context, table, row_index_rows(&pivot->index, key), labels->count));
    return true;
}

const struct stage stage_pivot = {
    .name = "pivot",
    .summary = "Spread rows out into columns that the data names.",
    .details = "Rows and columns come in the order in which their keys and labels first appear, so "
               "sort first to choose it. Two values for one cell are an error, unless they are the "
               "same word or date. To place "
               "values by row and column number, use `grid`.",
    OPTIONS_INTO(options, struct pivot),
    .example = {.step = "pivot: {by: clue, label: side, value: word}",
                .input = "clue,side,word\n1,left,SALT\n1,right,PEPPER\n2,right,ROLL\n",
                .output = "clue,left,right\n1,SALT,PEPPER\n2,,ROLL\n"},
    .bind = pivot_bind,
    .table = pivot_table,
};
