/* select: keeps some columns, in a new order. */
#include "pipeline/language/stage/stage.h"

struct select {
    column_list column;
    column_list drop;
    column_list template;
};

static const struct option options[] = {
    {OPTION(struct select, column, COLUMN), .many = true, .help = "the columns to keep, in order"},
    {OPTION(struct select, drop, COLUMN), .many = true, .help = "or else the columns to leave out"},
    {OPTION(struct select, template, NAME), .many = true,
     .help = "or else the columns to have, in order, with blanks for any that the table lacks"},
    {0},
};

static bool bind_template(column_list names, struct binding *binding) {
    bind_remove_all(binding);
    FOR_EACH (name, names) {
        size_t at;
        struct error absent;
        bool exists = columns_find(binding->input->columns, name->name, &at, &absent);
        TRY((exists && !at) || bind_copy(binding, exists ? FROM_ROW : FROM_RESULT,
                                         exists ? at : binding->result_count++, name));
    }
    return true;
}

static bool select_bind(void *state, struct binding *binding) {
    const struct select *select = state;
    if (!!select->column.count + !!select->drop.count + !!select->template.count != 1)
        return FAIL(binding->error,
                    "select takes either the columns to keep, or those to drop, or a template");
    if (select->template.count)
        return bind_template(select->template, binding);
    FOR_EACH (column, select->drop)
        if (text_is(column->name, ROW_COLUMN))
            return FAIL_AT(binding, column->place,
                           "every table keeps " ROW_COLUMN ", though -o leaves it out");
    bind_remove(binding, select->drop);
    if (select->column.count)
        bind_remove_all(binding);
    FOR_EACH (column, select->column) {
        struct column kept = as_in_header(binding, *column);
        TRY(text_is(kept.name, ROW_COLUMN) || bind_copy(binding, FROM_ROW, kept.at, &kept));
    }
    return true;
}

const struct stage stage_select = {
    .name = "select",
    .summary = "Keep some of the columns, in the order given.",
    .details =
        "`_row` is always kept. To move a column to the front, write `select: [answer, '*']`.",
    OPTIONS_INTO(options, struct select),
    .example = {.step = "select: [answer, clue]",
                .input = "clue,solver,answer\n1,Ada,OTTER\n",
                .output = "answer,clue\nOTTER,1\n"},
    .has_no_where = true,
    .bind = select_bind,
    .row = keep_row,
};
