#include "pipeline/tools/fix/fix.h"
#include "pipeline/base/draft.h"
#include "pipeline/base/files.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/runs/step_files.h"
#include "pipeline/ui/cli/command.h"
#include "pipeline/ui/cli/target.h"
#include "pipeline/ui/terminal/diagnostics.h"
#include "pipeline/ui/terminal/views.h"

struct fix_settings {
    string_list key;
    const char *note;
    const char *by;
    const char *from;
    string_list allowed;
    bool is_always;
    bool is_exact;
    bool is_dry;
    const char *unshare;
    bool allow_commands;
    struct target target;
};

static const struct flag flags[] = {
    {FLAG("key", struct fix_settings, key, TEXTS), .letter = 'k', .value = "COLUMNS",
     .help = "know the rows by these columns (default: the job's key, or else all of their cells)"},
    {FLAG("from", struct fix_settings, from, TEXT), .value = "FILE",
     .help = "take the edits from a workbook that report wrote"},
    {FLAG("always", struct fix_settings, is_always, SWITCH),
     .help = "let them hold under any params, not only those that chose the input"},
    {FLAG("by", struct fix_settings, by, TEXT), .value = "NAME",
     .help = "who records them (default: your user name)"},
    {FLAG("note", struct fix_settings, note, TEXT), .letter = 'm', .value = "TEXT",
     .help = "why, to be kept with each correction"},
    {FLAG("exact", struct fix_settings, is_exact, SWITCH),
     .help = "also record what a spreadsheet seems to have done, such as 007 to 7"},
    {FLAG("allow", struct fix_settings, allowed, TEXTS), .value = "ID",
     .help = "accept that doubt; spreadsheet leaves such changes out, and records the rest"},
    {FLAG("dry-run", struct fix_settings, is_dry, SWITCH), .letter = 'n',
     .help = "say what would be recorded, and write nothing"},
    {FLAG("unshare", struct fix_settings, unshare, TEXT), .value = "STEP",
     .help = "record nothing, but give the run its own copy of that table, to edit"},
    {FLAG("allow-commands", struct fix_settings, allow_commands, SWITCH),
     .help = "let a command step run, if its table must be made again"},
    RUN_FLAG(struct fix_settings, target.run),
    OUT_FLAG(struct fix_settings, target.out),
    {0},
};

static bool unshare_table(struct invocation *call, const struct run_record *run,
                          struct error *error) {
    const struct step_record *step;
    TRY(target_step(run, ((const struct fix_settings *)call->settings)->unshare, &step, error));
    step = run_table_step(run, step);
    if (!step)
        return FAIL(error, "%s does not hold that table", run->folder);
    const char *path = step_path(call->arena, step, ROLE_TABLE);
    const char *own = arena_format(call->arena, "%s.own", path);
    cleanup_add(own);
    TRY(file_copy(path, own, &(struct digest){0}, error) &&
        (rename(own, path) == 0 || FAIL_SYSTEM(error, "write", path)));
    add_visible(&call->text, text_of(path));
    buffer_add_byte(&call->text, '\n');
    return true;
}

static void tell(struct invocation *call, const struct fix_request *request,
                 const struct edited_run *edited, const struct recording *recording) {
    print_diagnostics(recording->diagnostics, NULL);
    FOR_EACH (step, recording->steps) {
        add_paragraph(&call->text, &call->terminal, STYLE_BOLD,
                      "Step %zu (%s), from %s:", step->number, step->id,
                      edited->tables.count == 1 || edited->tables.items->sheet.data
                          ? edited->tables.items->file
                          : edited->run->folder);
        add_fixes(&call->text, &call->terminal, step->made, "  ", SIZE_MAX);
        if (step->withdrawn)
            add_paragraph(&call->text, &call->terminal, STYLE_NONE,
                          "  %zu earlier correction%s withdrawn", step->withdrawn,
                          plural(step->withdrawn));
    }
    terminal_put(&call->terminal, &call->text);
    FOR_EACH (note, recording->notes)
        print_note("%s", *note);
    if (!recording->file || request->is_dry)
        return;
    if (recording->when.size)
        print_note("Recorded in %s, for runs with %.*s.", recording->file,
                   TEXT_ARGS(recording->when));
    else
        print_note("Recorded in %s, for every run.", recording->file);
}

static bool find_edits(edited_runs *runs, const struct fix_request *request, const char *workbook,
                       struct error *error) {
    if (!workbook)
        return edited_runs_find(runs, request, error);
    diagnostic_list diagnostics = {0};
    TRY(edited_run_of_workbook(LIST_PUSH(request->arena, *runs), request, workbook, &diagnostics,
                               error));
    print_diagnostics(diagnostics, NULL);
    return true;
}

/* An old edit that can no longer be read must not stand in the way of new ones. */
static bool record(struct invocation *call, const struct fix_request *request,
                   struct error *error) {
    edited_runs runs = {0};
    const char *workbook = ((const struct fix_settings *)call->settings)->from;
    TRY(find_edits(&runs, request, workbook, error));
    bool has_news = false;
    FOR_EACH (edited, runs) {
        struct recording recording;
        bool is_recorded = record_run(&recording, request, edited, error);
        TRY(is_recorded || !edited->is_recent);
        if (!is_recorded) {
            print_diagnostic(ABOUT_LEFT_OUT, "%s is not recorded: %s", edited->tables.items->file,
                             error->message);
            continue;
        }
        tell(call, request, edited, &recording);
        has_news |= recording.file != NULL;
        if (diagnostics_count(recording.diagnostics, LEVEL_DOUBT)) {
            print_note("So the edits of %s are not recorded.", edited->run->folder);
            call->status = EXIT_DIFFERENT;
            return true;
        }
    }
    if (!has_news)
        print_note(runs.count ? "The edits hold no new correction."
                              : "There is nothing to record. Edit a table of one of the job's "
                                "runs, or give --from with its workbook.");
    return !workbook || request->is_dry || workbook_note_recorded(request, workbook, error);
}

static bool read_allowed(struct fix_request *request, string_list values, struct error *error) {
    request->allowed = columns_named(request->arena, (struct columns){0}, values);
    FOR_EACH (id, request->allowed)
        if (!diagnostic_kind_named(*id))
            return FAIL(error, "--allow: there is no doubt or warning %s", QUOTED(*id));
    return true;
}

static bool fix(struct invocation *call, struct error *error) {
    const struct fix_settings *settings = call->settings;
    const char *path = call->operands.items[0];
    struct run_record run;
    struct history history;
    bool has_run = target_run(&run, call->arena, path, settings->target, error);
    struct problems problems = {.arena = call->arena};
    struct job job;
    if (!job_load(&job, path, has_run ? run.flags : (string_list){0}, &problems) ||
        problems.count) {
        print_problems(&job, &problems);
        call->status = EXIT_ERROR;
        return true;
    }
    TRY(has_run);
    if (settings->unshare)
        return unshare_table(call, &run, error);
    struct fix_request request = {call->arena,
                                  path,
                                  &history,
                                  settings->target.run,
                                  columns_named(call->arena, (struct columns){0}, settings->key),
                                  text_of(settings->note ? settings->note : ""),
                                  text_of(settings->by ? settings->by : ""),
                                  .is_always = settings->is_always,
                                  .is_exact = settings->is_exact,
                                  .allow_commands = settings->allow_commands,
                                  .is_dry = settings->is_dry};
    if (!utf8_is_valid(request.note) || !utf8_is_valid(request.by))
        return FAIL(error, "--note and --by take text in UTF-8");
    return read_allowed(&request, settings->allowed, error) &&
           target_history(&history, call->arena, path, settings->target.out, error) &&
           (settings->is_dry || history_lock(&history, call->arena, print_waiting, error)) &&
           record(call, &request, error);
}

const struct command command_fix = {
    .name = "fix",
    .operands = "JOB",
    .summary = "Record the edits in saved tables as corrections that last.",
    .details = "Changed cells, added rows and removed rows go into the job's file of corrections, "
               "each with its row's key and its old value. A cell is corrected at the step that "
               "made it, so that all that follows is worked out again.",
    FLAGS_INTO(flags, struct fix_settings),
    .run = fix,
};
