#include "pipeline/ui/server/live_run.h"

#include "pipeline/base/threads.h"
#include "pipeline/ui/cli/target.h"
#include "pipeline/ui/terminal/diagnostics.h"

enum run_report {
    REPORT_FILE = 'F',     /* to watch; an empty one ends the list */
    REPORT_PROGRESS = 'P', /* JSON */
    REPORT_HISTORY = 'H',  /* the folder */
    REPORT_NEWEST = 'N',   /* a run's number */
    REPORT_RUNS = 'R',     /* JSON */
    REPORT_PROBLEMS = 'E', /* JSON; the last report */
};

/* ---- In the child ---- */

static void report_progress(void *unused, const char *step, double share) {
    (void)unused;
    static double last;
    if (seconds_now() < last + MILLISECONDS_BETWEEN_LOOKS / 1000.0)
        return;
    last = seconds_now();
    SCOPED(buffer) text = {0};
    struct json_writer json = {.to = &text};
    json_begin(&json, NULL, '{');
    json_put_string(&json, "step", step);
    json_put_count(&json, "percent", (uint64_t)(share * 100));
    json_end(&json, '}');
    child_report(REPORT_PROGRESS, buffer_text(&text));
}

/* `number` is the run to show, or 0 for the newest. */
static void report_runs(const struct site *site, const struct job *job, uint64_t number) {
    SCOPED(arena) arena = {0};
    struct history history;
    struct error ignored; /* a run will say it */

    if (!job->root ||
        !history_open(&history, &arena, site_out(site), job->name, site->job, &ignored))
        return;
    struct buffer text = buffer_in(&arena);
    struct json_writer json = {.to = &text};
    size_t shown = 0;
    json_begin(&json, NULL, '[');
    for (size_t i = 0; i < history.entries.count; i++) {
        const struct run_record *run = history_run(&history, i);
        if (!run)
            continue;
        if (!shown && (!number || number == history.entries.items[i].number))
            shown = history.entries.items[i].number;
        json_begin(&json, NULL, '{');
        json_put_count(&json, "number", history.entries.items[i].number);
        json_put_string(&json, "status", run_status_name(run->status));
        json_put_string(&json, "started", run->started);
        json_put_string(&json, "name", run->name);
        json_end(&json, '}');
    }
    json_end(&json, ']');
    child_report(REPORT_HISTORY, text_of(history.folder));
    child_report(REPORT_NEWEST, text_of(arena_format(&arena, "%zu", shown)));
    child_report(REPORT_RUNS, buffer_text(&text));
}

static void report_problems(const struct runner *runner) {
    const struct problems *problems = &runner->problems;
    const struct run_record *run = &runner->outcome.record;
    struct buffer text = buffer_in(problems->arena);
    struct json_writer json = {.to = &text};
    json_begin(&json, NULL, '{');
    json_begin(&json, "errors", '[');
    for (size_t i = 0; i < problems->kept.count; i++) {
        const struct error *error = problems->kept.items[i];
        bool is_in_run = run->folder && run->failure == error->message && !error->place.line;
        if (!is_in_run && !problem_is_echo(problems, i))
            put_problem(&json, NULL, error);
    }
    json_end(&json, ']');
    json_begin(&json, "warnings", '[');
    FOR_EACH (one, runner->plan.diagnostics)
        if (!one->is_allowed && (one->level == LEVEL_WARNING || !run->folder))
            json_put_string(&json, NULL, diagnostic_line(problems->arena, one));
    json_end(&json, ']');
    json_put_flag(&json, "hasRun", run->folder != NULL);
    json_end(&json, '}');
    child_report(REPORT_PROBLEMS, buffer_text(&text));
}

static void run_job(void *argument) {
    struct live_run *live = argument;
    const struct site *site = live->site;
    SCOPED(arena) arena = {0};
    struct runner runner = runner_new(site->settings, &arena);
    string_list files = runner_plan_watched(&runner, site->job, site->reading);
    FOR_EACH (file, files)
        child_report(REPORT_FILE, text_of(*file));
    child_report(REPORT_FILE, TEXT(""));
    if (watcher_follow(&live->watcher, files))
        return; /* the server finds the same, and starts again */
    if (!site->newest)
        report_runs(site, &runner.job, 0);
    runner.settings.request.observer.progress = report_progress;
    if (!runner.problems.count)
        runner_run(&runner);
    print_problems(&runner.job, &runner.problems);
    uint64_t number;
    const char *folder = runner.outcome.record.folder;
    if (folder && text_to_count(path_name(folder), &number))
        report_runs(site, &runner.job, number);
    report_problems(&runner);
}

static void list_runs_again(void *argument) {
    const struct site *site = ((const struct live_run *)argument)->site;
    SCOPED(arena) arena = {0};
    struct job job;
    if (job_load(&job, site->job, site->reading, &(struct problems){.arena = &arena}))
        report_runs(site, &job, site->newest);
}

/* ---- In the server ---- */

static void replace(struct buffer *buffer, struct text text) {
    buffer->size = 0;
    buffer_add(buffer, text);
    (void)buffer_string(buffer);
}

static void take_report(struct live_run *live, char kind, struct text text) {
    if (kind == REPORT_FILE && text.size) {
        *LIST_PUSH(&live->arena, live->files) = arena_string(&live->arena, text);
    } else if (kind == REPORT_FILE) {
        live->is_due |= watcher_follow(&live->watcher, live->files);
    } else if (kind == REPORT_PROGRESS) {
        replace(&live->progress, text);
    } else if (kind == REPORT_HISTORY) {
        replace(&live->site->history, text);
    } else if (kind == REPORT_NEWEST) {
        (void)text_to_count(text, &live->site->newest);
        live->is_due |= live->only_lists && !live->site->newest;
    } else {
        live->turn += !live->only_lists || !text_equal(text, buffer_text(&live->runs));
        replace(kind == REPORT_RUNS ? &live->runs : &live->problems, text);
        live->has_ended_well |= kind == REPORT_PROBLEMS;
    }
}

static void note_mishap(struct live_run *live, const struct error *error) {
    print_error(error);
    live->problems.size = 0;
    struct json_writer json = {.to = &live->problems};
    json_begin(&json, NULL, '{');
    json_begin(&json, "errors", '[');
    put_problem(&json, NULL, error);
    json_end(&json, ']');
    json_end(&json, '}');
    live->turn++;
}

static void listen_to_run(struct live_run *live) {
    SCOPED(arena) arena = {0};
    bool is_running = child_listen(&live->child);
    char kind;
    for (struct text text; child_next_report(&live->child, &arena, &kind, &text);)
        take_report(live, kind, text);
    if (is_running || live->has_ended_well || live->is_due || live->only_lists)
        return;
    struct error error;
    child_explain_end(&live->child, "the run", &error);
    note_mishap(live, &error);
}

static void start_run(struct live_run *live) {
    arena_free(&live->arena);
    live->files = (string_list){0};
    live->is_due = live->has_ended_well = live->only_lists = false;
    live->progress.size = 0;
    if (!live->watcher.paths.count)
        watcher_follow(&live->watcher, (string_list){&live->site->job, 1});
    struct error error;
    if (!child_start(&live->child, run_job, live, &error))
        note_mishap(live, &error);
}

/* Another decant may add runs or remove them. Only the loss of the one that is shown needs a run.
 */
static void look_at_history(struct live_run *live) {
    struct stamp stamp = {.size = UINT64_MAX}; /* if the folder has gone */
    struct error ignored;                      /* the list then stays as it was */
    (void)path_stamp(live->site->history.data, &stamp);
    if (memcmp(&stamp, &live->history_stamp, sizeof stamp) == 0)
        return;
    live->history_stamp = stamp;
    live->only_lists = true;
    (void)child_start(&live->child, list_runs_again, live, &ignored);
}

void live_run_tend(struct live_run *live) {
    if (live->child.id)
        listen_to_run(live);
    if (seconds_now() >= live->last_look + MILLISECONDS_BETWEEN_LOOKS / 1000.0) {
        live->last_look = seconds_now();
        if (watcher_look(&live->watcher)) {
            live->is_due = true;
            child_cancel(&live->child);
        } else if (!live->child.id && live->site->newest) {
            look_at_history(live);
        }
    }
    if (live->is_due && !live->child.id)
        start_run(live);
}

void live_run_restart(struct live_run *live) {
    bool has_changed = watcher_look(&live->watcher) || live->watcher.saved;
    live->watcher.saved = NULL;
    live->is_due |= has_changed;
    if (has_changed)
        child_cancel(&live->child);
}

static void put_unless_empty(struct json_writer *json, const char *key,
                             const struct buffer *value) {
    if (value->size)
        json_put_raw(json, key, buffer_text(value));
}

void live_run_describe(const struct live_run *live, struct json_writer *json, uint64_t known) {
    bool is_at_work = live->child.id && !live->only_lists;
    json_begin(json, NULL, '{');
    json_put_count(json, "turn", live->turn);
    json_put_flag(json, "isRunning", is_at_work || live->is_due || live->watcher.saved);
    if (is_at_work)
        put_unless_empty(json, "progress", &live->progress);
    json_put_count(json, "newest", live->site->newest);
    if (known != live->turn) {
        put_unless_empty(json, "runs", &live->runs);
        put_unless_empty(json, "problems", &live->problems);
    }
    json_end(json, '}');
}

void live_run_free(struct live_run *live) {
    child_free(&live->child);
    watcher_free(&live->watcher);
    arena_free(&live->arena);
    buffer_free(&live->progress);
    buffer_free(&live->runs);
    buffer_free(&live->problems);
}
