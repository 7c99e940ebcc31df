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
    bool is_exact;
    bool is_dry;
    const char *unshare;
    bool allow_commands;
    struct target target;
};

static const struct flag flags[] = {
    {FLAG("key", struct fix_settings, key, TEXTS), .letter = 'k', .value = "COLUMNS",
     .help = "know the rows by these columns (default: the fewest that identify them)"},
    {FLAG("note", struct fix_settings, note, TEXT), .letter = 'm', .value = "TEXT",
     .help = "why, to be kept with each correction"},
    {FLAG("exact", struct fix_settings, is_exact, SWITCH),
     .help = "also record what a spreadsheet seems to have done, such as 007 to 7"},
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

static void tell(struct invocation *call, const struct edited_table *edit,
                 const struct recording *recording) {
    const char *path = step_path(call->arena, edit->step, ROLE_TABLE);
    print_diagnostics(recording->diagnostics, path);
    if (!recording->made.count && !recording->withdrawn)
        return;
    add_paragraph(&call->text, &call->terminal, STYLE_BOLD,
                  "Step %zu (%s), from %s:", recording->step->number, recording->step->id, path);
    add_fixes(&call->text, &call->terminal, recording->made, "  ", SIZE_MAX);
    if (recording->withdrawn)
        add_paragraph(&call->text, &call->terminal, STYLE_NONE,
                      "  %zu earlier correction%s withdrawn", recording->withdrawn,
                      plural(recording->withdrawn));
}

static bool save(struct invocation *call, const struct job *job, const struct fixes *fixes,
                 struct error *error) {
    TRY(job_save_fixes(job, fixes, error));
    terminal_put(&call->terminal, &call->text);
    print_note("Recorded in %s%s. Every run now applies %s.", fixes->file,
               job->fixes ? "" : ", which the job now names",
               fixes->all.count == 1 ? "it" : "them");
    return true;
}

static bool record(struct invocation *call, const struct fix_request *request,
                   struct error *error) {
    const struct job *job = request->job;
    bool is_dry = ((const struct fix_settings *)call->settings)->is_dry;
    struct fixes fixes;
    TRY(job_open_fixes(&fixes, call->arena, job, error));
    edited_tables edits = {0};
    TRY(edits_find(&edits, request, error));
    bool has_news = false;
    FOR_EACH (edit, edits) {
        struct recording recording;
        size_t index;
        TRY((job_find_step(job, text_of(edit->step->id), job->steps.count, &index, error) &&
             record_edits(&recording, &fixes, edit, request, error)) ||
            FAIL_WITHIN(error, "%s: ", step_path(call->arena, edit->step, ROLE_TABLE)));
        tell(call, edit, &recording);
        has_news |= recording.made.count || recording.withdrawn;
    }
    if (!has_news)
        print_note(edits.count ? "The edits hold no new correction."
                               : "There is nothing to record. Edit a table of the job's newest "
                                 "run, save it as CSV, and try again.");
    return is_dry || ((!has_news || save(call, job, &fixes, error)) &&
                      edits_mark_recorded(edits, request, error));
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
    if (settings->note && !utf8_is_valid(text_of(settings->note)))
        return FAIL(error, "--note takes text in UTF-8");
    TRY(target_history(&history, call->arena, path, settings->target.out, error) &&
        (settings->is_dry || history_lock(&history, call->arena, print_waiting, error)));
    return record(
        call,
        &(struct fix_request){call->arena, &job, &history, settings->target.run,
                              columns_named(call->arena, (struct columns){0}, settings->key),
                              text_of(settings->note ? settings->note : ""), settings->is_exact,
                              settings->allow_commands},
        error);
}

const struct command command_fix = {
    .name = "fix",
    .operands = "JOB",
    .summary = "Record the edits in saved tables as corrections that last.",
    .details =
        "Changed cells, added rows and removed rows go into the job's file of corrections, each "
        "with its row's key and its old value. Every later run applies them at that step.",
    FLAGS_INTO(flags, struct fix_settings),
    .run = fix,
};
