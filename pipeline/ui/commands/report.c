#include "pipeline/data/runs/step_files.h"
#include "pipeline/tools/fix/fix.h"
#include "pipeline/ui/cli/output.h"
#include "pipeline/ui/cli/target.h"
#include "pipeline/ui/page/page.h"
#include "pipeline/ui/terminal/diagnostics.h"
#include "pipeline/ui/workbook/workbook.h"

#include <unistd.h>

struct report_settings {
    const char *output;
    const char *against;
    struct target target;
};

static const struct flag flags[] = {
    {FLAG("output", struct report_settings, output, TEXT), .letter = 'o', .value = "FILE",
     .help = "the page, or a workbook if FILE ends in .xlsx; - is standard output"},
    {FLAG("against", struct report_settings, against, TEXT), .value = "RUN",
     .help = "also show what differs from RUN: a folder, or the number of a run beside this one"},
    RUN_FLAG(struct report_settings, target.run),
    OUT_FLAG(struct report_settings, target.out),
    {0},
};

static bool is_workbook(const char *path) {
    return path_has_extension(path, ".xlsx");
}

/* The run's name comes from its folder, so it is not trusted to be a file's. */
static const char *default_output(const struct run_record *run, struct arena *arena) {
    struct text name = text_of(run->name);
    if (!isatty(STDOUT_FILENO))
        return "-";
    if (!name.size || name.size > LIMIT_NAME_BYTES || name.data[0] == '.' ||
        text_contains(name, TEXT("/")))
        return "report.html";
    return arena_format(arena, "%s-report.html", run->name);
}

static bool find_against(struct run_record *against, const struct run_record *run,
                         const struct report_settings *settings, struct arena *arena,
                         struct error *error) {
    uint64_t number;
    const char *folder = path_real(arena, run->folder);
    if (!folder || path_exists(settings->against) ||
        !text_to_count(text_of(settings->against), &number)) {
        if (!path_exists(settings->against))
            return FAIL_HINT(error, "Give a run's folder, or its number.",
                             "--against %s: there is no such run", settings->against);
        return target_run(against, arena, settings->against,
                          (struct target){.out = settings->target.out}, error);
    }
    struct history history;
    TRY(history_open(&history, arena, path_folder(arena, folder), ".", NULL, error));
    FOR_EACH (entry, history.entries)
        if (entry->number == number)
            return run_record_hold(against, arena, entry->folder, error);
    return FAIL_HINT(error, "List a job's runs with decant runs.",
                     "--against %s: there is no such run beside %s", settings->against,
                     run->folder);
}

/* A report replaces neither the job nor a file that the run read. */
static bool check_output(const char *output, const char *operand, const struct run_record *run,
                         struct arena *arena, struct error *error) {
    string_list read = {0};
    *LIST_PUSH(arena, read) = operand;
    FOR_EACH (step, run->steps) {
        if (step->source)
            *LIST_PUSH(arena, read) = step->source;
        FOR_EACH (part, step->parts)
            *LIST_PUSH(arena, read) = part->file;
    }
    TRY(output_check(output, read, error));

    if (output_would_replace(output) && !is_workbook(output) &&
        !path_has_extension(output, ".html") && !path_has_extension(output, ".htm"))
        return FAIL_HINT(error, "End its name in .html or .xlsx.",
                         "-o %s exists, and is not named as a report is", output);
    if (is_workbook(output) && workbook_may_have_edits(output, run))
        return FAIL_HINT(
            error,
            "Record them with decant fix JOB --from, or remove the file, or choose another name.",
            "-o %s has been saved since it was written, and may have edits", output);
    if (path_has_extension(output, ".csv") || target_is_job(output))
        return FAIL_HINT(error, "End its name in .html or .xlsx.",
                         "-o %s is named as a table or a job is", output);
    return true;
}

static bool write_workbook(const struct run_record *run, const char *output, struct arena *arena,
                           struct error *error) {
    diagnostic_list diagnostics = {0};
    TRY(workbook_save(run, output, arena, &diagnostics, error));
    print_diagnostics(diagnostics, NULL);
    print_note("The workbook of %s is %s", run->folder, output);
    return true;
}

static bool write_page(const struct run_record *run, const struct run_record *against,
                       const char *output, struct arena *arena, struct error *error) {
    struct page page;
    TRY(page_make(&page, run, against, arena, error));
    if (page.is_sample)
        print_note("The run is too large for one page, which holds a sample of it.");
    TRY(file_save(output, page.html, error));
    if (strcmp(output, "-") != 0)
        print_note("The report on %s is %s", run->folder, output);
    return true;
}

static bool make_report(struct invocation *call, struct error *error) {
    const struct report_settings *settings = call->settings;
    const char *operand = call->operands.items[0];
    struct arena *arena = call->arena;
    struct run_record run;
    struct run_record against;
    TRY(target_run(&run, arena, operand, settings->target, error));
    const char *output =
        settings->output ? output_path(settings->output) : default_output(&run, arena);
    if (settings->against && is_workbook(output))
        return FAIL_HINT(error, "Leave out --against, or end the file's name in .html.",
                         "a workbook cannot show a diff");
    TRY(check_output(output, operand, &run, arena, error));
    TRY(run_load_safely(&run, arena, error));
    FOR_EACH (step, run.steps)
        if (!step_file_is_intact(step, ROLE_MESSAGES))
            print_diagnostic(ABOUT_EDITED, "%s " ALTERED_MESSAGES,
                             step_path(arena, step, ROLE_MESSAGES));
    if (!path_is_folder(operand) && !settings->target.run)
        target_note_if_outdated(&run, operand, arena);
    if (is_workbook(output))
        return write_workbook(&run, output, arena, error);
    if (settings->against)
        TRY(find_against(&against, &run, settings, arena, error) &&
            run_load_safely(&against, arena, error));
    return write_page(&run, settings->against ? &against : NULL, output, arena, error);
}

const struct command command_report = {
    .name = "report",
    .operands = "JOB|RUN",
    .summary = "Write a run as one HTML page, or as a workbook.",
    .details = "The page works offline and stays under 5 MB. Without -o it is NAME-report.html, or "
               "goes to standard output if that is not a terminal. A workbook has a sheet for each "
               "step, and every cell in it is text.",
    FLAGS_INTO(flags, struct report_settings),
    .run = make_report,
};
