#include "pipeline/ui/cli/output.h"
#include "pipeline/ui/cli/target.h"
#include "pipeline/ui/terminal/diagnostics.h"
#include "pipeline/ui/terminal/preview.h"
#include "pipeline/ui/terminal/views.h"

enum {
    TABLE_ROWS = 50,
    MESSAGE_ROWS = 500,
    LONGEST_MESSAGES = 16 * KIB,
};

struct show_settings {
    struct preview preview;
    struct target target;
    int to;
};

static const struct flag flags[] = {
    {FLAG("read", struct show_settings, preview.reads_down, SWITCH), .letter = 'r',
     .help = "read every column downward, as a message"},
    {FLAG("rows", struct show_settings, preview.rows, COUNT), .letter = 'n', .value = "N",
     .least = 1, .help = "how many rows (default: 50, or 500 with --read)"},
    {FLAG("skip", struct show_settings, preview.skip, COUNT), .value = "N",
     .help = "leave out the first N rows"},
    {FLAG("columns", struct show_settings, preview.columns, TEXTS), .letter = 'c',
     .value = "COLUMNS", .help = "only these columns, with commas between them"},
    TO_FLAG(struct show_settings, to, "print it, and unless told all its rows, as"),
    RUN_FLAG(struct show_settings, target.run),
    OUT_FLAG(struct show_settings, target.out),
    {0},
};

static bool show_messages(const struct terminal *terminal, const struct run_record *run,
                          const struct step_record *step, struct arena *arena,
                          struct error *error) {
    const struct saved_file *file = step_file(step, ROLE_MESSAGES);
    if (file && file->size > LONGEST_MESSAGES) {
        print_note("The step's messages are too long to show. They are in %s",
                   step_path(arena, step, ROLE_MESSAGES));
        return true;
    }
    struct step_record loaded;
    TRY(step_with_messages(&loaded, arena, step, error));
    if (!step_file_is_intact(step, ROLE_MESSAGES))
        print_diagnostic(ABOUT_EDITED, "%s " ALTERED_MESSAGES,
                         step_path(arena, step, ROLE_MESSAGES));
    print_messages(terminal, run, &loaded, 1);
    return true;
}

static void print_title(const struct terminal *terminal, const struct step_record *step,
                        struct arena *arena) {
    struct buffer title = buffer_in(arena);
    const char *name =
        arena_format(arena, "Step %zu (%s) of %s", step->number, step->id, step->folder);
    size_t width = display_width(text_of(name));
    add_fitted(&title, terminal, STYLE_CYAN, text_of(name), MIN(width, terminal->width), false);
    buffer_add_byte(&title, '\n');
    terminal_put(terminal, &title);
}

/* The rows have gone by the time that a doubt about them is known, so only the status can tell. */
static bool write_table(struct invocation *call, const struct preview *preview, int to,
                        struct error *error) {
    struct source *rows;
    TRY(preview_rows(&rows, call->arena, preview, error) && output_rows(rows, "-", to, error));
    if (!print_source_diagnostics(rows, call->reading))
        call->status = EXIT_DIFFERENT;
    return true;
}

static bool show_step(struct invocation *call, struct error *error) {
    const struct show_settings *settings = call->settings;
    string_list operands = call->operands;
    struct arena *arena = call->arena;
    struct run_record run;
    struct preview preview = settings->preview;
    preview.run = &run;
    TRY(target_run(&run, arena, operands.items[0], settings->target, error));
    TRY(target_step_or_last(&run, operands.count > 1 ? operands.items[1] : NULL, &preview.step,
                            error));
    if (run.failed_step)
        print_diagnostic(ABOUT_HISTORY, "this run failed at %s", run.failed_step);
    if (run_doubts(&run))
        print_diagnostic(ABOUT_HISTORY, "this run has %zu doubt%s, so its tables may be wrong",
                         run_doubts(&run), plural(run_doubts(&run)));

    if (settings->to)
        return write_table(call, &preview, settings->to, error);
    struct terminal terminal = terminal_of(stdout);
    print_title(&terminal, preview.step, arena);
    return print_preview(&terminal, &preview, error) &&
           show_messages(&terminal, &run, preview.step, arena, error);
}

static bool show(struct invocation *call, struct error *error) {
    struct show_settings *settings = call->settings;
    const char *path = call->operands.items[0];
    bool has_step = call->operands.count > 1;
    if (settings->to && settings->preview.reads_down)
        return FAIL(error, "--to prints a table, so it does not go with --read");
    if (!settings->preview.rows)
        settings->preview.rows = settings->to                   ? SIZE_MAX
                                 : settings->preview.reads_down ? MESSAGE_ROWS
                                                                : TABLE_ROWS;
    settings->preview.reading = call->reading;
    if (target_is_job(path) || path_is_folder(path))
        return check_no_reading(call->reading, error) && show_step(call, error);
    if (has_step || settings->target.run)
        return FAIL_HINT(error, "A job's name ends in .yaml or .yml.",
                         "%s is neither a job nor a run, so it has no %s", path,
                         has_step ? "steps" : "runs");
    settings->preview.file = path;
    return settings->to ? write_table(call, &settings->preview, settings->to, error)
                        : print_preview(&call->terminal, &settings->preview, error);
}

const struct command command_show = {
    .name = "show",
    .operands = "JOB|RUN|FILE [STEP]",
    .summary = "Show a step's table, or any file of one, in the terminal.",
    .details = "Without a STEP, it is the last. A column that the step added is marked +, and one "
               "that it changed *. The FILE - is standard input.",
    FLAGS_INTO(flags, struct show_settings),
    .reads_table = true,
    .run = show,
};
