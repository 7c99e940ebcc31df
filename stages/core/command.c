/* command: pipes the table through an outside program. */
#include "pipeline/language/stage/exchange.h"
#include "pipeline/language/stage/stage.h"

struct outside_command {
    struct program run;
    text_list depends_on;
    bool with_row;

    struct text_set *rows_sent; /* their `_row`, with with_row */
};

static const struct option options[] = {
    {OPTION(struct outside_command, run, PROGRAM), .required = true,
     .help = "the program and its arguments; no shell reads them"},
    {OPTION(struct outside_command, depends_on, FILE), .many = true, .is_dependency = true,
     .help = "every file that the result depends on, or `[]` for none; without this, the step is "
             "never reused"},
    {OPTION(struct outside_command, with_row, FLAG),
     .help = "send `_row` too, and take it back as the first column, so that `trace` and `diff` "
             "can follow each row"},
    {.name = "timeout",
     .type = OPTION_INTEGER,
     .offset = offsetof(struct outside_command, run.seconds),
     .least = 1,
     .most = INT32_MAX,
     .help = "the seconds after which the program is stopped, and the step fails"},
    {0},
};

static bool command_bind(void *state, struct binding *binding) {
    struct outside_command *command = state;
    binding->is_never_reused = !command->depends_on.items;
    bind_remove_all(binding);
    bind_open_columns(binding);
    if (!command->with_row)
        bind_renumber(binding);
    command->rows_sent = text_set_in(binding->arena);

    return true;
}

static bool emit_received(const struct outside_command *command, struct context *context,
                          struct row row) {
    if (command->with_row && !text_set_has(command->rows_sent, row_cell(row, 0)))
        return FAIL(context->error,
                    "the program gave a row with the _row %s, which it was not sent",
                    QUOTED(row_cell(row, 0)));
    for (size_t i = 1; i < row.batch->width; i++)
        context->results[i - 1] = row_cell(row, i);
    return emit(context, command->with_row ? row : NO_ROW);
}

static bool take_table(struct outside_command *command, struct context *context, struct text csv) {
    if (!unicode_trim(csv).size)
        return FAIL_HINT(context->error, "It must print a CSV table, with a header.",
                         "the program printed nothing");
    struct source *source;
    TRY(csv_as_rows(context, "the program's output", csv, &source));
    if (command->with_row && !source->has_row_numbers)
        return FAIL_HINT(context->error, "Have it keep that column, or leave out with_row.",
                         "the program's output has no _row");
    /* A program may change what a column holds, so none keeps its type. */
    for (size_t i = 1, result; i < source->columns.count; i++)
        TRY(add_result_column(context, source->columns.names[i], NULL, &result));
    struct row_cursor rows = cursor_over(source, context->arena, context->error);
    while (cursor_next(&rows))
        TRY(emit_received(command, context, rows.row));
    if (rows.has_failed)
        return false;

    report_all(context, source_sum_up(source).diagnostics, source->name);
    return true;
}

static bool command_table(void *state, struct context *context, const struct table *table) {
    struct outside_command *command = state;
    TRY(check_memory(context, table->batch.bytes.size));
    for (size_t i = 0; command->with_row && i < table_rows(table); i++)
        text_set_add(command->rows_sent, table_cell(table, i, 0));
    struct program_output output;
    SCOPED(arena) sent = {0};
    TRY(program_run(&command->run, table_as_csv(&sent, table, command->with_row),
                    memory_left(context) / 2, context->arena, &output, context->error));
    for (struct text rest = output.err, line; rest.size && text_split(&rest, TEXT("\n"), &line);)
        report(context, ABOUT_PROGRAM_OUTPUT, "%s says: %.*s", command->run.arguments[0],
               TEXT_ARGS(line));
    return take_table(command, context, output.out);
}

const struct stage stage_command = {
    .name = "command",
    .summary = "Pipe the table through an outside program.",
    .details = "The program runs in the job's folder. It reads CSV with a header, and must print "
               "the same kind of table, with any columns and rows. What it prints to standard "
               "error becomes a warning. A job with this step runs only with `--allow-commands`.",
    OPTIONS_INTO(options, struct outside_command),
    .example = {.step = "command: {run: [sed, s/colou*r/hue/]}",
                .input = "n,word\n1,color\n2,colours\n",
                .output = "n,word\n1,hue\n2,hues\n"},
    .bind = command_bind,
    .table = command_table,
};
