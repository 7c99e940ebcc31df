#include "pipeline/ui/cli/runner.h"

#include "pipeline/ui/terminal/diagnostics.h"
#include "pipeline/ui/terminal/preview.h"
#include "pipeline/ui/terminal/views.h"

enum {
    PREVIEW_ROWS = 20
};

/* What has no place on a disk is written here, once the run's lock is free: its reader may be slow.
 */
static bool is_stream(const char *output) {
    return output && (strcmp(output, "-") == 0 ||
                      (path_exists(output) && !path_is_file(output) && !path_is_folder(output)));
}

struct runner runner_new(const struct run_settings *settings, struct arena *arena) {
    struct runner runner = {.settings = *settings, .problems = {.arena = arena}};
    runner.settings.output =
        settings->to && !settings->output ? "-" : output_path(settings->output);
    struct request *request = &runner.settings.request;

    request->output = is_stream(runner.settings.output) ? NULL : runner.settings.output;
    request->output_format = output_format(settings->to);
    request->batch_bytes = MIN(request->batch_bytes, (size_t)LIMIT_RECORD_BYTES);
    return runner;
}

bool runner_plan(struct runner *runner) {
    return plan_make(&runner->plan, &runner->job, &runner->settings.request, &runner->problems);
}

string_list runner_plan_watched(struct runner *runner, const char *job, string_list reading) {
    struct arena *arena = runner->problems.arena;
    if (job_load(&runner->job, job, reading, &runner->problems))
        runner_plan(runner);
    string_list files = {0};
    *LIST_PUSH(arena, files) = job;
    FOR_EACH (file, runner->job.included)
        *LIST_PUSH(arena, files) = *file;
    FOR_EACH (pattern, runner->plan.patterns)
        *LIST_PUSH(arena, files) = *pattern;
    FOR_EACH (file, runner->plan.files) {
        *LIST_PUSH(arena, files) = *file;
        if (strcmp(*file, "-") != 0)
            continue;
        runner->problems = (struct problems){.arena = arena};
        error_hint(problem_at(&runner->problems, NOWHERE,
                              "standard input can be read only once, so it cannot be watched"),
                   "Save the table, and name it in the job or with --input.");
    }
    return files;
}

/* The steps that came before --after are in the run, but their messages are old news. */
static size_t first_new_step(const struct plan *plan, const struct run_record *run) {
    size_t first = 0;
    while (plan->after != NO_STEP && first < run->steps.count &&
           run->steps.items[first].number <= plan->job->steps.items[plan->after].number)
        first++;
    return first;
}

/* NULL unless the run came to its end, and every check held. */
static const struct step_record *last_table(const struct plan *plan, const struct run_record *run) {
    if (run->status == RUN_FAILED || run_fails_check(run) ||
        (!run->folder && !plan->request->saves_nothing))
        return NULL;
    return run_last_table(plan, run);
}

/* A person may look at a table that is in doubt, but no file or program gets it. */
static bool is_withheld(const struct runner *runner) {
    const char *output = runner->settings.output;
    return run_doubts(&runner->outcome.record) &&
           !(output && strcmp(output, "-") == 0 && terminal_of(stdout).is_tty);
}

static bool print_results(const struct runner *runner, struct error *error) {
    const struct run_record *run = &runner->outcome.record;
    const char *output = runner->settings.output;
    struct terminal terminal = terminal_of(output && strcmp(output, "-") == 0 ? stderr : stdout);
    const struct step_record *last = last_table(&runner->plan, run);
    SCOPED(arena) arena = {0};
    struct source *rows;
    string_list notes = {0};
    if (last && output && !runner->settings.request.output && !is_withheld(runner))
        TRY(delivered_rows(&rows, &arena, last, runner->job.conventions.mode,
                           runner->settings.quiet ? NULL : &notes, error) &&
            output_rows(rows, output, runner->settings.to, error));
    FOR_EACH (note, notes)
        print_note("%s", *note);

    size_t first = first_new_step(&runner->plan, run);
    if (first < run->steps.count &&
        print_messages(&terminal, run, run->steps.items + first, run->steps.count - first))
        return true;
    if (!last || output || !terminal.is_tty)
        return true;
    fputc('\n', terminal.stream);
    return print_preview(&terminal,
                         &(struct preview){.run = run, .step = last, .rows = PREVIEW_ROWS}, error);
}

static bool print_checks(const struct runner *runner, struct error *error) {
    const struct run_record *run = &runner->outcome.record;
    const char *output = runner->settings.output;
    struct terminal terminal = terminal_of(stderr);
    size_t doubts = run->status == RUN_FAILED ? 0 : run_doubts(run);
    if ((!run_fails_check(run) && !doubts) ||
        (!run->folder && !runner->settings.request.saves_nothing))
        return true;
    TRY(print_failed_checks(&terminal, run, error));
    if (doubts)
        print_note("The result may be wrong: %s. To read about one, run decant help with its id.",
                   doubts == 1 ? "there is a doubt" : "there are doubts");
    if (!run_fails_check(run) && !is_withheld(runner))
        return true;
    if (output && strcmp(output, "-") == 0)
        print_note("So the table is not written.");
    else if (output)
        print_note("So %s is %s.", output, path_exists(output) ? "left as it was" : "not written");
    return true;
}

static void print_delivered(const struct runner *runner) {
    const struct outcome *outcome = &runner->outcome;
    const char *reason = run_withheld_since(&outcome->record);
    print_diagnostics(outcome->diagnostics, NULL);
    FOR_EACH (note, outcome->notes)
        print_note("%s", *note);
    for (size_t i = 0; !runner->settings.quiet && i < outcome->written.count; i++)
        print_note("%s", outcome->written.items[i]);
    if (runner->job.outputs.count && !runner->problems.count && (reason || outcome->record.until))
        print_note("The job's outputs are not written, since %s.",
                   reason ? reason : "it did not run to its end");
}

void runner_run(struct runner *runner) {
    struct run_log log;
    struct observer *observer = &runner->settings.request.observer;
    struct observer own = *observer;
    *observer = run_log_open(&log, &runner->job, runner->settings.quiet);
    observer->progress = own.progress ? own.progress : observer->progress;
    run_plan(&runner->plan, &runner->outcome, &runner->problems);
    run_log_clear(&log);
    *observer = own;

    struct error error;
    if (!print_results(runner, &error) || !print_checks(runner, &error))
        problems_add(&runner->problems, &error, NOWHERE);
    print_delivered(runner);
}

enum exit_status runner_status(const struct runner *runner) {
    if (runner->problems.count)
        return EXIT_ERROR;
    return runner->outcome.record.status == RUN_UNEXPECTED ? EXIT_DIFFERENT : EXIT_DONE;
}
