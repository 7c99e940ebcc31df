/* unpivot: stacks columns, so that each row becomes several. */
#include "stages/shared/keys.h"

/* A column of the result, and what goes into it in each of the new rows. */
struct stack {
    struct column name;
    expressions values;
    const struct type *type;
};

struct unpivot {
    column_list column;
    column_list keep;
    LIST(struct stack) stacks;
    struct column into;
    struct column label;
    bool skip_unknown;

    const struct type *type; /* of `into` */
    size_t depth;            /* how many rows each one becomes */
    struct text *labels;     /* for each of those */
};

static const struct option stack_options[] = {
    {OPTION(struct stack, name, NAME), .help = "a column of the result"},
    {OPTION(struct stack, values, EXPRESSION), .many = true, .help = "its value in each new row"},
    {0},
};

static const struct option options[] = {
    {OPTION(struct unpivot, column, COLUMN), .many = true, .help = "the columns to stack"},
    {OPTION(struct unpivot, keep, COLUMN), .many = true,
     .help = "or else the columns not to stack"},
    {OPTION(struct unpivot, stacks, PAIRS), .fields = stack_options, .size = sizeof(struct stack),
     .help = "or else several new columns, each with a list of values, to be taken in step"},
    {OPTION(struct unpivot, into, NAME), .fallback = "value", .help = "the column for the values"},
    {OPTION(struct unpivot, label, NAME), .fallback = "label",
     .help = "the column for the name that each value came from"},
    {OPTION(struct unpivot, skip_unknown, FLAG), .help = "give no row for a value that is unknown"},
    {0},
};

static bool take_columns(struct unpivot *unpivot, struct binding *binding) {
    struct columns input = binding->input->columns;
    bool lists_kept = !unpivot->column.count;
    column_list listed = lists_kept ? unpivot->keep : unpivot->column;
    bool *is_listed = ARENA_NEW(binding->arena, bool, input.count);
    FOR_EACH (item, listed)
        is_listed[item->at] = true;
    bind_remove_all(binding);
    for (size_t at = 1; at < input.count; at++) {
        struct column column = bind_column_at(binding, binding->input, at);
        if (is_listed[at] == lists_kept)
            TRY(bind_copy(binding, FROM_ROW, at, &column));
        else if (lists_kept)
            *LIST_PUSH(binding->arena, unpivot->column) = column;
    }
    unpivot->depth = unpivot->column.count;
    unpivot->labels = ARENA_NEW(binding->arena, struct text, unpivot->depth);
    for (size_t i = 0; i < unpivot->depth; i++) {
        unpivot->labels[i] = input.names[unpivot->column.items[i].at];
        unpivot->type = bind_merged(binding, unpivot->type, unpivot->column.items[i].field->type);
    }
    return true;
}

static bool take_stacks(struct unpivot *unpivot, struct binding *binding) {
    expressions first = unpivot->stacks.items[0].values;
    unpivot->depth = first.count;
    unpivot->labels = ARENA_NEW(binding->arena, struct text, first.count);
    for (size_t i = 0; i < first.count; i++)
        unpivot->labels[i] = name_for(binding, first.items[i]).name;
    column_list taken = {0};
    FOR_EACH (stack, unpivot->stacks) {
        if (stack->values.count != first.count)
            return FAIL_AT(binding, stack->name.place,
                           "%s has %zu value%s, but the first stack has %zu",
                           QUOTED(stack->name.name), stack->values.count,
                           plural(stack->values.count), first.count);
        FOR_EACH (value, stack->values) {
            *LIST_PUSH(binding->arena, taken) = name_for(binding, *value);
            stack->type = bind_merged(binding, stack->type, expression_field(*value)->type);
        }
    }
    bind_remove(binding, taken);
    return true;
}

/* A default name must not replace a column unnoticed, so every new column needs a free name. */
static bool bind_new(struct binding *binding, const struct column *name, const struct type *type) {
    bind_type(binding, binding->result_count, type);
    if (bind_copy(binding, FROM_RESULT, binding->result_count++, name))
        return true;
    error_hint(binding->error, "The options label and into name the new columns.");
    return false;
}

static bool unpivot_bind(void *state, struct binding *binding) {
    struct unpivot *unpivot = state;
    if (!!unpivot->column.count + !!unpivot->keep.count + !!unpivot->stacks.count > 1)
        return FAIL(binding->error, "unpivot takes only one of column, keep and stacks");
    bind_renumber(binding);
    bind_drop_rule(binding, "it has no value to give");
    if (!unpivot->stacks.count)
        return take_columns(unpivot, binding) &&
               bind_new(binding, &unpivot->label, binding->untyped->type) &&
               bind_new(binding, &unpivot->into, unpivot->type);
    TRY(take_stacks(unpivot, binding) &&
        bind_new(binding, &unpivot->label, binding->untyped->type));
    FOR_EACH (stack, unpivot->stacks)
        TRY(bind_result_as(binding, &stack->name, stack->type));
    return true;
}

/* Gives the values of all the new rows, `width` to a row, before any is emitted. */
static bool read_values(const struct unpivot *unpivot, struct context *context, struct row row,
                        size_t width, struct text *values) {
    for (size_t i = 0; !unpivot->stacks.count && i < unpivot->depth; i++) {
        const struct column *column = &unpivot->column.items[i];
        values[i] = type_carry(context->scratch, column->field->type, unpivot->type,
                               row_cell(row, column->at));
    }
    for (size_t i = 0; unpivot->stacks.count && i < unpivot->depth * width; i++) {
        const struct stack *stack = &unpivot->stacks.items[i % width];
        const struct expression *value = stack->values.items[i / width];
        TRY(value_or_nothing_in(context, value, row, &values[i]));
        values[i] =
            type_carry(context->scratch, expression_field(value)->type, stack->type, values[i]);
    }
    return true;
}

static bool unpivot_scan(void *state, struct context *context, struct row row) {
    const struct unpivot *unpivot = state;
    size_t width = MAX(unpivot->stacks.count, (size_t)1);
    struct text *values = ARENA_NEW(context->scratch, struct text, unpivot->depth * width);
    TRY(read_values(unpivot, context, row, width, values));
    uint64_t first = next_row_number(context);
    for (size_t i = 0; i < unpivot->depth; i++, values += width) {
        context->results[0] = unpivot->labels[i];
        memcpy(context->results + 1, values, width * sizeof *values);
        TRY((unpivot->skip_unknown && is_unknown(context, values[0])) || emit(context, row));
    }
    return next_row_number(context) > first || drop_row(context, row);
}

const struct stage stage_unpivot = {
    .name = "unpivot",
    .summary = "Stack columns into one, so that each row becomes several.",
    .details = "The other columns are repeated. To make a row for each end of a line, write "
               "`unpivot: {stacks: {x: [x1, x2], y: [y1, y2]}}`; those values may be expressions, "
               "and `label` and `skip_unknown` go by the first stack.",
    OPTIONS_INTO(options, struct unpivot),
    .example = {.step = "unpivot: {column: [left, right], label: side, into: word}",
                .input = "clue,left,right\n1,SALT,PEPPER\n",
                .output = "clue,side,word\n1,left,SALT\n1,right,PEPPER\n"},
    .bind = unpivot_bind,
    .scan = unpivot_scan,
};
