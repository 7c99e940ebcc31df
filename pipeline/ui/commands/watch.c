#include "pipeline/ui/cli/runner.h"
#include "pipeline/ui/cli/target.h"
#include "pipeline/ui/cli/watcher.h"
#include "pipeline/ui/terminal/diagnostics.h"
#include "pipeline/ui/terminal/diff_view.h"

#include <time.h>

static const struct flag flags[] = {
    {REQUEST_FLAG("input", inputs, TEXTS), .value = "[NAME=]FILE",
     .help = "read FILE as the input, or as the named input"},
    SET_FLAG,
    OUT_FLAG(struct run_settings, request.out),
    OUTPUT_FLAG("also write the last table each time, without _row"),
    TO_FLAG(struct run_settings, to, "print the last table as"),
    OVERWRITE_FLAG,
    {REQUEST_FLAG("until", until, TEXT), .value = "STEP", .help = "stop after STEP"},
    QUIET_FLAG,
    ENGINE_FLAGS,
    {0},
};

struct watch {
    const struct run_settings *settings;
    const char *job;
    string_list reading;
    struct watcher watcher;
    struct buffer last_run; /* the folder of the last run that came to its end */
};

static void print_changes(struct watch *watch, const struct run_record *run, struct arena *arena) {
    struct terminal terminal = terminal_of(stderr);
    struct run_record last;
    struct error error;
    if (watch->last_run.size && !watch->settings->quiet) {
        print_note("%s", "");
        if (!run_record_load(&last, arena, buffer_string(&watch->last_run), &error) ||
            !print_run_changes(&terminal, &last, run, &error))
            print_diagnostic(ABOUT_HISTORY, "cannot tell what changed: %s", error.message);
    }
    watch->last_run.size = 0;
    buffer_add_string(&watch->last_run, run->folder);
}

static void run_once(struct watch *watch) {
    SCOPED(arena) arena = {0};
    struct runner runner;
    do { /* a file that was not being watched yet may have been saved unseen */
        arena_free(&arena);
        runner = runner_new(watch->settings, &arena);
    } while (
        watcher_follow(&watch->watcher, runner_plan_watched(&runner, watch->job, watch->reading)));
    if (!runner.problems.count)
        runner_run(&runner);
    print_problems(&runner.job, &runner.problems);
    if (!runner.problems.count)
        print_changes(watch, &runner.outcome.record, &arena);
}

static void print_saved(const char *path) {
    char clock[sizeof "23:59:59"] = "";
    time_t now = time(NULL);
    struct tm local;
    tzset(); /* a job may have left the C library in one of its zones */
    if (localtime_r(&now, &local))
        strftime(clock, sizeof clock, "%H:%M:%S", &local);
    struct terminal terminal = terminal_of(stderr);
    SCOPED(buffer) line = {0};
    buffer_add_byte(&line, '\n');
    add_styled_format(&line, &terminal, STYLE_REVERSE, " %s  %s %s ", clock, path,
                      path_exists(path)      ? "was saved"
                      : strpbrk(path, "*?[") ? "fits other files"
                                             : "is gone");
    buffer_add_byte(&line, '\n');
    terminal_put(&terminal, &line);
}

static bool watch_job(struct invocation *call, struct error *error) {
    struct watch watch = {.settings = call->settings,
                          .job = call->operands.items[0],
                          .reading = call->reading,
                          .last_run = buffer_in(call->arena)};
    if (!path_exists(watch.job))
        return FAIL_SYSTEM(error, "read", watch.job);
    /* A job that names it then gets its error at once, and does not wait for the keyboard. */
    if (!freopen("/dev/null", "r", stdin))
        return FAIL_SYSTEM(error, "read", "/dev/null");
    for (const char *saved = watch.job; saved && !ferror(stdout);) {
        run_once(&watch);
        size_t count = watch.watcher.paths.count;
        if (!watch.settings->quiet)
            print_note("Watching %zu file%s. Ctrl-C ends it.", count, plural(count));
        saved = watcher_wait(&watch.watcher);
        if (saved && !watch.settings->quiet)
            print_saved(saved);
    }
    if (terminal_of(stderr).is_tty)
        print_note("%s", ""); /* after the ^C */
    watcher_free(&watch.watcher);
    return true;
}

const struct command command_watch = {
    .name = "watch",
    .operands = "JOB",
    .summary = "Run a job again whenever it or a file that it reads is saved.",
    .details = "Each time it shows the messages and what changed. After a mistake it waits for "
               "the next save. Ctrl-C ends it.",
    FLAGS_INTO(flags, struct run_settings),
    .reads_table = true,
    .run = watch_job,
};
